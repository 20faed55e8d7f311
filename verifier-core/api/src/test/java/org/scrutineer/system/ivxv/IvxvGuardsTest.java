package org.scrutineer.system.ivxv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.scrutineer.model.Stage.BALLOT_BOX;
import static org.scrutineer.model.Stage.DECRYPTION;
import static org.scrutineer.model.Stage.PROCESSING;
import static org.scrutineer.model.Stage.SHUFFLE;
import static org.scrutineer.model.Stage.TALLY;
import static org.scrutineer.testing.Edits.bump;
import static org.scrutineer.testing.Edits.drop;
import static org.scrutineer.testing.Edits.set;
import static org.scrutineer.testing.Edits.twice;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.scrutineer.BallotFile;
import org.scrutineer.Verifier;
import org.scrutineer.encoding.Der;
import org.scrutineer.encoding.DerReader;
import org.scrutineer.encoding.Pem;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Zips;

/** Rules that another would hide if they were lost, so each is known by its check or stage and the key of its message. */
class IvxvGuardsTest {
    @TempDir
    Path folder;

    private Sample count() {
        return Sample.copy("ivxv-2025", folder);
    }

    private Sample export() {
        return Sample.copy("combined-tools", folder);
    }

    private static List<String> found(Sample sample, Stage... stages) {
        return Reports.labels(sample.verify(Verifier.builder().only(List.of(stages))));
    }

    private static ObjectNode first(ObjectNode json, String member) {
        return (ObjectNode) json.get(member).elements().next();
    }

    @Test
    void everyFieldOfTheProcessorsFilesIsCompared() {
        Sample sample = export().json(
                        "bb-2.json",
                        box -> first(box.put("election", "X").put("type", "X"), "ballots")
                                .put("voterId", "1"))
                .replace("1.squash.log2", "RH_TEST", "X")
                .json("out-4/RH_TEST-ivoterlist.json", list -> list.put("election", "X"))
                .zip("revoke_1.bdoc", files -> {
                    Zips.replace(files, ".json", "RH_TEST", "X");
                    Zips.replace(files, ".json", "\"revoke\"", "\"x\"");
                });
        assertThat(found(sample, PROCESSING))
                .contains(
                        "ivxv.processing.squash ivxv.other-election",
                        "ivxv.processing.squash export.box.type",
                        "ivxv.processing.squash export.box.misfiled",
                        "ivxv.processing.logs export.log.header",
                        "ivxv.processing.voters ivxv.other-election",
                        "ivxv.processing.lists ivxv.other-election",
                        "ivxv.processing.lists export.list.type");
    }

    @Test
    void noStageRestsOnAContainerWhoseSignatureDoesNotHold() {
        Sample sample = export().zip("election.bdoc", files -> Zips.replace(files, ".yaml", "\\z", "\n"));
        assertThat(sample.verify(Verifier.builder().only(List.of(BALLOT_BOX))).stages())
                .noneMatch(stage -> stage.status() == Status.PASSED);
    }

    @Test
    void anExportWithNoRecordEstablishesNothing() {
        Sample sample = export().zip("votes.zip", Map::clear);
        assertThat(found(sample, BALLOT_BOX)).contains("ballot-box ivxv.record.none");
    }

    @Test
    void whatTheExportLacksIsNamed() {
        Sample sample = export().remove("conf.bdoc", "bb-4.json");
        assertThat(found(sample, PROCESSING, TALLY))
                .contains(
                        "processing export.missing.container",
                        "processing ivxv.missing.anonymised",
                        "tally ivxv.missing.records",
                        "tally ivxv.missing.box",
                        "tally ivxv.missing.tally");
        sample.zip(
                "processor.yaml.bdoc", files -> Zips.replace(files, ".yaml", "(?s)checkAndSquash:.*(revokeAnd)", "$1"));
        assertThat(found(sample, BALLOT_BOX, DECRYPTION))
                .contains("ballot-box export.missing.section", "decryption ivxv.missing.records");
    }

    @Test
    void whatTheCountLacksIsNamed() {
        Sample sample = count().move("1.tally", "TEST_RK_2031.question-2.tally");
        assertThat(found(sample, BALLOT_BOX, TALLY))
                .contains("ballot-box ivxv.missing.ballot-box", "tally ivxv.missing.question");
        assertThat(found(sample.remove("31-invalid", "proof-invalid"), DECRYPTION))
                .contains("ivxv.decryption.box ivxv.account.no-list");
    }

    @Test
    void aDecryptionOfNothingEstablishesNothing() {
        Sample sample = count().remove("31-invalid", "proof-invalid").json("-proof", json -> json.putArray("proofs"));
        Stream.of("shuffled.json", "ShuffledBallotBox.json")
                .forEach(box -> sample.json(box, json -> json.putObject("districts")));
        assertThat(found(sample, DECRYPTION, TALLY)).contains("decryption ivxv.record.none", "tally ivxv.record.none");
    }

    @Test
    void votesAreNotPassedAsValidWhenTheChoicesCannotBeRead() {
        assertThat(found(count().write("choices.json", "{"), DECRYPTION)).contains("decryption audit.not-finished");
    }

    @Test
    void withNoBoxAValidVoteMustBeForAChoiceOfSomeDistrict() {
        Sample sample = count().remove("shuffled.json", "ShuffledBallotBox.json", "/BallotBox.json", "bb-4.json")
                .json("choices.json", json -> json.get("choices").forEach(list -> ((ObjectNode) list).removeAll()));
        assertThat(found(sample, DECRYPTION)).contains("ivxv.decryption.validity ivxv.account.vote-nowhere");
    }

    @Test
    void aBallotReplacedAfterTheMixIsNamedOnBothSides() {
        Sample sample = count().json(
                        "shuffled.json", box -> ((ArrayNode) box.findValue("TEST_RK_2031.question-1")).set(0, "AAAA"));
        assertThat(found(sample, SHUFFLE))
                .contains("ivxv.shuffle.output ivxv.mix.output-lost", "ivxv.shuffle.output ivxv.mix.output-added");
    }

    @Test
    void aContainerByItselfNeedsAProofForEachBallot() {
        Path export = Sample.original("combined-tools");
        Path setup = Sample.original("same-p384-batchable");
        BallotFile container = BallotFile.of(export.resolve("RH_TEST.choices.bdoc"))
                .key(setup.resolve("key.pem"))
                .parameters(setup.resolve("ballot-proofs.json"))
                .list("0000.1");
        Report report =
                Verifier.builder().trust(export.resolve("conf.bdoc")).build().verifyBallot(container);
        assertThat(Reports.labels(report)).contains("ivxv.ballot-proofs.present export.vote.not-whole");
    }

    private static Consumer<Sample> inside(String container, String entry, String regex, String replacement) {
        return sample -> sample.zip(container, files -> Zips.replace(files, entry, regex, replacement));
    }

    private static Consumer<Sample> planned(String regex, String replacement) {
        return inside("processor.yaml.bdoc", ".yaml", regex, replacement);
    }

    /** Adds a copy of a file, and changes that. */
    private static Consumer<Sample> copied(String file, Consumer<Sample> change) {
        return sample -> {
            byte[] original = sample.bytes(file);
            change.accept(sample);
            sample.add("copy/" + sample.path(file).getFileName(), original);
        };
    }

    private static Consumer<Sample> rolled(String list, String regex, String replacement) {
        return sample -> sample.replace(list + ".RH_TEST.voters", regex, replacement);
    }

    private static Consumer<Sample> json(String file, Consumer<JsonNode> edit) {
        return sample -> sample.json(file, edit::accept);
    }

    private static Arguments finds(String label, Consumer<Sample> change) {
        return Arguments.of(label, change);
    }

    static Stream<Arguments> ofTheExport() {
        String ineligible = "ivxv.ballot-box.eligible export.box.bad";
        String voter = "17206083121";
        String record = voter + "/20260601160941362+0300.version";
        return Stream.of(
                finds(
                        "ivxv.ballot-box.period export.box.bad",
                        inside("election.bdoc", ".yaml", "servicestop: +2026-06-06", "servicestop: 2026-05-06")),
                finds(
                        "ivxv.ballot-box.whole export.box.bad",
                        s -> s.zip("votes.zip", files -> files.put("again/" + record, files.get(record)))),
                finds(
                        "ballot-box export.missing.registration",
                        planned(" +registrationlist:.*\n", "").andThen(s -> s.remove("registration.zip"))),
                finds(
                        "ballot-box export.requests.unsigned",
                        s -> s.zip(
                                "registration.zip",
                                files -> files.compute("7100001.request", (name, der) -> Sample.flipped(der, 20)))),
                finds("processing export.missing.section", planned("(?s)revokeAnd.*", "")),
                finds("ballot-box export.wrong-kind", planned("RH_TEST.votes.zip.sha256sum", "RH_TEST.choices")),
                finds("ballot-box export.missing.container", s -> s.remove("districts.bdoc")),
                finds("setup evidence.conflict", copied("processor.yaml.bdoc", planned("out: out-2", "out: x"))),
                finds(
                        "setup evidence.conflict",
                        copied("election.bdoc", inside("election.bdoc", ".yaml", "\\z", "\n"))),
                finds(
                        "setup evidence.conflict",
                        s -> s.move("ts.key", "a/RH_TEST.ts.key").add("b/RH_TEST.ts.key", "")),
                finds(
                        "ivxv.setup.voter-lists export.voters.order",
                        rolled("00", "\n0\n", "\n1\n")
                                .andThen(inside("skip.bdoc", ".yaml", "changeset: 1", "changeset: 2"))
                                .andThen(rolled("02", "\n2\n", "\n3\n"))),
                finds("ivxv.setup.voter-lists export.voters.order", rolled("02", "\n2\n", "\n1\n")),
                finds("setup export.voters.cut-short", rolled("02", "\n\\z", "")),
                finds("setup export.voters.header", rolled("02", "^2", "3")),
                finds("setup export.voters.header", rolled("02", "\n2\n", "\n02\n")),
                finds("setup export.voters.header", s -> s.write("02.RH_TEST.voters", "2\nRH_TEST\n2\n")),
                finds("setup export.garbled-line", rolled("02", "\tFOREIGN", "")),
                finds("setup export.garbled-line", rolled("02", "lisamine", "other")),
                finds("setup export.garbled-line", rolled("02", "\\z", "kustutamine\n")),
                finds(ineligible, rolled("00", "lisamine\t" + voter + ".*\n", "$0$0")),
                finds(ineligible, rolled("00", "\\z", "kustutamine\t" + voter + "\n")),
                finds(ineligible, rolled("00", "lisamine\t" + voter + ".*\n", "lisamine\t" + voter + "\tX\t9\t9\n$0")),
                finds(
                        ineligible,
                        rolled("00", "lisamine\t" + voter + ".*\n", "")
                                .andThen(rolled("02", "\\z", "lisamine\t" + voter + "\tX\t0793\t2\n"))
                                .andThen(s -> s.zip("votes.zip", files -> files.put(record, new byte[] {'0'})))),
                finds(
                        "ivxv.ballot-box.checksums evidence.resaved",
                        s -> s.move("votes.zip.sha256sum.bdoc", "sums/RH_TEST.votes.zip.sha256sum.bdoc")
                                .zip("votes.zip", files -> {})),
                finds(
                        "ivxv.processing.squash export.box.misfiled",
                        json(
                                "bb-2.json",
                                box -> twice("/ballots/0")
                                        .andThen(set("/ballots/1/time", "2020-01-01T00:00:00Z"))
                                        .accept(first((ObjectNode) box, "ballots")))),
                finds(
                        "ivxv.processing.anonymise export.box.lacks.4",
                        planned("( +- )RH_TEST.revoke_1.bdoc\n", "$0$1restore.bdoc\n")
                                .andThen(s -> s.add("restore.bdoc", Zips.changed(s.bytes("revoke_1.bdoc"), files -> {
                                    Zips.replace(files, ".json", "\"revoke\"", "\"restore\"");
                                    Stream.of("manifest", "signatures")
                                            .forEach(
                                                    entry -> Zips.replace(files, entry, "RH_TEST.revoke_1", "restore"));
                                    files.put("restore.json", files.remove("RH_TEST.revoke_1.json"));
                                })))),
                finds("ballot-proofs export.missing.proof-parameters", planned("  tskey:", "  ballotproofs: a\n$0")),
                finds("ballot-box export.garbled-line", s -> s.replace("1.check.log1", "\\z", "a\n")),
                finds("ballot-box export.voters.cut-short", s -> s.replace("1.check.log1", "\n\\z", "")),
                finds(
                        "ivxv.processing.squash export.box.misfiled",
                        json("bb-2.json", set("/ballots/1", Map.of("voterId", "1", "ballots", List.of())))),
                finds(
                        "ivxv.processing.anonymise export.box.lacks.4",
                        inside("revoke_1.bdoc", ".json", "\"revoke\"", "\"restore\"")),
                finds(
                        "ivxv.processing.anonymise export.box.extra.4",
                        json("bb-4.json", box -> twice("/0").accept(box.findValue("RH_TEST.question-1")))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("ofTheExport")
    void findsInTheExport(String label, Consumer<Sample> change) {
        Sample sample = export();
        change.accept(sample);
        assertThat(found(sample, BALLOT_BOX, Stage.BALLOT_PROOFS, PROCESSING)).contains(label);
    }

    static Stream<Arguments> ofTheCount() {
        String conflict = "setup evidence.conflict";
        return Stream.of(
                finds(conflict, copied("choices.json", json("choices.json", bump("/election")))),
                finds(conflict, copied("districts.json", json("districts.json", bump("/election")))),
                finds(
                        conflict,
                        copied(
                                "districts.json",
                                json("districts.json", set("/districts/9", Map.of("parish", List.of()))))),
                finds(conflict, copied("districts.json", json("districts.json", set("/regions/9", 9)))),
                finds("decryption ivxv.records-conflict", copied("-proof", json("-proof", bump("/election")))),
                finds("decryption ivxv.records-conflict", copied("-proof", json("-proof", drop("/proofs/0")))),
                finds(
                        "decryption evidence.conflict",
                        s -> s.add("other-invalid", s.bytes("31-invalid"))
                                .json("other-invalid", drop("/invalid/0")::accept)),
                finds("ivxv.shuffle.copies ivxv.mix.other-box", json("/BallotBox.json", bump("/election"))),
                finds(
                        "ivxv.shuffle.input ivxv.mix.size",
                        json("bb-4.json", box -> twice("/0").accept(box.findValue("TEST_RK_2031.question-1")))),
                finds("ivxv.setup.election ivxv.other-election", json("districts.json", bump("/election"))),
                finds("ivxv.decryption.election ivxv.other-election", json("31-invalid", bump("/election"))),
                finds("ivxv.decryption.election ivxv.other-election", json("shuffled.json", bump("/election"))),
                finds(
                        "ivxv.tally.election ivxv.other-election",
                        s -> s.add("night/E-invalid", s.bytes("31-invalid"))
                                .json("E-invalid", bump("/election")::accept)),
                finds("ivxv.decryption.box ivxv.account.not-in-box", json("31-invalid", twice("/invalid/0"))),
                finds("decryption ivxv.record.not-base64", json("-proof", set("/proofs/0/message", "?"))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("ofTheCount")
    void findsInTheCount(String label, Consumer<Sample> change) {
        Sample sample = count();
        change.accept(sample);
        assertThat(found(
                        sample,
                        Stage.valueOf(label.replaceFirst("ivxv.", "")
                                .split("[. ]", 2)[0]
                                .toUpperCase(Locale.ROOT))))
                .contains(label);
    }

    @Test
    void aPinnedSignerNeedsEveryResultSigned() {
        Sample sample = count().remove("tally.signature");
        String signer = Digest.of(Sample.parsing(() -> Pem.der(sample.bytes("sign.pem"))))
                .hex();
        assertThat(Reports.labels(
                        sample.verify(Verifier.builder().only(List.of(TALLY)).expectSigner(signer))))
                .contains("ivxv.tally.signature ivxv.tally.unsigned-but-pinned");
    }

    @Test
    void theKeyAndTheElectionArePinned() {
        Report report = count().verify(Verifier.builder()
                .only(List.of(Stage.SETUP))
                .expectElection("X")
                .expectKey("0".repeat(64)));
        assertThat(Reports.checks(report, Status.FAILED)).containsExactlyInAnyOrder("pin.election", "pin.key");
    }

    @ParameterizedTest
    @CsvSource({"result.json, 70000", "20260601230000000+0300-final, 0"})
    void noNameAndNoPaddingHidesASecondResult(String name, int spaces) {
        Sample sample = count();
        ObjectNode forged = sample.json("1.tally");
        first(forged, "bydistrict").put("invalid", 99);
        assertThat(found(sample.add(name, " ".repeat(spaces) + forged), TALLY))
                .anyMatch(label -> label.startsWith("ivxv.tally.districts"));
    }

    static Stream<String> decoys() {
        String padding = "\"" + "a".repeat(40_000) + "\"";
        return Stream.of(
                "\"onlinevoters\": 0, \"a\": " + padding + ", \"b\": " + padding,
                "\"a\": " + "[".repeat(40) + "]".repeat(40),
                "\"a\": " + "1".repeat(1001),
                "\"election\": \"" + "A".repeat(1_200_000) + "\"",
                "\"a\": 0, \"a\": 0");
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("decoys")
    void noFirstMemberHidesASecondResult(String members) {
        Sample sample = count();
        sample.add(
                "other",
                "{" + members + ", " + sample.json("1.tally").toString().substring(1));
        Reports.assertVerdict(sample.verify(Verifier.builder().only(List.of(TALLY))), Verdict.UNREADABLE, "other");
    }

    @Test
    void onlyAClashWithACheckedEntryIsRefused() {
        Sample sample = count();
        byte[] tally = sample.bytes("1.tally");
        sample.add("a.zip", Zips.pack(Map.of("d/õ.json", tally, "readme", new byte[1], "README", new byte[2])))
                .add("a.zip;1", new byte[1]);
        Reports.assertVerdict(sample.verify(Verifier.builder().only(List.of(TALLY))), Verdict.VERIFIED);
        sample.add("b.zip", Zips.pack(Map.of("d/õ.json", tally, "D/Õ.json", new byte[1])));
        Reports.assertVerdict(
                sample.verify(Verifier.builder().only(List.of(TALLY))), Verdict.UNREADABLE, "b.zip/d/õ.json");
    }

    @Test
    void aFileWhoseRoleCannotBeToldIsRefused() {
        Sample sample = count().add("deep", "{\"a\": " + "[".repeat(2000))
                .add(
                        "wide",
                        IntStream.rangeClosed(0, 10_000)
                                .mapToObj(i -> "\"" + i + "\": 0")
                                .collect(Collectors.joining(",", "{", "}")));
        assertThat(found(sample, TALLY))
                .filteredOn(label -> label.endsWith("evidence.partly-seen"))
                .hasSize(2);

        Reports.assertVerdict(sample.verify(Verifier.builder().only(List.of(TALLY))), Verdict.UNREADABLE);

        byte[] archive = Zips.pack(Map.of("a", new byte[100]));
        archive[31] = -1;
        assertThat(found(sample.add("notes.zip", archive), TALLY))
                .anyMatch(label -> label.endsWith("evidence.zip.entry-damaged"));
    }

    @Test
    void whatIsNotOfTheElectionIsIgnored() {
        Sample sample = count().add("map.json", "{\"regions\": {}, \"a\": \"" + "a".repeat(70_000) + "\"}")
                .add("proof.zip.sha256sum", "0".repeat(64));
        Report report = sample.verify(Verifier.builder().only(List.of(TALLY)));
        Reports.assertVerdict(report, Verdict.VERIFIED);
        assertThat(report.ignored()).contains("map.json", "proof.zip.sha256sum");
    }

    @Test
    void theMixTakesABallotWhosePointsArePadded() {
        Sample sample = Sample.copy("ivxv-2025", folder);
        Matcher first =
                Pattern.compile("\"([A-Za-z0-9+/=]{200,})\"").matcher(new String(sample.bytes("bb-4.json"), UTF_8));
        assertThat(first.find()).isTrue();
        byte[] padded = Sample.parsing(() -> {
            DerReader whole = DerReader.sequence(Base64.getDecoder().decode(first.group(1)));
            byte[] algorithm = whole.encoded(Der.SEQUENCE);
            DerReader pair = whole.sequence();
            byte[] u = pair.content(Der.OCTET_STRING);
            byte[] wide = Der.encode(
                    Der.OCTET_STRING,
                    new byte[] {4, 0},
                    Arrays.copyOfRange(u, 1, 49),
                    new byte[1],
                    Arrays.copyOfRange(u, 49, 97));
            return Der.sequence(algorithm, Der.sequence(wide, pair.encoded(Der.OCTET_STRING)));
        });
        for (String box : List.of("bb-4.json", "/BallotBox.json")) {
            sample.replace(
                    box, Pattern.quote(first.group(1)), Base64.getEncoder().encodeToString(padded));
        }
        Reports.assertVerdict(sample.verify(Verifier.builder().only(List.of(Stage.SHUFFLE))), Verdict.VERIFIED);
    }
}
