package org.scrutineer.system.swisspost;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.model.Message;
import org.scrutineer.system.shared.JsonPart;

/**
 * What a component signs of its payload: the recursive hash of the values h, and of a context c that tells the kind of
 * payload. Where the specification's text differs from its own test values, this follows the test values. Lists stay in
 * their file while they are hashed.
 */
public final class SignedValues {
    private SignedValues() {}

    /** The 32 bytes RH([h, c]) of the payload in this file. */
    public static byte[] message(EvidenceFile file) {
        return message(Payload.read(file, Role.of(file, JsonKeys.ALL).orElseThrow()));
    }

    static byte[] message(Payload payload) {
        return RecursiveHash.SHA3.of(List.of(values(payload), context(payload)));
    }

    private static List<Object> context(Payload payload) {
        String ee = payload.event();
        return switch (payload.kind()) {
            case KEYS -> List.of("public keys", "setup", ee);
            case CONTEXT -> List.of("election event context", ee);
            case NODE_KEYS -> List.of("OnlineCC keys", node(payload), ee);
            case CARDS -> List.of("tally data", ee, payload.owner());
            case VOTES -> List.of("ballotbox", node(payload), ee, payload.owner());
            case PARTIAL -> List.of("shuffle", node(payload), ee, payload.owner());
            case FINAL -> List.of("shuffle", "offline", ee, payload.owner());
            case DECODED -> List.of("decoded votes", ee, payload.owner());
        };
    }

    static List<Object> values(Payload payload) {
        JsonPart json = payload.json();
        JsonPart own = json.get(payload.kind().member());
        Object group = Numerals.numbers(payload.group());
        String ee = payload.event();
        String owner = payload.owner();
        return switch (payload.kind()) {
            case KEYS -> List.of(group, ee, keys(own.tree()));
            case CONTEXT ->
                List.of(
                        group,
                        text(json, "seed"),
                        each(json.get("smallPrimes"), SignedValues::count),
                        event(payload.group(), own),
                        text(json, "tenantId"));
            case NODE_KEYS -> List.of(group, ee, nodeKeys(own.tree()));
            case CARDS ->
                List.of(
                        group,
                        ee,
                        owner,
                        each(json.get("verificationCardIds"), JsonTree::string),
                        text(json, "ballotBoxDefaultTitle"),
                        each(own, Numerals::values));
            case VOTES -> List.of(group, ee, owner, node(payload), each(own, SignedValues::vote));
            case PARTIAL ->
                List.of(
                        group,
                        ee,
                        owner,
                        node(payload),
                        shuffle(json.get("verifiableShuffle")),
                        List.of(each(own.get("ciphertexts"), SignedValues::ciphertext), proofs(own)));
            case FINAL ->
                List.of(
                        group,
                        ee,
                        owner,
                        shuffle(json.get("verifiableShuffle")),
                        List.of(
                                each(own.get("decryptedVotes"), vote -> Numerals.values(vote.get("message"))),
                                proofs(own)));
            case DECODED ->
                List.of(
                        group,
                        ee,
                        owner,
                        each(json.get("decryptedVotes"), SignedValues::counts),
                        each(own, SignedValues::texts),
                        each(json.get("decodedWriteIns"), SignedValues::texts));
        };
    }

    private static Object keys(JsonTree keys) {
        return List.of(
                keys.each("combinedControlComponentPublicKeys", SignedValues::nodeKeys),
                Numerals.values(keys.get("electoralBoardPublicKey")),
                schnorrProofs(keys.get("electoralBoardSchnorrProofs")),
                Numerals.values(keys.get("electionPublicKey")),
                Numerals.values(keys.get("choiceReturnCodesEncryptionPublicKey")));
    }

    private static Object nodeKeys(JsonTree node) {
        return List.of(
                count(node.get("nodeId")),
                Numerals.values(node.get("ccrjChoiceReturnCodesEncryptionPublicKey")),
                schnorrProofs(node.get("ccrjSchnorrProofs")),
                Numerals.values(node.get("ccmjElectionPublicKey")),
                schnorrProofs(node.get("ccmjSchnorrProofs")));
    }

    static List<List<BigInteger>> schnorrProofs(JsonTree list) {
        return list.list().stream()
                .map(proof -> List.of(Numerals.value(proof.get("_e")), Numerals.value(proof.get("_z"))))
                .toList();
    }

    /** Base64(RH(Event)) of the context in this file, which ties the proofs of the key shares to it. */
    public static String eventHash(EvidenceFile file) {
        Payload context = Payload.read(file, Role.CONTEXT);
        return RecursiveHash.SHA3.text(
                event(context.group(), context.json().get(context.kind().member())));
    }

    private static Object event(ModularGroup group, JsonPart event) {
        return List.of(
                Numerals.numbers(group),
                text(event, "electionEventId"),
                text(event, "electionEventAlias"),
                text(event, "electionEventDescription"),
                each(event.get("verificationCardSetContexts"), SignedValues::cardSet),
                text(event, "startTime"),
                text(event, "finishTime"),
                count(event.get("maximumNumberOfVotingOptions").tree()),
                count(event.get("maximumNumberOfSelections").tree()),
                count(event.get("maximumNumberOfWriteInsPlusOne").tree()));
    }

    private static Object cardSet(JsonTree set) {
        return List.of(
                set.string("verificationCardSetId"),
                set.string("verificationCardSetAlias"),
                set.string("verificationCardSetDescription"),
                set.string("ballotBoxId"),
                set.string("ballotBoxStartTime"),
                set.string("ballotBoxFinishTime"),
                Boolean.toString(set.truth("testBallotBox")),
                count(set.get("numberOfEligibleVoters")),
                count(set.get("gracePeriod")),
                List.of(set.get("primesMappingTable").each("pTable", SignedValues::tableEntry)),
                texts(set.get("domainsOfInfluence")));
    }

    private static Object tableEntry(JsonTree entry) {
        return List.of(
                entry.string("actualVotingOption"),
                count(entry.get("encodedVotingOption")),
                entry.string("semanticInformation"),
                entry.string("correctnessInformation"));
    }

    /** All six parts of a confirmed vote. */
    static Object vote(JsonTree vote) {
        JsonTree ids = vote.get("contextIds");
        return List.of(
                List.of(
                        ids.string("electionEventId"),
                        ids.string("verificationCardSetId"),
                        ids.string("verificationCardId")),
                ciphertext(vote.get("encryptedVote")),
                ciphertext(vote.get("exponentiatedEncryptedVote")),
                ciphertext(vote.get("encryptedPartialChoiceReturnCodes")),
                proof(vote.get("exponentiationProof")),
                proof(vote.get("plaintextEqualityProof")));
    }

    private static Object shuffle(JsonPart shuffle) {
        JsonPart argument = shuffle.get("shuffleArgument");
        JsonPart multi = argument.get("multiExponentiationArgument");
        List<Object> multiExponentiation = members(multi, "c_A_0", "c_B");
        multiExponentiation.add(each(multi.get("E"), SignedValues::ciphertext));
        multiExponentiation.addAll(members(multi, "a", "r", "b", "s", "tau"));
        List<Object> parts = members(argument, "c_A", "c_B");
        parts.add(product(argument.get("productArgument")));
        parts.add(multiExponentiation);
        return List.of(each(shuffle.get("shuffledCiphertexts"), SignedValues::ciphertext), parts);
    }

    private static Object product(JsonPart product) {
        Object single = members(
                product.get("singleValueProductArgument"),
                "c_d",
                "c_delta",
                "c_Delta",
                "a_tilde",
                "b_tilde",
                "r_tilde",
                "s_tilde");
        if (!product.has("hadamardArgument")) {
            return List.of(single);
        }
        JsonPart hadamard = product.get("hadamardArgument");
        Object zero = members(
                hadamard.get("zeroArgument"),
                "c_A_0",
                "c_B_m",
                "c_d",
                "a_prime",
                "b_prime",
                "r_prime",
                "s_prime",
                "t_prime");
        return List.of(numbers(product.get("c_b")), List.of(numbers(hadamard.get("c_b")), zero), single);
    }

    private static List<Object> members(JsonPart object, String... keys) {
        return Stream.of(keys).map(key -> numbers(object.get(key))).collect(Collectors.toCollection(ArrayList::new));
    }

    /** One number, or a list of them. */
    private static Object numbers(JsonPart value) {
        return value.isList() ? each(value, Numerals::value) : Numerals.value(value.tree());
    }

    private static Object proofs(JsonPart decryption) {
        return each(decryption.get("decryptionProofs"), SignedValues::proof);
    }

    private static Object proof(JsonTree proof) {
        JsonTree z = proof.get("z");
        return List.of(Numerals.value(proof.get("e")), z.isArray() ? Numerals.values(z) : Numerals.value(z));
    }

    static List<BigInteger> ciphertext(JsonTree ciphertext) {
        return Numerals.ciphertext(ciphertext).stream().map(Numerals::value).toList();
    }

    private static RecursiveHash.Items each(JsonPart list, Function<JsonTree, Object> value) {
        return items -> list.forEach((entry, place) -> items.accept(value.apply(entry)));
    }

    private static String text(JsonPart object, String key) {
        return object.get(key).tree().string();
    }

    static List<String> texts(JsonTree list) {
        return list.list().stream().map(JsonTree::string).toList();
    }

    static List<BigInteger> counts(JsonTree list) {
        return list.list().stream().map(SignedValues::count).toList();
    }

    private static BigInteger node(Payload payload) {
        return BigInteger.valueOf(payload.node());
    }

    /** A JSON number. One below zero has no hash. */
    static BigInteger count(JsonTree number) {
        if (number.integer().signum() < 0) {
            throw number.problem(Message.of("swiss-post.negative"));
        }
        return number.integer();
    }
}
