package org.scrutineer.ballot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Zips;

class SignedVoteVerifierTest {
    private static final Path ELECTION = Sample.original("ivxv-full");
    private static final Map<String, byte[]> EXPORT = Zips.unpack(Sample.read(ELECTION.resolve("RK_LIFTED.votes.zip")));
    private static final String RECORD = "votes/15906274476/20260601143757342+0300.";
    private static final String OTHER = "votes/26910012572/20260601112150902+0300.";
    private static final byte[] CONTAINER = EXPORT.get(RECORD + "bdoc");
    private static final BallotVerifier PROOFS = Sample.parsing(() -> BallotVerifier.of(
            Sample.read(ELECTION.resolve("RK_LIFTED-pub.pem")),
            Sample.read(ELECTION.resolve("../../ballots/ivxv-parameters.json"))));
    private static final SignedVoteVerifier BARE = trusting(ELECTION.resolve("conf.bdoc"));
    private static final SignedVoteVerifier WHOLE = BARE.withProofs(PROOFS);

    private static SignedVoteVerifier trusting(Path root) {
        return Sample.parsing(() -> SignedVoteVerifier.trusting(List.of(root)));
    }

    private static SignedVote vote(byte[] container) {
        return SignedVote.of(container).timestamp(EXPORT.get(RECORD + "tspreg")).status(EXPORT.get(RECORD + "ocsp"));
    }

    private static List<String> failing(SignedVoteVerifier verifier, SignedVote vote) {
        return verifier.check(vote).reasons().stream().map(Reason::check).toList();
    }

    @Test
    void eachPartOfAVoteMustHold() {
        SignedVote good = vote(CONTAINER).onList("0000.2");
        assertThat(WHOLE.check(good)).isEqualTo(new SignedVoteResult(List.of(), List.of()));
        assertThat(failing(WHOLE, good.timestamp(EXPORT.get(OTHER + "tspreg"))))
                .containsExactly("ivxv.ballot-box.timestamp");
        assertThat(failing(WHOLE, good.status(EXPORT.get(OTHER + "ocsp")))).containsExactly("ivxv.ballot-box.status");
        assertThat(failing(WHOLE, good.castBy("26910012572"))).containsExactly("ivxv.ballot-box.signer");
        byte[] changed = Zips.changed(
                CONTAINER,
                files -> files.compute("RK_LIFTED.question-1.ballot", (name, bytes) -> Sample.flipped(bytes, 1)));
        assertThat(failing(WHOLE, vote(changed).onList("0000.2"))).containsExactly("ivxv.ballot-box.signature");
        SignedVoteVerifier stranger =
                trusting(Sample.original("ivxv-vote-changed").resolve("conf.bdoc"));
        assertThat(failing(stranger.withProofs(PROOFS), good)).containsExactly("ivxv.ballot-box.timestamp");
    }

    @Test
    void proofsAreNeverPassedOverAndAreOfThisElection() throws SetupException {
        assertThat(failing(BARE, vote(CONTAINER))).containsExactly("ivxv.ballot-box.content");
        Path other = Sample.original("ballot-proofs");
        BallotVerifier elsewhere = BallotVerifier.of(
                Sample.read(other.resolve("key.pem")), Sample.read(other.resolve("ballot-proofs.json")));
        assertThat(failing(BARE.withProofs(elsewhere), vote(CONTAINER).onList("0000.2")))
                .containsExactly("ivxv.ballot-proofs.present");
    }

    @Test
    void aVoteThatUnpacksToFarMoreThanAVoteIsRejectedUnread() {
        byte[] large = Zips.changed(CONTAINER, files -> files.put("RK_LIFTED.question-1.ballot", new byte[129 << 10]));
        assertThat(WHOLE.check(vote(large).onList("0000.2"))
                        .reasons()
                        .getFirst()
                        .message()
                        .render(Locale.ENGLISH))
                .contains("128 KB");
    }

    @Test
    void whatTheProgramLeavesOutIsAnException() {
        Map<SignedVote, String> mistakes = Map.of(
                SignedVote.of(CONTAINER).onList("0000.2"), "without its timestamp",
                vote(CONTAINER), "The lists are: 0000.1, 0000.2.",
                vote(CONTAINER).onList("0000.2").timestamp(new byte[0]), "empty, or exchanged",
                vote(CONTAINER).onList("0000.2").status(EXPORT.get(RECORD + "tspreg")), "empty, or exchanged",
                vote(CONTAINER).onList("0000.2").status(new byte[] {0x30, 3, 10, 1, 3}), "refusal",
                vote(CONTAINER).onList("2"), "The lists are",
                vote(CONTAINER).onList("0000.2").castBy(""), "voter's id");
        mistakes.forEach((vote, words) -> assertThatThrownBy(() -> WHOLE.check(vote))
                .isInstanceOf(ContextException.class)
                .hasMessageContaining(words));
        assertThatThrownBy(() -> BARE.check(vote(CONTAINER).onList("0000.2"))).isInstanceOf(ContextException.class);
        assertThatThrownBy(() -> SignedVoteVerifier.trusting(List.of(Path.of("absent.bdoc"))))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("absent.bdoc");
    }

    @Test
    void aResponseHasOneVoteOrIsRefused() {
        Map.of(
                        "{\"result\":null,\"error\":\"BAD_REQUEST\"}", "answered with an error",
                        "{\"Vote\":\"\",\"result\":{\"Vote\":\"\"}}", "another ballot",
                        "{\"Vote\":\"\",\"ciphertext\":\"\"}", "another ballot",
                        "{\"Vote\":\"\",\"voter\":null}", "would not be applied",
                        "{\"Vote\":\"\",\"Voter\":\"1\"}", "would not be applied",
                        "{\"Vote\":\"\",\"question\":\"1\"}", "would not be applied",
                        "{\"result\":{\"Vote\":\"\",\"list\":\"1\"}}", "would not be applied",
                        "{\"Vote\":\"\",\"voter_id\":\"1\"}", "would not be applied",
                        "{\"Vote\":\"\",\"Qualification\":{\"voter_id\":null}}", "would not be applied",
                        "{}", "has no")
                .forEach((json, words) -> assertThatThrownBy(() -> SignedVote.ofResponse(json.getBytes(UTF_8)))
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageContaining(words));
    }

    @Test
    void whateverAVoterSendsTheAnswerIsAResult() {
        Random random = new Random(1);
        for (int i = 0; i < 300; i++) {
            byte[] damaged = random.nextBoolean()
                    ? Arrays.copyOf(CONTAINER, random.nextInt(CONTAINER.length))
                    : Sample.flipped(CONTAINER, 1 + random.nextInt(CONTAINER.length));
            assertThat(BARE.check(vote(damaged)).isAccepted()).isFalse();
        }
    }

    @Test
    void aRootThatCouldAcceptNoVoteDoesNotOpen(@TempDir Path folder) throws IOException {
        Map<String, byte[]> root = Zips.unpack(Sample.read(ELECTION.resolve("conf.bdoc")));
        for (Map.Entry<String, byte[]> file : root.entrySet()) {
            if (file.getKey().endsWith(".pem")) {
                Files.write(folder.resolve(file.getKey()), file.getValue());
            }
        }
        Files.writeString(
                folder.resolve("ivxv.properties"),
                new String(root.get("ivxv.properties"), UTF_8).replaceAll("(?m)^tsa.*", ""));

        assertThatThrownBy(() -> SignedVoteVerifier.trusting(List.of(folder)))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("no timestamp authority");
    }
}
