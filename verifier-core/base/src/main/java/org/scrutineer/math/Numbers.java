package org.scrutineer.math;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;
import org.bouncycastle.util.BigIntegers;

/** Numbers as bytes. */
public final class Numbers {
    private Numbers() {}

    /** A number that is not negative, big-endian in exactly {@code length} bytes. */
    public static byte[] toBytes(BigInteger value, int length) {
        if (value.signum() < 0 || value.bitLength() > 8L * length) {
            throw new IllegalArgumentException("the number does not fit");
        }
        byte[] shortest = value.toByteArray();
        int kept = Math.min(length, shortest.length);
        byte[] bytes = new byte[length];
        System.arraycopy(shortest, shortest.length - kept, bytes, length - kept, kept);
        return bytes;
    }

    /** The low {@code bits} bits of the ⌈bits/8⌉ big-endian bytes at {@code offset}. */
    public static BigInteger lowBits(byte[] bytes, int offset, int bits) {
        byte[] taken = Arrays.copyOfRange(bytes, offset, offset + Math.ceilDiv(bits, 8));
        taken[0] &= (byte) (0xff >>> (8 * taken.length - bits));
        return new BigInteger(1, taken);
    }

    /** The number, if it is not negative and fits 63 bits. */
    public static OptionalLong asCount(BigInteger value) {
        return value.signum() >= 0 && value.bitLength() < Long.SIZE
                ? OptionalLong.of(value.longValue())
                : OptionalLong.empty();
    }

    /** The number of at most so many decimal digits, with no sign and no leading zero. */
    public static Optional<BigInteger> decimal(String digits, int most) {
        boolean proper = !digits.isEmpty()
                && digits.length() <= most
                && (digits.length() == 1 || digits.charAt(0) != '0')
                && digits.chars().allMatch(digit -> digit >= '0' && digit <= '9');
        return proper ? Optional.of(new BigInteger(digits)) : Optional.empty();
    }

    /** The inverse of a public number modulo an odd prime. It is several times as quick as {@code modInverse}. */
    public static BigInteger inverse(BigInteger value, BigInteger prime) {
        return BigIntegers.modOddInverseVar(prime, value);
    }
}
