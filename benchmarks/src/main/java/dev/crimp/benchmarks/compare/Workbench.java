package dev.crimp.benchmarks.compare;

import com.google.common.base.Stopwatch;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A scratch folder for one run, and the programs that run in it. Closing it ends them and removes the folder. */
final class Workbench implements Closeable {
    static final String ACCESS_KEY = "benchmark";
    static final String SECRET_KEY = "benchmark-secret";

    /** The folder in which a contender keeps its store. */
    static final String STORE = "store";

    private final Path folder;
    private final boolean checks;
    private final List<Map.Entry<ProcessBuilder, Path>> reads = new ArrayList<>();
    private final List<Process> servers = new ArrayList<>();

    Workbench(Path parent, boolean checks) throws IOException {
        this.checks = checks;
        folder = Files.createTempDirectory(parent, "crimp-bench").toAbsolutePath();
    }

    /** A command that sees none of the user's own settings for these programs. */
    ProcessBuilder command(String... words) {
        var command = new ProcessBuilder(words).directory(folder.toFile());
        Map<String, String> variables = command.environment();
        variables.keySet().removeIf(name -> name.matches("(AWS|CRIMP|MINIO|RESTIC)_.*"));
        variables.putAll(Map.of("AWS_EC2_METADATA_DISABLED", "true", "no_proxy", "127.0.0.1"));
        return command;
    }

    /** Runs a command to its end, with its output going to {@link #output}, and returns how long it took. */
    Duration time(ProcessBuilder command) throws IOException, InterruptedException {
        Files.deleteIfExists(output());
        return run(command.redirectOutput(output().toFile()));
    }

    /** Times a command that prints a file. The output is discarded, or the page cache would be what is measured. */
    Duration timeReading(ProcessBuilder command, Path original) throws IOException, InterruptedException {
        reads.add(Map.entry(command, original));
        return run(command.redirectOutput(ProcessBuilder.Redirect.DISCARD));
    }

    /** In a run that checks, repeats the reads that were timed, and compares every byte. */
    void checkReads() throws IOException, InterruptedException {
        for (int i = 0; checks && i < reads.size(); i++) {
            time(reads.get(i).getKey());
            if (Files.mismatch(output(), reads.get(i).getValue()) != -1) {
                throw new IOException(reads.get(i).getValue() + " came back changed");
            }
        }
        reads.clear();
    }

    private Duration run(ProcessBuilder command) throws IOException, InterruptedException {
        Path errors = folder.resolve("errors");
        command.redirectError(errors.toFile());
        Stopwatch watch = Stopwatch.createStarted();
        if (command.start().waitFor() != 0) {
            throw new IOException(command.command().getFirst() + " failed: " + Files.readString(errors));
        }
        return watch.elapsed();
    }

    Path output() {
        return folder.resolve("output");
    }

    /** Starts a server, and returns the URL that it prints after {@code label}. */
    String serve(ProcessBuilder command, String label) throws IOException, InterruptedException {
        Path log = folder.resolve("server.log");
        Process server =
                command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        servers.add(server);
        Pattern announcement = Pattern.compile(label + " +(http://\\S+)\\s");
        while (!server.waitFor(Duration.ofMillis(50))) {
            Matcher url = announcement.matcher(Files.readString(log));
            if (url.find()) {
                return url.group(1);
            }
        }
        throw new IOException(command.command().getFirst() + " failed: " + Files.readString(log));
    }

    void stopServers() {
        for (Process server : servers) {
            server.destroy();
            server.onExit().join();
        }
        servers.clear();
    }

    /** The size of every file in the store. */
    long storedBytes() throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve(STORE))) {
            return files.filter(Files::isRegularFile)
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }

    @Override
    public void close() throws IOException {
        stopServers();
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
