package org.scrutineer.generator.swisspost;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.Verifier;
import org.scrutineer.generator.swisspost.SwissContest.Place;
import org.scrutineer.model.Report;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;

class SwissElectionTest {
    /** Padding alone, and a matrix with an inner row. */
    @ParameterizedTest
    @ValueSource(ints = {0, 12})
    void everyCheckOfAWholeElectionPasses(int votes, @TempDir Path folder) throws IOException {
        new SwissElection(264, List.of(Place.values()), votes, folder).write();
        Report report = Verifier.builder().build().verify(List.of(folder));
        assertThat(report.stages().stream().flatMap(stage -> stage.checks().stream()))
                .filteredOn(check -> check.id().startsWith("swiss-post."))
                .isNotEmpty()
                .allMatch(check -> check.status() == Status.PASSED);
        assertThat(report.verdict()).isEqualTo(Verdict.INCOMPLETE);
    }
}
