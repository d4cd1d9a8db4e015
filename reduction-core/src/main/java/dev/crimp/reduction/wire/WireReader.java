package dev.crimp.reduction.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Reads what a {@link WireWriter} wrote. Input that ends early or is out of range is damage. */
public final class WireReader {
    private final byte[] bytes;
    private final int end;
    private int position;

    public WireReader(byte[] source) {
        this(Slice.of(source));
    }

    public WireReader(Slice source) {
        bytes = source.array();
        position = source.offset();
        end = source.end();
    }

    public int remaining() {
        return end - position;
    }

    public int u8() throws DamageException {
        return bytes[advance(1)] & 0xFF;
    }

    public long fixed(int width) throws DamageException {
        long value = 0;
        for (int at = advance(width); at < position; at++) {
            value = value << 8 | (bytes[at] & 0xFF);
        }
        return value;
    }

    public long u64() throws DamageException {
        return fixed(Long.BYTES);
    }

    public long varint() throws DamageException {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = u8();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw new DamageException("a stored number is too long");
    }

    /** A varint from 0 to {@code limit}. */
    public int count(int limit) throws DamageException {
        long value = varint();
        if (value < 0 || value > limit) {
            throw new DamageException("a stored count of " + value + " is over its limit of " + limit);
        }
        return (int) value;
    }

    public long signed() throws DamageException {
        long zigzag = varint();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    public Slice raw(int length) throws DamageException {
        return new Slice(bytes, advance(length), length);
    }

    /** Bytes that follow their length, without a copy. */
    public Slice slice() throws DamageException {
        return raw(count(remaining()));
    }

    public byte[] bytes() throws DamageException {
        return slice().copy();
    }

    public String text() throws DamageException {
        Slice utf8 = slice();
        return new String(bytes, utf8.offset(), utf8.length(), UTF_8);
    }

    public void expectEnd() throws DamageException {
        if (position != end) {
            throw new DamageException("a stored record has " + remaining() + " bytes too many");
        }
    }

    private int advance(int length) throws DamageException {
        if (length < 0 || length > remaining()) {
            throw new DamageException("a stored record ends early");
        }
        position += length;
        return position - length;
    }
}
