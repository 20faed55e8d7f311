package org.scrutineer.system.swisspost;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.bouncycastle.crypto.digests.SHAKEDigest;
import org.scrutineer.math.Chunk;
import org.scrutineer.math.Jacobi;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.parallel.Workers;

/**
 * The group that follows from an event's seed, so that nobody can choose one with a trapdoor:
 *
 * <pre>
 * x   = (02 ‖ SHAKE256(seed)) shifted right by 3 bits
 * q_0 = x − (x mod 6) + 5
 * q   = q_0 + 6k for the least k ≥ 1 that makes q and p = 2q + 1 prime
 * </pre>
 */
public final class SeededGroup {
    /** Some sixty times the average for 3072 bits. */
    static final int MOST_STEPS = 1 << 25;

    private static final BigInteger SIX = BigInteger.valueOf(6);
    private static final int CERTAINTY = 128;
    private static final int TESTED_AT_ONCE = 64;

    /** A deeper sieve spares tests, which are as many as the steps. At this depth it costs about what it spares. */
    private static final int SIEVE_DEPTH_PER_STEP = 256;

    private static final int DEEPEST_SIEVE = 1 << 27;

    /** The last q_0 and q with no safe prime between them. The packages of one batch are often of one event. */
    private static final AtomicReference<List<BigInteger>> LAST_CLEAR = new AtomicReference<>(List.of());

    private SeededGroup() {}

    /** q_0 for a modulus of so many bytes. */
    public static BigInteger start(String seed, int bytes) {
        byte[] input = seed.getBytes(UTF_8);
        byte[] output = new byte[bytes + 1];
        output[0] = 2;
        SHAKEDigest shake = new SHAKEDigest(256);
        shake.update(input, 0, input.length);
        shake.doFinal(output, 1, bytes);
        BigInteger x = new BigInteger(1, output).shiftRight(3);
        return x.subtract(x.mod(SIX)).add(BigInteger.valueOf(5));
    }

    /** The group of a safe prime, with the least generator. */
    public static ModularGroup ofOrder(BigInteger q) {
        BigInteger p = q.shiftLeft(1).add(ONE);
        return ModularGroup.squares(p, Jacobi.symbol(TWO, p) == 1 ? TWO : BigInteger.valueOf(3));
    }

    /** The k for which q = q_0 + 6k, if it is from 1 to {@link #MOST_STEPS}. */
    static OptionalInt steps(BigInteger start, BigInteger q) {
        BigInteger[] k = q.subtract(start).divideAndRemainder(SIX);
        return k[1].signum() == 0 && k[0].signum() > 0 && k[0].compareTo(BigInteger.valueOf(MOST_STEPS)) <= 0
                ? OptionalInt.of(k[0].intValue())
                : OptionalInt.empty();
    }

    /** The least q = q_0 + 6k with 1 ≤ k &lt; {@code steps} for which q and 2q + 1 are prime. q_0 is above 2^27. */
    public static Optional<BigInteger> firstOrder(BigInteger start, int steps, Workers workers) {
        List<BigInteger> range = List.of(start, step(start, steps));
        if (range.equals(LAST_CLEAR.get())) {
            return Optional.empty();
        }
        int[] left = sieve(start, steps, workers).stream().toArray();
        for (Chunk chunk : Chunk.cover(left.length, TESTED_AT_ONCE)) {
            int found = workers.map(chunk.size(), i -> isSafe(step(start, left[chunk.from() + i])))
                    .indexOf(true);
            workers.advance(chunk.size() * (double) steps / left.length);
            if (found >= 0) {
                return Optional.of(step(start, left[chunk.from() + found]));
            }
        }
        LAST_CLEAR.set(range);
        return Optional.empty();
    }

    /** The k for which neither q nor 2q + 1 has a small factor. */
    private static BitSet sieve(BigInteger start, int steps, Workers workers) {
        BitSet left = new BitSet(steps);
        left.set(1, steps);
        primesBelow((int) Math.min(DEEPEST_SIEVE, (long) SIEVE_DEPTH_PER_STEP * steps))
                .filter(prime -> prime >= 5)
                .forEach(prime -> {
                    workers.checkpoint();
                    long rest = start.mod(BigInteger.valueOf(prime)).longValue();
                    long sixth = prime % 6 == 5 ? (prime + 1) / 6 : prime - (prime - 1) / 6;
                    // The prime divides q where q ≡ 0, and 2q + 1 where q ≡ (prime − 1)/2.
                    for (long residue : new long[] {0, prime / 2}) {
                        for (int k = Math.floorMod((residue - rest) * sixth, prime); k < steps; k += prime) {
                            left.clear(k);
                        }
                    }
                });
        return left;
    }

    /** One Fermat test shows nearly every candidate to be composite. */
    private static boolean isSafe(BigInteger q) {
        BigInteger p = q.shiftLeft(1).add(ONE);
        return passesFermat(q) && passesFermat(p) && q.isProbablePrime(CERTAINTY) && p.isProbablePrime(CERTAINTY);
    }

    private static boolean passesFermat(BigInteger n) {
        return TWO.modPow(n.subtract(ONE), n).equals(ONE);
    }

    private static BigInteger step(BigInteger start, int k) {
        return start.add(BigInteger.valueOf(6L * k));
    }

    /** The first 5,000 primes from 5 on that are in the group. About every second prime is. */
    public static List<BigInteger> smallPrimes(ModularGroup group) {
        return primesBelow(1 << 18)
                .filter(prime -> prime >= 5)
                .mapToObj(BigInteger::valueOf)
                .filter(group::contains)
                .limit(5_000)
                .toList();
    }

    private static IntStream primesBelow(int bound) {
        BitSet primes = new BitSet(bound);
        primes.set(2, bound);
        for (int prime = 2; (long) prime * prime < bound; prime = primes.nextSetBit(prime + 1)) {
            for (int multiple = prime * prime; multiple < bound; multiple += prime) {
                primes.clear(multiple);
            }
        }
        return primes.stream();
    }
}
