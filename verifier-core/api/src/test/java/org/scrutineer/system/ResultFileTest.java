package org.scrutineer.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.model.Input;
import org.scrutineer.model.Report;
import org.scrutineer.model.Verdict;
import org.scrutineer.system.zeus.Documents;
import org.scrutineer.testing.Bel;
import org.scrutineer.testing.Edits;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;

/** Which file states the result in each system, and that nothing can be taken for it. */
class ResultFileTest {
    private static final String DECOY = "r\u0435sult";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "electionguard-quorum, tally.json, copy",
        "egk-styles, tally.json, copy",
        "belenios-small, iYrUu4ak94bCnY.bel, copy",
        "belenios-rf-one, result.json, copy",
        "zeus-short, proofs.zip, copy.zip",
        "decryption-modp, nizkp/Plaintexts.bt, copy/Plaintexts.bt",
        "precomputed, nizkp/ShuffledCiphertexts.bt, copy/ShuffledCiphertexts.bt",
        "hat-shuffle, shuffle.json, copy",
        "grnet-curve, ciphers.json, copy",
        "swiss-toy, eCH-0222_v3-0_ZZ_20270104_TT84.xml, copy",
        "swiss-small, tallyComponentShufflePayload.json, copy"
    })
    void theResultAndItsCopiesAreTheSubject(String election, String result, String copy) {
        Sample sample = Sample.copy(election, folder);
        Report report = sample.add(copy, sample.bytes("/" + result)).verify();
        assertThat(report.subject())
                .extracting(Input::path)
                .satisfiesExactlyInAnyOrder(
                        path -> assertThat(path).startsWith(copy),
                        path -> assertThat(path).contains(result).doesNotStartWith(copy));
    }

    @Test
    void ballotProofsHaveNoSubjectAndAnEarlierArchiveIsNone() {
        assertThat(Sample.copy("same-p384-batchable", folder.resolve("a"))
                        .verify()
                        .subject())
                .isEmpty();
        Sample sample = Sample.copy("belenios-shuffle", folder.resolve("b"));
        Bel earlier = new Bel(sample.bytes(".bel"));
        Report report = sample.add(
                        "earlier.bel", earlier.cut(12, earlier.size()).toBytes())
                .verify();
        assertThat(report.subject()).extracting(Input::path).containsExactly("SkapE5GwJ9epTF.bel");
    }

    @ParameterizedTest
    @CsvSource({
        "egk-styles, Tally.json",
        "egk-styles, site/tally.json",
        "belenios-small, RESULT.BEL",
        "belenios-rf-one, Result.json",
        "zeus-short, A_Proofs.txt",
        "hat-shuffle, Shuffle.json",
        "grnet-curve, Ciphers.json",
        "swiss-toy, ECH-0222_v3-0_final.xml",
        "swiss-small, TallyComponentShufflePayload.json"
    })
    void anotherFileUnderTheResultsNameInAnyCaseIsRefused(String election, String name) {
        Report report =
                Sample.copy(election, folder).add("a/" + name, "{\"winner\":1}").verify();
        Reports.assertVerdict(report, Verdict.UNREADABLE, name);
    }

    @ParameterizedTest
    @CsvSource({
        "egk-styles, /tally.json, ''",
        "egk-styles, /tally.json, /contests/0",
        "egk-styles, /tally.json, /contests/0/selections/1",
        "egk-styles, /tally.json, /contests/0/selections/1/proof",
        "belenios-rf-one, result.json, ''",
        "belenios-rf-one, result.json, /proofs/0",
        "hat-shuffle, shuffle.json, ''",
        "swiss-toy, B1/tallyComponentVotesPayload.json, ''",
        "swiss-small, tallyComponentShufflePayload.json, ''",
        "swiss-small, tallyComponentShufflePayload.json, /verifiablePlaintextDecryption/decryptedVotes/0"
    })
    void anUnknownMemberIsUnreadable(String election, String result, String object) {
        Sample sample = Sample.copy(election, folder).json(result, Edits.set(object + "/" + DECOY, 9)::accept);
        Reports.assertVerdict(sample.verify(), Verdict.UNREADABLE, "its format does not have");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/mixes/0", "/votes/0", "/votes/0/encrypted_ballot", "/trustee_factors/0"})
    void anUnknownMemberOfAZeusDocumentIsUnreadable(String object) {
        Sample sample = Documents.change(Sample.copy("zeus-short", folder), Edits.set(object + "/" + DECOY, 9));
        Reports.assertVerdict(sample.verify(), Verdict.UNREADABLE, "its format does not have");
    }

    @Test
    void aValueThatIsNotReadHidesNoMembers() {
        Sample sample = Documents.change(
                Sample.copy("zeus-short", folder), Edits.set("/votes/0/audit_code", Map.of("results", 9)));
        Reports.assertVerdict(sample.verify(), Verdict.UNREADABLE, "its format does not have");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void anUnknownMemberOfBeleniossResultOrItsEventIsUnreadable(int fromEnd) {
        Sample sample = Sample.copy("belenios-small", folder);
        Bel.change(sample, bel -> bel.edit(bel.size() - fromEnd, Edits.set("/Result", 9)));
        Reports.assertVerdict(sample.verify(), Verdict.UNREADABLE, "its format does not have");
    }

    @Test
    void anUnknownMemberOfGrnetsMixIsUnreadable() {
        Sample sample = Sample.copy("grnet-curve", folder).replace("ciphers.json", "\\{", "{\"output\":1,");
        Reports.assertVerdict(sample.verify(), Verdict.UNREADABLE, "its format does not have");
    }
}
