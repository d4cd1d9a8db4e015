package dev.crimp.storage.rocks;

import java.util.List;
import java.util.Properties;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.CompressionType;
import org.rocksdb.DBOptions;
import org.rocksdb.IndexType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.TablePropertiesCollectorFactory;
import org.rocksdb.WriteOptions;

/** Options under which a database keeps to a memory budget however large it grows. They must outlive it. */
final class RocksOptions implements AutoCloseable {
    private static final long SMALLEST_BUDGET = 4 << 20;
    private static final long LARGEST_WRITE_BUFFER = 64 << 20;
    /** How many deleted rows side by side it takes to start removing them. */
    private static final int TOMBSTONES = 8192;

    final Options database;
    final WriteOptions writes = new WriteOptions();

    private final BloomFilter filter = new BloomFilter(10);
    private final LRUCache cache;

    RocksOptions(long memoryBytes) {
        long budget = Math.max(memoryBytes, SMALLEST_BUDGET);
        long writeBuffer = Math.min(budget / 4, LARGEST_WRITE_BUFFER);
        cache = new LRUCache(budget - 2 * writeBuffer);
        // Indexes and filters grow with the data, so they are paged through the cache as well.
        BlockBasedTableConfig tables = new BlockBasedTableConfig()
                .setBlockCache(cache)
                .setFilterPolicy(filter)
                .setCacheIndexAndFilterBlocks(true)
                .setIndexType(IndexType.kTwoLevelIndexSearch)
                .setPartitionFilters(true);
        database = sheddingTombstones()
                .setCreateIfMissing(true)
                .setTableFormatConfig(tables)
                .setWriteBufferSize(writeBuffer)
                .setMaxWriteBufferNumber(2)
                .setMemtablePrefixBloomSizeRatio(0.02)
                .setMemtableWholeKeyFiltering(true)
                .setCompressionType(CompressionType.LZ4_COMPRESSION)
                .setMaxOpenFiles(256)
                .setAllowFAllocate(false)
                .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
                .setKeepLogFileNum(2);
    }

    /** Otherwise, to list the first page and delete it, over and over, steps over all the earlier pages each time. */
    private static Options sheddingTombstones() {
        // The Java API has no setter for this one.
        Properties flush = new Properties();
        flush.setProperty("memtable_op_scan_flush_trigger", Integer.toString(TOMBSTONES));
        try (DBOptions defaults = new DBOptions();
                ColumnFamilyOptions family = ColumnFamilyOptions.getColumnFamilyOptionsFromProps(flush);
                TablePropertiesCollectorFactory compact =
                        TablePropertiesCollectorFactory.NewCompactOnDeletionCollectorFactory(
                                TOMBSTONES, TOMBSTONES / 2, 0)) {
            Options options = new Options(defaults, family);
            options.setTablePropertiesCollectorFactory(List.of(compact));
            return options;
        }
    }

    @Override
    public void close() {
        database.close();
        writes.close();
        filter.close();
        cache.close();
    }
}
