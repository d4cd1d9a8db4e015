package dev.crimp.benchmarks.compare;

import com.google.common.math.Quantiles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** The medians of one corpus's runs, as a Markdown table. */
final class Report {
    private record Row(double ratio, double in, double out) {
        Row over(Row other) {
            return new Row(ratio / other.ratio, in / other.in, out / other.out);
        }
    }

    private static final double MIB = 1 << 20;

    private final Corpus corpus;
    private final Map<String, List<Measurement>> runs = new LinkedHashMap<>();

    Report(Corpus corpus) {
        this.corpus = corpus;
    }

    void add(Measurement measurement) {
        runs.computeIfAbsent(measurement.label(), _ -> new ArrayList<>()).add(measurement);
    }

    String render() {
        String title =
                "%s: %d files, %d MiB".formatted(corpus.name(), corpus.files().size(), corpus.bytes() >> 20);
        var table = new StringBuilder("| %-40s |  Ratio | MiB/s in | MiB/s out |\n".formatted(title));
        table.append("|").append("-".repeat(42)).append("|-------:|---------:|----------:|\n");
        runs.forEach((label, measurements) -> table.append(line(label, medians(measurements), 0)));
        table.append(quotient("New process / restic", CrimpGateway.NEW, Restic.WHOLE));
        table.append(quotient("New process / restic without start-up", CrimpGateway.NEW, Restic.NET));
        table.append(quotient("Warmed up / restic without start-up", CrimpGateway.WARM, Restic.NET));
        return table.toString();
    }

    /** Empty unless both took part. */
    private String quotient(String label, String dividend, String divisor) {
        List<Measurement> above = runs.get(dividend);
        List<Measurement> below = runs.get(divisor);
        return above == null || below == null ? "" : line(label, medians(above).over(medians(below)), 2);
    }

    private Row medians(List<Measurement> measurements) {
        return new Row(
                corpus.bytes() / median(measurements, Measurement::storedBytes),
                speed(median(measurements, run -> run.in().toNanos())),
                speed(median(measurements, run -> run.out().toNanos())));
    }

    /** Not a number where a corpus is so small that taking the start-up off leaves no time. */
    private double speed(double nanos) {
        return nanos > 0 ? corpus.bytes() / MIB / (nanos / 1e9) : Double.NaN;
    }

    private static double median(List<Measurement> measurements, ToDoubleFunction<Measurement> figure) {
        return Quantiles.median()
                .compute(measurements.stream().mapToDouble(figure).toArray());
    }

    private static String line(String label, Row row, int decimals) {
        String format = "| %-40s | %6.2f | %8." + decimals + "f | %9." + decimals + "f |\n";
        return String.format(Locale.ROOT, format, label, row.ratio, row.in, row.out);
    }
}
