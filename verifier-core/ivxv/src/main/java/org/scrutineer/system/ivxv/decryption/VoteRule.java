package org.scrutineer.system.ivxv.decryption;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.scrutineer.math.Group;
import org.scrutineer.system.ballots.Setup;
import org.scrutineer.system.ivxv.files.Cell;
import org.scrutineer.system.ivxv.files.Choices;
import org.scrutineer.system.ivxv.vote.VoteEncoding;

/** Which plaintexts are votes, and for whom. */
final class VoteRule {
    /** For each district, the choice id of each vote. A vote is a text; or, in an election with ballot proofs, an element. */
    private final Map<String, Map<Object, String>> byDistrict = new HashMap<>();

    private final boolean lifted;

    VoteRule(Choices choices, VoteEncoding<?> encoding) {
        this.lifted = false;
        choices.byDistrict()
                .forEach((district, list) ->
                        list.forEach(choice -> add(district, encoding.voteFor(choice), choice.id())));
    }

    /** A lifted vote for the number x is g^x. */
    <E> VoteRule(Setup<E> setup) {
        this.lifted = true;
        Group<E> group = setup.key().group();
        for (String list : setup.parameters().lists().keySet()) {
            E vote = group.power(group.generator(), BigInteger.valueOf(setup.min(list)));
            for (int x = setup.min(list); x <= setup.max(list); x++) {
                add(list, vote, setup.choice(list, x));
                vote = group.multiply(vote, group.generator());
            }
        }
    }

    private void add(String district, Object vote, String choice) {
        byDistrict.computeIfAbsent(district, first -> new HashMap<>()).put(vote, choice);
    }

    /** The id of the choice for which the plaintext is a vote in this cell. Empty if the ballot is invalid there. */
    Optional<String> choice(Cell cell, Decrypted.Entry<?> entry) {
        return vote(entry).map(byDistrict.getOrDefault(cell.district(), Map.of())::get);
    }

    boolean isVoteSomewhere(Decrypted.Entry<?> entry) {
        return vote(entry)
                .filter(vote -> byDistrict.values().stream().anyMatch(votes -> votes.containsKey(vote)))
                .isPresent();
    }

    /** The ids of the choices that a ballot of this cell may have. */
    Set<String> choices(Cell cell) {
        return new TreeSet<>(byDistrict.getOrDefault(cell.district(), Map.of()).values());
    }

    private Optional<Object> vote(Decrypted.Entry<?> entry) {
        return lifted
                ? entry.plaintext().map(VoteEncoding.Plaintext::element)
                : entry.text().map(text -> text);
    }
}
