package org.scrutineer.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.model.Verdict;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code scrutineer gui}. The window is a tool of its own, so that the other commands need no JavaFX. */
@Command(
        name = "gui",
        description = "Opens the desktop application.",
        exitCodeList = {"0:the window was closed, whatever it showed", "2:wrong usage", "4:it could not be opened"},
        footer = "  scrutineer gui samples/elections/ivxv-observer")
final class GuiCommand extends Subcommand {
    private static final String TOOL = "scrutineer-gui";

    @Parameters(arity = "0..*", paramLabel = "PATH", description = "The files of an election to open.")
    private List<Path> paths = new ArrayList<>();

    @Option(
            names = "--language",
            paramLabel = "CODE",
            description =
                    "The language to start in: ${COMPLETION-CANDIDATES}. Default: the last one chosen, or else that of the machine.")
    private Language.@Nullable Code language;

    GuiCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        requireNamed(paths);
        Optional<ToolProvider> window = ToolProvider.findFirst(TOOL);
        if (window.isEmpty()) {
            terminal.complain(
                    "This installation has no desktop application. 'scrutineer verify PATH' gives the same verdict.");
            return Verdict.ERROR.exitCode();
        }
        String code = language == null ? "" : language.toString();
        String[] arguments = Stream.concat(Stream.of(code), paths.stream().map(Path::toString))
                .toArray(String[]::new);
        return window.get().run(terminal.out(), terminal.err(), arguments);
    }
}
