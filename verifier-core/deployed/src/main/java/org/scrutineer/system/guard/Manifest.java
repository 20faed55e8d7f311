package org.scrutineer.system.guard;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.model.Message;

/** The contests and the ballot styles. Contests and selections stand in their sequence order, styles in the file's. */
public record Manifest(String scope, List<Contest> contests, List<Style> styles) {
    public record Selection(String id, int order, String name) {}

    /** A ballot may give {@code limit} votes in all, and {@code optionLimit} to one selection. */
    public record Contest(
            String id,
            String name,
            int order,
            String district,
            int limit,
            int optionLimit,
            List<Selection> selections) {}

    public record Style(String id, int index, Set<String> districts) {}

    public Optional<Style> style(String id) {
        return styles.stream().filter(style -> style.id().equals(id)).findFirst();
    }

    public List<Contest> contestsOf(Style style) {
        return contests.stream()
                .filter(contest -> style.districts().contains(contest.district()))
                .toList();
    }

    public int selectionsOf(Style style) {
        return contestsOf(style).stream()
                .mapToInt(contest -> contest.selections().size())
                .sum();
    }

    /** What stands in the way of using it, if anything does. */
    public Optional<Message> flaw() {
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
    public static List<List<Object>> layout(List<Contest> contests) {
        return contests.stream()
                .flatMap(contest -> Stream.concat(
                        Stream.of(List.<Object>of(contest.id(), contest.order())),
                        contest.selections().stream().map(one -> List.<Object>of(one.id(), one.order()))))
                .toList();
    }

    /** Writes down what {@link #flaw} goes by. */
    public void show(Worksheet sheet, Place place) {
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

    public static <T> boolean repeats(List<T> entries, Function<T, ?> key) {
        return entries.stream().map(key).distinct().count() < entries.size();
    }
}
