package org.scrutineer.cli;

import java.util.ArrayList;
import java.util.List;
import org.scrutineer.Verifier;
import picocli.CommandLine.Option;

/** The option that sets files aside. */
final class Ignore implements Options {
    @Option(
            names = "--ignore",
            paramLabel = "GLOB",
            description = "Sets the files that match aside unread, such as '*.xz'. The report says so. Repeatable.")
    private List<String> globs = new ArrayList<>();

    @Override
    public void applyTo(Verifier.Builder builder) {
        globs.forEach(builder::ignore);
    }
}
