package org.scrutineer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BallotCommandsTest {
    private static final Path PACKAGE = Path.of(Run.sample("ballot-proofs"));

    @TempDir
    Path folder;

    private static Run ballot(Path file, String... more) {
        Stream<String> start = Stream.of(
                "ballot",
                file.toString(),
                "--key",
                PACKAGE + "/key.pem",
                "--parameters",
                PACKAGE + "/ballot-proofs.json");
        return Run.of(Stream.concat(start, Stream.of(more)).toArray(String[]::new));
    }

    @Test
    void checksOneRecordOrOneCiphertextWithItsProof() throws IOException {
        String line = Files.readAllLines(PACKAGE.resolve("ballots.jsonl")).getFirst();
        Run record = ballot(Files.writeString(folder.resolve("record"), line), "--format", "json");
        assertThat(record.exit()).isZero();
        assertThat(record.json().get("headline").asText()).contains("one proof only");

        JsonNode json = Run.parse(line);
        Path ciphertext =
                Files.write(folder.resolve("ciphertext"), json.get("ciphertext").binaryValue());
        String proof = Files.write(folder.resolve("proof"), json.get("proof").binaryValue())
                .toString();
        Function<String, Run> as = voter -> ballot(
                ciphertext,
                "--proof",
                proof,
                "--voter",
                voter,
                "--list",
                json.get("list").asText(),
                "--question",
                json.get("question").asText());
        assertThat(as.apply(json.get("voter").asText()).exit()).isZero();
        assertThat(as.apply("another").exit()).isEqualTo(1);
        assertThat(ballot(ciphertext, "--proof", proof).out())
                .startsWith("UNREADABLE")
                .contains("--voter");
        assertThat(ballot(folder.resolve("record"), "--voter", "another").exit())
                .isEqualTo(2);
        assertThat(ballot(folder.resolve("absent")).out()).contains("no such file");
    }

    @Test
    void generatesAPackageThatVerifiesAndNeverOverwrites() {
        String out = folder.resolve("new/election").toString();
        String[] generate = {
            "generate", "--system", "ballot-proofs", "--group", "p256", "--ballots", "2", "--seed", "5", "--out", out
        };
        assertThat(Run.of(generate).exit()).isZero();
        assertThat(Run.of("verify", out).exit()).isZero();
        assertThat(Run.of(generate).err()).contains("is not an empty folder");
    }

    @Test
    void theLineThatGeneratePrintsVerifiesAnIvxvElection() {
        String out = folder.resolve("ivxv").toString();
        assertThat(Run.of("generate", "--system", "ivxv", "--group", "p384", "--ballots", "4", "--out", out)
                        .err())
                .contains("scrutineer verify " + out + " --test-certificates");
        assertThat(Run.of("verify", out, "--test-certificates").exit()).isZero();
        assertThat(Run.of("verify", out).exit()).isEqualTo(3);
    }

    @Test
    void refusesAnOrderThatItCannotFillAndLeavesNothingBehind() {
        Run run = Run.of(
                "generate",
                "--system",
                "ballot-proofs",
                "--group",
                "p256",
                "--mode",
                "same-group",
                "--out",
                folder + "/x");
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("needs --group p384");
        assertThat(folder).isEmptyDirectory();
    }
}
