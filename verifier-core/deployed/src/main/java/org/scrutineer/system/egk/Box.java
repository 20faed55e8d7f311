package org.scrutineer.system.egk;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.encoding.Spool;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.Column;
import org.scrutineer.math.Group;
import org.scrutineer.system.guard.Manifest;
import org.scrutineer.system.guard.Sums;

/** What is kept of the ballots once each has been checked: a few words about it, and the sums of the cast ones. */
final class Box<E> {
    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private final Sums<E> sums;
    private final Optional<Spool<E>> cells;

    record Entry(
            EvidenceFile file,
            String id,
            Manifest.Style style,
            String state,
            String device,
            String auxiliary,
            Digest code,
            boolean hasSerial) {
        boolean isCast() {
            return state.equals(Ballot.CAST);
        }
    }

    /** Without {@code summing} it has no sums. {@code cells} takes the serial number and the votes of each cast ballot, if a mix needs them. */
    Box(Group<E> group, boolean summing, Optional<Spool<E>> cells) {
        this.sums = new Sums<>(group, summing);
        this.cells = cells;
    }

    /** Ballots come in the order of their ids. Each follows its style. */
    void add(Ballot<E> ballot, Manifest.Style style) {
        Entry entry = new Entry(
                ballot.file(),
                ballot.id(),
                style,
                ballot.state(),
                ballot.device(),
                ballot.auxiliary(),
                ballot.code(),
                ballot.serial().isPresent());
        entries.put(ballot.id(), entry);
        if (!entry.isCast()) {
            return;
        }
        ballot.contests().forEach(contest -> sums.add(contest.id(), contest.votes()));
        cells.ifPresent(spool -> Stream.concat(ballot.serial().stream(), ballot.votes().stream())
                .forEach(cipher -> cipher.parts().forEach(spool::add)));
    }

    Collection<Entry> all() {
        return entries.values();
    }

    List<Entry> cast() {
        return entries.values().stream().filter(Entry::isCast).toList();
    }

    Set<Manifest.Style> castStyles() {
        return cast().stream().map(Entry::style).collect(Collectors.toSet());
    }

    Optional<Entry> find(String id) {
        return Optional.ofNullable(entries.get(id));
    }

    /** Empty if no cast ballot has the contest. */
    Optional<List<Cipher<E>>> sums(Manifest.Contest contest) {
        return sums.of(contest);
    }

    int ballotsWith(String contest) {
        return sums.ballotsWith(contest);
    }

    Column<E> cells() {
        return cells.orElseThrow();
    }
}
