package org.scrutineer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Input;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;

/** A role does not make a file checked: its reader does, and only the reader can excuse the marks of an archive. */
@Tag("slow")
class UnreadFilesTest {
    private static final String TALLY = "TEST_KOV.question-1.tally";
    private static final String LIFTED_TALLY = "RK_LIFTED.question-1.tally";
    private static final String VOTERS = "voterlists/00.RK_LIFTED.voters";
    private static final byte[] XZ = HexFormat.of().parseHex("fd377a585a000004");

    @TempDir
    Path folder;

    private Sample observer() {
        return Sample.copy("ivxv-observer", folder);
    }

    private static Verifier.Builder count() {
        return Verifier.builder().only(List.of(Stage.TALLY));
    }

    private static void assertHeld(Report report, String path, String key) {
        Reports.assertVerdict(report, Verdict.INCOMPLETE);
        assertThat(report.findings())
                .anyMatch(finding -> finding.message().key().equals(key)
                        && finding.file().filter(file -> file.endsWith(path)).isPresent());
    }

    private static Sample withUnreadFiles(Sample full) {
        String ofAnotherElection = new String(full.bytes(VOTERS), UTF_8).replace("RK_LIFTED", "OTHER");
        return full.add(VOTERS + ".sig", "anything").add("results.html", ofAnotherElection);
    }

    @Test
    void aFileThatNoStageReadsIsListedAsNotChecked() {
        Report report = withUnreadFiles(Sample.copy("ivxv-full", folder)).verify();

        Reports.assertVerdict(report, Verdict.VERIFIED);
        assertThat(report.ignored()).contains(VOTERS + ".sig", "results.html");
        assertThat(report.inputs()).extracting(Input::path).doesNotContain(VOTERS + ".sig", "results.html");
    }

    @Test
    void norDoesItPassBesideARenamedResultOrExcuseItsCopy() {
        Sample sample = withUnreadFiles(Sample.copy("ivxv-full", folder))
                .move(LIFTED_TALLY + ".signature", "cache.dat.signature")
                .move(LIFTED_TALLY, "cache.dat")
                .add("copy.html", "anything");

        for (Report report : List.of(sample.verify(), sample.verify(count()))) {
            assertHeld(report, "results.html", "audit.result.unusual-name");
            assertHeld(report, "copy.html", "audit.result.unusual-name");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "ivxv-full, RK_LIFTED.question-1.tally",
        "egk-chain, /tally.json",
        "electionguard-town, /tally.json",
        "swiss-event, eCH-0222_v3-0_ZZ_20270104_TT84.xml"
    })
    void theFilesOfSkippedStagesAreKnownByTheirUsualNames(String name, String result) {
        Sample sample = Sample.copy(name, folder);
        if (name.startsWith("ivxv")) {
            sample.move(result + ".signature", "count.json.signature");
        }

        Reports.assertVerdict(sample.move(result, "count.json").verify(count()), Verdict.VERIFIED);
    }

    @Test
    void norMayItBeAnArchive() {
        Sample sample = Sample.copy("ivxv-full", folder).add(VOTERS + ".sig", XZ);

        assertHeld(sample.verify(count()), VOTERS + ".sig", "evidence.unopened");
    }

    @Test
    void theChecksumOfTheMixProofIsCompared() {
        Sample sample = Sample.copy("ivxv-full", folder);
        byte[] proof = Sample.read(Sample.original("ivxv-full").resolve("mix/proof.zip"));
        sample.add("mix/proof.zip", proof)
                .add("mix/proof.zip.sha256sum", Digest.of(proof).hex());
        assertThat(sample.verify().inputs()).extracting(Input::path).contains("mix/proof.zip.sha256sum");

        assertHeld(sample.write("proof.zip.sha256sum", "0".repeat(64)).verify(), ".sha256sum", "ivxv.seal.differs");
    }

    @Test
    void aSignatureWithoutItsCertificateIsJudgedAsAnyOtherFile() {
        Sample sample = observer().remove("-sign.pem");
        Report report = sample.verify(count());
        Reports.assertVerdict(report, Verdict.VERIFIED);
        assertThat(report.ignored()).contains(TALLY + ".signature");

        assertHeld(sample.edit(TALLY + ".signature", old -> XZ).verify(count()), ".signature", "evidence.unopened");
    }

    @Test
    void aByteTreeWhoseStageIsLeftOutMayHoldNoArchive() {
        Sample sample = Sample.copy("verificatum-mix", folder)
                .edit("PoSReply02.bt", old -> ("\1\0\0\1\0PK\5\6" + "\0".repeat(18)).getBytes(UTF_8));

        assertHeld(
                sample.verify(Verifier.builder().only(List.of(Stage.DECRYPTION))),
                "PoSReply02.bt",
                "evidence.unopened");
    }

    @Test
    void norDoesAReadingForSuchAStageExcuseOne() {
        Sample sample = Sample.copy("verificatum-mix", folder).edit("default/Ciphertexts.bt", old -> XZ);

        assertHeld(
                sample.verify(Verifier.builder().only(List.of(Stage.DECRYPTION))),
                "Ciphertexts.bt",
                "evidence.unopened");
    }

    @ParameterizedTest
    @CsvSource({
        "ivxv-observer, TEST_KOV.question-1.tally, TEST_KOV-bb-4.json",
        "egk-chain, /tally.json, hall/ballot_chain.json",
        "electionguard-town, /tally.json, device_4101.json"
    })
    void aFileWhoseFaultGoesUnreportedExcusesNoCopy(String name, String result, String ofSkippedStage) {
        Sample sample = Sample.copy(name, folder);
        if (name.startsWith("ivxv")) {
            sample.remove(result + ".signature");
        }
        sample.move(result, "outcome.dat").write(ofSkippedStage, "Mari has won").add("RESULTS.txt", "Mari has won");

        assertHeld(sample.verify(count()), "RESULTS.txt", "audit.result.unusual-name");
    }

    @Test
    void theOutputOfASessionWhoseStageIsLeftOutIsNoSubject() {
        Sample.copy("precomputed", folder.resolve("a"));
        Sample.copy("decryption-modp", folder.resolve("b"));

        Report report =
                Verifier.builder().only(List.of(Stage.DECRYPTION)).build().verify(List.of(folder));

        Reports.assertVerdict(report, Verdict.VERIFIED);
        assertThat(report.subject()).extracting(Input::path).containsExactly("b/nizkp/Plaintexts.bt");
    }

    @Test
    void aCopyOfAnExportWhoseStageIsLeftOutHoldsNothingBack() {
        Sample sample = Sample.copy("ivxv-full", folder);
        sample.add("RK_LIFTED.votes (1).zip", sample.bytes("RK_LIFTED.votes.zip"));

        Reports.assertVerdict(sample.verify(count()), Verdict.VERIFIED);
    }

    /** Gives a JSON object a first member that makes its second block a tar header, as a voter's ciphertext could. */
    private static Sample withTarHeader(Sample sample, String moreText) {
        return withFirstMember(sample, "{\"x\":\"" + "A".repeat(506) + tarHeader("") + moreText);
    }

    private static String tarHeader(String start) {
        String block = start + "0".repeat(148 - start.length()) + "%8s" + "0".repeat(356);
        return block.formatted("%08o".formatted(block.formatted("").chars().sum()));
    }

    private static Sample withFirstMember(Sample sample, String opening) {
        return sample.edit(
                "choices.json", old -> (opening + "\"," + new String(old, UTF_8).substring(1)).getBytes(UTF_8));
    }

    @Test
    void aCheckedTextMayNotBeginAsATarArchive() {
        assertHeld(
                withFirstMember(observer(), tarHeader("{\"x\":\"")).verify(count()),
                "choices.json",
                "evidence.also-archive");
    }

    @Test
    void aLaterTarHeaderThatAVoterCouldWriteHoldsNothingBack() {
        Reports.assertVerdict(withTarHeader(observer(), "").verify(count()), Verdict.VERIFIED);
    }

    @ParameterizedTest
    @ValueSource(strings = {TALLY, "districts.json"})
    void unlessTheTextNamesEvidence(String name) {
        assertHeld(withTarHeader(observer(), name).verify(count()), "choices.json", "evidence.also-archive");
    }

    @Test
    void orTheResultIsUnderAnUnusualName() {
        Sample sample = withTarHeader(observer(), "")
                .move(TALLY + ".signature", "a.json.signature")
                .move(TALLY, "a.json");

        assertHeld(sample.verify(count()), "choices.json", "evidence.also-archive");
    }

    @Test
    void orACopyOfItUnderOneThatAVoterCouldWrite() {
        Sample sample = withTarHeader(observer(), "");

        assertHeld(sample.add("results", sample.bytes(TALLY)).verify(count()), "choices.json", "evidence.also-archive");
    }

    @Test
    void orALinkLeadsToEvidence() throws Exception {
        Sample sample = withTarHeader(observer(), "");
        Files.createSymbolicLink(sample.root().resolve("link"), sample.path(TALLY));

        assertHeld(sample.verify(count()), "choices.json", "evidence.also-archive");
    }
}
