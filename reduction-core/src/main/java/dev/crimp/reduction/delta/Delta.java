package dev.crimp.reduction.delta;

import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.Slice;
import dev.crimp.reduction.wire.WireReader;
import java.util.List;

/**
 * A chunk in terms of its bases, laid end to end. Each instruction is a count of literal bytes, then, unless the chunk
 * is complete, a copy's length and its start. The start is relative to where the copy before would have got to, so a
 * substitution costs a zero.
 */
public record Delta(Slice instructions, Slice literals) {
    /** Writes the chunk, which fills {@code target} exactly. */
    public void apply(List<Slice> bases, Slice target) throws DamageException {
        WireReader in = new WireReader(instructions);
        byte[] out = target.array();
        int written = target.offset();
        int literal = literals.offset();
        long source = 0;
        while (written < target.end()) {
            int literalCount = in.count(Math.min(target.end() - written, literals.end() - literal));
            System.arraycopy(literals.array(), literal, out, written, literalCount);
            literal += literalCount;
            written += literalCount;
            if (written < target.end()) {
                int length = in.count(target.end() - written);
                source += literalCount + in.signed();
                copy(bases, source, length, out, written);
                source += length;
                written += length;
            }
        }
        in.expectEnd();
    }

    private static void copy(List<Slice> bases, long source, int length, byte[] out, int position)
            throws DamageException {
        long from = source;
        int copied = 0;
        for (int i = 0; i < bases.size() && from >= 0; i++) {
            Slice base = bases.get(i);
            if (from >= base.length()) {
                from -= base.length();
                continue;
            }
            int count = Math.min(length - copied, base.length() - (int) from);
            System.arraycopy(base.array(), base.offset() + (int) from, out, position + copied, count);
            copied += count;
            if (copied == length) {
                return;
            }
            from = 0;
        }
        throw new DamageException("a delta copies from outside its bases");
    }
}
