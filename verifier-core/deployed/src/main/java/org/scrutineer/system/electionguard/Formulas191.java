package org.scrutineer.system.electionguard;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.audit.Focus;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.Legend;
import org.scrutineer.proof.sigma.ChallengeProof;
import org.scrutineer.proof.sigma.ChaumPedersen;
import org.scrutineer.proof.sigma.Disjunction;
import org.scrutineer.proof.sigma.Reply;

/** Version 1.91, as electionguard-core2 hashes it: the equations of the specification 2.0, with the hash function of 1.1. */
record Formulas191(Dialect dialect, Context context, Focus focus) implements Formulas {
    /** "v2.0" in hex, padded to 32 bytes. */
    private static final String VERSION = "76322E30" + "0".repeat(56);

    private static final List<Legend> OF_SELECTION = List.of(
            Legend.of("g^v_0 · α^c_0 = a_0", "g", "α", "a_0"),
            Legend.of("K^v_0 · β^c_0 = b_0", "K", "β", "b_0"),
            Legend.of("g^v_1 · α^c_1 = a_1", "g", "α", "a_1"),
            Legend.of("K^v_1 · (β/K)^c_1 = b_1", "K", "β", "K", "b_1"));

    /** The makers' code has both orders. */
    @Override
    public List<BigInteger> baseHashes() {
        BigInteger parameters = dialect.hash(
                VERSION, "00", dialect.group().modulus(), dialect.group().order(), g());
        BigInteger manifest = dialect.hash(parameters, "01", context.manifestHash());
        return List.of(
                dialect.hash(parameters, "02", manifest, context.guardians(), context.quorum()),
                dialect.hash(parameters, "02", context.guardians(), context.quorum(), manifest));
    }

    @Override
    public BigInteger extendedHash() {
        return dialect.hash(context.baseHash(), "12", context.key(), context.commitmentHash());
    }

    @Override
    public BigInteger messageBase() {
        return context.key();
    }

    @Override
    public Proof selectionProof(Ballot.Selection selection) {
        Cipher<BigInteger> vote = selection.vote();
        return new Proof.Committed(
                focus.recording(() -> dialect.hash(
                        List.of("21", context.extendedHash(), context.key(), vote.alpha(), vote.beta()),
                        selection.commitments().stream())),
                Formulas.challenges(selection, dialect.group().order()),
                Stream.of(0, 1)
                        .flatMap(j -> Formulas.equations(
                                encrypts(vote, j),
                                negated(Formulas.branch(selection, j)),
                                OF_SELECTION.get(2 * j),
                                OF_SELECTION.get(2 * j + 1))
                                .stream())
                        .toList());
    }

    /**
     * The proof has branches for 0 to L − 1 votes, and none for L. On a ballot that uses all its votes every branch is therefore
     * simulated, and their challenges do not add up. An overvote can carry the same proof.
     */
    @Override
    public Optional<Proof> limitProof(Ballot.LimitProof proof, Cipher<BigInteger> sum, int limit) {
        if (!proof.limit().equals(BigInteger.valueOf(limit))
                || proof.branches().size() != limit
                || !IntStream.range(0, limit)
                        .allMatch(j -> proof.branches().get(j).equals(BigInteger.valueOf(j)))) {
            return Optional.empty();
        }
        ChallengeProof<BigInteger> branches = Disjunction.proof(
                IntStream.range(0, limit).mapToObj(j -> encrypts(sum, j)).toList(),
                proof.replies(),
                dialect.group().order(),
                commitments -> dialect.hash(
                        context.extendedHash(),
                        "21",
                        context.key(),
                        sum.alpha(),
                        sum.beta(),
                        IntStream.range(0, limit)
                                .mapToObj(j -> commitments.subList(2 * j, 2 * j + 2))
                                .toList()));
        return Optional.of(new Proof.Compact(
                new ChallengeProof<>(branches.commitments(), branches.hash(), proof.challenge(), branches.legends()),
                !branches.challenge().equals(proof.challenge())));
    }

    /** That the ciphertext (A, B) decrypts to T, proved by the guardians together. The challenge takes in one value at a time. */
    Proof decryptionProof(Cipher<BigInteger> cipher, BigInteger plaintext, Transcript proof) {
        BigInteger factor =
                dialect.group().multiply(cipher.beta(), dialect.group().inverse(plaintext));
        return new Proof.Committed(
                focus.recording(() -> {
                    BigInteger hash = dialect.hash("30");
                    for (BigInteger value : List.of(
                            context.extendedHash(),
                            context.key(),
                            cipher.alpha(),
                            cipher.beta(),
                            proof.a(),
                            proof.b(),
                            factor)) {
                        hash = dialect.hash(hash, value);
                    }
                    return hash;
                }),
                List.of(proof.reply().c()),
                Formulas.equations(
                        ChaumPedersen.decrypts(g(), context.key(), cipher.alpha(), factor),
                        negated(proof),
                        Legend.of("g^v · K^c = a", "g", "K", "a"),
                        Legend.of("A^v · M^c = b", "A", "M", "b")));
    }

    /** Here the prover subtracts c times the secret, where 1.x adds it. */
    private static Transcript negated(Transcript proof) {
        return new Transcript(
                proof.a(),
                proof.b(),
                new Reply(proof.reply().c().negate(), proof.reply().s()));
    }

    private ChaumPedersen<BigInteger> encrypts(Cipher<BigInteger> cipher, int votes) {
        return ChaumPedersen.encrypts(g(), context.key(), cipher, context.key(), votes);
    }

    @Override
    public BigInteger selectionHash(Ballot.Selection selection) {
        return dialect.hash(selection.vote().alpha(), selection.vote().beta());
    }

    @Override
    public BigInteger contestHash(Ballot.Contest contest) {
        return dialect.hash(
                List.of(context.extendedHash(), "23", contest.label().order(), context.key()),
                contest.selections().stream().map(Ballot.Selection::hash));
    }

    @Override
    public BigInteger ballotHash(Ballot ballot) {
        return dialect.hash(
                List.of(context.extendedHash(), "24", Optional.empty()),
                ballot.contests().stream().map(Ballot.Contest::hash));
    }

    @Override
    public BigInteger code(Ballot ballot) {
        return ballot.hash();
    }

    private BigInteger g() {
        return dialect.group().generator();
    }
}
