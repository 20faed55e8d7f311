package org.scrutineer.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Drives {@code ballot --stream} as a process of its own, in a small heap. */
@Tag("slow")
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StreamProcessTest {
    private static final String PROOFS = Run.sample("ballot-proofs");
    private static final String IVXV = Run.sample("ivxv-full");
    private static final List<String> BALLOTS = Checkout.read("samples/elections/ballot-proofs/ballots.jsonl")
            .lines()
            .toList();
    private static final JsonNode RESPONSE = Run.parse(Checkout.read("samples/ballots/ivxv-response.json"));

    private Process process;
    private Writer in;
    private BufferedReader out;
    private int answered;

    private void start(String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx200m",
                "-XX:+UseSerialGC",
                "--add-opens=java.base/java.math=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "ballot",
                "--stream"));
        command.addAll(List.of(options));
        process = new ProcessBuilder(command).start();
        assertThat(process.errorReader(UTF_8).lines().anyMatch("scrutineer: ready"::equals))
                .isTrue();
        in = process.outputWriter(UTF_8);
        out = process.inputReader(UTF_8);
    }

    @AfterEach
    void stop() {
        process.destroyForcibly();
    }

    /** The input stays open, so the answer can come only if it does not wait for more. */
    private JsonNode ask(Object line) throws IOException {
        in.write(line + "\n");
        in.flush();
        return answer();
    }

    private JsonNode answer() throws IOException {
        JsonNode answer = Run.parse(out.readLine());
        assertThat(answer.get("index").asInt()).isEqualTo(answered++);
        assertThat(answer.get("reasons").isEmpty())
                .isEqualTo(answer.get("accepted").asBoolean());
        return answer;
    }

    private static ObjectNode ballot(int index) {
        return (ObjectNode) Run.parse(BALLOTS.get(index % BALLOTS.size()));
    }

    private static ObjectNode vote() {
        return RESPONSE.get("result").deepCopy();
    }

    private static void assertRejected(JsonNode answer, String check) {
        assertThat(answer.findValuesAsText("check")).contains(check);
        assertThat(answer.has("error")).isFalse();
    }

    private static void assertError(JsonNode answer, String words) {
        assertThat(answer.get("accepted").asBoolean()).isFalse();
        assertThat(answer.path("error").asText()).contains(words);
    }

    private void assertEndsCleanly() throws Exception {
        in.close();
        assertThat(out.readLine()).isNull();
        assertThat(process.waitFor()).isZero();
        assertThat(process.errorReader(UTF_8).readLine()).isNull();
    }

    @Test
    void answersLoneBallotsRubbishAndABurst() throws Exception {
        start(
                "--key",
                PROOFS + "/key.pem",
                "--parameters",
                PROOFS + "/ballot-proofs.json",
                "--expect-election",
                "DEMO_RANGE");
        assertThat(ask("\uFEFF" + BALLOTS.getFirst() + "\r").toString())
                .isEqualTo("{\"index\":0,\"accepted\":true,\"reasons\":[]}");
        assertRejected(ask(ballot(0).put("voter", "another")), "ballot-proofs.ballot.b1");
        assertRejected(ask(ballot(0).put("proof", "")), "ballot-proofs.ballot.proof-form");
        for (String id : List.of("\"ä\\n\\u001b\"", "123456789012345678901234567890", "{\"session\":[1,null]}")) {
            assertThat(ask(ballot(1).set("id", Run.parse(id))).get("id")).isEqualTo(Run.parse(id));
        }
        assertError(ask(ballot(0).put("list", "9")), "The lists are: 0000.1, 0000.2");
        assertError(ask(ballot(0).put("question", "9")), "The questions are: küsimus-2, question-1.");
        assertError(ask(ballot(0).without("voter")), "voter");
        assertError(ask(vote()), "--trust");
        for (String rubbish : List.of(
                "",
                "rubbish",
                "[]",
                "{\"a\":".repeat(5000),
                "\0\0\0\0",
                BALLOTS.getFirst().repeat(2))) {
            assertError(ask(rubbish), "The line is no ballot.");
        }
        assertThat(ask("{\"id\":7,\"voter\":").get("id").asInt()).isEqualTo(7);

        in.write("{\"id\":8,\"proof\":\"");
        for (int megabytes = 0; megabytes < 250; megabytes++) {
            in.write("A".repeat(1 << 20));
        }
        JsonNode tooLong = ask("\"}");
        assertRejected(tooLong, "line-length");
        assertThat(tooLong.get("id").asInt()).isEqualTo(8);

        CompletableFuture<Void> burst =
                send(700, i -> i % 50 == 7 ? ballot(i).put("voter", "another") : i % 50 == 8 ? "?" : ballot(i));
        for (int i = 0; i < 700; i++) {
            assertThat(answer().get("accepted").asBoolean()).isEqualTo(i % 50 != 7 && i % 50 != 8);
        }
        burst.get();
        in.write(BALLOTS.getLast());
        in.close();
        assertThat(answer().get("accepted").asBoolean()).isTrue();
        assertEndsCleanly();
    }

    private CompletableFuture<Void> send(int count, IntFunction<Object> line) {
        return CompletableFuture.runAsync(
                () -> {
                    try {
                        for (int i = 0; i < count; i++) {
                            in.write(line.apply(i) + "\n");
                        }
                        in.flush();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                task -> Thread.ofPlatform().daemon().start(task));
    }

    @Test
    void checksSignedVotesWithTheirProofs() throws Exception {
        start(
                "--key",
                IVXV + "/RK_LIFTED-pub.pem",
                "--parameters",
                IVXV + "/../../ballots/ivxv-parameters.json",
                "--trust",
                IVXV + "/conf.bdoc");
        assertThat(ask(vote().put("list", "0000.2").put("voter", "15906274476"))
                        .get("accepted")
                        .asBoolean())
                .isTrue();
        assertThat(ask(RESPONSE.<ObjectNode>deepCopy().put("list", "0000.2"))
                        .get("accepted")
                        .asBoolean())
                .isTrue();
        assertRejected(ask(vote().put("list", "0000.1")), "ballot-proofs.ballot.s3");
        assertRejected(ask(vote().put("list", "0000.2").put("voter", "38001085718")), "ivxv.ballot-box.signer");
        assertRejected(ask(vote().put("list", "0000.2").put("Vote", "AAAA")), "ivxv.ballot-box.signature");
        assertError(ask(vote()), "The lists are");
        assertError(ask(vote().put("list", "0000.2").without("Qualification")), "timestamp");
        assertEndsCleanly();
    }

    @Test
    void theKeysOfALineAreNotKept() throws Exception {
        start("--trust", IVXV + "/conf.bdoc");
        for (int i = 0; i < 1_500; i++) {
            assertThat(ask("{\"" + i + "k".repeat(45_000) + "\":0}").has("error"))
                    .isTrue();
        }
        assertEndsCleanly();
    }

    @Test
    void aReaderThatStopsHoldsTheWriterUpAndOneThatLeavesEndsIt() throws Exception {
        start("--trust", IVXV + "/conf.bdoc");
        assertError(ask(ballot(0)), "--key");
        String line = "{\"id\":\"" + "x".repeat(10_000) + "\"}";
        AtomicInteger sent = new AtomicInteger();
        CompletableFuture<Void> flood = send(30_000, i -> {
            sent.set(i);
            return line;
        });
        // In all, more than the heap goes through. The writer never gets further ahead than the queue and one batch.
        for (int i = 0; i < 25_000; i++) {
            assertThat(answer().has("error")).isTrue();
            assertThat(sent.get() - i).isLessThan(1_000);
        }
        out.close();
        assertThat(process.waitFor()).isEqualTo(4);
        assertThat(process.errorReader(UTF_8).lines()).anyMatch(said -> said.contains("Nothing reads the answers"));
        assertThatThrownBy(flood::get).hasRootCauseInstanceOf(IOException.class);
    }
}
