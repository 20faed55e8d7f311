package org.scrutineer.system.electionguard;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.encoding.KnownMembers;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Cipher;
import org.scrutineer.model.Message;
import org.scrutineer.system.guard.Manifest;

/**
 * A file with a line for each selection of some contests: the encrypted tally, the decrypted one, or a decrypted ballot.
 *
 * @param contests their keys
 * @param lines by the keys that they stand under, in the order of the file
 * @param misfiled the keys that are not the {@code object_id} of what stands under them
 */
record Counts<T>(Place place, JsonTree json, Set<String> contests, Map<Name, T> lines, List<String> misfiled) {
    /** In 0.95, a number is an object with one member. */
    private static final KnownMembers NUMBER = KnownMembers.of("data");

    private static final KnownMembers PROOF =
            KnownMembers.of("usage").and(NUMBER, "pad", "data", "challenge", "response");
    private static final KnownMembers PART = KnownMembers.of("object_id", "guardian_id", "missing_guardian_id")
            .and(NUMBER, "share", "recovery_key")
            .and(PROOF, "proof");
    private static final KnownMembers SHARE = KnownMembers.of("object_id", "guardian_id")
            .and(NUMBER, "share")
            .and(PROOF, "proof")
            .and(KnownMembers.anyKey(PART), "recovered_parts");
    private static final KnownMembers TALLY_1 = tally(
            KnownMembers.of("object_id"),
            KnownMembers.of("object_id"),
            KnownMembers.of("object_id", "tally")
                    .and(NUMBER, "value")
                    .and(KnownMembers.NONE.and(NUMBER, "pad", "data"), "message")
                    .and(SHARE, "shares"));
    private static final KnownMembers TALLY_191 = tally(
            KnownMembers.of("tally_id", "name"),
            KnownMembers.of("object_id", "sequence_order", "description_hash"),
            KnownMembers.of("object_id", "sequence_order", "description_hash", "tally", "value")
                    .and(PROOF, "proof"));

    record Name(String contest, String selection) implements Comparable<Name> {
        private static final Comparator<Name> ORDER =
                Comparator.comparing(Name::contest).thenComparing(Name::selection);

        static List<Name> of(Manifest.Contest contest) {
            return contest.selections().stream()
                    .map(one -> new Name(contest.id(), one.id()))
                    .toList();
        }

        @Override
        public int compareTo(Name other) {
            return ORDER.compare(this, other);
        }

        @Override
        public String toString() {
            return contest + "/" + selection;
        }
    }

    /**
     * A decrypted line.
     *
     * @param element T, which must be G^count
     * @param message in 1.x, the ciphertext that the line says it opens
     * @param json for the proof
     */
    record Plaintext(BigInteger count, BigInteger element, Optional<Cipher<BigInteger>> message, JsonTree json) {}

    private static KnownMembers tally(KnownMembers top, KnownMembers contest, KnownMembers selection) {
        return top.and(KnownMembers.anyKey(contest.and(KnownMembers.anyKey(selection), "selections")), "contests");
    }

    static Counts<Cipher<BigInteger>> encrypted(EvidenceFile file) {
        return read(file, selection -> Dialect.cipher(selection.get("ciphertext")));
    }

    /** It states the result, so it may have no member that its format lacks. */
    static Counts<Plaintext> tally(EvidenceFile file, Dialect dialect) {
        (dialect.isFirst() ? TALLY_1 : TALLY_191).require(file);
        return decrypted(file, dialect);
    }

    static Counts<Plaintext> decrypted(EvidenceFile file, Dialect dialect) {
        return read(
                file,
                selection -> new Plaintext(
                        selection.integer("tally"),
                        Dialect.parse(selection.get("value")),
                        dialect.isFirst() ? Optional.of(Dialect.cipher(selection.get("message"))) : Optional.empty(),
                        selection));
    }

    private static <T> Counts<T> read(EvidenceFile file, Function<JsonTree, T> line) {
        JsonTree json = JsonTree.record(file.path(), file.content());
        Map<Name, T> lines = new LinkedHashMap<>();
        List<String> misfiled = new ArrayList<>();
        BiFunction<JsonTree, String, JsonTree> member = (map, key) -> {
            if (!map.string(key, "object_id").equals(key)) {
                misfiled.add(key);
            }
            return map.get(key);
        };
        List<String> contests = json.get("contests").keys();
        for (String contest : contests) {
            JsonTree selections = member.apply(json.get("contests"), contest).get("selections");
            selections
                    .keys()
                    .forEach(key -> lines.put(new Name(contest, key), line.apply(member.apply(selections, key))));
        }
        return new Counts<>(Place.of(file), json, new TreeSet<>(contests), lines, misfiled);
    }

    /** Whether it has exactly these selections and their contests, each under its own id. */
    boolean hasExactly(Set<Name> due) {
        return misfiled.isEmpty() && lines.keySet().equals(due) && contests.equals(contestsOf(due));
    }

    /** Writes down what {@link #hasExactly} goes by. */
    Worksheet showLayout(Worksheet sheet, Set<Name> due) {
        misfiled.stream()
                .limit(1)
                .forEach(key -> sheet.read(Message.of("electionguard.explain.misfiled"), Focus.in(place, key)));
        return sheet.differ(place, contests, contestsOf(due)).differ(place, lines.keySet(), due);
    }

    private static Set<String> contestsOf(Set<Name> names) {
        return names.stream().map(Name::contest).collect(Collectors.toCollection(TreeSet::new));
    }

    T line(Name name) {
        return requireNonNull(lines.get(name));
    }

    /** The same, for findings about the ballot at this position. */
    Counts<T> at(int index) {
        return new Counts<>(place.at(index), json, contests, lines, misfiled);
    }
}
