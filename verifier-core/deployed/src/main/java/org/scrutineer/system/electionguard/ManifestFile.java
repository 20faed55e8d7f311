package org.scrutineer.system.electionguard;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.system.guard.Manifest;

/** A manifest with its hashes, and what it lays down for the ballots of each style. Thread-safe. */
final class ManifestFile {
    private final Place place;
    private final Dialect dialect;
    private final BigInteger hash;
    private final Manifest manifest;
    private final Map<String, Manifest.Contest> contests = new HashMap<>();
    private final Map<String, Manifest.Style> styles = new HashMap<>();

    /** By the id of a contest, and by that with the id of a selection. */
    private final Map<List<String>, BigInteger> descriptions = new HashMap<>();

    private final List<String> unusable = new ArrayList<>();
    private final Map<String, Long> sizes = new ConcurrentHashMap<>();
    private final Map<String, List<Ballot.Label>> layouts = new ConcurrentHashMap<>();

    ManifestFile(EvidenceFile file, JsonTree json, Dialect dialect) {
        this.place = Place.of(file);
        this.dialect = dialect;
        this.hash = new ManifestHash(dialect).manifest(json);
        Map<String, String> names = names(json);
        List<JsonTree> stated = json.list("ballot_styles");
        this.manifest = new Manifest(
                json.string("election_scope_id"),
                json.each("contests", contest -> contest(contest, names)).stream()
                        .sorted(Comparator.comparingInt(Manifest.Contest::order))
                        .toList(),
                IntStream.range(0, stated.size())
                        .mapToObj(i -> new Manifest.Style(
                                stated.get(i).string("object_id"),
                                i,
                                Set.copyOf(
                                        ManifestHash.each(stated.get(i), "geopolitical_unit_ids", JsonTree::string))))
                        .toList());
        manifest.contests().forEach(contest -> contests.put(contest.id(), contest));
        manifest.styles().forEach(style -> styles.put(style.id(), style));
    }

    private Manifest.Contest contest(JsonTree json, Map<String, String> names) {
        ManifestHash hashes = new ManifestHash(dialect);
        String id = json.string("object_id");
        descriptions.put(List.of(id), hashes.contest(json));
        List<Manifest.Selection> selections = ManifestHash.each(json, "ballot_selections", selection -> {
            descriptions.put(List.of(id, selection.string("object_id")), hashes.selection(selection));
            return new Manifest.Selection(
                    selection.string("object_id"),
                    selection.smallInteger("sequence_order"),
                    names.getOrDefault(selection.string("candidate_id"), ""));
        });
        int limit = json.smallInteger("number_elected");
        int allowed = json.find("votes_allowed").map(JsonTree::smallInteger).orElse(0);
        if (selections.isEmpty() || (allowed != 0 && allowed < limit)) {
            unusable.add(id);
        }
        return new Manifest.Contest(
                id,
                json.find("name")
                        .map(JsonTree::string)
                        .filter(name -> !name.isEmpty())
                        .orElse(id),
                json.smallInteger("sequence_order"),
                json.string("electoral_district_id"),
                limit,
                1,
                selections.stream()
                        .sorted(Comparator.comparingInt(Manifest.Selection::order))
                        .toList());
    }

    /** Each candidate's name, in English if it has that. An id that stands for two names gets none. */
    private static Map<String, String> names(JsonTree json) {
        Map<String, String> names = new HashMap<>();
        for (JsonTree candidate : ManifestHash.each(json, "candidates", Function.identity())) {
            String name = candidate.find("name").stream()
                    .flatMap(text -> ManifestHash.each(text, "text", Function.identity()).stream())
                    .min(Comparator.comparing(
                            text -> !text.find("language").map(JsonTree::string).equals(Optional.of("en"))))
                    .flatMap(text -> text.find("value"))
                    .map(JsonTree::string)
                    .orElse("");
            names.merge(candidate.string("object_id"), name, (one, other) -> one.equals(other) ? one : "");
        }
        return names;
    }

    Place place() {
        return place;
    }

    BigInteger hash() {
        return hash;
    }

    Manifest manifest() {
        return manifest;
    }

    /** What stands in the way of using it, if anything does. The methods below are for a manifest without a flaw. */
    Optional<Message> flaw() {
        return manifest.flaw()
                .or(() -> unusable.stream().findFirst().map(id -> Message.of("electionguard.manifest.unusable", id)));
    }

    /** For an id that the manifest has. */
    Manifest.Contest contest(String id) {
        return requireNonNull(contests.get(id));
    }

    /**
     * Each contest of the style, and after it its selections and placeholders. Empty if there is no such style, or if those are
     * not {@code size} in all: a manifest can ask for billions of placeholders, which no ballot has.
     */
    Optional<List<Ballot.Label>> layout(String style, int size) {
        return size(style)
                .filter(due -> due == size)
                .map(due -> layouts.computeIfAbsent(
                        style, first -> contestsOf(style).flatMap(this::labels).toList()));
    }

    Optional<Long> size(String style) {
        return Optional.of(style)
                .filter(styles::containsKey)
                .map(known -> sizes.computeIfAbsent(
                        style,
                        first -> contestsOf(style)
                                .mapToLong(contest -> 1L + contest.selections().size() + placeholders(contest))
                                .sum()));
    }

    private Stream<Manifest.Contest> contestsOf(String style) {
        return manifest.contestsOf(requireNonNull(styles.get(style))).stream();
    }

    /** In 1.x a placeholder takes up each vote that is not used, so that a contest's votes always add up to its limit. */
    private int placeholders(Manifest.Contest contest) {
        return dialect.isFirst() ? contest.limit() : 0;
    }

    private Stream<Ballot.Label> labels(Manifest.Contest contest) {
        String id = contest.id();
        List<Ballot.Label> labels = new ArrayList<>();
        labels.add(new Ballot.Label(Ballot.Kind.CONTEST, id, contest.order(), description(id)));
        contest.selections()
                .forEach(one -> labels.add(
                        new Ballot.Label(Ballot.Kind.SELECTION, one.id(), one.order(), description(id, one.id()))));
        long last = contest.selections().getLast().order();
        for (long j = last + 1; j <= last + placeholders(contest); j++) {
            String own = id + "-" + j + "-placeholder";
            BigInteger description = new ManifestHash(dialect).selection(own, j, id + "-" + j + "-candidate");
            labels.add(new Ballot.Label(Ballot.Kind.PLACEHOLDER, own, j, description));
        }
        return labels.stream();
    }

    /** The hash of a contest, or of a selection in it. */
    BigInteger description(String... ids) {
        return requireNonNull(descriptions.get(List.of(ids)));
    }
}
