package dev.crimp.storage.rocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Ints;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rocksdb.FlushOptions;
import org.rocksdb.PerfLevel;
import org.rocksdb.RocksIterator;

class RocksTest {
    private static final byte[] KEY = {1};

    @TempDir
    Path folder;

    private Rocks rocks;

    @BeforeEach
    void writeOneTable() throws IOException {
        rocks = Rocks.open(folder, 0);
        byte[] value = new byte[100_000];
        new Random(1).nextBytes(value);
        rocks.write(batch -> batch.put(KEY, value));
        rocks.use(db -> {
            try (FlushOptions options = new FlushOptions()) {
                db.flush(options);
                return null;
            }
        });
    }

    @AfterEach
    void close() {
        rocks.close();
    }

    @Test
    void aSecondUserIsRefusedAndDestroysNothing() throws IOException {
        assertThatThrownBy(() -> Rocks.open(folder, 0)).hasMessageContaining("no other Crimp");
        rocks.close();
        assertThat(reopenAndRead()).isNotNull();
    }

    @Test
    void useAfterCloseIsAnException() {
        rocks.close();
        assertThatThrownBy(() -> rocks.use(db -> db.get(KEY))).hasMessageContaining("closed");
        assertThatThrownBy(rocks::clear).hasMessageContaining("closed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CURRENT", "MANIFEST-*", "*.sst"})
    void aDatabaseThatLacksAFileOpensEmpty(String glob) throws IOException {
        rocks.close();
        Files.delete(find(glob));
        assertThat(reopenAndRead()).isNull();
    }

    @Test
    void damageThatAReadMeetsEmptiesTheDatabaseAtTheNextStart() throws IOException {
        rocks.close();
        byte[] table = Files.readAllBytes(find("*.sst"));
        table[50_000] ^= 1;
        Files.write(find("*.sst"), table);
        assertThatThrownBy(this::reopenAndRead).hasMessageContaining("restart Crimp");
        rocks.close();
        assertThat(reopenAndRead()).isNull();
    }

    @Test
    @Timeout(30)
    void scansStopSteppingOverDeletedRows() throws Exception {
        rocks.close();
        rocks = Rocks.open(folder, 256 << 20);
        int rows = 50_000;
        rocks.write(batch -> {
            for (int row = 0; row < rows; row++) {
                batch.put(Ints.toByteArray(row), KEY);
            }
        });
        rocks.use(db -> {
            db.compactRange();
            return null;
        });
        rocks.write(batch -> {
            for (int row = 0; row < rows; row++) {
                batch.delete(Ints.toByteArray(row));
            }
        });
        assertThat(tombstonesBeforeTheFirstRow()).isEqualTo(rows);
        while (tombstonesBeforeTheFirstRow() > 0) {
            rocks.write(batch -> batch.put(KEY, KEY));
            Thread.sleep(10);
        }
    }

    private long tombstonesBeforeTheFirstRow() throws IOException {
        return rocks.use(db -> {
            db.setPerfLevel(PerfLevel.ENABLE_COUNT);
            db.getPerfContext().reset();
            try (RocksIterator rows = db.newIterator()) {
                rows.seekToFirst();
                return db.getPerfContext().getInternalDeleteSkippedCount();
            }
        });
    }

    private byte[] reopenAndRead() throws IOException {
        rocks = Rocks.open(folder, 0);
        return rocks.use(db -> db.get(KEY));
    }

    private Path find(String glob) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, glob)) {
            return files.iterator().next();
        }
    }
}
