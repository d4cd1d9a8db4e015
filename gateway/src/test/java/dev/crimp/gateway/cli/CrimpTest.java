package dev.crimp.gateway.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ObjectArrays;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

/** A setting that slips through would start a gateway, which only the time limit ends. */
@Timeout(60)
class CrimpTest {
    @TempDir
    Path home;

    private final Map<String, String> variables = new HashMap<>();
    private final StringWriter errors = new StringWriter();

    @BeforeEach
    void setHome() {
        variables.putAll(Map.of("HOME", home.toString(), "CRIMP_LISTEN", ":0", "CRIMP_ADMIN_LISTEN", ":0"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            serve --read-only                      |                         | --read-only
            serve --memory 1G                      |                         | --memory
            serve                                  | CRIMP_TLS_CERT=cert.pem | unset CRIMP_TLS_CERT
            serve --mode encrypt-first             |                         | use --mode reduce-first
            serve                                  | CRIMP_STORE=            | CRIMP_STORE is set but empty
            serve --store=                         |                         | --store
            serve                                  | CRIMP_SINGLE_WRITER=hm  | true or false
            serve                                  | CRIMP_ACCESS_KEY=ann    | CRIMP_SECRET_KEY
            serve                                  | CRIMP_SECRET_KEY=secret | CRIMP_ACCESS_KEY
            serve --store s3://bucket              |                         | crimp key new
            serve --store-endpoint :9000           |                         | s3://BUCKET/PREFIX
            serve --domain http://example.com      |                         | --domain
            serve --data ~/d --store ~/d/store     |                         | disposable
            serve --data ~/d --key-file ~/x/../d/k |                         | disposable
            serve --data ~/.crimp                  |                         | disposable
            serve --store ~/s --key-file ~/s/key   |                         | nothing readable
            serve --store ~/s --data ~/s/data      |                         | nothing readable
            serve --key-file ~/missing             |                         | crimp key new
            stats                                  |                         | CRIMP_ACCESS_KEY
            key new                                |                         | FILE
            gc                                     |                         | gc
            """)
    void refusesInOneLineAndWritesNothing(String command, String variable, String remedy) {
        if (variable != null) {
            variables.put(variable.replaceFirst("=.*", ""), variable.replaceFirst(".*=", ""));
        }
        assertRefused(command, remedy);
        assertThat(home).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({"--listen", "--admin-listen"})
    void listeningBeyondLoopbackNeedsConsent(String option) {
        assertThatThrownBy(parse(option, "0.0.0.0:0")::check).hasMessageContaining("--allow-plain-http");
        parse(option, "0.0.0.0:0", "--allow-plain-http").check();
    }

    @ParameterizedTest
    @CsvSource({
        "serve --store",
        "serve --store-endpoint",
        "serve --data",
        "serve --listen",
        "serve --mode",
        "serve",
        "stats --admin"
    })
    void neverRepeatsThePasswordInAUrl(String command) {
        assertRefused(command + " s3://ann:hunter2/x@bucket/prefix", "");
        assertThat(errors.toString()).doesNotContain("hunter2");
    }

    @Test
    void refusesAShortSecretKey() {
        variables.putAll(Map.of("CRIMP_ACCESS_KEY", "ann", "CRIMP_SECRET_KEY", "1234567"));
        assertRefused("serve", "at least 8 characters");
    }

    @Test
    void eachStoreHasADataFolderOfItsOwn() throws IOException {
        Files.createSymbolicLink(home.resolve("link"), Files.createDirectory(home.resolve("a")));
        assertThat(dataOf("--store ~/link"))
                .isEqualTo(dataOf("--store ~/x/../a/"))
                .hasParentRaw(home.resolve(".crimp/data"));
        var folders = new ArrayList<Path>();
        for (String store : List.of(
                "~/a", "~/b", "s3://a", "s3://a/b", "s3://a --store-endpoint :1", "s3://a --store-endpoint :2")) {
            folders.add(dataOf("--store " + store));
        }
        variables.put("AWS_ENDPOINT_URL", "http://127.0.0.1:3");
        assertThat(folders).doesNotHaveDuplicates().doesNotContain(dataOf("--store s3://a"));
    }

    @Test
    void seesThroughLinks() throws IOException {
        Files.createSymbolicLink(home.resolve("link"), Files.createDirectory(home.resolve("data")));
        assertRefused("serve --data ~/data --store ~/link/store", "disposable");
    }

    @Test
    void leavesAFolderOfOtherFilesAlone() throws IOException {
        Path letter =
                Files.createFile(Files.createDirectory(home.resolve("letters")).resolve("letter"));
        assertRefused("serve --data ~/letters", "not Crimp's");
        assertThat(letter.getParent().toFile().list()).containsExactly("letter");
    }

    @Test
    void neverOverwritesAKeyFile() throws IOException {
        assertThat(crimp().execute("key", "new", "~/keys/key")).isZero();
        String key = Files.readString(home.resolve("keys/key"));
        assertRefused("key new ~/keys/key", "exists");
        assertThat(home.resolve("keys/key")).hasContent(key);
    }

    @Test
    void anOptionBeatsItsVariableAndBothAreTakenAsTyped() {
        variables.putAll(Map.of("CRIMP_DATA", "/a${b}", "CRIMP_KEY_FILE", "/variable", "CRIMP_SINGLE_WRITER", "1"));
        ServeOptions options = parse("--key-file", "/option", "--single-writer");

        assertThat(options.data).hasToString("/a${b}");
        assertThat(options.keyFile).hasToString("/option");
        assertThat(options.singleWriter).isTrue();
        assertThat(parse().singleWriter).isTrue();
    }

    private Path dataOf(String options) throws IOException {
        return parse(options.split(" ")).dataFolder(new Environment(variables));
    }

    private ServeOptions parse(String... options) {
        CommandLine crimp = crimp();
        crimp.parseArgs(ObjectArrays.concat("serve", options));
        return crimp.getSubcommands().get("serve").<ServeCommand>getCommand().options;
    }

    private void assertRefused(String command, String remedy) {
        assertThat(crimp().execute(command.split(" "))).isNotZero();
        assertThat(errors.toString())
                .hasLineCount(1)
                .startsWith("crimp: ")
                .contains(remedy)
                .doesNotContain("Exception");
    }

    private CommandLine crimp() {
        return Crimp.commandLine(new Environment(variables), new Lifetime())
                .setOut(new PrintWriter(new StringWriter()))
                .setErr(new PrintWriter(errors));
    }
}
