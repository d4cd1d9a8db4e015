package dev.crimp.it;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** {@code bin/crimp}, for a user whose home and working folder is {@code home}. */
record Crimp(Path home, Map<String, String> environment) {
    /** A user who has set nothing. */
    static Crimp bare(Path home) {
        // A killed JVM leaves its native libraries in the temporary folder.
        return new Crimp(home, Map.of("HOME", home.toString(), "JAVA_OPTS", "-Djava.io.tmpdir=."));
    }

    /** A user who has set the credentials of {@link Clients}, and asks for free ports. */
    static Crimp in(Path home) {
        return bare(home)
                .with("CRIMP_ACCESS_KEY", Clients.ACCESS_KEY)
                .with("CRIMP_SECRET_KEY", Clients.SECRET_KEY)
                .onFreePorts();
    }

    Crimp onFreePorts() {
        return with("CRIMP_LISTEN", "127.0.0.1:0").with("CRIMP_ADMIN_LISTEN", "127.0.0.1:0");
    }

    Crimp with(String variable, String value) {
        return with(Map.of(variable, value));
    }

    Crimp with(Map<String, String> variables) {
        var merged = new HashMap<>(environment);
        merged.putAll(variables);
        return new Crimp(home, merged);
    }

    Program.Result run(String... arguments) throws IOException, InterruptedException {
        try (Program program = start(Stream.of(arguments))) {
            return program.awaitUnless("Crimp is serving");
        }
    }

    Gateway serve(String... options) throws IOException, InterruptedException {
        return new Gateway(start(Stream.concat(Stream.of("serve"), Stream.of(options))));
    }

    private Program start(Stream<String> arguments) throws IOException {
        Stream<String> launcher = Stream.of(System.getProperty("crimp.launcher"));
        return new Program(home, environment, Stream.concat(launcher, arguments).toList());
    }
}
