package org.scrutineer.vector;

import java.math.BigInteger;
import org.scrutineer.math.Numbers;

/**
 * How the numbers of one modulus are cut up: into {@code count} limbs of {@code bits} bits, the lowest first.
 *
 * <p>With R = 2^(count·bits), two things hold. R ≥ 4p, so the Montgomery product of two numbers below 2p is below 2p
 * with no subtraction. And a column of 2·count products of limbs, with its carry, fits 64 bits without a sign.
 */
record Limbs(int count, int bits) {
    private static final int WIDEST = 28;

    static Limbs of(BigInteger modulus) {
        for (int bits = WIDEST; ; bits--) {
            int count = Lanes.COLUMNS * Math.ceilDiv(modulus.bitLength() + 2, Lanes.COLUMNS * bits);
            // The carry, below 2^(64 − bits), counts as one more product.
            if (2L * count + 1 <= 1L << (Long.SIZE - 2 * bits)) {
                return new Limbs(count, bits);
            }
        }
    }

    int mask() {
        return (1 << bits) - 1;
    }

    /** The limbs of a number from 0 up to, not including, R. */
    int[] split(BigInteger value) {
        byte[] bytes = Numbers.toBytes(value, byteLength());
        int[] limbs = new int[count];
        int next = bytes.length;
        long waiting = 0;
        int waitingBits = 0;
        for (int i = 0; i < count; i++) {
            for (; waitingBits < bits; waitingBits += Byte.SIZE) {
                waiting |= (bytes[--next] & 0xffL) << waitingBits;
            }
            limbs[i] = (int) waiting & mask();
            waiting >>>= bits;
            waitingBits -= bits;
        }
        return limbs;
    }

    BigInteger join(int[] limbs) {
        byte[] bytes = new byte[byteLength()];
        int next = 0;
        long waiting = 0;
        int waitingBits = 0;
        for (int i = bytes.length - 1; i >= 0; i--) {
            if (waitingBits < Byte.SIZE && next < count) {
                waiting |= (long) limbs[next++] << waitingBits;
                waitingBits += bits;
            }
            bytes[i] = (byte) waiting;
            waiting >>>= Byte.SIZE;
            waitingBits -= Byte.SIZE;
        }
        return new BigInteger(1, bytes);
    }

    private int byteLength() {
        return Math.ceilDiv(count * bits, Byte.SIZE);
    }
}
