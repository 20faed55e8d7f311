package org.scrutineer.samples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.scrutineer.ballot.Ballot;
import org.scrutineer.ballot.BallotResult;
import org.scrutineer.ballot.BallotVerifier;
import org.scrutineer.ballot.Reason;
import org.scrutineer.ballot.SetupException;
import org.scrutineer.ballot.SignedVote;
import org.scrutineer.ballot.SignedVoteResult;
import org.scrutineer.ballot.SignedVoteVerifier;

/** An example of the library in a vote collector. Each method gives the ids of the checks that fail: none for a good vote. */
public final class Collector {
    private final BallotVerifier proofs;
    private final SignedVoteVerifier votes;

    /** Bad files are refused here, once, before any vote is looked at. */
    public Collector(Path key, Path parameters, Path trustRoot) throws IOException, SetupException {
        proofs = BallotVerifier.of(Files.readAllBytes(key), Files.readAllBytes(parameters));
        votes = SignedVoteVerifier.trusting(List.of(trustRoot)).withProofs(proofs);
    }

    /** Before the vote is registered. */
    public List<String> checkProof(String voter, String list, String question, byte[] ciphertext, byte[] proof) {
        Ballot ballot = Ballot.castBy(voter)
                .onList(list)
                .forQuestion(question)
                .ciphertext(ciphertext)
                .proof(proof);
        BallotResult result = proofs.check(ballot);
        return result.reasons().stream().map(Reason::check).toList();
    }

    /** Once it has its timestamp and its status. */
    public List<String> checkVote(String voter, String list, byte[] container, byte[] tspreg, byte[] ocsp) {
        SignedVote vote = SignedVote.of(container)
                .timestamp(tspreg)
                .status(ocsp)
                .castBy(voter)
                .onList(list);
        SignedVoteResult result = votes.check(vote);
        return result.reasons().stream().map(Reason::check).toList();
    }
}
