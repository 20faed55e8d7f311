package org.scrutineer.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.BallotFile;
import org.scrutineer.BallotStream;
import org.scrutineer.Verifier;
import org.scrutineer.model.Report;
import org.scrutineer.model.Verdict;
import org.scrutineer.report.TextReport;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** {@code scrutineer ballot}. */
@Command(
        name = "ballot",
        sortOptions = false,
        description =
                "Checks one ballot, or with --stream each that arrives: a signed vote against --trust, a proof against --key and --parameters, or a Belenios ballot against --archive.",
        footer = "  scrutineer ballot samples/ballots/ivxv-response.json --trust samples/elections/ivxv-full/conf.bdoc")
final class BallotCommand extends Subcommand {
    /** What a stream takes besides. All else describes one ballot, or its report. */
    private static final Set<String> OF_A_STREAM = Set.of(
            "--stream",
            "--key",
            "--parameters",
            "--trust",
            "--expect-system",
            "--expect-election",
            "--expect-key",
            "--test-certificates",
            "--strict",
            "--threads",
            "--plain",
            "--no-vector",
            "--force-vector",
            "--language");

    /** No container is larger. */
    private static final int MOST_INPUT_BYTES = 40 << 20;

    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description =
                    "A signed container; a response of IVXV's verification service; a line of ballots.jsonl; a Belenios ballot; or, with --proof, the DER of a ciphertext. - is standard input.")
    private @Nullable Path file;

    @Option(
            names = "--stream",
            description =
                    "Reads one ballot from each line of standard input, and answers each with a line of JSON. Exits with 0 when the input ends.")
    private boolean stream;

    @Option(names = "--key", paramLabel = "FILE", description = "The election key.")
    private @Nullable Path key;

    @Option(names = "--parameters", paramLabel = "FILE", description = "The parameter file of the ballot proofs.")
    private @Nullable Path parameters;

    @Option(names = "--proof", paramLabel = "FILE", description = "The DER of the ciphertext's proof.")
    private @Nullable Path proof;

    @Option(
            names = "--voter",
            paramLabel = "ID",
            description = "Who cast the ciphertext, or must have signed the vote.")
    private @Nullable String voter;

    @Option(names = "--list", paramLabel = "ID", description = "The voter's choice list, if there are several.")
    private @Nullable String list;

    @Option(names = "--question", paramLabel = "ID", description = "The ciphertext's question, if there are several.")
    private @Nullable String question;

    @Option(names = "--archive", paramLabel = "FILE", description = "The .bel file of a Belenios ballot's election.")
    private @Nullable Path archive;

    @Mixin
    private PinOptions pins = new PinOptions();

    @Mixin
    private Strict strict = new Strict();

    @Mixin
    private PersonalData personalData = new PersonalData();

    @Mixin
    private EngineOptions engine = new EngineOptions();

    @Mixin
    private Rendering rendering = new Rendering();

    BallotCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        requireNamed(Stream.<@Nullable Path>of(file, key, parameters, proof, archive)
                .flatMap(path -> Optional.ofNullable(path).stream())
                .toList());
        if (stream == (file != null)) {
            throw new ParameterException(commandLine(), "Name one FILE, or give --stream.");
        }
        Verifier verifier = verifier(pins, strict, personalData, engine);
        try {
            return file == null ? answerLines(verifier) : checkOne(verifier, read(file));
        } catch (IOException e) {
            terminal.complain(String.valueOf(e.getMessage()));
            return Verdict.ERROR.exitCode();
        }
    }

    private BallotFile read(Path path) throws IOException {
        if (!path.toString().equals("-")) {
            return BallotFile.of(path);
        }
        byte[] bytes = terminal.in().readNBytes(MOST_INPUT_BYTES + 1);
        if (bytes.length == 0 || bytes.length > MOST_INPUT_BYTES) {
            throw new ParameterException(
                    commandLine(),
                    bytes.length == 0 ? "Standard input is empty." : "Standard input holds more than 40 MB.");
        }
        return BallotFile.ofBytes(bytes);
    }

    private int checkOne(Verifier verifier, BallotFile named) {
        BallotFile ballot = archive == null ? named : named.archive(archive);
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

    private int answerLines(Verifier verifier) throws IOException {
        requireOptionsOfAStream();
        try (BallotStream lines =
                key == null || parameters == null ? verifier.openStream() : verifier.openStream(key, parameters)) {
            lines.warmUp();
            terminal.err().println("scrutineer: ready");
            lines.answer(terminal.in(), terminal.failingBytes(), rendering.locale());
            return 0;
        } catch (BallotStream.NotOpened e) {
            terminal.err().print(TextReport.plain(rendering.locale()).render(e.report()));
            terminal.err().flush();
            return e.report().verdict().exitCode();
        }
    }

    private void requireOptionsOfAStream() {
        CommandLine.ParseResult given = commandLine().getParseResult();
        for (CommandLine.Model.OptionSpec option : given.matchedOptions()) {
            if (!OF_A_STREAM.contains(option.longestName()) && !Format.JSON.equals(option.getValue())) {
                throw new ParameterException(commandLine(), option.longestName() + " does not apply to --stream.");
            }
        }
        if ((key == null) != (parameters == null) || (key == null && !given.hasMatchedOption("--trust"))) {
            throw new ParameterException(
                    commandLine(), "--stream needs --key with --parameters, or --trust, or all three.");
        }
    }
}
