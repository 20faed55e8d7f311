package org.scrutineer.system.zeus;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.HashTape;
import org.scrutineer.math.ModularGroup;

/** Numbers as Zeus writes and hashes them: in lower-case hex, without leading zeros. */
final class Hex {
    private static final byte[] SYMBOLS = "0123456789abcdef".getBytes(US_ASCII);
    private static final byte[] DIGITS = new byte[256];

    static {
        Arrays.fill(DIGITS, (byte) -1);
        for (byte digit = 0; digit < SYMBOLS.length; digit++) {
            DIGITS[SYMBOLS[digit]] = digit;
        }
    }

    private Hex() {}

    /** Negative if it is none. */
    static int digit(byte symbol) {
        return DIGITS[symbol & 0xff];
    }

    static String of(BigInteger number) {
        return (number.signum() < 0 ? "-" : "") + new String(magnitude(number), US_ASCII);
    }

    static byte[] magnitude(BigInteger number) {
        byte[] bytes = number.abs().toByteArray();
        byte[] text = new byte[Math.max(1, Math.ceilDiv(number.abs().bitLength(), 4))];
        for (int i = 0; i < text.length; i++) {
            text[text.length - 1 - i] = SYMBOLS[bytes[bytes.length - 1 - (i >> 1)] >> ((i & 1) << 2) & 0xf];
        }
        return text;
    }

    /** The number that is written so, if it is not negative. */
    static Optional<BigInteger> parse(String text) {
        return Optional.of(text)
                .filter(digits -> !digits.isEmpty()
                        && digits.length() <= ModularGroup.MOST_BITS / 2
                        && digits.chars().allMatch(HexFormat::isHexDigit))
                .map(digits -> new BigInteger(1, HexFormat.of().parseHex("0".repeat(digits.length() % 2) + digits)))
                .filter(number -> of(number).equals(text));
    }

    /** NH: the SHA-256 of the numbers, each followed by a colon. */
    static String hash(List<BigInteger> numbers) {
        MessageDigest hasher = HashTape.hasher("SHA-256");
        numbers.forEach(number -> hasher.update((of(number) + ":").getBytes(US_ASCII)));
        return HexFormat.of().formatHex(hasher.digest());
    }
}
