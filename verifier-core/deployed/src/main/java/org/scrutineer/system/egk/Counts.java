package org.scrutineer.system.egk;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.encoding.KnownMembers;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Cipher;
import org.scrutineer.model.Message;
import org.scrutineer.proof.sigma.Reply;
import org.scrutineer.system.guard.Manifest;
import org.scrutineer.system.shared.Decoder;

/** A file with a ciphertext for each selection of some contests: the encrypted tally, or anything that was decrypted. */
record Counts<E>(Place place, String id, Digest election, List<Contest<E>> contests) {
    private static final KnownMembers REPLY = KnownMembers.of("challenge", "response");
    private static final KnownMembers SELECTION = KnownMembers.of("selection_id", "tally", "b_over_m")
            .and(KnownMembers.of("pad", "data"), "encrypted_vote")
            .and(REPLY, "proof");
    private static final KnownMembers CONTEST_DATA = KnownMembers.of("beta")
            .and(KnownMembers.of("over_votes", "write_ins", "status"), "contest_data")
            .and(KnownMembers.of("c0", "c1", "c2", "numBytes"), "encrypted_contest_data")
            .and(REPLY, "proof");
    private static final KnownMembers CONTEST = KnownMembers.of("contest_id", "ballot_count")
            .and(SELECTION, "selections")
            .and(CONTEST_DATA, "decrypted_contest_data");
    private static final KnownMembers DECRYPTED =
            KnownMembers.of("id", "election_id").and(CONTEST, "contests");

    /** {@code element} is T, which must be K^count. */
    record Opening<E>(BigInteger count, E element, Reply proof) {}

    record Line<E>(String contest, String selection, Cipher<E> cipher, Optional<Opening<E>> opening) {
        /** Throws for a line of the encrypted tally. */
        Opening<E> opened() {
            return opening.orElseThrow();
        }
    }

    /** A {@code ballotCount} of 0 says that the ballots were not counted. */
    record Contest<E>(String id, int ballotCount, List<Line<E>> lines, Optional<ContestData.Opening<E>> data) {}

    static <E> Counts<E> encrypted(JsonTree json, Decoder<E> decoder) {
        return read(json, "tally_id", decoder, selection -> Optional.empty());
    }

    static <E> Counts<E> decrypted(EvidenceFile file, Decoder<E> decoder) {
        DECRYPTED.require(file);
        return read(
                JsonTree.record(file.path(), file.content()),
                "id",
                decoder,
                selection -> Optional.of(new Opening<>(
                        selection.integer("tally"),
                        decoder.element(selection.get("b_over_m")),
                        decoder.reply(selection.get("proof")))));
    }

    private static <E> Counts<E> read(
            JsonTree json, String idKey, Decoder<E> decoder, Function<JsonTree, Optional<Opening<E>>> opening) {
        return new Counts<>(
                decoder.place(),
                json.string(idKey),
                Suite.hash(json, "election_id"),
                json.each(
                        "contests",
                        contest -> new Contest<>(
                                contest.string("contest_id"),
                                contest.find("ballot_count")
                                        .map(JsonTree::smallInteger)
                                        .orElse(0),
                                contest.each(
                                        "selections",
                                        selection -> new Line<>(
                                                contest.string("contest_id"),
                                                selection.string("selection_id"),
                                                Suite.cipher(decoder, selection.get("encrypted_vote")),
                                                opening.apply(selection))),
                                contest.find("decrypted_contest_data")
                                        .map(data -> ContestData.Opening.read(data, decoder)))));
    }

    boolean hasContestData() {
        return contests.stream().anyMatch(contest -> contest.data().isPresent());
    }

    List<Line<E>> lines() {
        return contests.stream().flatMap(contest -> contest.lines().stream()).toList();
    }

    /** The lines of each of these contests in sequence order, if the file has exactly those, once each. */
    Optional<List<List<Line<E>>>> arranged(List<Manifest.Contest> expected) {
        Map<List<String>, Line<E>> byName = new HashMap<>();
        lines().forEach(line -> byName.put(List.of(line.contest(), line.selection()), line));
        List<List<Line<E>>> arranged = expected.stream()
                .map(contest -> contest.selections().stream()
                        .flatMap(selection -> Stream.ofNullable(byName.get(List.of(contest.id(), selection.id()))))
                        .toList())
                .toList();
        int wanted = expected.stream()
                .mapToInt(contest -> contest.selections().size())
                .sum();
        boolean exact = lines().size() == wanted
                && arranged.stream().mapToInt(List::size).sum() == wanted
                && contests.stream()
                        .map(Contest::id)
                        .sorted()
                        .toList()
                        .equals(expected.stream()
                                .map(Manifest.Contest::id)
                                .sorted()
                                .toList());
        return exact ? Optional.of(arranged) : Optional.empty();
    }

    /** Writes down the selections that only the file has, or only these contests. */
    Worksheet showLayout(Worksheet sheet, List<Manifest.Contest> expected) {
        return sheet.compare(
                "explain.what.choices",
                lines().stream()
                        .map(line -> line.contest() + " " + line.selection())
                        .toList(),
                Focus.in(place, "").origin(),
                expected.stream()
                        .flatMap(contest ->
                                contest.selections().stream().map(selection -> contest.id() + " " + selection.id()))
                        .toList(),
                Message.of("explain.from.derived"));
    }

    /** Writes down where the file fails to {@linkplain #holds hold} these. */
    void showDifference(Worksheet sheet, List<Manifest.Contest> expected, List<Cipher<E>> ciphers) {
        arranged(expected)
                .ifPresentOrElse(
                        lines -> sheet.differ(
                                place,
                                lines.stream()
                                        .flatMap(List::stream)
                                        .map(Line::cipher)
                                        .toList(),
                                ciphers),
                        () -> showLayout(sheet, expected));
    }

    /** Whether the file has exactly these contests, and these ciphertexts in their sequence order. */
    boolean holds(List<Manifest.Contest> expected, List<Cipher<E>> ciphers) {
        return arranged(expected)
                .filter(lines -> lines.stream()
                        .flatMap(List::stream)
                        .map(Line::cipher)
                        .toList()
                        .equals(ciphers))
                .isPresent();
    }
}
