package org.scrutineer.benchmarks;

import static java.math.BigInteger.ZERO;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.scrutineer.math.Rfc3526;

/** Prints the machine's yardstick: the least CPU milliseconds that one full 3072-bit {@code modPow} takes. */
public final class Unit {
    private static final int POWERS = 20;

    private Unit() {}

    public static void main(String[] arguments) {
        BigInteger p = Rfc3526.prime(3072);
        Random random = new Random(0);
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        long least = LongStream.range(0, 12)
                .map(round -> {
                    long start = clock.getCurrentThreadCpuTime();
                    BigInteger sum = Stream.generate(
                                    () -> new BigInteger(3071, random).modPow(new BigInteger(3071, random), p))
                            .limit(POWERS)
                            .reduce(ZERO, BigInteger::add);
                    return sum.signum() * (clock.getCurrentThreadCpuTime() - start);
                })
                .min()
                .orElseThrow();
        System.out.printf(Locale.ROOT, "%.1f%n", least / 1e6 / POWERS);
    }
}
