package org.scrutineer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scrutineer.model.BallotLedger;
import org.scrutineer.model.Fate;
import org.scrutineer.model.Report;
import org.scrutineer.report.FindingGroup;
import org.scrutineer.testing.Sample;

class LedgerRowsTest {
    private static final Set<Fate> ANY = Set.of(Fate.values());

    @Test
    void keepsWhatTheLedgerWasToldAndFindsARowByItsHashOrNumber() {
        List<BallotLedger.Row> told = new ArrayList<>();
        LedgerRows rows = new LedgerRows();
        Verifier.builder().testCertificates(true).build().verify(List.of(Sample.original("rejections")), row -> {
            told.add(row);
            rows.add(row);
        });
        assertThat(rows.all())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("details")
                .isEqualTo(told);
        assertThat(rows.columns()).contains("district").doesNotContain("ciphertexts", "voter");
        BallotLedger.Row last = rows.all().getLast();
        assertThat(rows.matching(ANY, last.sha256().orElseThrow().substring(0, 11), List.of()))
                .contains(last);
        assertThat(rows.matching(ANY, Long.toString(last.record()), List.of())).contains(last);
        assertThat(rows.matching(Set.of(Fate.REJECTED), "", List.of()))
                .isNotEmpty()
                .allMatch(row -> row.standing().fate() == Fate.REJECTED);
    }

    @Test
    void aFindingLeadsToItsOwnBallotAlone(@TempDir Path folder) {
        Sample sample = Sample.copy("egk-chain", folder);
        sample.json("eballot-h4.json", json -> json.put("confirmation_code", "A".repeat(43) + "="));
        LedgerRows rows = new LedgerRows();
        Report report = Verifier.builder().build().verify(List.of(folder), rows);
        assertThat(rows.matching(ANY, "", FindingGroup.of(report).getFirst().findings()))
                .singleElement()
                .matches(row -> row.file().endsWith("eballot-h4.json"));
    }
}
