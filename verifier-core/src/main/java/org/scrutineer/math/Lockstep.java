package org.scrutineer.math;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.scrutineer.parallel.Workers;

/**
 * Many short products of powers, worked out side by side, so that every step gives the kernel many independent pairs.
 *
 * <p>Each power is cut into factors f^(2^j), taken from a table of its base. Then Horner's rule runs through all the
 * products at once, from the highest j down: square each, and multiply its factors of that j in.
 */
final class Lockstep<E, V> {
    private static final int WINDOW = 4;

    private final Group<E> group;
    private final Kernel<E, V> kernel;
    private final FixedBases<E, V> fixedBases;
    private final Workers workers;

    private record Factor<V>(int product, V value) {}

    Lockstep(Group<E> group, Kernel<E, V> kernel, FixedBases<E, V> fixedBases, Workers workers) {
        this.group = group;
        this.kernel = kernel;
        this.fixedBases = fixedBases;
        this.workers = workers;
    }

    /** Every base is a member, and every list has a term of a base that is not fixed, with an exponent other than 0. */
    List<V> products(List<List<Term<E>>> lists) {
        Schedule schedule = new Schedule();
        List<Factor<Term<E>>> positive = new ArrayList<>();
        List<Factor<Term<E>>> negative = new ArrayList<>();
        for (int i = 0; i < lists.size(); i++) {
            int product = i;
            for (Term<E> term : lists.get(i)) {
                if (fixedBases.takes(term.base())) {
                    fixedBases.factors(term, (value, bit) -> schedule.add(bit, product, value));
                } else {
                    (term.exponent().signum() < 0 ? negative : positive).add(new Factor<>(product, term));
                }
            }
        }
        schedule.addWindows(positive, load(positive));
        if (!negative.isEmpty()) {
            schedule.addWindows(negative, kernel.invert(load(negative), group));
        }
        return schedule.run(lists.size());
    }

    private List<V> load(List<Factor<Term<E>>> terms) {
        return kernel.loadAll(terms.stream().map(term -> term.value().base()).toList());
    }

    private final class Schedule {
        private final List<List<Factor<V>>> byBit = new ArrayList<>();

        void add(int bit, int product, V value) {
            while (byBit.size() <= bit) {
                byBit.add(new ArrayList<>());
            }
            byBit.get(bit).add(new Factor<>(product, value));
        }

        /** Schedules each base to the absolute value of its term's exponent. */
        void addWindows(List<Factor<Term<E>>> terms, List<V> bases) {
            List<BigInteger> exponents =
                    terms.stream().map(term -> term.value().exponent().abs()).toList();
            int longest =
                    exponents.stream().mapToInt(BigInteger::bitLength).max().orElse(0);
            // Entry d − 1 holds every base to the power d.
            List<List<V>> powers = new ArrayList<>(List.of(bases));
            while (powers.size() < (1 << Math.min(WINDOW, longest)) - 1) {
                powers.add(kernel.multiply(powers.getLast(), bases));
            }
            for (int i = 0; i < terms.size(); i++) {
                BigInteger exponent = exponents.get(i);
                for (int bit = 0; bit < exponent.bitLength(); bit += WINDOW) {
                    int digit = 0;
                    for (int k = 0; k < WINDOW; k++) {
                        digit |= (exponent.testBit(bit + k) ? 1 : 0) << k;
                    }
                    if (digit != 0) {
                        add(bit, terms.get(i).product(), powers.get(digit - 1).get(i));
                    }
                }
            }
        }

        List<V> run(int products) {
            Buckets<V> running = new Buckets<>(kernel, products);
            for (List<Factor<V>> factors : byBit.reversed()) {
                workers.checkpoint();
                for (int i = 0; i < products; i++) {
                    V value = running.take(i);
                    if (value != null) {
                        running.multiplyInto(i, value);
                        running.multiplyInto(i, value);
                    }
                }
                factors.forEach(factor -> running.multiplyInto(factor.product(), factor.value()));
                running.settle();
            }
            return IntStream.range(0, products)
                    .mapToObj(i -> requireNonNull(running.take(i)))
                    .toList();
        }
    }
}
