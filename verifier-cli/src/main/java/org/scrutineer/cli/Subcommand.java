package org.scrutineer.cli;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.Password;
import org.scrutineer.Verifier;
import org.scrutineer.model.Report;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What every command has: somewhere to write, and a way to say that it was used wrongly. */
abstract class Subcommand implements Callable<Integer> {
    final Terminal terminal;

    private final Password prompted = Password.askedFrom(Terminal::askPassword);

    @Spec
    private @Nullable CommandSpec spec;

    Subcommand(Terminal terminal) {
        this.terminal = terminal;
    }

    CommandLine commandLine() {
        return requireNonNull(spec).commandLine();
    }

    /** An empty argument is usually a variable that was never set, and would mean the current folder. */
    void requireNamed(List<Path> paths) {
        if (paths.stream().anyMatch(path -> path.toString().isEmpty())) {
            throw new ParameterException(commandLine(), "A path is empty.");
        }
        // picocli takes a file of options that it cannot find for an ordinary argument.
        for (Path path : paths) {
            if (path.toString().startsWith("@") && !Files.exists(path)) {
                throw new ParameterException(commandLine(), path + ": there is no such file of options.");
            }
        }
    }

    /** A value that the library refuses is wrong usage. */
    Verifier verifier(Options... groups) {
        Verifier.Builder builder = Verifier.builder().password(prompted);
        try {
            Stream.of(groups).forEach(group -> group.applyTo(builder));
        } catch (IllegalArgumentException e) {
            throw new ParameterException(commandLine(), "Invalid value: " + e.getMessage(), e);
        }
        return builder.build();
    }

    Report verify(Verifier verifier, List<Path> paths) {
        try (ProgressBar bar = new ProgressBar(terminal, System::nanoTime)) {
            return verifier.verify(paths, bar, () -> false);
        }
    }
}
