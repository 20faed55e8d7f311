package org.scrutineer.system.swisspost;

import static org.scrutineer.system.swisspost.SwissCheck.SHUFFLE_BOXES;
import static org.scrutineer.system.swisspost.SwissCheck.SHUFFLE_CARDS;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Decoder;
import org.scrutineer.system.shared.JsonPart;
import org.scrutineer.system.shared.Rows;

/** The confirmed votes of one ballot box, as one node holds them. */
final class Votes {
    private final Setup setup;
    private final VoteIndex cards;
    private final Rows<BigInteger> rows;

    private record Vote(String card, List<BigInteger> ciphertext) {}

    private Votes(Setup setup, Payload payload) {
        this.setup = setup;
        this.cards = new VoteIndex(setup.audit(), payload);
        Lists lists = new Lists(setup, Stage.SHUFFLE);
        JsonPart list = payload.json().get(Payload.VOTES);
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
            cards.add(
                    SHUFFLE_CARDS,
                    vote.card(),
                    RecursiveHash.Hashed.of(vote.ciphertext()).digest());
            rows.add(vote.ciphertext());
        });
    }

    private static Vote vote(Decoder<BigInteger> decoder, JsonTree vote) {
        return new Vote(
                VoteIndex.card(vote),
                Numerals.ciphertext(vote.get("encryptedVote")).stream()
                        .map(decoder::element)
                        .toList());
    }

    /** The votes that all these copies hold, if there is any copy. */
    static Optional<Votes> agreed(Setup setup, List<Payload> copies) {
        Optional<Votes> first = copies.stream().findFirst().map(copy -> new Votes(setup, copy));
        first.ifPresent(votes -> copies.stream()
                .skip(1)
                .forEach(copy -> new Votes(setup, copy).cards.compare(SHUFFLE_BOXES, votes.cards)));
        return first;
    }

    int size() {
        return cards.size();
    }

    /** The first shuffle's input: the votes in the order of their cards, and two trivial ones if there are fewer than two. */
    Rows<BigInteger> input(int widthIfEmpty) {
        Rows<BigInteger> input =
                new Rows<>(setup.group(), setup.scratch(), size() == 0 ? widthIfEmpty + 1 : rows.width());
        cards.byCard().forEach(index -> input.add(rows.row(index)));
        if (size() < 2) {
            List<BigInteger> ones = Stream.concat(Stream.of(setup.group().generator()), setup.remainingKey(1).stream())
                    .limit(input.width())
                    .toList();
            input.add(ones);
            input.add(ones);
        }
        return input;
    }
}
