package org.scrutineer.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scrutineer.CheckCase;
import org.scrutineer.Verifier;
import org.scrutineer.model.Explanation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** {@code scrutineer explain}. */
@Command(
        name = "explain",
        sortOptions = false,
        description = "Shows the values of one check, passing or failing, so that anyone can redo it.",
        exitCodeList = {
            "0:the case holds",
            "1:the case fails",
            "2:cannot tell: a file is unreadable; also wrong usage",
            "3:cannot tell: these files have no such case",
            "4:cannot tell: the verifier could not finish"
        },
        footer = "  scrutineer explain samples/elections/ivxv-observer --check ivxv.decryption.proof --index 1")
final class ExplainCommand extends Subcommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "The files of the election, as they were handed over.")
    private List<Path> paths = new ArrayList<>();

    @Option(names = "--check", required = true, paramLabel = "ID", description = "The check, as 'checks' lists it.")
    private String check = "";

    @Option(
            names = "--index",
            paramLabel = "N",
            description = "The record, counted from 0. Default: the first that fails, or else the first.")
    private @Nullable Long index;

    @Option(
            names = "--file",
            paramLabel = "FILE",
            description = "The file as a report names it, if the check has cases in several.")
    private @Nullable String file;

    @Mixin
    private PackageOptions options = new PackageOptions();

    @Mixin
    private PersonalData personalData = new PersonalData();

    @Mixin
    private EngineOptions engine = new EngineOptions();

    @Mixin
    private Rendering rendering = new Rendering();

    ExplainCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        requireNamed(paths);
        Verifier verifier = verifier(options, personalData, engine);
        CheckCase asked = asked();
        Explanation explanation;
        try (ProgressBar bar = new ProgressBar(terminal, System::nanoTime)) {
            explanation = verifier.explain(paths, asked, bar, () -> false);
        }
        rendering.print(terminal, text -> text.render(explanation), json -> json.render(explanation));
        return explanation.answer().exitCode();
    }

    private CheckCase asked() {
        try {
            CheckCase asked = CheckCase.of(check);
            asked = index == null ? asked : asked.index(index);
            return file == null ? asked : asked.file(file);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(commandLine(), "Invalid value: " + e.getMessage(), e);
        }
    }
}
