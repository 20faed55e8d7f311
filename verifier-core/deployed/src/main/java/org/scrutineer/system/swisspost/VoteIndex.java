package org.scrutineer.system.swisspost;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Digest;

/** Which cards have voted in one node's copy of a ballot box: where each vote stands, and a hash of it. */
final class VoteIndex {
    private final Audit audit;
    private final Payload payload;
    private final SortedMap<String, Entry> cards = new TreeMap<>();

    private record Entry(int index, Digest vote) {}

    VoteIndex(Audit audit, Payload payload) {
        this.audit = audit;
        this.payload = payload;
    }

    static String card(JsonTree vote) {
        return Payload.id(vote.get("contextIds", "verificationCardId"));
    }

    /** Adds the next vote. {@code check} is refuted if its card has one already. */
    void add(Check check, String card, Digest vote) {
        Place place = payload.place().at(size());
        audit.showing(sheet -> sheet.personal(own -> own.read("explain.what.voter", Focus.in(place, card))))
                .insist(cards.put(card, new Entry(size(), vote)) == null, check, place);
    }

    int size() {
        return cards.size();
    }

    /** The votes' positions, in the order of their cards. */
    IntStream byCard() {
        return cards.values().stream().mapToInt(Entry::index);
    }

    /** Refutes {@code check} unless both hold the same votes. The finding names a vote of this copy if it can. */
    void compare(Check check, VoteIndex other) {
        Optional<Place> difference = notIn(other).or(() -> other.notIn(this));
        audit.showing(sheet -> sheet.compare(
                        "explain.what.ballots",
                        hashes(),
                        Focus.in(payload.place(), "").origin(),
                        other.hashes(),
                        Focus.in(other.payload.place(), "").origin()))
                .insist(
                        difference.isEmpty(),
                        check,
                        difference.orElse(Place.NOWHERE),
                        Math.min(payload.node(), other.payload.node()),
                        Math.max(payload.node(), other.payload.node()));
    }

    private List<Digest> hashes() {
        return cards.values().stream().map(Entry::vote).toList();
    }

    private Optional<Place> notIn(VoteIndex other) {
        return cards.entrySet().stream()
                .filter(card -> {
                    Entry theirs = other.cards.get(card.getKey());
                    return theirs == null
                            || !theirs.vote().equals(card.getValue().vote());
                })
                .findFirst()
                .map(card -> payload.place().at(card.getValue().index()));
    }
}
