package dev.crimp.gateway.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The process's variables. {@code CRIMP_KEY_FILE} stands in for {@code --key-file}, and so on for every option. */
record Environment(Map<String, String> variables) implements IDefaultValueProvider {
    /** Whoever sets one of these relies on something that Crimp does not do. */
    private static final List<String> UNSUPPORTED = List.of(
            "--memory",
            "--keep-history",
            "--read-only",
            "--as-of",
            "--tls-cert",
            "--tls-key",
            "--keyservice",
            "--reducer",
            "--cluster");

    @Override
    public @Nullable String defaultValue(ArgSpec argument) {
        boolean settable = argument instanceof OptionSpec option && !option.usageHelp() && !option.versionHelp();
        return settable ? get(variableFor(((OptionSpec) argument).longestName())) : null;
    }

    /** An empty variable is usually a script's mistake, and a default in its place would pick another store or key. */
    @Nullable
    String get(String name) {
        String value = variables.get(name);
        if (value != null && value.isBlank()) {
            throw new UsageException(name + " is set but empty; give it a value or unset it");
        }
        return value;
    }

    /** The server that variables give the AWS SDK in place of AWS, or empty. */
    String awsEndpoint() {
        return variables.getOrDefault("AWS_ENDPOINT_URL_S3", variables.getOrDefault("AWS_ENDPOINT_URL", ""));
    }

    void refuseUnsupported() {
        for (String option : UNSUPPORTED) {
            if (variables.containsKey(variableFor(option))) {
                throw new UsageException("this version has no %s; unset %s".formatted(option, variableFor(option)));
            }
        }
    }

    /** A path as typed. Shells leave the tilde in {@code --data=~/x}, and in most variables. */
    Path path(String text) {
        if (text.isBlank() || text.contains("://")) {
            throw new UsageException("'%s' is not a local path; name a file or folder".formatted(text));
        }
        if (text.equals("~") || text.startsWith("~/")) {
            return Path.of(home().toString(), text.substring(1));
        }
        if (text.startsWith("~")) {
            throw new UsageException("only ~/ is expanded, not '%s'; write the path out".formatted(text));
        }
        return Path.of(text).toAbsolutePath();
    }

    /** The value of a variable that stands in for a switch. */
    static boolean flag(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default -> throw new UsageException("'%s' is not a switch's value; write true or false".formatted(text));
        };
    }

    private Path home() {
        return Path.of(Objects.requireNonNullElse(get("HOME"), System.getProperty("user.home")))
                .toAbsolutePath();
    }

    private static String variableFor(String option) {
        return "CRIMP_" + option.substring(2).replace('-', '_').toUpperCase(Locale.ROOT);
    }
}
