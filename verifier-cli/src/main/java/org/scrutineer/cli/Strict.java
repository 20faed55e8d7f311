package org.scrutineer.cli;

import org.scrutineer.Verifier;
import picocli.CommandLine.Option;

/** The option for a script whose output nobody reads. */
final class Strict implements Options {
    @Option(
            names = "--strict",
            description =
                    "Gives incomplete in place of verified if there is a warning, or if no key, election or result is pinned.")
    private boolean strict;

    @Override
    public void applyTo(Verifier.Builder builder) {
        builder.strict(strict);
    }
}
