package org.scrutineer.ballot;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.system.ivxv.container.VoteChecker;

/**
 * Checks IVXV's signed votes from their bytes: the signature, and that its certificate was trusted and good at the time of the
 * timestamp. It does not check that the voter is eligible, that the collector registered the vote, or when voting was open.
 *
 * <pre>{@code
 * SignedVoteVerifier verifier = SignedVoteVerifier.trusting(List.of(Path.of("conf.bdoc"))).withProofs(ballotVerifier);
 * SignedVoteResult result = verifier.check(SignedVote.of(container).timestamp(tspreg).status(ocsp).onList(list));
 * }</pre>
 *
 * It is thread-safe, works on the calling thread, and logs nothing. Whatever bytes a voter sent, the answer is a result.
 */
public final class SignedVoteVerifier {
    private final VoteChecker checker;
    private final Optional<BallotVerifier> proofs;

    private SignedVoteVerifier(VoteChecker checker, Optional<BallotVerifier> proofs) {
        this.checker = checker;
        this.proofs = proofs;
    }

    /**
     * A verifier for an election without ballot proofs. It does not check which election a vote's ballots are for.
     *
     * @param certificates a container like {@code conf.bdoc}, an {@code ivxv.properties} with its certificates beside it, or
     *     certificates alone. All of them are trusted, and no others.
     * @throws SetupException if they are unreadable, or lack a certification authority or a timestamp authority
     */
    public static SignedVoteVerifier trusting(List<Path> certificates) throws SetupException {
        if (certificates.isEmpty()) {
            throw new IllegalArgumentException("name at least one file of certificates");
        }
        try {
            return new SignedVoteVerifier(VoteChecker.trusting(certificates), Optional.empty());
        } catch (UnreadableException e) {
            throw new SetupException(Message.of("stream.bad-file", e.file(), e.reason()), List.of());
        }
    }

    /** A verifier that also demands that a vote holds only ballots of that election, each with a good proof for its signer. */
    public SignedVoteVerifier withProofs(BallotVerifier verifier) {
        return new SignedVoteVerifier(checker.withProofs(verifier.parameters()), Optional.of(verifier));
    }

    /**
     * Checks one vote.
     *
     * @throws ContextException if its timestamp or its status is absent or no such thing; if it has no list of the election, where proofs are
     *     checked; or if it has a list, where they are not
     */
    public SignedVoteResult check(SignedVote vote) {
        ContextException.throwIfAny(checker.mistakeIn(vote.parts()));
        VoteChecker.Opened opened = checker.open(vote.parts());
        if (opened.flaw().isPresent()) {
            VoteChecker.Flaw flaw = opened.flaw().get();
            return new SignedVoteResult(List.of(new Reason(flaw.check().id(), flaw.reason())), List.of());
        }
        List<Reason> reasons = proofs.stream()
                .flatMap(verifier -> verifier.reasonsAgainst(opened.ballots()).stream())
                .toList();
        return new SignedVoteResult(reasons, opened.doubts());
    }
}
