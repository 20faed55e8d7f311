package org.scrutineer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.evidence.Digest;

/**
 * An auditor publishes the report, above all one that failed. The election has what a national one has: several districts
 * and means of signing, a changed voter list, re-votes, a rejected record, revocations and a restoration.
 */
@Tag("slow")
class PublishableReportTest {
    private static final String DAMAGED_LOGS = "damaged logs";
    private static final List<String> FORMATS = List.of("json", "txt", "html", "xml", "csv", "pdf");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"signer-is-another-voter", "good-ballot-rejected", "revocation-ignored", DAMAGED_LOGS})
    void noFormatAndNoExplanationNamesAVoterOrABallotUnlessAsked(String fault) throws IOException {
        Path election = folder.resolve("election");
        run(
                List.of("generate", "--system=ivxv", "--group=p384", "--ballots=64", "--out=" + election),
                fault.equals(DAMAGED_LOGS) ? Stream.empty() : Stream.of("--fault", fault));
        if (fault.equals(DAMAGED_LOGS)) {
            damageLogs(election);
        }
        Set<String> personal = personal(election);
        List<String> verify =
                List.of("verify", election.toString(), "--test-certificates", "--only", "ballot-box,processing");

        assertThat(personal).hasSizeGreaterThan(7 * 64);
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

    /** The log of accepted ballots loses its header. In the others, the first row moves to a district that does not exist. */
    private static void damageLogs(Path election) throws IOException {
        try (Stream<Path> files = Files.walk(election)) {
            for (Path log :
                    files.filter(file -> file.toString().matches(".*\\.log\\d")).toList()) {
                List<String> lines = new ArrayList<>(Files.readAllLines(log));
                if (log.toString().endsWith("1")) {
                    lines.subList(0, 3).clear();
                } else if (lines.size() > 3) {
                    lines.set(3, lines.get(3).replaceFirst("\t\\d+\t", "\t9999\t"));
                }
                Files.writeString(log, String.join("\n", lines) + "\n");
            }
        }
    }

    private static Stream<String> spellings(byte[] ballot) {
        byte[] hash = Digest.of(ballot).bytes();
        return Stream.of(HexFormat.of().formatHex(hash), Base64.getEncoder().encodeToString(hash));
    }

    /**
     * The ID codes, the ids of the records, which are times, and the hashes of the containers; and the names, the times and the
     * hashes of the ciphertexts in the processor's first box.
     */
    private static Set<String> personal(Path election) throws IOException {
        Set<String> personal = new TreeSet<>();
        try (ZipFile export =
                new ZipFile(election.resolve("SYNTHETIC.votes.zip").toFile())) {
            export.stream()
                    .flatMap(entry ->
                            Pattern.compile("\\d{11,}").matcher(entry.getName()).results())
                    .forEach(found -> personal.add(found.group()));
            for (ZipEntry entry : export.stream()
                    .filter(one -> one.getName().endsWith(".bdoc"))
                    .toList()) {
                spellings(export.getInputStream(entry).readAllBytes()).forEach(personal::add);
            }
        }
        try (Stream<Path> files = Files.walk(election)) {
            JsonNode box = Run.parse(
                    Files.readString(files.filter(file -> file.toString().endsWith("bb-1.json"))
                            .findFirst()
                            .orElseThrow()));
            personal.addAll(box.findValuesAsText("name"));
            box.findValues("votes").stream()
                    .flatMap(JsonNode::valueStream)
                    .flatMap(vote -> spellings(Base64.getDecoder().decode(vote.asText())))
                    .forEach(personal::add);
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
