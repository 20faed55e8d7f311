package org.scrutineer.system.ballots;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.model.Report;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;

@Tag("slow")
class BallotRolesTest {
    @TempDir
    Path folder;

    @Test
    void aSavedRecordIsLeftAsideAndAnotherIsNot() {
        Sample sample = Sample.copy("ballot-proofs", folder);
        List<String> lines =
                new String(sample.bytes("ballots.jsonl"), UTF_8).lines().toList();
        Report report = sample.add("record.json", lines.getFirst()).verify();
        Reports.assertVerdict(report, Verdict.VERIFIED);
        assertThat(report.ignored()).containsExactly("record.json");
        sample.write("record.json", lines.getFirst().replace(",", ",\r\n  "));
        Reports.assertVerdict(sample.verify(), Verdict.VERIFIED);

        Reports.assertVerdict(
                sample.write("record.json", lines.getFirst().replaceFirst("\\{", "{\"a\":1,"))
                        .verify(),
                Verdict.UNREADABLE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"key.pem", "ballot-proofs.json"})
    void aUsualNameGivesItsRoleWhateverTheFileHolds(String name) {
        Sample sample = Sample.copy("ballot-proofs", folder)
                .move(name, "LICENSE")
                .add(name, "{\"voter\": \"1\", \"proof\": \"\"}\n");

        Reports.assertVerdict(sample.verify(), Verdict.UNREADABLE, name);
    }
}
