package org.scrutineer.audit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.scrutineer.model.CheckResult;
import org.scrutineer.model.Stage;
import org.scrutineer.model.StageResult;
import org.scrutineer.model.Status;

/**
 * Which checks were promised and which ran to their end. It fails closed: a stage passes only if every promised run of
 * every check was completed or expressly skipped, at least one was completed, and nothing stands against the stage.
 */
final class Ledger {
    private final Map<Stage, Map<Check, Runs>> stages = new EnumMap<>(Stage.class);
    /** How many cases the open run of each check has looked at. A check that has not begun is absent. */
    private final Map<Check, Long> cases = new HashMap<>();

    private final Set<Stage> held = EnumSet.noneOf(Stage.class);
    private final Set<Stage> lacking = EnumSet.noneOf(Stage.class);

    private static final class Runs {
        int open;
        int completed;
        long count;
        boolean failed;
        boolean inconclusive;
    }

    void declare(Stage stage) {
        stages.computeIfAbsent(stage, first -> new LinkedHashMap<>());
    }

    /** Promises one more run of the check. */
    void declare(Check check) {
        declare(check.stage());
        requireNonNull(stages.get(check.stage())).computeIfAbsent(check, first -> new Runs()).open++;
    }

    void complete(Check check, long count) {
        Runs runs = end(check);
        runs.completed++;
        runs.count += count;
    }

    void count(Check check, long more) {
        cases.merge(check, more, Long::sum);
    }

    /** Completes the open run of each check of the stage that has begun, and skips the optional ones that have not. */
    void close(Stage stage, List<Check> optional) {
        requireNonNull(stages.get(stage)).forEach((check, runs) -> {
            finish(check);
            if (runs.open > 0 && optional.contains(check)) {
                skip(check);
            }
        });
    }

    /** Completes the check's open run, if it has begun. */
    void finish(Check check) {
        Long count = cases.get(check);
        if (runs(check).open > 0 && count != null) {
            complete(check, count);
        }
    }

    void skip(Check check) {
        end(check);
    }

    void fail(Check check) {
        runs(check).failed = true;
    }

    /** The check ran, and what it found is too little to rest on. */
    void doubt(Check check) {
        runs(check).inconclusive = true;
    }

    /** Keeps the stage from passing. */
    void hold(Stage stage) {
        held.add(stage);
    }

    /** Keeps the stage from passing, and explains its checks that do not run: they have nothing to run on. */
    void lack(Stage stage) {
        hold(stage);
        lacking.add(stage);
    }

    Set<Stage> stages() {
        return stages.keySet();
    }

    StageResult result(Stage stage) {
        Map<Check, Runs> checks = requireNonNull(stages.get(stage));
        List<CheckResult> results = new ArrayList<>();
        checks.forEach((check, runs) -> results.add(new CheckResult(check.id(), status(stage, runs), runs.count)));
        Set<Status> seen = results.stream().map(CheckResult::status).collect(Collectors.toSet());
        Status status;
        if (seen.contains(Status.FAILED)) {
            status = Status.FAILED;
        } else if (held.contains(stage) || seen.contains(Status.INCOMPLETE) || !seen.contains(Status.PASSED)) {
            status = Status.INCOMPLETE;
        } else {
            status = Status.PASSED;
        }
        return new StageResult(stage, status, results);
    }

    /** The stage as it is reported when it was not asked for. */
    StageResult skipped(Stage stage) {
        List<CheckResult> checks = requireNonNull(stages.get(stage)).keySet().stream()
                .map(check -> new CheckResult(check.id(), Status.SKIPPED, 0))
                .toList();
        return new StageResult(stage, Status.SKIPPED, checks);
    }

    private Status status(Stage stage, Runs runs) {
        if (runs.failed) {
            return Status.FAILED;
        }
        if (runs.inconclusive || (runs.open > 0 && (runs.completed > 0 || !lacking.contains(stage)))) {
            return Status.INCOMPLETE;
        }
        return runs.completed > 0 ? Status.PASSED : Status.SKIPPED;
    }

    private Runs end(Check check) {
        Runs runs = runs(check);
        if (runs.open == 0) {
            throw new IllegalStateException(check.id() + " ended more often than it was declared");
        }
        runs.open--;
        cases.remove(check);
        return runs;
    }

    private Runs runs(Check check) {
        Runs runs = stages.getOrDefault(check.stage(), Map.of()).get(check);
        if (runs == null) {
            throw new IllegalStateException(check.id() + " was not declared");
        }
        return runs;
    }
}
