package dev.crimp.benchmarks.compare;

import java.io.IOException;
import java.util.List;

/** A program that stores a corpus. */
interface Contender {
    /** Stores the corpus in a new store, reads it back and checks it. Each measurement is a row of the report. */
    List<Measurement> measure(Corpus corpus, Workbench bench) throws IOException, InterruptedException;
}
