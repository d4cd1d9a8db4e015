package dev.crimp.benchmarks.compare;

import com.google.common.math.Quantiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code restic backup} of each version under one file name, then {@code restic dump} of each snapshot. */
final class Restic implements Contender {
    static final String WHOLE = "restic";
    static final String NET = "restic, without its start-up";

    private static final Pattern SNAPSHOT = Pattern.compile("\"snapshot_id\":\"(\\w+)\"");

    @Override
    public List<Measurement> measure(Corpus corpus, Workbench bench) throws IOException, InterruptedException {
        bench.time(restic(bench, "init"));
        Series in = new Series(bench);
        List<String> snapshots = new ArrayList<>();
        for (Path file : corpus.files()) {
            in.sampleStartUp();
            ProcessBuilder backup = restic(bench, "backup", "--json", "--quiet", "--stdin", "--stdin-filename", "data");
            in.add(bench.time(backup.redirectInput(file.toFile())));
            Matcher snapshot = SNAPSHOT.matcher(Files.readString(bench.output()));
            if (!snapshot.find()) {
                throw new IOException("restic named no snapshot for " + file);
            }
            snapshots.add(snapshot.group(1));
        }
        Series out = new Series(bench);
        for (int version = 0; version < snapshots.size(); version++) {
            out.sampleStartUp();
            ProcessBuilder dump = restic(bench, "dump", snapshots.get(version), "/data");
            out.add(bench.timeReading(dump, corpus.files().get(version)));
        }
        bench.checkReads();
        long stored = bench.storedBytes();
        return List.of(
                new Measurement(WHOLE, stored, in.total, out.total), new Measurement(NET, stored, in.net(), out.net()));
    }

    /** Commands of one kind. Their start-up is sampled among them, since it is most of their time and drifts. */
    private static final class Series {
        private static final int COMMANDS_PER_SAMPLE = 3;

        private final Workbench bench;
        private final List<Long> startUps = new ArrayList<>();
        private Duration total = Duration.ZERO;
        private int commands;

        Series(Workbench bench) {
            this.bench = bench;
        }

        /** Times a command that derives the key and takes the lock, as the others do, and does no work. */
        void sampleStartUp() throws IOException, InterruptedException {
            if (commands % COMMANDS_PER_SAMPLE == 0) {
                startUps.add(bench.time(restic(bench, "cat", "config")).toNanos());
            }
        }

        void add(Duration command) {
            total = total.plus(command);
            commands++;
        }

        Duration net() {
            return total.minusNanos((long) (commands * Quantiles.median().compute(startUps)));
        }
    }

    private static ProcessBuilder restic(Workbench bench, String... arguments) {
        ProcessBuilder restic = bench.command("restic", "--repo", Workbench.STORE, "--cache-dir", "cache");
        Collections.addAll(restic.command(), arguments);
        restic.environment().put("RESTIC_PASSWORD", Workbench.SECRET_KEY);
        return restic;
    }
}
