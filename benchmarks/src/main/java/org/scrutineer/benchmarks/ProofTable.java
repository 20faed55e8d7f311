package org.scrutineer.benchmarks;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.scrutineer.system.ballots.BallotProofBenchmark;

/** Runs {@link BallotProofBenchmark} on each package that it is given, and prints milliseconds per ballot as a table. */
public final class ProofTable {
    private ProofTable() {}

    public static void main(String[] folders) throws RunnerException {
        System.out.println(
                "| package | batch | reading | Bulletproof | link | total |\n| --- | --: | --: | --: | --: | --: |");
        for (String folder : folders) {
            OptionsBuilder options = new OptionsBuilder();
            options.include(BallotProofBenchmark.class.getName())
                    .param("folder", folder)
                    .shouldFailOnError(true)
                    .verbosity(VerboseMode.SILENT);
            Map<Integer, Map<String, Double>> rows = new TreeMap<>();
            for (RunResult result : new Runner(options.build()).run()) {
                int ballots = Integer.parseInt(result.getParams().getParam("ballots"));
                rows.computeIfAbsent(ballots, first -> new HashMap<>())
                        .put(
                                result.getPrimaryResult().getLabel(),
                                result.getPrimaryResult().getScore() / ballots);
            }
            rows.forEach((ballots, times) -> {
                ToDoubleFunction<String> time = part -> requireNonNull(times.get(part));
                double reading = time.applyAsDouble("reading");
                System.out.printf(
                        Locale.ROOT,
                        "| %s | %d | %.2f | %.2f | %.2f | %.2f |%n",
                        Path.of(folder).getFileName(),
                        ballots,
                        reading,
                        time.applyAsDouble("bulletproof") - reading,
                        time.applyAsDouble("link") - reading,
                        time.applyAsDouble("total"));
            });
        }
    }
}
