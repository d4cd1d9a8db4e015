package dev.crimp.reduction.seal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crimp.reduction.Samples;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.Slice;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SealerTest {
    private static final String NAME = "log/1";

    private final SecureRandom random = new SecureRandom();
    private final Secret key = Secret.generate(random);
    private final Sealer sealer = new Sealer(List.of(key), random);
    private final byte[] plain = Samples.text(1, 100);
    private final byte[] blob = sealer.seal(BlobKind.LOG_ENTRY, NAME, plain);

    @Property(seed = "1", tries = 200)
    void anyTextOpensAsItWasSealed(@ForAll @IntRange(max = 100_000) int size) throws IOException {
        byte[] text = Samples.random(size, size);
        assertThat(sealer.open(BlobKind.CONFIG, NAME, sealer.seal(BlobKind.CONFIG, NAME, text)))
                .isEqualTo(text);
    }

    @Test
    void everyFlippedBitAndEveryCutIsRefused() {
        for (int bit = 0; bit < 8 * blob.length; bit++) {
            byte[] flipped = blob.clone();
            flipped[bit / 8] ^= (byte) (1 << bit % 8);
            byte[] cut = Arrays.copyOf(blob, bit / 8);
            assertThatThrownBy(() -> sealer.open(BlobKind.LOG_ENTRY, NAME, flipped))
                    .isInstanceOf(IOException.class);
            assertThatThrownBy(() -> sealer.open(BlobKind.LOG_ENTRY, NAME, cut)).isInstanceOf(DamageException.class);
        }
    }

    @Test
    void aBlobOpensOnlyUnderItsOwnNameKindAndKey() {
        byte[] relabelled = blob.clone();
        relabelled[Envelope.SIZE - 1] = (byte) BlobKind.CONFIG.code;
        Sealer stranger = new Sealer(List.of(Secret.generate(random)), random);

        assertThatThrownBy(() -> sealer.open(BlobKind.LOG_ENTRY, "log/2", blob)).isInstanceOf(DamageException.class);
        assertThatThrownBy(() -> sealer.open(BlobKind.CONFIG, NAME, relabelled)).isInstanceOf(DamageException.class);
        assertThatThrownBy(() -> stranger.open(BlobKind.LOG_ENTRY, NAME, blob)).isInstanceOf(DamageException.class);
    }

    @Test
    void aSectionOpensOnlyAtItsOwnPosition() throws IOException {
        BlobCipher cipher = sealer.begin(BlobKind.CONTAINER, NAME);
        byte[] container = new byte[1000];
        cipher.seal(Slice.of(plain), container, 500);
        Slice section = new Slice(container, 500, plain.length + BlobCipher.TAG_SIZE);

        assertThat(cipher.open(section, 500)).isEqualTo(plain);
        assertThatThrownBy(() -> cipher.open(section, 501)).isInstanceOf(DamageException.class);
    }

    @Test
    void theSameTextUnderTheSameNameGetsAnotherKeystream() {
        byte[] again = sealer.seal(BlobKind.LOG_ENTRY, NAME, plain);
        assertThat(Slice.of(again).slice(Sealer.HEADER_SIZE, 16).copy())
                .isNotEqualTo(Slice.of(blob).slice(Sealer.HEADER_SIZE, 16).copy());
    }

    @Test
    void olderKeysStillOpenWhatTheySealed() throws IOException {
        Sealer rotated = new Sealer(List.of(key, Secret.generate(random)), random);
        byte[] newer = rotated.seal(BlobKind.LOG_ENTRY, NAME, plain);

        assertThat(rotated.open(BlobKind.LOG_ENTRY, NAME, blob)).isEqualTo(plain);
        assertThatThrownBy(() -> sealer.open(BlobKind.LOG_ENTRY, NAME, newer)).isInstanceOf(DamageException.class);
    }

    @Test
    void tooNewAndTooOldAreErrorsOfTheirOwn() {
        blob[Envelope.SIZE - 2] = Envelope.FORMAT_VERSION + 1;
        assertThatThrownBy(() -> sealer.open(BlobKind.LOG_ENTRY, NAME, blob))
                .isInstanceOf(FormatException.TooNew.class);
        blob[Envelope.SIZE - 2] = Envelope.FORMAT_VERSION - 1;
        assertThatThrownBy(() -> sealer.open(BlobKind.LOG_ENTRY, NAME, blob))
                .isInstanceOf(FormatException.TooOld.class);
    }

    @Test
    void paddingLeavesSixtyFourSizesToEachDoubling() {
        assertThat(IntStream.rangeClosed((1 << 20) + 1, 2 << 20)
                        .map(Sealer::padded)
                        .distinct()
                        .count())
                .isEqualTo(64);
        assertThat(Sealer.padded((1 << 20) + 1)).isEqualTo((1 << 20) + (1 << 14));
    }

    /** RFC 5869's expand step, from its definition. A change here makes every store unreadable. */
    @Test
    void keysAreDerivedByHkdfExpand() throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key.reveal(), "HmacSHA256"));
        assertThat(key.derive("ab", new byte[] {7}, 32)).isEqualTo(mac.doFinal(new byte[] {2, 'a', 'b', 7, 1}));
    }
}
