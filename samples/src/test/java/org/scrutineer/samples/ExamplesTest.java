package org.scrutineer.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.scrutineer.ballot.Ballot;
import org.scrutineer.ballot.BallotVerifier;
import org.scrutineer.ballot.ContextException;
import org.scrutineer.ballot.SignedVoteVerifier;

/** Uses the exported API alone, so that it runs as well in a project outside the checkout. */
class ExamplesTest {
    private static final Path SAMPLES = Path.of(System.getProperty("project.root"), "samples");
    private static final Path PROOFS = SAMPLES.resolve("elections/ballot-proofs");
    private static final Path KEY = SAMPLES.resolve("elections/ivxv-full/RK_LIFTED-pub.pem");
    private static final Path TRUST = SAMPLES.resolve("elections/ivxv-full/conf.bdoc");
    private static final Path PARAMETERS = SAMPLES.resolve("ballots/ivxv-parameters.json");
    private static final Path RESPONSE = SAMPLES.resolve("ballots/ivxv-response.json");
    private static final String VOTER = "15906274476";
    private static final String LIST = "0000.2";

    private static String member(String json, String name) {
        return json.replaceFirst("(?s).*\"" + name + "\":\"([^\"]*)\".*", "$1");
    }

    private static byte[] bytes(String json, String name) {
        return Base64.getDecoder().decode(member(json, name));
    }

    @Test
    void verifiesAPinnedElection() {
        Path folder = SAMPLES.resolve("elections/zeus-scores");
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(text, true, UTF_8);
        assertThat(VerifyElection.run(folder, "cab5a8d604bb25515e4712e3bf6cba04be26adb9ebedadf07d015088f14558b5", out))
                .isZero();
        assertThat(text.toString(UTF_8)).startsWith("VERIFIED");
        assertThat(VerifyElection.run(folder, "0".repeat(64), out)).isEqualTo(1);
    }

    @Test
    void splitsABox() throws Exception {
        List<String> lines = Files.readAllLines(PROOFS.resolve("ballots.jsonl"));
        List<Ballot> box = IntStream.range(0, 3)
                .mapToObj(i -> Ballot.castBy(member(lines.get(i == 1 ? 0 : i), "voter"))
                        .onList(member(lines.get(i), "list"))
                        .forQuestion(member(lines.get(i), "question"))
                        .ciphertext(bytes(lines.get(i), "ciphertext"))
                        .proof(bytes(lines.get(i), "proof")))
                .toList();
        List<Ballot> accepted = new ArrayList<>();
        Map<Ballot, List<String>> rejected = new HashMap<>();
        new ProcessingStep(PROOFS.resolve("key.pem"), PROOFS.resolve("ballot-proofs.json"))
                .split(box.stream(), accepted::add, rejected::put);
        assertThat(accepted).containsExactly(box.get(0), box.get(2));
        assertThat(rejected).containsOnlyKeys(box.get(1));
        assertThat(rejected.get(box.get(1))).contains("ballot-proofs.ballot.b1", "ballot-proofs.ballot.s3");
    }

    @Test
    void aCollectorsOwnMistakeIsAnExceptionAndAVotersRubbishIsARejection() throws Exception {
        Collector collector = new Collector(PROOFS.resolve("key.pem"), PROOFS.resolve("ballot-proofs.json"), TRUST);
        String line = Files.readAllLines(PROOFS.resolve("ballots.jsonl")).getFirst();
        String voter = member(line, "voter");
        byte[] ciphertext = bytes(line, "ciphertext");
        byte[] proof = bytes(line, "proof");
        assertThat(collector.checkProof(voter, "0000.1", "question-1", ciphertext, proof))
                .isEmpty();
        assertThat(collector.checkProof(voter, "0000.1", "question-1", ciphertext, new byte[5_000_000]))
                .containsExactly("ballot-proofs.ballot.proof-form");
        for (List<String> ids : List.of(
                List.of(voter, "question-1", "0000.1"),
                List.of("0000.1", voter, "question-1"),
                List.of("0000.1", "question-1", voter),
                List.of("question-1", voter, "0000.1"))) {
            assertThatThrownBy(() -> collector.checkProof(ids.get(0), ids.get(1), ids.get(2), ciphertext, proof))
                    .isInstanceOf(ContextException.class)
                    .hasMessageContaining("The lists are: 0000.1, 0000.2")
                    .hasMessageNotContaining(voter);
        }
        assertThatThrownBy(() -> collector.checkProof("question-1", "0000.1", voter, ciphertext, proof))
                .isInstanceOf(ContextException.class)
                .hasMessageEndingWith("The questions are: küsimus-2, question-1.");
    }

    @Test
    void aCollectorChecksASignedVoteFromItsBytes() throws Exception {
        Collector collector = new Collector(KEY, PARAMETERS, TRUST);
        String json = Files.readString(RESPONSE);
        byte[] container = bytes(json, "Vote");
        byte[] tspreg = bytes(json, "tspreg");
        byte[] ocsp = bytes(json, "ocsp");
        assertThat(collector.checkVote(VOTER, LIST, container, tspreg, ocsp)).isEmpty();
        assertThat(collector.checkVote("38001085718", LIST, container, tspreg, ocsp))
                .containsExactly("ivxv.ballot-box.signer");
        assertThat(collector.checkVote(VOTER, "0000.1", container, tspreg, ocsp))
                .contains("ballot-proofs.ballot.b1");
        assertThat(collector.checkVote(VOTER, LIST, ocsp, tspreg, ocsp)).containsExactly("ivxv.ballot-box.signature");
    }

    @Test
    void anAppShowsTheCandidateOfANumber() throws Exception {
        BallotVerifier proofs = BallotVerifier.of(Files.readAllBytes(KEY), Files.readAllBytes(PARAMETERS));
        VerificationApp app = new VerificationApp(
                proofs, SignedVoteVerifier.trusting(List.of(TRUST)).withProofs(proofs));
        byte[] response = Files.readAllBytes(RESPONSE);
        assertThat(app.describe(response, LIST, 5001)).isEqualTo("Your vote is for 0000.108");
        assertThat(app.describe(response, LIST, 5005)).isEqualTo("Your vote is for 0000.107");
        assertThat(app.describe(response, LIST, 5000)).isEqualTo("Your vote is invalid");
        assertThat(app.describe(response, LIST, 5006)).isEqualTo("Your vote is invalid");
        assertThat(app.describe(response, "0000.1", 101)).isEqualTo("Your vote is invalid");
        assertThatThrownBy(() -> proofs.choice("9", 101)).isInstanceOf(ContextException.class);
        assertThat(proofs.lists()).containsExactly("0000.1", LIST);
        assertThat(proofs.questions()).containsExactly("question-1");
    }
}
