package org.scrutineer.testing;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The textbook Tate pairing on BN254, for {@link Sceptic}. The verifier has the ate pairing, and a product of either is 1
 * just when that of the other is. An element of the big field is a polynomial in w, where w⁶ = 1 + i, so w¹² = 2w⁶ − 2.
 */
final class TatePairing {
    private static final BigInteger P =
            new BigInteger("2523648240000001ba344d80000000086121000000000013a700000000000013", 16);
    private static final BigInteger N =
            new BigInteger("2523648240000001ba344d8000000007ff9f800000000010a10000000000000d", 16);
    private static final int DEGREE = 12;

    private TatePairing() {}

    static boolean productIsOne(JsonNode terms) {
        BigInteger[] product = constant(ONE);
        for (JsonNode term : terms) {
            String[] points = term.get("base").asText().split(",", -1);
            List<BigInteger> p = coordinates(points[0]);
            List<BigInteger> q = coordinates(points[1]);
            if (!isIdentity(p) && !isIdentity(q)) {
                BigInteger sign = new BigInteger(term.get("exponent").asText());
                product = times(product, miller(p.get(0), p.get(1).multiply(sign), q));
            }
        }
        BigInteger exponent = P.pow(DEGREE).subtract(ONE).divide(N);
        BigInteger[] power = constant(ONE);
        for (int bit = exponent.bitLength() - 1; bit >= 0; bit--) {
            power = times(power, power);
            power = exponent.testBit(bit) ? times(power, product) : power;
        }
        return Arrays.equals(power, constant(ONE));
    }

    /** Vertical lines vanish in the final power, so the loop ends at N − 1. */
    private static BigInteger[] miller(BigInteger px, BigInteger py, List<BigInteger> q) {
        BigInteger steps = N.subtract(ONE);
        BigInteger[] f = constant(ONE);
        BigInteger[] t = {px, py};
        for (int bit = steps.bitLength() - 2; bit >= 0; bit--) {
            BigInteger tangent = t[0].pow(2)
                    .multiply(BigInteger.valueOf(3))
                    .multiply(t[1].shiftLeft(1).modInverse(P));
            f = times(times(f, f), step(t, t[0], tangent.mod(P), q));
            if (steps.testBit(bit)) {
                BigInteger chord = py.subtract(t[1]).multiply(px.subtract(t[0]).modInverse(P));
                f = times(f, step(t, px, chord.mod(P), q));
            }
        }
        return f;
    }

    /** Gives the line through t at (q.x·w², q.y·w³), and moves t on along it. */
    private static BigInteger[] step(BigInteger[] t, BigInteger otherX, BigInteger slope, List<BigInteger> q) {
        BigInteger[] line = constant(slope.multiply(t[0]).subtract(t[1]).mod(P));
        line[2] = q.get(1).subtract(q.get(0)).multiply(slope).mod(P);
        line[8] = q.get(1).negate().multiply(slope).mod(P);
        line[3] = q.get(2).subtract(q.get(3));
        line[9] = q.get(3);
        BigInteger x = slope.pow(2).subtract(t[0]).subtract(otherX).mod(P);
        t[1] = slope.multiply(t[0].subtract(x)).subtract(t[1]).mod(P);
        t[0] = x;
        return line;
    }

    private static BigInteger[] times(BigInteger[] a, BigInteger[] b) {
        BigInteger[] c = new BigInteger[2 * DEGREE];
        Arrays.fill(c, ZERO);
        for (int i = 0; i < DEGREE; i++) {
            for (int j = 0; j < DEGREE; j++) {
                c[i + j] = c[i + j].add(a[i].multiply(b[j]));
            }
        }
        for (int i = c.length - 1; i >= DEGREE; i--) {
            c[i - 6] = c[i - 6].add(c[i].shiftLeft(1));
            c[i - DEGREE] = c[i - DEGREE].subtract(c[i].shiftLeft(1));
        }
        return Arrays.stream(c, 0, DEGREE).map(one -> one.mod(P)).toArray(BigInteger[]::new);
    }

    private static BigInteger[] constant(BigInteger value) {
        return IntStream.range(0, DEGREE).mapToObj(i -> i == 0 ? value : ZERO).toArray(BigInteger[]::new);
    }

    private static List<BigInteger> coordinates(String hex) {
        return IntStream.range(0, hex.length() / 64)
                .mapToObj(i -> new BigInteger(hex.substring(64 * i, 64 * i + 64), 16))
                .toList();
    }

    private static boolean isIdentity(List<BigInteger> point) {
        return point.stream().allMatch(ZERO::equals);
    }
}
