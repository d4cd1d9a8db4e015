package dev.crimp.storage.log;

import static dev.crimp.storage.meta.Rows.put;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.crimp.storage.meta.MetaStore;
import dev.crimp.storage.meta.MetaStoreContract;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoggedMetaStoreTest extends MetaStoreContract {
    @TempDir
    Path home;

    private Fleet fleet;

    @Override
    protected MetaStore open() throws IOException {
        if (fleet == null) {
            fleet = new Fleet(home);
        }
        return fleet.start("a");
    }

    @Test
    void theLogsOwnRowsAreOutOfReach() {
        assertThatThrownBy(() -> meta.write(put("\0h", ""))).isInstanceOf(IllegalArgumentException.class);
    }
}
