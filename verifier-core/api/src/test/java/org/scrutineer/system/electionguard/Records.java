package org.scrutineer.system.electionguard;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.scrutineer.system.guard.Groups;
import org.scrutineer.testing.Edits;

/** The test records, and changes to their numbers. */
final class Records {
    /** Version 1.x: two styles and four ballots, of which b2 is challenged. */
    static final String TOWN = "electionguard-town";

    /** Version 1.x: two ballots with one contest, and three guardians, of whom c is absent from the decryption. */
    static final String QUORUM = "electionguard-quorum";

    /** Version 1.91: three ballots, of which b2 is challenged. */
    static final String VILLAGE = "electionguard-village";

    static final String TALLY = "/tally.json";
    static final String SUMS = "encrypted_tally.json";
    static final Dialect FIRST = new Dialect(true, Groups.of(Groups.FIRST_MODULUS));
    static final Dialect LATER = new Dialect(false, Groups.of(Groups.SECOND_MODULUS));

    private Records() {}

    static BigInteger number(JsonNode json, String pointer) {
        return new BigInteger(json.at(pointer).asText(), 16);
    }

    static Consumer<JsonNode> put(String pointer, BigInteger number) {
        return Edits.set(pointer, number.toString(16));
    }

    static Consumer<JsonNode> changed(String pointer, UnaryOperator<BigInteger> change) {
        return root -> put(pointer, change.apply(number(root, pointer))).accept(root);
    }

    /** Outside the group, since −1 has order 2. */
    static Consumer<JsonNode> negated(Dialect dialect, String pointer) {
        return changed(pointer, dialect.group().modulus()::subtract);
    }

    /** Another element of the group. */
    static Consumer<JsonNode> shifted(Dialect dialect, String pointer) {
        return changed(pointer, x -> dialect.group().multiply(x, dialect.group().generator()));
    }

    /** Leaves the guardian only its key. */
    static void strip(JsonNode guardian) {
        Edits.set("/election_commitments", List.of())
                .andThen(Edits.set("/election_proofs", List.of()))
                .accept(guardian);
    }
}
