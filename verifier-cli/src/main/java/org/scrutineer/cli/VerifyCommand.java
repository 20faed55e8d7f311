package org.scrutineer.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.Verifier;
import org.scrutineer.model.Report;
import org.scrutineer.model.Verdict;
import org.scrutineer.report.ReportFormat;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** {@code scrutineer verify}. */
@Command(
        name = "verify",
        sortOptions = false,
        description = "Verifies one election from folders, archives or loose files.",
        footer = "  scrutineer verify samples/elections/ivxv-full --test-certificates --output report.html")
final class VerifyCommand extends Subcommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "The files of the election, as they were handed over.")
    private List<Path> paths = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description =
                    "text, json, html, pdf, junit, or csv or xlsx for the recount. Default: as the name of --output tells, else text.")
    private @Nullable ReportFormat format;

    @Option(
            names = "--output",
            paramLabel = "FILE",
            description =
                    "Writes the report to this file, outside the package. Its extension tells the format: txt, json, html, pdf, xml, csv or xlsx. Repeatable.")
    private List<Path> outputs = new ArrayList<>();

    @Mixin
    private LedgerOption ledger = new LedgerOption();

    @Mixin
    private ElectionOptions election = new ElectionOptions();

    @Mixin
    private Strict strict = new Strict();

    @Mixin
    private RelyOptions rely = new RelyOptions();

    @Mixin
    private PersonalData personalData = new PersonalData();

    @Mixin
    private EngineOptions engine = new EngineOptions();

    @Mixin
    private Language language = new Language();

    VerifyCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        requireNamed(paths);
        requireNamed(rely.files());
        Verifier verifier = verifier(election, strict, rely, personalData, engine);
        Verdict verdict =
                outputs.isEmpty() ? print(verifier, format == null ? ReportFormat.TEXT : format) : save(verifier);
        return ledger.worsen(verdict).exitCode();
    }

    private List<Path> inputs() {
        return Stream.of(paths, election.trusted(), rely.files())
                .flatMap(List::stream)
                .toList();
    }

    private Report verify(Verifier verifier) {
        return ledger.verify(this, verifier, paths, new LedgerOption.Taken(inputs(), outputs), language.locale());
    }

    private Verdict print(Verifier verifier, ReportFormat as) {
        Outputs.requireAvailable(as, commandLine());
        if (!as.isText() && terminal.watched()) {
            throw new ParameterException(
                    commandLine(),
                    "A terminal cannot show " + (as == ReportFormat.PDF ? "a PDF" : "a workbook")
                            + ". Name a file with --output.");
        }
        Report report = verify(verifier);
        print(report, as);
        return report.verdict();
    }

    private void print(Report report, ReportFormat as) {
        if (as == ReportFormat.TEXT) {
            terminal.print(terminal.text(language.locale()).render(report));
        } else {
            terminal.bytes().writeBytes(as.render(report, language.locale()));
        }
    }

    private Verdict save(Verifier verifier) {
        Outputs files = new Outputs(outputs, Optional.ofNullable(format), ReportFormat.TEXT, inputs(), commandLine());
        Report report = verify(verifier);
        Optional<ReportFormat> lost = files.write(report, language.locale(), terminal);
        lost.ifPresent(as -> print(report, as.isText() ? as : ReportFormat.TEXT));
        return lost.isEmpty() ? report.verdict() : report.verdict().worse(Verdict.ERROR);
    }
}
