package dev.crimp.reduction.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class WireTest {
    @Property(seed = "1")
    void whatIsWrittenIsReadBack(@ForAll long number, @ForAll byte[] bytes, @ForAll String text) throws IOException {
        WireReader in = new WireReader(new WireWriter(0)
                .varint(number)
                .signed(number)
                .u64(number)
                .bytes(bytes)
                .text(text)
                .toBytes());

        assertThat(List.of(in.varint(), in.signed(), in.u64())).containsOnly(number);
        assertThat(in.bytes()).isEqualTo(bytes);
        assertThat(in.text()).isEqualTo(text);
        assertThat(in.remaining()).isZero();
    }

    @Test
    void aRecordCutAnywhereIsDamage() {
        byte[] whole = new WireWriter().u64(7).bytes(new byte[300]).toBytes();
        for (int length = 0; length < whole.length; length++) {
            WireReader in = new WireReader(new Slice(whole, 0, length));
            assertThatThrownBy(() -> in.raw((int) in.u64() + in.slice().length() - 307))
                    .isInstanceOf(DamageException.class);
        }
    }

    @Test
    void aCountOutOfRangeIsDamage() {
        for (long count : new long[] {-1, 11, 1L << 32}) {
            WireReader in = new WireReader(new WireWriter().varint(count).toBytes());
            assertThatThrownBy(() -> in.count(10)).isInstanceOf(DamageException.class);
        }
    }
}
