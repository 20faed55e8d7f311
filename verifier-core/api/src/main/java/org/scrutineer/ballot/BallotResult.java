package org.scrutineer.ballot;

import java.util.List;

/** The answer for one ballot. Immutable. */
public final class BallotResult {
    private final Ballot ballot;
    private final List<Reason> reasons;

    BallotResult(Ballot ballot, List<Reason> reasons) {
        this.ballot = ballot;
        this.reasons = List.copyOf(reasons);
    }

    /** The ballot that was checked. */
    public Ballot ballot() {
        return ballot;
    }

    /** Whether the proof shows that the ciphertext holds a choice from the list, for this voter and question. */
    public boolean isAccepted() {
        return reasons.isEmpty();
    }

    /** Why it is rejected: the first check of its form that fails, or else every equation that does. Empty if it is accepted. */
    public List<Reason> reasons() {
        return reasons;
    }
}
