package org.scrutineer.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.scrutineer.VectorUse;
import org.scrutineer.Verifier;
import org.scrutineer.model.Stage;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;

/** The options that {@code verify} and {@code batch} share. */
final class VerifierOptions {
    @Option(
            names = "--only",
            split = ",",
            paramLabel = "STAGE",
            converter = StageConverter.class,
            description = "Narrows the claim to these stages: ballot-box, ballot-proofs, processing, shuffle,"
                    + " decryption, tally. Setup and the pins always run.")
    private @Nullable List<Stage> only;

    @Option(names = "--threads", paramLabel = "N", description = "How many threads to use. Default: one for each core.")
    private @Nullable Integer threads;

    @Option(names = "--plain", description = "Checks every equation on its own, with library arithmetic. Much slower.")
    private boolean plain;

    @Option(names = "--no-vector", description = "Never multiplies with the Vector API kernel.")
    private boolean noVector;

    @Option(names = "--force-vector", description = "Uses the Vector API kernel with no trial, for tests. Can be slow.")
    private boolean forceVector;

    @Option(
            names = "--show-personal-data",
            description = "Shows voters' identities, voting times and the content of invalid ballots.")
    private boolean showPersonalData;

    @Option(
            names = "--count-as",
            paramLabel = "KIND",
            description = "Totals a Zeus poll as questions, score or ranked. Default: as its candidates suggest.")
    private @Nullable String counting;

    @Option(names = "--expect-system", paramLabel = "ID", description = "Fails unless the voting system is this one.")
    private @Nullable String system;

    @Option(
            names = "--expect-election",
            paramLabel = "ID",
            description = "Fails unless the election is this one. Repeatable.")
    private List<String> elections = new ArrayList<>();

    @Option(
            names = "--expect-key",
            paramLabel = "SHA256",
            description = "Fails unless the election key, or its PEM file, has this SHA-256.")
    private @Nullable String key;

    @Option(
            names = "--expect-signer",
            paramLabel = "SIGNER",
            description =
                    "Who may sign the organiser's files: an ID code, a common name, or the SHA-256 of a certificate. person:HASH or result:HASH says whose that is. Repeatable.")
    private List<String> signers = new ArrayList<>();

    @Option(
            names = "--trust",
            paramLabel = "PATH",
            description =
                    "Certificates to trust in place of the package's trust root. Those inside the package confirm nothing.")
    private List<Path> trust = new ArrayList<>();

    @Option(
            names = "--expect-result",
            paramLabel = "SHA256",
            description = "Fails unless a file whose result is recounted has this hash. Repeatable.")
    private List<String> results = new ArrayList<>();

    @Option(
            names = "--test-certificates",
            description = "Accepts an IVXV package's own certificates for the state's. The report says: test election.")
    private boolean testCertificates;

    @Mixin
    private Ignore ignore = new Ignore();

    /** A value that the library refuses is wrong usage of {@code command}. */
    Verifier verifier(CommandLine command) {
        return builder(command).build();
    }

    /** The same, for a command that has options of its own to add. */
    Verifier.Builder builder(CommandLine command) {
        Verifier.Builder builder = Verifier.builder()
                .plain(plain)
                .showPersonalData(showPersonalData)
                .testCertificates(testCertificates);
        if (noVector && forceVector) {
            throw new ParameterException(command, "--no-vector and --force-vector exclude each other.");
        }
        try {
            if (noVector || forceVector) {
                builder.vector(noVector ? VectorUse.NEVER : VectorUse.ALWAYS);
            }
            Optional.ofNullable(only).ifPresent(builder::only);
            Optional.ofNullable(threads).ifPresent(builder::threads);
            Optional.ofNullable(system).ifPresent(builder::expectSystem);
            elections.forEach(builder::expectElection);
            Optional.ofNullable(key).ifPresent(builder::expectKey);
            Optional.ofNullable(counting).ifPresent(builder::countAs);
            signers.forEach(builder::expectSigner);
            results.forEach(builder::expectResult);
            trust.forEach(builder::trust);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command, "Invalid value: " + e.getMessage(), e);
        }
        return ignore.applyTo(builder, command);
    }

    /** For a command that has no stages to choose from, and says {@code why}. */
    Verifier withoutOnly(CommandLine command, String why) {
        if (only != null) {
            throw new ParameterException(command, why);
        }
        return verifier(command);
    }

    List<Path> trust() {
        return trust;
    }

    static final class StageConverter implements ITypeConverter<Stage> {
        @Override
        public Stage convert(String id) {
            String known = Arrays.stream(Stage.values()).map(Stage::id).collect(Collectors.joining(", "));
            return Stage.withId(id.strip())
                    .orElseThrow(() -> new TypeConversionException("'" + id + "' is none of the stages " + known));
        }
    }
}
