package org.scrutineer.system.swisspost;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.math.Legend;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.math.Numbers;
import org.scrutineer.math.Term;
import org.scrutineer.proof.sigma.ChallengeProof;
import org.scrutineer.proof.sigma.Reply;
import org.scrutineer.proof.sigma.Schnorr;

/**
 * The proofs about keys and votes, from Swiss Post's Crypto-Primitives Specification 1.5.2. Each publishes its challenge e,
 * the hash of the public values, the statement, the commitments t, and its name with a label. The caller has admitted every
 * value.
 */
public record Proofs(ModularGroup group) {
    private static final List<Legend> OF_KEY = List.of(Legend.of("g^z · y^(−e)", "g", "y"));
    private static final List<Legend> OF_POWERS = List.of(Legend.of("B^z · Y^(−e)", "B", "Y"));
    private static final List<Legend> OF_EQUALITY = List.of(
            Legend.of("g^z_0 · γ^(−e)", "g", "γ"),
            Legend.of("g^z_1 · γ′^(−e)", "g", "γ′"),
            Legend.of("h^z_0 · (φ/φ′)^(−e) · h′^(−z_1)", "h", "φ/φ′", "h′"));

    /**
     * That two ciphertexts [γ, φ] and [γ′, φ′] under the keys h and h′ hold one plaintext.
     *
     * @param keys h and h′
     */
    public record Equality(List<BigInteger> first, List<BigInteger> second, List<BigInteger> keys) {}

    /** That the prover knows the logarithm of y: t = g^z · y^(−e). */
    ChallengeProof<BigInteger> schnorr(BigInteger y, Reply reply, Object label) {
        return new ChallengeProof<>(
                List.of(commitment(group.generator(), y, reply.c(), reply.s())),
                t -> schnorrChallenge(y, t.getFirst(), label),
                reply.c(),
                OF_KEY);
    }

    public BigInteger schnorrChallenge(BigInteger y, BigInteger t, Object label) {
        return RecursiveHash.SHA3.number(List.of(Numerals.numbers(group), y, t, named(label, "SchnorrProof")));
    }

    /** That each Y_i is B_i to one exponent: t_i = B_i^z · Y_i^(−e). */
    ChallengeProof<BigInteger> exponentiation(List<BigInteger> bases, List<BigInteger> y, Reply reply, Object label) {
        return new ChallengeProof<>(
                IntStream.range(0, bases.size())
                        .mapToObj(i -> commitment(bases.get(i), y.get(i), reply.c(), reply.s()))
                        .toList(),
                t -> exponentiationChallenge(bases, y, t, label),
                reply.c(),
                OF_POWERS);
    }

    public BigInteger exponentiationChallenge(
            List<BigInteger> bases, List<BigInteger> y, List<BigInteger> t, Object label) {
        return RecursiveHash.SHA3.number(
                List.of(List.of(group.modulus(), group.order(), bases), y, t, named(label, "ExponentiationProof")));
    }

    /** t = [g^(z_0) · γ^(−e), g^(z_1) · γ′^(−e), h^(z_0) · h′^(−z_1) · (φ/φ′)^(−e)]. */
    ChallengeProof<BigInteger> equality(Equality claim, BigInteger e, List<BigInteger> z, Object label) {
        List<BigInteger> y = statement(claim);
        List<Term<BigInteger>> third = commitment(claim.keys().getFirst(), y.get(2), e, z.getFirst());
        third.add(new Term<>(claim.keys().getLast(), z.getLast().negate().mod(group.order())));
        return new ChallengeProof<>(
                List.of(
                        commitment(group.generator(), y.get(0), e, z.getFirst()),
                        commitment(group.generator(), y.get(1), e, z.getLast()),
                        third),
                t -> equalityChallenge(claim, t, label),
                e,
                OF_EQUALITY);
    }

    public BigInteger equalityChallenge(Equality claim, List<BigInteger> t, Object label) {
        return RecursiveHash.SHA3.number(List.of(
                Stream.concat(Numerals.numbers(group).stream(), claim.keys().stream())
                        .toList(),
                statement(claim),
                t,
                named(
                        label,
                        "PlaintextEqualityProof",
                        claim.first().getLast(),
                        claim.second().getLast())));
    }

    /** [γ, γ′, φ/φ′]. */
    private List<BigInteger> statement(Equality claim) {
        return List.of(
                claim.first().getFirst(),
                claim.second().getFirst(),
                group.multiply(
                        claim.first().getLast(), Numbers.inverse(claim.second().getLast(), group.modulus())));
    }

    /** The label of both proofs of a vote: its card, its set's hash, and every number of the vote and of its return codes. */
    public static List<String> voteLabel(String card, String setHash, List<BigInteger> vote, List<BigInteger> codes) {
        return Stream.concat(
                        Stream.of("CreateVote", card, setHash),
                        Stream.concat(vote.stream(), codes.stream()).map(BigInteger::toString))
                .toList();
    }

    /**
     * Ties a vote's proofs to its card set and to the keys.
     *
     * @param table for each option: v, its prime, σ and τ
     */
    public String setHash(
            String event,
            String set,
            List<List<Object>> table,
            List<BigInteger> electionKey,
            List<BigInteger> codeKey) {
        List<Object> values = new ArrayList<>(List.of("EncryptionParameters"));
        values.addAll(Numerals.numbers(group));
        values.addAll(List.of("ElectionEventContext", event, set));
        List<String> columns =
                List.of("ActualVotingOptions", "EncodedVotingOptions", "SemanticInformation", "CorrectnessInformation");
        for (int column = 0; column < columns.size(); column++) {
            values.add(columns.get(column));
            for (List<Object> entry : table) {
                values.add(entry.get(column));
            }
        }
        values.add("ELpk");
        values.addAll(electionKey);
        values.add("pkCCR");
        values.addAll(codeKey);
        return RecursiveHash.SHA3.text(values);
    }

    private static List<Term<BigInteger>> commitment(BigInteger base, BigInteger value, BigInteger e, BigInteger z) {
        return Schnorr.of(base, value).commitment(new Reply(e.negate(), z));
    }

    /** An empty label is left out. */
    static List<Object> named(Object label, Object... before) {
        return Stream.concat(Stream.of(before), Stream.of(label).filter(one -> !one.equals(List.of())))
                .toList();
    }
}
