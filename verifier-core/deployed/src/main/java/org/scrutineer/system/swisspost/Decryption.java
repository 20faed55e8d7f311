package org.scrutineer.system.swisspost;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.scrutineer.math.Legend;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.math.Scalars;
import org.scrutineer.math.Term;
import org.scrutineer.proof.sigma.ChallengeProof;
import org.scrutineer.proof.sigma.Reply;
import org.scrutineer.proof.sigma.Schnorr;

/**
 * The proof that M is what a key share makes of [γ, φ]: for each component j, K_j = g^x and φ_j / M_j = γ^x with one x.
 * This is Algorithm 10.6 of Swiss Post's Crypto-Primitives Specification 1.5.2.
 *
 * <pre>
 * Y = [K_0, …, φ_0 / M_0, …]
 * t = [g^(z_j) · K_j^(−e), …, γ^(z_j) · (φ_j / M_j)^(−e), …]
 * e = H([p, q, g, γ], Y, t, ["DecryptionProof", φ, M, label])
 * </pre>
 */
public record Decryption(ModularGroup group) {
    private static final List<Legend> LEGENDS =
            List.of(Legend.of("g^z · pk^(−e)", "g", "pk"), Legend.of("γ^z · (φ/m)^(−e)", "γ", "φ/m"));

    /** {@code reply} is [e, z_0, …]. The key may be longer than the message. */
    ChallengeProof<BigInteger> proof(
            List<BigInteger> key,
            List<BigInteger> ciphertext,
            List<BigInteger> message,
            List<BigInteger> reply,
            List<String> label) {
        int width = message.size();
        BigInteger e = reply.getFirst();
        List<BigInteger> inverses = Scalars.inverses(message, group.modulus());
        List<BigInteger> y = new ArrayList<>(key.subList(0, width));
        for (int j = 0; j < width; j++) {
            y.add(group.multiply(ciphertext.get(j + 1), inverses.get(j)));
        }
        List<List<Term<BigInteger>>> commitments = IntStream.range(0, 2 * width)
                .mapToObj(j -> Schnorr.of(j < width ? group.generator() : ciphertext.getFirst(), y.get(j))
                        .commitment(new Reply(e.negate(), reply.get(1 + j % width))))
                .toList();
        return new ChallengeProof<>(
                commitments,
                t -> challenge(ciphertext, message, y, t, label),
                e,
                width == 1 ? LEGENDS : legends(width));
    }

    private static List<Legend> legends(int width) {
        return IntStream.range(0, 2 * width)
                .mapToObj(j -> LEGENDS.get(j / width))
                .toList();
    }

    public BigInteger challenge(
            List<BigInteger> ciphertext,
            List<BigInteger> message,
            List<BigInteger> y,
            List<BigInteger> t,
            List<String> label) {
        List<Object> context =
                Proofs.named(label, "DecryptionProof", ciphertext.subList(1, ciphertext.size()), message);
        return RecursiveHash.SHA3.number(List.of(
                List.of(group.modulus(), group.order(), group.generator(), ciphertext.getFirst()), y, t, context));
    }
}
