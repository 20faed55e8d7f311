package org.scrutineer.system.beleniosrf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.audit.HashTape;
import org.scrutineer.evidence.Digest;
import org.scrutineer.math.pairing.Bn254;
import org.scrutineer.math.pairing.CurvePoint;
import org.scrutineer.math.pairing.G1;
import org.scrutineer.proof.sigma.ChaumPedersen;
import org.scrutineer.proof.sigma.Reply;

/**
 * The Fiat–Shamir hash of {@code belenios-rf/1|a|b|…} in UTF-8, with points in hex and numbers in decimal. The hashed
 * bytes are this project's choice, not the paper's; docs/belenios-rf.md has them.
 */
final class Transcript {
    /** Each try gives a point half of the time. */
    private static final int MOST_TRIES = 256;

    private final MessageDigest hasher;

    private Transcript(String algorithm, String purpose) {
        this.hasher = HashTape.hasher(algorithm);
        hasher.update(Announcement.FORMAT.getBytes(UTF_8));
        text(purpose);
    }

    /** Ends in {@link #scalar}. */
    static Transcript challenge(String purpose) {
        return new Transcript("SHA-512", purpose);
    }

    /** Ends in {@link #digest}. */
    static Transcript fingerprint() {
        return new Transcript("SHA-256", "election");
    }

    /** The hash of the id and the candidates, each with a zero byte after it. */
    static Digest seed(String id, List<String> candidates) {
        MessageDigest hasher = Digest.hasher("SHA-256");
        Stream.concat(Stream.of(id), candidates.stream()).forEach(name -> hasher.update((name + "\0").getBytes(UTF_8)));
        return Digest.wrap(hasher.digest());
    }

    /** A point of G1 whose logarithm nobody knows. */
    static G1 generator(Digest seed, String label) {
        return IntStream.range(0, MOST_TRIES)
                .mapToObj(counter -> challenge("gen")
                        .text(seed.hex())
                        .text(label)
                        .number(counter)
                        .below(Bn254.P))
                .flatMap(x -> G1.withEvenY(x).stream())
                .findFirst()
                .orElseThrow();
    }

    Transcript text(String text) {
        hasher.update(("|" + text).getBytes(UTF_8));
        return this;
    }

    Transcript number(Number number) {
        return text(number.toString());
    }

    Transcript points(List<? extends CurvePoint<?>> points) {
        points.forEach(point -> text(HexFormat.of().formatHex(point.toBytes())));
        return this;
    }

    /** The two commitments that the reply implies. */
    <E extends CurvePoint<E>> Transcript commitments(ChaumPedersen<E> claim, Reply reply) {
        return points(claim.commitments(reply).stream()
                .map(terms -> CurvePoint.product(terms))
                .toList());
    }

    BigInteger scalar() {
        return below(Bn254.N);
    }

    Digest digest() {
        return Digest.wrap(hasher.digest());
    }

    private BigInteger below(BigInteger modulus) {
        return new BigInteger(1, hasher.digest()).mod(modulus);
    }
}
