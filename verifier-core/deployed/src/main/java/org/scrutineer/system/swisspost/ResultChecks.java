package org.scrutineer.system.swisspost;

import static org.scrutineer.system.swisspost.EventCheck.TALLY_CARDS;
import static org.scrutineer.system.swisspost.EventCheck.TALLY_CIRCLES;
import static org.scrutineer.system.swisspost.EventCheck.TALLY_RECORDS;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.model.Message;

/** Compares the result file with the recount, circle by circle. The order of its records plays no part. */
record ResultChecks(Audit audit, Configuration configuration, ResultFile result) {
    /** {@code counts}: of the boxes that could be counted. A circle is compared only if all its boxes are among them. */
    void verify(List<Count> counts) {
        List<String> due = configuration.authorizations().stream()
                .map(Configuration.Authorization::circle)
                .distinct()
                .sorted()
                .toList();
        List<String> stated =
                result.circles().stream().map(ResultFile.Circle::id).sorted().toList();
        expect(
                TALLY_CIRCLES,
                result.contest(),
                configuration.contest(),
                Message.of("swiss-post.tally.circles.contest"));
        expect(TALLY_CIRCLES, stated, due, TALLY_CIRCLES.failure());
        audit.finish(TALLY_CIRCLES);

        Map<String, List<Count>> byCircle = counts.stream()
                .filter(count -> count.authorization.isPresent())
                .collect(Collectors.groupingBy(Count::district));
        Map<String, Long> boxes = configuration.authorizations().stream()
                .collect(Collectors.groupingBy(Configuration.Authorization::circle, Collectors.counting()));
        Set<String> compared = new HashSet<>();
        for (ResultFile.Circle circle : result.circles()) {
            List<Count> own = byCircle.getOrDefault(circle.id(), List.of());
            if (own.size() == boxes.getOrDefault(circle.id(), -1L) && compared.add(circle.id())) {
                compare(circle, own);
            }
        }
        if (compared.size() == due.size()) {
            audit.finish(TALLY_CARDS, TALLY_RECORDS);
        }
    }

    /**
     * The specification says that the result drops a list without candidates or marks it invalid, and not how. So each such
     * record excuses one record of its group and one card, and the circle can then not pass.
     */
    private void compare(ResultFile.Circle circle, List<Count> counts) {
        Records due = new Records();
        Map<String, Integer> underfilled = new HashMap<>();
        for (Count count : counts) {
            count.records.records.forEach(due::add);
            count.underfilled.forEach((group, times) -> underfilled.merge(group, times, Integer::sum));
        }
        int excused = sum(underfilled);
        int votes = counts.stream().mapToInt(count -> count.votes).sum();
        List<Integer> cards = List.of(circle.valid(), circle.invalid());
        configuration.expect(
                audit,
                circle.valid() <= votes && circle.valid() >= votes - excused && circle.invalid() <= excused,
                TALLY_CARDS,
                place(),
                TALLY_CARDS.failure(circle.id(), circle.valid(), circle.invalid(), votes),
                sheet -> sheet.differ(place(), cards, List.of(votes, 0)));

        Map<RawData.Key, Integer> surplus = circle.records().beyond(due);
        Map<RawData.Key, Integer> lacking = due.beyond(circle.records());
        configuration.expect(
                audit,
                lacking.isEmpty()
                        && sum(surplus) <= excused
                        && surplus.keySet().stream()
                                .allMatch(record -> record.group()
                                        .filter(underfilled::containsKey)
                                        .isPresent()),
                TALLY_RECORDS,
                place(),
                TALLY_RECORDS.failure(circle.id(), sum(surplus), sum(lacking)),
                sheet -> show(sheet, circle, counts, surplus, lacking));
        if (excused > 0) {
            audit.doubt(TALLY_RECORDS, place(), Message.of("swiss-post.tally.underfilled", circle.id(), excused));
        }
    }

    private void show(
            Worksheet sheet,
            ResultFile.Circle circle,
            List<Count> counts,
            Map<RawData.Key, Integer> surplus,
            Map<RawData.Key, Integer> lacking) {
        Map<String, Long> recounted = new TreeMap<>();
        counts.forEach(
                count -> count.records.choices.forEach((choice, votes) -> recounted.merge(choice, votes, Long::sum)));
        sheet.differ(place(), new TreeMap<>(circle.records().choices), recounted)
                .read(
                        "explain.what.count",
                        Focus.from(sum(surplus), "swiss-post.explain.surplus"),
                        Focus.from(sum(lacking), "swiss-post.explain.lacking"));
    }

    private void expect(Check check, Object stated, Object due, Message difference) {
        configuration.expect(
                audit, stated.equals(due), check, place(), difference, sheet -> sheet.differ(place(), stated, due));
    }

    private Place place() {
        return Place.of(result.file());
    }

    private static int sum(Map<?, Integer> counts) {
        return counts.values().stream().mapToInt(Integer::intValue).sum();
    }
}
