package org.scrutineer.system.electionguard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.scrutineer.system.electionguard.Records.FIRST;
import static org.scrutineer.system.electionguard.Records.LATER;
import static org.scrutineer.system.electionguard.Records.QUORUM;
import static org.scrutineer.system.electionguard.Records.SUMS;
import static org.scrutineer.system.electionguard.Records.TALLY;
import static org.scrutineer.system.electionguard.Records.TOWN;
import static org.scrutineer.system.electionguard.Records.VILLAGE;
import static org.scrutineer.testing.Edits.set;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.Verifier;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Report;
import org.scrutineer.model.Result;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Stage;
import org.scrutineer.model.StageResult;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.Edits;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Sweep;
import org.scrutineer.testing.Zips;

@Tag("slow")
class ElectionGuardPackageTest {
    private static final String BALLOT = "ballot_b0.json";
    private static final String OPENED = "spoiled_ballot_b2.json";
    private static final String BOND = "/contests/bond/selections/bond-yes";

    /** What no hash covers and no count rests on, as docs/verdicts.md lists it. */
    private static final String MEANINGLESS = String.join(
            "|",
            ".*/(usage|nonce|extended_data|configuration|candidates|spec_version|coefficients)(/.*)?",
            "device_\\d+.json .*",
            "\\w*tally.json \\w+ /object_id",
            "encrypted_tally.json .*/(sequence_order|description_hash)",
            "tally.json (.*/shares/.*object_id|swap .*/shares/\\d)",
            "submitted.* swap .*/ballot_selections/\\d",
            ".* null");

    @TempDir
    Path folder;

    private Sample copy(String election) {
        return Sample.copy(election, folder);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRecordOfVersionOneIsVerifiedAndRecountedWithNames(boolean plain) {
        Report report = copy(TOWN).verify(Verifier.builder().plain(plain));

        Reports.assertVerdict(report, Verdict.VERIFIED, "ElectionGuard 1.x", "No hash covers them");
        assertThat(report.ballots()).hasValue(3);
        assertThat(report.tally()).containsEntry("levy/levy-yes", 2L).containsEntry("board/board-bell", 0L);
        assertThat(report.results()).extracting(Result::name).containsExactly("Yes", "No", "Ames", "Bell", "Cruz");
        assertThat(report.findings()).noneMatch(finding -> finding.severity() == Severity.WARNING);
    }

    @Test
    void anAbsentGuardianIsRecoveredAndTheGuardiansMayBeHashedInAnyOrder() {
        Report report = copy(QUORUM).verify();

        Reports.assertVerdict(report, Verdict.VERIFIED);
        assertThat(Reports.checks(report, Status.PASSED))
                .contains("electionguard.decryption.recovery", "electionguard.setup.commitment-hash");
    }

    @Test
    void openLimitProofsOnCastBallotsEstablishNothing() {
        Sample sample = copy(VILLAGE);
        Report report = sample.verify();

        Reports.assertVerdict(report, Verdict.INCOMPLETE, "that show nothing: 2.");
        assertThat(Reports.checks(report, Status.INCOMPLETE)).containsExactly("electionguard.ballot-proofs.contest");

        sample.replace(BALLOT, "\\{\\s*\"index\":\\s*0,\\s*\"proof\":([^}]*\\})\\s*\\}", "[0, $1]");
        assertThat(sample.verify().stages()).as("an entry as a pair").isEqualTo(report.stages());
    }

    @Test
    void numbersMayBeWrappedOrRespeltAndTimesMayHaveAnyOffset() {
        Sample sample = copy(QUORUM);
        sample.json(
                "constants.json",
                json -> json.properties()
                        .forEach(entry -> entry.setValue(
                                json.numberNode(new BigInteger(entry.getValue().asText(), 16)))));
        for (String file : List.of(TALLY, BALLOT, "context.json")) {
            sample.write(
                    file,
                    Pattern.compile("\"([0-9A-F]{60,})\"")
                            .matcher(new String(sample.bytes(file), UTF_8))
                            .replaceAll(hex -> "{\"data\": \"" + (hex.group(1).length() < 100 ? "000" : "")
                                    + hex.group(1).toLowerCase(Locale.ROOT) + "\"}"));
        }
        sample.json(
                "manifest.json",
                json -> json.put("start_date", "2024-11-05T01:00:00.75-06:00").put("end_date", "2024-11-05T20:00:00"));

        Reports.assertVerdict(sample.verify(), Verdict.VERIFIED);
    }

    private static Arguments lacking(String election, String words, Consumer<Sample> change, Stage... stages) {
        return Arguments.of(election, words, change, List.of(stages));
    }

    static List<Arguments> gaps() {
        return List.of(
                lacking(TOWN, "no commitments", s -> s.json("Guardian2.json", Records::strip), Stage.SETUP),
                lacking(
                        QUORUM,
                        "recovered by the others",
                        s -> s.json("guardian_c.json", Records::strip),
                        Stage.SETUP,
                        Stage.DECRYPTION),
                lacking(
                        QUORUM,
                        "all 3 guardians",
                        s -> s.move("guardian_c.json", "election_private_data/c.json"),
                        Stage.SETUP,
                        Stage.DECRYPTION),
                lacking(
                        QUORUM,
                        "all 3 guardians",
                        s -> s.write(
                                "guardian_c.json", s.json("guardian_a.json").toPrettyString()),
                        Stage.SETUP,
                        Stage.DECRYPTION),
                lacking(
                        QUORUM,
                        "submitted ballot",
                        s -> s.remove(BALLOT, "ballot_b1.json"),
                        Stage.BALLOT_PROOFS,
                        Stage.TALLY),
                lacking(QUORUM, "decrypted tally", s -> s.remove(TALLY), Stage.DECRYPTION, Stage.TALLY),
                lacking(QUORUM, "encrypted tally", s -> s.remove(SUMS), Stage.TALLY),
                lacking(TOWN, "was not decrypted", s -> s.remove(OPENED), Stage.DECRYPTION),
                lacking(TOWN, "does not have the ballot", s -> s.remove("submitted_ballot_b2.json"), Stage.DECRYPTION));
    }

    @ParameterizedTest
    @MethodSource("gaps")
    void missingEvidenceLeavesItsStagesIncomplete(
            String election, String words, Consumer<Sample> change, List<Stage> stages) {
        Sample sample = copy(election);
        change.accept(sample);
        Report report = sample.verify();

        Reports.assertVerdict(report, Verdict.INCOMPLETE, words);
        assertThat(report.stages())
                .filteredOn(stage -> stage.status() != Status.PASSED)
                .extracting(StageResult::stage)
                .isEqualTo(stages);
    }

    private static Arguments refusal(String election, String words, Consumer<Sample> change) {
        return Arguments.of(election, words, change);
    }

    static List<Arguments> refusals() {
        return List.of(
                refusal(QUORUM, "without this file: context", s -> s.remove("context.json")),
                refusal(QUORUM, "without this file: manifest", s -> s.remove("manifest.json")),
                refusal(
                        QUORUM,
                        "No other group",
                        s -> s.json("constants.json", Records.shifted(FIRST, "/generator")::accept)),
                refusal(QUORUM, "ballot_b0.json", s -> s.write(BALLOT, "")),
                refusal(
                        QUORUM,
                        "ends too early",
                        s -> s.move(BALLOT, "a").edit("/a", bytes -> Arrays.copyOf(bytes, 900))),
                refusal(QUORUM, "hex digits", s -> s.json(BALLOT, set("/code", "0x1")::accept)),
                refusal(QUORUM, "hex digits", s -> s.json(BALLOT, set("/code", "0".repeat(1_025))::accept)),
                refusal(
                        QUORUM,
                        "vertical bar",
                        s -> s.json("manifest.json", set("/ballot_styles/0/geopolitical_unit_ids/0", "a|b")::accept)),
                refusal(QUORUM, "ISO 8601", s -> s.json("manifest.json", set("/end_date", "Tuesday")::accept)),
                refusal(QUORUM, "\"Tally\"", s -> s.json(TALLY, set(BOND + "/Tally", 9)::accept)),
                refusal(
                        QUORUM,
                        "results.json",
                        s -> s.add(
                                "results.json",
                                s.json(TALLY).put("object_id", "a").toString())),
                refusal(QUORUM, "device_4101.json", s -> s.write("device_4101.json", "{")),
                refusal(
                        QUORUM,
                        "more than 1,000 guardians",
                        s -> IntStream.range(0, SetupStage.MOST_GUARDIANS)
                                .forEach(i -> s.add("guardians/" + i + ".json", "{\"guardian_id\": \"" + i + "\"}"))),
                refusal(
                        VILLAGE,
                        "2.0 or later",
                        s -> s.json("manifest.json", set("/spec_version", "v2.0.0")::accept)
                                .json("context.json", Edits.bump("/crypto_base_hash")::accept)),
                refusal(
                        VILLAGE,
                        "2.0 or later",
                        s -> s.json(
                                "context.json", json -> json.set("parameter_hash", json.remove("commitment_hash")))));
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void damageIsNotFraud(String election, String words, Consumer<Sample> change) {
        Sample sample = copy(election);
        change.accept(sample);

        Reports.assertVerdict(sample.verify(), Verdict.UNREADABLE, words);
    }

    @Test
    void contentTellsEveryRoleButThatOfADecryptedBallot() {
        Sample sample = copy(TOWN).remove("coefficients.json");
        List<Path> files = sample.files();
        for (int i = 0; i < files.size(); i++) {
            String name = files.get(i).getFileName().toString();
            sample.move("/" + name, name.equals(OPENED) ? name : "file-" + i);
        }

        Reports.assertVerdict(sample.verify(), Verdict.VERIFIED);
    }

    @Test
    void copiesThatWereSavedAgainAndAZipOfPrivateDataChangeNothing() {
        Sample sample = copy(QUORUM);
        ObjectNode ballot = sample.json(BALLOT);
        ballot.set("object_id", ballot.remove("object_id"));
        sample.add("again/sorted.json", ballot.toString())
                .add("again/sums.json", sample.json(SUMS).toPrettyString())
                .add(
                        "election_private_data.zip",
                        Zips.pack(Map.of(
                                "a.json", ballot.without("state").toString().getBytes(UTF_8))));

        Reports.assertVerdict(sample.verify(), Verdict.VERIFIED);
    }

    @Test
    void theOrdersOfMoreThanSevenGuardiansAreNotTriedAndAccuseNobody() {
        Sample sample = copy(QUORUM).json("context.json", set("/number_of_guardians", 8)::accept);
        for (int x = 11; x <= 15; x++) {
            ObjectNode guardian = sample.json("guardian_a.json");
            sample.add(
                    "guardians/" + x + ".json",
                    guardian.put("guardian_id", "g" + x)
                            .put("sequence_order", x)
                            .toString());
        }
        Report report = sample.verify(Verifier.builder().only(Set.of(Stage.SETUP)));

        assertThat(Reports.words(report)).contains("for more than 7 guardians");
        assertThat(Reports.checks(report, Status.INCOMPLETE)).contains("electionguard.setup.commitment-hash");
    }

    @Test
    void aManifestMayAskForMorePlaceholdersThanMemoryHolds() {
        Sample sample = copy(QUORUM)
                .json(
                        "manifest.json",
                        set("/contests/0/number_elected", Integer.MAX_VALUE)
                                .andThen(set("/contests/0/votes_allowed", 0))::accept);
        Report report = sample.verify();

        assertThat(Reports.checks(report, Status.FAILED)).contains("electionguard.ballot-proofs.layout");
        assertThat(report.findings()).noneMatch(finding -> finding.severity() == Severity.ERROR);
    }

    @Test
    void aBallotInNoKnownStateAndAGapInTheChainAreWarnedOf() {
        Report report = copy(TOWN)
                .json("submitted_ballot_b2.json", set("/state", 999)::accept)
                .remove(OPENED, "device_4101.json")
                .verify();

        Reports.assertVerdict(
                report,
                Verdict.VERIFIED,
                "neither cast nor challenged",
                "a device's hash: 1. Seeds that are used again: 0.");
    }

    @Test
    void theDecryptionAloneStillAnswersForTheCounts() {
        Sample sample = copy(QUORUM)
                .json(TALLY, set(BOND + "/tally", 2).andThen(Edits.drop("/contests/bond/selections/bond-no"))::accept);

        assertThat(Reports.checks(sample.verify(Verifier.builder().only(Set.of(Stage.DECRYPTION))), Status.FAILED))
                .containsExactly("electionguard.decryption.ciphertext", "electionguard.decryption.votes");
    }

    @Test
    void aFalseCountStandsBesideTheTrueOne() {
        Report report =
                copy(QUORUM).json(TALLY, set(BOND + "/tally", 0)::accept).verify();

        assertThat(report.results())
                .filteredOn(Result::differs)
                .extracting(Result::choice, Result::count)
                .containsExactly(tuple("bond/bond-yes", 1L));
    }

    @Test
    void theExtendedHashAndTheKeyPinARecord() {
        Sample sample = copy(QUORUM);
        JsonNode context = sample.json("context.json");
        String key = Digest.of(FIRST.group().pack(Records.number(context, "/elgamal_public_key")))
                .hex();
        String id = context.get("crypto_extended_base_hash").asText();

        Reports.assertVerdict(
                sample.verify(Verifier.builder()
                        .expectSystem("electionguard")
                        .expectElection(id)
                        .expectKey(key)),
                Verdict.VERIFIED);
        assertThat(Reports.checks(
                        sample.verify(Verifier.builder().expectElection(key).expectKey(id)), Status.FAILED))
                .containsExactlyInAnyOrder("pin.election", "pin.key");
    }

    @Test
    void hashesAreThoseOfTheMakersPrograms() {
        Object[] values = {0, "", Optional.empty(), List.of(BigInteger.TEN)};

        assertThat(FIRST.spelt(FIRST.hash(BigInteger.TEN))).startsWith("DE606191FE2C6AAF");
        assertThat(FIRST.spelt(FIRST.hash(values))).startsWith("41AA6D9BFA604401");
        assertThat(LATER.spelt(LATER.hash(values))).startsWith("9A6C4FD5423D3791");
    }

    @Test
    void aNumberReadsBackFromItsShortestWholeBytes() {
        Random random = new Random(1);
        for (int bits = 0; bits <= 4_096; bits += 1 + random.nextInt(20)) {
            BigInteger number = new BigInteger(bits, random);
            String digits = number.toString(16).toUpperCase(Locale.ROOT);
            assertThat(FIRST.spelt(number)).isEqualTo("0".repeat(digits.length() % 2) + digits);
            assertThat(Dialect.parse(JsonTree.record("a", Bytes.of(('"' + digits + '"').getBytes(UTF_8)))))
                    .isEqualTo(number);
        }
    }

    @Test
    void noChangeOfMeaningGoesUnnoticed() {
        Sweep.run(QUORUM, folder, ElectionGuardPackageTest::changeAnything, MEANINGLESS);
    }

    @Test
    void noChangeOfMeaningGoesUnnoticedInTheLaterVersion() {
        Sweep.run(
                VILLAGE,
                folder,
                ElectionGuardPackageTest::changeAnything,
                MEANINGLESS
                        + "|.* /(tally_id|code_seed|timestamp|(context|manifest)(/.*)?)|\\w*tally.json (\\w+ /name|swap .*_ids/0)"
                        + "|spoiled.*/(sequence_order|description_hash)|guardian.* /object_id");
    }

    /** Says what it did, and ends in "null" if the value was that. */
    private static String changeAnything(Sample sample, Random random) {
        List<Path> files = sample.files();
        String name = files.get(random.nextInt(files.size())).getFileName().toString();
        JsonNode before = sample.json("/" + name);
        List<String> what = new ArrayList<>();
        sample.json("/" + name, json -> what.add(Edits.anything(json, random)));
        JsonNode old = before.at(what.getFirst().split(" ", 2)[1]);
        return name + " " + what.getFirst() + (old.isNull() || (old.isArray() && old.isEmpty()) ? " null" : "");
    }
}
