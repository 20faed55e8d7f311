package org.scrutineer.system.zeus;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.model.Result;

/** How a poll's selections become totals. The document states neither the rule nor any total. */
sealed interface CountingRule {
    /** The kind's name for {@code --count-as}. */
    String id();

    /** How many entries a code selects from. */
    int entries();

    /** Whether this entry is a line of the result. */
    boolean isCandidate(int entry);

    /** The line of the result for an entry with this text. */
    default Result line(String entry, long count) {
        return new Result("", "", entry, "", count, OptionalLong.empty());
    }

    /** What a selection that is not blank adds to each entry. Empty if it is invalid. */
    Optional<Map<Integer, Long>> score(List<Integer> choices);

    /** Whether so many valid ballots, of all that choose anything, show that the poll is of this kind and no ranking. */
    default boolean isShownBy(long valid, long selections) {
        return 2 * valid > selections;
    }

    /** The rules that the entries fit, of that kind if one is named. A ranking fits any entries, and comes last. */
    static List<CountingRule> fitting(List<String> entries, Optional<String> kind) {
        Stream<Optional<CountingRule>> rules =
                Stream.of(Questions.of(entries), Scores.of(entries), Optional.of(new Ranking(entries.size())));
        return rules.flatMap(Optional::stream)
                .filter(rule -> kind.orElse(rule.id()).equals(rule.id()))
                .toList();
    }

    /** First preferences. Seats and quotas are not in the document. */
    record Ranking(int entries) implements CountingRule {
        @Override
        public String id() {
            return "ranked";
        }

        @Override
        public boolean isCandidate(int entry) {
            return true;
        }

        @Override
        public Optional<Map<Integer, Long>> score(List<Integer> choices) {
            return Optional.of(Map.of(choices.getFirst(), 1L));
        }
    }

    /** A selection is a candidate, its points, a candidate, its points, with the points falling. */
    record Scores(List<String> names, long min, long max) implements CountingRule {
        private static final long UNLIMITED = Long.MAX_VALUE;
        private static final Pattern POINTS = Pattern.compile("[0-9]{1,9}");
        private static final Pattern LIMITS = Pattern.compile("([0-9]{1,9})-([0-9]{1,9})");

        static Optional<CountingRule> of(List<String> entries) {
            if (entries.stream().noneMatch(POINTS.asMatchPredicate())) {
                return Optional.empty();
            }
            Matcher limits = LIMITS.matcher(entries.getLast());
            return Optional.of(
                    limits.matches()
                            ? new Scores(
                                    entries.subList(0, entries.size() - 1),
                                    Long.parseLong(limits.group(1)),
                                    Long.parseLong(limits.group(2)))
                            : new Scores(entries, 0, UNLIMITED));
        }

        @Override
        public String id() {
            return "score";
        }

        /**
         * Without limits, only a number among the entries suggests scores, and a ranked poll can have one too. Then every
         * ballot must be valid, and there must be points to choose from: "a, then 2030" is as good a ranking as a score.
         */
        @Override
        public boolean isShownBy(long valid, long selections) {
            if (max != UNLIMITED) {
                return CountingRule.super.isShownBy(valid, selections);
            }
            return valid > 0
                    && valid == selections
                    && names.stream().filter(POINTS.asMatchPredicate()).count() > 1;
        }

        @Override
        public int entries() {
            return names.size();
        }

        @Override
        public boolean isCandidate(int entry) {
            return names.get(entry).isEmpty()
                    || !POINTS.matcher(names.get(entry).substring(0, 1)).matches();
        }

        @Override
        public Optional<Map<Integer, Long>> score(List<Integer> choices) {
            Map<Integer, Long> points = new HashMap<>();
            long last = Long.MAX_VALUE;
            for (int i = 0; i + 1 < choices.size(); i += 2) {
                String given = names.get(choices.get(i + 1));
                if (!isCandidate(choices.get(i)) || !POINTS.matcher(given).matches() || Long.parseLong(given) >= last) {
                    return Optional.empty();
                }
                last = Long.parseLong(given);
                points.put(choices.get(i), last);
            }
            return Optional.of(points).filter(all -> choices.size() % 2 == 0 && min <= all.size() && all.size() <= max);
        }
    }

    /** Questions or party lists. Each entry is "list: name", and a list's first is a header with its limits and its group. */
    record Questions(List<Header> headers) implements CountingRule {
        private static final Pattern HEADER = Pattern.compile("([0-9]{1,9})-([0-9]{1,9})(?:, (.+))?");

        record Header(int entry, int min, int max, String group) {}

        static Optional<CountingRule> of(List<String> entries) {
            Map<String, Header> byList = new HashMap<>();
            List<Header> headers = new ArrayList<>();
            String group = "0";
            for (String entry : entries) {
                String[] parts = entry.split(": ", 2);
                Matcher limits = HEADER.matcher(parts[parts.length - 1]);
                if (parts.length < 2 || (!byList.containsKey(parts[0]) && !limits.matches())) {
                    return Optional.empty();
                }
                if (!byList.containsKey(parts[0])) {
                    group = Objects.requireNonNullElse(limits.group(3), group);
                    byList.put(
                            parts[0],
                            new Header(
                                    headers.size(),
                                    Integer.parseInt(limits.group(1)),
                                    Integer.parseInt(limits.group(2)),
                                    group));
                }
                headers.add(requireNonNull(byList.get(parts[0])));
            }
            return Optional.of(new Questions(headers));
        }

        @Override
        public String id() {
            return "questions";
        }

        @Override
        public int entries() {
            return headers.size();
        }

        @Override
        public boolean isCandidate(int entry) {
            return headers.get(entry).entry() != entry;
        }

        /** Lists in one group are questions that a ballot answers together. Those in several are parties that compete. */
        @Override
        public Result line(String entry, long count) {
            String[] parts = entry.split(": ", 2);
            return headers.stream()
                            .allMatch(header ->
                                    header.group().equals(headers.getFirst().group()))
                    ? new Result(parts[0], "", entry, parts[1], count, OptionalLong.empty())
                    : CountingRule.super.line(entry, count);
        }

        /** A header is a vote for its list alone, and ends the ballot. */
        @Override
        public Optional<Map<Integer, Long>> score(List<Integer> choices) {
            Map<Header, Long> chosen =
                    choices.stream().collect(Collectors.groupingBy(headers::get, Collectors.counting()));
            boolean valid = choices.equals(choices.stream().sorted().toList())
                    && choices.subList(0, choices.size() - 1).stream().allMatch(this::isCandidate)
                    && chosen.keySet().stream().map(Header::group).distinct().count() == 1
                    && chosen.entrySet().stream()
                            .allMatch(list -> list.getKey().min() <= list.getValue()
                                    && list.getValue() <= list.getKey().max());
            return valid
                    ? Optional.of(choices.stream().collect(Collectors.toMap(entry -> entry, entry -> 1L)))
                    : Optional.empty();
        }
    }
}
