package org.scrutineer.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExplainCommandTest {
    private static final String PROOF = "ivxv.decryption.proof";

    @TempDir
    private Path folder;

    @Test
    void theCommandOfAFindingExplainsThatFinding() {
        String sample = Run.sample("ivxv-vote-changed");
        Run verified =
                Run.of("verify", sample, "--expect-election", "OTHER", "--test-certificates", "--format", "json");
        List<String> explained = new ArrayList<>();
        for (JsonNode finding : Run.parse(verified.out()).get("findings")) {
            if (finding.get("severity").asText().equals("failure")) {
                String command = finding.get("explain").asText();
                assertThat(command).startsWith("scrutineer explain ");
                Run run = Run.of((command.substring("scrutineer ".length()) + " --format json").split(" ", -1));
                assertThat(run.exit()).isEqualTo(1);
                assertThat(Run.parse(run.out()).at("/findings/0/message")).isEqualTo(finding.get("message"));
                explained.add(finding.get("check").asText());
            }
        }
        assertThat(explained).containsExactly("pin.election", "verificatum.shuffle.equation-f");
    }

    @Test
    @Tag("slow")
    void foldsTheLaterStepsOfABallotThatWasWronglyAccepted() {
        String demo = folder.resolve("demo").toString();
        Run.of(
                "generate",
                "--system",
                "ivxv",
                "--group",
                "p384",
                "--ballots",
                "4",
                "--fault",
                "ocsp-stale",
                "--out",
                demo);
        assertThat(Run.of("verify", demo, "--test-certificates").out())
                .containsOnlyOnce("  failure  ")
                .contains("This is the first cause", "This touches 1 ballot.", "ivxv.processing.anonymise");
        assertThat(Run.of("verify", demo, "--test-certificates", "--format", "html")
                        .out())
                .contains("This is the first cause", "--check ivxv.ballot-box.status --index");
    }

    @Test
    @Tag("slow")
    void tellsTheFailureOfAFileFromThoseOfItsRecords() {
        String demo = folder.resolve("demo").toString();
        Run.of(
                "generate",
                "--system",
                "ivxv",
                "--group",
                "p384",
                "--ballots",
                "4",
                "--fault",
                "anonymised-ballot-replaced",
                "--out",
                demo);
        List<JsonNode> failures = failures("verify", demo, "--test-certificates", "--only", "processing");

        assertThat(failures)
                .extracting(failure -> failure.path("index").isNumber())
                .contains(true, false);
        assertThat(failures)
                .allSatisfy(
                        failure -> assertThat(explained(failure).path("index").asInt(-1))
                                .isEqualTo(failure.path("index").asInt(-1)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"--expect-result=", "--expect-signer=result:"})
    void showsAPinBesideWhatThePackageHas(String option) {
        String pinned = "ab".repeat(32);
        JsonNode explanation =
                explained(failures("verify", Run.sample("ivxv-observer"), "--only", "tally", option + pinned)
                        .getFirst());

        assertThat(explanation.findValuesAsText("value"))
                .hasSize(2)
                .allMatch(value -> value.matches("(result:)?[0-9a-f]{64}"))
                .satisfiesOnlyOnce(value -> assertThat(value).endsWith(pinned));
    }

    private static List<JsonNode> failures(String... arguments) {
        List<String> words = new ArrayList<>(List.of(arguments));
        words.add("--format=json");
        return Run.of(words.toArray(String[]::new)).json().findParents("severity").stream()
                .filter(finding -> finding.get("severity").asText().equals("failure"))
                .toList();
    }

    private static JsonNode explained(JsonNode failure) {
        return Run.of((failure.get("explain").asText().substring("scrutineer ".length()) + " --format json")
                        .split(" ", -1))
                .json();
    }

    @Test
    void quotesACommandForTheShell() {
        Run run = Run.of("verify", Run.sample("ballot-proofs"), "--expect-election", "it's $HOME");
        assertThat(run.out()).contains("$ scrutineer explain", "'it'\\''s $HOME'");
    }

    @Test
    void refusesWhatItCannotExplain() {
        String sample = Run.sample("ivxv-observer");
        assertThat(List.of(
                        Run.of("explain", sample, "--check", "no.such.check"),
                        Run.of("explain", sample, "--check", PROOF, "--index", "-1"),
                        Run.of("explain", sample, "--check", PROOF, "--only", "tally"),
                        Run.of("explain", sample)))
                .allMatch(run -> run.exit() == 2 && run.out().isEmpty());
    }

    @Test
    @Tag("slow")
    void theTenLinesOfPythonRedoAFalseProofAndATrueOne() throws Exception {
        String demo = folder.resolve("demo").toString();
        Run.of(
                "generate",
                "--system",
                "ivxv",
                "--group",
                "modp3072",
                "--ballots",
                "3",
                "--fault",
                "plaintext-changed",
                "--out",
                demo);
        Run wrong = Run.of("explain", demo, "--check", PROOF, "--format", "json");
        assertThat(python(wrong.out())).endsWith("False");

        String other = Run.parse(wrong.out()).get("index").asInt() == 0 ? "1" : "0";
        Run right = Run.of("explain", demo, "--check", PROOF, "--index", other, "--format", "json");
        assertThat(right.exit()).isZero();
        assertThat(python(right.out())).containsExactly("True", "True");
    }

    private List<String> python(String json) throws IOException, InterruptedException {
        String script =
                Checkout.read("docs/explain.md").split("```python\n", -1)[1].split("```", -1)[0];
        assertThat(script.lines()).hasSize(10);
        Files.writeString(folder.resolve("case.json"), json);
        Process python;
        try {
            python = new ProcessBuilder("python3", "-c", script)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            return abort("there is no Python");
        }
        String out = new String(python.getInputStream().readAllBytes(), UTF_8);
        assertThat(python.waitFor()).as(out).isZero();
        return out.lines().toList();
    }
}
