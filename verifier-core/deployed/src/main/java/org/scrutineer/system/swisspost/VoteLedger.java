package org.scrutineer.system.swisspost;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Fate;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.JsonPart;

/** Lists the confirmed votes for the ledger and the search, and says how many there are. */
record VoteLedger(Audit audit, Optional<Context> context) {
    private static final Message COUNTS = Message.of("ledger.found.counted");
    private static final Message TEST = Message.of("swiss-post.found.test");

    void list(List<Box> boxes) {
        Predicate<CardSet> counted = context.map(Context::counted).orElse(set -> true);
        List<Integer> sizes = new ArrayList<>();
        for (Box box : boxes) {
            box.votes()
                    .ifPresent(copy -> audit.attempt(Stage.BALLOT_BOX, () -> {
                        JsonPart votes = copy.json().get(Payload.VOTES);
                        votes.forEach((vote, place) -> enter(box.set().map(counted::test), vote, place));
                        sizes.add(votes.size());
                    }));
        }
        if (sizes.size() == boxes.size() && !boxes.isEmpty()) {
            sizes.forEach(size -> audit.facts().addBallots(size));
            audit.ballots().end();
        }
    }

    private void enter(Optional<Boolean> isCounted, JsonTree vote, Place place) {
        Optional<Digest> hash = Optional.of(Numerals.fingerprint(SignedValues.ciphertext(vote.get("encryptedVote"))));
        if (isCounted.isEmpty()) {
            audit.ballots().enterUndecided(place, hash);
        } else if (isCounted.get()) {
            audit.ballots().enterAsChecked(place, hash, Fate.COUNTED, COUNTS);
        } else {
            audit.ballots().enterAsChecked(place, hash, Fate.ACCEPTED, TEST);
        }
    }
}
