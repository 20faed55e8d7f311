package org.scrutineer.system.zeus;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.scrutineer.testing.Edits.anything;
import static org.scrutineer.testing.Edits.drop;

import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.Verifier;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.encoding.ValueReader;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.Edits;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Sweep;

@Tag("slow")
class ZeusPackageTest {
    private static final String FINGERPRINT = "ed0e8a2512e35ec6818280f20cfa6e4daa623769c3ef9af5c52605fe64fa7814";
    private static final String MEANINGLESS =
            "\\w+ /voter_audit_codes/[^/]+/\\d+|bump /voters/[^/]+/[01]|swap /(votes|trustee_factors)/\\d"
                    + "|(bump|drop) /votes/\\d/(audit_code|encrypted_ballot/(modulus|generator|order))|drop /votes/\\d/(previous|voter_secret)";

    @TempDir
    Path folder;

    private Sample sample() {
        return Sample.copy("zeus-short", folder);
    }

    @Test
    void aDocumentInJsonWithEnoughRoundsIsVerified() {
        Report report = Sample.copy("zeus-json", folder).verify();
        Reports.assertVerdict(report, Verdict.VERIFIED, "Voters sign nothing");
        assertThat(report.tally()).containsEntry("Uchwała: Za", 1L);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void fewRoundsEstablishNoShuffle(boolean plain) {
        Report report = sample().verify(Verifier.builder().plain(plain).expectElection(FINGERPRINT));
        Reports.assertVerdict(report, Verdict.INCOMPLETE, "only 4 rounds");
        assertThat(Reports.checks(report, Status.INCOMPLETE)).containsExactly("zeus.shuffle.rounds");
        assertThat(report.ballots()).hasValue(3);
        assertThat(report.tally()).containsEntry("Chair: Ben Sample", 2L).containsEntry("Chair: Cy Sample", 1L);
    }

    @Test
    void theOldChallengesEstablishNothingAndTheOldMixerIsExplained() {
        Report report = Sample.copy("zeus-2013", folder).verify();
        Reports.assertVerdict(report, Verdict.FAILED, "re-encrypted none");
        assertThat(Reports.checks(report, Status.INCOMPLETE))
                .contains("zeus.setup.key-proof", "zeus.ballot-proofs.proof", "zeus.decryption.proof");
        assertThat(Reports.checks(report, Status.FAILED)).containsExactly("zeus.shuffle.rounds");
    }

    @ParameterizedTest
    @CsvSource({"results, TALLY", "election_report, TALLY", "trustee_factors, DECRYPTION", "excluded_voters, PROCESSING"
    })
    void aStageWithoutItsKeyIsIncomplete(String key, Stage stage) {
        Report report = Documents.change(sample(), drop("/" + key)).verify();
        Reports.assertVerdict(report, Verdict.INCOMPLETE, "Missing");
        assertThat(Reports.stages(report)).containsEntry(stage, Status.INCOMPLETE);
    }

    @Test
    void aVoterLearnsWhatBecameOfAReceiptThatWentThroughTheMail() {
        Sample sample = sample();
        String receipt = Documents.read(sample).at("/votes/1/signature").asText();
        Report report =
                sample.add("mail/1", "\ufeff" + receipt.replace("\n", "\r\n")).verify();
        Reports.assertVerdict(report, Verdict.INCOMPLETE, "in the document: its voter's last, which counts");
        Reports.assertVerdict(
                sample.add("mail/1", receipt.replace("COMMENTS: ", "COMMENTS: a"))
                        .verify(),
                Verdict.FAILED);
        Reports.assertVerdict(sample.remove("proofs.zip").verify(), Verdict.INCOMPLETE, "Missing: proofs document");
    }

    @Test
    void damageIsNotFraud() {
        Sample sample = sample();
        String receipt = Documents.read(sample).at("/votes/1/signature").asText();
        Reports.assertVerdict(
                sample.add("mine", receipt.substring(0, receipt.length() - 9)).verify(),
                Verdict.UNREADABLE,
                "not a whole one");
        byte[] document = Documents.bytes(sample);
        document[new String(document, ISO_8859_1).indexOf("cipher_collections") + 100] = 0;
        Reports.assertVerdict(
                sample.remove("mine", "proofs.zip").add("a", document).verify(), Verdict.UNREADABLE);
    }

    @Test
    void theKindOfPollCanBeNamedIfTheCandidatesFitIt() {
        Reports.assertVerdict(
                sample().verify(Verifier.builder().countAs("ranked")), Verdict.INCOMPLETE, "first preferences");
        Reports.assertVerdict(
                sample().verify(Verifier.builder().countAs("score")), Verdict.UNREADABLE, "--count-as cannot");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\n011_a: 01100,\n011_a: 01100}\n",
                "{\n011_a: 012001}\n",
                "{\n011_a: 0110A}\n",
                "{\n011_a: 01100}\n\n",
                "{\n011_a: 0201_a}\n",
                "{\n011_a: 01f_a}\n",
                "{\n011_a: 0120-0}\n",
                "{\n011_a: 01100]\n",
                "{\n011_a: 0100}\n",
                "{\n011_a: 0110-}\n",
                "{\n011_a: 00_}\n",
                "{\n011_a: 01g_a}\n",
                "{\n011_a; 01100}\n",
                "{\n011_a: 01100"
            })
    void aValueHasOneEncoding(String document) {
        assertThatThrownBy(() -> CanonicalReader.read("a", Bytes.of(document.getBytes(UTF_8)), JsonTree::read))
                .isInstanceOf(UnreadableException.class);
    }

    @Test
    void numbersReadBackAsTheyAreWritten() {
        Random random = new Random(1);
        for (int bits = 0; bits < 300; bits++) {
            BigInteger number = new BigInteger(bits, random).multiply(BigInteger.valueOf(bits % 3 == 0 ? -1 : 1));
            assertThat(Hex.of(number)).isEqualTo(number.toString(16));
            byte[] written = new String(CanonicalWriter.encode(Hex.of(number)), UTF_8)
                    .replace('_', '0')
                    .getBytes(UTF_8);
            assertThat(CanonicalReader.<BigInteger>read("a", Bytes.of(written), ValueReader::integer))
                    .isEqualTo(number);
        }
    }

    @Test
    void noChangeOfMeaningGoesUnnoticed() {
        Sweep.run(
                "zeus-short",
                folder,
                (sample, random) -> {
                    List<String> what = new ArrayList<>();
                    Documents.change(sample, json -> what.add(anything(json, random)));
                    return what.getFirst();
                },
                MEANINGLESS);
    }

    @Test
    void aPollInWhichNobodyVotedIsVerified() {
        Sample sample = Sample.copy("zeus-no-votes", folder);
        Report report = sample.verify();
        Reports.assertVerdict(report, Verdict.VERIFIED);
        assertThat(report.ballots()).hasValue(0);

        Documents.change(sample, Edits.set("/mixes/0/offset_collections/3/0", 1));
        assertThat(Reports.checks(sample.verify(), Status.FAILED)).containsExactly("zeus.shuffle.lengths");
    }

    @Test
    void whereNoBallotDecidesTheKindThereAreNoTotals() {
        Report report = Documents.change(Sample.copy("zeus-no-votes", folder), Edits.set("/candidates/0", "1"))
                .verify();
        assertThat(Reports.labels(report)).contains("tally zeus.kind.no-selection");
        assertThat(report.notices()).hasSize(1);
        assertThat(report.results()).isEmpty();
    }

    @Test
    void candidatesThatLookLikePointsAreRankedIfNoBallotIsOneOfScores() {
        Report report = Sample.copy("zeus-years", folder).verify();
        Reports.assertVerdict(report, Verdict.VERIFIED, "first preferences");
        assertThat(report.tally()).containsEntry("2028", 1L);
        assertThat(report.notices()).singleElement().satisfies(notice -> {
            assertThat(notice.key()).isEqualTo("zeus.kind.guessed");
            assertThat(notice.arguments()).startsWith("ranked", 0L);
        });
    }

    @Test
    void aKindThatWasNamedIsNoGuess() {
        Report report =
                Sample.copy("zeus-years", folder).verify(Verifier.builder().countAs("ranked"));
        assertThat(report.notices()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"Chair: 50%, false", "Chair: a % b, true"})
    void aPerCentSignInACandidateIsNoFault(String name, boolean warns) {
        Report report =
                Documents.change(sample(), Edits.set("/candidates/1", name)).verify();
        assertThat(Reports.checks(report, Status.PASSED)).contains("zeus.setup.candidates");
        assertThat(Reports.labels(report).contains("setup zeus.candidates.joined"))
                .isEqualTo(warns);
    }

    @Test
    void aKindThatIsNamedSaysHowManyBallotsItDrops() {
        Report report =
                Sample.copy("zeus-years", folder).verify(Verifier.builder().countAs("score"));
        assertThat(report.notices()).map(Message::key).contains("zeus.kind.named");
    }
}
