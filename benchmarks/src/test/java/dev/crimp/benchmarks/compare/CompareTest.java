package dev.crimp.benchmarks.compare;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareTest {
    @TempDir
    Path folder;

    @Test
    void reportsMediansAndComparesWithBothOfResticsFigures() {
        var report = new Report(new Corpus("sample", List.of(folder), 600L << 20));
        for (int seconds : new int[] {1, 60, 2}) {
            report.add(new Measurement(CrimpGateway.NEW, 10 << 20, ofSeconds(seconds), ofSeconds(1)));
        }
        report.add(new Measurement("restic", 100 << 20, ofSeconds(9), ofSeconds(9)));
        report.add(new Measurement(Restic.NET, 100 << 20, ofSeconds(3), ofSeconds(4)));

        assertThat(report.render().replaceAll(" +", " "))
                .contains(
                        "| Crimp, a new process | 60.00 | 300 | 600 |",
                        "| New process / restic | 10.00 | 4.50 | 9.00 |",
                        "| New process / restic without start-up | 10.00 | 1.50 | 4.00 |")
                .doesNotContain("Warmed up");
    }

    @Test
    void aCorpusIsTheVisibleFilesInNameOrder() throws IOException {
        for (String name : List.of("02", ".done", "01")) {
            Files.writeString(folder.resolve(name), name);
        }
        Corpus corpus = Corpus.in(folder);

        assertThat(corpus.files()).map(file -> file.getFileName().toString()).containsExactly("01", "02");
        assertThat(corpus.bytes()).isEqualTo(4);
    }

    @Test
    void aFileThatComesBackChangedEndsTheRun() throws IOException, InterruptedException {
        Path original = Files.writeString(folder.resolve("original"), "abc");
        try (var bench = new Workbench(folder, true)) {
            bench.timeReading(bench.command("printf", "abd"), original);
            assertThatThrownBy(bench::checkReads).hasMessageContaining("came back changed");
        }
    }
}
