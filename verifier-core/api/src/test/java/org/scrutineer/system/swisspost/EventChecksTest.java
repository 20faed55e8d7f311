package org.scrutineer.system.swisspost;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.scrutineer.system.swisspost.SwissChecksTest.negated;
import static org.scrutineer.system.swisspost.SwissChecksTest.other;
import static org.scrutineer.system.swisspost.SwissChecksTest.plusQ;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.scrutineer.Verifier;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.parallel.Workers;
import org.scrutineer.testing.Edits;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Tampering;

/**
 * The sample has a group of 264 bits and three boxes. Box 1 has five votes on a question and a council with lists, box 2 has
 * five on the question and a mayor with a write-in, and box 3 is a test box with one vote.
 */
class EventChecksTest {
    static final String TOY = "swiss-toy";
    static final String CONFIGURATION = "configuration-anonymized.xml";
    static final String RESULT = "ZZ_20270104_TT84.xml";
    static final String CONTEXT = "ContextPayload.json";
    static final String KEYS = "setupComponentPublicKeysPayload.json";
    static final String NODE = "KeysPayload.3.json";
    static final String CARDS = "A2/setupComponentTallyDataPayload.json";
    static final String BOX = "B2/controlComponentBallotBoxPayload_1.json";
    static final String COPY = "B2/controlComponentBallotBoxPayload_3.json";
    static final String STEP = "B2/controlComponentShufflePayload_2.json";
    static final String LAST = "B2/tallyComponentShufflePayload.json";
    static final String DECODED = "B2/tallyComponentVotesPayload.json";
    static final String EVENT = "/electionEventContext";
    static final String SET = EVENT + "/verificationCardSetContexts/1";

    private static final String TABLE = SET + "/primesMappingTable/pTable";
    private static final String OWN = "/controlComponentPublicKeys";
    private static final String PUBLIC = "/setupComponentPublicKeys";
    private static final String SHARE = PUBLIC + "/combinedControlComponentPublicKeys/2";
    private static final String VOTE = "/confirmedEncryptedVotes/1";
    private static final String PLAINTEXT = "/verifiablePlaintextDecryption/decryptedVotes/2/message";
    private static final Consumer<JsonNode> FORGED = Edits.bump("/signature/signatureContents");

    @TempDir
    Path folder;

    private static Tampering of(String check, String what, Consumer<Sample> change) {
        return Tampering.of("swiss-post." + check, TOY, what, change);
    }

    private static Tampering json(String check, String what, String file, Consumer<JsonNode> edit) {
        return of(check, what, sample -> sample.json(file, edit::accept));
    }

    private static Tampering xml(String check, String what, String file, String regex, String replacement) {
        return of(check, what, sample -> sample.replace(file, regex, replacement));
    }

    private static Tampering another(String check, String what, String file, Consumer<JsonNode> edit) {
        return of(
                check,
                what,
                sample -> sample.add("another.json", sample.bytes(file)).json("another.json", edit::accept));
    }

    static List<Tampering> signatures() {
        return List.of(
                xml("setup.signed-configuration", "another date", CONFIGURATION, "2027-03-07", "2027-03-08"),
                xml(
                        "setup.signed-configuration",
                        "another SignedInfo",
                        CONFIGURATION,
                        "<ds:Reference",
                        " <ds:Reference"),
                json("setup.signed-keys", "forged", KEYS, FORGED),
                json("setup.signed-node-keys", "forged", NODE, FORGED),
                json("setup.signed-cards", "another title", CARDS, Edits.bump("/ballotBoxDefaultTitle")),
                json("setup.signed-context", "another tenant", CONTEXT, Edits.bump("/tenantId")),
                json("ballot-box.signed", "reordered", COPY, Edits.swap(VOTE, "/confirmedEncryptedVotes/2")),
                json("ballot-box.signed", "cut short", COPY, Edits.set("/signature/signatureContents", "AAAA")),
                of(
                        "ballot-box.signed",
                        "another node's",
                        sample -> sample.json(
                                COPY,
                                json -> json.set("signature", sample.json(BOX).get("signature")))),
                json("shuffle.signed-steps", "forged", STEP, FORGED),
                json("shuffle.signed-last-step", "forged", LAST, FORGED),
                json("tally.signed-votes", "forged", DECODED, FORGED),
                xml("tally.signed-result", "a space more", RESULT, "<rawData>", " <rawData>"));
    }

    static List<Tampering> setup() {
        return List.of(
                another("setup.nodes", "a second key file", NODE, other(OWN + "/ccmjElectionPublicKey/0")),
                json("setup.nodes", "a fifth node", NODE, Edits.set(OWN + "/nodeId", 5)),
                json("setup.card-sets", "an unknown set", CARDS, Edits.bump("/verificationCardSetId")),
                another("setup.card-sets", "a second card file", CARDS, Edits.bump("/verificationCardIds/5")),
                json(
                        "setup.cards",
                        "a card less",
                        CARDS,
                        Edits.drop("/verificationCardIds/5").andThen(Edits.drop("/verificationCardPublicKeys/5"))),
                json(
                                "setup.cards",
                                "a card of another set",
                                CARDS,
                                Edits.set("/verificationCardIds/5", "C1" + "0".repeat(30)))
                        .at(5),
                json("setup.card-keys", "a key of 1", CARDS, Edits.set("/verificationCardPublicKeys/5/0", "AQ=="))
                        .at(5),
                json("setup.card-keys", "a key of two elements", CARDS, Edits.twice("/verificationCardPublicKeys/5/0"))
                        .at(5),
                json("setup.card-keys", "a key less", CARDS, Edits.drop("/verificationCardPublicKeys/5")),
                json(
                        "setup.node-return-code-key",
                        "another",
                        NODE,
                        other(OWN + "/ccrjChoiceReturnCodesEncryptionPublicKey/3")),
                json("setup.node-election-key", "another", NODE, other(OWN + "/ccmjElectionPublicKey/1")),
                json("setup.node-proofs", "of the code key", NODE, other(OWN + "/ccrjSchnorrProofs/3/_z")),
                json("setup.node-proofs", "of the election key", NODE, other(OWN + "/ccmjSchnorrProofs/1/_e")),
                json(
                        "setup.return-code-key",
                        "no product",
                        KEYS,
                        other(PUBLIC + "/choiceReturnCodesEncryptionPublicKey/3")),
                json("setup.key-lengths", "a proof less", KEYS, Edits.drop(PUBLIC + "/electoralBoardSchnorrProofs/1")),
                json(
                        "setup.key-lengths",
                        "a short code key",
                        KEYS,
                        Edits.drop(PUBLIC + "/choiceReturnCodesEncryptionPublicKey/3")),
                json(
                        "setup.key-lengths",
                        "a share of 1",
                        KEYS,
                        Edits.set(SHARE + "/ccrjChoiceReturnCodesEncryptionPublicKey/0", "AQ==")),
                json("setup.key-proofs", "of a code key", KEYS, other(SHARE + "/ccrjSchnorrProofs/3/_z")),
                json("setup.key-proofs", "of the board", KEYS, other(PUBLIC + "/electoralBoardSchnorrProofs/1/_z")),
                json("setup.key-proofs", "for another context", CONTEXT, Edits.bump(EVENT + "/finishTime")),
                json(
                        "setup.tables",
                        "primes exchanged in one set",
                        CONTEXT,
                        Edits.swap(TABLE + "/0/encodedVotingOption", TABLE + "/1/encodedVotingOption")),
                json("setup.tables", "another text in one set", CONTEXT, Edits.bump(TABLE + "/0/semanticInformation")),
                json(
                        "setup.tables",
                        "one prime for two options",
                        CONTEXT,
                        Edits.copy(TABLE + "/3/encodedVotingOption", TABLE + "/4/encodedVotingOption")),
                json("setup.tables", "an option twice", CONTEXT, Edits.twice(TABLE + "/3")),
                json("setup.options", "an option less", CONTEXT, Edits.drop(TABLE + "/4")),
                xml("setup.options", "another candidate", CONFIGURATION, "Elster", "Eule"),
                xml("setup.voters", "a voter moved", CONFIGURATION, "<authorization>city<", "<authorization>town<"),
                xml(
                        "setup.voters",
                        "a voter of no set",
                        CONFIGURATION,
                        "<register>",
                        "$0<voter><authorization>x</authorization></voter>"),
                xml("setup.voters", "another total", CONFIGURATION, "<voterTotal>", "$01"),
                json("setup.context", "a seed of another form", CONTEXT, Edits.set("/seed", "31")),
                json("setup.context", "a maximum too low", CONTEXT, Edits.set(EVENT + "/maximumNumberOfSelections", 2)),
                json("setup.context", "a set twice", CONTEXT, Edits.twice(SET)),
                json(
                        "setup.context",
                        "a set with no selection",
                        CONTEXT,
                        Edits.set(EVENT + "/verificationCardSetContexts/2/primesMappingTable/pTable", List.of())),
                json("setup.authorizations", "another contest", CONTEXT, Edits.bump(EVENT + "/electionEventAlias")),
                json("setup.authorizations", "another alias", CONTEXT, Edits.bump(SET + "/verificationCardSetAlias")),
                json(
                        "setup.authorizations",
                        "another name",
                        CONTEXT,
                        Edits.bump(SET + "/verificationCardSetDescription")),
                json("setup.authorizations", "a real box as a test", CONTEXT, Edits.bump(SET + "/testBallotBox")),
                json("setup.authorizations", "a domain less", CONTEXT, Edits.drop(SET + "/domainsOfInfluence/0")),
                json("setup.seed", "another", CONTEXT, Edits.set("/seed", "ZZ_20270307_PP01")),
                of("setup.seed", "the second safe prime", sample -> regroup(sample, EventChecksTest::next)),
                of(
                        "setup.seed",
                        "another generator",
                        sample ->
                                regroup(sample, group -> ModularGroup.squares(group.modulus(), BigInteger.valueOf(4)))),
                json("setup.small-primes", "one less", CONTEXT, Edits.drop("/smallPrimes/4999")),
                json(
                        "setup.option-primes",
                        "a later one",
                        CONTEXT,
                        Edits.copy("/smallPrimes/99", TABLE + "/4/encodedVotingOption")),
                json("setup.option-primes", "too large", CONTEXT, Edits.set("/smallPrimes/4999", ONE.shiftLeft(264))));
    }

    private static ModularGroup next(ModularGroup group) {
        return SeededGroup.ofOrder(SeededGroup.firstOrder(group.order(), 1 << 16, Workers.callerOnly())
                .orElseThrow());
    }

    private static void regroup(Sample sample, UnaryOperator<ModularGroup> change) {
        JsonNode old = sample.json(KEYS).get("encryptionGroup");
        ModularGroup group = change.apply(
                ModularGroup.squares(SwissChecksTest.number(old.get("p")), SwissChecksTest.number(old.get("g"))));
        Object stated = Map.of(
                "p",
                group.modulus().toByteArray(),
                "q",
                group.order().toByteArray(),
                "g",
                group.generator().toByteArray());
        Stream.of(KEYS, CONTEXT).forEach(file -> sample.json(file, Edits.set("/encryptionGroup", stated)::accept));
    }

    static List<Tampering> votes() {
        return List.of(
                json("ballot-box.nodes", "a node twice", COPY, Edits.set("/nodeId", 2)),
                another("ballot-box.known", "an unknown box", COPY, Edits.bump("/ballotBoxId")),
                json(
                                "ballot-box.cards",
                                "a card of another set",
                                BOX,
                                Edits.set(VOTE + "/contextIds/verificationCardId", "C1" + "0".repeat(30)))
                        .at(1),
                json("ballot-box.one-vote", "a vote twice", COPY, Edits.twice(VOTE))
                        .at(2),
                json("ballot-box.agreement", "another proof", COPY, other(VOTE + "/exponentiationProof/z"))
                        .at(1),
                json("ballot-box.agreement", "a vote that the first lacks", BOX, Edits.drop(VOTE))
                        .at(1),
                json("ballot-box.vote-ids", "another set", BOX, Edits.bump(VOTE + "/contextIds/verificationCardSetId"))
                        .at(1),
                json("ballot-box.vote-ids", "another event", BOX, Edits.bump(VOTE + "/contextIds/electionEventId"))
                        .at(1),
                json(
                                "ballot-proofs.elements",
                                "two codes outside",
                                BOX,
                                negated(VOTE + "/encryptedPartialChoiceReturnCodes/phis/0")
                                        .andThen(negated(VOTE + "/encryptedPartialChoiceReturnCodes/phis/1")))
                        .at(1),
                json("ballot-proofs.elements", "a reply plus q", BOX, plusQ(VOTE + "/plaintextEqualityProof/z/1"))
                        .at(1),
                json("ballot-proofs.lengths", "a narrow vote", BOX, Edits.drop(VOTE + "/encryptedVote/phis/1"))
                        .at(1),
                json(
                                "ballot-proofs.lengths",
                                "a code more",
                                BOX,
                                Edits.twice(VOTE + "/encryptedPartialChoiceReturnCodes/phis/1"))
                        .at(1),
                json(
                                "ballot-proofs.lengths",
                                "a wide power",
                                BOX,
                                Edits.twice(VOTE + "/exponentiatedEncryptedVote/phis/0"))
                        .at(1),
                json("ballot-proofs.lengths", "a reply more", BOX, Edits.twice(VOTE + "/plaintextEqualityProof/z/1"))
                        .at(1),
                json(
                                "ballot-proofs.exponentiation",
                                "another card key",
                                CARDS,
                                other("/verificationCardPublicKeys/1/0"))
                        .at(1),
                json("ballot-proofs.exponentiation", "another write-in", BOX, other(VOTE + "/encryptedVote/phis/1"))
                        .at(1),
                json("ballot-proofs.equality", "another reply", BOX, other(VOTE + "/plaintextEqualityProof/z/1"))
                        .at(1),
                json(
                                "ballot-proofs.equality",
                                "codes exchanged",
                                BOX,
                                Edits.swap(
                                        VOTE + "/encryptedPartialChoiceReturnCodes/phis/0",
                                        VOTE + "/encryptedPartialChoiceReturnCodes/phis/1"))
                        .at(1),
                another("shuffle.known", "an unknown box", STEP, Edits.bump("/ballotBoxId")),
                json(
                        "shuffle.width",
                        "narrow",
                        STEP,
                        root -> root.findValues("phis").forEach(Edits.drop("/1"))),
                json(
                        "decryption.width",
                        "narrow",
                        LAST,
                        root -> root.findValues("phis").forEach(Edits.drop("/1"))));
    }

    /** Makes a plaintext the product of the primes of these entries of its table. */
    private static Consumer<Sample> choosing(int... entries) {
        return sample -> {
            JsonNode table = sample.json(CONTEXT).at(TABLE);
            long product = IntStream.of(entries)
                    .mapToLong(
                            entry -> table.get(entry).get("encodedVotingOption").asLong())
                    .reduce(1, Math::multiplyExact);
            sample.json(
                    LAST,
                    Edits.set(PLAINTEXT, List.of(BigInteger.valueOf(product).toByteArray(), "AQ=="))::accept);
        };
    }

    static List<Tampering> tally() {
        return List.of(
                another("tally.known", "an unknown box", DECODED, Edits.bump("/ballotBoxId")),
                another("tally.once", "other decoded votes", DECODED, Edits.bump("/decodedVotes/0/0")),
                another("tally.once", "other plaintexts", LAST, other(PLAINTEXT + "/0")),
                of("tally.selections", "yes and no", choosing(0, 1)).at(2),
                of("tally.selections", "yes twice", choosing(0, 0, 3)).at(2),
                json("tally.selections", "a narrow plaintext", LAST, Edits.drop(PLAINTEXT + "/1"))
                        .at(2),
                of("tally.number", "a vote of all ones", choosing()),
                json("tally.decoded", "another prime", DECODED, Edits.bump("/decryptedVotes/3/1"))
                        .at(3),
                json("tally.decoded", "another option", DECODED, Edits.bump("/decodedVotes/3/1"))
                        .at(3),
                json("tally.decoded", "another write-in", DECODED, Edits.set("/decodedWriteIns/3", List.of("X")))
                        .at(3),
                json("tally.decoded", "a vote more", DECODED, Edits.twice("/decodedVotes/4")),
                xml("tally.circles", "another contest", RESULT, "synthetic", "other"),
                xml(
                        "tally.circles",
                        "a circle twice",
                        RESULT,
                        "<countingCircleRawData>.*?</countingCircleRawData>",
                        "$0$0"),
                xml("tally.circles", "a circle less", RESULT, "<countingCircleRawData>.*?</countingCircleRawData>", ""),
                xml("tally.cards", "a card more", RESULT, "ValidVotingCardsTotal>5", "ValidVotingCardsTotal>6"),
                xml("tally.cards", "a card less", RESULT, "ValidVotingCardsTotal>5", "ValidVotingCardsTotal>4"),
                xml("tally.cards", "an invalid card", RESULT, "InvalidVotingCardsTotal>0", "InvalidVotingCardsTotal>1"),
                xml("tally.records", "no beside the id of yes", RESULT, "<castedVote>1", "<castedVote>2"),
                xml("tally.records", "a ballot twice", RESULT, "<ballotRawData>.*?</ballotRawData>", "$0$0"),
                xml(
                        "tally.records",
                        "an election's record twice",
                        RESULT,
                        "<electionGroupBallotRawData>.*?</electionGroupBallotRawData>",
                        "$0$0"),
                xml(
                        "tally.records",
                        "an election's record less",
                        RESULT,
                        "<electionGroupBallotRawData>.*?</electionGroupBallotRawData>",
                        ""),
                xml("tally.records", "another vote", RESULT, "<voteIdentification>v1", "<voteIdentification>v2"),
                xml("tally.records", "another write-in", RESULT, "Zeisig", "Zaunkönig"),
                xml(
                        "tally.records",
                        "a changed list as unchanged",
                        RESULT,
                        "<isUnchangedBallot>false",
                        "<isUnchangedBallot>true"));
    }

    static List<Tampering> all() {
        return Stream.of(signatures(), setup(), votes(), tally())
                .flatMap(List::stream)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("all")
    void isCaught(Tampering tampering) {
        tampering.assertCaught(folder, false);
    }

    @Test
    void everyCheckHasATampering() {
        Tampering.assertCover(all(), "swiss-post.");
    }

    @Test
    void theChecksOfTheMixAlsoCoverTheOtherFiles() {
        List<Tampering> tamperings = List.of(
                Tampering.of(
                        "swiss-post-mix.setup.event",
                        TOY,
                        "cards",
                        sample -> sample.json(CARDS, Edits.bump("/electionEventId")::accept)),
                Tampering.of(
                        "swiss-post-mix.setup.event",
                        TOY,
                        "context",
                        sample -> sample.json(CONTEXT, other("/encryptionGroup/g")::accept)),
                Tampering.of(
                        "swiss-post-mix.setup.elements",
                        TOY,
                        "a card",
                        sample -> sample.json(CARDS, negated("/verificationCardPublicKeys/5/0")::accept)),
                Tampering.of(
                        "swiss-post-mix.setup.elements",
                        TOY,
                        "a reply",
                        sample -> sample.json(KEYS, plusQ(SHARE + "/ccrjSchnorrProofs/0/_z")::accept)),
                Tampering.of("swiss-post-mix.decryption.proof", TOY, "a plaintext", choosing(1, 5)));
        tamperings.forEach(tampering -> tampering.assertCaught(folder.resolve(tampering.what()), true));
    }

    @Test
    void everyCheckGivesItsPlaceInTheSpecification() {
        assertThat(Verifier.checks())
                .filteredOn(check -> check.id().startsWith("swiss-post"))
                .allMatch(check -> check.claim()
                        .render(Locale.ENGLISH)
                        .matches(".* \\((section \\d\\.\\d|\\d+\\.\\d\\d(, \\d+\\.\\d\\d)*)\\)\\."));
    }
}
