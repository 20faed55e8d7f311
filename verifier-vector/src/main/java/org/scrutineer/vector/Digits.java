package org.scrutineer.vector;

import java.math.BigInteger;

/**
 * How the elements of a prime field are kept between multiplications: as {@code count} signed digits of {@code bits} bits,
 * the lowest first, each a whole number in a {@code double}. They add up to a number that is congruent to the element.
 */
record Digits(BigInteger prime, int count, int bits) {
    /** Writes the number of least magnitude that is congruent to a reduced element, so no digit passes 2^(bits − 1) by much. */
    void split(BigInteger element, double[] digits, int offset) {
        boolean high = element.bitLength() == prime.bitLength();
        byte[] bytes = (high ? element.subtract(prime) : element).toByteArray();
        int next = bytes.length;
        long waiting = 0;
        int waitingBits = 0;
        for (int i = 0; i < count; i++) {
            for (; waitingBits < bits && next > 0; waitingBits += Byte.SIZE) {
                next--;
                waiting += (long) (next == 0 ? bytes[0] : bytes[next] & 0xff) << waitingBits;
            }
            long digit = i == count - 1 ? waiting : waiting << -bits >> -bits;
            digits[offset + i] = (double) digit;
            waiting = (waiting - digit) >> bits;
            waitingBits -= bits;
        }
    }

    /** The reduced element. */
    BigInteger join(double[] digits, int offset) {
        byte[] bytes = new byte[count * bits / Byte.SIZE + 2];
        int next = 0;
        long waiting = 0;
        int waitingBits = 0;
        for (int i = bytes.length - 1; i >= 0; i--) {
            if (waitingBits < Byte.SIZE && next < count) {
                waiting += (long) digits[offset + next++] << waitingBits;
                waitingBits += bits;
            }
            bytes[i] = (byte) waiting;
            waiting >>= Byte.SIZE;
            waitingBits -= Byte.SIZE;
        }
        BigInteger sum = new BigInteger(bytes);
        return (sum.signum() < 0 ? sum.add(prime) : sum).mod(prime);
    }
}
