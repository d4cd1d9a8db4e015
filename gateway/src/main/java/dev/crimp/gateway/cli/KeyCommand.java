package dev.crimp.gateway.cli;

import dev.crimp.keyservice.keyfile.KeyFile;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "key", description = "Manages key files.")
@SuppressWarnings("NullAway.Init") // picocli sets the field
final class KeyCommand {
    private final SecureRandom random;

    @Spec
    private CommandSpec command;

    KeyCommand(SecureRandom random) {
        this.random = random;
    }

    @Command(name = "new", description = "Writes a new key file. It never overwrites one.")
    void create(@Parameters(paramLabel = "FILE", description = "Where the key goes.") Path file) throws IOException {
        command.commandLine().getOut().println(generate(file, random));
    }

    /** Writes a key file, and returns what its owner has to know. */
    static String generate(Path file, SecureRandom random) throws IOException {
        KeyFile.create(file, random);
        return "Wrote the key file %s. Back it up on another machine: without it the store cannot be read."
                .formatted(file);
    }
}
