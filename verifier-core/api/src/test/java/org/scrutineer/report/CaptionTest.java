package org.scrutineer.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.scrutineer.model.Input;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Report;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.ReportSchema;

/** What stands beside the verdict, in each format. */
class CaptionTest {
    private static final String HASH = "0a".repeat(32);
    private static final Report MARKED = Altered.report(Map.of(
            "subject", List.of(Altered.file("out/E.tally", HASH), Altered.file("copy/E.tally", HASH)),
            "ignored", List.of("a.xz", "b.xz", "notes.txt"),
            "ignorePatterns", List.of("=*.xz"),
            "paths", List.of("first", "second"),
            "notices", List.of(Altered.text("Two were left out.")),
            "isTestElection", true,
            "isPartial", true,
            "isConfidential", true));

    private static String render(ReportFormat format, Report report) {
        return new String(format.render(report, Locale.ENGLISH), UTF_8);
    }

    @ParameterizedTest
    @CsvSource({"TEXT, The key and the parameters", "HTML, <h2>", "JUNIT, </testsuite>"})
    void allOfItComesBeforeTheStages(ReportFormat format, String stages) {
        String report = render(format, MARKED);
        assertThat(report.substring(0, report.indexOf(stages)))
                .contains(
                        "INCOMPLETE (partial check)",
                        "test election",
                        "CONFIDENTIAL",
                        "Result file: out/E.tally (and 1 copy)",
                        HASH,
                        "Files not checked: 3",
                        "Set aside as asked: =*.xz",
                        "Two were left out.");
    }

    @ParameterizedTest
    @EnumSource(names = {"TEXT", "HTML", "JUNIT"})
    void anOrdinaryReportHasNoMark(ReportFormat format) {
        assertThat(render(format, Altered.OBSERVER))
                .contains("Files not checked: " + Altered.OBSERVER.ignored().size())
                .doesNotContain("partial check", "test election", "CONFIDENTIAL", "Set aside");
    }

    @Test
    void everyRowOfTheCsvHasItAfterTheEarlierColumns() {
        List<String> lines = render(ReportFormat.CSV, MARKED).lines().toList();
        assertThat(lines.getFirst())
                .endsWith(
                        ",published,verdict,scope,partial,testElection,confidential,subject,unchecked,ignorePatterns,notices,resultNotes");
        assertThat(lines.subList(1, lines.size()))
                .isNotEmpty()
                .allSatisfy(row -> assertThat(row)
                        .contains(",incomplete,setup ")
                        .contains(" tally,true,true,true,\"Result file: out/E.tally (and 1 copy), SHA-256 " + HASH
                                + "\",3,\"'=*.xz\",\"Two were left out.\",\"The names come"));
    }

    @Test
    void jsonGainsMembersAndIsValidWithoutThem() throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        JsonNode gained = mapper.readTree("""
                {"partial": true, "testElection": true, "confidential": true, "unchecked": 3,
                 "path": "first", "paths": ["first", "second"], "ignorePatterns": ["=*.xz"], "notices": ["Two were left out."],
                 "subject": [{"path": "out/E.tally", "sha256": "HASH"}, {"path": "copy/E.tally", "sha256": "HASH"}]}
                """.replace("HASH", HASH));
        ObjectNode report = (ObjectNode) mapper.readTree(render(ReportFormat.JSON, MARKED));
        ReportSchema.assertValid(report.toString());
        gained.properties()
                .forEach(member -> assertThat(report.remove(member.getKey())).isEqualTo(member.getValue()));
        assertThat(report.get("verdict").asText()).isEqualTo("incomplete");
        ReportSchema.assertValid(report.toString());
    }

    @Test
    void aPartialVerdictIsNeverTheBareWord() {
        Report report =
                Altered.report(Map.of("verdict", Verdict.VERIFIED, "isPartial", true, "isPublicPartVerified", false));
        assertThat(render(ReportFormat.TEXT, report)).startsWith("VERIFIED IN PART\n");
        assertThat(render(ReportFormat.HTML, report)).contains("VERIFIED IN PART</strong>");
        assertThat(render(ReportFormat.JUNIT, report)).contains("<system-out>VERIFIED IN PART");
    }

    @Test
    void manyLongSubjectsDoNotDrownTheVerdict() {
        List<Input> files = IntStream.range(0, 500)
                .mapToObj(i -> Altered.file("long/".repeat(50) + i + ".tally", "%064x".formatted(i / 2)))
                .toList();
        Report report = Altered.report(Map.of("subject", files));
        String text = render(ReportFormat.TEXT, report);
        assertThat(text.substring(0, text.indexOf("\n\n")).lines()).hasSizeLessThan(24);
        assertThat(text).contains("/4.tally", "and 494 more").doesNotContain("/6.tally");
        assertThat(render(ReportFormat.HTML, report))
                .containsSubsequence("and 494 more", "<h2>Result files", "/499.tally");
    }

    @Test
    void aConfidentialTextIsMarkedAtBothEnds() {
        TextReport text = TextReport.plain(Locale.ENGLISH);
        assertThat(List.of(text.render(MARKED), text.render((Inspection) MARKED)))
                .allSatisfy(page -> {
                    List<String> lines = page.lines().toList();
                    assertThat(List.of(lines.get(1), lines.getLast()))
                            .allMatch(line -> line.startsWith("CONFIDENTIAL"));
                });
        assertThat(JsonReport.compact(Locale.ENGLISH).render((Inspection) MARKED))
                .contains("\"confidential\":true");
    }
}
