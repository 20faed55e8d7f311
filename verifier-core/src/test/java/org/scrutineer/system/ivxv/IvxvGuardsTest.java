package org.scrutineer.system.ivxv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.scrutineer.model.Stage.BALLOT_BOX;
import static org.scrutineer.model.Stage.DECRYPTION;
import static org.scrutineer.model.Stage.PROCESSING;
import static org.scrutineer.model.Stage.SHUFFLE;
import static org.scrutineer.model.Stage.TALLY;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scrutineer.BallotFile;
import org.scrutineer.Verifier;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Status;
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
        assertThat(Reports.labels(report)).contains("ivxv.ballot-proofs.present export.flaw.no-proof");
    }
}
