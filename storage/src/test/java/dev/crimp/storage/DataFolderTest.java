package dev.crimp.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crimp.storage.blob.MemoryBlobStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFolderTest {
    @Test
    void aFolderOfAnotherStoreIsRefusedBeforeAnythingIsWritten(@TempDir Path home) throws IOException {
        MemoryBlobStore own = new MemoryBlobStore();
        MemoryBlobStore other = new MemoryBlobStore();
        try (TestStore first = new TestStore(own, home.resolve("own"))) {
            assertThat(first.store.created()).isTrue();
        }
        new TestStore(other, home.resolve("other")).close();

        for (MemoryBlobStore mistyped : List.of(new MemoryBlobStore(), other)) {
            List<String> before = mistyped.names("");
            assertThatThrownBy(() -> new TestStore(mistyped, home.resolve("own")))
                    .hasMessageContainingAll(home.resolve("own") + " belongs to another store", "delete");
            assertThat(mistyped.names("")).isEqualTo(before);
        }
        try (TestStore again = new TestStore(own, home.resolve("own"))) {
            assertThat(again.store.created()).isFalse();
        }
    }
}
