package org.scrutineer.generator.ivxv.plan;

import java.util.Optional;
import java.util.random.RandomGenerator;
import org.scrutineer.generator.SeededRandom;

/**
 * What to make, from which every part of the election follows.
 *
 * @param counted how many ballots enter the count of the honest election
 */
public record Plan(int counted, long seed, boolean ballotProofs, Optional<Fault> fault) {
    public static final String ELECTION = "SYNTHETIC";
    public static final String QUESTION_ID = "question-1";

    /** The question as boxes and file names have it. */
    public static final String QUESTION = ELECTION + "." + QUESTION_ID;

    /** What sets the secrets of this system apart from others of the same seed. */
    public static final String SCOPE = "ivxv";

    public Country country() {
        return Country.forBallots(counted);
    }

    public boolean has(Fault planted) {
        return fault.equals(Optional.of(planted));
    }

    /** The election id for a file that {@code planted} would give to another election. */
    public String electionUnless(Fault planted) {
        return has(planted) ? "ANOTHER" : ELECTION;
    }

    public RandomGenerator random(String purpose, long index) {
        return new SeededRandom(seed, SCOPE + " " + purpose, index);
    }
}
