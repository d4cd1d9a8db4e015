package dev.crimp.reduction.chunk;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import dev.crimp.reduction.Samples;
import dev.crimp.reduction.wire.Slice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class DomainTest {
    private static final Chunking SIZES = Chunking.DEFAULT;

    private final Domain domain = Samples.domain(1);

    @Property(seed = "1", tries = 50)
    void chunksCoverTheDataAndKeepToTheirSizes(@ForAll long seed, @ForAll @IntRange(min = 1, max = 500_000) int size) {
        List<Slice> chunks = domain.chunker().split(Slice.of(Samples.text(seed, size)), true);

        int end = 0;
        for (Slice chunk : chunks) {
            assertThat(chunk.offset()).isEqualTo(end);
            end = chunk.end();
            assertThat(chunk.length()).isBetween(end == size ? 1 : SIZES.minimum(), SIZES.maximum());
        }
        assertThat(end).isEqualTo(size);
    }

    @Test
    void chunksAreNearTheAverageSize() {
        int size = 8 << 20;
        int count =
                domain.chunker().split(Slice.of(Samples.random(1, size)), true).size();
        assertThat(size / count).isBetween(SIZES.average(), SIZES.average() * 5 / 4);
    }

    @Test
    void anInsertionChangesOnlyTheChunksNearIt() {
        byte[] data = Samples.random(1, 4 << 20);
        List<Fingerprint> shifted = fingerprints(domain, Bytes.concat(new byte[77], data));
        shifted.removeAll(fingerprints(domain, data));
        assertThat(shifted).hasSizeBetween(1, 4);
    }

    @Test
    void aSmallEditKeepsASuperFeatureAndOtherDataSharesNone() {
        int kept = 0;
        for (int seed = 0; seed < 200; seed++) {
            byte[] chunk = Samples.text(seed, SIZES.average());
            List<Long> features = features(domain, chunk);
            kept += Collections.disjoint(features, features(domain, Samples.edited(seed, chunk, 2000))) ? 0 : 1;
            assertThat(features).doesNotContainAnyElementsOf(features(domain, Samples.random(seed, chunk.length)));
        }
        assertThat(kept).isGreaterThan(190);
    }

    @Test
    void twoDomainsAgreeOnNoCutFingerprintOrFeature() {
        Domain other = Samples.domain(2);
        Slice data = Slice.of(Samples.random(1, 200_000));

        assertThat(other.chunker().split(data, false))
                .doesNotContainAnyElementsOf(domain.chunker().split(data, false));
        assertThat(other.newDataFingerprinter().of(data))
                .isNotEqualTo(domain.newDataFingerprinter().of(data));
        assertThat(features(other, data.array())).doesNotContainAnyElementsOf(features(domain, data.array()));
    }

    @Test
    void dataNeverHasTheFingerprintOfANode() {
        Slice data = Slice.of(new byte[48]);
        assertThat(domain.newDataFingerprinter().of(data))
                .isNotEqualTo(domain.newNodeFingerprinter().of(data));
    }

    private static List<Fingerprint> fingerprints(Domain domain, byte[] data) {
        return new ArrayList<>(
                Lists.transform(domain.chunker().split(Slice.of(data), true), domain.newDataFingerprinter()::of));
    }

    private static List<Long> features(Domain domain, byte[] chunk) {
        return domain.sketcher().of(Slice.of(chunk)).features();
    }
}
