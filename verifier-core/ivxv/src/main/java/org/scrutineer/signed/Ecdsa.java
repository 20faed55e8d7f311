package org.scrutineer.signed;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.scrutineer.math.Curve;
import org.scrutineer.math.Equation;
import org.scrutineer.math.Numbers;
import org.scrutineer.math.Point;

/**
 * The claim that (r, s) is an ECDSA signature on a digest, as in SEC 1 version 2, section 4.1.4. With n the order of the
 * curve, Q the key, and e the leftmost bits of the digest, as many as n has:
 *
 * <pre>
 * 0 &lt; r, s &lt; n
 * R = G^(e/s) · Q^(r/s)   is not the identity
 * x(R) ≡ r   (mod n)
 * </pre>
 */
public final class Ecdsa {
    /** Decides each claim when it is made, with BouncyCastle. */
    public static final Decider AT_ONCE = Ecdsa::holdsByLibrary;

    /** The curves of real certificates. */
    private static final List<Curve> USUAL =
            Stream.of("P-384", "P-521", "P-256").map(Curve::named).toList();

    private final ECPublicKeyParameters key;
    private final byte[] digest;
    private final BigInteger r;
    private final BigInteger s;

    /** Says whether a claim is to be taken as true. */
    public interface Decider {
        boolean accepts(Ecdsa claim);
    }

    /** BouncyCastle has checked that the key is on its curve, and is not the identity. */
    Ecdsa(ECPublicKeyParameters key, byte[] digest, BigInteger r, BigInteger s) {
        this.key = key;
        this.digest = digest;
        this.r = r;
        this.s = s;
    }

    boolean holdsByLibrary() {
        ECDSASigner verifier = new ECDSASigner();
        verifier.init(false, key);
        return verifier.verifySignature(digest, r, s);
    }

    /** The curve on which {@link #commitment} can be written. Empty for an unusual curve, and if r or s is out of range. */
    Optional<Curve> curve() {
        return USUAL.stream()
                .filter(curve -> curve.library().equals(key.getParameters().getCurve())
                        && curve.toLibrary(curve.generator())
                                .equals(key.getParameters().getG()))
                .filter(curve -> Stream.of(r, s).allMatch(number -> number.signum() > 0 && curve.isScalar(number)))
                .findFirst();
    }

    Point key(Curve curve) {
        return curve.point(
                        key.getQ().getAffineXCoord().toBigInteger(),
                        key.getQ().getAffineYCoord().toBigInteger())
                .orElseThrow();
    }

    /** The terms whose product is R. */
    Equation<Point> commitment(Curve curve) {
        BigInteger n = curve.order();
        BigInteger e = new BigInteger(1, digest).shiftRight(Math.max(0, Byte.SIZE * digest.length - n.bitLength()));
        BigInteger w = Numbers.inverse(s, n);
        return Equation.of(curve.generator(), e.multiply(w).mod(n))
                .times(key(curve), r.multiply(w).mod(n))
                .build();
    }

    boolean holdsWith(Point commitment, Curve curve) {
        return !commitment.isInfinity() && commitment.x().mod(curve.order()).equals(r);
    }
}
