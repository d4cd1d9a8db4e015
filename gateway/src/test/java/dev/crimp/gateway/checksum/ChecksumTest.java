package dev.crimp.gateway.checksum;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChecksumTest {
    @ParameterizedTest
    @CsvSource({
        "CRC32,cbf43926",
        "CRC32C,e3069283",
        "CRC64NVME,ae8b14860a799888",
        "SHA1,f7c3bc1d808e04732adf679965ccc34ca7ae3441",
        "SHA256,15e2b0d3c33891ebb0f1ef609ec419420c20e320ce94c65fbc8c3312448eb225"
    })
    void givesThePublishedCheckValue(ChecksumAlgorithm algorithm, String expected) {
        assertThat(algorithm.digester().finish("123456789".getBytes(UTF_8)))
                .asHexString()
                .isEqualToIgnoringCase(expected);
    }

    @Property(tries = 200)
    void sixteenBytesAStepEqualsOneByteAStep(@ForAll byte[] bytes) {
        var slow = new Crc64Nvme();
        for (byte each : bytes) {
            slow.update(each);
        }
        assertThat(ChecksumAlgorithm.CRC64NVME.digester().finish(bytes)).isEqualTo(Longs.toByteArray(slow.getValue()));
    }

    @Property(tries = 100)
    void crcsOfPartsCombineIntoThatOfTheWhole(@ForAll @Size(min = 1, max = 5) List<byte[]> parts) {
        for (var algorithm : List.of(ChecksumAlgorithm.CRC32, ChecksumAlgorithm.CRC32C, ChecksumAlgorithm.CRC64NVME)) {
            var terms = Lists.transform(parts, part -> new ChecksumScheme.Term(sum(algorithm, part), part.length));
            assertThat(new ChecksumScheme(algorithm, false).join(terms))
                    .isEqualTo(sum(algorithm, Bytes.concat(parts.toArray(byte[][]::new))));
        }
    }

    private static Checksum sum(ChecksumAlgorithm algorithm, byte[] bytes) {
        return Checksum.of(algorithm, algorithm.digester().finish(bytes));
    }
}
