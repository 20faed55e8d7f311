package org.scrutineer.system.zeus;

import static java.math.BigInteger.ONE;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.audit.HashTape;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.Equation;
import org.scrutineer.math.Legend;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.proof.sigma.ChaumPedersen;
import org.scrutineer.proof.sigma.Reply;
import org.scrutineer.proof.sigma.Schnorr;
import org.scrutineer.system.shared.Decoder;
import org.scrutineer.system.shared.Notation;

/**
 * A poll's group, with the Fiat–Shamir challenges and the signatures that are made in it. The hashes follow the source
 * of grnet/zeus. NH is its hash of a list of numbers, and C the challenge of {@link Rule#CURRENT}.
 */
record Cryptosystem(ModularGroup group) implements Notation<BigInteger> {
    /** How the challenge of a proof is made. The document does not say. */
    enum Rule {
        /** g to a hash of the group, the statement and the commitments. It is an element, and serves as an exponent. */
        CURRENT,
        /** SHA-1 of the commitments alone, which lets the prover choose the statement afterwards. */
        OLD;

        static Rule of(BigInteger challenge, List<BigInteger> commitments) {
            return challenge.equals(sha1(commitments)) ? OLD : CURRENT;
        }

        private static BigInteger sha1(List<BigInteger> commitments) {
            String text = commitments.stream().map(BigInteger::toString).collect(Collectors.joining(","));
            return new BigInteger(1, HashTape.hasher("SHA-1").digest(text.getBytes(US_ASCII)));
        }
    }

    private static final Legend KNOWLEDGE = Legend.of("g^f = t · Y^c", "g", "Y", "t");
    private static final Legend OF_KEY = Legend.of("g^f = A · Y^c", "g", "Y", "A");
    private static final Legend OF_FACTOR = Legend.of("α^f = B · d^c", "α", "d", "B");
    private static final Legend SIGNATURE = Legend.of("y^r · r^s = g^c", "y", "r", "g");
    private static final Legend CHALLENGE = Legend.of("c = g^hash", "c", "g");

    record Proof(Rule rule, List<BigInteger> commitments, Reply reply) {}

    @Override
    public Optional<BigInteger> element(JsonTree value) {
        return number(value).filter(group::inRange);
    }

    @Override
    public Optional<BigInteger> number(JsonTree value) {
        return Optional.of(value.integer());
    }

    BigInteger g() {
        return group.generator();
    }

    static Cipher<BigInteger> cipher(Decoder<BigInteger> decoder, JsonTree pair) {
        List<JsonTree> parts = pair.tuple(2);
        return decoder.cipher(parts.get(0), parts.get(1));
    }

    /** The commitments, the challenge and the response of a voter's proof. Adding q would disguise a copied ballot. */
    Proof voterProof(Decoder<BigInteger> decoder, Rule rule, List<JsonTree> values) {
        return proof(decoder, rule, values, group.order());
    }

    /** The same for a trustee, whose browser sends the sum of two reduced numbers as its response. */
    Proof trusteeProof(Decoder<BigInteger> decoder, Rule rule, List<JsonTree> values) {
        return proof(decoder, rule, values, group.order().shiftLeft(1));
    }

    private Proof proof(Decoder<BigInteger> decoder, Rule rule, List<JsonTree> values, BigInteger responseBound) {
        JsonTree challenge = values.get(values.size() - 2);
        return new Proof(
                rule,
                values.subList(0, values.size() - 2).stream()
                        .map(decoder::element)
                        .toList(),
                new Reply(
                        rule == Rule.CURRENT ? decoder.element(challenge) : decoder.scalar(challenge),
                        decoder.below(responseBound, values.getLast())));
    }

    /** g^f = t · Y^c and c = C(Y, t, extra…). Empty if the proof is false on its face. */
    Optional<List<Equation<BigInteger>>> knowledge(BigInteger y, Proof proof, List<BigInteger> extra) {
        BigInteger t = proof.commitments().getFirst();
        List<BigInteger> hashed = Stream.concat(Stream.of(y, t), extra.stream()).toList();
        return withChallenge(
                        List.of(Schnorr.of(g(), y).equation(t, proof.reply()).as(KNOWLEDGE)), proof, hashed)
                .filter(equations -> !y.equals(ONE));
    }

    /** g^f = A · Y^c, α^f = B · d^c and c = C(Y, A, α, d, B). */
    Optional<List<Equation<BigInteger>>> decryption(BigInteger y, BigInteger alpha, BigInteger d, Proof proof) {
        BigInteger a = proof.commitments().get(0);
        BigInteger b = proof.commitments().get(1);
        var both = ChaumPedersen.decrypts(g(), y, alpha, d).equations(a, b, proof.reply());
        return withChallenge(
                List.of(both.get(0).as(OF_KEY), both.get(1).as(OF_FACTOR)), proof, List.of(y, a, alpha, d, b));
    }

    private Optional<List<Equation<BigInteger>>> withChallenge(
            List<Equation<BigInteger>> equations, Proof proof, List<BigInteger> hashed) {
        BigInteger c = proof.reply().c();
        if (proof.rule() == Rule.OLD) {
            return Rule.of(c, proof.commitments()) == Rule.OLD ? Optional.of(equations) : Optional.empty();
        }
        Equation<BigInteger> challenge = isPowerOfG(c, hash(hashed).getBytes(US_ASCII));
        return Optional.of(
                Stream.concat(equations.stream(), Stream.of(challenge)).toList());
    }

    /** y^r · r^s = g^e and e = g^hash(M): ElGamal's signature. */
    List<Equation<BigInteger>> signature(BigInteger y, String message, BigInteger e, BigInteger r, BigInteger s) {
        byte[] digest = HashTape.hasher("SHA-256").digest((hash(List.of()) + "\0" + message).getBytes(UTF_8));
        return List.of(Equation.of(y, r).times(r, s).equalTo(g(), e).build(SIGNATURE), isPowerOfG(e, digest));
    }

    /** NH(p, g, q, …) */
    private String hash(List<BigInteger> numbers) {
        return Hex.hash(Stream.concat(Stream.of(group.modulus(), g(), group.order()), numbers.stream())
                .toList());
    }

    private Equation<BigInteger> isPowerOfG(BigInteger element, byte[] littleEndian) {
        return Equation.of(element)
                .equalTo(g(), new BigInteger(1, org.bouncycastle.util.Arrays.reverse(littleEndian)))
                .build(CHALLENGE);
    }

    /** A vote m is encrypted as whichever of ±(m + 1) is in the group. */
    BigInteger vote(BigInteger beta, BigInteger mask) {
        BigInteger x = group.multiply(beta, group.inverse(mask));
        return (x.compareTo(group.order()) < 0 ? x : group.modulus().subtract(x)).subtract(ONE);
    }
}
