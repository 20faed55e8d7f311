package org.scrutineer.gui.state;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.scrutineer.model.Verdict;

/** The small elections that come with the application. All are test elections. */
public enum Sample {
    HONEST("ivxv-full", "", Verdict.VERIFIED, true),
    /** Its auditor's report lies beside the public files. */
    PARTIAL("audited", "public", Verdict.INCOMPLETE, true),
    TAMPERED("ivxv-vote-changed", "", Verdict.FAILED, true),
    BELENIOS("belenios-mixed", "", Verdict.VERIFIED, false),
    ZEUS("zeus-scores", "", Verdict.VERIFIED, false),
    ELECTIONGUARD("electionguard-town", "", Verdict.VERIFIED, false),
    EGK("egk-chain", "", Verdict.VERIFIED, false),
    SWISS("swiss-event", "", Verdict.VERIFIED, false);

    private final String folder;
    private final String opened;
    private final Verdict verdict;
    private final boolean testCertificates;

    Sample(String folder, String opened, Verdict verdict, boolean testCertificates) {
        this.folder = folder;
        this.opened = opened;
        this.verdict = verdict;
        this.testCertificates = testCertificates;
    }

    boolean hasTestCertificates() {
        return testCertificates;
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** What the user is told to expect. */
    public Verdict verdict() {
        return verdict;
    }

    /** Copies it out of the application into a temporary folder, which goes when Java ends. */
    Path unpack() {
        try {
            Path parent = Files.createTempDirectory("scrutineer-sample");
            parent.toFile().deleteOnExit();
            Path target = parent.resolve(folder);
            URI source = requireNonNull(Sample.class.getResource("samples/" + folder))
                    .toURI();
            if (source.getScheme().equals("jar")) {
                try (FileSystem jar = FileSystems.newFileSystem(source, Map.of())) {
                    copy(jar.provider().getPath(source), target);
                }
            } else {
                copy(Path.of(source), target);
            }
            return target.resolve(opened);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void copy(Path source, Path target) throws IOException {
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.toList()) {
                Files.copy(file, target.resolve(source.relativize(file).toString()))
                        .toFile()
                        .deleteOnExit();
            }
        }
    }
}
