package org.scrutineer.testing;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BinaryOperator;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.asn1.x9.ECNamedCurveTable;
import org.bouncycastle.math.ec.ECCurve;
import org.bouncycastle.math.ec.ECPoint;

/** Redoes the JSON of an explanation as its page describes it, with nothing of the verifier's. */
public final class Sceptic {
    private static final HexFormat HEX = HexFormat.of();

    private Sceptic() {}

    /** Requires each hash and each {@code holds} to be as stated, and says whether everything holds. */
    public static boolean redo(JsonNode explanation) {
        explanation
                .get("hashes")
                .forEach(hash -> assertThat(HEX.formatHex(Sample.parsing(() -> hash(hash))))
                        .isEqualTo(hash.get("output").asText()));
        boolean all = true;
        for (JsonNode equation : explanation.get("equations")) {
            JsonNode group = equation.has("group") ? equation.get("group") : explanation.get("group");
            boolean holds = holds(group, equation.get("terms"));
            assertThat(equation.get("holds").asBoolean()).isEqualTo(holds);
            all &= holds;
        }
        for (JsonNode comparison : explanation.get("comparisons")) {
            boolean holds = comparison.at("/values/0/value").equals(comparison.at("/values/1/value"));
            assertThat(comparison.get("holds").asBoolean()).isEqualTo(holds);
            all &= holds;
        }
        return all;
    }

    private static byte[] hash(JsonNode hash) throws Exception {
        byte[] input = HEX.parseHex(hash.get("input").asText());
        if (!hash.has("key")) {
            return MessageDigest.getInstance(hash.get("algorithm").asText()).digest(input);
        }
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(HEX.parseHex(hash.get("key").asText()), "HmacSHA256"));
        return mac.doFinal(input);
    }

    private static boolean holds(JsonNode group, JsonNode terms) {
        if (!group.has("curve")) {
            BigInteger p = number(group, "p");
            BigInteger product = ONE;
            for (JsonNode term : terms) {
                product = product.multiply(number(term, "base").modPow(number(term, "exponent"), p))
                        .mod(p);
            }
            return product.equals(ONE);
        }
        String name = group.get("curve").asText();
        if (name.equals("BN254")) {
            return TatePairing.productIsOne(terms);
        }
        if (name.equals("Ed25519")) {
            return holdsOnEdwards(terms);
        }
        ECCurve curve = name.equals("Weierstrass")
                ? new ECCurve.Fp(number(group, "p"), number(group, "a"), number(group, "b"), number(group, "q"), null)
                : ECNamedCurveTable.getByName(name).getCurve();
        ECPoint sum = curve.getInfinity();
        for (JsonNode term : terms) {
            sum = sum.add(
                    curve.decodePoint(HEX.parseHex(term.get("base").asText())).multiply(number(term, "exponent")));
        }
        return sum.isInfinity();
    }

    /** The addition law of RFC 8032, in projective coordinates. */
    private static boolean holdsOnEdwards(JsonNode terms) {
        BigInteger p = TWO.pow(255).subtract(BigInteger.valueOf(19));
        BigInteger d = BigInteger.valueOf(-121_665)
                .multiply(BigInteger.valueOf(121_666).modInverse(p));
        BinaryOperator<List<BigInteger>> add = (one, two) -> {
            BigInteger a = one.get(2).multiply(two.get(2));
            BigInteger xx = one.get(0).multiply(two.get(0));
            BigInteger yy = one.get(1).multiply(two.get(1));
            BigInteger e = d.multiply(xx).multiply(yy);
            BigInteger f = a.pow(2).subtract(e).mod(p);
            BigInteger g = a.pow(2).add(e).mod(p);
            BigInteger cross = one.get(0).multiply(two.get(1)).add(one.get(1).multiply(two.get(0)));
            return List.of(
                    a.multiply(f).multiply(cross).mod(p),
                    a.multiply(g).multiply(xx.add(yy)).mod(p),
                    f.multiply(g).mod(p));
        };
        List<BigInteger> sum = List.of(ZERO, ONE, ONE);
        for (JsonNode term : terms) {
            String base = term.get("base").asText();
            BigInteger exponent = number(term, "exponent");
            BigInteger x = new BigInteger(base.substring(2, 66), 16);
            List<BigInteger> point =
                    List.of(exponent.signum() < 0 ? x.negate() : x, new BigInteger(base.substring(66), 16), ONE);
            for (int bit = 0; bit < exponent.abs().bitLength(); bit++) {
                sum = exponent.abs().testBit(bit) ? add.apply(sum, point) : sum;
                point = add.apply(point, point);
            }
        }
        return sum.get(0).signum() == 0 && sum.get(1).equals(sum.get(2));
    }

    private static BigInteger number(JsonNode object, String member) {
        return new BigInteger(object.get(member).asText(), 16);
    }
}
