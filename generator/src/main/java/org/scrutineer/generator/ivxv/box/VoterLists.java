package org.scrutineer.generator.ivxv.box;

import java.time.Instant;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.generator.io.Output;
import org.scrutineer.generator.ivxv.pki.EcKey;
import org.scrutineer.generator.ivxv.plan.Electorate;
import org.scrutineer.generator.ivxv.plan.Fault;
import org.scrutineer.generator.ivxv.plan.Plan;
import org.scrutineer.generator.ivxv.plan.Schedule;
import org.scrutineer.generator.ivxv.plan.Station;
import org.scrutineer.generator.ivxv.plan.Voter;
import org.scrutineer.generator.ivxv.vote.Election;
import org.scrutineer.generator.ivxv.vote.Names;

/** The population register's first voter list and one change to it, each with its signature. */
public final class VoterLists {
    private final Election<?> election;
    private final Electorate electorate;
    private final EcKey key;

    public VoterLists(Election<?> election) {
        this.election = election;
        this.electorate = new Electorate(election.plan());
        this.key = registerKey(election.plan(), election.has(Fault.REGISTER_KEY_DIFFERS) ? 1 : 0);
    }

    /** The key that the election's configuration names. */
    static EcKey registerKey(Plan plan) {
        return registerKey(plan, 0);
    }

    private static EcKey registerKey(Plan plan, int index) {
        return EcKey.p256(plan.random("register", index));
    }

    public void write() {
        election.output().text(Names.REGISTER_KEY, key.publicPem());
        writeSigned(0, first());
        if (election.has(Fault.VOTER_LIST_ALTERED)) {
            election.output().lines(path(0), Stream.concat(first(), Stream.of(addition(electorate.stranger(), 0))));
        }
        writeSigned(1, change());
    }

    private Stream<String> first() {
        return Stream.concat(
                header(0, Schedule.PREPARATION),
                IntStream.range(0, electorate.size())
                        .mapToObj(Voter::new)
                        .filter(voter -> !voter.equals(Electorate.NEWCOMER))
                        .filter(voter -> !(voter.equals(Electorate.VICTIM) && election.has(Fault.VOTER_NOT_ON_LIST)))
                        .map(voter -> addition(voter, 0)));
    }

    private Stream<String> change() {
        return Stream.concat(
                header(1, Schedule.LIST_CHANGE),
                Stream.of(
                        removal(election.has(Fault.VOTER_REMOVED_FROM_LIST) ? Electorate.VICTIM : electorate.leaver()),
                        removal(Electorate.MOVER),
                        addition(Electorate.MOVER, 1),
                        addition(Electorate.NEWCOMER, 1)));
    }

    private static Stream<String> header(int number, Instant until) {
        return Stream.of("2", Plan.ELECTION, Integer.toString(number), Schedule.PREPARATION + "\t" + until);
    }

    private String addition(Voter voter, int list) {
        Station station = electorate.station(voter, list);
        String parish = station.code().equals(Station.ABROAD) ? "FOREIGN" : station.code();
        return String.join(
                "\t",
                "lisamine",
                voter.code(),
                voter.name(),
                parish,
                Integer.toString(station.district().number()));
    }

    private static String removal(Voter voter) {
        return "kustutamine\t" + voter.code();
    }

    private void writeSigned(int number, Stream<String> lines) {
        Output output = election.output();
        output.lines(path(number), lines);
        output.bytes(
                Names.VOTER_LISTS + "/" + Names.voterListSignature(number), key.signHash(output.sha256(path(number))));
    }

    private static String path(int number) {
        return Names.VOTER_LISTS + "/" + Names.voterList(number);
    }
}
