package org.scrutineer.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.scrutineer.Verifier;
import org.scrutineer.model.Report;
import org.scrutineer.model.Verdict;
import org.scrutineer.report.JsonReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code scrutineer batch}. */
@Command(
        name = "batch",
        sortOptions = false,
        description = "Verifies each path as its own election: one JSON report per line. Exits with the worst verdict.")
final class BatchCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "PATH", description = "A folder or an archive for each election.")
    private List<Path> paths = new ArrayList<>();

    @Mixin
    private VerifierOptions options = new VerifierOptions();

    @Mixin
    private Language language = new Language();

    BatchCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        requireNamed(paths);
        Verifier verifier = options.verifier(commandLine());
        Verdict worst = Verdict.VERIFIED;
        for (Path path : paths) {
            Report report = verify(verifier, List.of(path));
            terminal.print(JsonReport.compact(language.locale()).render(report));
            worst = worst.worse(report.verdict());
        }
        return worst.exitCode();
    }
}
