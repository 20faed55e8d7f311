package org.scrutineer.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A report says how to repeat its run, and {@code compare} tells whether the repetition found the same. */
class RepeatedRunTest {
    private static final String FULL = Run.sample("ivxv-full");
    private static final String MIX = Run.sample("verificatum-mix");
    private static final String OFFICIAL = "29901010018";

    @TempDir
    Path folder;

    private String file(String name) {
        return folder.resolve(name).toString();
    }

    private JsonNode json(String name) throws IOException {
        return Run.parse(Files.readString(folder.resolve(name)));
    }

    private Run repeat(JsonNode report, String output) {
        List<String> arguments = new ArrayList<>();
        report.at("/run/arguments").forEach(argument -> arguments.add(argument.asText()));
        arguments.addAll(List.of("--output", file(output)));
        return Run.of(arguments.toArray(String[]::new));
    }

    @ParameterizedTest
    @ValueSource(strings = {OFFICIAL, "TESTKORRALDAJA,MALLE," + OFFICIAL})
    void theArgumentsRepeatTheRunWithoutAnIdCodeOrAnOutput(String pin) throws IOException {
        Run first = Run.of(
                "verify",
                FULL,
                "--only",
                "tally",
                "--test-certificates",
                "--ignore",
                "*.xz",
                "--expect-election",
                "RK_LIFTED",
                "--expect-signer",
                pin,
                "--output",
                file("a.json"));
        assertThat(first.exit()).isZero();
        assertThat(json("a.json").toString())
                .doesNotContain(OFFICIAL, "a.json")
                .contains("--expect-signer", "--expect-election");
        repeat(json("a.json"), "b.json");
        assertThat(json("b.json")).isEqualTo(json("a.json"));
    }

    @Test
    void aCodeThatIsNobodysMustBeFilledInAgain() throws IOException {
        Run.of(
                "verify",
                FULL,
                "--only",
                "setup",
                "--expect-signer",
                "99999999999",
                "--show-personal-data",
                "--output",
                file("a.json"));
        assertThat(json("a.json").get("run").toString()).doesNotContain("99999999999");
        Run again = repeat(json("a.json"), "b.json");
        assertThat(again.exit()).isEqualTo(2);
        assertThat(again.err()).contains("in place of ID-CODE");
    }

    @Test
    void oneRunWritesEachFormatAndEveryPageHasTheDigestOfTheInputs() throws IOException, NoSuchAlgorithmException {
        Run.of(
                "verify",
                MIX,
                "--output",
                file("r.json"),
                "--output",
                file("r.PDF"),
                "--output",
                file("r.html"),
                "--output",
                file("r.log"));
        String lines = json("r.json").get("inputs").findValuesAsText("sha256").stream()
                .sorted()
                .collect(Collectors.joining("\n", "", "\n"));
        String digest =
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(lines.getBytes(UTF_8)));
        assertThat(json("r.json").at("/run/inputsSha256").asText()).isEqualTo(digest);
        assertThat(folder.resolve("r.html")).content(UTF_8).contains("<footer>", digest);
        assertThat(folder.resolve("r.log")).content(UTF_8).startsWith("VERIFIED");
        try (PDDocument pdf = Loader.loadPDF(folder.resolve("r.PDF").toFile())) {
            PDFTextStripper reader = new PDFTextStripper();
            for (int page = 1; page <= pdf.getNumberOfPages(); page++) {
                reader.setStartPage(page);
                reader.setEndPage(page);
                assertThat(reader.getText(pdf)).contains("SHA-256 of all inputs: " + digest);
            }
        }
    }

    @Test
    void formatDecidesForOneFileAndForThoseWithNoKnownExtension() throws IOException {
        Run.of("verify", MIX, "--format", "json", "--output", file("one.txt"));
        Run.of("verify", MIX, "--format", "json", "--output", file("two.txt"), "--output", file("two"));
        assertThat(json("two")).isEqualTo(json("one.txt"));
        assertThat(folder.resolve("two.txt")).content(UTF_8).startsWith("VERIFIED");
    }

    @Test
    void anOutputReplacesNeitherAnotherNorTheReportReliedOn() throws IOException {
        assertThat(Run.of("verify", MIX, "--output", file("r.json"), "--output", file("./r.json"))
                        .err())
                .contains("named twice");
        Files.writeString(folder.resolve("r.json"), "{}");
        assertThat(Run.of("verify", MIX, "--rely-on", file("r.json"), "--output", file("r.json"))
                        .err())
                .contains("among the inputs");
    }

    @Test
    void compareListsWhatDiffersAndPassesOverLanguageAndPlace() throws IOException {
        Run.of("verify", FULL, "--only", "tally", "--output", file("a.json"));
        Run.of("verify", FULL, "--only", "tally", "--language", "et", "--output", file("b.json"));
        assertThat(Run.of("compare", file("a.json"), file("b.json")).exit()).isZero();

        ObjectNode changed = (ObjectNode) json("b.json");
        changed.put("verdict", "failed").put("ballots", 10);
        ((ObjectNode) changed.at("/inputs/0")).put("sha256", "0".repeat(64));
        ((ObjectNode) changed.at("/inputs/1")).put("path", "moved");
        ((ObjectNode) changed.at("/stages/6")).put("status", "failed");
        ((ObjectNode) changed.at("/stages/6/checks/0")).put("status", "failed");
        ((ObjectNode) changed.at("/results/0")).put("count", 77).put("published", 78);
        Files.writeString(folder.resolve("c.json"), changed.toString());
        Run run = Run.of("compare", file("a.json"), file("c.json"), "--format", "json");
        assertThat(run.exit()).isOne();
        assertThat(run.json().findValuesAsText("kind"))
                .containsExactly("verdict", "input", "stage", "check", "ballots", "count", "published");
        assertThat(Run.of("compare", file("a.json"), file("c.json")).out()).contains("Stage tally: passed → failed");
        assertThat(Run.of("compare", file("a.json"), file("absent.json")).exit())
                .isEqualTo(2);
    }

    @Test
    void compareTellsAPartialVerdictAndACopyThatWent() throws IOException {
        Run.of("verify", FULL, "--only", "setup", "--output", file("a.json"));
        ObjectNode whole = ((ObjectNode) json("a.json")).put("partial", false);
        whole.withArray("inputs")
                .add(((ObjectNode) whole.at("/inputs/0")).deepCopy().put("path", "copy"));
        Files.writeString(folder.resolve("b.json"), whole.toString());

        assertThat(Run.of("compare", file("b.json"), file("a.json")).out())
                .contains("Verdict: verified → verified, in part", "Input copy:");
    }

    @Test
    void compareReadsAReportOfTheFirstRelease() {
        String old = Generated.path("verifier-core/api/src/test/resources/reports/ivxv-full-0.1.0.json")
                .toString();
        Run.of("verify", FULL, "--test-certificates", "--output", file("new.json"));
        assertThat(Run.of("compare", old, file("new.json"), "--format", "json")
                        .json()
                        .findValuesAsText("kind"))
                .containsOnly("verdict", "input");
    }

    @Test
    void theArgumentsNameTheReportReliedOnAndItsAuditor() throws IOException {
        Path sample = Generated.path("samples/audited");
        Run run = Run.of(
                "verify",
                sample.resolve("public").toString(),
                "--test-certificates",
                "--rely-on",
                sample.resolve("auditor.asice").toString(),
                "--expect-auditor",
                "AUDITOR,SYNTHETIC",
                "--output",
                file("a.json"));
        assertThat(run.err()).startsWith("verified, relying on an earlier audit, test election;");
        repeat(json("a.json"), "b.json");
        assertThat(json("b.json")).isEqualTo(json("a.json"));
    }
}
