package org.scrutineer.gui.state;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Progress;
import org.scrutineer.model.Stage;

/** How far a verification has come. The verifier's threads write here, and the window looks a few times a second. */
public final class Run {
    /** Before so much is done, an estimate would mostly measure the start. */
    private static final double ENOUGH_FOR_AN_ESTIMATE = 0.06;

    private final Inspection inspection;
    private final LongSupplier nanoClock;
    private final long start;
    private final Set<Stage> heard = ConcurrentHashMap.newKeySet();
    private volatile Progress latest = new Progress(Stage.SETUP, 0, 0);
    private volatile boolean cancelled;

    public Run(Inspection inspection, LongSupplier nanoClock) {
        this.inspection = inspection;
        this.nanoClock = nanoClock;
        this.start = nanoClock.getAsLong();
    }

    public Inspection inspection() {
        return inspection;
    }

    public void hear(Progress progress) {
        heard.add(progress.stage());
        latest = progress;
    }

    /** From 0 to 1; empty if the stage has not begun. Proofs that lie inside signed ballots are checked with those. */
    public OptionalDouble fraction(Stage stage) {
        Progress now = latest;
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

    public Optional<Duration> timeLeft() {
        List<Stage> stages =
                inspection.chain().stream().filter(stage -> !isIdle(stage)).toList();
        double total = stages.stream().mapToDouble(Run::cost).sum();
        double done = stages.stream()
                .mapToDouble(stage -> cost(stage) * fraction(stage).orElse(0))
                .sum();
        return done <= ENOUGH_FOR_AN_ESTIMATE * total
                ? Optional.empty()
                : Optional.of(Duration.ofNanos((long) (elapsed().toNanos() * (total - done) / done)));
    }

    /** What the stages roughly cost beside one another. */
    private static double cost(Stage stage) {
        return switch (stage) {
            case BALLOT_BOX, SHUFFLE -> 10;
            case BALLOT_PROOFS -> 8;
            case DECRYPTION -> 6;
            case SETUP, PROCESSING -> 1;
            case TALLY -> 0.5;
        };
    }

    void cancel() {
        cancelled = true;
    }

    boolean isCancelled() {
        return cancelled;
    }
}
