package dev.crimp.gateway.cli;

import dev.crimp.gateway.admin.AdminClient;
import dev.crimp.gateway.admin.Stats;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "stats", description = "Shows what a running gateway has stored and saved.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class StatsCommand implements Callable<Integer> {
    private final Environment environment;

    @Spec
    private CommandSpec command;

    @Option(
            names = "--admin",
            paramLabel = "URL",
            defaultValue = ServeOptions.ADMIN_ADDRESS,
            description = "The gateway's admin port.")
    private URI admin;

    @Option(names = "--json", fallbackValue = "true", description = "Prints JSON, with sizes in bytes.")
    private boolean json;

    StatsCommand(Environment environment) {
        this.environment = environment;
    }

    @Override
    public Integer call() throws IOException {
        Stats stats = new AdminClient(admin, new CredentialSource(environment).read()).stats();
        command.commandLine()
                .getOut()
                .println(json ? stats.toJson() : StatsTable.render(stats).stripTrailing());
        return 0;
    }
}
