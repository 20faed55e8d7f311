package org.scrutineer.system.electionguard;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.HashTape;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.Legend;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.proof.sigma.ChaumPedersen;

/**
 * The specifications 0.95 to 1.1, as electionguard-python hashes them. No challenge covers K, a guardian's key or a limit. The
 * proofs are sound all the same, because Q′ covers the manifest and every commitment, and the setup ties the keys to those.
 */
record Formulas1(Dialect dialect, Context context, Focus focus) implements Formulas {
    private static final List<Legend> OF_SELECTION = List.of(
            Legend.of("g^v_0 = a_0 · α^c_0", "g", "α", "a_0"),
            Legend.of("K^v_0 = b_0 · β^c_0", "K", "β", "b_0"),
            Legend.of("g^v_1 = a_1 · α^c_1", "g", "α", "a_1"),
            Legend.of("K^v_1 = b_1 · (β/g)^c_1", "K", "β", "g", "b_1"));

    @Override
    public List<BigInteger> baseHashes() {
        ModularGroup group = dialect.group();
        return List.of(dialect.hash(
                group.modulus(), group.order(), g(), context.guardians(), context.quorum(), context.manifestHash()));
    }

    @Override
    public BigInteger extendedHash() {
        return dialect.hash(context.baseHash(), context.commitmentHash());
    }

    @Override
    public BigInteger messageBase() {
        return g();
    }

    @Override
    public Proof selectionProof(Ballot.Selection selection) {
        return new Proof.Committed(
                challenge(selection.vote(), selection.commitments()),
                Formulas.challenges(selection, dialect.group().order()),
                Stream.of(0, 1)
                        .flatMap(j -> Formulas.equations(
                                encrypts(selection.vote(), j),
                                Formulas.branch(selection, j),
                                OF_SELECTION.get(2 * j),
                                OF_SELECTION.get(2 * j + 1))
                                .stream())
                        .toList());
    }

    /** With its placeholders, a contest holds exactly as many votes as its limit. */
    @Override
    public Optional<Proof> limitProof(Ballot.LimitProof proof, Cipher<BigInteger> sum, int limit) {
        if (!proof.limit().equals(BigInteger.valueOf(limit))) {
            return Optional.empty();
        }
        return Optional.of(new Proof.Committed(
                challenge(sum, proof.commitments()),
                List.of(proof.challenge()),
                Formulas.equations(
                        encrypts(sum, limit),
                        new Transcript(
                                proof.commitments().getFirst(),
                                proof.commitments().getLast(),
                                proof.replies().getFirst()),
                        Legend.of("g^v = a · A^c", "g", "A", "a"),
                        Legend.of("K^v = b · (B/g^L)^c", "K", "B", "g", "b"))));
    }

    /** That the share M is A^x, where the key Y is g^x. */
    Proof shareProof(Cipher<BigInteger> cipher, BigInteger key, BigInteger share, Transcript proof) {
        return new Proof.Committed(
                challenge(cipher, List.of(proof.a(), proof.b(), share)),
                List.of(proof.reply().c()),
                Formulas.equations(
                        ChaumPedersen.decrypts(g(), key, cipher.alpha(), share),
                        proof,
                        Legend.of("g^v = a · Y^c", "g", "Y", "a"),
                        Legend.of("A^v = b · M^c", "A", "M", "b")));
    }

    private HashTape.Recording<BigInteger> challenge(Cipher<BigInteger> cipher, List<BigInteger> rest) {
        return focus.recording(
                () -> dialect.hash(List.of(context.extendedHash(), cipher.alpha(), cipher.beta()), rest.stream()));
    }

    private ChaumPedersen<BigInteger> encrypts(Cipher<BigInteger> cipher, int votes) {
        return ChaumPedersen.encrypts(g(), context.key(), cipher, g(), votes);
    }

    @Override
    public BigInteger selectionHash(Ballot.Selection selection) {
        return dialect.hash(
                selection.label().id(),
                selection.label().description(),
                selection.vote().parts());
    }

    @Override
    public BigInteger contestHash(Ballot.Contest contest) {
        return dialect.hash(
                List.of(contest.label().id(), contest.label().description()),
                contest.selections().stream().map(Ballot.Selection::hash));
    }

    @Override
    public BigInteger ballotHash(Ballot ballot) {
        return dialect.hash(
                List.of(ballot.id(), ballot.manifestHash()),
                ballot.inSequence().stream().map(Ballot.Contest::hash));
    }

    @Override
    public BigInteger code(Ballot ballot) {
        Ballot.Link link = ballot.link().orElseThrow();
        return dialect.hash(link.seed(), new Dialect.Decimal(link.timestamp()), ballot.hash());
    }

    private BigInteger g() {
        return dialect.group().generator();
    }
}
