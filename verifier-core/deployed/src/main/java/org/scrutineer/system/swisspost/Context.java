package org.scrutineer.system.swisspost;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.model.Message;
import org.scrutineer.system.shared.JsonPart;

/**
 * The event as the setup component has signed it. Its texts for the voters' portal are not signed, and are never read.
 *
 * @param maxima as stated
 */
record Context(
        Payload payload, String seed, List<BigInteger> smallPrimes, String alias, List<CardSet> sets, Sizes maxima) {
    static final int MOST_SMALL_PRIMES = 100_000;

    /** The numbers of options, of selections, and of write-ins plus one: n, ψ and δ. */
    record Sizes(int n, int psi, int delta) {}

    static Context read(EvidenceFile file) {
        Payload payload = Payload.read(file, Role.CONTEXT);
        JsonPart json = payload.json();
        JsonPart event = json.get(payload.kind().member());
        JsonPart primes = json.get("smallPrimes");
        if (payload.group().modulus().bitLength() > ModularGroup.MOST_BITS || primes.size() > MOST_SMALL_PRIMES) {
            throw file.unreadable(Message.of("swiss-post.too-large", ModularGroup.MOST_BITS, MOST_SMALL_PRIMES));
        }
        // Hundreds of sets may have the same thousands of options.
        Map<CardSet.Entry, CardSet.Entry> shared = new TreeMap<>(CardSet.Entry.ORDER);
        List<CardSet> sets = new ArrayList<>();
        event.get("verificationCardSetContexts")
                .forEach((set, place) ->
                        sets.add(CardSet.read(set, entry -> shared.computeIfAbsent(entry, first -> first))));
        return new Context(
                payload,
                Payload.id(json.get("seed").tree()),
                SignedValues.counts(primes.tree()),
                event.get("electionEventAlias").tree().string(),
                List.copyOf(sets),
                new Sizes(
                        event.get("maximumNumberOfVotingOptions").tree().smallInteger(),
                        event.get("maximumNumberOfSelections").tree().smallInteger(),
                        event.get("maximumNumberOfWriteInsPlusOne").tree().smallInteger()));
    }

    Place place() {
        return payload.place();
    }

    /** Whether the set's votes enter the event's totals: those of real boxes do, or else, if there is none, all. */
    Predicate<CardSet> counted() {
        boolean allTests = sets.stream().allMatch(CardSet::isTest);
        return set -> allTests || !set.isTest();
    }
}
