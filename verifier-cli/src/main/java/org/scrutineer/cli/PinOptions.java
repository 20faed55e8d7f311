package org.scrutineer.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.Verifier;
import picocli.CommandLine.Option;

/** What was published elsewhere, and whose certificates count. */
final class PinOptions implements Options {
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
            names = "--test-certificates",
            description = "Accepts an IVXV package's own certificates for the state's. The report says: test election.")
    private boolean testCertificates;

    @Override
    public void applyTo(Verifier.Builder builder) {
        Optional.ofNullable(system).ifPresent(builder::expectSystem);
        elections.forEach(builder::expectElection);
        Optional.ofNullable(key).ifPresent(builder::expectKey);
        signers.forEach(builder::expectSigner);
        trust.forEach(builder::trust);
        builder.testCertificates(testCertificates);
    }

    /** The files that are trusted, which no report may replace. */
    List<Path> trusted() {
        return trust.stream().flatMap(PinOptions::withNamedFiles).toList();
    }

    /** A list of certificates names files that lie beside it. */
    private static Stream<Path> withNamedFiles(Path trust) {
        try {
            String list = trust.toString().endsWith(".properties") ? Files.readString(trust, ISO_8859_1) : "";
            return Stream.concat(
                    Stream.of(trust),
                    Stream.of(list.split("\\s*[=,\\n]\\s*", -1))
                            .filter(name -> !name.isBlank())
                            .map(trust::resolveSibling)
                            .filter(Files::isRegularFile)
                            .toList()
                            .stream());
        } catch (IOException | InvalidPathException e) {
            // The run reports what is wrong with the list.
            return Stream.of(trust);
        }
    }
}
