package org.scrutineer.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Report;
import org.scrutineer.model.Verdict;
import org.scrutineer.report.ReportFormat;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;

/** What people keep beside a package changes nothing. */
class NeighboursTest {
    private static final String FOREIGN = "{\"id\":\"/\",\"name\":\"Election site\",\"icons\":[]}";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "electionguard-quorum",
                "egk-audit",
                "egk-chain",
                "belenios-small",
                "belenios-rf-one",
                "zeus-short",
                "decryption-modp",
                "hat-shuffle",
                "grnet-curve",
                "swiss-small",
                "swiss-toy",
                "same-p384-batchable"
            })
    void ordinaryFilesGetNoRole(String election) {
        Sample sample = Sample.copy(election, folder);
        Report alone = sample.verify();
        List<Path> evidence = sample.files();
        for (Path file : evidence) {
            String sum = Digest.of(Sample.read(file)).hex() + "  " + file.getFileName() + "\n";
            sample.add(file + ".sha256", sum).add(file + ".md5", sum).add(file + ".sig", new byte[] {(byte) 0x89, 1, 51
            });
        }
        sample.add("notes.txt", "Handed over on Monday.\n");
        Stream.of(ReportFormat.values())
                .filter(ReportFormat::isAvailable)
                .forEach(format -> sample.add("report." + format.extension(), format.render(alone, Locale.ENGLISH)));
        Stream.of("manifest", "constants", "election", "ballots", "crs")
                .forEach(name -> sample.add("site/" + name + ".json", FOREIGN));
        Report beside = sample.verify();
        Reports.assertVerdict(beside, alone.verdict());
        assertThat(beside.inputs()).isEqualTo(alone.inputs());

        evidence.forEach(file -> sample.add(file + ".bak", Sample.read(file)));
        Report copied = sample.verify();
        Reports.assertVerdict(copied, alone.verdict());
        assertThat(copied.ballots()).isEqualTo(alone.ballots());
    }

    @Test
    void aReportNamedAfterBallotProofsIsNoParameterFile() {
        Reports.assertVerdict(
                Sample.copy("same-p384-batchable", folder)
                        .add("report-ballot-proofs.json", FOREIGN)
                        .verify(),
                Verdict.VERIFIED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{}", "{\"name\":\"a\",", "{\"candidates\":[]}", "{\"ballot_id\":\"a\"}"})
    void aManifestThatIsGarbledOrMayBeOfTheRecordKeepsItsRole(String content) {
        Reports.assertVerdict(
                Sample.copy("egk-styles", folder)
                        .add("a/manifest.json", content)
                        .verify(),
                Verdict.UNREADABLE,
                "a/manifest.json");
    }

    @Test
    void aNamesakeCannotStandInForARenamedManifest() {
        Sample sample =
                Sample.copy("egk-styles", folder).move("manifest.json", "a").add("manifest.json", FOREIGN);
        Reports.assertVerdict(sample.verify(), Verdict.UNREADABLE, "manifest.json");
    }

    @Test
    void aChainThatNothingCanBeCheckedAgainstHoldsItsStage() {
        byte[] chain = Sample.copy("egk-chain", folder.resolve("a")).bytes("hall/ballot_chain.json");
        Report report = Sample.copy("egk-styles", folder.resolve("b"))
                .add("ballot_chain.json", chain)
                .verify();
        Reports.assertVerdict(report, Verdict.INCOMPLETE, "nothing to be checked against");
    }
}
