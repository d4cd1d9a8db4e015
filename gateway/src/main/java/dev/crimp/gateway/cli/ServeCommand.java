package dev.crimp.gateway.cli;

import com.google.common.io.Closer;
import dev.crimp.gateway.S3Gateway;
import dev.crimp.gateway.admin.AdminHandler;
import dev.crimp.gateway.admin.Stats;
import dev.crimp.gateway.auth.Authenticator;
import dev.crimp.gateway.auth.Credentials;
import dev.crimp.gateway.catalog.Catalog;
import dev.crimp.gateway.http.HttpLimits;
import dev.crimp.gateway.http.HttpServer;
import dev.crimp.keyservice.keyfile.KeyFile;
import dev.crimp.storage.Store;
import dev.crimp.storage.blob.BlobStore;
import dev.crimp.storage.blob.DirectoryBlobStore;
import dev.crimp.storage.blob.S3BlobStore;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "serve",
        description =
                "Runs the gateway. Clients sign with CRIMP_ACCESS_KEY and CRIMP_SECRET_KEY, which are generated if not set.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ServeCommand implements Callable<Integer> {
    private final Environment environment;
    private final Lifetime lifetime;
    private final SecureRandom random;

    @Mixin
    ServeOptions options;

    @Spec
    private CommandSpec command;

    ServeCommand(Environment environment, Lifetime lifetime, SecureRandom random) {
        this.lifetime = lifetime;
        this.environment = environment;
        this.random = random;
    }

    @Override
    public Integer call() throws IOException {
        environment.refuseUnsupported();
        options.check();
        var credentials = new CredentialSource(environment);
        Path defaultKey = environment.path("~/.crimp/key");
        Path data = options.dataFolder(environment);
        options.checkLayout(data, Objects.requireNonNullElse(options.keyFile, defaultKey), credentials.file());
        // A named key is loaded before anything is written, and the default one only once --data is this gateway's.
        KeyFile namedKey = options.keyFile == null ? null : KeyFile.load(options.keyFile, random);
        Ports.checkFree(options);
        try (Closer parts = Closer.create()) {
            parts.register(DataFolder.claim(data));
            KeyFile key = namedKey == null ? loadOrGenerate(defaultKey) : namedKey;
            lifetime.await(start(key, data, credentials, parts).fenced());
        }
        out().println("Stopped.");
        return 0;
    }

    private KeyFile loadOrGenerate(Path file) throws IOException {
        if (Files.notExists(file)) {
            if (!(options.store instanceof StoreLocation.Directory(Path root) && Folders.isUnused(root))) {
                throw new UsageException(
                        ("%s is not empty and there is no key at %s; pass the store's key with --key-file,"
                                        + " or an empty folder with --store")
                                .formatted(options.store, file));
            }
            out().println(KeyCommand.generate(file, random));
        }
        return KeyFile.load(file, random);
    }

    private Store start(KeyFile key, Path data, CredentialSource source, Closer parts) throws IOException {
        Credentials credentials = source.readOrGenerate(random);
        long heap = Runtime.getRuntime().maxMemory();
        Store store =
                parts.register(Store.open(new Store.Settings(openBlobs(), key, data, heap / 2, options.singleWriter)));
        InstantSource clock = InstantSource.system();
        var catalog = new Catalog(store.meta(), store.contents(), clock, random);
        List<String> domains = options.domain == null ? List.of() : List.of(options.domain);
        var settings = new S3Gateway.Settings(options.listen, credentials, domains, heap / 4, HttpLimits.DEFAULT);
        S3Gateway s3 = parts.register(S3Gateway.start(settings, catalog, store.contents(), clock, random));
        var handler = new AdminHandler(
                new Authenticator(credentials, AdminHandler.SERVICE, clock),
                () -> Stats.of(catalog.usage(), store.usage()));
        HttpServer admin = parts.register(HttpServer.start(options.adminListen, HttpLimits.DEFAULT, handler));

        // A mistyped --store makes a new store, which must not pass for the old one.
        String state = store.created()
                ? "created new"
                : "opened, with " + objects(catalog.usage().objects());
        URI endpoint = Addresses.url(s3.address());
        out().printf(
                        """
                Crimp is serving.
                  S3 endpoint  %s
                  Admin        %s
                  Store        %s (%s)
                Try it:
                  %s --endpoint-url %s s3 mb s3://backups
                """,
                        endpoint, Addresses.url(admin.address()), options.store, state, source.awsCommand(), endpoint);
        return store;
    }

    private static String objects(long count) {
        return count + (count == 1 ? " object" : " objects");
    }

    private BlobStore openBlobs() throws IOException {
        return switch (options.store) {
            case StoreLocation.Directory(Path root) -> new DirectoryBlobStore(root);
            case StoreLocation.Bucket(String name, String prefix) ->
                S3BlobStore.connect(name, prefix, options.storeEndpoint);
        };
    }

    private PrintWriter out() {
        return command.commandLine().getOut();
    }
}
