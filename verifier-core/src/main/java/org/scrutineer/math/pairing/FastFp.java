package org.scrutineer.math.pairing;

import static org.scrutineer.math.pairing.Bn254.P;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.scrutineer.math.Numbers;

/**
 * A number a modulo p in Montgomery's form: a·2^256 mod p in four unsigned words, the lowest first. It is always below
 * p, and p is below 2^254, so no sum overflows the top word and that word's sign shows a borrow.
 */
record FastFp(long w0, long w1, long w2, long w3) implements Fp<FastFp> {
    private static final int WORDS = 4;
    private static final int BITS = WORDS * Long.SIZE;
    private static final long P0 = 0xa700000000000013L;
    private static final long P1 = 0x6121000000000013L;
    private static final long P2 = 0xba344d8000000008L;
    private static final long P3 = 0x2523648240000001L;

    /** −1/p modulo 2^64 */
    private static final long FACTOR =
            P.negate().modInverse(BigInteger.ONE.shiftLeft(Long.SIZE)).longValue();

    private static final FastFp INTO_FORM =
            words(BigInteger.ONE.shiftLeft(2 * BITS).mod(P));
    private static final FastFp OUT_OF_FORM = new FastFp(1, 0, 0, 0);

    static final FastFp ZERO = new FastFp(0, 0, 0, 0);
    static final FastFp ONE = words(BigInteger.ONE.shiftLeft(BITS).mod(P));

    private static FastFp words(BigInteger number) {
        ByteBuffer bytes = ByteBuffer.wrap(Numbers.toBytes(number, Bn254.BYTES));
        return new FastFp(bytes.getLong(24), bytes.getLong(16), bytes.getLong(8), bytes.getLong(0));
    }

    @Override
    public FastFp of(BigInteger number) {
        return words(number).multiply(INTO_FORM);
    }

    @Override
    public BigInteger value() {
        FastFp bare = multiply(OUT_OF_FORM);
        return new BigInteger(
                1,
                ByteBuffer.allocate(Bn254.BYTES)
                        .putLong(bare.w3)
                        .putLong(bare.w2)
                        .putLong(bare.w1)
                        .putLong(bare.w0)
                        .array());
    }

    @Override
    public FastFp zero() {
        return ZERO;
    }

    @Override
    public FastFp one() {
        return ONE;
    }

    @Override
    public boolean isZero() {
        return (w0 | w1 | w2 | w3) == 0;
    }

    @Override
    public FastFp add(FastFp other) {
        long s0 = w0 + other.w0;
        long s1 = w1 + other.w1 + carry(w0, other.w0, s0);
        long s2 = w2 + other.w2 + carry(w1, other.w1, s1);
        long s3 = w3 + other.w3 + carry(w2, other.w2, s2);
        return difference(s0, s1, s2, s3, P0, P1, P2, P3);
    }

    @Override
    public FastFp subtract(FastFp other) {
        return difference(w0, w1, w2, w3, other.w0, other.w1, other.w2, other.w3);
    }

    /** Each round adds this number times one word of the other, and the multiple of p that clears the lowest word. */
    @Override
    public FastFp multiply(FastFp other) {
        long t0 = 0;
        long t1 = 0;
        long t2 = 0;
        long t3 = 0;
        for (int i = 0; i < WORDS; i++) {
            long b = i == 0 ? other.w0 : i == 1 ? other.w1 : i == 2 ? other.w2 : other.w3;
            long u0 = w0 * b + t0;
            long over = high(w0, b, t0, 0);
            long u1 = w1 * b + t1 + over;
            over = high(w1, b, t1, over);
            long u2 = w2 * b + t2 + over;
            over = high(w2, b, t2, over);
            long u3 = w3 * b + t3 + over;
            long u4 = high(w3, b, t3, over);

            long m = u0 * FACTOR;
            over = high(m, P0, u0, 0);
            t0 = m * P1 + u1 + over;
            over = high(m, P1, u1, over);
            t1 = m * P2 + u2 + over;
            over = high(m, P2, u2, over);
            t2 = m * P3 + u3 + over;
            t3 = high(m, P3, u3, over) + u4;
        }
        return difference(t0, t1, t2, t3, P0, P1, P2, P3);
    }

    @Override
    public FastFp twice() {
        return add(this);
    }

    @Override
    public FastFp square() {
        return multiply(this);
    }

    @Override
    public FastFp negate() {
        return ZERO.subtract(this);
    }

    @Override
    public FastFp inverse() {
        return of(value().modInverse(P));
    }

    /** a − b, plus p if that is negative. A branch here would be mispredicted half of the time. */
    private static FastFp difference(long a0, long a1, long a2, long a3, long b0, long b1, long b2, long b3) {
        long d0 = a0 - b0;
        long d1 = a1 - b1 - borrow(a0, b0, d0);
        long d2 = a2 - b2 - borrow(a1, b1, d1);
        long d3 = a3 - b3 - borrow(a2, b2, d2);
        long negative = d3 >> 63;
        long s0 = d0 + (P0 & negative);
        long s1 = d1 + (P1 & negative) + carry(d0, P0 & negative, s0);
        long s2 = d2 + (P2 & negative) + carry(d1, P1 & negative, s1);
        long s3 = d3 + (P3 & negative) + carry(d2, P2 & negative, s2);
        return new FastFp(s0, s1, s2, s3);
    }

    /** The upper word of x·y + u + v. */
    private static long high(long x, long y, long u, long v) {
        long low = x * y;
        return Math.unsignedMultiplyHigh(x, y) + carry(low, u, low + u) + carry(low + u, v, low + u + v);
    }

    /** What leaves the word when a + b, with or without a carry from below, gives this sum. */
    private static long carry(long a, long b, long sum) {
        return ((a & b) | ((a | b) & ~sum)) >>> 63;
    }

    private static long borrow(long a, long b, long difference) {
        return ((~a & b) | ((~a | b) & difference)) >>> 63;
    }
}
