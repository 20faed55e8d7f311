package org.scrutineer.cli;

import java.nio.file.Path;
import java.util.List;
import org.scrutineer.Comparison;
import org.scrutineer.model.Difference;
import org.scrutineer.model.Verdict;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code scrutineer compare}. */
@Command(
        name = "compare",
        sortOptions = false,
        description = "Lists the inputs, stages and counts in which two JSON reports differ. Verifies nothing.",
        exitCodeList = {
            "0:the inputs, the verdict, the stages and the counts are the same",
            "1:they differ",
            "2:a file is no report; also wrong usage"
        },
        footer = "  scrutineer compare monday.json tuesday.json")
final class CompareCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "OLD.json", description = "The earlier report.")
    private Path older = Path.of("");

    @Parameters(index = "1", paramLabel = "NEW.json", description = "The later report.")
    private Path newer = Path.of("");

    @Mixin
    private Rendering rendering = new Rendering();

    CompareCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        requireNamed(List.of(older, newer));
        List<Difference> differences;
        try {
            differences = Comparison.between(older, newer);
        } catch (Comparison.NoReport e) {
            terminal.complain(e.reason().render(rendering.locale()));
            return Verdict.UNREADABLE.exitCode();
        }
        rendering.print(
                terminal, text -> text.renderDifferences(differences), json -> json.renderDifferences(differences));
        return differences.isEmpty() ? 0 : 1;
    }
}
