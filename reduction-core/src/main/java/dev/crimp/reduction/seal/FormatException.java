package dev.crimp.reduction.seal;

import java.io.IOException;

/** A blob has a format version that this program does not read. */
public abstract sealed class FormatException extends IOException {
    private FormatException(String message) {
        super(message);
    }

    /** Written by a later Crimp. */
    public static final class TooNew extends FormatException {
        TooNew(String name, int version) {
            super("%s has format version %d and this Crimp reads version %d; upgrade Crimp"
                    .formatted(name, version, Envelope.FORMAT_VERSION));
        }
    }

    /** Older than any format that this Crimp reads. */
    public static final class TooOld extends FormatException {
        TooOld(String name, int version) {
            super("%s has format version %d, which this Crimp no longer reads; use the Crimp that wrote it"
                    .formatted(name, version));
        }
    }
}
