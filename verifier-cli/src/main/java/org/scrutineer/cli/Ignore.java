package org.scrutineer.cli;

import java.util.ArrayList;
import java.util.List;
import org.scrutineer.Verifier;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The option that sets files aside. */
final class Ignore {
    @Option(
            names = "--ignore",
            paramLabel = "GLOB",
            description = "Sets the files that match aside unread, such as '*.xz'. The report says so. Repeatable.")
    private List<String> globs = new ArrayList<>();

    Verifier.Builder applyTo(Verifier.Builder builder, CommandLine command) {
        try {
            globs.forEach(builder::ignore);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command, "--ignore: " + e.getMessage(), e);
        }
        return builder;
    }
}
