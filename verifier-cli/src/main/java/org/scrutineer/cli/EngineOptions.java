package org.scrutineer.cli;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scrutineer.VectorUse;
import org.scrutineer.Verifier;
import picocli.CommandLine.Option;

/** How the arithmetic is done. None of it changes an answer. */
final class EngineOptions implements Options {
    @Option(names = "--threads", paramLabel = "N", description = "How many threads to use. Default: one for each core.")
    private @Nullable Integer threads;

    @Option(names = "--plain", description = "Checks every equation on its own, with library arithmetic. Much slower.")
    private boolean plain;

    @Option(names = "--no-vector", description = "Never multiplies with the Vector API kernel.")
    private boolean noVector;

    @Option(names = "--force-vector", description = "Uses the Vector API kernel with no trial, for tests. Can be slow.")
    private boolean forceVector;

    @Override
    public void applyTo(Verifier.Builder builder) {
        if (noVector && forceVector) {
            throw new IllegalArgumentException("--no-vector and --force-vector exclude each other.");
        }
        if (noVector || forceVector) {
            builder.vector(noVector ? VectorUse.NEVER : VectorUse.ALWAYS);
        }
        builder.plain(plain);
        Optional.ofNullable(threads).ifPresent(builder::threads);
    }
}
