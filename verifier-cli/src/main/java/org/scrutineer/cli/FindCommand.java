package org.scrutineer.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.scrutineer.Verifier;
import org.scrutineer.report.BallotAnswer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** {@code scrutineer find}. */
@Command(
        name = "find",
        sortOptions = false,
        description = "Verifies an election, and says what became of one ballot.",
        exitCodeList = {
            "0:the ballot is there, whatever its fate and the verdict",
            "1:no ballot that was received has this hash",
            "2:cannot tell: a file is unreadable; also wrong usage",
            "3:cannot tell: the ballots that were received are not in these files",
            "4:cannot tell: the verifier could not finish"
        },
        footer = "  scrutineer find WqgfORTxb/ZoD1yoSY1HICLPMW3/xh/ZJkhShAJyVxk samples/elections/belenios-mixed")
final class FindCommand extends Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "HASH",
            description = "The ballot's tracker, or the SHA-256 of its container or its ciphertext, in hex or Base64.")
    private String hash = "";

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "PATH",
            description = "The files of the election, as they were handed over.")
    private List<Path> paths = new ArrayList<>();

    @Mixin
    private ElectionOptions election = new ElectionOptions();

    @Mixin
    private PersonalData personalData = new PersonalData();

    @Mixin
    private EngineOptions engine = new EngineOptions();

    @Mixin
    private Rendering rendering = new Rendering();

    FindCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        requireNamed(paths);
        if (!Verifier.isBallotHash(hash)) {
            throw new ParameterException(commandLine(), "HASH comes first, and is 64 hex digits or 43 of Base64.");
        }
        BallotAnswer answer = BallotAnswer.of(verify(verifier(election, personalData, engine), paths), hash);
        rendering.print(terminal, text -> answer.text(rendering.locale()), json -> json.render(answer));
        return answer.exitCode();
    }
}
