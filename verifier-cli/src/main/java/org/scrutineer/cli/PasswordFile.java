package org.scrutineer.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.Password;
import org.scrutineer.Verifier;
import picocli.CommandLine.Option;

/** The option that opens encrypted archives. No option takes the password itself, since others can read a command line. */
final class PasswordFile implements Options {
    private static final int LONGEST = 4096;

    @Option(
            names = "--password-file",
            paramLabel = "FILE",
            description =
                    "Its first line is the password of Swiss Post's encrypted datasets. Default: asked for on a terminal. Opening one takes 2 GiB of memory.")
    private @Nullable Path file;

    @Override
    public void applyTo(Verifier.Builder builder) {
        if (file != null) {
            builder.password(Password.of(firstLine(file)));
        }
    }

    /** So that no report may replace it. */
    Stream<Path> path() {
        return Stream.ofNullable(file);
    }

    private static String firstLine(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            String text = new String(in.readNBytes(LONGEST), UTF_8);
            return text.replaceFirst("^\ufeff", "")
                    .lines()
                    .findFirst()
                    .filter(line -> !line.isEmpty())
                    .orElseThrow(() -> new IllegalArgumentException(file + " has no password on its first line."));
        } catch (IOException e) {
            throw new IllegalArgumentException(file + " cannot be read.", e);
        }
    }
}
