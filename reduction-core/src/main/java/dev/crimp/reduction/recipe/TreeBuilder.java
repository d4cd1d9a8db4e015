package dev.crimp.reduction.recipe;

import dev.crimp.reduction.chunk.ChunkNumber;
import dev.crimp.reduction.chunk.Domain;
import dev.crimp.reduction.chunk.DomainId;
import dev.crimp.reduction.chunk.Fingerprinter;
import dev.crimp.reduction.frame.Entry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Builds a recipe from its children in order, holding one unfinished node for each level. */
public final class TreeBuilder {
    /** Stores a node, or finds an equal one. */
    public interface NodeSink {
        ChunkNumber store(Entry.Node node) throws IOException;
    }

    private static final int FEWEST_CHILDREN = 16;
    private static final int MOST_CHILDREN = 256;
    private static final int BOUNDARY_MASK = 63;

    private final DomainId domain;
    private final Fingerprinter fingerprinter;
    private final NodeSink sink;
    private final List<List<Child>> levels = new ArrayList<>();

    public TreeBuilder(Domain domain, NodeSink sink) {
        this.domain = domain.id();
        this.fingerprinter = domain.newNodeFingerprinter();
        this.sink = sink;
    }

    /** Appends data, or a whole tree. */
    public void add(Child child) throws IOException {
        add(0, child);
    }

    public Recipe finish() throws IOException {
        for (int level = 0; level < levels.size(); level++) {
            List<Child> open = levels.get(level);
            if (level == levels.size() - 1 && open.size() == 1) {
                Child root = open.getFirst();
                return new Recipe(domain, root.size(), root.number(), root.fingerprint());
            }
            if (!open.isEmpty()) {
                close(level);
            }
        }
        return Recipe.empty(domain);
    }

    private void add(int level, Child child) throws IOException {
        if (level == levels.size()) {
            levels.add(new ArrayList<>());
        }
        List<Child> open = levels.get(level);
        open.add(child);
        boolean boundary =
                open.size() >= FEWEST_CHILDREN && (child.fingerprint().low() & BOUNDARY_MASK) == 0;
        if (boundary || open.size() == MOST_CHILDREN) {
            close(level);
        }
    }

    private void close(int level) throws IOException {
        List<Child> children = levels.set(level, new ArrayList<>());
        if (children.size() == 1) {
            add(level + 1, children.getFirst());
            return;
        }
        Entry.Node node = new Entry.Node(
                Child.digest(children, fingerprinter),
                children.stream().mapToLong(Child::size).sum(),
                children.stream().map(Child::number).toList());
        add(level + 1, Child.of(sink.store(node), node));
    }
}
