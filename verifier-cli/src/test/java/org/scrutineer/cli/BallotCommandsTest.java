package org.scrutineer.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BallotCommandsTest {
    private static final Path PACKAGE = Path.of(Run.sample("ballot-proofs"));

    private static final String IVXV = Run.sample("ivxv-full");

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
    void readsOneBallotFromStandardInput() throws IOException {
        byte[] line =
                Files.readAllLines(PACKAGE.resolve("ballots.jsonl")).getFirst().getBytes(UTF_8);
        String[] command = {
            "ballot", "-", "--key", PACKAGE + "/key.pem", "--parameters", PACKAGE + "/ballot-proofs.json"
        };
        assertThat(Run.reading(line, command).exit()).isZero();
        assertThat(Run.reading(new byte[0], command).err()).contains("Standard input is empty");
        byte[] container = Files.readAllBytes(Path.of(IVXV, "RK_LIFTED.choices.bdoc"));
        assertThat(Run.reading(container, "ballot", "-", "--trust", IVXV + "/conf.bdoc")
                        .exit())
                .isZero();
    }

    @Test
    void aListThatTheElectionLacksIsNoFaultOfTheBallot() {
        Run run = ballot(
                PACKAGE.resolve("key.pem"),
                "--proof",
                PACKAGE + "/key.pem",
                "--voter",
                "1",
                "--list",
                "9",
                "--question",
                "question-1");
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.out()).contains("0000.1");
    }

    private static Run response(JsonNode json, String... more) {
        Stream<String> start = Stream.of("ballot", "-", "--format", "json", "--trust", IVXV + "/conf.bdoc");
        return Run.reading(
                json.toPrettyString().getBytes(UTF_8),
                Stream.concat(start, Stream.of(more)).toArray(String[]::new));
    }

    @Test
    void checksTheResponseOfTheVerificationService() throws IOException {
        JsonNode whole = Run.parse(Checkout.read("samples/ballots/ivxv-response.json"));
        ObjectNode bare = (ObjectNode) whole.get("result");
        assertThat(response(whole).exit()).isZero();
        assertThat(response(bare, "--voter", "15906274476").exit()).isZero();
        assertThat(response(bare, "--voter", "38001085718").exit()).isEqualTo(1);
        assertThat(response(bare.deepCopy().put("voter", "38001085718")).exit()).isEqualTo(1);
        assertThat(response(bare.deepCopy().put("voter", "38001085718"), "--voter", "15906274476")
                        .exit())
                .isEqualTo(2);
        assertThat(response(bare.deepCopy().without("Qualification")).exit()).isEqualTo(3);
        assertThat(response(bare, "--voter", "").exit()).isEqualTo(2);
        ObjectNode lone = bare.deepCopy();
        lone.withObject("Qualification").remove("ocsp");
        assertThat(response(lone).out()).contains("without its timestamp or its status");
        ObjectNode districts =
                bare.deepCopy().put("Vote", Files.readAllBytes(Path.of(IVXV, "RK_LIFTED.districts.bdoc")));
        assertThat(response(districts.without("Qualification")).out()).contains("holds no ballot", "\"unreadable\"");
        ObjectNode swapped = bare.deepCopy();
        swapped.withObject("Qualification").set("ocsp", bare.at("/Qualification/tspreg"));
        assertThat(response(swapped).exit()).isEqualTo(2);
        Function<String, Run> onList = list -> response(
                bare,
                "--key",
                IVXV + "/RK_LIFTED-pub.pem",
                "--parameters",
                IVXV + "/../../ballots/ivxv-parameters.json",
                "--list",
                list);
        assertThat(Stream.of("0000.2", "0000.1", "9").map(onList).map(Run::exit))
                .containsExactly(0, 1, 2);
        assertThat(response(whole).out()).doesNotContain("15906274476");
    }

    private static Run belenios(String ballot, Path archive) {
        return Run.reading(ballot.getBytes(UTF_8), "ballot", "-", "--format", "json", "--archive", archive.toString());
    }

    @Test
    void checksABeleniosBallotAgainstItsArchive() throws IOException {
        String ballot = Checkout.read("samples/ballots/belenios-ballot.json").strip();
        Path archive = Path.of(Run.sample("belenios-mixed"), "kaJLF9zXuEzvga.bel");
        Run saved = belenios("\uFEFF" + ballot + "\r\n", archive);
        assertThat(saved.exit()).isZero();
        assertThat(saved.json().get("headline").asText()).contains("This ballot is in the archive");

        // The archive as it was before this ballot came.
        byte[] bytes = Files.readAllBytes(archive);
        int end = new String(bytes, ISO_8859_1).indexOf(ballot) - 512;
        Run early = belenios(ballot, Files.write(folder.resolve("early.bel"), Arrays.copyOf(bytes, end)));
        assertThat(early.exit()).isZero();
        assertThat(early.json().get("headline").asText()).contains("NOT in the archive");

        Map.of(
                        "\"election_uuid\":\"", "belenios.ballot-box.election",
                        "\"response\":\"[0-9]", "belenios.ballot-proofs.")
                .forEach((before, check) -> {
                    Run run = belenios(
                            ballot.replaceFirst("(" + before + ").", "$1" + (before.contains("uuid") ? "x" : "")),
                            archive);
                    assertThat(run.exit()).isEqualTo(1);
                    assertThat(run.json().get("findings").findValuesAsText("check"))
                            .contains("belenios.ballot-box.signature")
                            .anyMatch(id -> id.startsWith(check));
                });
        assertThat(belenios(ballot.substring(0, 900), archive).exit()).isEqualTo(2);
        assertThat(belenios(ballot, PACKAGE.resolve("key.pem")).exit()).isEqualTo(2);
        assertThat(Run.reading(ballot.getBytes(UTF_8), "ballot", "-").out()).contains("--archive");
    }

    @Test
    void aStreamDoesNotStartOnABadSetupOrWithAnOptionThatItWouldIgnore() {
        Function<String, Run> with = options -> Run.of(Stream.concat(
                        Stream.of(
                                "ballot",
                                "--stream",
                                "--key",
                                PACKAGE + "/key.pem",
                                "--parameters",
                                PACKAGE + "/ballot-proofs.json"),
                        Stream.of(options.split(" ")))
                .toArray(String[]::new));
        Map.of(
                        "--expect-election OTHER",
                        1,
                        "--expect-key " + "0".repeat(64),
                        1,
                        "--trust absent",
                        2,
                        "--voter 1",
                        2,
                        "--format text",
                        2,
                        "--expect-signer A,B",
                        2,
                        "file",
                        2,
                        "--strict",
                        3)
                .forEach((options, exit) -> {
                    Run run = with.apply(options);
                    assertThat(run.exit()).as(options).isEqualTo(exit);
                    assertThat(run.out()).isEmpty();
                    assertThat(run.err()).isNotEmpty().doesNotContain("scrutineer: ready");
                });
        assertThat(Run.of("ballot", "--stream").exit()).isEqualTo(2);
        assertThat(Run.of("ballot").exit()).isEqualTo(2);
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
