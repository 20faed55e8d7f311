package org.scrutineer.system.zeus;

import static org.scrutineer.testing.Edits.bump;
import static org.scrutineer.testing.Edits.copy;
import static org.scrutineer.testing.Edits.drop;
import static org.scrutineer.testing.Edits.set;
import static org.scrutineer.testing.Edits.swap;
import static org.scrutineer.testing.Edits.twice;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.scrutineer.testing.Edits;
import org.scrutineer.testing.Tampering;

/** In the sample, records 1 and 4 are cast votes, and record 5 is an opened audit ballot. */
@Tag("slow")
class ZeusChecksTest {
    private static final String SAMPLE = "zeus-short";
    private static final String BALLOT = "/votes/1/encrypted_ballot";
    private static final String FACTOR = "/trustee_factors/0/decryption_factors/1";

    @TempDir
    Path folder;

    private static Tampering in(String check, String what, Consumer<JsonNode> edit) {
        return Tampering.of("zeus." + check, SAMPLE, what, s -> Documents.change(s, edit));
    }

    private static Tampering bumped(String check, String pointer) {
        return in(check, pointer, bump(pointer));
    }

    /** With the parameters p, g and q at hand. */
    private static Consumer<JsonNode> number(
            String pointer, BiFunction<BigInteger, List<BigInteger>, BigInteger> change) {
        return root -> set(
                        pointer,
                        change.apply(
                                root.at(pointer).bigIntegerValue(),
                                root.get("cryptosystem")
                                        .valueStream()
                                        .map(JsonNode::bigIntegerValue)
                                        .toList()))
                .accept(root);
    }

    private static Consumer<JsonNode> negated(String pointer) {
        return number(pointer, (x, pgq) -> pgq.get(0).subtract(x));
    }

    private static Consumer<JsonNode> plusOrders(String pointer, int count) {
        return number(pointer, (x, pgq) -> x.add(pgq.get(2).multiply(BigInteger.valueOf(count))));
    }

    /** Another challenge and commitment for which the equation still holds: only the hash can tell. */
    private static Consumer<JsonNode> simulated(String key, String commitment, String challenge, String response) {
        return root -> {
            BigInteger p = root.at("/cryptosystem/0").bigIntegerValue();
            BigInteger g = root.at("/cryptosystem/1").bigIntegerValue();
            BigInteger t = g.modPow(root.at(response).bigIntegerValue(), p)
                    .multiply(root.at(key).bigIntegerValue().modPow(g.negate(), p));
            set(commitment, t.mod(p)).andThen(set(challenge, g)).accept(root);
        };
    }

    private static Consumer<JsonNode> text(String pointer, String regex, String replacement) {
        return root -> set(pointer, root.at(pointer).asText().replaceFirst(regex, replacement))
                .accept(root);
    }

    private static Consumer<JsonNode> ofVoter(int vote, String map, Function<String, Consumer<JsonNode>> edit) {
        return root -> edit.apply(
                        map + "/" + root.at("/votes/" + vote + "/voter").asText())
                .accept(root);
    }

    /** One trustee is left, whose key follows from the server's and from p. The election key is their product. */
    private static Consumer<JsonNode> withTrustee(BinaryOperator<BigInteger> key) {
        return root -> {
            BigInteger p = root.at("/cryptosystem/0").bigIntegerValue();
            BigInteger server = root.at("/zeus_public").bigIntegerValue();
            BigInteger trustee = key.apply(server, p);
            set("/trustees", Map.of(trustee.toString(), root.at("/zeus_key_proof")))
                    .andThen(set("/election_public", server.multiply(trustee).mod(p)))
                    .accept(root);
        };
    }

    private static Tampering receipt(String what, String regex, String replacement) {
        return Tampering.of(
                "zeus.ballot-box.own-receipt",
                SAMPLE,
                what,
                s -> s.add(
                        "mine",
                        Documents.read(s).at("/votes/4/signature").asText().replaceFirst(regex, replacement)));
    }

    static List<Tampering> tamperings() {
        return List.of(
                in("setup.group", "a small generator", set("/cryptosystem/1", 4)),
                in("setup.group", "a generator of order 2q", negated("/cryptosystem/1")),
                in("setup.group", "a toy group", set("/cryptosystem", List.of(23, 4, 11))),
                in("setup.elements", "a key outside the group", negated("/zeus_public")),
                in("setup.elements", "a response past 2q", plusOrders("/zeus_key_proof/2", 2)),
                bumped("setup.key-proof", "/zeus_key_proof/2"),
                in(
                        "setup.key-proof",
                        "simulated",
                        simulated("/zeus_public", "/zeus_key_proof/0", "/zeus_key_proof/1", "/zeus_key_proof/2")),
                in(
                        "setup.key-proof",
                        "a trustee's",
                        root -> bump("/2")
                                .accept(root.get("trustees").iterator().next())),
                in("setup.election-key", "the server's alone", copy("/zeus_public", "/election_public")),
                in("setup.candidates", "one twice", twice("/candidates/1")),
                in("setup.voters", "the weight 0", ofVoter(1, "/voters", voter -> set(voter + "/1", 0))),
                in("setup.voters", "no audit codes", ofVoter(1, "/voter_audit_codes", Edits::drop)),
                in(
                        "setup.voters",
                        "one name for all",
                        root -> root.get("voters").forEach(set("/0", "a"))),
                in("ballot-box.elements", "r is 0", text("/votes/1/signature", "\\w+(\n\\w+\n)$", "0$1"))
                        .at(1),
                in("ballot-box.receipt", "candidates exchanged", swap("/candidates/1", "/candidates/2")),
                in("ballot-box.receipt", "another ballot", copy("/votes/4/encrypted_ballot", BALLOT))
                        .at(1),
                in("ballot-box.receipt", "no signature", text("/votes/1/signature", "-----", ""))
                        .at(1),
                bumped("ballot-box.receipt", BALLOT + "/public").at(1),
                in("ballot-box.receipt", "another modulus", set(BALLOT + "/modulus", 7))
                        .at(1),
                in("ballot-box.receipt", "another status", set("/votes/1/status", "AUDIT REQUEST"))
                        .at(1),
                in("ballot-box.signature", "a comment", text("/votes/1/signature", "COMMENTS: ", "$0a"))
                        .at(1),
                in("ballot-box.signature", "another s", text("/votes/1/signature", "\\w+\n$", "1\n"))
                        .at(1),
                in("ballot-box.signature", "s is 0", text("/votes/1/signature", "\\w+\n$", "0\n"))
                        .at(1),
                in("ballot-box.fingerprint", "a record twice", twice("/votes/1"))
                        .at(2),
                bumped("ballot-box.fingerprint", BALLOT + "/response").at(1),
                in("ballot-box.index", "another order", swap("/cast_vote_index/0", "/cast_vote_index/1")),
                in("ballot-box.index", "a record left out", drop("/votes/4")),
                in("ballot-box.index", "a vote under no voter", ofVoter(4, "/cast_votes", Edits::drop)),
                in("ballot-box.index", "an opened ballot not published", drop("/audit_publications/0"))
                        .at(5),
                in("ballot-box.voter", "not on the roll", ofVoter(4, "/voters", Edits::drop))
                        .at(4),
                in("ballot-box.voter", "another voter", copy("/votes/1/voter", "/votes/4/voter"))
                        .at(4),
                bumped("ballot-box.audit", "/votes/5/voter_secret").at(5),
                bumped("ballot-box.audit", "/votes/5/encrypted_ballot/response").at(5),
                in("ballot-box.audit", "another plaintext", set("/votes/5/plaintext", 0))
                        .at(5),
                in("ballot-box.audit", "published twice", twice("/audit_publications/0")),
                Tampering.of(
                        "zeus.ballot-box.own-receipt",
                        SAMPLE,
                        "its vote is lost",
                        s -> Documents.change(
                                s.add(
                                        "mine",
                                        Documents.read(s)
                                                .at("/votes/4/signature")
                                                .asText()),
                                drop("/votes/4"))),
                in("ballot-proofs.elements", "β outside the group", negated(BALLOT + "/beta"))
                        .at(1),
                in("ballot-proofs.elements", "a response past q", plusOrders(BALLOT + "/response", 1))
                        .at(1),
                bumped("ballot-proofs.proof", BALLOT + "/response").at(1),
                in("ballot-proofs.proof", "another β", copy(BALLOT + "/alpha", BALLOT + "/beta"))
                        .at(1),
                in("ballot-proofs.distinct", "a copy", copy(BALLOT, "/votes/4/encrypted_ballot"))
                        .at(4),
                in("processing.revotes", "a vote before the first", copy("/votes/1/fingerprint", "/votes/4/previous"))
                        .at(4),
                in("processing.exclusions", "a stranger", set("/excluded_voters/a", "b")),
                in("processing.mix-input", "a weight ignored", ofVoter(1, "/voters", voter -> bump(voter + "/1"))),
                in(
                        "processing.mix-input",
                        "another order",
                        swap("/mixes/0/original_ciphers/0", "/mixes/0/original_ciphers/1")),
                bumped("shuffle.parameters", "/mixes/1/public"),
                in(
                        "shuffle.link",
                        "the first input again",
                        copy("/mixes/0/original_ciphers", "/mixes/1/original_ciphers")),
                in("shuffle.link", "an input too many", twice("/mixes/1/original_ciphers/2")),
                in("shuffle.lengths", "an output too many", twice("/mixes/1/mixed_ciphers/2")),
                in("shuffle.lengths", "a shadow too short", drop("/mixes/1/cipher_collections/3/2")),
                in("shuffle.lengths", "a random too few", drop("/mixes/1/random_collections/3/2")),
                in("shuffle.lengths", "an answer too many", twice("/mixes/1/offset_collections/3")),
                in("shuffle.elements", "a shadow outside the group", negated("/mixes/0/cipher_collections/2/1/1"))
                        .at(1),
                in("shuffle.elements", "a random past q", plusOrders("/mixes/0/random_collections/2/1", 1)),
                in(
                        "shuffle.permutation",
                        "one place twice",
                        copy("/mixes/0/offset_collections/2/0", "/mixes/0/offset_collections/2/1")),
                bumped("shuffle.challenge", "/mixes/0/challenge"),
                in(
                        "shuffle.challenge",
                        "no hash",
                        json -> json.withObject("/mixes/0").put("challenge", "xyz")),
                bumped("shuffle.rounds", "/mixes/0/random_collections/0/1").at(1),
                bumped("shuffle.rounds", "/mixes/0/random_collections/3/2").at(2),
                in("decryption.trustees", "one too few", drop("/trustee_factors/0")),
                in("decryption.trustees", "one twice", copy("/trustee_factors/0", "/trustee_factors/1")),
                in("decryption.lengths", "a factor too few", drop("/zeus_decryption_factors/2")),
                in("decryption.elements", "a factor outside the group", negated(FACTOR + "/0"))
                        .at(1),
                bumped("decryption.proof", FACTOR + "/1/3").at(1),
                bumped("decryption.proof", "/zeus_decryption_factors/2/1/3").at(2),
                bumped("tally.results", "/results/1").at(1),
                in("tally.results", "one too few", drop("/results/2")),
                bumped("tally.fingerprint", "/election_fingerprint"),
                in("ballot-proofs.elements", "a negative response", plusOrders(BALLOT + "/response", -1))
                        .at(1),
                in(
                        "setup.election-key",
                        "a trustee who cancels the server",
                        withTrustee((server, p) -> server.modInverse(p))),
                in("setup.election-key", "the server as a trustee", withTrustee((server, p) -> server)),
                in("setup.candidates", "one alone", set("/candidates", List.of("a"))),
                in("setup.candidates", "a line feed", text("/candidates/1", "$", "\nb")),
                in("setup.voters", "none", set("/voters", Map.of()).andThen(set("/voter_audit_codes", Map.of()))),
                in("ballot-box.receipt", "no comments", text("/votes/1/signature", "COMMENTS: ", ""))
                        .at(1),
                in("ballot-box.receipt", "too few lines", text("/votes/1/signature", "(?s)INDEX.*(COMMENTS)", "$1"))
                        .at(1),
                in("ballot-box.signature", "s plus 2q", root -> {
                            String[] halves =
                                    root.at("/votes/1/signature").asText().splitWithDelimiters("\\w+(?=\n$)", 2);
                            BigInteger s = new BigInteger(halves[1], 16)
                                    .add(root.at("/cryptosystem/2")
                                            .bigIntegerValue()
                                            .shiftLeft(1));
                            set("/votes/1/signature", halves[0] + s.toString(16) + "\n")
                                    .accept(root);
                        })
                        .at(1),
                in("ballot-box.index", "a request with no record", set("/audit_requests/a", "b")),
                in(
                                "ballot-box.index",
                                "cast, and audited too",
                                root -> set(
                                                "/audit_requests/"
                                                        + root.at("/votes/1/fingerprint")
                                                                .asText(),
                                                "b")
                                        .accept(root))
                        .at(1),
                in(
                        "ballot-box.audit",
                        "published unasked",
                        twice("/audit_publications/0").andThen(set("/audit_publications/0", "a"))),
                in("ballot-box.audit", "a secret less q", plusOrders("/votes/5/voter_secret", -1))
                        .at(5),
                in("ballot-box.audit", "a code of no selection", set("/candidates", List.of()))
                        .at(5),
                receipt("another index", "INDEX: ", "$09"),
                receipt("the status of an opened ballot", "CAST VOTE", "PUBLIC AUDIT"),
                receipt("the status of a request", "CAST VOTE", "AUDIT REQUEST"),
                in("processing.revotes", "a voter's votes against their order", root -> {
                            JsonNode first = root.at("/votes/1/fingerprint");
                            JsonNode later = root.at("/votes/4/fingerprint");
                            ofVoter(4, "/cast_votes", Edits::drop)
                                    .andThen(ofVoter(1, "/cast_votes", voter -> set(voter, List.of(later, first))))
                                    .andThen(set("/votes/1/previous", later))
                                    .accept(root);
                        })
                        .at(1),
                in("shuffle.lengths", "a shadow too long", twice("/mixes/1/cipher_collections/3/2")),
                in("shuffle.lengths", "a random too many", twice("/mixes/1/random_collections/3/2")),
                in("shuffle.lengths", "a list of randoms too many", twice("/mixes/1/random_collections/3")),
                in(
                        "shuffle.permutation",
                        "a place plus 2^32",
                        number("/mixes/0/offset_collections/2/0", (x, pgq) -> x.setBit(32))),
                in("decryption.lengths", "a factor too many", twice("/zeus_decryption_factors/2")),
                in("tally.report", "another voter excluded", text("/election_report", "EXCLUDED VOTER 0: ", "$0a")),
                in("tally.report", "another reason", text("/election_report", "\\)\n", ".$0")),
                in("tally.report", "another candidate", text("/election_report", "CANDIDATE 1: ", "$0a")));
    }

    @ParameterizedTest
    @MethodSource("tamperings")
    void catches(Tampering tampering) {
        tampering.assertCaught(folder, false);
    }

    @Test
    void everyCheckHasATampering() {
        Tampering.assertCover(
                Stream.concat(tamperings().stream(), OrderLogTest.tamperings().stream())
                        .toList(),
                "zeus.");
    }
}
