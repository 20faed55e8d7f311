package org.scrutineer.audit;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Message;
import org.scrutineer.model.Remedy;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Verdict;

/** The findings of one run, without duplicates, and with a cap on their number for each check. */
final class Findings {
    /** The cap for ballot proofs is high, because the organiser must learn of every bad ballot to remove it. */
    private static final int MOST_BAD_BALLOTS = 100_000;

    static final Comparator<Finding> ORDER = Comparator.comparing(Finding::severity)
            .thenComparing(finding -> finding.stage().orElse(Stage.SETUP));

    private final Set<Entry> entries = new LinkedHashSet<>();
    private final Map<Kind, Integer> counts = new HashMap<>();

    private final Map<String, Check> checks = new HashMap<>();

    private record Entry(
            Severity severity,
            Optional<Stage> stage,
            Optional<String> check,
            Place place,
            Message message,
            Optional<Remedy> remedy,
            OptionalLong ballots)
            implements Finding {
        @Override
        public Optional<String> file() {
            return place.file();
        }

        @Override
        public OptionalLong index() {
            return place.index();
        }
    }

    private record Kind(Severity severity, Optional<Stage> stage, Optional<String> check) {}

    void add(Severity severity, @Nullable Stage stage, @Nullable Check check, Place place, Message message) {
        add(severity, stage, check, place, message, OptionalLong.empty());
    }

    void add(
            Severity severity,
            @Nullable Stage stage,
            @Nullable Check check,
            Place place,
            Message message,
            OptionalLong ballots) {
        if (check != null) {
            checks.put(check.id(), check);
        }
        Kind kind = new Kind(
                severity, Optional.ofNullable(stage), Optional.ofNullable(check).map(Check::id));
        int listed = counts.getOrDefault(kind, 0);
        int most = stage == Stage.BALLOT_PROOFS ? MOST_BAD_BALLOTS : Audit.MOST_FINDINGS;
        Optional<Remedy> remedy = check != null && severity == Severity.INCOMPLETE ? check.remedy() : Optional.empty();
        if (listed >= most
                || !entries.add(new Entry(severity, kind.stage(), kind.check(), place, message, remedy, ballots))) {
            return;
        }
        counts.put(kind, listed + 1);
        if (listed + 1 == most) {
            Message capped = Message.of("audit.capped", most);
            entries.add(new Entry(
                    Severity.NOTE,
                    kind.stage(),
                    kind.check(),
                    Place.NOWHERE,
                    capped,
                    Optional.empty(),
                    OptionalLong.empty()));
        }
    }

    /** That the run as a whole is incomplete. */
    static Finding incomplete(Message reason) {
        return new Entry(
                Severity.INCOMPLETE,
                Optional.empty(),
                Optional.empty(),
                Place.NOWHERE,
                reason,
                Optional.empty(),
                OptionalLong.empty());
    }

    /** Whether a finding about the stage keeps the verdict from being {@code verified}. */
    boolean holdsBack(Stage stage) {
        return entries.stream()
                .anyMatch(entry -> entry.severity().bestVerdict() != Verdict.VERIFIED
                        && entry.stage().equals(Optional.of(stage)));
    }

    /** Whether any finding does. */
    boolean holdBack() {
        return entries.stream().anyMatch(entry -> entry.severity().bestVerdict() != Verdict.VERIFIED);
    }

    /** Whether a check has failed or a file is unreadable, after which a run leaves other files unread. */
    boolean haveFault() {
        return entries.stream().anyMatch(entry -> entry.severity().compareTo(Severity.UNREADABLE) <= 0);
    }

    boolean haveUnreadable() {
        return entries.stream().anyMatch(entry -> entry.severity() == Severity.UNREADABLE);
    }

    boolean callsUnreadable(String path) {
        return unreadablePaths().anyMatch(path::equals);
    }

    /** The stages that have found a file of theirs unreadable. A file that got no role, such as a damaged archive, counts as the setup's. */
    Stream<Stage> unreadableStages() {
        return entries.stream()
                .filter(entry ->
                        entry.severity() == Severity.UNREADABLE && entry.file().isPresent())
                .map(entry -> entry.stage().orElse(Stage.SETUP));
    }

    Stream<String> unreadablePaths() {
        return entries.stream()
                .filter(entry -> entry.severity() == Severity.UNREADABLE)
                .flatMap(entry -> entry.file().stream());
    }

    /** The findings by severity, the worst first; then by stage; then in the order in which they were found. */
    List<Finding> sorted(Screen screen) {
        return entries.stream()
                .sorted(ORDER)
                .<Finding>map(entry -> new Entry(
                        entry.severity(),
                        entry.stage(),
                        entry.check(),
                        new Place(
                                entry.place().file().map(screen::text),
                                entry.place().index()),
                        screen.message(entry.message()),
                        entry.remedy(),
                        entry.ballots()))
                .toList();
    }

    /** The checks that have findings, by their ids. */
    Map<String, Check> checks() {
        return checks;
    }
}
