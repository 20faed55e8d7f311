package org.scrutineer.model;

import java.util.ArrayList;
import java.util.List;

/**
 * What it takes to repeat a verification, and to know that the repetition read the same files.
 *
 * @param paths what was verified, as it was given; empty for a single ballot
 * @param options the command line's words for what was asked, the pins included. None holds an ID code.
 * @param inputsSha256 the SHA-256 of the inputs' hashes in hex, sorted, each ended by a line feed. A file that could not be
 *     read counts as {@code null}.
 */
public record Run(List<String> paths, List<String> options, String inputsSha256) {
    public Run {
        paths = List.copyOf(paths);
        options = List.copyOf(options);
    }

    /** The arguments of {@code scrutineer} that repeat the run. Empty for a single ballot, whose name tells who cast it. */
    public List<String> arguments() {
        if (paths.isEmpty()) {
            return List.of();
        }
        List<String> arguments = new ArrayList<>(List.of("verify"));
        paths.forEach(path -> arguments.add(path.startsWith("-") || path.startsWith("@") ? "./" + path : path));
        arguments.addAll(options);
        return List.copyOf(arguments);
    }
}
