package org.scrutineer.math.fast;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.math.EngineFault;
import org.scrutineer.math.Group;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.parallel.Workers;

/**
 * Times the vector kernel against the usual one, for one group, once enough work has come to repay that.
 *
 * <p>Until the JIT compiler has dealt with it, the vector kernel is hundreds of times slower, and on some processors and
 * JDKs it stays slower. A trial is also its warm-up. One that is lost, perhaps to a busy compiler, is held again when the
 * work has grown fourfold. Timing decides only who multiplies: both kernels give the same answers. Thread-safe.
 */
final class KernelBenchmark<E> {
    /** A piece of work smaller than this would leave lanes empty. */
    static final long SMALLEST_PIECE = 10_000;

    /** So many multiplications of 3072 bits, or additions of points, take a few seconds. */
    static final long FIRST_AFTER = 1_000_000;

    static final long TIME_LIMIT_NANOS = 2_000_000_000L;

    private static final int REFERENCE_BITS = 3072;

    private static final int GROWTH = 4;
    private static final int FEWEST_LANES = 4;
    private static final int PAIRS = 256;
    private static final long TURN_NANOS = 5_000_000;
    private static final double MARGIN = 0.9;

    /**
     * The warm-up: if the JIT compiler is going to speed a kernel up, it has done so after this many multiplications.
     */
    private static final int WARM = 40_000;

    /** So many pairs send a kernel to the JIT compiler. The time limit does not cut them short, since they may wait for it. */
    private static final int FEWEST_PAIRS = 3 * 1024;

    private static final int HOPELESS = 4 * WARM;

    private final Group<E> group;
    private final Supplier<Kernel<E, ?>> challenger;
    private final Kernel<E, ?> incumbent;
    private final LongSupplier clock;
    private final AtomicLong work = new AtomicLong();

    /**
     * The amount of work at which the next trial is due. The thread that holds a trial raises it, so that no other
     * thread starts one.
     */
    private final AtomicLong due;

    private volatile boolean won;

    KernelBenchmark(Group<E> group, Supplier<Kernel<E, ?>> challenger, Kernel<E, ?> incumbent, LongSupplier clock) {
        this.group = group;
        this.challenger = challenger;
        this.incumbent = incumbent;
        this.clock = clock;
        double cost = group instanceof ModularGroup modular
                ? Math.pow((double) modular.modulus().bitLength() / REFERENCE_BITS, 2)
                : 1;
        this.due = new AtomicLong((long) (FIRST_AFTER / cost));
    }

    /** Counts a piece of work, holds a trial if one is due, and says whether the challenger is to do that piece. */
    boolean favoursChallenger(long multiplications, Workers workers) {
        if (multiplications < SMALLEST_PIECE) {
            return false;
        }
        long total = work.addAndGet(multiplications);
        long next = due.get();
        if (!won && total >= next && due.compareAndSet(next, Long.MAX_VALUE)) {
            won = challenger.get().lanes() >= FEWEST_LANES && hold(workers);
            due.set(GROWTH * total);
        }
        return won;
    }

    private boolean hold(Workers workers) {
        List<E> numbers = Stream.iterate(
                        group.generator(), last -> group.multiply(group.multiply(last, last), group.generator()))
                .limit(PAIRS)
                .toList();
        long start = clock.getAsLong();
        Runner<?> usual = new Runner<>(incumbent, numbers);
        Runner<?> vector = new Runner<>(challenger.get(), numbers);
        while (vector.done < HOPELESS
                && (vector.done < FEWEST_PAIRS
                        || vector.leads(usual)
                        || clock.getAsLong() - start < TIME_LIMIT_NANOS)) {
            workers.checkpoint();
            if (usual.done < WARM || vector.best < usual.best) {
                usual.takeTurn();
            }
            vector.takeTurn();
            if (usual.done >= WARM && vector.done >= WARM && vector.leads(usual)) {
                vector.compareWithPlainArithmetic();
                return true;
            }
        }
        return false;
    }

    /** Some pairs are squares, for which a kernel may have other code. */
    private static int partner(int index) {
        return index < PAIRS / 4 ? index : PAIRS - 1 - index;
    }

    /** Multiplies the same pairs again and again, and keeps its best time. */
    private final class Runner<V> {
        private final Kernel<E, V> kernel;
        private final List<E> numbers;
        private final List<V> left;
        private final List<V> right;
        private List<V> products = List.of();
        private long best = Long.MAX_VALUE;
        private long done;

        Runner(Kernel<E, V> kernel, List<E> numbers) {
            this.kernel = kernel;
            this.numbers = numbers;
            this.left = kernel.loadAll(numbers);
            this.right = IntStream.range(0, PAIRS)
                    .mapToObj(i -> left.get(partner(i)))
                    .toList();
        }

        boolean leads(Runner<?> other) {
            return best < MARGIN * other.best;
        }

        void takeTurn() {
            long start = clock.getAsLong();
            for (long now = start; now - start < TURN_NANOS; ) {
                long before = now;
                products = kernel.multiply(left, right);
                now = clock.getAsLong();
                best = Math.min(best, now - before);
                done += PAIRS;
            }
        }

        /**
         * Compares the last turn's products with plain arithmetic. The JIT compiler may have replaced the kernel's
         * code since the first turn.
         */
        void compareWithPlainArithmetic() {
            List<E> results = kernel.storeAll(products);
            for (int i = 0; i < PAIRS; i++) {
                if (!results.get(i).equals(group.multiply(numbers.get(i), numbers.get(partner(i))))) {
                    throw new EngineFault("the vector kernel multiplies wrongly");
                }
            }
        }
    }
}
