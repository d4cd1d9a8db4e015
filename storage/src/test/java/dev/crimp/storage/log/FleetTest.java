package dev.crimp.storage.log;

import dev.crimp.storage.blob.MemoryBlobStore;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a fleet of its own. */
@Timeout(30)
abstract class FleetTest {
    Fleet fleet;
    MemoryBlobStore bucket;

    @BeforeEach
    void createFleet(@TempDir Path home) {
        fleet = new Fleet(home);
        bucket = fleet.bucket;
    }

    @AfterEach
    void closeFleet() throws IOException {
        fleet.close();
    }

    static String entry(long number) {
        return Log.NAMES.name(number);
    }
}
