package org.scrutineer.audit;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Input;
import org.scrutineer.model.Message;
import org.scrutineer.model.Missing;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Stage;

/**
 * Compares the files whose result was recounted with the hashes that the user has from elsewhere.
 */
record ResultPin(List<Input> subject, List<Result> results, List<Input> inputs, Gap gap) {
    private static final String UNPINNED = "audit.result.unpinned";

    /** The files that state one result, and the names that its system gives it. */
    record Result(List<Input> copies, List<String> usualNames) {
        Stream<String> names() {
            return Stream.concat(usualNames.stream(), copies.stream().map(file -> Join.name(file.path())));
        }
    }

    /** Where evidence is unreadable or missing. A pin that meets nothing may be that of a result which was lost with it. */
    enum Gap {
        NONE,
        /** In an earlier stage. */
        BEFORE_RESULTS,
        /** In a result file or the last stage; or in the setup, where it can take a whole session with it. */
        AT_RESULTS;

        static Gap of(Audit audit, List<Input> subject) {
            Set<Stage> stages = Stream.concat(
                            audit.findings().unreadableStages(),
                            audit.facts().missing().stream().map(Missing::stage))
                    .collect(Collectors.toSet());
            Set<String> unreadable = audit.unreadablePaths().collect(Collectors.toSet());
            if (stages.contains(Collections.max(audit.ledger().stages()))
                    || stages.contains(Stage.SETUP)
                    || subject.stream().map(Input::path).anyMatch(unreadable::contains)) {
                return AT_RESULTS;
            }
            return stages.isEmpty() ? NONE : BEFORE_RESULTS;
        }
    }

    /** Whether the notice says that the pins cover some of the results, and not all. */
    static boolean tellsOfUnpinned(Message notice) {
        return notice.key().equals(UNPINNED);
    }

    void compare(Audit audit) {
        List<String> expected =
                audit.request().results().stream().map(Digest::hex).toList();
        if (expected.isEmpty()) {
            return;
        }
        List<String> found = subject.stream()
                .flatMap(file -> file.sha256().stream())
                .distinct()
                .toList();
        if (found.isEmpty()) {
            refuse(audit, Message.of("audit.result.unapplied"));
            return;
        }
        // A result that was recounted and that no pin covers speaks against the pin, whatever an earlier stage lacks.
        if (!found.containsAll(expected)
                && (gap == Gap.AT_RESULTS || (gap == Gap.BEFORE_RESULTS && expected.containsAll(found)))) {
            refuse(audit, Message.of("audit.result.lost"));
            return;
        }
        audit.declare(List.of(PinCheck.RESULT));
        for (String hash : expected) {
            if (!found.contains(hash)) {
                inputs.stream()
                        .filter(input -> input.sha256().equals(Optional.of(hash)))
                        .findFirst()
                        .ifPresentOrElse(
                                other -> refuse(audit, Message.of("audit.result.other-file", other.path())),
                                () -> audit.showing(sheet -> sheet.compare(
                                                "explain.what.pin",
                                                Focus.from(found, "explain.from.package"),
                                                Focus.from(hash, "explain.from.pin")))
                                        .fail(
                                                PinCheck.RESULT,
                                                Place.of(subject.getFirst().path()),
                                                Message.of("audit.result.differs", found, hash)));
            }
        }
        audit.complete(PinCheck.RESULT, expected.size());
        Set<String> pinned = subject.stream()
                .filter(file -> file.sha256().filter(expected::contains).isPresent())
                .map(Input::path)
                .collect(Collectors.toSet());
        reportUnpinned(audit, file -> pinned.contains(file.path()));
    }

    /**
     * Counts the results that no pin covers. One that is named like a pinned result leaves the pin incomplete, since it
     * could be shown in that result's place; another question's result has a name of its own.
     */
    private void reportUnpinned(Audit audit, Predicate<Input> isPinned) {
        Map<Boolean, List<Result>> parts = results.stream()
                .collect(Collectors.partitioningBy(
                        result -> result.copies().stream().anyMatch(isPinned)));
        List<Result> pinned = parts.getOrDefault(true, List.of());
        LookAlikes<String> names = new LookAlikes<>();
        pinned.stream().flatMap(Result::names).forEach(name -> names.add(Likeness.ofName(name), name));
        List<Result> unpinned = pinned.isEmpty() ? List.of() : parts.getOrDefault(false, List.of());
        unpinned.stream()
                .flatMap(result -> result.copies().stream())
                .filter(file -> names.find(Join.name(file.path()), any -> true).isPresent())
                .forEach(file ->
                        audit.doubt(PinCheck.RESULT, Place.of(file.path()), Message.of("audit.result.other-result")));
        if (!unpinned.isEmpty()) {
            audit.facts()
                    .notice(Message.of(
                            UNPINNED,
                            unpinned.size(),
                            unpinned.getFirst().copies().getFirst().path()));
        }
    }

    private static void refuse(Audit audit, Message reason) {
        audit.ledger().hold(Stage.SETUP);
        audit.general(Severity.UNREADABLE, Place.NOWHERE, reason);
    }
}
