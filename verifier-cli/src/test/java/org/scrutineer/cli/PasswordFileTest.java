package org.scrutineer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PasswordFileTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"verify", "inspect", "batch"})
    void withoutATerminalTheOptionIsNamed(String command) throws IOException {
        Run run = Run.of(
                command,
                Files.write(folder.resolve("Dataset-tally-ZZ.zip"), new byte[99])
                        .toString());
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.out()).contains("--password-file");
    }

    @Test
    void aFileWithNoPasswordIsWrongUsage() throws IOException {
        Path file = folder.resolve("password");
        assertThat(verify(file).err()).contains("cannot be read");
        Files.writeString(file, "\nsecret");
        assertThat(verify(file).err()).contains("has no password on its first line");
    }

    @Test
    void theReportNeitherNamesNorReplacesTheFile() throws IOException {
        Path file = Files.writeString(folder.resolve("key.txt"), "secret\r\n");
        assertThat(verify(file).out()).contains("arguments").doesNotContain("secret", "key.txt", "password");
        assertThat(verify(file, "--output", file.toString()).exit()).isEqualTo(2);
        assertThat(file).content().startsWith("secret");
    }

    private static Run verify(Path password, String... more) {
        Stream<String> usual = Stream.of(
                "verify", Run.sample("swiss-small"), "--format", "json", "--password-file", password.toString());
        return Run.of(Stream.concat(usual, Stream.of(more)).toArray(String[]::new));
    }
}
