package org.scrutineer.system.swisspost;

import static org.scrutineer.system.shared.Outcome.reportedAs;
import static org.scrutineer.system.swisspost.SwissCheck.DECRYPTION_GAMMA;
import static org.scrutineer.system.swisspost.SwissCheck.DECRYPTION_PROOF;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.scrutineer.audit.Place;
import org.scrutineer.math.Chunk;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.sigma.ChallengeProof;
import org.scrutineer.system.shared.ClaimQueue;
import org.scrutineer.system.shared.JsonPart;
import org.scrutineer.system.shared.Rows;

/** Verifies that one step took its share of the key off each of its shuffled ciphertexts. */
final class DecryptionStage {
    /** The proofs of a smaller box wait for others, since they cost less side by side. */
    private static final int LARGE_BOX = 64;

    private final Setup setup;
    private final ClaimQueue<ChallengeProof<BigInteger>> queue;
    private final Decryption decryption;

    DecryptionStage(Setup setup) {
        this.setup = setup;
        this.queue = ClaimQueue.ofProofs(setup.engine());
        this.decryption = new Decryption(setup.group());
    }

    void verify(Step step, Rows<BigInteger> results) {
        Rows<BigInteger> output = step.output();
        int width = step.width();
        Lists lists = new Lists(setup, Stage.DECRYPTION);
        JsonPart list = lists.ofLength(step.decryption().get("decryptionProofs"), output.size());
        Rows<BigInteger> proofs = lists.rows(
                list,
                width + 1,
                (decoder, proof) -> Stream.concat(Stream.of(proof.get("e")), proof.list("z").stream())
                        .map(decoder::scalar)
                        .toList());

        setup.audit().begin(Stage.DECRYPTION, output.size(), 4.0 * width * output.size());

        List<BigInteger> key = setup.shares().get(step.number() - 1);
        List<String> label = step.isLast()
                ? List.of(setup.event(), step.payload().owner(), "MixDecOffline")
                : List.of(setup.event(), step.payload().owner(), "MixDecOnline", Integer.toString(step.number()));
        for (Chunk chunk : output.chunks()) {
            List<List<BigInteger>> ciphertexts = output.read(chunk);
            List<List<BigInteger>> decrypted = results.read(chunk);
            List<List<BigInteger>> replies = proofs.read(chunk);
            List<ChallengeProof<BigInteger>> stated = setup.engine().workers().map(chunk.size(), i -> {
                List<BigInteger> message = decrypted.get(i).subList(results.width() - width, results.width());
                return decryption.proof(key, ciphertexts.get(i), message, replies.get(i), label);
            });
            for (int i = 0; i < chunk.size(); i++) {
                Place place = list.place().at((long) chunk.from() + i);
                if (!step.isLast()) {
                    setup.audit()
                            .expectSame(
                                    decrypted.get(i).getFirst(),
                                    ciphertexts.get(i).getFirst(),
                                    DECRYPTION_GAMMA,
                                    place);
                }
                queue.add(
                        stated.get(i),
                        reportedAs(setup.audit(), DECRYPTION_PROOF, place).revealingPlaintext(step.isLast()));
            }
        }
        if (output.size() >= LARGE_BOX) {
            settle();
        }
    }

    /** Decides the proofs that wait. */
    void settle() {
        queue.settle();
    }
}
