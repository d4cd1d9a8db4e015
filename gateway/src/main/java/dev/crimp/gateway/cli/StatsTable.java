package dev.crimp.gateway.cli;

import dev.crimp.gateway.admin.Stats;
import java.util.List;
import java.util.Locale;

/** Statistics for people. */
final class StatsTable {
    private static final List<String> UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB");

    private StatsTable() {}

    static String render(Stats stats) {
        return String.format(
                Locale.ROOT,
                """
                Objects                  %,10d
                Logical                  %s
                Stored                   %s
                Ratio                    %10.1f

                Written                  %s
                Saved by deduplication   %s
                Saved by deltas          %s
                Saved by compression     %s
                Added by metadata        %s

                Deleted and overwritten data is not reclaimed yet: it stays in Written and Stored.
                """,
                stats.objects(),
                size(stats.logicalBytes()),
                size(stats.storedBytes()),
                stats.ratio(),
                size(stats.writtenBytes()),
                size(stats.deduplicationSavedBytes()),
                size(stats.deltaSavedBytes()),
                size(stats.compressionSavedBytes()),
                size(stats.metadataBytes()));
    }

    private static String size(long bytes) {
        double amount = (double) bytes;
        int unit = 0;
        while (Math.abs(amount) >= 1024 && unit < UNITS.size() - 1) {
            amount /= 1024;
            unit++;
        }
        return String.format(Locale.ROOT, unit == 0 ? "%10.0f %s" : "%10.1f %s", amount, UNITS.get(unit));
    }
}
