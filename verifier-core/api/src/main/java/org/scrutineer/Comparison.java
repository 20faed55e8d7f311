package org.scrutineer;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.audit.SavedReport;
import org.scrutineer.evidence.CannotFinishException;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Difference;
import org.scrutineer.model.Difference.Kind;
import org.scrutineer.model.Message;
import org.scrutineer.model.Result;
import org.scrutineer.model.Status;

/** Tells how two saved reports differ, whichever releases wrote them and in whichever language. It verifies nothing. */
public final class Comparison {
    private static final String UNREAD = "unread";

    private final SavedReport before;
    private final SavedReport after;
    private final List<Difference> differences = new ArrayList<>();

    /** A file is no report that can be read. */
    public static final class NoReport extends IOException {
        private static final long serialVersionUID = 1L;

        private final transient Message reason;

        private NoReport(Message reason) {
            super(reason.render(Locale.ENGLISH));
            this.reason = reason;
        }

        /** A sentence that names the file and the cause. */
        public Message reason() {
            return reason;
        }
    }

    private Comparison(SavedReport before, SavedReport after) {
        this.before = before;
        this.after = after;
    }

    /**
     * The differences in verdict, election, inputs, stages and counts; none if both runs found the same in the same files.
     * Each report is JSON, or a container around it, whose signatures are not looked at.
     */
    public static List<Difference> between(Path older, Path newer) throws NoReport {
        return new Comparison(read(older), read(newer)).list();
    }

    private static SavedReport read(Path path) throws NoReport {
        try {
            return ReportSource.open(path).report();
        } catch (UnreadableException e) {
            throw new NoReport(Message.of("compare.unreadable", path.toString(), e.reason()));
        } catch (CannotFinishException e) {
            throw new NoReport(Message.of("compare.unreadable", path.toString(), e.reason()));
        }
    }

    private List<Difference> list() {
        one(
                Kind.VERDICT,
                report -> Optional.of(report.verdict().id()
                        + (report.caveats().partial() ? ", in part" : "")
                        + (report.caveats().testElection() ? ", test election" : "")));
        one(Kind.SYSTEM, SavedReport::system);
        one(Kind.ELECTION, SavedReport::election);
        inputs();
        each(
                Kind.STAGE,
                report -> table(
                        report.stages().entrySet(),
                        stage -> stage.getKey().id(),
                        stage -> stage.getValue().id()));
        checks();
        one(Kind.BALLOTS, report -> text(report.ballots()));
        each(Kind.COUNT, report -> table(report.results(), Comparison::line, result -> Long.toString(result.count())));
        each(
                Kind.PUBLISHED,
                report -> table(
                        report.results().stream()
                                .filter(result -> result.published().isPresent())
                                .toList(),
                        Comparison::line,
                        result -> text(result.published()).orElseThrow()));
        return List.copyOf(differences);
    }

    /** A file that was only moved or renamed is the same input. One that went or came while a copy of it stayed is not. */
    private void inputs() {
        Function<SavedReport, Map<String, String>> hashes = report -> table(
                report.inputs(), SavedReport.File::path, file -> file.sha256().orElse(UNREAD));
        List<Difference> files = differing(Kind.INPUT, hashes).toList();
        Map<String, Deque<Difference>> gone = new HashMap<>();
        files.stream()
                .filter(file -> file.after().isEmpty() && !file.before().equals(Optional.of(UNREAD)))
                .forEach(file -> gone.computeIfAbsent(file.before().orElseThrow(), first -> new ArrayDeque<>())
                        .add(file));
        Set<Difference> moved = new HashSet<>();
        for (Difference file : files) {
            if (file.before().isEmpty()) {
                file.after().map(gone::get).map(Deque::poll).ifPresent(origin -> moved.addAll(List.of(origin, file)));
            }
        }
        files.stream().filter(file -> !moved.contains(file)).forEach(differences::add);
    }

    /** Releases and pins add checks, so one that passed or was skipped is no difference by itself. */
    private void checks() {
        Predicate<Optional<String>> objects =
                status -> status.filter(Set.of(Status.FAILED.id(), Status.INCOMPLETE.id())::contains)
                        .isPresent();
        differing(
                        Kind.CHECK,
                        report -> table(
                                report.checks().entrySet(),
                                Map.Entry::getKey,
                                check -> check.getValue().id()))
                .filter(check -> objects.test(check.before()) || objects.test(check.after()))
                .forEach(differences::add);
    }

    private void one(Kind kind, Function<SavedReport, Optional<String>> value) {
        each(kind, report -> value.apply(report).map(text -> Map.of("", text)).orElse(Map.of()));
    }

    private void each(Kind kind, Function<SavedReport, Map<String, String>> values) {
        differing(kind, values).forEach(differences::add);
    }

    private Stream<Difference> differing(Kind kind, Function<SavedReport, Map<String, String>> values) {
        Map<String, String> old = values.apply(before);
        Map<String, String> now = values.apply(after);
        return Stream.concat(old.keySet().stream(), now.keySet().stream())
                .distinct()
                .map(what -> new Difference(
                        kind, what, Optional.ofNullable(old.get(what)), Optional.ofNullable(now.get(what))))
                .filter(difference -> !difference.before().equals(difference.after()));
    }

    private static <T> Map<String, String> table(
            Collection<T> items, Function<T, String> name, Function<T, String> value) {
        return items.stream()
                .collect(Collectors.toMap(name, value, (first, other) -> first + ", " + other, LinkedHashMap::new));
    }

    private static String line(Result result) {
        return String.join(" / ", result.question(), result.district(), result.choice());
    }

    private static Optional<String> text(OptionalLong number) {
        return number.stream().mapToObj(Long::toString).findFirst();
    }
}
