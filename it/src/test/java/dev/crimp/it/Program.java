package dev.crimp.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A child process whose output goes to files, so that it never blocks on a pipe. */
final class Program implements AutoCloseable {
    /** How a program ended. */
    record Result(int exit, String out, String err) {
        /** The output of a program that has to succeed. */
        String output() {
            assertThat(exit).as(err).isZero();
            return out;
        }

        /** Asserts a failure that is explained in one line. */
        void assertRefused(String... words) {
            assertThat(exit).as(out + err).isNotZero();
            assertThat(err)
                    .hasLineCount(1)
                    .startsWith("crimp: ")
                    .contains(words)
                    .doesNotContain("internal error");
        }
    }

    private final Process process;
    private final Path out;
    private final Path err;

    /** Starts a program in {@code home}, cut off from the settings and credentials of whoever runs the tests. */
    Program(Path home, Map<String, String> environment, List<String> command) throws IOException {
        out = Files.createTempFile(home, "out", ".log");
        err = Files.createTempFile(home, "err", ".log");
        var builder = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        Map<String, String> variables = builder.environment();
        variables.keySet().removeIf(name -> name.matches("(?i)(AWS|CRIMP|MINIO|_?JAVA|JDK)_.*|.*_PROXY"));
        variables.putAll(Map.of(
                "JAVA_HOME", System.getProperty("java.home"),
                "AWS_CONFIG_FILE", home.resolve("aws-config").toString(),
                "AWS_SHARED_CREDENTIALS_FILE", home.resolve("aws-credentials").toString(),
                "AWS_EC2_METADATA_DISABLED", "true",
                "MINIO_UPDATE", "off"));
        variables.putAll(environment);
        process = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    }

    static boolean isInstalled(String command) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, command)));
    }

    /** Waits until the program prints something that matches, and returns the first group. */
    String awaitOutput(String regex) throws IOException, InterruptedException {
        while (true) {
            boolean alive = process.isAlive();
            String printed = Files.readString(out) + errors();
            Matcher match = Pattern.compile(regex).matcher(printed);
            if (match.find()) {
                return match.group(1);
            }
            assertThat(alive).as("still running after: %s", printed).isTrue();
            Thread.sleep(20);
        }
    }

    String errors() throws IOException {
        return Files.readString(err);
    }

    Result await() throws IOException, InterruptedException {
        return new Result(process.waitFor(), Files.readString(out), errors());
    }

    /** Fails as soon as the program prints a sign that it will never end. */
    Result awaitUnless(String sign) throws IOException, InterruptedException {
        while (!process.waitFor(Duration.ofMillis(20))) {
            assertThat(Files.readString(out)).doesNotContain(sign);
        }
        return await();
    }

    /** Sends SIGTERM. */
    Result terminate() throws IOException, InterruptedException {
        process.destroy();
        return await();
    }

    /** Sends SIGKILL, and waits for the end. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
