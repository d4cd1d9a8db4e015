package dev.crimp.storage.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crimp.reduction.Samples;
import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.reduction.chunk.Fingerprint;
import dev.crimp.reduction.frame.Entry;
import dev.crimp.reduction.frame.Frame;
import dev.crimp.reduction.frame.FrameBuilder;
import dev.crimp.reduction.frame.StoredChunk;
import dev.crimp.reduction.seal.Sealer;
import dev.crimp.reduction.seal.Secret;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.Slice;
import dev.crimp.storage.blob.MemoryBlobStore;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ContainerTest {
    private final SecureRandom random = new SecureRandom();
    private final Sealer sealer = new Sealer(List.of(Secret.generate(random)), random);
    private final MemoryBlobStore blobs = new MemoryBlobStore();
    private final ContainerReader reader = new ContainerReader(blobs, sealer);

    @Test
    void framesAndTheirTableReadBackEvenIfTheTableIsLong() throws IOException {
        for (int chunks : new int[] {1, 4000}) {
            ContainerWriter.Sealed sealed = write(5, chunks);

            List<PlacedFrame> table = reader.contents(sealed.container());

            assertThat(table).isEqualTo(sealed.frames());
            assertThat(sealed.container().chunks()).isEqualTo(5 * chunks);
            assertThat(open(table.getLast()).chunks().getLast().literals().copy())
                    .isEqualTo(data(5 * chunks - 1));
        }
    }

    @Test
    void aFlippedBitAnywhereAfterTheHeaderIsDamage() throws IOException {
        ContainerWriter.Sealed sealed = write(3, 2);
        for (int at = Sealer.HEADER_SIZE; at < sealed.container().size(); at++) {
            byte[] blob = sealed.blob().copy();
            blob[at] ^= 1;
            blobs.put(sealed.container().name(), blob);
            assertDamaged(sealed.container());
        }
    }

    @Test
    void aContainerThatIsCutSwappedOrGoneIsDamage() throws IOException {
        ContainerWriter.Sealed sealed = write(3, 2);
        Container container = sealed.container();

        blobs.put(container.name(), sealed.blob().slice(0, container.size() - 1).copy());
        assertDamaged(container);
        blobs.put(container.name(), write(3, 2).blob().array());
        assertDamaged(container);
        blobs.delete(container.name());
        assertDamaged(container);
    }

    @Test
    void requestsDoNotShowWhereAFrameStartsOrEnds() throws IOException {
        ContainerWriter.Sealed sealed = write(20, 100);
        for (PlacedFrame frame : sealed.frames()) {
            Slice body = reader.fetch(frame, frame);
            int start = frame.offset() - body.offset();
            int end = start + body.array().length;

            assertThat(start % (16 << 10)).isZero();
            assertThat(end == sealed.container().size() || end % (16 << 10) == 0)
                    .isTrue();
        }
    }

    private void assertDamaged(Container container) {
        assertThatThrownBy(() -> {
                    for (PlacedFrame frame : reader.contents(container)) {
                        open(frame);
                    }
                })
                .isInstanceOf(DamageException.class)
                .hasMessageContaining(container.name());
    }

    private Frame open(PlacedFrame frame) throws IOException {
        return reader.open(frame, reader.fetch(frame, frame));
    }

    private ContainerWriter.Sealed write(int frames, int chunksEach) throws IOException {
        FrameBuilder builder = new FrameBuilder(new DomainId(1), ChunkNumber.firstOf(1));
        List<ContainerWriter.Compressed> compressed = new ArrayList<>();
        for (int i = 0; i < frames * chunksEach; i++) {
            builder.add(
                    StoredChunk.whole(new Entry.Whole(new Fingerprint(i, i), data(i).length, null), Slice.of(data(i))));
            if ((i + 1) % chunksEach == 0) {
                Frame frame = builder.take();
                compressed.add(new ContainerWriter.Compressed(frame.listing(), frame.compress()));
            }
        }
        ContainerWriter.Sealed sealed = new ContainerWriter(sealer, random).seal(compressed);
        blobs.put(sealed.container().name(), sealed.blob().array());
        return sealed;
    }

    private static byte[] data(int chunk) {
        return Samples.random(chunk, 50);
    }
}
