package org.scrutineer.ballot;

import static java.util.Objects.requireNonNull;

import org.scrutineer.system.ballots.Submission;

/**
 * One encrypted vote with its proof. Immutable.
 *
 * <pre>{@code
 * Ballot ballot = Ballot.castBy(voter).onList(list).forQuestion(question).ciphertext(ciphertext).proof(proof);
 * }</pre>
 *
 * The steps compile only in this order, and only if none is left out. The voter, the list and the question must come from the
 * election's own records, never from what the voter sent.
 */
public final class Ballot {
    private final Submission submission;

    /** The step that takes the list. */
    public interface NeedsList {
        /** The id of the voter's choice list: one of {@link BallotVerifier#lists}. */
        NeedsQuestion onList(String list);
    }

    /** The step that takes the question. */
    public interface NeedsQuestion {
        /** The id of the question: one of {@link BallotVerifier#questions}. */
        NeedsCiphertext forQuestion(String question);
    }

    /** The step that takes the ciphertext. */
    public interface NeedsCiphertext {
        /** Its DER, as the voter sent it. */
        NeedsProof ciphertext(byte[] der);
    }

    /** The last step. */
    public interface NeedsProof {
        /** Its DER, as the voter sent it. */
        Ballot proof(byte[] der);
    }

    /** Starts a ballot, with the id under which its voter was authenticated. */
    public static NeedsList castBy(String voter) {
        return list -> question -> ciphertext -> proof -> new Ballot(voter, list, question, ciphertext, proof);
    }

    /**
     * All the steps of {@link #castBy} at once. Ids in another order make {@link BallotVerifier#check(Ballot)} throw a {@link
     * ContextException}, since the list or the question is then none of the election's.
     */
    public Ballot(String voter, String list, String question, byte[] ciphertext, byte[] proof) {
        this.submission = new Submission(
                requireNonNull(voter),
                requireNonNull(list),
                requireNonNull(question),
                ciphertext.clone(),
                proof.clone());
    }

    /** The id of its voter. */
    public String voter() {
        return submission.voter();
    }

    /** The id of the voter's choice list. */
    public String list() {
        return submission.list();
    }

    /** The id of its question. */
    public String question() {
        return submission.question();
    }

    /** A copy of the ciphertext's DER. */
    public byte[] ciphertext() {
        return submission.ciphertext().clone();
    }

    /** A copy of the proof's DER. */
    public byte[] proof() {
        return submission.proof().clone();
    }

    Submission submission() {
        return submission;
    }
}
