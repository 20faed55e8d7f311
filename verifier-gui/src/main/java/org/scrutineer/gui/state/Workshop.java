package org.scrutineer.gui.state;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;

/** Does slow work away from the JavaFX thread, and hands each result back to it. */
final class Workshop implements AutoCloseable {
    private static final int SECONDS_TO_CLEAN_UP = 3;

    private final ExecutorService runs =
            Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());
    private final ExecutorService errands =
            Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());
    private final Consumer<Throwable> onFault;

    Workshop(Consumer<Throwable> onFault) {
        this.onFault = onFault;
    }

    /** Work that reads an election. One at a time, so that a cancelled run has given back its memory before the next starts. */
    <T> Future<?> run(Supplier<T> work, Consumer<T> then) {
        return submit(runs, work, then);
    }

    /** Short work, in the order of the calls. */
    <T> void errand(Supplier<T> work, Consumer<T> then) {
        var unused = submit(errands, work, then);
    }

    private <T> Future<?> submit(ExecutorService executor, Supplier<T> work, Consumer<T> then) {
        return executor.submit(() -> {
            try {
                T result = work.get();
                Platform.runLater(() -> then.accept(result));
            } catch (RuntimeException | Error e) {
                Platform.runLater(() -> onFault.accept(e));
            }
        });
    }

    /** Stops a verification, and gives it time to remove its temporary files, and a report time to be written. */
    @Override
    public void close() {
        runs.shutdownNow();
        errands.shutdown();
        try {
            runs.awaitTermination(SECONDS_TO_CLEAN_UP, TimeUnit.SECONDS);
            errands.awaitTermination(1, TimeUnit.MINUTES);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
