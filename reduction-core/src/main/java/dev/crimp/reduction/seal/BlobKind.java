package dev.crimp.reduction.seal;

/** What a blob holds. The code is part of the format. */
public enum BlobKind {
    CONFIG(1),
    KEYS(2),
    CONTAINER(3),
    LOG_ENTRY(4),
    CHECKPOINT_PART(5),
    CHECKPOINT_MANIFEST(6);

    final int code;

    BlobKind(int code) {
        this.code = code;
    }
}
