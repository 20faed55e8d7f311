package org.scrutineer.system.ivxv;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Which plaintexts are votes, and for whom. */
final class VoteRule {
    private final Map<String, Map<String, String>> byDistrict = new HashMap<>();
    private final Set<String> anywhere = new HashSet<>();

    VoteRule(Choices choices, VoteEncoding<?> encoding) {
        choices.byDistrict().forEach((district, list) -> {
            Map<String, String> ids = new HashMap<>();
            list.forEach(choice -> ids.put(encoding.voteFor(choice), choice.id()));
            byDistrict.put(district, ids);
            anywhere.addAll(ids.keySet());
        });
    }

    /** The id of the choice for which the plaintext is a vote in this cell. Empty if the ballot is invalid there. */
    Optional<String> choice(Cell cell, Decrypted.Entry<?> entry) {
        return entry.text().map(byDistrict.getOrDefault(cell.district(), Map.of())::get);
    }

    boolean isVoteSomewhere(Decrypted.Entry<?> entry) {
        return entry.text().filter(anywhere::contains).isPresent();
    }
}
