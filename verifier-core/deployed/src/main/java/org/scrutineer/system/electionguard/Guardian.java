package org.scrutineer.system.electionguard;

import java.math.BigInteger;
import java.util.List;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.proof.sigma.Reply;
import org.scrutineer.system.shared.Decoder;

/**
 * A guardian's public record.
 *
 * @param x its sequence order, at which the others' polynomials are evaluated for it
 * @param commitments g to each coefficient of its polynomial
 */
record Guardian(Place place, String id, int x, BigInteger key, List<BigInteger> commitments, List<KeyProof> proofs) {
    /** Schnorr's proof that the guardian knows the logarithm of {@code key}. */
    record KeyProof(BigInteger key, BigInteger commitment, Reply reply) {}

    static Guardian read(EvidenceFile file, Dialect dialect, Decoder<BigInteger> decoder) {
        JsonTree json = JsonTree.record(file.path(), file.content());
        String prefix = dialect.isFirst() ? "election_" : "coefficient_";
        return new Guardian(
                Place.of(file),
                json.string("guardian_id"),
                json.smallInteger("sequence_order"),
                decoder.element(json.get(dialect.isFirst() ? "election_public_key" : "key")),
                json.each(prefix + "commitments", decoder::element),
                json.each(
                        prefix + "proofs",
                        proof -> new KeyProof(
                                decoder.element(proof.get("public_key")),
                                decoder.element(proof.get("commitment")),
                                decoder.reply(proof))));
    }

    /** Whether it has only its key. */
    boolean isBare() {
        return commitments.isEmpty() && proofs.isEmpty();
    }

    /** Whether it has k commitments, the first of which is its key, and a proof about each. */
    boolean hasPolynomial(int quorum) {
        return commitments.size() == quorum
                && commitments.equals(proofs.stream().map(KeyProof::key).toList())
                && commitments.indexOf(key) == 0;
    }
}
