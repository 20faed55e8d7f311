package org.scrutineer.signed;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.params.ECDomainParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.util.BigIntegers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.Curve;
import org.scrutineer.math.EngineFault;
import org.scrutineer.math.Point;
import org.scrutineer.parallel.Workers;

/** Holds the engine's ECDSA against BouncyCastle's. */
class EcdsaBatchesTest {
    private static final Workers WORKERS = new Workers(2, () -> false, work -> {});
    private static final Arithmetic FAST = new Arithmetic(false, WORKERS, 1 << 20);

    private final Random random = new Random(1);

    /** Makes signatures from chosen secrets, so that the points of the check can be made to meet. */
    private final class Forge {
        final ECDomainParameters domain;
        final BigInteger n;

        Forge(String curve) {
            domain = new ECDomainParameters(CustomNamedCurves.getByName(curve));
            n = domain.getN();
        }

        BigInteger scalar() {
            return new BigInteger(n.bitLength() + 64, random)
                    .mod(n.subtract(ONE))
                    .add(ONE);
        }

        BigInteger hash() {
            return new BigInteger(256, random);
        }

        ECPoint times(BigInteger scalar) {
            return domain.getG().multiply(scalar).normalize();
        }

        BigInteger r(BigInteger nonce) {
            return times(nonce).getAffineXCoord().toBigInteger().mod(n);
        }

        Ecdsa claim(ECPoint key, BigInteger e, BigInteger r, BigInteger s) {
            return new Ecdsa(new ECPublicKeyParameters(key, domain), BigIntegers.asUnsignedByteArray(32, e), r, s);
        }

        Ecdsa signed(BigInteger secret, BigInteger e, BigInteger nonce) {
            return claim(times(secret), e, r(nonce), s(secret, e, nonce));
        }

        BigInteger s(BigInteger secret, BigInteger e, BigInteger nonce) {
            return secret.multiply(r(nonce))
                    .add(e)
                    .multiply(nonce.modInverse(n))
                    .mod(n);
        }

        /** A true signature with these r and s: the key is worked out from them. */
        Ecdsa recovered(ECPoint commitment, BigInteger s) {
            BigInteger e = hash();
            BigInteger r = commitment.getAffineXCoord().toBigInteger().mod(n);
            return claim(commitment.multiply(s).subtract(times(e)).multiply(r.modInverse(n)), e, r, s);
        }

        /** The first point whose x is {@code from} or one of its successors by {@code step}. */
        ECPoint near(Curve curve, BigInteger from, int step) {
            return Stream.iterate(from, x -> x.add(BigInteger.valueOf(step)))
                    .map(curve::withSmallerY)
                    .flatMap(Optional::stream)
                    .map(point -> domain.getCurve().createPoint(point.x(), point.y()))
                    .findFirst()
                    .orElseThrow();
        }

        List<Ecdsa> trueOnes(Curve curve) {
            BigInteger e = hash();
            BigInteger nonce = scalar();
            BigInteger top = n.subtract(ONE);
            return List.of(
                    // The key is G, and its inverse.
                    signed(ONE, hash(), scalar()),
                    signed(top, hash(), scalar()),
                    // G^(e/s) is the identity, and then equals Q^(r/s).
                    signed(scalar(), ZERO, scalar()),
                    signed(e.multiply(r(nonce).modInverse(n)).mod(n), e, nonce),
                    recovered(times(scalar()), ONE),
                    recovered(times(scalar()), top),
                    recovered(near(curve, ONE, 1), scalar()),
                    recovered(near(curve, top, -1), scalar()),
                    // x(R) is above n, so r is its residue.
                    recovered(near(curve, n.add(ONE), 1), scalar()));
        }

        List<Ecdsa> falseOnes() {
            BigInteger e = hash();
            BigInteger secret = scalar();
            BigInteger nonce = scalar();
            ECPoint key = times(secret);
            BigInteger r = r(nonce);
            BigInteger s = s(secret, e, nonce);
            List<Ecdsa> claims = new ArrayList<>(List.of(
                    // The two powers are opposite, so R is the identity.
                    claim(times(e.negate().multiply(r.modInverse(n)).mod(n)), e, r, scalar()),
                    claim(key, e.xor(ONE), r, s),
                    claim(key.negate(), e, r, s),
                    claim(key, e, r.add(n), s),
                    claim(key, e, r, s.add(n)),
                    claim(key, e, r, s.negate())));
            for (BigInteger bound : List.of(ZERO, ONE, n.subtract(ONE), n)) {
                claims.addAll(List.of(claim(key, e, bound, s), claim(key, e, r, bound), claim(key, e, bound, bound)));
            }
            return claims;
        }

        /** Enough for the engine. Every second one is an authority's, whose key gets a table. */
        List<Ecdsa> ordinary() {
            BigInteger authority = scalar();
            List<Ecdsa> claims = new ArrayList<>();
            for (int i = 0; i < EcdsaBatches.FEWEST; i++) {
                claims.add(signed(
                        i % 2 == 0 ? authority : new BigInteger(40, random), hash(), new BigInteger(40, random)));
            }
            return claims;
        }
    }

    private static List<Boolean> decide(Arithmetic arithmetic, List<Ecdsa> claims) {
        return new EcdsaBatches(arithmetic).map(claims.size(), 1, (i, decider) -> decider.accepts(claims.get(i)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"P-256", "P-384", "P-521"})
    void agreesWithBouncyCastleAtEveryEdge(String name) {
        Forge forge = new Forge(name);
        List<Ecdsa> good = new ArrayList<>(forge.trueOnes(Curve.named(name)));
        good.addAll(forge.ordinary());
        List<Ecdsa> all = new ArrayList<>(good);
        all.addAll(forge.falseOnes());
        Collections.shuffle(all, random);
        List<Boolean> expected = all.stream().map(good::contains).toList();

        assertThat(all.stream().map(Ecdsa::holdsByLibrary)).isEqualTo(expected);
        assertThat(decide(FAST, all)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(ints = {32, 48, 64, 66, 70})
    void aDigestIsCutToTheLengthOfTheOrderAsBouncyCastleCutsIt(int bytes) {
        for (String name : List.of("P-256", "P-384", "P-521")) {
            Forge forge = new Forge(name);
            Curve curve = Curve.named(name);
            byte[] digest = new byte[bytes];
            random.nextBytes(digest);
            BigInteger e = new BigInteger(1, digest).shiftRight(Math.max(0, 8 * bytes - forge.n.bitLength()));
            var key = new ECPublicKeyParameters(forge.times(TWO), forge.domain);
            BigInteger nonce = forge.scalar();
            Ecdsa claim = new Ecdsa(key, digest, forge.r(nonce), forge.s(TWO, e, nonce));
            Point commitment =
                    FAST.engine(curve).product(claim.commitment(curve).terms());

            assertThat(claim.holdsByLibrary()).isTrue();
            assertThat(claim.holdsWith(commitment, curve)).isTrue();
        }
    }

    @Test
    void aRecordWithOneFalseSignatureAmongTrueOnesIsReadAgainAndNoOtherIs() {
        Forge forge = new Forge("P-256");
        List<Ecdsa> good = forge.ordinary();
        Ecdsa bad = forge.falseOnes().get(1);
        AtomicInteger readings = new AtomicInteger();

        List<String> found = new EcdsaBatches(FAST).map(good.size(), 1, (i, decider) -> {
            readings.incrementAndGet();
            return decider.accepts(good.get(i)) + " " + decider.accepts(i == 7 ? bad : good.getFirst());
        });

        assertThat(found.get(7)).isEqualTo("true false");
        assertThat(found.stream().filter("true true"::equals)).hasSize(good.size() - 1);
        assertThat(readings).hasValue(good.size() + 1);
    }

    @Test
    void anUnusualCurveIsDecidedByBouncyCastle() {
        Forge forge = new Forge("secp256k1");
        List<Ecdsa> claims = new ArrayList<>(forge.ordinary());
        claims.set(3, forge.falseOnes().get(1));

        assertThat(decide(FAST, claims)).containsOnlyOnce(false).element(3).isEqualTo(false);
    }

    @Test
    void thePlainEngineLeavesEverySignatureToBouncyCastle() {
        assertThat(new EcdsaBatches(new Arithmetic(true, WORKERS, 1 << 20)).map(1000, 1, (i, decider) -> decider))
                .containsOnly(Ecdsa.AT_ONCE);
    }

    @Test
    void oneWrongRefusalIsAFaultAndSoIsAnEngineThatAcceptsEverything() {
        Forge forge = new Forge("P-256");
        List<Ecdsa> good = forge.ordinary();
        List<Boolean> oneRefused = new ArrayList<>(Collections.nCopies(good.size(), true));
        oneRefused.set(100, false);
        List<Ecdsa> bad = Collections.nCopies(300, forge.falseOnes().get(1));
        EcdsaBatches batches = new EcdsaBatches(FAST);

        assertThatThrownBy(() -> batches.confirmed(good, oneRefused)).isInstanceOf(EngineFault.class);
        assertThatThrownBy(() -> batches.confirmed(bad, Collections.nCopies(300, true)))
                .isInstanceOf(EngineFault.class);
    }
}
