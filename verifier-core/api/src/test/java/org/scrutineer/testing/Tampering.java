package org.scrutineer.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.scrutineer.CheckCase;
import org.scrutineer.Verifier;
import org.scrutineer.model.CheckDescription;
import org.scrutineer.model.Exhibit;
import org.scrutineer.model.Explanation;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Report;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;
import org.scrutineer.report.JsonReport;
import org.scrutineer.report.TextReport;

/**
 * One change to an honest election, and the check that must catch it. Other checks may catch it too, so the test looks
 * at that very check: it fails when the check is removed.
 */
public record Tampering(String check, String election, String what, Consumer<Sample> change, OptionalLong index) {
    public static Tampering of(String check, String election, String what, Consumer<Sample> change) {
        return new Tampering(check, election, what, change, OptionalLong.empty());
    }

    /** The finding must name this record. */
    public Tampering at(long record) {
        return new Tampering(check, election, what, change, OptionalLong.of(record));
    }

    public void assertCaught(Path folder, boolean plain) {
        Sample sample = Sample.copy(election, folder);
        change.accept(sample);
        Report report = sample.verify(Verifier.builder().plain(plain));
        Reports.assertVerdict(report, Verdict.FAILED);
        assertThat(Reports.checks(report, Status.FAILED)).contains(check);
        assertThat(report.findings())
                .filteredOn(finding -> finding.check().equals(Optional.of(check)))
                .anyMatch(finding -> finding.file().isPresent()
                        && (index.isEmpty() || finding.index().equals(index)));
        if (!plain) {
            assertExplained(
                    sample,
                    report.findings().stream()
                            .filter(finding -> finding.severity() == Severity.FAILURE
                                    && finding.check().equals(Optional.of(check)))
                            .findFirst()
                            .orElseThrow());
        }
    }

    /** The failure is found again, with values that another program can redo. */
    private void assertExplained(Sample sample, Finding failure) {
        Explanation explanation = Verifier.builder()
                .testCertificates(true)
                .showPersonalData(true)
                .build()
                .explain(List.of(sample.root()), CheckCase.of(failure));
        Exhibit exhibit = explanation.exhibit();

        assertThat(explanation.answer())
                .as("the answer of explain for %s", this)
                .isEqualTo(Explanation.Answer.FAILS);
        var unused = Sceptic.redo(Sample.parsing(() ->
                new ObjectMapper().readTree(JsonReport.compact(Locale.ENGLISH).render(explanation))));
        assertThat(TextReport.plain(Locale.of("et")).render(explanation)).contains(check);
        assertThat(Stream.of(exhibit.hashes(), exhibit.equations(), exhibit.comparisons(), exhibit.readings())
                        .mapToInt(List::size)
                        .sum())
                .as("the values that explain %s", this)
                .isPositive();
    }

    /** Every check whose id begins so has a tampering, but for those that are tested elsewhere. */
    public static void assertCover(List<Tampering> tamperings, String prefix, String... elsewhere) {
        assertThat(Stream.concat(tamperings.stream().map(Tampering::check), Stream.of(elsewhere)))
                .containsAll(Verifier.checks().stream()
                        .map(CheckDescription::id)
                        .filter(id -> id.startsWith(prefix))
                        .toList());
    }

    @Override
    public String toString() {
        return check + ": " + what;
    }
}
