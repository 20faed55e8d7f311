package org.scrutineer.system.swisspost;

import static org.scrutineer.system.swisspost.SwissCheck.SHUFFLE_BOXES;
import static org.scrutineer.system.swisspost.SwissCheck.SHUFFLE_CARDS;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Decoder;
import org.scrutineer.system.shared.JsonPart;
import org.scrutineer.system.shared.Rows;

/** The confirmed votes of one ballot box, as one node holds them. */
final class Votes {
    private final Setup setup;
    private final Payload payload;
    private final SortedMap<String, Entry> cards = new TreeMap<>();
    private final Rows<BigInteger> rows;

    private record Entry(int index, Digest ciphertext) {}

    private record Vote(String card, List<BigInteger> ciphertext) {}

    private Votes(Setup setup, Payload payload) {
        this.setup = setup;
        this.payload = payload;
        Lists lists = new Lists(setup, Stage.SHUFFLE);
        JsonPart list = JsonPart.of(payload.file()).get(Payload.VOTES);
        int width = list.firstEntry()
                .map(first -> lists.width(list, first.get("encryptedVote")))
                .orElse(0);
        this.rows = new Rows<>(setup.group(), setup.scratch(), width + 1);
        setup.audit().count(SHUFFLE_CARDS, 0);
        lists.each(list, Votes::vote, vote -> {
            Place place = payload.place().at(rows.size());
            lists.insist(
                    vote.ciphertext().size() == rows.width(),
                    place,
                    list,
                    vote.ciphertext().size(),
                    rows.width());
            Entry entry = new Entry(rows.size(), Digest.wrap(RecursiveHash.SHA3.of(vote.ciphertext())));
            setup.audit()
                    .showing(sheet ->
                            sheet.personal(own -> own.read("explain.what.voter", Focus.in(place, vote.card()))))
                    .insist(cards.put(vote.card(), entry) == null, SHUFFLE_CARDS, place);
            rows.add(vote.ciphertext());
        });
    }

    private static Vote vote(Decoder<BigInteger> decoder, JsonTree vote) {
        return new Vote(
                Payload.id(vote.get("contextIds", "verificationCardId")),
                Numerals.ciphertext(vote.get("encryptedVote")).stream()
                        .map(decoder::element)
                        .toList());
    }

    /** The votes that all these copies hold, if there is any copy. */
    static Optional<Votes> agreed(Setup setup, List<Payload> copies) {
        Optional<Votes> first = copies.stream().findFirst().map(copy -> new Votes(setup, copy));
        first.ifPresent(votes -> copies.stream().skip(1).forEach(copy -> votes.compare(new Votes(setup, copy))));
        return first;
    }

    int size() {
        return cards.size();
    }

    /** The first shuffle's input: the votes in the order of their cards, and two trivial ones if there are fewer than two. */
    Rows<BigInteger> input(int widthIfEmpty) {
        Rows<BigInteger> input =
                new Rows<>(setup.group(), setup.scratch(), cards.isEmpty() ? widthIfEmpty + 1 : rows.width());
        cards.values().forEach(entry -> input.add(rows.row(entry.index())));
        if (size() < 2) {
            List<BigInteger> ones = Stream.concat(Stream.of(setup.group().generator()), setup.remainingKey(1).stream())
                    .limit(input.width())
                    .toList();
            input.add(ones);
            input.add(ones);
        }
        return input;
    }

    private void compare(Votes other) {
        Optional<Place> difference = other.notIn(this).or(() -> notIn(other));
        setup.audit()
                .showing(sheet -> sheet.compare(
                        "explain.what.ballots",
                        hashes(),
                        Focus.in(payload.place(), "").origin(),
                        other.hashes(),
                        Focus.in(other.payload.place(), "").origin()))
                .insist(
                        difference.isEmpty(),
                        SHUFFLE_BOXES,
                        difference.orElse(Place.NOWHERE),
                        payload.node(),
                        other.payload.node());
    }

    private List<Digest> hashes() {
        return cards.values().stream().map(Entry::ciphertext).toList();
    }

    private Optional<Place> notIn(Votes other) {
        return cards.entrySet().stream()
                .filter(card -> {
                    Entry theirs = other.cards.get(card.getKey());
                    return theirs == null
                            || !theirs.ciphertext().equals(card.getValue().ciphertext());
                })
                .findFirst()
                .map(card -> payload.place().at(card.getValue().index()));
    }
}
