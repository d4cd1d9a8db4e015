package dev.crimp.gateway.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.net.InternetDomainName;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code serve}, and the combinations of them that are refused. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ServeOptions {
    static final String ADMIN_ADDRESS = "127.0.0.1:9401";

    private static final String MODE = "reduce-first";

    @Option(
            names = "--store",
            paramLabel = "DIR|s3://BUCKET/PREFIX",
            defaultValue = "~/.crimp/store",
            description = "Where everything is kept.")
    StoreLocation store;

    @Option(names = "--store-endpoint", paramLabel = "URL", description = "The server of an s3:// store, if not AWS.")
    @Nullable
    URI storeEndpoint;

    @Option(
            names = "--key-file",
            paramLabel = "FILE",
            description = "The store's key. A local store defaults to ~/.crimp/key, which its first start writes.")
    @Nullable
    Path keyFile;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description =
                    "Local state, which is rebuilt from the store if lost. By default each store has a folder in ~/.crimp/data.")
    @Nullable
    Path data;

    @Option(names = "--listen", paramLabel = "HOST:PORT", defaultValue = "127.0.0.1:9400", description = "The S3 port.")
    InetSocketAddress listen;

    @Option(
            names = "--admin-listen",
            paramLabel = "HOST:PORT",
            defaultValue = ADMIN_ADDRESS,
            description = "The admin port.")
    InetSocketAddress adminListen;

    @Option(names = "--domain", paramLabel = "NAME", description = "Also takes requests for BUCKET.NAME.")
    @Nullable
    String domain;

    @Option(
            names = "--mode",
            paramLabel = "MODE",
            defaultValue = MODE,
            description = "The order of reduction and encryption.")
    String mode;

    @Option(
            names = "--single-writer",
            fallbackValue = "true",
            description = "Accepts a bucket without create-if-absent, where a second gateway would damage the store.")
    boolean singleWriter;

    @Option(
            names = "--allow-plain-http",
            fallbackValue = "true",
            description = "Allows listening beyond loopback, without TLS.")
    boolean allowPlainHttp;

    void check() {
        refuseIf(!mode.equals(MODE), "this version has no mode '" + mode + "'; use --mode " + MODE);
        refuseIf(
                domain != null && !InternetDomainName.isValid(domain),
                "--domain is not a domain name; write it like s3.example.com, with no scheme or port");
        refuseIf(
                !allowPlainHttp
                        && !(listen.getAddress().isLoopbackAddress()
                                && adminListen.getAddress().isLoopbackAddress()),
                "Crimp has no TLS yet, so the network would see every object; listen on loopback or pass --allow-plain-http");
        boolean local = store instanceof StoreLocation.Directory;
        refuseIf(
                local && storeEndpoint != null,
                "--store-endpoint is set but the store is a local folder; pass --store s3://BUCKET/PREFIX");
        refuseIf(
                !local && keyFile == null,
                "an s3:// store needs --key-file; make one with `crimp key new FILE`, and back it up");
    }

    /** The folder of {@code --data}. The default is named after where the store is, so that no two stores share one. */
    Path dataFolder(Environment environment) throws IOException {
        if (data != null) {
            return data;
        }
        String place = switch (store) {
            case StoreLocation.Directory(Path root) -> Folders.resolved(root).toString();
            case StoreLocation.Bucket bucket ->
                (storeEndpoint == null ? environment.awsEndpoint() : storeEndpoint) + " " + bucket;
        };
        return environment
                .path("~/.crimp/data")
                .resolve(Hashing.sha256().hashString(place, UTF_8).toString().substring(0, 16));
    }

    /** Deleting {@code --data} must lose nothing, and a copy of the store must reveal nothing. */
    void checkLayout(Path data, Path key, Path credentials) throws IOException {
        keepApart("the key file", key, "--data", data);
        keepApart("the credentials file", credentials, "--data", data);
        if (store instanceof StoreLocation.Directory(Path root)) {
            keepApart("the store", root, "--data", data);
            keepApart("--data", data, "the store", root);
            keepApart("the key file", key, "the store", root);
            keepApart("the credentials file", credentials, "the store", root);
        }
    }

    private static void keepApart(String inner, Path path, String outer, Path folder) throws IOException {
        String risk = outer.equals("--data") ? "which is disposable" : "which must hold nothing readable";
        refuseIf(
                Folders.contains(folder, path),
                "%s (%s) is inside %s (%s), %s; keep them apart".formatted(inner, path, outer, folder, risk));
    }

    private static void refuseIf(boolean wrong, String message) {
        if (wrong) {
            throw new UsageException(message);
        }
    }
}
