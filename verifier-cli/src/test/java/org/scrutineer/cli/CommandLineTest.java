package org.scrutineer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.Verifier;
import org.scrutineer.model.Progress;
import org.scrutineer.model.Stage;

class CommandLineTest {
    private static final String OBSERVER = Run.sample("ivxv-observer");
    private static final String MIX = Run.sample("verificatum-mix");

    @TempDir
    Path folder;

    @Test
    void theTextReportIsShortWhenAllIsWell() {
        Run run = Run.of("verify", OBSERVER, "--only", "shuffle,decryption,tally");
        assertThat(run.exit()).isZero();
        assertThat(run.err()).isEmpty();
        assertThat(run.out())
                .startsWith("VERIFIED")
                .contains("10 ballots", "Recount", "election key", "Taken on trust");
        assertThat(run.out().lines()).hasSizeLessThanOrEqualTo(55).allMatch(line -> line.length() <= 80);
    }

    @Test
    void theJsonReportHasWhatScriptsRelyOn() {
        Run run = Run.of("verify", OBSERVER, "--format", "json", "--threads", "1", "--language", "en");
        JsonNode report = run.json();
        assertThat(run.exit()).isEqualTo(3);
        Map<String, String> expected = Map.of(
                "/schema", "1",
                "/verifier/engine", "intrinsic",
                "/verdict", "incomplete",
                "/system", "ivxv",
                "/election", "TEST_KOV",
                "/scope/1", "ballot-box",
                "/ballots", "10",
                "/stages/0/status", "passed",
                "/tally/invalid", "4",
                "/ignored/0", "proof.zip/conf.yaml");
        expected.forEach((pointer, value) ->
                assertThat(report.at(pointer).asText()).as(pointer).isEqualTo(value));
        assertThat(report.at("/stages/0/checks/0").fieldNames()).toIterable().containsExactly("id", "status", "count");
        assertThat(report.at("/findings/0").fieldNames()).toIterable().containsExactly("stage", "severity", "message");
        assertThat(report.at("/results/0").fieldNames())
                .toIterable()
                .containsExactly("question", "district", "choice", "name", "count", "published");
        assertThat(report.at("/inputs/0").fieldNames()).toIterable().containsExactly("path", "role", "bytes", "sha256");
        assertThat(report.at("/assumptions/0").isTextual()).isTrue();
    }

    @Test
    void batchReportsEachPathInOrderAndExitsWithTheWorst() {
        Run run = Run.of("batch", MIX, folder.resolve("absent").toString(), OBSERVER);
        assertThat(run.out().lines().map(line -> Run.parse(line).get("verdict").asText()))
                .containsExactly("verified", "unreadable", "incomplete");
        assertThat(run.exit()).isEqualTo(2);
        assertThat(Run.of("batch", folder.toString(), MIX, "--expect-system", "ivxv")
                        .exit())
                .isEqualTo(1);
    }

    @Test
    void eachOptionReachesTheVerifier() {
        assertThat(Run.of("verify", MIX, "--plain").out()).contains("plain engine");
        assertThat(Run.of("verify", MIX, "--expect-key", "ab".repeat(32)).out()).contains("[pin.key]");
        assertThat(Run.of("verify", MIX, "--expect-election", "x").out()).contains("[pin.election]");
        assertThat(Run.of("verify", MIX, "--expect-signer", "ab".repeat(32)).exit())
                .isEqualTo(2);
        assertThat(Run.of("verify", MIX, "--trust", MIX).exit()).isEqualTo(2);
    }

    @Test
    void theVectorKernelCanBeTurnedOffButNotForcedWithoutTheVectorApi() {
        assertThat(Run.of("verify", MIX, "--no-vector").exit()).isZero();
        assertThat(Run.of("verify", MIX, "--force-vector").err()).contains("--add-modules jdk.incubator.vector");
        assertThat(Run.of("verify", MIX, "--no-vector", "--force-vector").err()).contains("exclude each other");
    }

    @Test
    void inspectSaysWhatIsThereAndWhoHoldsTheRest() {
        Run run = Run.of("inspect", OBSERVER);
        assertThat(run.exit()).isZero();
        assertThat(run.out())
                .contains("TEST_KOV", "Nothing has been verified", "shuffled box", "election key", "appointed");
        assertThat(Run.of("inspect", OBSERVER, "--format", "json")
                        .json()
                        .at("/missing/0/stage")
                        .asText())
                .isEqualTo("ballot-box");
        assertThat(Run.of("inspect", folder.toString()).exit()).isEqualTo(2);
    }

    @Test
    void checksListsClaimsAndRules() {
        assertThat(Run.of("checks").out()).contains("ivxv.decryption.proof", "u^s = a · (v/M)^k");
        assertThat(Run.of("checks", "--format", "json").json().get("checks")).hasSameSizeAs(Verifier.checks());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "verify",
                "nonsense",
                "verify x --only nonsense",
                "verify x --threads 0",
                "verify x --expect-key 12",
                "verify x --format doc",
                "verify x --language xx",
                "batch x --format html",
                "verify x --output absent/r"
            })
    void wrongUsageExitsWithTwoAndSaysWhy(String arguments) {
        Run run = Run.of(arguments.isEmpty() ? new String[0] : arguments.split(" ", -1));
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).startsWith("scrutineer: ").doesNotContain("Exception");
    }

    @Test
    void anEmptyArgumentIsNotTheCurrentFolder() {
        assertThat(Run.of("verify", "").err()).contains("A path is empty");
    }

    @Test
    void outputGoesToAFileButNeverAmongTheInputs() throws IOException {
        Path report = folder.resolve("report.json");
        Run run = Run.of("verify", MIX, "--format", "json", "--output", report.toString());
        assertThat(List.of(run.exit(), run.out())).containsExactly(0, "");
        String written = Files.readString(report);
        assertThat(Run.parse(written).get("verdict").asText()).isEqualTo("verified");

        assertThat(Run.of("verify", folder.toString(), "--output", report.toString())
                        .err())
                .contains("among the inputs");
        assertThat(report).hasContent(written);
        assertThat(folder.toFile().list()).containsExactly("report.json");
    }

    @Test
    void colourAndProgressAreForTerminalsOnly() {
        Run terminal = Run.on("out err", Map.of(), "verify", MIX);
        assertThat(terminal.out()).startsWith("\u001b[1;32mVERIFIED");
        assertThat(terminal.err()).contains("shuffle", "%").endsWith("\r\u001b[K");
        assertThat(Run.on("out err", Map.of("NO_COLOR", "1"), "verify", MIX).out())
                .doesNotContain("\u001b");
        assertThat(Run.on("err", Map.of(), "verify", MIX).out()).doesNotContain("\u001b");
    }

    @Test
    void theProgressBarShowsTheRateAndTheTimeLeft() {
        StringWriter err = new StringWriter();
        AtomicLong clock = new AtomicLong();
        try (ProgressBar bar = new ProgressBar(
                new Terminal(
                        InputStream.nullInputStream(),
                        new PrintWriter(err),
                        new PrintStream(OutputStream.nullOutputStream()),
                        new PrintWriter(err),
                        false,
                        false,
                        true,
                        OptionalInt::empty),
                clock::get)) {
            bar.accept(new Progress(Stage.SHUFFLE, 0, 300_000));
            clock.set(Duration.ofSeconds(50).toNanos());
            bar.accept(new Progress(Stage.SHUFFLE, 0.25, 300_000));
        }
        assertThat(err.toString()).contains("[#####---------------]  25%  1,500 ballots/s  2:30 left");
    }

    @ParameterizedTest
    @CsvSource({"ivxv-full, 0", "ivxv-vote-changed, 1", "ivxv-observer, 3", "verificatum-mix, 0", "ballot-proofs, 0"})
    void eachSampleGetsTheVerdictThatItsReadmeStates(String name, int exit) {
        assertThat(Run.of("verify", Run.sample(name), "--test-certificates").exit())
                .isEqualTo(exit);
    }
}
