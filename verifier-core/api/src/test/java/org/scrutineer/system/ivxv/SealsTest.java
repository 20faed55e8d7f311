package org.scrutineer.system.ivxv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.Verifier;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Zips;

/** Signatures and checksums that no stage reads. */
@Tag("slow")
class SealsTest {
    private static final String TALLY = "TEST_KOV.question-1.tally";
    private static final String ZEROS = "0".repeat(64);

    @TempDir
    Path folder;

    private Sample observer() {
        return Sample.copy("ivxv-observer", folder);
    }

    private Sample withProofIn(String name) {
        return observer().add(name, Sample.read(Sample.original("ivxv-observer").resolve("proof.zip")));
    }

    private static Report count(Sample sample) {
        return sample.verify(Verifier.builder().only(List.of(Stage.TALLY)));
    }

    @ParameterizedTest
    @CsvSource({
        "old.choices.json.sha256sum, INCOMPLETE",
        "old-pub.pem.sha256sum, INCOMPLETE",
        "q2.json.signature, INCOMPLETE",
        "result.signature, INCOMPLETE",
        "result.sig, VERIFIED",
        "download.zip.signature, VERIFIED",
        "TEST_KOV-sign.crt.sha256sum, INCOMPLETE",
        "q2.tally.signature.sha256sum, INCOMPLETE",
        "TEST_KOV.question-1.check.log1.sha256sum, VERIFIED",
        "download.zip.sha256sum, VERIFIED",
        "download.sha256sum, VERIFIED",
        "notes.json.sha256sum, INCOMPLETE",
        "notes.json.sig, VERIFIED",
        "signatures/TEST_KOV.question-1.tally.sig, VERIFIED"
    })
    void eachHasItsFileIfItMayBeEvidence(String seal, Verdict verdict) {
        Reports.assertVerdict(count(observer().add("notes.json", "{}").add(seal, ZEROS)), verdict);
    }

    @ParameterizedTest
    @ValueSource(strings = {"proof.zip", "mix-1.zip"})
    void anotherFileDoesNotAnswerForTheProof(String name) {
        Sample sample = withProofIn(name);
        sample.add(name + ".sha256sum", Digest.of(sample.bytes(TALLY)).hex());

        assertThat(Reports.labels(sample.verify())).anyMatch(label -> label.endsWith(" ivxv.seal.differs"));
    }

    @ParameterizedTest
    @CsvSource({"old/, VERIFIED", ".old/, INCOMPLETE", "__MACOSX/, INCOMPLETE"})
    void onlyAVisibleFileAnswersForASeal(String place, Verdict verdict) {
        Sample sample = observer().add(place + "notes.json", "{}");
        String hash = Digest.of(sample.bytes("notes.json")).hex();

        Reports.assertVerdict(count(sample.add("notes.json.sha256sum", hash)), verdict);
        Reports.assertVerdict(count(sample.move("notes.json.sha256sum", "notes.json.sig")), verdict);
    }

    @Test
    void aFileThatIsSetAsideAnswersUnread() {
        Sample sample = observer().add("notes.json", "{}").add("notes.json.sha256sum", ZEROS);

        Reports.assertVerdict(
                sample.verify(Verifier.builder().only(List.of(Stage.TALLY)).ignore("notes.json")), Verdict.VERIFIED);
    }

    @ParameterizedTest
    @CsvSource({
        "SHA256 (x) = RIGHT, VERIFIED",
        "SHA2-256(x)= RIGHT, VERIFIED",
        "SHA256 (x) = WRONG, INCOMPLETE",
        "\\WRONG  x, INCOMPLETE",
        "'WRONG  y|RIGHT  x', VERIFIED",
        "'made on Monday|WRONG  x', INCOMPLETE",
        "no hash that can be read, VERIFIED"
    })
    void aChecksumMayHaveTheFormOfAnotherTool(String lines, Verdict verdict) {
        Sample sample = observer();
        String right = Digest.of(sample.bytes("-pub.pem")).hex();
        sample.add(
                "TEST_KOV-pub.pem.sha256sum",
                lines.replace("RIGHT", right).replace("WRONG", ZEROS).replace('|', '\n'));

        Reports.assertVerdict(count(sample), verdict);
    }

    @Test
    void aListMayHaveAnyName() {
        Reports.assertVerdict(
                count(observer().add("files.v2.sha256sum", ZEROS + "  a\n" + ZEROS + "  b\n")), Verdict.VERIFIED);
    }

    @ParameterizedTest
    @CsvSource({
        "result.v2, RIGHT, VERIFIED",
        "result.v2, no hash that can be read, VERIFIED",
        "notes.txt, WRONG, VERIFIED",
        "q2.tally, RIGHT|KEY, VERIFIED",
        "q2.tally, RIGHT|RIGHT, INCOMPLETE",
        "q2.tally, RIGHT|WRONG, INCOMPLETE",
        "q2.plain, RIGHT, INCOMPLETE"
    })
    void listsAndNotesChangeNothing(String name, String lines, Verdict verdict) {
        Sample sample = observer().add("notes.txt", "changed since");
        String right = Digest.of(sample.bytes(TALLY)).hex();
        sample.add(
                name + ".sha256sum",
                lines.replace("RIGHT", right)
                        .replace("KEY", Digest.of(observerKey()).hex())
                        .replace("WRONG", ZEROS)
                        .replace('|', '\n'));

        Reports.assertVerdict(count(sample), verdict);
    }

    @Test
    void theFileBesideAChecksumAnswersForIt() {
        Sample sample =
                observer().add("a/key.pem.sha256sum", Digest.of(observerKey()).hex());
        sample.add("b/key.pem", observerKey());
        Reports.assertVerdict(count(sample), Verdict.VERIFIED);

        sample.add("a/key.pem", new String(observerKey(), UTF_8) + "\n");
        assertThat(Reports.labels(count(sample))).contains("setup ivxv.seal.differs");
    }

    private static byte[] observerKey() {
        return Sample.read(Sample.original("ivxv-observer").resolve("TEST_KOV-pub.pem"));
    }

    @ParameterizedTest
    @CsvSource({"q.check.log2, .sig, processing ivxv.seal.signature", "q2.plain, .sha256sum, tally ivxv.seal.differs"})
    void aKeyAnswersForNoOtherKindOfFile(String name, String seal, String label) {
        Sample sample = Sample.copy("ivxv-full", folder);
        sample.add("old/" + name, sample.bytes("-pub.pem")).add(name + seal, "no hash that can be read");

        assertThat(Reports.labels(sample.verify())).contains(label);
    }

    @Test
    void anArchiveWithNoPartOfTheProofDoesNotAnswerForIt() {
        Sample sample = observer().add("proof.zip", Zips.pack(Map.of("key.pem", observerKey())));

        assertThat(Reports.labels(sample.add("proof.zip.signature", ZEROS).verify()))
                .contains("shuffle ivxv.seal.signature");
    }

    @Test
    void signaturesWithNoCertificateMayLieApart() {
        Sample sample = observer().remove("-sign.pem").move(TALLY + ".signature", "apart/" + TALLY + ".signature");

        Reports.assertVerdict(count(sample), Verdict.VERIFIED);
    }

    @ParameterizedTest
    @ValueSource(strings = {TALLY, "TEST_KOV.question-1.plain"})
    void aSignatureThatLiesApartFromResultsThatDifferIsNotPassedOver(String result) {
        Sample sample = observer().move(result + ".signature", "apart/" + result + ".signature");
        Reports.assertVerdict(count(sample), Verdict.VERIFIED);
        sample.add("copy/" + result, new String(sample.bytes(result), UTF_8) + "\n");
        assertThat(Reports.labels(count(sample))).contains("tally ivxv.seal.signature");
    }

    @Test
    void aResultUnderAnotherNameHasNoSpareSignature() {
        Sample sample = observer();
        byte[] signature = sample.bytes(TALLY + ".signature");
        sample.add("count.json", sample.bytes(TALLY)).add("count.json.signature", signature);
        Reports.assertVerdict(count(sample), Verdict.VERIFIED);
        assertThat(Reports.labels(count(sample.add("apart/count.json.signature", ZEROS))))
                .contains("tally ivxv.seal.signature");
    }

    @Test
    void aRoleThatNoStageReadsIsNoFile() {
        Sample sample = Sample.copy("ivxv-full", folder);
        sample.add("q2.tally.signature", sample.bytes(".tally.signature")).add("q2.tally.txt", "2\nOTHER\n0\nx\ty\n");
        assertThat(Reports.labels(count(sample))).contains("tally ivxv.seal.signature");
    }

    @Test
    void aSignatureWithNoCertificateMayHaveACopy() {
        Sample sample = observer().remove("-sign.pem");
        sample.add("copies/" + TALLY + ".signature", sample.bytes(TALLY + ".signature"));
        Reports.assertVerdict(count(sample), Verdict.VERIFIED);
    }

    @Test
    void aSignatureInOtherLettersIsNotPassedOver() {
        Sample sample = observer().move(TALLY + ".signature", TALLY + ".SIGNATURE");
        assertThat(Reports.labels(count(sample))).contains("tally ivxv.seal.signature");
    }

    @Test
    void aLogBelongsToTheProcessing() {
        assertThat(Reports.labels(
                        observer().add("q.check.log1.sha256sum", ZEROS).verify()))
                .contains("processing ivxv.seal.checksum");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noOtherFileAnswersForEvidence(boolean hasRole) {
        Sample sample = observer();
        byte[] standIn = hasRole ? sample.bytes("-pub.pem") : Zips.pack(Map.of("a.txt", new byte[1]));

        assertThat(Reports.labels(count(sample.edit(".plain", old -> standIn)))).contains("tally ivxv.seal.signature");
    }

    @Test
    void theChecksumOfAFileInUseIsNoOtherFiles() {
        Sample sample = withProofIn("mix-1.zip");
        sample.add(
                "mix-1.zip.sha256sum", Digest.of(sample.bytes("choices.json")).hex());

        assertThat(Reports.labels(count(sample))).contains("setup ivxv.seal.differs");
    }

    @Test
    void aSkippedStageDoesNotExcuseABoxThatIsRead() {
        Sample sample = observer().add("old/shuffled.json.sha256sum", ZEROS);
        sample.add(
                "shuffled.json.sha256sum",
                Digest.of(sample.bytes("/shuffled.json")).hex());

        assertThat(Reports.labels(count(sample))).contains("setup ivxv.seal.differs");
    }

    @Test
    void anArchiveIsTheFileOfItsSignature() {
        Sample sample = withProofIn("proof.zip").add("proof.zip.signature", ZEROS);

        assertThat(Reports.labels(sample.verify())).noneMatch(label -> label.contains("ivxv.seal"));
    }

    @Test
    void aCopyHasTheBytesOfItsNamesake() {
        Sample sample = observer();
        String copy = "copies/" + TALLY + ".signature";
        byte[] other = sample.bytes(".plain.signature");
        Reports.assertVerdict(count(sample.add(copy, sample.bytes(TALLY + ".signature"))), Verdict.VERIFIED);

        assertThat(Reports.labels(count(sample.add(copy, other)))).contains("tally ivxv.seal.signature");
    }

    @Test
    void withNoMixTheCountReadsTheAnonymisedBox() {
        Sample sample = observer().remove("-bb-4.json").move("/shuffled.json", "box.json");
        sample.remove(sample.files().stream()
                .map(Path::toString)
                .filter(path -> path.contains("/mix/"))
                .toArray(String[]::new));
        Reports.assertVerdict(count(sample), Verdict.VERIFIED);

        assertThat(Reports.labels(count(sample.add("TEST_KOV-bb-4.json.sha256sum", ZEROS))))
                .contains("setup ivxv.seal.checksum");
    }

    @Test
    void aSignedChecksumMayBeMadeAgainBesideItsContainer() {
        Sample sample = Sample.copy("ivxv-full", folder);
        String line = Digest.of(sample.bytes("votes.zip")).hex() + "  RK_LIFTED.votes.zip\n";
        Reports.assertVerdict(count(sample.add("RK_LIFTED.votes.zip.sha256sum", line)), Verdict.VERIFIED);

        assertThat(Reports.labels(count(sample.write("votes.zip.sha256sum", ZEROS))))
                .contains(" audit.replacement");
    }

    @Test
    void theChecksumOfAnUnreadableFileIsNotSaidToLackIt() {
        Report report = Sample.copy("ivxv-full", folder)
                .edit("votes.zip", zip -> Arrays.copyOf(zip, zip.length / 2))
                .verify();

        Reports.assertVerdict(report, Verdict.UNREADABLE);
        assertThat(Reports.labels(report)).noneMatch(label -> label.contains("ivxv.seal"));
    }
}
