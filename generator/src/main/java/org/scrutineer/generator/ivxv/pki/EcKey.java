package org.scrutineer.generator.ivxv.pki;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.random.RandomGenerator;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.sec.SECObjectIdentifiers;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.params.ECNamedDomainParameters;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.util.Arrays;
import org.bouncycastle.util.BigIntegers;
import org.scrutineer.encoding.Der;
import org.scrutineer.math.Numbers;

/**
 * An ECDSA key. Its secret and its nonces have only 63 bits, which makes signing cheap. They give the key away, but the
 * point, r and s are of full length, so a verifier has the work of a real signature.
 */
public final class EcKey implements SigningKey {
    private static final ECNamedDomainParameters P256 = domain(SECObjectIdentifiers.secp256r1);
    private static final ECNamedDomainParameters P384 = domain(SECObjectIdentifiers.secp384r1);
    private static final ECNamedDomainParameters P521 = domain(SECObjectIdentifiers.secp521r1);

    private final ECNamedDomainParameters curve;
    private final BigInteger secret;
    private final byte[] point;

    private EcKey(ECNamedDomainParameters curve, RandomGenerator random) {
        this.curve = curve;
        this.secret = scalar(random.nextLong());
        this.point = multiple(secret).getEncoded(false);
    }

    public static EcKey p256(RandomGenerator random) {
        return new EcKey(P256, random);
    }

    public static EcKey p384(RandomGenerator random) {
        return new EcKey(P384, random);
    }

    static EcKey p521(RandomGenerator random) {
        return new EcKey(P521, random);
    }

    private static ECNamedDomainParameters domain(ASN1ObjectIdentifier oid) {
        return new ECNamedDomainParameters(oid, CustomNamedCurves.getByOID(oid));
    }

    @Override
    public byte[] publicBits() {
        return point.clone();
    }

    @Override
    public byte[] publicInfo() {
        return Der.sequence(
                Asn1.algorithm(X9ObjectIdentifiers.id_ecPublicKey, Asn1.of(curve.getName())), Asn1.bits(point));
    }

    @Override
    public byte[] algorithm() {
        return Asn1.algorithm(X9ObjectIdentifiers.ecdsa_with_SHA512);
    }

    @Override
    public byte[] sign(byte[] data) {
        return signHash(Asn1.hash("SHA-512", data));
    }

    /** SEQUENCE { r, s }. */
    public byte[] signHash(byte[] hash) {
        BigInteger[] rs = pair(hash);
        return Der.sequence(Der.integer(rs[0]), Der.integer(rs[1]));
    }

    @Override
    public String xmlMethod() {
        return "ecdsa-sha256";
    }

    /** r ‖ s. With n − s in place of s it is just as valid. */
    @Override
    public byte[] signForXml(byte[] data, boolean negated) {
        BigInteger[] rs = pair(Asn1.hash("SHA-256", data));
        int length = Math.ceilDiv(curve.getN().bitLength(), 8);
        return Arrays.concatenate(
                Numbers.toBytes(rs[0], length),
                Numbers.toBytes(negated ? curve.getN().subtract(rs[1]) : rs[1], length));
    }

    /** r = x(k·G) and s = (e + r·d) / k, with a nonce k that follows from the key and the hash. */
    private BigInteger[] pair(byte[] hash) {
        BigInteger n = curve.getN();
        BigInteger e = new BigInteger(1, hash).shiftRight(Math.max(0, 8 * hash.length - n.bitLength()));
        BigInteger k = scalar(ByteBuffer.wrap(Asn1.hash("SHA-256", Arrays.concatenate(point, hash)))
                .getLong());
        BigInteger r = multiple(k).getAffineXCoord().toBigInteger().mod(n);
        BigInteger s = e.add(r.multiply(secret))
                .multiply(BigIntegers.modOddInverseVar(n, k))
                .mod(n);
        return new BigInteger[] {r, s};
    }

    private static BigInteger scalar(long bits) {
        return BigInteger.valueOf(bits >>> 1).add(ONE);
    }

    private ECPoint multiple(BigInteger scalar) {
        return curve.getG().multiply(scalar).normalize();
    }
}
