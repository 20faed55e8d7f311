package org.scrutineer.system.swisspost;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.model.Message;
import org.scrutineer.model.Result;
import org.scrutineer.model.Table;

/** Puts into the report what the auditors compare by hand, and the recount. */
final class Facts {
    private Facts() {}

    static Table table(String id, List<String> columns, Stream<List<String>> rows) {
        return new Table(
                id,
                Message.of("swiss-post.table." + id),
                columns.stream()
                        .map(column -> Message.of("swiss-post.column." + column))
                        .toList(),
                rows.toList());
    }

    static void ofEvent(Audit audit, Context context, Optional<Configuration> configuration) {
        if (context.seed().matches(".*_T[TP]\\d\\d")) {
            audit.facts().notice(Message.of("swiss-post.notice.test-event", context.seed()));
        }
        configuration.ifPresent(known -> audit.facts()
                .table(table(
                        "event",
                        List.of("seed", "contest", "date", "votes", "elections"),
                        Stream.of(row(context, known)))));
        List<String> numbers = new ArrayList<>();
        for (boolean isTest : List.of(false, true)) {
            List<CardSet> sets = context.sets().stream()
                    .filter(set -> set.isTest() == isTest)
                    .toList();
            numbers.add(Integer.toString(sets.size()));
            numbers.add(Long.toString(sets.stream().mapToLong(CardSet::voters).sum()));
        }
        audit.facts()
                .table(table(
                        "boxes",
                        List.of("real-boxes", "real-voters", "test-boxes", "test-voters"),
                        Stream.of(numbers)));
    }

    private static List<String> row(Context context, Configuration configuration) {
        Set<String> votes = new HashSet<>();
        int elections = 0;
        for (Paper paper : configuration.papers()) {
            switch (paper) {
                case Paper.Ballot ballot -> votes.add(ballot.vote());
                case Paper.Group group -> elections += group.races().size();
            }
        }
        return List.of(
                context.seed(),
                configuration.name().isEmpty() ? configuration.contest() : configuration.name(),
                configuration.date(),
                Integer.toString(votes.size()),
                Integer.toString(elections));
    }

    /** The archives' hashes tie the run after the election to the one before it. */
    static void ofArchives(Audit audit) {
        List<List<String>> rows = audit.facts().files().stream()
                .flatMap(file -> file.archive().stream())
                .distinct()
                .map(archive -> List.of(archive.path(), archive.sha256().hex()))
                .toList();
        if (!rows.isEmpty()) {
            audit.facts().table(table("archives", List.of("file", "sha256"), rows.stream()));
        }
    }

    /**
     * Gives the recount, unless a box that enters it could not be counted. Beside real boxes, the test boxes get a table of
     * their own, so that no total holds a test vote.
     */
    static void ofCount(Audit audit, Context context, List<Count> counts, Optional<ResultFile> result) {
        Predicate<CardSet> counted = context.counted();
        List<Count> real =
                counts.stream().filter(count -> counted.test(count.set)).toList();
        List<Count> tests =
                counts.stream().filter(count -> !counted.test(count.set)).toList();
        if (real.size() < context.sets().stream().filter(counted).count()) {
            return;
        }
        if (context.sets().stream().allMatch(CardSet::isTest)) {
            audit.facts().notice(Message.of("swiss-post.notice.test-boxes"));
        }
        // Where a circle also has a test box, the result file does not tell its votes from the real ones.
        Map<String, Records> published = new HashMap<>();
        result.ifPresent(
                file -> file.circles().forEach(circle -> published.putIfAbsent(circle.id(), circle.records())));
        tests.forEach(count -> published.remove(count.district()));
        results(audit, real, published).forEach(audit.facts()::result);
        if (!tests.isEmpty()) {
            Stream<List<String>> rows = results(audit, tests, Map.of()).stream()
                    .filter(line -> line.count() > 0)
                    .map(line -> List.of(line.district(), line.choice(), line.name(), Long.toString(line.count())));
            audit.facts().table(table("test-votes", List.of("circle", "choice", "name", "count"), rows));
        }
    }

    private static Collection<Result> results(Audit audit, List<Count> counts, Map<String, Records> published) {
        Map<List<String>, Result> lines = new LinkedHashMap<>();
        for (Count count : counts) {
            Map<String, Paper.Option> options = new HashMap<>();
            count.authorization.ifPresent(known -> known.options().forEach(option -> options.put(option.id(), option)));
            Optional<Records> stated = Optional.ofNullable(published.get(count.district()));
            Set<String> seen = new HashSet<>();
            for (CardSet.Entry entry : count.set.table()) {
                String choice = entry.choice();
                Optional<Paper.Option> option = Optional.ofNullable(options.get(entry.option()));
                option.map(Paper.Option::title)
                        .filter(title -> !title.isEmpty())
                        .ifPresent(title -> audit.facts().wording(entry.question(), title));
                if (seen.add(choice)) {
                    List<String> key = List.of(count.district(), choice);
                    long before = Optional.ofNullable(lines.get(key))
                            .map(Result::count)
                            .orElse(0L);
                    lines.put(
                            key,
                            new Result(
                                    entry.question(),
                                    count.district(),
                                    choice,
                                    option.map(Paper.Option::name).orElse(""),
                                    before + count.records.choices.getOrDefault(choice, 0L),
                                    stated.stream()
                                            .mapToLong(records -> records.choices.getOrDefault(choice, 0L))
                                            .findFirst()));
                }
            }
        }
        return lines.values();
    }
}
