package org.scrutineer.system.electionguard;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.ReceivedBallots;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.math.Cipher;
import org.scrutineer.system.guard.Manifest;
import org.scrutineer.system.guard.Sums;

/** What is kept of the ballots once each has been checked: a few words about it, and the sums of the cast ones. */
final class Box {
    private final List<EvidenceFile> files;
    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private final Sums<BigInteger> sums;

    /** {@code index} is its position among all the ballots, in the order of their ids. */
    record Entry(EvidenceFile file, int index, String id, State state, BigInteger code) {
        Place place() {
            return Place.of(file, index);
        }
    }

    /** {@code files} are the ballots, in the order of their ids. */
    Box(Setup setup, List<EvidenceFile> files) {
        this.files = files;
        this.sums = new Sums<>(setup.group(), true);
    }

    List<EvidenceFile> files() {
        return files;
    }

    /** For a ballot that follows its style, and has an id of its own. */
    void add(Ballot ballot, int index, State state) {
        entries.put(ballot.id(), new Entry(files.get(index), index, ballot.id(), state, ballot.code()));
        if (state == State.CAST) {
            for (Ballot.Contest contest : ballot.contests()) {
                sums.add(
                        contest.label().id(),
                        contest.selections().stream()
                                .filter(selection -> selection.label().kind() == Ballot.Kind.SELECTION)
                                .map(Ballot.Selection::vote)
                                .toList());
            }
        }
    }

    /** Whether every file is in it, if there are any. Otherwise nothing follows from what it lacks. */
    boolean hasEveryFile() {
        return entries.size() == files.size();
    }

    /** Whether there are ballots and all are in it, so that sums can be compared with it. */
    boolean isWhole() {
        return !files.isEmpty() && hasEveryFile();
    }

    Optional<Entry> find(String id) {
        return Optional.ofNullable(entries.get(id));
    }

    List<Entry> in(State state) {
        return entries.values().stream().filter(entry -> entry.state() == state).toList();
    }

    /** The product of each selection over the cast ballots; (1, 1) where none has the contest. */
    Map<Counts.Name, Cipher<BigInteger>> sums(List<Manifest.Contest> contests) {
        Map<Counts.Name, Cipher<BigInteger>> all = new LinkedHashMap<>();
        for (Manifest.Contest contest : contests) {
            List<Counts.Name> names = Counts.Name.of(contest);
            List<Cipher<BigInteger>> own =
                    sums.of(contest).orElseGet(() -> Collections.nCopies(names.size(), new Cipher<>(ONE, ONE)));
            IntStream.range(0, names.size()).forEach(i -> all.put(names.get(i), own.get(i)));
        }
        return all;
    }

    int ballotsWith(Manifest.Contest contest) {
        return sums.ballotsWith(contest.id());
    }

    /** Lists every submitted ballot by its confirmation code, also one that did not get into the box. */
    void list(ReceivedBallots received) {
        Map<Integer, Entry> byIndex = new HashMap<>();
        entries.values().forEach(entry -> byIndex.put(entry.index(), entry));
        for (int i = 0; i < files.size(); i++) {
            Entry entry = byIndex.get(i);
            if (entry == null) {
                received.enterUndecided(Place.of(files.get(i), i), code(files.get(i)));
            } else {
                received.enterAsChecked(
                        entry.place(),
                        Dialect.digest(entry.code()),
                        entry.state().fate,
                        entry.state().words());
            }
        }
        received.end();
    }

    static Optional<Digest> code(EvidenceFile ballot) {
        try {
            return Dialect.digest(
                    Dialect.parse(JsonTree.record(ballot.path(), ballot.peek()).get("code")));
        } catch (UnreadableException e) {
            return Optional.empty();
        }
    }
}
