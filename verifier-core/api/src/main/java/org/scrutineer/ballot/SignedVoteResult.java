package org.scrutineer.ballot;

import java.util.List;
import org.scrutineer.model.Message;

/**
 * The answer for one signed vote.
 *
 * @param reasons why it is rejected; none if it is accepted
 * @param warnings what is unusual about it and no reason to reject it, such as a status response that came late
 */
public record SignedVoteResult(List<Reason> reasons, List<Message> warnings) {
    public SignedVoteResult {
        reasons = List.copyOf(reasons);
        warnings = List.copyOf(warnings);
    }

    /** Whether it passes every check that its {@link SignedVoteVerifier} makes. */
    public boolean isAccepted() {
        return reasons.isEmpty();
    }
}
