package org.scrutineer.math;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.scrutineer.parallel.Workers;

/**
 * Multi-exponentiation by buckets.
 *
 * <p>With S_j the product of the bases whose exponent has bit j set, the result is ∏ S_j^(2^j). The S_j of a window of
 * c bits come from 2^c buckets, one for each digit: n multiplications fill them, and about 2^c more fold them.
 */
final class Pippenger<E, V> {
    private static final int WIDEST_WINDOW = 16;

    /** Few bases take several windows to a task, so that the kernel still gets many pairs at once. */
    private static final int PAIRS_PER_TASK = 16_384;

    private final Kernel<E, V> kernel;
    private final Workers workers;
    private final V identity;

    Pippenger(Group<E> group, Kernel<E, V> kernel, Workers workers) {
        this.kernel = kernel;
        this.workers = workers;
        this.identity = kernel.load(group.identity());
    }

    /** The product of at least one term, all with positive exponents. */
    E product(List<Term<E>> terms, double work) {
        return kernel.combineBits(bitProducts(terms, work));
    }

    /** S_j for each bit j of the longest exponent. No exponent is negative. */
    List<V> bitProducts(List<Term<E>> terms, double work) {
        List<Base<V>> bases = workers.map(terms.size(), i -> {
            BigInteger exponent = terms.get(i).exponent();
            return new Base<>(kernel.load(terms.get(i).base()), exponent);
        });
        bases.sort(Comparator.comparingInt(base -> -base.bits));
        List<Task> tasks = plan(bases);
        double totalCost = tasks.stream().mapToDouble(Task::cost).sum();
        List<V> products = new ArrayList<>();
        workers.map(tasks.size(), i -> {
                    List<V> result = run(tasks.get(i), bases);
                    workers.advance(work * tasks.get(i).cost() / totalCost);
                    return result;
                })
                .forEach(products::addAll);
        return products.subList(0, bases.getFirst().bits);
    }

    /** The bases are sorted longest exponent first, so each window needs only a leading part of them. */
    private static <V> List<Task> plan(List<Base<V>> bases) {
        List<Task> tasks = new ArrayList<>();
        int bits = bases.getFirst().bits;
        int active = bases.size();
        int offset = 0;
        while (offset < bits) {
            while (bases.get(active - 1).bits <= offset) {
                active--;
            }
            int width = Math.min(bestWidth(active), bits - offset);
            int windows = Math.clamp(PAIRS_PER_TASK / active, 1, Math.ceilDiv(bits - offset, width));
            tasks.add(new Task(offset, width, windows, active));
            offset += width * windows;
        }
        return tasks;
    }

    /** The c that makes (n + 2^c) / c least. */
    private static int bestWidth(int bases) {
        int width = 1;
        while (width < WIDEST_WINDOW && (bases + (2L << width)) * width < (bases + (1L << width)) * (width + 1)) {
            width++;
        }
        return width;
    }

    private List<V> run(Task task, List<Base<V>> bases) {
        int width = task.width();
        Buckets<V> buckets = new Buckets<>(kernel, task.windows() << width);
        for (Base<V> base : bases.subList(0, task.bases())) {
            for (int window = 0; window < task.windows(); window++) {
                int digit = base.digit(task.offset() + window * width, width);
                if (digit != 0) {
                    buckets.multiplyInto((window << width) + digit, base.value);
                }
            }
        }
        buckets.settle();
        for (int bit = width - 1; bit > 0; bit--) {
            for (int window = 0; window < task.windows(); window++) {
                foldTopBit(buckets, window << width, 1 << bit);
            }
            buckets.settle();
        }
        List<V> products = new ArrayList<>();
        for (int window = 0; window < task.windows(); window++) {
            for (int bit = 0; bit < width; bit++) {
                V product = buckets.take((window << width) + (1 << bit));
                products.add(product == null ? identity : product);
            }
        }
        return products;
    }

    /** The bucket of digit top + rest goes into those of top and of rest, which leaves that bit's product at top. */
    private void foldTopBit(Buckets<V> buckets, int first, int top) {
        for (int rest = 1; rest < top; rest++) {
            V value = buckets.take(first + top + rest);
            if (value != null) {
                buckets.multiplyInto(first + top, value);
                buckets.multiplyInto(first + rest, value);
            }
        }
    }

    private record Task(int offset, int width, int windows, int bases) {
        double cost() {
            return (double) windows * (bases + (1 << width));
        }
    }

    private static final class Base<V> {
        private final V value;
        private final int bits;
        private final byte[] exponent;

        Base(V value, BigInteger exponent) {
            this.value = value;
            this.bits = exponent.bitLength();
            this.exponent = exponent.toByteArray();
        }

        int digit(int offset, int width) {
            int last = exponent.length - 1 - (offset >>> 3);
            int gathered = 0;
            for (int i = Math.max(0, last - 2); i <= last; i++) {
                gathered = gathered << 8 | (exponent[i] & 0xff);
            }
            return (gathered >>> (offset & 7)) & ((1 << width) - 1);
        }
    }
}
