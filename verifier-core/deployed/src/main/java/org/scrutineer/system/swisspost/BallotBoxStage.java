package org.scrutineer.system.swisspost;

import static org.scrutineer.system.swisspost.EventCheck.BOX_AGREEMENT;
import static org.scrutineer.system.swisspost.EventCheck.BOX_CARDS;
import static org.scrutineer.system.swisspost.EventCheck.BOX_NODES;
import static org.scrutineer.system.swisspost.EventCheck.BOX_ONE_VOTE;
import static org.scrutineer.system.swisspost.EventCheck.BOX_VOTE_IDS;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.model.Stage;

/** Verifies that the nodes hold the same votes, each from a card of the box's own set. */
final class BallotBoxStage {
    private final Audit audit;
    private final Map<String, Cards> cards;
    private int agreed;
    private int placed;
    private int looked;

    /** {@code cards}: by the ids of their sets. */
    BallotBoxStage(Audit audit, Map<String, Cards> cards) {
        this.audit = audit;
        this.cards = cards;
    }

    void verify(List<Box> boxes) {
        for (Box box : boxes) {
            audit.attempt(Stage.BALLOT_BOX, () -> compareCopies(box));
            audit.attempt(
                    Stage.BALLOT_BOX,
                    () -> box.set().ifPresent(set -> box.votes().ifPresent(votes -> verifyCards(set, votes))));
        }
        if (agreed == boxes.size()) {
            audit.finish(BOX_NODES, BOX_ONE_VOTE, BOX_AGREEMENT);
        }
        if (placed == boxes.size()) {
            audit.finish(BOX_VOTE_IDS);
        }
        if (looked == boxes.size()) {
            audit.finish(BOX_CARDS);
        }
    }

    private void compareCopies(Box box) {
        List<Payload> copies =
                List.copyOf(Payloads.byNode(audit, BOX_NODES, box.copies()).values());
        if (copies.isEmpty()) {
            return;
        }
        VoteIndex first = index(copies.getFirst());
        copies.stream().skip(1).forEach(copy -> first.compare(BOX_AGREEMENT, index(copy)));
        agreed += copies.size() == Payload.NODES ? 1 : 0;
    }

    private VoteIndex index(Payload copy) {
        VoteIndex index = new VoteIndex(audit, copy);
        audit.count(BOX_ONE_VOTE, 0);
        copy.json()
                .get(Payload.VOTES)
                .forEach((vote, place) -> index.add(
                        BOX_ONE_VOTE,
                        VoteIndex.card(vote),
                        RecursiveHash.Hashed.of(SignedValues.vote(vote)).digest()));
        return index;
    }

    private void verifyCards(CardSet set, Payload votes) {
        Optional<Cards> own = Optional.ofNullable(cards.get(set.id()));
        audit.count(BOX_VOTE_IDS, 0);
        audit.count(BOX_CARDS, 0);
        votes.json().get(Payload.VOTES).forEach((vote, place) -> {
            JsonTree ids = vote.get("contextIds");
            audit.expectSame(
                    List.of(ids.string("electionEventId"), ids.string("verificationCardSetId")),
                    List.of(votes.event(), set.id()),
                    BOX_VOTE_IDS,
                    place);
            String card = VoteIndex.card(vote);
            own.ifPresent(known -> audit.showing(
                            sheet -> sheet.personal(shown -> shown.read("explain.what.voter", Focus.in(place, card))))
                    .expect(known.has(card), BOX_CARDS, place));
        });
        placed++;
        looked += own.isPresent() ? 1 : 0;
    }
}
