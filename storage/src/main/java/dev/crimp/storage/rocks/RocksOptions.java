package dev.crimp.storage.rocks;

import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompressionType;
import org.rocksdb.IndexType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.WriteOptions;

/** Options under which a database keeps to a memory budget however large it grows. They must outlive it. */
final class RocksOptions implements AutoCloseable {
    private static final long SMALLEST_BUDGET = 4 << 20;
    private static final long LARGEST_WRITE_BUFFER = 64 << 20;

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
        database = new Options()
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

    @Override
    public void close() {
        database.close();
        writes.close();
        filter.close();
        cache.close();
    }
}
