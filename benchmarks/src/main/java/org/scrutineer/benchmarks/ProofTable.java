package org.scrutineer.benchmarks;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.scrutineer.system.ballots.BallotProofBenchmark;

/**
 * Runs {@link BallotProofBenchmark} on one package, and prints milliseconds per ballot as rows of a table:
 * {@code ProofTable FOLDER TITLE}. The parts share nearly all their code, so they run in this one process, after one long
 * warm-up.
 */
public final class ProofTable {
    private static final int WARM_UP_ITERATIONS = 5;

    private ProofTable() {}

    public static void main(String[] arguments) throws RunnerException {
        String folder = arguments[0];
        new Runner(options(folder, "total")
                        .warmupIterations(WARM_UP_ITERATIONS)
                        .measurementIterations(1)
                        .build())
                .run();
        Map<Integer, Map<String, Double>> rows = new TreeMap<>();
        for (RunResult result : new Runner(options(folder, "").build()).run()) {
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
                    "| %s | %d | %.1f | %.1f | %.1f | %.1f |%n",
                    arguments[1],
                    ballots,
                    reading,
                    time.applyAsDouble("bulletproof") - reading,
                    time.applyAsDouble("link") - reading,
                    time.applyAsDouble("total"));
        });
    }

    private static ChainedOptionsBuilder options(String folder, String part) {
        return new OptionsBuilder()
                .include(BallotProofBenchmark.class.getName() + "." + part)
                .param("folder", folder)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
    }
}
