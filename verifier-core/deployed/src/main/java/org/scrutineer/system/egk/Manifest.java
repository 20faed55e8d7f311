package org.scrutineer.system.egk;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.model.Message;

/** The contests and the ballot styles. Contests and selections stand in their sequence order, styles in the file's. */
record Manifest(String scope, List<Contest> contests, List<Style> styles) {
    record Selection(String id, int order, String name) {}

    /** A ballot may give {@code limit} votes in all, and {@code optionLimit} to one selection. */
    record Contest(
            String id,
            String name,
            int order,
            String district,
            int limit,
            int optionLimit,
            List<Selection> selections) {}

    record Style(String id, int index, Set<String> districts) {}

    static Manifest read(JsonTree json) {
        Map<String, String> names = new HashMap<>();
        json.find("candidates")
                .map(JsonTree::list)
                .orElse(List.of())
                .forEach(candidate -> candidate
                        .find("name")
                        .filter(JsonTree::isString)
                        .ifPresent(name -> names.putIfAbsent(candidate.string("object_id"), name.string())));
        List<JsonTree> styles = json.list("ballot_styles");
        return new Manifest(
                json.string("election_scope_id"),
                json.each("contests", contest -> contest(contest, names)).stream()
                        .sorted(Comparator.comparingInt(Contest::order))
                        .toList(),
                IntStream.range(0, styles.size())
                        .mapToObj(i -> new Style(
                                styles.get(i).string("object_id"),
                                i,
                                Set.copyOf(styles.get(i).each("geopolitical_unit_ids", JsonTree::string))))
                        .toList());
    }

    private static Contest contest(JsonTree json, Map<String, String> names) {
        List<Selection> selections = json.each(
                "ballot_selections",
                selection -> new Selection(
                        selection.string("object_id"),
                        selection.smallInteger("sequence_order"),
                        names.getOrDefault(selection.string("candidate_id"), "")));
        return new Contest(
                json.string("object_id"),
                json.find("name")
                        .filter(JsonTree::isString)
                        .map(JsonTree::string)
                        .orElse(json.string("object_id")),
                json.smallInteger("sequence_order"),
                json.string("electoral_district_id"),
                json.smallInteger("votes_allowed"),
                json.find("option_selection_limit").map(JsonTree::smallInteger).orElse(1),
                selections.stream()
                        .sorted(Comparator.comparingInt(Selection::order))
                        .toList());
    }

    Optional<Style> style(String id) {
        return styles.stream().filter(style -> style.id().equals(id)).findFirst();
    }

    List<Contest> contestsOf(Style style) {
        return contests.stream()
                .filter(contest -> style.districts().contains(contest.district()))
                .toList();
    }

    int selectionsOf(Style style) {
        return contestsOf(style).stream()
                .mapToInt(contest -> contest.selections().size())
                .sum();
    }

    /** What stands in the way of using it, if anything does. */
    Optional<Message> flaw() {
        if (repeats(styles, Style::id) || repeats(contests, Contest::id) || repeats(contests, Contest::order)) {
            return Optional.of(Message.of("egk.manifest.repeats"));
        }
        for (Contest contest : contests) {
            if (repeats(contest.selections(), Selection::id) || repeats(contest.selections(), Selection::order)) {
                return Optional.of(Message.of("egk.manifest.selection-repeats", contest.id()));
            }
            if (contest.optionLimit() < 1 || contest.optionLimit() > contest.limit()) {
                return Optional.of(Message.of("egk.manifest.limits", contest.id()));
            }
        }
        return Optional.empty();
    }

    /** The id and the sequence order of each contest, and after it those of its selections. */
    static List<List<Object>> layout(List<Contest> contests) {
        return contests.stream()
                .flatMap(contest -> Stream.concat(
                        Stream.of(List.<Object>of(contest.id(), contest.order())),
                        contest.selections().stream().map(one -> List.<Object>of(one.id(), one.order()))))
                .toList();
    }

    /** Writes down what {@link #flaw} goes by. */
    void show(Worksheet sheet, Place place) {
        sheet.read(
                Message.of("explain.what.field", "ballot_styles"),
                Focus.in(place, styles.stream().map(Style::id).toList()));
        for (Contest contest : contests) {
            sheet.read(Message.of("explain.what.field", contest.id()), Focus.in(place, layout(List.of(contest))))
                    .read(
                            Message.of("explain.what.bounds-of", contest.id()),
                            Focus.in(place, List.of(contest.optionLimit(), contest.limit())));
        }
    }

    static <T> boolean repeats(List<T> entries, Function<T, ?> key) {
        return entries.stream().map(key).distinct().count() < entries.size();
    }
}
