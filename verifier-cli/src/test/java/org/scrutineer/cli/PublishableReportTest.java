package org.scrutineer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * An auditor publishes the report, above all one that failed. The election has what a national one has: several districts
 * and means of signing, a changed voter list, re-votes, a rejected record, revocations and a restoration.
 */
@Tag("slow")
class PublishableReportTest {
    private static final List<String> FORMATS = List.of("json", "txt", "html", "xml", "csv", "pdf");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"signer-is-another-voter", "good-ballot-rejected", "revocation-ignored"})
    void noFormatAndNoExplanationNamesAVoterUnlessAsked(String fault) throws IOException {
        Path election = folder.resolve("election");
        Run.of(
                "generate",
                "--system",
                "ivxv",
                "--group",
                "p384",
                "--ballots",
                "64",
                "--fault",
                fault,
                "--out",
                election.toString());
        Set<String> personal = personal(election);
        List<String> verify =
                List.of("verify", election.toString(), "--test-certificates", "--only", "ballot-box,processing");

        assertThat(personal).hasSizeGreaterThan(3 * 64);
        assertThat(run(verify, FORMATS.stream().map(format -> "--output=" + report(format)))
                        .exit())
                .isEqualTo(1);
        for (String format : FORMATS) {
            assertThat(text(report(format))).as(format).doesNotContain(personal);
        }
        assertThat(Run.parse(text(report("json"))).findValues("explain"))
                .filteredOn(JsonNode::isTextual)
                .isNotEmpty()
                .allSatisfy(command -> {
                    Run explained = run(
                            List.of(command.asText()
                                    .replaceFirst("^scrutineer ", "")
                                    .split(" ", -1)),
                            Stream.of("--format=json"));
                    assertThat(explained.exit()).isEqualTo(1);
                    assertThat(explained.out()).doesNotContain(personal);
                });
        assertThat(run(verify, Stream.of("--show-personal-data", "--format=json"))
                        .out())
                .containsAnyOf(personal.toArray(String[]::new));
    }

    /** The ID codes and the ids of the records, which are times, and the names and the times in the processor's first box. */
    private static Set<String> personal(Path election) throws IOException {
        Set<String> personal = new TreeSet<>();
        try (ZipFile export =
                new ZipFile(election.resolve("SYNTHETIC.votes.zip").toFile())) {
            export.stream()
                    .flatMap(entry ->
                            Pattern.compile("\\d{11,}").matcher(entry.getName()).results())
                    .forEach(found -> personal.add(found.group()));
        }
        try (Stream<Path> files = Files.walk(election)) {
            JsonNode box = Run.parse(
                    Files.readString(files.filter(file -> file.toString().endsWith("bb-1.json"))
                            .findFirst()
                            .orElseThrow()));
            personal.addAll(box.findValuesAsText("name"));
            box.findValuesAsText("time").forEach(time -> personal.add(time.replace("Z", "")));
        }
        return personal;
    }

    private Path report(String format) {
        return folder.resolve("report." + format);
    }

    private static String text(Path report) throws IOException {
        if (!report.toString().endsWith(".pdf")) {
            return Files.readString(report);
        }
        try (PDDocument pdf = Loader.loadPDF(report.toFile())) {
            return new PDFTextStripper().getText(pdf);
        }
    }

    private static Run run(List<String> words, Stream<String> more) {
        return Run.of(Stream.concat(words.stream(), more).toArray(String[]::new));
    }
}
