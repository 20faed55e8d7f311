package org.scrutineer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a script in CI needs: files of options, pins for each election, JUnit for a batch, strictness and help. */
class ScriptsTest {
    private static final String ZEUS = Run.sample("zeus-scores");
    private static final String MIX = Run.sample("verificatum-mix");
    private static final String ZEUS_KEY = "cab5a8d604bb25515e4712e3bf6cba04be26adb9ebedadf07d015088f14558b5";

    @TempDir
    Path folder;

    private String file(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content).toString();
    }

    private static List<String> verdicts(String lines) {
        return lines.lines()
                .map(line -> Run.parse(line).get("verdict").asText())
                .toList();
    }

    @Test
    void strictHoldsBackAnElectionThatIsNotPinned() {
        Run unpinned = Run.of("verify", ZEUS, "--strict", "--expect-system", "zeus", "--format", "json");
        assertThat(unpinned.exit()).isEqualTo(3);
        assertThat(unpinned.json().get("verdict").asText()).isEqualTo("incomplete");
        assertThat(unpinned.json().get("headline").asText())
                .contains("Every check passed", "is pinned, which --strict");
        assertThat(unpinned.json().at("/run/arguments").toString()).contains("--strict");
        assertThat(Run.of("verify", ZEUS, "--strict", "--expect-key", ZEUS_KEY).exit())
                .isZero();
        assertThat(Run.of("verify", ZEUS, "--strict", "--expect-key", "0".repeat(64))
                        .exit())
                .isEqualTo(1);
    }

    @Test
    void strictHoldsBackAnElectionWithAWarning() {
        String[] pinned = {
            "verify", Run.sample("ivxv-full"), "--test-certificates", "--expect-election", "RK_LIFTED", "--strict"
        };
        Run run = Run.of(pinned);
        assertThat(run.exit()).isEqualTo(3);
        assertThat(run.out()).startsWith("INCOMPLETE").contains("There is a warning");
        assertThat(Run.of(Arrays.copyOf(pinned, 5)).exit()).isZero();
    }

    @Test
    void optionsComeFromAFileAsEditorsSaveIt() throws IOException {
        for (String start : List.of("", "\uFEFF", "\uFEFF# pins\r\n")) {
            String options =
                    "@" + file("my options", start + "--expect-key \"" + ZEUS_KEY + "\"\r\n--strict --only setup\r\n");
            assertThat(Run.of("verify", ZEUS, options).exit()).isZero();
            assertThat(Run.of("verify", MIX, options).exit()).isEqualTo(1);
        }
        for (Path unreadable : List.of(folder.resolve("absent"), folder)) {
            Run run = Run.of("verify", ZEUS, "@" + unreadable);
            assertThat(run.exit()).isEqualTo(2);
            assertThat(run.err()).contains(unreadable.toString()).doesNotContain("Exception");
        }
    }

    @Test
    void nothingInAFileOfOptionsSwallowsThePinsAfterIt() throws IOException {
        Map<String, Integer> exits = Map.of(
                "notes#1.txt",
                1,
                "it's",
                1,
                "\"my drafts\\\"",
                1,
                "@a --ignore='b c'",
                1,
                "\"open",
                2,
                "'a --ignore 'b'",
                2);
        for (Map.Entry<String, Integer> value : exits.entrySet()) {
            String options = file(
                    "options",
                    "--only setup --ignore " + value.getKey() + " --expect-key " + "0".repeat(64) + " # why");
            assertThat(Run.of("verify", ZEUS, "@" + options).exit())
                    .as(value.getKey())
                    .isEqualTo(value.getValue());
        }
    }

    @Test
    void theRecordedArgumentsNeverNameAFileOfOptions() {
        Run run = Run.of("verify", MIX, "--ignore=@eaDir", "--only", "setup", "--format", "json");
        assertThat(run.json().at("/run/arguments")).map(JsonNode::asText).contains("--ignore=@eaDir");
    }

    @Test
    void eachElectionOfABatchHasItsOwnPins() throws IOException {
        ObjectNode json = new ObjectMapper().createObjectNode();
        json.putObject(folder.relativize(Path.of(ZEUS)).toString()).put("expect-key", ZEUS_KEY);
        json.putObject(MIX)
                .put("test-certificates", true)
                .putArray("expect-election")
                .add("other");
        String pins = file("pins.json", "\uFEFF" + json);
        Run all = Run.of("batch", "--pins", pins, "--only", "setup", "--strict");
        assertThat(verdicts(all.out())).containsExactly("verified", "failed");
        assertThat(all.exit()).isEqualTo(1);
        Run one = Run.of("batch", "--pins", pins, ZEUS + "/", "--only", "setup", "--expect-system", "belenios");
        assertThat(one.json().get("path").asText()).isEqualTo(ZEUS);
        assertThat(one.exit()).isEqualTo(1);
        assertThat(Run.of("batch", "--pins", pins, ZEUS, Run.sample("egk-chain"))
                        .err())
                .contains("no entry for", "egk-chain");
        assertThat(Run.of("batch", "--pins", pins, "--expect-key", ZEUS_KEY).err())
                .contains("--expect-key", "only once");
    }

    @Test
    void aFileOfPinsThatCouldPinLessThanItSeemsToIsRefused() throws IOException {
        for (String content : List.of(
                "",
                "{}",
                "[]",
                "{\"a\":{}} {}",
                "{\"a\":{},\"./a\":{}}",
                "{\"a\":{\"expect-kye\":\"1\"}}",
                "{\"a\":{\"expect-key\":\"12\"}}",
                "{\"a\":{\"expect-key\":null}}",
                "{\"a\":{\"expect-result\":[]}}",
                "{\"a\":{\"expect-election\":\"\"}}",
                "{\"a\":{\"expect-election\":\"x\",\"expect-election\":\"y\"}}",
                "{\"a\":{\"show-personal-data\":true}}")) {
            Run run = Run.of("batch", "--pins", file("pins.json", content));
            assertThat(run.exit()).as(content).isEqualTo(2);
            assertThat(run.out()).as(content).isEmpty();
            assertThat(run.err()).contains("pins.json");
        }
    }

    @Test
    void aBatchWritesOneJunitFileWithEachElectionsSuites() throws Exception {
        Path xml = folder.resolve("all.xml");
        Path lines = folder.resolve("all.jsonl");
        String absent = folder + "/<absent>";
        Run run = Run.of("batch", MIX, absent, "--output", xml.toString(), "--output", lines.toString());
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(verdicts(Files.readString(lines))).containsExactly("verified", "unreadable");
        var root = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(xml.toFile())
                .getDocumentElement();
        assertThat(root.getAttribute("errors")).isEqualTo("1");
        var suites = root.getElementsByTagName("testsuite");
        assertThat(IntStream.range(0, suites.getLength())
                        .mapToObj(i -> suites.item(i)
                                .getAttributes()
                                .getNamedItem("name")
                                .getNodeValue()))
                .contains(MIX + ": verdict", MIX + ": shuffle", absent + ": verdict");
        assertThat(Run.of("batch", MIX, absent, "--format", "junit").out()).isEqualTo(Files.readString(xml));
        assertThat(Run.of("batch", MIX, "--output", folder + "/all.pdf").exit()).isEqualTo(2);
        assertThat(Run.of("batch", MIX, "--output", MIX + "/all.xml").exit()).isEqualTo(2);
    }

    @Test
    void helpShowsOnlyWhatAppliesAndAnExample() {
        Main.commands(Terminal.of(OutputStream.nullOutputStream(), OutputStream.nullOutputStream(), "", Map.of()))
                .getSubcommands()
                .keySet()
                .forEach(name -> assertThat(Run.of(name, "--help").out())
                        .containsPattern("Example:\\R.*scrutineer " + name)
                        .doesNotContain("--version"));
        assertThat(Run.of("ballot", "--help").out())
                .doesNotContain("--only", "--count-as", "--ignore", "--expect-result");
        assertThat(Run.of("explain", "--help").out()).doesNotContain("--only", "--strict", "verified:");
        assertThat(Run.of("generate", "--help").out()).doesNotContain("verified:");
    }
}
