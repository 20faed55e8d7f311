package org.scrutineer.parallel;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one run. The calling thread always works too, so calls may nest and one thread needs no pool.
 *
 * <p>Whatever a task throws, errors included, is thrown again to the caller: no failure is lost in a thread.
 */
public final class Workers implements AutoCloseable {
    private static final int SLICES_PER_THREAD = 32;
    private static final int LARGEST_SLICE = 64;

    private final int threads;
    private final @Nullable ExecutorService helpers;
    private final BooleanSupplier cancelled;
    private final DoubleConsumer meter;

    /**
     * Starts the workers.
     *
     * @param meter hears how many terms and elements the arithmetic has dealt with since it last heard
     */
    public Workers(int threads, BooleanSupplier cancelled, DoubleConsumer meter) {
        this.threads = threads;
        this.cancelled = cancelled;
        this.meter = meter;
        this.helpers = threads == 1
                ? null
                : Executors.newFixedThreadPool(
                        threads - 1,
                        Thread.ofPlatform().daemon().name("scrutineer-", 1).factory());
    }

    /** Workers that use the calling thread alone. They hold nothing, so any number of threads may share them. */
    public static Workers callerOnly() {
        return new Workers(1, () -> false, work -> {});
    }

    public int threads() {
        return threads;
    }

    /** The results of {@code task} for 0 to {@code count - 1}, in order. */
    public <T extends @Nullable Object> List<T> map(int count, IntFunction<T> task) {
        List<T> results = new ArrayList<>(Collections.nCopies(count, null));
        int slice = Math.clamp(count / ((long) threads * SLICES_PER_THREAD), 1, LARGEST_SLICE);
        Job job = new Job(count, slice, i -> results.set(i, task.apply(i)));
        if (helpers != null) {
            for (int i = 1; i < Math.min(threads, count); i++) {
                helpers.execute(job::work);
            }
        }
        job.work();
        job.await();
        return results;
    }

    /** Throws {@link CancellationException} if the run was cancelled. */
    public void checkpoint() {
        if (cancelled.getAsBoolean()) {
            throw new CancellationException();
        }
    }

    /** The same items, with a {@link #checkpoint} before each. For long loops on the caller's thread. */
    public <T> Iterable<T> each(Collection<T> items) {
        return () -> items.stream().peek(item -> checkpoint()).iterator();
    }

    /** Records that this many more terms or elements have been dealt with. */
    public void advance(double work) {
        meter.accept(work);
    }

    @Override
    public void close() {
        if (helpers != null) {
            helpers.shutdownNow();
        }
    }

    private final class Job {
        private final int count;
        private final int slice;
        private final IntConsumer task;
        private int next;
        private int running;
        private @Nullable Throwable failure;

        Job(int count, int slice, IntConsumer task) {
            this.count = count;
            this.slice = slice;
            this.task = task;
        }

        void work() {
            for (int from = claim(); from >= 0; from = claim()) {
                Throwable thrown = null;
                try {
                    for (int i = from; i - from < slice && i < count; i++) {
                        checkpoint();
                        task.accept(i);
                    }
                } catch (Throwable e) {
                    thrown = e;
                }
                release(thrown);
            }
        }

        private synchronized int claim() {
            if (failure != null || next == count) {
                return -1;
            }
            int from = next;
            next += Math.min(slice, count - from);
            running++;
            return from;
        }

        private synchronized void release(@Nullable Throwable thrown) {
            if (failure == null) {
                failure = thrown;
            }
            running--;
            notifyAll();
        }

        synchronized void await() {
            boolean interrupted = false;
            while (running > 0) {
                try {
                    wait();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
            switch (failure) {
                case null -> {}
                case RuntimeException e -> throw e;
                case Error e -> throw e;
                default -> throw new IllegalStateException(failure);
            }
        }
    }
}
