package org.scrutineer.generator.ivxv.plan;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Who may vote, and where. By index there come the voters who are counted, then those whose ballots are revoked, then
 * those who stay at home.
 */
public record Electorate(Plan plan) {
    /** Votes twice, and is the one whom faults hit. */
    public static final Voter VICTIM = new Voter(0);

    /** Moves to another district when the list changes. */
    public static final Voter MOVER = new Voter(2);

    /** Gains the right to vote when the list changes. */
    public static final Voter NEWCOMER = new Voter(3);

    private static final int COUNTED_PER_REVOKED = 200;
    private static final int COUNTED_PER_RESTORED = 2000;
    private static final int LEAST_AT_HOME = 4;

    /** How many people vote during the election. */
    public int voting() {
        return plan.counted() + 1 + plan.counted() / COUNTED_PER_REVOKED;
    }

    /** As in Estonia, about a third of the electorate votes online. */
    public int size() {
        return voting() + LEAST_AT_HOME + 2 * plan.counted();
    }

    /** Casts a test vote before the start, and no other. */
    public Voter tester() {
        return new Voter(size() - 2);
    }

    /** Loses the right to vote when the list changes. */
    public Voter leaver() {
        return new Voter(size() - 1);
    }

    /** Is on no list. */
    public Voter stranger() {
        return new Voter(size());
    }

    /** Those who voted on paper as well. */
    public List<Voter> revoked() {
        return IntStream.range(plan.counted(), voting()).mapToObj(Voter::new).toList();
    }

    /** Those who were revoked by mistake, and then restored. */
    public List<Voter> restored() {
        return IntStream.iterate(
                        Math.min(1, plan.counted() - 1), i -> i < plan.counted(), i -> i + COUNTED_PER_RESTORED)
                .mapToObj(Voter::new)
                .toList();
    }

    /** Where a voter lives by the list of that number. */
    public Station station(Voter voter, int list) {
        District home = plan.country().district(voter.index());
        List<Station> stations = (voter.equals(MOVER) && list > 0 ? home.next() : home).stations();
        return stations.get(plan.random("station", voter.index()).nextInt(stations.size()));
    }
}
