package org.scrutineer.system.ivxv.container;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.model.Message;
import org.scrutineer.signed.Container;
import org.scrutineer.system.ballots.ParameterFile;
import org.scrutineer.system.ballots.Submission;
import org.scrutineer.system.ivxv.ballotbox.RecordJudge;

/**
 * The ballots in a vote's container, each bound to the container's signer.
 *
 * @param isWhole whether the container holds nothing but these ballots and their proofs
 */
record VoteContent(List<Submission> ballots, boolean isWhole) {
    static final Message NOT_WHOLE = Message.of("export.vote.not-whole");

    static VoteContent of(Container container, ParameterFile parameters, String list) {
        List<Submission> ballots = new ArrayList<>();
        for (String question : parameters.questions()) {
            Bytes ciphertext = container.files().get(parameters.election() + "." + question + RecordJudge.BALLOT);
            Bytes proof = container.files().get(parameters.election() + "." + question + RecordJudge.PROOF);
            if (ciphertext != null && proof != null) {
                int most = Submission.LONGEST_BYTES;
                ballots.add(new Submission(
                        signer(container).orElse(""), list, question, ciphertext.head(most), proof.head(most)));
            }
        }
        return new VoteContent(ballots, container.files().size() == 2 * ballots.size());
    }

    /** Whether the signer has an ID code, and it is that of the voter if one is named. */
    static boolean isSignedBy(Container container, Optional<String> voter) {
        return signer(container).isPresent() && (voter.isEmpty() || voter.equals(signer(container)));
    }

    private static Optional<String> signer(Container container) {
        return container.signatures().getFirst().signer().personalCode();
    }
}
