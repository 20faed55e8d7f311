package org.scrutineer.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.scrutineer.model.Verdict;
import org.scrutineer.report.TextReport;
import org.scrutineer.spi.Generator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** {@code scrutineer generate}. */
@Command(
        name = "generate",
        sortOptions = false,
        description = "Writes a synthetic election, for tests and rehearsals.",
        exitCodeList = {"0:the election is written", "2:wrong usage", "4:it could not be written"},
        footer = "  scrutineer generate --group p384 --ballots 5 --out rehearsal")
final class GenerateCommand extends Subcommand {
    @Option(
            names = "--system",
            paramLabel = "ID",
            description = "The voting system: ivxv (default), ballot-proofs, egk, belenios or zeus.")
    private String system = "ivxv";

    @Option(
            names = "--group",
            paramLabel = "NAME",
            description = {
                "ivxv: modp3072 (default) or p384.",
                "ballot-proofs: p384 (default), p256, secp256k1 or ristretto255.",
                "egk: p256 (default) or modp4096.",
                "belenios: ed25519 (default), belenios-2048 or rfc-3526-2048.",
                "zeus: modp2048."
            })
    private @Nullable String group;

    @Option(
            names = "--mode",
            paramLabel = "NAME",
            description = {
                "ballot-proofs: cross-group (default), or same-group on p384.",
                "egk: mix (default), mix2, mix3 or plain, for 1, 2, 3 or no mixes.",
                "belenios: plain (default), or mix for a ranked question with two shuffles."
            })
    private @Nullable String mode;

    @Option(names = "--encoding", paramLabel = "NAME", description = "ballot-proofs: batchable (default) or compact.")
    private @Nullable String encoding;

    @Option(names = "--ballot-proofs", description = "ivxv: every ballot comes with a proof that its vote is valid.")
    private boolean ballotProofs;

    @Option(
            names = "--ballots",
            paramLabel = "N",
            description = "How many ballots are counted. Default: ${DEFAULT-VALUE}.")
    private int ballots = 20;

    @Option(
            names = "--seed",
            paramLabel = "S",
            description = "The same seed gives the same files. Default: ${DEFAULT-VALUE}.")
    private long seed = 1;

    @Option(names = "--fault", paramLabel = "NAME", description = "Plants one fault.")
    private @Nullable String fault;

    @Option(names = "--list-faults", description = "Prints the names of the faults, one on each line.")
    private boolean listFaults;

    @Option(names = "--out", paramLabel = "DIR", description = "A folder that is new or empty.")
    private @Nullable Path out;

    GenerateCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        Generator generator = generator();
        if (listFaults) {
            generator.faults().forEach(name -> terminal.print(name + "\n"));
            return 0;
        }
        if (out == null || ballots < 1) {
            throw new ParameterException(
                    commandLine(), out == null ? "--out is missing." : "--ballots must be at least 1.");
        }
        requireNamed(List.of(out));
        try {
            write(generator, out);
        } catch (IOException | UncheckedIOException e) {
            terminal.complain("The election could not be written to " + out + ": " + e.getMessage());
            return Verdict.ERROR.exitCode();
        }
        terminal.err()
                .println(TextReport.escape(
                        "Wrote a synthetic election to " + out + ". Its secrets follow from its seed."));
        terminal.err().println(TextReport.escape("Verify it with: " + verifyCommand(out)));
        return 0;
    }

    /** A synthetic IVXV election has certificates of its own, which by default do not count. */
    private String verifyCommand(Path folder) {
        String path = folder.toString().contains(" ") ? "\"" + folder + "\"" : folder.toString();
        return "scrutineer verify " + path + (system.equals("ivxv") ? " --test-certificates" : "");
    }

    private Generator generator() {
        Map<String, Generator> generators = new TreeMap<>();
        ServiceLoader.load(Generator.class).forEach(found -> generators.put(found.system(), found));
        Generator generator = generators.get(system);
        if (generator == null) {
            throw new ParameterException(
                    commandLine(), "--system must be one of: " + String.join(", ", generators.keySet()));
        }
        return generator;
    }

    private void write(Generator generator, Path folder) throws IOException {
        boolean isNew = !Files.exists(folder);
        String[] content = folder.toFile().list();
        if (!isNew && (content == null || content.length > 0)) {
            throw new ParameterException(commandLine(), "--out " + folder + " is not an empty folder.");
        }
        Map<String, String> options = new HashMap<>();
        Optional.ofNullable(group).ifPresent(value -> options.put("group", value));
        Optional.ofNullable(mode).ifPresent(value -> options.put("mode", value));
        Optional.ofNullable(encoding).ifPresent(value -> options.put("encoding", value));
        Optional.ofNullable(fault).ifPresent(value -> options.put("fault", value));
        if (ballotProofs) {
            options.put("ballot-proofs", "true");
        }
        try {
            generator.generate(new Generator.Order(ballots, seed, options, Files.createDirectories(folder)));
        } catch (IllegalArgumentException e) {
            if (isNew) {
                Files.delete(folder);
            }
            throw new ParameterException(commandLine(), String.valueOf(e.getMessage()), e);
        }
    }
}
