package org.scrutineer.gui.state;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Progress;
import org.scrutineer.model.Stage;

/** How far a verification has come. The verifier's threads write here, and the window looks a few times a second. */
public final class Run {
    /** Before a step has run so long, its rate would mostly measure its start. */
    private static final Duration ENOUGH_FOR_A_RATE = Duration.ofSeconds(2);

    private final Inspection inspection;
    private final List<Stage> asked;
    private final LongSupplier nanoClock;
    private final long start;
    private final Set<Stage> heard = ConcurrentHashMap.newKeySet();
    private volatile Step step;
    private volatile boolean cancelled;

    /** One piece of work, as one mix of several: when it began, and how far it is. */
    private record Step(long began, Progress latest) {}

    public Run(Inspection inspection, Predicate<Stage> isAsked, LongSupplier nanoClock) {
        this.inspection = inspection;
        this.asked = inspection.chain().stream().filter(isAsked).toList();
        this.nanoClock = nanoClock;
        this.start = nanoClock.getAsLong();
        this.step = new Step(start, new Progress(Stage.SETUP, 0, 0));
    }

    /** The stages that the user asked for. */
    public List<Stage> stages() {
        return asked;
    }

    public Inspection inspection() {
        return inspection;
    }

    public void hear(Progress progress) {
        heard.add(progress.stage());
        Step before = step;
        boolean goesOn = progress.stage() == before.latest.stage() && progress.fraction() > before.latest.fraction();
        step = new Step(goesOn ? before.began : nanoClock.getAsLong(), progress);
    }

    /** From 0 to 1; empty if the stage has not begun. Proofs that lie inside signed ballots are checked with those. */
    public OptionalDouble fraction(Stage stage) {
        Progress now = step.latest;
        if (stage == now.stage() || (stage == Stage.BALLOT_PROOFS && now.stage() == Stage.BALLOT_BOX)) {
            return OptionalDouble.of(now.fraction());
        }
        return stage.compareTo(now.stage()) < 0 ? OptionalDouble.of(1) : OptionalDouble.empty();
    }

    /** Whether the stage lacks evidence, and nothing has been done in it all the same. */
    public boolean isIdle(Stage stage) {
        return !heard.contains(stage) && inspection.missing().stream().anyMatch(missing -> missing.stage() == stage);
    }

    public Duration elapsed() {
        return Duration.ofNanos(nanoClock.getAsLong() - start);
    }

    /** For the running step, at the rate that it has had so far. Nothing has been measured of the later ones. */
    public Optional<Duration> timeLeft() {
        Step now = step;
        long spent = nanoClock.getAsLong() - now.began;
        double done = now.latest.fraction();
        return spent < ENOUGH_FOR_A_RATE.toNanos() || done <= 0 || done >= 1
                ? Optional.empty()
                : Optional.of(Duration.ofNanos((long) (spent * (1 - done) / done)));
    }

    void cancel() {
        cancelled = true;
    }

    boolean isCancelled() {
        return cancelled;
    }
}
