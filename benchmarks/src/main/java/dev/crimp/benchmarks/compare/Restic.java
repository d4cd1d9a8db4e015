package dev.crimp.benchmarks.compare;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code restic backup} of each version under one file name, then {@code restic dump} of each snapshot. */
final class Restic implements Contender {
    static final String NET = "restic, without its start-up";

    private static final Pattern SNAPSHOT = Pattern.compile("\"snapshot_id\":\"(\\w+)\"");

    @Override
    public List<Measurement> measure(Corpus corpus, Workbench bench) throws IOException, InterruptedException {
        bench.time(restic(bench, "init"));
        Duration in = Duration.ZERO;
        List<String> snapshots = new ArrayList<>();
        for (Path file : corpus.files()) {
            ProcessBuilder backup = restic(bench, "backup", "--json", "--quiet", "--stdin", "--stdin-filename", "data");
            in = in.plus(bench.time(backup.redirectInput(file.toFile())));
            Matcher snapshot = SNAPSHOT.matcher(Files.readString(bench.output()));
            if (!snapshot.find()) {
                throw new IOException("restic named no snapshot for " + file);
            }
            snapshots.add(snapshot.group(1));
        }
        Duration out = Duration.ZERO;
        for (int version = 0; version < snapshots.size(); version++) {
            ProcessBuilder dump = restic(bench, "dump", snapshots.get(version), "/data");
            out = out.plus(bench.timeReading(dump, corpus.files().get(version)));
        }
        long stored = bench.storedBytes();
        Duration startUps = startUp(bench).multipliedBy(snapshots.size());
        return List.of(
                new Measurement("restic", stored, in, out),
                new Measurement(NET, stored, in.minus(startUps), out.minus(startUps)));
    }

    /** The median time of a command that derives the key and takes the lock, as the others do, and does no work. */
    private static Duration startUp(Workbench bench) throws IOException, InterruptedException {
        Duration[] times = new Duration[5];
        for (int i = 0; i < times.length; i++) {
            times[i] = bench.time(restic(bench, "cat", "config"));
        }
        Arrays.sort(times);
        return times[times.length / 2];
    }

    private static ProcessBuilder restic(Workbench bench, String... arguments) {
        ProcessBuilder restic = bench.command("restic", "--repo", Workbench.STORE, "--cache-dir", "cache");
        Collections.addAll(restic.command(), arguments);
        restic.environment().put("RESTIC_PASSWORD", Workbench.SECRET_KEY);
        return restic;
    }
}
