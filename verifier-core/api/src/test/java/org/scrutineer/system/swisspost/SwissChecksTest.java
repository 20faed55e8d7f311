package org.scrutineer.system.swisspost;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.scrutineer.Verifier;
import org.scrutineer.model.Report;
import org.scrutineer.model.Verdict;
import org.scrutineer.proof.bayergroth.Relation;
import org.scrutineer.testing.Edits;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Tampering;

/** The sample has 6 votes of width 2 in a group of 264 bits, so m = 2 and n = 3. */
class SwissChecksTest {
    static final String SMALL = "swiss-small";
    static final String KEYS = "KeysPayload.json";
    static final String NODE = "ShufflePayload_2.json";
    static final String LAST = "tallyComponentShufflePayload.json";
    static final String BOX = "BoxPayload_3.json";

    private static final String PUBLIC = "/setupComponentPublicKeys";
    private static final String OUTPUTS = "/verifiableShuffle/shuffledCiphertexts";
    private static final String ARGUMENT = "/verifiableShuffle/shuffleArgument";
    private static final String PRODUCT = ARGUMENT + "/productArgument";
    private static final String SINGLE = PRODUCT + "/singleValueProductArgument";
    private static final String HADAMARD = PRODUCT + "/hadamardArgument";
    private static final String ZEROS = HADAMARD + "/zeroArgument";
    private static final String MULTI = ARGUMENT + "/multiExponentiationArgument";
    private static final String PARTIAL = "/verifiableDecryptions";
    private static final String PLAIN = "/verifiablePlaintextDecryption";
    private static final String VOTES = "/confirmedEncryptedVotes";

    @TempDir
    Path folder;

    private static Tampering of(String check, String what, String file, Consumer<JsonNode> edit) {
        return Tampering.of("swiss-post-mix." + check, SMALL, what, sample -> sample.json(file, edit::accept));
    }

    static BigInteger number(JsonNode text) {
        return new BigInteger(1, Base64.getDecoder().decode(text.asText()));
    }

    /** Changes a number, given the modulus. */
    private static Consumer<JsonNode> change(String pointer, BiFunction<BigInteger, BigInteger, BigInteger> change) {
        return root -> {
            BigInteger changed = change.apply(number(root.at(pointer)), number(root.at("/encryptionGroup/p")));
            Edits.set(pointer, Base64.getEncoder().encodeToString(changed.toByteArray()))
                    .accept(root);
        };
    }

    /** Another element, or another scalar. */
    static Consumer<JsonNode> other(String pointer) {
        return Edits.set(pointer, "BA==");
    }

    static Consumer<JsonNode> negated(String pointer) {
        return change(pointer, (x, p) -> p.subtract(x));
    }

    static Consumer<JsonNode> plusQ(String pointer) {
        return change(pointer, (x, p) -> x.add(p.shiftRight(1)));
    }

    private static Tampering equation(String check, Relation name, String pointer) {
        return of("shuffle." + check, name.name(), NODE, other(pointer));
    }

    static List<Tampering> equations() {
        return List.of(
                equation("single-value", Relation.V1, SINGLE + "/r_tilde"),
                equation("single-value", Relation.V2, SINGLE + "/s_tilde"),
                equation("single-value", Relation.V3, SINGLE + "/b_tilde/0"),
                equation("single-value", Relation.V4, SINGLE + "/b_tilde/2"),
                equation("hadamard", Relation.H1, HADAMARD + "/c_b/0"),
                equation("hadamard", Relation.H2, HADAMARD + "/c_b/1"),
                equation("zero", Relation.Z1, ZEROS + "/c_d/3"),
                equation("zero", Relation.Z2, ZEROS + "/r_prime"),
                equation("zero", Relation.Z3, ZEROS + "/s_prime"),
                equation("zero", Relation.Z4, ZEROS + "/t_prime"),
                equation("multi-exponentiation", Relation.M1, MULTI + "/c_B/2"),
                equation("multi-exponentiation", Relation.M2, MULTI + "/E/2/phis/1"),
                equation("multi-exponentiation", Relation.M3, MULTI + "/r"),
                equation("multi-exponentiation", Relation.M4, MULTI + "/s"),
                equation("multi-exponentiation", Relation.M5, MULTI + "/tau"));
    }

    static List<Tampering> others() {
        return List.of(
                of("setup.group", "g = 1", KEYS, Edits.set("/encryptionGroup/g", "AQ==")),
                of("setup.group", "another q", KEYS, other("/encryptionGroup/q")),
                of(
                        "setup.group",
                        "a subgroup of a prime that is not safe",
                        KEYS,
                        Edits.set("/encryptionGroup", Map.of("p", "Hw==", "q", "BQ==", "g", "Ag=="))),
                of("setup.keys", "all empty", KEYS, root -> {
                    root.findParents("ccmjElectionPublicKey").forEach(Edits.set("/ccmjElectionPublicKey", List.of()));
                    Stream.of("/electionPublicKey", "/electoralBoardPublicKey")
                            .forEach(key -> Edits.set(PUBLIC + key, List.of()).accept(root));
                }),
                of("shuffle.nodes", "node 0", BOX, Edits.set("/nodeId", 0)),
                of("shuffle.lengths", "no c_b", NODE, Edits.drop(PRODUCT + "/c_b")),
                of("shuffle.lengths", "no φ", NODE, Edits.set(OUTPUTS + "/0/phis", List.of()))
                        .at(0),
                of(
                                "shuffle.lengths",
                                "wider than the key",
                                NODE,
                                Edits.twice(OUTPUTS + "/0/phis/0").andThen(Edits.twice(OUTPUTS + "/0/phis/0")))
                        .at(0),
                of(
                        "shuffle.lengths",
                        "all narrower than the inputs",
                        NODE,
                        root -> root.at("/verifiableShuffle").findValues("phis").forEach(Edits.drop("/1"))),
                of("setup.elements", "a key outside", KEYS, negated(PUBLIC + "/electoralBoardPublicKey/0")),
                of(
                        "setup.keys",
                        "a node twice",
                        KEYS,
                        Edits.set(PUBLIC + "/combinedControlComponentPublicKeys/1/nodeId", 1)),
                of("setup.keys", "a short key", KEYS, Edits.drop(PUBLIC + "/electoralBoardPublicKey/2")),
                of("setup.keys", "a key of 1", KEYS, Edits.set(PUBLIC + "/electoralBoardPublicKey/2", "AQ==")),
                of("setup.election-key", "its unused element", KEYS, other(PUBLIC + "/electionPublicKey/2")),
                of("setup.event", "another event", NODE, Edits.bump("/electionEventId")),
                of("setup.event", "another generator", BOX, other("/encryptionGroup/g")),
                of("shuffle.nodes", "a node twice", NODE, Edits.set("/nodeId", 3)),
                of("shuffle.nodes", "a fifth node", BOX, Edits.set("/nodeId", 5)),
                of("shuffle.cards", "a card twice", BOX, Edits.copy(VOTES + "/0/contextIds", VOTES + "/4/contextIds"))
                        .at(4),
                of("shuffle.boxes", "a vote dropped", BOX, Edits.drop(VOTES + "/2"))
                        .at(2),
                of("shuffle.boxes", "a vote changed", BOX, other(VOTES + "/1/encryptedVote/phis/1"))
                        .at(1),
                of("shuffle.elements", "an output outside", NODE, negated(OUTPUTS + "/3/phis/1"))
                        .at(3),
                of("shuffle.elements", "a commitment outside", NODE, negated(SINGLE + "/c_d")),
                of("shuffle.elements", "a scalar plus q", NODE, plusQ(MULTI + "/a/1")),
                of("shuffle.lengths", "an output dropped", NODE, Edits.drop(OUTPUTS + "/5")),
                of("shuffle.lengths", "no outputs", NODE, Edits.set(OUTPUTS, List.of())),
                of("shuffle.lengths", "a narrow output", NODE, Edits.drop(OUTPUTS + "/4/phis/1"))
                        .at(4),
                of("shuffle.lengths", "no Hadamard argument", NODE, Edits.drop(HADAMARD)),
                of("shuffle.lengths", "an entry more in E", NODE, Edits.twice(MULTI + "/E/3")),
                of("shuffle.lengths", "a scalar more", NODE, Edits.twice(ZEROS + "/a_prime/2")),
                of("shuffle.multi-exponentiation", "outputs swapped", LAST, Edits.swap(OUTPUTS + "/0", OUTPUTS + "/1")),
                of("decryption.elements", "a plaintext outside", LAST, negated(PLAIN + "/decryptedVotes/3/message/1"))
                        .at(3),
                of("decryption.elements", "a reply plus q", NODE, plusQ(PARTIAL + "/decryptionProofs/1/z/0"))
                        .at(1),
                of("decryption.lengths", "a proof dropped", LAST, Edits.drop(PLAIN + "/decryptionProofs/5")),
                of("decryption.lengths", "a plaintext more", LAST, Edits.twice(PLAIN + "/decryptedVotes/5")),
                of("decryption.lengths", "a narrow proof", LAST, Edits.drop(PLAIN + "/decryptionProofs/2/z/1"))
                        .at(2),
                of("decryption.gamma", "another gamma", NODE, other(PARTIAL + "/ciphertexts/2/gamma"))
                        .at(2),
                of("decryption.proof", "another plaintext", LAST, other(PLAIN + "/decryptedVotes/4/message/1"))
                        .at(4),
                of("decryption.proof", "another reply", NODE, other(PARTIAL + "/decryptionProofs/5/z/1"))
                        .at(5));
    }

    @ParameterizedTest
    @MethodSource("others")
    void isCaught(Tampering tampering) {
        tampering.assertCaught(folder, false);
    }

    @ParameterizedTest
    @MethodSource("equations")
    void bothEnginesNameTheEquation(Tampering tampering) {
        Sample sample = Sample.copy(SMALL, folder);
        tampering.change().accept(sample);
        for (boolean plain : List.of(false, true)) {
            Report report = sample.verify(Verifier.builder().plain(plain));
            assertThat(report.verdict()).isEqualTo(Verdict.FAILED);
            assertThat(report.findings())
                    .filteredOn(finding -> finding.check().equals(Optional.of(tampering.check())))
                    .anyMatch(
                            finding -> finding.message().render(Locale.ENGLISH).contains(tampering.what()));
        }
    }

    @Test
    void everyCheckAndEveryEquationHasATampering() {
        Tampering.assertCover(
                Stream.concat(equations().stream(), others().stream()).toList(), "swiss-post-mix.");
        assertThat(equations())
                .extracting(Tampering::what)
                .containsExactlyElementsOf(
                        Stream.of(Relation.values()).map(Relation::name).toList());
    }
}
