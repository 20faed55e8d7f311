package org.scrutineer.samples;

import java.util.Optional;
import org.scrutineer.ballot.BallotVerifier;
import org.scrutineer.ballot.SignedVote;
import org.scrutineer.ballot.SignedVoteVerifier;

/** An example of the library in the app with which a voter checks what the collector has stored. */
public record VerificationApp(BallotVerifier proofs, SignedVoteVerifier votes) {
    /**
     * What to show the voter.
     *
     * @param response what IVXV's verification service answered
     * @param number what the app found in that vote's ciphertext, with the randomness from the voter's QR code
     */
    public String describe(byte[] response, String list, int number) {
        boolean isGood =
                votes.check(SignedVote.ofResponse(response).onList(list)).isAccepted();
        Optional<String> candidate = proofs.choice(list, number);
        return isGood && candidate.isPresent() ? "Your vote is for " + candidate.get() : "Your vote is invalid";
    }
}
