package org.scrutineer.generator.ivxv.pki;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.bouncycastle.asn1.nist.NISTObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.generators.MGF1BytesGenerator;
import org.bouncycastle.crypto.params.MGFParameters;
import org.bouncycastle.util.Arrays;
import org.bouncycastle.util.BigIntegers;
import org.scrutineer.encoding.Der;
import org.scrutineer.generator.SeededRandom;
import org.scrutineer.generator.prover.Permutation;
import org.scrutineer.math.Numbers;

/**
 * An RSA key that signs with SHA-256. Its modulus is a product of many short primes, drawn from one pool for all keys.
 * That makes keys and signatures cheap and gives the key away, but a verifier has the work of a real key of that length.
 */
public final class RsaKey implements SigningKey {
    private static final BigInteger E = BigInteger.valueOf(65_537);
    private static final int HASH_BYTES = 32;
    private static final int PRIME_BITS = 256;

    /** With so many top bits set in each, a product of up to 44 primes has its full length. */
    private static final int TOP_BITS = 6;

    /** There are 2^57 ways to choose the 24 primes of a voter's key from these. */
    private static final List<Factor> POOL = IntStream.range(0, 64)
            .mapToObj(i -> Factor.draw(new SeededRandom(0, "prime", i)))
            .toList();

    private final List<Factor> factors;
    private final BigInteger modulus;
    private final List<BigInteger> units;
    private final boolean pss;

    /** A prime, and the secret exponent for it. */
    private record Factor(BigInteger prime, BigInteger exponent) {
        static Factor draw(RandomGenerator random) {
            BigInteger prime = ONE.shiftLeft(PRIME_BITS)
                    .subtract(SeededRandom.below(ONE.shiftLeft(PRIME_BITS - TOP_BITS), random));
            do {
                prime = prime.nextProbablePrime();
            } while (prime.mod(E).equals(ONE));
            return new Factor(prime, E.modInverse(prime.subtract(ONE)));
        }

        BigInteger root(BigInteger m) {
            return m.modPow(exponent, prime);
        }
    }

    private RsaKey(List<Factor> factors, boolean pss) {
        this.factors = factors;
        this.modulus = factors.stream().map(Factor::prime).reduce(ONE, BigInteger::multiply);
        this.units =
                factors.stream().map(factor -> unit(factor.prime(), modulus)).toList();
        this.pss = pss;
    }

    /** The number that is 1 modulo this prime and 0 modulo the other primes. */
    private static BigInteger unit(BigInteger prime, BigInteger modulus) {
        BigInteger others = modulus.divide(prime);
        return others.multiply(BigIntegers.modOddInverseVar(prime, others.mod(prime)));
    }

    /** A key that pads as in PKCS #1 v1.5. */
    public static RsaKey generate(int bits, RandomGenerator random) {
        Permutation order = new Permutation(POOL.size(), random);
        return new RsaKey(
                IntStream.range(0, bits / PRIME_BITS)
                        .mapToObj(i -> POOL.get(order.source(i)))
                        .toList(),
                false);
    }

    /** The same key, padding with PSS. */
    public RsaKey withPss() {
        return new RsaKey(factors, true);
    }

    @Override
    public byte[] publicBits() {
        return Der.sequence(Der.integer(modulus), Der.integer(E));
    }

    @Override
    public byte[] publicInfo() {
        return Der.sequence(
                Asn1.algorithm(PKCSObjectIdentifiers.rsaEncryption, Asn1.nothing()), Asn1.bits(publicBits()));
    }

    @Override
    public byte[] algorithm() {
        byte[] sha256 = Asn1.algorithm(NISTObjectIdentifiers.id_sha256);
        return pss
                ? Asn1.algorithm(
                        PKCSObjectIdentifiers.id_RSASSA_PSS,
                        Der.sequence(
                                Asn1.tagged(0, sha256),
                                Asn1.tagged(1, Asn1.algorithm(PKCSObjectIdentifiers.id_mgf1, sha256)),
                                Asn1.tagged(2, Asn1.integer(HASH_BYTES))))
                : Asn1.algorithm(PKCSObjectIdentifiers.sha256WithRSAEncryption, Asn1.nothing());
    }

    @Override
    public byte[] sign(byte[] data) {
        return signHash(Asn1.hash("SHA-256", data));
    }

    @Override
    public String xmlMethod() {
        return "rsa-sha256";
    }

    @Override
    public byte[] signForXml(byte[] data, boolean negated) {
        return sign(data);
    }

    public byte[] signHash(byte[] hash) {
        int length = modulus.bitLength() / 8;
        BigInteger m = new BigInteger(1, pss ? pssBlock(hash, length) : pkcs1Block(hash, length));
        BigInteger signature = IntStream.range(0, factors.size())
                .mapToObj(i -> factors.get(i).root(m).multiply(units.get(i)))
                .reduce(BigInteger.ZERO, BigInteger::add);
        return Numbers.toBytes(signature.mod(modulus), length);
    }

    /** 00 01 FF… 00 DigestInfo. */
    private static byte[] pkcs1Block(byte[] hash, int length) {
        byte[] info = Der.sequence(Asn1.algorithm(NISTObjectIdentifiers.id_sha256, Asn1.nothing()), Asn1.octets(hash));
        byte[] padding = new byte[length - info.length];
        padding[1] = 1;
        Arrays.fill(padding, 2, padding.length - 1, (byte) 0xff);
        return Arrays.concatenate(padding, info);
    }

    /** EMSA-PSS of RFC 8017, with a salt that follows from the message. */
    private static byte[] pssBlock(byte[] hash, int length) {
        byte[] salt = Asn1.hash("SHA-256", hash);
        byte[] h = Asn1.hash("SHA-256", Arrays.concatenate(new byte[8], hash, salt));
        byte[] masked = new byte[length - HASH_BYTES - 1];
        MGF1BytesGenerator mask = new MGF1BytesGenerator(new SHA256Digest());
        mask.init(new MGFParameters(h));
        mask.generateBytes(masked, 0, masked.length);
        byte[] tail = Arrays.prepend(salt, (byte) 1);
        for (int i = 0; i < tail.length; i++) {
            masked[masked.length - tail.length + i] ^= tail[i];
        }
        masked[0] &= 0x7f;
        return Arrays.concatenate(masked, h, new byte[] {(byte) 0xbc});
    }
}
