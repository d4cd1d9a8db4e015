package dev.crimp.gateway.cli;

import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.security.SecureRandom;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point. */
@Command(
        name = "crimp",
        description = "An S3 gateway that deduplicates, delta-compresses, compresses and encrypts objects.",
        footer = "%nEach option is also a variable: --key-file is CRIMP_KEY_FILE.",
        abbreviateSynopsis = true,
        usageHelpWidth = 120,
        sortOptions = false,
        showDefaultValues = true,
        scope = ScopeType.INHERIT)
public final class Crimp {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Shows the version.")
    boolean version;

    private Crimp() {}

    public static void main(String[] arguments) {
        int status;
        try (var lifetime = new Lifetime()) {
            status = commandLine(new Environment(System.getenv()), lifetime).execute(arguments);
        }
        System.exit(status);
    }

    static CommandLine commandLine(Environment environment, Lifetime lifetime) {
        var random = new SecureRandom();
        var root = new CommandLine(new Crimp());
        root.getCommandSpec().version("Crimp " + Crimp.class.getPackage().getImplementationVersion());
        return root.addSubcommand(new ServeCommand(environment, lifetime, random))
                .addSubcommand(new KeyCommand(random))
                .addSubcommand(new StatsCommand(environment))
                .registerConverter(Path.class, environment::path)
                .registerConverter(StoreLocation.class, text -> StoreLocation.parse(text, environment))
                .registerConverter(InetSocketAddress.class, Addresses::listen)
                .registerConverter(URI.class, Addresses::server)
                .registerConverter(boolean.class, Environment::flag)
                .setDefaultValueProvider(environment)
                // Values are taken as typed: picocli would expand @file and ${name} in them.
                .setExpandAtFiles(false)
                .setInterpolateVariables(false)
                .setParameterExceptionHandler((failure, _) -> Failures.report(failure, root.getErr()))
                .setExecutionExceptionHandler((failure, _, _) -> Failures.report(failure, root.getErr()));
    }
}
