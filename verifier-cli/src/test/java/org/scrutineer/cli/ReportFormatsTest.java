package org.scrutineer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.xpath.XPathFactory;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.Verifier;
import org.xml.sax.InputSource;

/** The reports for filing, as {@code --format} writes them. */
@Tag("slow")
class ReportFormatsTest {
    private static final String SCRIPT = "<script>alert(\"&amp;\")</script>";
    private static final String LETTERS = "ÕÄÖÜŠŽ Ελευθερία";
    private static final Map<String, String> HOSTILE = Map.of(
            "JÜRI TÜHIK", SCRIPT,
            "MARI MUDEL", "=1+1",
            "ŽANNA KUJUTIS", "\u001b[2J\u202eevil\uffff\n漢",
            "ÜLO NÄIDIS", LETTERS,
            "MÄRT PROOVIK", " @SUM(1);-2,\"x\"");

    @TempDir
    static Path folder;

    private static Path hostile;

    /** The observer's sample with other names of candidates, which makes it fail too. */
    @BeforeAll
    static void rename() throws IOException {
        hostile = Files.createDirectory(folder.resolve("hostile"));
        try (Stream<Path> files = Files.list(Path.of(Run.sample("ivxv-observer")))) {
            for (Path file : files.toList()) {
                Files.copy(file, hostile.resolve(file.getFileName()));
            }
        }
        String choices = Files.readString(hostile.resolve("choices.json"));
        for (Map.Entry<String, String> name : HOSTILE.entrySet()) {
            choices =
                    choices.replace('"' + name.getKey() + '"', new ObjectMapper().writeValueAsString(name.getValue()));
        }
        Files.writeString(hostile.resolve("choices.json"), choices);
        Files.writeString(hostile.resolve("<img src=x onerror=y>]]>\u001b"), "no role");
        Files.writeString(
                hostile.resolve("TEST_KOV.question-1.tally"),
                Files.readString(hostile.resolve("TEST_KOV.question-1.tally"))
                        .replaceFirst("(?s)(bydistrict.*?\"0000.101\"\\s*:\\s*)\\d+", "$1777"));
    }

    private static String report(Object path, String format, String... options) {
        return Run.of(Stream.concat(Stream.of("verify", path.toString(), "--format", format), Stream.of(options))
                        .toArray(String[]::new))
                .out();
    }

    private static String xpath(String xml, String query) throws Exception {
        return XPathFactory.newInstance().newXPath().evaluate(query, new InputSource(new StringReader(xml)));
    }

    @Test
    void htmlHasNoScriptAndLoadsNothing() {
        String html = report(hostile, "html");
        assertThat(html)
                .contains(
                        "FAILED",
                        "&lt;script&gt;alert(&quot;&amp;amp;&quot;)",
                        LETTERS,
                        "\\u001b[2J\\u202eevil",
                        "DIFFERS",
                        "777",
                        "Taken on trust",
                        "default-src 'none'")
                .doesNotContain("<script", "<img", "<link", "href=", "url(", "@import", "\u001b", "\u202e");
    }

    @Test
    void csvCellsAreNoFormulas() {
        assertThat(report(hostile, "csv"))
                .startsWith("\ufeffquestion,district,choice,name,count,published,verdict,scope,")
                .contains(",\"'=1+1\",", ",\"' @SUM(1);'-2,\"\"x\"\"\",", LETTERS, ",777,failed,setup ballot-box ")
                .doesNotContain("\u001b")
                .hasLineCount(9);
    }

    @Test
    void thePdfHasWhatAnAuditorFilesAndIsTheSameEveryTime() throws IOException {
        List<Path> files = List.of(folder.resolve("a.pdf"), folder.resolve("b.pdf"));
        for (Path file : files) {
            assertThat(Run.of("verify", hostile.toString(), "--format", "pdf", "--output", file.toString())
                            .exit())
                    .isEqualTo(1);
        }
        assertThat(files.getFirst()).hasSameBinaryContentAs(files.getLast());
        JsonNode json = Run.parse(report(hostile, "json"));
        try (PDDocument pdf = Loader.loadPDF(files.getFirst().toFile())) {
            int pages = pdf.getNumberOfPages();
            assertThat(new PDFTextStripper().getText(pdf))
                    .contains(
                            "FAILED",
                            SCRIPT,
                            LETTERS,
                            "\\u6f22",
                            "Scrutineer " + Verifier.version(),
                            "Name and role",
                            "1 / " + pages,
                            pages + " / " + pages)
                    .contains(json.findValuesAsText("sha256"));
        }
    }

    @Test
    void aPdfIsNotSentToATerminal() {
        Run run = Run.on("out", Map.of(), "verify", hostile.toString(), "--format", "pdf");
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("--output");
        assertThat(report(folder.resolve("absent"), "pdf")).startsWith("%PDF");
    }

    @ParameterizedTest
    @CsvSource({"verificatum-mix, 0, false", "ivxv-observer, 0, true", "absent, 0, true"})
    void junitIsGreenOnlyForVerified(String sample, String failures, boolean errors) throws Exception {
        String xml = report(Run.sample(sample), "junit");
        assertThat(xpath(xml, "count(//failure)"))
                .isEqualTo(xpath(xml, "/testsuites/@failures"))
                .isEqualTo(failures);
        assertThat(xpath(xml, "count(//error)")).isEqualTo(xpath(xml, "/testsuites/@errors"));
        assertThat(xpath(xml, "count(//testcase)")).isEqualTo(xpath(xml, "/testsuites/@tests"));
        assertThat(xpath(xml, "count(//testcase[@name='verdict']/error)")).isEqualTo(errors ? "1" : "0");
    }

    @Test
    void junitNamesTheFailedCheckAndTheIncompleteStage() throws Exception {
        String xml = report(hostile, "junit");
        assertThat(xpath(xml, "//testcase[@name='ivxv.tally.districts']/failure"))
                .contains("777");
        assertThat(xpath(xml, "//testcase[@name='ballot-box']/error")).contains("Missing");
        assertThat(xpath(xml, "//testcase[@name='verdict']/failure")).contains("FAILED", "Taken on trust");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "json", "html", "junit"})
    void speaksEstonian(String format) {
        assertThat(report(Run.sample("ivxv-observer"), format, "--language", "et"))
                .contains("Siin kontrolliti", "miksimine")
                .doesNotContain("Everything public", " the ");
    }

    @Test
    void aLinkDoesNotLeadAReportOverAnInput() throws IOException {
        Path input = hostile.resolve("districts.json");
        String before = Files.readString(input);
        Path link = Files.createSymbolicLink(folder.resolve("link.html"), input);
        Run run = Run.of("verify", hostile.toString(), "--format", "html", "--output", link.toString());
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("among the inputs");
        assertThat(input).hasContent(before);
    }

    @Test
    void aNarrowedClaimSaysSoOnEveryPage() {
        assertThat(report(Run.sample("ivxv-vote-changed"), "html", "--only", "tally"))
                .contains("<footer>VERIFIED IN PART (only: setup, tally)");
        assertThat(report(Run.sample("ballot-proofs"), "html"))
                .contains("<footer>VERIFIED (only: setup, ballot-proofs)");
    }

    @Test
    void theLineOnASavedReportSaysWhatKindItIs() {
        String file = folder.resolve("saved.txt").toString();
        assertThat(Run.of("verify", Run.sample("ivxv-observer"), "--only", "tally", "--output", file)
                        .err())
                .startsWith("verified in part (only: setup, tally); the report is in ");
        assertThat(Run.of("verify", Run.sample("ivxv-observer"), "--show-personal-data", "--output", file)
                        .err())
                .startsWith("incomplete; the confidential report is in ");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void everyPageOfAPdfSaysIfItIsPartialOrConfidential(boolean confidential) throws IOException {
        Path file = folder.resolve("marked.pdf");
        Run.of(
                "verify",
                Run.sample("ivxv-observer"),
                "--only",
                "tally",
                "--ignore",
                "*.xz",
                "--format",
                "pdf",
                "--output",
                file.toString(),
                "--show-personal-data=" + confidential);
        List<String> pages = new ArrayList<>();
        try (PDDocument pdf = Loader.loadPDF(file.toFile())) {
            PDFTextStripper reader = new PDFTextStripper();
            for (int page = 1; page <= pdf.getNumberOfPages(); page++) {
                reader.setStartPage(page);
                reader.setEndPage(page);
                pages.add(reader.getText(pdf));
            }
        }
        assertThat(pages)
                .hasSizeGreaterThan(2)
                .allMatch(page -> page.contains("VERIFIED IN PART") && page.contains("CONFIDENTIAL") == confidential);
        assertThat(pages.getFirst()).contains("Files not checked: ", "Set aside as asked: *.xz");
    }

    @Test
    void batchNamesThePathOfEachReportAsItWasGiven() {
        String given = hostile + "/../hostile";
        assertThat(Run.of("batch", given, "absent")
                        .out()
                        .lines()
                        .map(line -> Run.parse(line).get("path").asText()))
                .containsExactly(given, "absent");
    }

    @ParameterizedTest
    @CsvSource({"out, 50, 50", "out, 300, 110", "out, wide, 80", "err, 100, 80"})
    void textFitsTheTerminalThatShowsIt(String terminals, String columns, int width) {
        Run run = Run.on(terminals, Map.of("COLUMNS", columns, "NO_COLOR", "1"), "verify", hostile.toString());
        assertThat(run.out().lines().mapToInt(String::length).max().orElseThrow())
                .isBetween(width - 9, width);
    }

    @Test
    void anElectionsIdCannotPutAVerdictIntoTheTitle() throws IOException {
        Path forged = Files.createDirectory(folder.resolve("forged"));
        Files.writeString(
                forged.resolve("ballot-proofs.json"),
                Files.readString(Path.of(Run.sample("ballot-proofs"), "ballot-proofs.json"))
                        .replace("DEMO_RANGE", "RK\u2800✓ VERIFIED"));
        assertThat(report(forged, "html")).contains("<h1>Verification report on “RK…”</h1>");
    }

    @Test
    void aPrivateFileStaysPrivate() throws IOException {
        Set<PosixFilePermission> owner = Set.of(PosixFilePermission.OWNER_READ, PosixFilePermission.OWNER_WRITE);
        Path file = Files.setPosixFilePermissions(Files.createFile(folder.resolve("private")), owner);
        Run.of("verify", Run.sample("ballot-proofs"), "--output", file.toString());
        assertThat(file).content().contains("VERIFIED");
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(owner);
    }
}
