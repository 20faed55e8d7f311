package org.scrutineer.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Verdict;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code scrutineer inspect}. */
@Command(
        name = "inspect",
        description = "Says what the files are, their fingerprints, and what is missing, without verifying.",
        exitCodeList = {
            "0:an election is recognised",
            "2:there is no election, or a file is garbled; also wrong usage",
            "4:the verifier could not finish"
        },
        footer = "  scrutineer inspect samples/elections/ivxv-observer")
final class InspectCommand extends Subcommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "The files of the election, as they were handed over.")
    private List<Path> paths = new ArrayList<>();

    @Option(names = "--show-personal-data", description = "Also lists files whose names identify voters.")
    private boolean showPersonalData;

    @Mixin
    private Ignore ignore = new Ignore();

    @Mixin
    private PasswordFile password = new PasswordFile();

    @Mixin
    private Rendering rendering = new Rendering();

    InspectCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        requireNamed(paths);
        Inspection inspection = verifier(ignore, password, builder -> builder.showPersonalData(showPersonalData))
                .inspect(paths);
        rendering.print(terminal, text -> text.render(inspection), json -> json.render(inspection));
        return inspection.findings().stream()
                .map(finding -> finding.severity().bestVerdict())
                .filter(verdict -> verdict == Verdict.ERROR || verdict == Verdict.UNREADABLE)
                .reduce(Verdict::worse)
                .map(Verdict::exitCode)
                .orElse(0);
    }
}
