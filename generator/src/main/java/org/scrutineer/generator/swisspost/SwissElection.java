package org.scrutineer.generator.swisspost;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.scrutineer.generator.swisspost.SwissArgument.list;
import static org.scrutineer.generator.swisspost.SwissMix.object;
import static org.scrutineer.generator.swisspost.SwissSigners.tag;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.generator.swisspost.SwissContest.Option;
import org.scrutineer.generator.swisspost.SwissContest.Place;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.parallel.Workers;
import org.scrutineer.system.swisspost.Proofs;
import org.scrutineer.system.swisspost.SeededGroup;
import org.scrutineer.system.swisspost.SignedValues;
import org.scrutineer.system.swisspost.WriteIns;

/**
 * Writes a whole Swiss election with its certificates: {@code SwissElection BITS PLACES VOTES FOLDER}. The places are some of
 * {@code city,town,test}. Each has so many votes, but the test box at most one, and one voter more.
 */
public final class SwissElection {
    /** At 3072 bits its safe prime lies unusually near, so that tests need not search long. */
    private static final String SEED = "ZZ_20270104_TT84";

    private static final String EVENT = "E".repeat(32);
    private static final String WRITE_IN = "Zoë Zeisig";
    private static final String TIME = "2027-03-07T12:00:00";
    private static final int NODES = SwissMix.STEPS - 1;

    private final Map<Place, Integer> votes = new EnumMap<>(Place.class);
    private final ModularGroup group;
    private final List<BigInteger> smallPrimes;
    private final List<String> optionIds;
    private final SwissMix mix;
    private final List<List<BigInteger>> codeShares;
    private final SwissSigners signers;

    SwissElection(int bits, List<Place> places, int each, Path folder) throws IOException {
        places.forEach(place -> votes.put(place, place == Place.TEST ? Math.min(1, each) : each));
        this.group = SeededGroup.ofOrder(
                SeededGroup.firstOrder(SeededGroup.start(SEED, bits / 8), 1 << 16, Workers.callerOnly())
                        .orElseThrow());
        this.smallPrimes = SeededGroup.smallPrimes(group);
        this.optionIds = places.stream()
                .flatMap(place -> SwissContest.options(place).stream())
                .map(Option::id)
                .distinct()
                .toList();
        this.mix = new SwissMix(group, EVENT, greatest(SwissElection::delta));
        this.codeShares = list(NODES, j -> mix.random(greatest(SwissElection::psi)));
        this.signers = new SwissSigners(folder, Math.max(1024, bits));
    }

    public static void main(String[] arguments) throws IOException {
        List<Place> places = Stream.of(arguments[1].toUpperCase(Locale.ROOT).split(",", -1))
                .map(Place::valueOf)
                .toList();
        new SwissElection(Integer.parseInt(arguments[0]), places, Integer.parseInt(arguments[2]), Path.of(arguments[3]))
                .write();
    }

    void write() throws IOException {
        Map<Place, Integer> voters = new EnumMap<>(votes);
        voters.replaceAll((place, count) -> count + 1);
        signers.xml(
                "canton",
                "context/configuration-anonymized.xml",
                SwissContest.configuration(voters),
                "</configuration>");
        writeKeys(SignedValues.eventHash(writeContext(voters)));
        StringBuilder circles = new StringBuilder();
        for (Map.Entry<Place, Integer> place : votes.entrySet()) {
            circles.append(SwissContest.circle(place.getKey(), writeBox(place.getKey(), place.getValue()), WRITE_IN));
        }
        signers.xml(
                "sdm_tally",
                "tally/eCH-0222_v3-0_" + SEED + ".xml",
                "<delivery xmlns=\"http://www.ech.ch/xmlns/eCH-0222/3\" xmlns:a=\"http://www.ech.ch/xmlns/eCH-0155/5\">"
                        + "<rawDataDelivery>" + tag("rawData", tag("contestIdentification", SwissContest.ID), circles)
                        + "<extension>",
                "</extension></rawDataDelivery></delivery>");
    }

    private EvidenceFile writeContext(Map<Place, Integer> voters) throws IOException {
        List<Object> sets = new ArrayList<>();
        voters.forEach((place, count) -> sets.add(object(
                "verificationCardSetId",
                set(place),
                "verificationCardSetAlias",
                "vcs_" + place.id(),
                "verificationCardSetDescription",
                place.name(),
                "ballotBoxId",
                box(place),
                "ballotBoxStartTime",
                TIME,
                "ballotBoxFinishTime",
                TIME,
                "testBallotBox",
                place == Place.TEST,
                "numberOfEligibleVoters",
                count,
                "gracePeriod",
                900,
                "primesMappingTable",
                object(
                        "pTable",
                        SwissContest.options(place).stream().map(this::entry).toList()),
                "domainsOfInfluence",
                place.domains())));
        Object event = object(
                "electionEventId",
                EVENT,
                "electionEventAlias",
                SwissContest.ID,
                "electionEventDescription",
                SwissContest.ID,
                "verificationCardSetContexts",
                sets,
                "startTime",
                TIME,
                "finishTime",
                TIME,
                "maximumNumberOfVotingOptions",
                greatest(place -> SwissContest.options(place).size()),
                "maximumNumberOfSelections",
                greatest(SwissElection::psi),
                "maximumNumberOfWriteInsPlusOne",
                greatest(SwissElection::delta));
        Map<String, Object> payload = mix.payload(object(
                "seed", SEED, "smallPrimes", numbers(smallPrimes), "electionEventContext", event, "tenantId", "zz"));
        payload.remove("electionEventId");
        return signers.json("sdm_config", "context/electionEventContextPayload.json", payload);
    }

    private Object entry(Option option) {
        return object(
                "actualVotingOption", option.id(),
                "encodedVotingOption", prime(option).intValue(),
                "semanticInformation", option.meaning(),
                "correctnessInformation", option.question());
    }

    private void writeKeys(String eventHash) throws IOException {
        List<Object> nodes = new ArrayList<>();
        for (int j = 1; j <= NODES; j++) {
            nodes.add(object(
                    "nodeId", j,
                    "ccrjChoiceReturnCodesEncryptionPublicKey", mix.raise(codeShares.get(j - 1)),
                    "ccrjSchnorrProofs", proofs(codeShares.get(j - 1), EVENT, "GenKeysCCR", j),
                    "ccmjElectionPublicKey", mix.raise(mix.share(j)),
                    "ccmjSchnorrProofs", proofs(mix.share(j), eventHash, "SetupTallyCCM", j)));
            sign(
                    "control_component_" + j,
                    "context/controlComponentPublicKeysPayload." + j + ".json",
                    object("controlComponentPublicKeys", nodes.getLast()));
        }
        Object keys = object(
                "combinedControlComponentPublicKeys", nodes,
                "electoralBoardPublicKey", mix.raise(mix.share(SwissMix.STEPS)),
                "electoralBoardSchnorrProofs", proofs(mix.share(SwissMix.STEPS), eventHash, "SetupTallyEB", 1),
                "electionPublicKey", mix.raise(mix.remainingKey(1)),
                "choiceReturnCodesEncryptionPublicKey", mix.raise(codeKey()));
        sign("sdm_config", "context/setupComponentPublicKeysPayload.json", object("setupComponentPublicKeys", keys));
    }

    private List<Object> proofs(List<BigInteger> secretKey, String event, String step, int node) {
        return list(secretKey.size(), i -> {
            BigInteger b = mix.nonce();
            List<BigInteger> powers = mix.raise(List.of(secretKey.get(i), b));
            BigInteger e = new Proofs(group)
                    .schnorrChallenge(powers.get(0), powers.get(1), List.of(event, step, Integer.toString(node)));
            return object("_e", e, "_z", mix.reply(b, e, secretKey.get(i)));
        });
    }

    /** Writes the place's cards and all files of its box. Gives the votes in the order in which they were decrypted. */
    private List<List<Option>> writeBox(Place place, int count) throws IOException {
        List<BigInteger> secrets = list(count + 1, i -> mix.nonce());
        sign(
                "sdm_config",
                "context/verificationCardSets/" + set(place) + "/setupComponentTallyDataPayload.json",
                object(
                        "verificationCardSetId", set(place),
                        "verificationCardIds", list(count + 1, i -> card(place, i)),
                        "ballotBoxDefaultTitle", place.name(),
                        "verificationCardPublicKeys",
                                mix.raise(secrets).stream().map(List::of).toList()));

        List<Option> options = SwissContest.options(place);
        List<List<Option>> chosen = list(
                count,
                i -> options.stream()
                        .filter(option -> SwissContest.vote(place, i).contains(option.id()))
                        .toList());
        List<SwissMix.Row> rows = mix.encrypt(list(count, i -> plaintext(place, chosen.get(i))));
        String folder = "tally/ballotBoxes/" + box(place) + "/";
        List<Object> confirmed = cast(place, secrets, rows, chosen);
        for (int j = 1; j <= NODES; j++) {
            sign(
                    "control_component_" + j,
                    folder + "controlComponentBallotBoxPayload_" + j + ".json",
                    object("ballotBoxId", box(place), "nodeId", j, "confirmedEncryptedVotes", confirmed));
        }

        Map<List<BigInteger>, List<Option>> byPlaintext = new HashMap<>();
        IntStream.range(0, count).forEach(i -> byPlaintext.put(rows.get(i).plaintext(), chosen.get(i)));
        SwissMix.Sink sink = (name, members) -> sign(
                members.containsKey("nodeId") ? "control_component_" + members.get("nodeId") : "sdm_tally",
                folder + name,
                members);
        List<List<Option>> decrypted = mix.mix(box(place), rows, delta(place), sink).stream()
                .flatMap(plaintext -> Stream.ofNullable(byPlaintext.get(plaintext)))
                .toList();
        sink.write(
                "tallyComponentVotesPayload.json",
                object(
                        "ballotBoxId", box(place),
                        "decryptedVotes", list(count, i -> numbers(primes(decrypted.get(i)))),
                        "decodedVotes",
                                list(
                                        count,
                                        i -> decrypted.get(i).stream()
                                                .map(Option::id)
                                                .toList()),
                        "decodedWriteIns",
                                list(count, i -> hasWriteIn(decrypted.get(i)) ? List.of(WRITE_IN) : List.of())));
        return decrypted;
    }

    private List<Object> cast(
            Place place, List<BigInteger> secrets, List<SwissMix.Row> rows, List<List<Option>> chosen) {
        List<List<Object>> table = SwissContest.options(place).stream()
                .map(option -> List.<Object>of(option.id(), prime(option), option.meaning(), option.question()))
                .toList();
        String setHash = new Proofs(group)
                .setHash(EVENT, set(place), table, mix.raise(mix.remainingKey(1)), mix.raise(codeKey()));
        SwissVoter voter = new SwissVoter(mix, setHash, codeKey());
        return list(rows.size(), i -> {
            Map<String, Object> vote = object(
                    "contextIds",
                    object(
                            "electionEventId",
                            EVENT,
                            "verificationCardSetId",
                            set(place),
                            "verificationCardId",
                            card(place, i)));
            vote.putAll(voter.cast(card(place, i), secrets.get(i), rows.get(i), primes(chosen.get(i))));
            return vote;
        });
    }

    private List<BigInteger> plaintext(Place place, List<Option> chosen) {
        BigInteger text = WRITE_IN.chars()
                .mapToObj(letter -> BigInteger.valueOf(WriteIns.ALPHABET.indexOf(letter)))
                .reduce(
                        ZERO,
                        (high, digit) -> high.multiply(BigInteger.valueOf(WriteIns.ALPHABET.length()))
                                .add(digit));
        return List.of(
                        primes(chosen).stream().reduce(ONE, BigInteger::multiply),
                        hasWriteIn(chosen) ? group.multiply(text, text) : ONE)
                .subList(0, delta(place));
    }

    private void sign(String role, String path, Map<String, Object> members) throws IOException {
        signers.json(role, path, mix.payload(members));
    }

    private List<BigInteger> codeKey() {
        return list(
                codeShares.getFirst().size(),
                i -> codeShares.stream()
                        .map(share -> share.get(i))
                        .reduce(ZERO, BigInteger::add)
                        .mod(group.order()));
    }

    private BigInteger prime(Option option) {
        return smallPrimes.get(optionIds.indexOf(option.id()));
    }

    private List<BigInteger> primes(List<Option> options) {
        return options.stream().map(this::prime).toList();
    }

    private int greatest(ToIntFunction<Place> size) {
        return votes.keySet().stream().mapToInt(size).max().orElseThrow();
    }

    private static boolean hasWriteIn(List<Option> options) {
        return options.stream().anyMatch(Option::isWriteIn);
    }

    private static int psi(Place place) {
        return SwissContest.vote(place, 0).size();
    }

    private static int delta(Place place) {
        return hasWriteIn(SwissContest.options(place)) ? 2 : 1;
    }

    /** As JSON numbers. */
    private static List<Integer> numbers(List<BigInteger> primes) {
        return primes.stream().map(BigInteger::intValue).toList();
    }

    private static String set(Place place) {
        return "A".repeat(31) + place.digit();
    }

    private static String box(Place place) {
        return "B".repeat(31) + place.digit();
    }

    private static String card(Place place, int number) {
        return "C%d%030X".formatted(place.digit(), number);
    }
}
