package org.scrutineer.system.electionguard;

import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.Focus;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.Equation;
import org.scrutineer.math.Legend;
import org.scrutineer.proof.sigma.ChaumPedersen;
import org.scrutineer.proof.sigma.Reply;

/** What the two versions hash and prove differently. A hash of hashes takes them as the ballot states them. Thread-safe. */
sealed interface Formulas permits Formulas1, Formulas191 {
    static Formulas of(Dialect dialect, Context context, Focus focus) {
        return dialect.isFirst() ? new Formulas1(dialect, context, focus) : new Formulas191(dialect, context, focus);
    }

    /** Each value that Q may have. */
    List<BigInteger> baseHashes();

    /** Q′ */
    BigInteger extendedHash();

    /** G, where the vote m is encrypted as (g^ξ, K^ξ · G^m). */
    BigInteger messageBase();

    /** That the selection holds 0 or 1. */
    Proof selectionProof(Ballot.Selection selection);

    /** That the product of a contest's votes keeps to the limit. Empty if the proof is not laid out for that limit. */
    Optional<Proof> limitProof(Ballot.LimitProof proof, Cipher<BigInteger> sum, int limit);

    BigInteger selectionHash(Ballot.Selection selection);

    BigInteger contestHash(Ballot.Contest contest);

    BigInteger ballotHash(Ballot ballot);

    BigInteger code(Ballot ballot);

    /** The challenge as the selection's proof states it, and as the sum of its two branches'. */
    static List<BigInteger> challenges(Ballot.Selection selection, BigInteger q) {
        return List.of(
                selection.challenge(),
                selection.replies().stream()
                        .map(Reply::c)
                        .reduce(ZERO, BigInteger::add)
                        .mod(q));
    }

    /** The two equations of a proof, in these symbols. Each has its base, its value and its commitment, in that order. */
    static List<Equation<BigInteger>> equations(
            ChaumPedersen<BigInteger> claim, Transcript proof, Legend first, Legend second) {
        List<Equation<BigInteger>> both = claim.equations(proof.a(), proof.b(), proof.reply());
        return List.of(both.getFirst().as(first), both.getLast().as(second));
    }

    /** Branch j of a selection's proof. */
    static Transcript branch(Ballot.Selection selection, int j) {
        return new Transcript(
                selection.commitments().get(2 * j),
                selection.commitments().get(2 * j + 1),
                selection.replies().get(j));
    }
}
