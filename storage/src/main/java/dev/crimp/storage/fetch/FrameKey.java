package dev.crimp.storage.fetch;

import dev.crimp.storage.container.PlacedFrame;

/** Names a stored frame. */
record FrameKey(String container, int offset) {
    FrameKey(PlacedFrame frame) {
        this(frame.container().id(), frame.offset());
    }
}
