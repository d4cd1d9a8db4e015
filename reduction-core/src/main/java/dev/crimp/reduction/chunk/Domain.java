package dev.crimp.reduction.chunk;

import dev.crimp.reduction.seal.Secret;
import dev.crimp.reduction.wire.WireWriter;

/** The keyed functions of one deduplication domain. Nothing that they yield can be matched with another domain's. */
public final class Domain {
    private final DomainId id;
    private final Chunker chunker;
    private final Sketcher sketcher;
    private final byte[] dataKey;
    private final byte[] nodeKey;

    public Domain(DomainId id, Secret reductionSecret, Chunking sizes) {
        this.id = id;
        byte[] context = new WireWriter().u64(id.value()).toBytes();
        chunker = new Chunker(sizes, reductionSecret.derive("crimp gear", context, Chunker.GEAR_BYTES));
        sketcher = new Sketcher(reductionSecret.derive("crimp sketch", context, Sketcher.KEY_BYTES));
        dataKey = reductionSecret.derive("crimp data fingerprint", context, Secret.SIZE);
        nodeKey = reductionSecret.derive("crimp node fingerprint", context, Secret.SIZE);
    }

    public DomainId id() {
        return id;
    }

    public Chunker chunker() {
        return chunker;
    }

    public Sketcher sketcher() {
        return sketcher;
    }

    public Fingerprinter newDataFingerprinter() {
        return new Fingerprinter(dataKey);
    }

    /** Recipe nodes have their own key, so that no data can be taken for a node. */
    public Fingerprinter newNodeFingerprinter() {
        return new Fingerprinter(nodeKey);
    }
}
