package dev.crimp.reduction.recipe;

import static com.google.common.base.Preconditions.checkArgument;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.Domain;
import dev.crimp.reduction.chunk.Fingerprinter;
import dev.crimp.reduction.frame.Entry;
import dev.crimp.reduction.wire.DamageException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Yields the data chunks that a range of a recipe touches. It descends by byte counts, and checks each node on the way
 * against its parent, so every fingerprint that it yields is the one that was written.
 */
public final class TreeWalker {
    /** A data chunk, and where in the content it starts. */
    public record Placed(Child chunk, long offset) {}

    private final Entries entries;
    private final Fingerprinter fingerprinter;
    private final ByteRange range;
    private final Deque<Placed> ahead = new ArrayDeque<>();

    public TreeWalker(Domain domain, Entries entries, Recipe recipe, ByteRange range) {
        checkArgument(range.end() <= recipe.size(), "%s is outside %s bytes", range, recipe.size());
        this.entries = entries;
        this.fingerprinter = domain.newNodeFingerprinter();
        this.range = range;
        if (range.length() > 0) {
            ahead.push(new Placed(Child.rootOf(recipe), 0));
        }
    }

    /** Null after the last. */
    public @Nullable Placed next() throws IOException {
        for (Placed top = ahead.poll(); top != null; top = ahead.poll()) {
            Entry entry = entries.get(top.chunk.number());
            if (!Child.of(top.chunk.number(), entry).equals(top.chunk)) {
                throw mismatch(top.chunk);
            }
            if (!(entry instanceof Entry.Node)) {
                return top;
            }
            descend(top, entry.references());
        }
        return null;
    }

    private void descend(Placed node, List<ChunkNumber> numbers) throws IOException {
        List<Child> children = new ArrayList<>(numbers.size());
        for (ChunkNumber number : numbers) {
            children.add(Child.of(number, entries.get(number)));
        }
        if (!Child.digest(children, fingerprinter).equals(node.chunk.fingerprint())) {
            throw mismatch(node.chunk);
        }
        long end = node.offset + node.chunk.size();
        for (Child child : children.reversed()) {
            long start = end - child.size();
            if (start < range.end() && end > range.offset()) {
                ahead.push(new Placed(child, start));
            }
            end = start;
        }
    }

    private static DamageException mismatch(Child chunk) {
        return new DamageException("chunk " + chunk.number() + " is not the one that its recipe was written with");
    }
}
