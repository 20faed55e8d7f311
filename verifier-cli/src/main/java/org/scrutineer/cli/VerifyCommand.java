package org.scrutineer.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.Verifier;
import org.scrutineer.model.Report;
import org.scrutineer.model.Verdict;
import org.scrutineer.report.TextReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code scrutineer verify}. */
@Command(
        name = "verify",
        sortOptions = false,
        description = "Verifies one election from folders, archives or loose files.")
final class VerifyCommand extends Subcommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "The files of the election, as they were handed over.")
    private List<Path> paths = new ArrayList<>();

    @Option(names = "--format", paramLabel = "FORMAT", description = "${COMPLETION-CANDIDATES}. Default: text.")
    private Format format = Format.TEXT;

    @Option(
            names = "--output",
            paramLabel = "FILE",
            description = "Writes the report to this file, outside the package.")
    private @Nullable Path output;

    @Mixin
    private VerifierOptions options = new VerifierOptions();

    @Mixin
    private Language language = new Language();

    VerifyCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        requireNamed(paths);
        Verifier verifier = options.verifier(commandLine());
        if (output == null) {
            Report report = verify(verifier, paths);
            terminal.print(render(report, terminal.text(language.locale())));
            return report.verdict().exitCode();
        }
        List<Path> inputs =
                Stream.concat(paths.stream(), options.trust().stream()).toList();
        OutputFile file = new OutputFile(output, inputs, commandLine());
        Report report = verify(verifier, paths);
        try {
            file.write(render(report, TextReport.plain(language.locale())));
            terminal.err().println(TextReport.escape(report.verdict().id() + "; the report is in " + output));
            return report.verdict().exitCode();
        } catch (IOException e) {
            terminal.complain(
                    "The report could not be written to " + output + ", so it follows here: " + e.getMessage());
            terminal.print(render(report, TextReport.plain(language.locale())));
            return report.verdict().worse(Verdict.ERROR).exitCode();
        }
    }

    private String render(Report report, TextReport text) {
        return format.render(report, text, language.locale());
    }
}
