package org.scrutineer.system.ivxv;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode.OverwriteMode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scrutineer.Verifier;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;

/** What a result may state beside its counts, and what must be there beside its signature. */
@Tag("slow")
class ResultFileTest {
    private static final String TALLY = "TEST_KOV.question-1.tally";

    @TempDir
    Path folder;

    private static Report count(Sample sample) {
        return sample.verify(Verifier.builder().only(List.of(Stage.TALLY)));
    }

    @ParameterizedTest
    @CsvSource({
        "/bydistrict/0000.1, Mari has won, UNREADABLE",
        "/byparish/0000.1/9999, Mari has won, UNREADABLE",
        "/bydistrict/0000.l, 0000.101, UNREADABLE",
        "/byparish/0000.l/9999, 0000.101, UNREADABLE",
        "/byparish/0000.1/Mari has won, 0000.101, UNREADABLE",
        "/bydistrict/0000.1, 0000.999, VERIFIED",
        "/byparish/0000.9/FOREIGN, invalid, VERIFIED"
    })
    void anEntryThatCountsNothingHasTheKeysOfAnId(String place, String choice, Verdict verdict) {
        Sample sample = Sample.copy("ivxv-observer", folder)
                .remove(TALLY + ".signature")
                .json(
                        TALLY,
                        json -> json.withObject(JsonPointer.compile(place), OverwriteMode.ALL, false)
                                .put(choice, 0));

        Reports.assertVerdict(count(sample), verdict);
    }

    @Test
    void onlyAVoterListAnswersForASignatureUnderAnotherEnding() {
        Sample sample = Sample.copy("ivxv-observer", folder).remove(".plain").add("TEST_KOV.question-1.plain.utf", "");

        assertThat(Reports.labels(count(sample))).contains("tally ivxv.seal.signature");
    }

    @ParameterizedTest
    @CsvSource({
        "TEST_KOV-bb-4.json, SHUFFLE, INCOMPLETE",
        "TEST_KOV-bb-4.json, TALLY, VERIFIED",
        "shuffled.json, TALLY, INCOMPLETE",
        "TEST_KOV-proof, TALLY, INCOMPLETE"
    })
    void aChecksumNeedsItsFileWhereverAStageInScopeReadsSuchAFile(String file, Stage stage, Verdict verdict) {
        Sample sample = Sample.copy("ivxv-observer", folder);
        String renamed = file.replace("-", "_").replace(".json", " 2.json");
        byte[] content = sample.bytes("/" + file);
        sample.move("/" + file, renamed)
                .add(file + ".sha256sum", Digest.of(content).hex());
        Verifier.Builder only = Verifier.builder().only(List.of(stage));
        Reports.assertVerdict(sample.verify(only), Verdict.VERIFIED);

        Reports.assertVerdict(sample.write(file + ".sha256sum", "0".repeat(64)).verify(only), verdict);
    }

    @Test
    void aBoxInAnotherPartDoesNotAnswerForAChecksum() {
        Sample sample = Sample.copy("ivxv-observer", folder).move("/shuffled.json", "shuffled 2.json");
        sample.add(
                "shuffled.json.sha256sum", Digest.of(sample.bytes("-bb-4.json")).hex());

        assertThat(Reports.labels(count(sample))).contains("setup ivxv.seal.checksum");
    }

    @Test
    void whatASkippedStageLacksIsToldWhereNothingElseSaysWhy() {
        Sample sample = Sample.copy("ivxv-observer", folder).remove("-proof-invalid", "KOV-invalid");

        assertThat(Reports.labels(count(sample))).contains("tally audit.not-finished.skipped");
    }

    @Test
    void whichQuestionAResultIsOfRestsOnTheSignedBallots() {
        Sample several = Sample.copy("ivxv-two-questions", folder.resolve("several"));
        Sample one = Sample.copy("ivxv-observer", folder.resolve("one"));

        assertThat(count(several).assumptions()).extracting(Message::key).contains("ivxv.assumed.questions");
        assertThat(count(one).assumptions()).extracting(Message::key).doesNotContain("ivxv.assumed.questions");
    }
}
