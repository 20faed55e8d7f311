package org.scrutineer.system.ballots;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.scrutineer.audit.HashTape;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.math.Curve;
import org.scrutineer.math.HashToCurve;
import org.scrutineer.math.Jacobi;
import org.scrutineer.math.Numbers;
import org.scrutineer.math.Point;
import org.scrutineer.model.Message;
import org.scrutineer.proof.range.Bulletproof;

/** A curve as the prototype uses it: how it writes and hashes a point, and how it derives its generators. */
record PrototypeCurve(String name, Curve group) {
    static final int BITS = 16;

    private static final String SEED = "BulletproofsDoesNotNeedTrustedSetup";

    /** The curve that a {@code group} member names. */
    static PrototypeCurve named(JsonTree holder) {
        String name = holder.string("group");
        if (!Set.of("P-256", "P-384", "secp256k1").contains(name)) {
            throw holder.problem(Message.of("ballot-proofs.prototype.curve", name));
        }
        return new PrototypeCurve(name, Curve.named(name));
    }

    private boolean isKoblitz() {
        return name.equals("secp256k1");
    }

    /** Empty if it is off the curve, as is the (0, 0) that stands for infinity. */
    Optional<Point> point(JsonTree json) {
        return group.point(json.integer(isKoblitz() ? "X" : "x"), json.integer(isKoblitz() ? "Y" : "y"));
    }

    /** SHA-256 of points and numbers, joined with nothing between them. */
    byte[] hash(List<?> values) {
        MessageDigest hasher = HashTape.hasher("SHA-256");
        for (Object value : values) {
            hasher.update(
                    value instanceof Point point
                            ? hashed(point)
                            : value.toString().getBytes(US_ASCII));
        }
        return hasher.digest();
    }

    private byte[] hashed(Point point) {
        if (isKoblitz()) {
            return ("P256(" + point.x() + "," + point.y() + ")").getBytes(US_ASCII);
        }
        int width = group.elementBytes() / 2;
        return ByteBuffer.allocate(1 + 2 * width)
                .put((byte) 4)
                .put(Numbers.toBytes(point.x(), width))
                .put(Numbers.toBytes(point.y(), width))
                .array();
    }

    Bulletproof.Generators<Point> generators() {
        Function<byte[], Point> suite =
                name.equals("P-384") ? HashToCurve.p384(new byte[0]) : HashToCurve.p256(new byte[0]);
        Function<String, Point> map =
                text -> isKoblitz() ? tryAndIncrement(text) : suite.apply(text.getBytes(US_ASCII));
        Function<String, List<Point>> vector = letter -> IntStream.range(0, BITS)
                .mapToObj(i -> map.apply(SEED + "H" + letter + i))
                .toList();
        return new Bulletproof.Generators<>(
                group.generator(), map.apply(SEED + "H"), map.apply(SEED + "U"), vector.apply("g"), vector.apply("h"));
    }

    /** The digest is read as a signed number, and y is the root that is itself a square. */
    private Point tryAndIncrement(String message) {
        BigInteger p = group.fieldPrime();
        return IntStream.iterate(0, k -> k + 1)
                .mapToObj(k -> new BigInteger(hash(List.of(k, message))).mod(p))
                .flatMap(x -> group.withSmallerY(x).stream())
                .map(point -> Jacobi.symbol(point.y(), p) == 1 ? point : group.inverse(point))
                .findFirst()
                .orElseThrow();
    }
}
