package dev.crimp.benchmarks.compare;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bin/bench compare}. */
@Command(
        name = "bench compare",
        sortOptions = false,
        showDefaultValues = true,
        description =
                "Puts each corpus through Crimp, restic and MinIO. Needs curl 7.87, restic and minio on the PATH.")
public final class Compare implements Callable<Integer> {
    private enum Name {
        CRIMP,
        RESTIC,
        MINIO
    }

    @Parameters(paramLabel = "DIR", arity = "1..*", description = "A folder of versions, stored in name order.")
    private List<Path> folders = new ArrayList<>();

    @Option(names = "--runs", paramLabel = "N", description = "Runs to take the median of.")
    private int runs = 3;

    @Option(names = "--only", split = ",", paramLabel = "NAME", description = "Some of the contenders.")
    private List<Name> names = new ArrayList<>(List.of(Name.values()));

    @Option(
            names = "--upload",
            paramLabel = "curl|aws",
            description = "One PUT per file, or aws s3 cp's parallel parts.")
    private Bucket.Uploader uploader = Bucket.Uploader.CURL;

    @Option(
            names = "--scratch",
            paramLabel = "DIR",
            description = "Where the stores go, and so which disk is measured.")
    private Path scratch = Path.of(System.getProperty("java.io.tmpdir"));

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    public static void main(String[] arguments) {
        Runtime.getRuntime()
                .addShutdownHook(
                        new Thread(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroy)));
        System.exit(new CommandLine(new Compare())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, _, _) -> {
                    System.err.println("bench: " + failure);
                    return 1;
                })
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        checkArgument(runs > 0, "--runs must be at least 1");
        List<Corpus> corpora = new ArrayList<>();
        for (Path folder : folders) {
            corpora.add(Corpus.in(folder));
        }
        for (Corpus corpus : corpora) {
            System.out.println(compare(corpus).render());
        }
        System.out.print("""
                Medians of %d run(s), one file at a time, uploaded with %s. The ratio counts every file of the store.
                The first run reads all again and compares every byte. Starting a server is not timed. restic derives
                its key and takes a lock at every start: "without its start-up" takes the time of `restic cat config` off
                each command.
                """.formatted(runs, uploader.name().toLowerCase(Locale.ROOT)));
        return 0;
    }

    /** The contenders take turns, so that a slow spell of the machine does not fall on one alone. */
    private Report compare(Corpus corpus) throws IOException, InterruptedException {
        // Otherwise the first contender alone would read the corpus from the disk.
        for (Path file : corpus.files()) {
            Files.copy(file, OutputStream.nullOutputStream());
        }
        var report = new Report(corpus);
        try (var shelf = new Workbench(scratch, false)) {
            Corpus twin = corpus.twin(shelf.output());
            for (int run = 0; run < runs; run++) {
                for (Name name : names) {
                    try (var bench = new Workbench(scratch, run == 0)) {
                        contender(name, twin).measure(corpus, bench).forEach(report::add);
                    }
                }
            }
        }
        return report;
    }

    private Contender contender(Name name, Corpus twin) {
        return switch (name) {
            case CRIMP -> new CrimpGateway(System.getProperty("crimp.launcher", "bin/crimp"), uploader, twin);
            case RESTIC -> new Restic();
            case MINIO -> new Minio(uploader);
        };
    }
}
