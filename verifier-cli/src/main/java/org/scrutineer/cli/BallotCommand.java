package org.scrutineer.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scrutineer.BallotFile;
import org.scrutineer.Verifier;
import org.scrutineer.model.Report;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code scrutineer ballot}. */
@Command(
        name = "ballot",
        sortOptions = false,
        description =
                "Checks one signed container against --trust, or one ballot's proof against a key and parameters.")
final class BallotCommand extends Subcommand {
    @Parameters(
            paramLabel = "FILE",
            description =
                    "A signed container; a JSON object like a line of ballots.jsonl; or, with --proof, the DER of a ciphertext.")
    private Path file = Path.of("");

    @Option(names = "--key", paramLabel = "FILE", description = "The election key.")
    private @Nullable Path key;

    @Option(names = "--parameters", paramLabel = "FILE", description = "The parameter file of the ballot proofs.")
    private @Nullable Path parameters;

    @Option(names = "--proof", paramLabel = "FILE", description = "The DER of the ciphertext's proof.")
    private @Nullable Path proof;

    @Option(names = "--voter", paramLabel = "ID", description = "Who cast the ciphertext.")
    private @Nullable String voter;

    @Option(names = "--list", paramLabel = "ID", description = "The voter's choice list, if there are several.")
    private @Nullable String list;

    @Option(names = "--question", paramLabel = "ID", description = "The ciphertext's question, if there are several.")
    private @Nullable String question;

    @Mixin
    private VerifierOptions options = new VerifierOptions();

    @Mixin
    private Rendering rendering = new Rendering();

    BallotCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        requireNamed(List.of(file));
        Verifier verifier = options.withoutOnly(commandLine(), "--only does not apply to one ballot.");
        BallotFile ballot = BallotFile.of(file);
        ballot = key == null ? ballot : ballot.key(key);
        ballot = parameters == null ? ballot : ballot.parameters(parameters);
        ballot = proof == null ? ballot : ballot.proof(proof);
        ballot = voter == null ? ballot : ballot.voter(voter);
        ballot = list == null ? ballot : ballot.list(list);
        ballot = question == null ? ballot : ballot.question(question);
        Report report = verifier.verifyBallot(ballot);
        rendering.print(terminal, text -> text.render(report), json -> json.render(report));
        return report.verdict().exitCode();
    }
}
