package org.scrutineer.generator.ivxv.plan;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.random.RandomGenerator;

/** Who voted when and for whom: every ballot that was registered, by voter and then by time. */
public final class Turnout {
    private static final int VOTERS_PER_REVOTE = 32;

    private final Plan plan;
    private final Electorate electorate;
    private final Serials serials;
    private final List<Cast> casts = new ArrayList<>();
    private final Cast testVote;

    public Turnout(Plan plan, Serials serials) {
        this.plan = plan;
        this.electorate = new Electorate(plan);
        this.serials = serials;
        for (int i = 0; i < electorate.voting(); i++) {
            vote(new Voter(i), plan.random("turnout", i));
        }
        this.testVote = cast(electorate.tester(), Schedule.TEST_VOTE, plan.random("test vote", 0));
        casts.add(testVote);
    }

    public List<Cast> registered() {
        return Collections.unmodifiableList(casts);
    }

    /** Those in the collector's export. */
    public List<Cast> exported() {
        return casts.stream()
                .filter(cast -> !(plan.has(Fault.BALLOT_WITHHELD) && cast.equals(revote())))
                .toList();
    }

    /** The one record that an honest processor rejects. */
    public Cast testVote() {
        return testVote;
    }

    /** The victim's first ballot. */
    public Cast superseded() {
        return casts.getFirst();
    }

    /** The victim's second ballot. */
    public Cast revote() {
        return casts.get(1);
    }

    private void vote(Voter voter, RandomGenerator random) {
        boolean isVictim = voter.equals(Electorate.VICTIM);
        boolean revotes = voter.index() % VOTERS_PER_REVOTE == 0;
        if (revotes) {
            Instant first = isVictim && plan.has(Fault.BALLOT_BEFORE_START)
                    ? Schedule.TEST_VOTE
                    : between(Schedule.START, Schedule.LIST_CHANGE, random);
            casts.add(cast(voter, first, random));
        }
        boolean waitsForChange = revotes || voter.equals(Electorate.MOVER) || voter.equals(Electorate.NEWCOMER);
        Instant last = isVictim && plan.has(Fault.BALLOT_AFTER_CLOSE)
                ? Schedule.SERVICE_STOP.plus(Duration.ofHours(2))
                : between(waitsForChange ? Schedule.LIST_CHANGE : Schedule.START, Schedule.STOP, random);
        casts.add(cast(voter, last, random));
        if (isVictim && plan.has(Fault.BALLOT_REPLAYED)) {
            casts.add(new Cast(voter, superseded().ballot(), superseded().signed(), Schedule.STOP));
        }
    }

    private Cast cast(Voter voter, Instant time, RandomGenerator random) {
        Station station = electorate.station(voter, Schedule.listAt(time));
        return new Cast(voter, serials.ballot(station, choice(voter, station.district(), random)), time, time);
    }

    /** A vote outside the list goes into the superseded ballot, so that the count has nothing wrong with it. */
    private Choice choice(Voter voter, District district, RandomGenerator random) {
        if (casts.isEmpty() && plan.has(Fault.VOTE_OUT_OF_RANGE)) {
            return district.choice(district.firstChoice() - 1);
        }
        if (casts.isEmpty() && plan.has(Fault.VOTE_OF_ANOTHER_DISTRICT)) {
            return district.choice(district.next().firstChoice());
        }
        if (!plan.ballotProofs() && plan.counted() > 1 && voter.index() == plan.counted() - 1) {
            return Choice.NOBODY;
        }
        // The lesser of two draws makes some candidates more popular than others.
        int candidates = district.country().candidatesPerDistrict();
        int first = random.nextInt(candidates);
        return district.choice(district.firstChoice() + Math.min(first, random.nextInt(candidates)));
    }

    private static Instant between(Instant from, Instant to, RandomGenerator random) {
        return from.plusSeconds(random.nextLong(Duration.between(from, to).toSeconds()));
    }
}
