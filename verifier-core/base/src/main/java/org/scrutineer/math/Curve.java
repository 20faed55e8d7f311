package org.scrutineer.math;

import static java.math.BigInteger.ONE;
import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.bouncycastle.asn1.x9.ECNamedCurveTable;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.math.ec.ECCurve;
import org.bouncycastle.math.ec.ECFieldElement;
import org.bouncycastle.math.ec.ECPoint;
import org.jspecify.annotations.Nullable;

/** A named elliptic curve y² = x³ + ax + b over a prime field, with cofactor 1. Its plain arithmetic is BouncyCastle's. */
public final class Curve implements Group<Point> {
    /** Up to here BouncyCastle multiplies faster than the JDK's intrinsic. */
    public static final int SMALL_FIELD_BITS = 256;

    private final ECCurve curve;
    private final Point generator;

    /** The group that the generator generates. If the curve has a cofactor, the caller makes all points. */
    Curve(ECCurve curve, Point generator) {
        this.curve = curve;
        this.generator = generator;
    }

    /** The curve of a standard name. The caller decides which names its format allows. */
    public static Curve named(String name) {
        X9ECParameters optimised = CustomNamedCurves.getByName(name);
        X9ECParameters parameters =
                optimised != null ? optimised : requireNonNull(ECNamedCurveTable.getByName(name), name);
        if (!parameters.getH().equals(ONE)) {
            throw new IllegalArgumentException("the curve has a cofactor");
        }
        return new Curve(parameters.getCurve(), fromLibrary(parameters.getG()));
    }

    public BigInteger fieldPrime() {
        return curve.getField().getCharacteristic();
    }

    /** The point (x, y), if both are reduced and satisfy the curve's equation. */
    public Optional<Point> point(BigInteger x, BigInteger y) {
        if (!curve.isValidFieldElement(x) || !curve.isValidFieldElement(y)) {
            return Optional.empty();
        }
        ECFieldElement fieldX = curve.fromBigInteger(x);
        ECFieldElement fieldY = curve.fromBigInteger(y);
        return fieldY.square().equals(rightSide(fieldX)) ? Optional.of(new Point(fieldX, fieldY)) : Optional.empty();
    }

    /** Of the two points with this x, the one with the smaller y; empty if there are none. */
    public Optional<Point> withSmallerY(BigInteger x) {
        if (!curve.isValidFieldElement(x)) {
            return Optional.empty();
        }
        ECFieldElement fieldX = curve.fromBigInteger(x);
        ECFieldElement root = root(rightSide(fieldX));
        return Optional.ofNullable(root).map(y -> withSmallerOf(fieldX, y));
    }

    /**
     * The same for many x. A kernel's z^((p+1)/4) proves itself: where p ≡ 3 mod 4, its square is z if z has a root, and −z
     * if it has none.
     */
    public List<Optional<Point>> withSmallerY(List<BigInteger> xs, Optional<FieldPowers> kernel) {
        BigInteger p = fieldPrime();
        if (kernel.isEmpty() || !p.testBit(1) || !xs.stream().allMatch(curve::isValidFieldElement)) {
            return xs.stream().map(this::withSmallerY).toList();
        }
        List<ECFieldElement> fieldXs = xs.stream().map(curve::fromBigInteger).toList();
        List<ECFieldElement> squares = fieldXs.stream().map(this::rightSide).toList();
        List<BigInteger> roots = kernel.get()
                .raise(
                        squares.stream().map(ECFieldElement::toBigInteger).toList(),
                        p.add(ONE).shiftRight(2));
        List<Optional<Point>> points = new ArrayList<>(xs.size());
        for (int i = 0; i < xs.size(); i++) {
            ECFieldElement root = curve.fromBigInteger(roots.get(i));
            ECFieldElement square = root.square();
            if (square.equals(squares.get(i))) {
                points.add(Optional.of(withSmallerOf(fieldXs.get(i), root)));
            } else if (square.negate().equals(squares.get(i))) {
                points.add(Optional.empty());
            } else {
                throw new EngineFault("the kernel's square root is wrong");
            }
        }
        return points;
    }

    private static Point withSmallerOf(ECFieldElement x, ECFieldElement y) {
        ECFieldElement other = y.negate();
        return new Point(x, y.toBigInteger().compareTo(other.toBigInteger()) < 0 ? y : other);
    }

    /** In the larger fields the JDK's {@code modPow} beats BouncyCastle's own chain. If p ≡ 3 mod 4, √z = z^((p+1)/4). */
    private @Nullable ECFieldElement root(ECFieldElement z) {
        BigInteger p = fieldPrime();
        if (p.bitLength() <= SMALL_FIELD_BITS || !p.testBit(1)) {
            return z.sqrt();
        }
        ECFieldElement root =
                curve.fromBigInteger(z.toBigInteger().modPow(p.add(ONE).shiftRight(2), p));
        return root.square().equals(z) ? root : null;
    }

    private ECFieldElement rightSide(ECFieldElement x) {
        return x.square().add(curve.getA()).multiply(x).add(curve.getB());
    }

    @Override
    public BigInteger order() {
        return curve.getOrder();
    }

    @Override
    public Point identity() {
        return Point.INFINITY;
    }

    @Override
    public Point generator() {
        return generator;
    }

    @Override
    public Point multiply(Point a, Point b) {
        return fromLibrary(toLibrary(a).add(toLibrary(b)));
    }

    @Override
    public Point inverse(Point a) {
        return a.isInfinity() ? a : new Point(a.fieldX(), a.fieldY().negate());
    }

    @Override
    public Point power(Point base, BigInteger exponent) {
        return exponent.equals(ONE) ? base : fromLibrary(toLibrary(base).multiply(exponent.mod(order())));
    }

    @Override
    public boolean contains(Point value) {
        return value.isInfinity() || value.fieldY().square().equals(rightSide(value.fieldX()));
    }

    @Override
    public Optional<Point> outsider() {
        return Optional.empty();
    }

    @Override
    public int elementBytes() {
        return 2 * Math.ceilDiv(curve.getFieldSize(), 8);
    }

    /** The identity is all ones, which no coordinate is. */
    @Override
    public byte[] pack(Point value) {
        int bits = 4 * elementBytes();
        BigInteger both = value.isInfinity()
                ? ONE.shiftLeft(2 * bits).subtract(ONE)
                : value.x().shiftLeft(bits).or(value.y());
        return Numbers.toBytes(both, elementBytes());
    }

    @Override
    public Point unpack(byte[] bytes, int offset) {
        int half = elementBytes() / 2;
        BigInteger x = new BigInteger(1, bytes, offset, half);
        return curve.isValidFieldElement(x)
                ? new Point(
                        curve.fromBigInteger(x), curve.fromBigInteger(new BigInteger(1, bytes, offset + half, half)))
                : Point.INFINITY;
    }

    /** One inversion serves all the sums. */
    @Override
    public List<Point> multiplyEach(List<Point> points, Point factor) {
        ECPoint addend = toLibrary(factor);
        ECPoint[] sums =
                points.stream().map(point -> toLibrary(point).add(addend)).toArray(ECPoint[]::new);
        curve.normalizeAll(sums);
        return Stream.of(sums).map(Curve::fromLibrary).toList();
    }

    /** ∏ factors[j]^(2^j), by Horner's rule in projective coordinates. */
    public Point combineBits(List<Point> factors) {
        ECPoint result = curve.getInfinity();
        for (Point factor : factors.reversed()) {
            result = result.twicePlus(toLibrary(factor));
        }
        return fromLibrary(result);
    }

    /** The a of the curve's equation. */
    public BigInteger coefficientA() {
        return curve.getA().toBigInteger();
    }

    /** This and the methods below are for the kernels. They check nothing. */
    public Point uncheckedPoint(BigInteger x, BigInteger y) {
        return new Point(curve.fromBigInteger(x), curve.fromBigInteger(y));
    }

    public ECCurve library() {
        return curve;
    }

    public ECPoint toLibrary(Point point) {
        return point.isInfinity() ? curve.getInfinity() : curve.createPoint(point.x(), point.y());
    }

    public static Point fromLibrary(ECPoint point) {
        if (point.isInfinity()) {
            return Point.INFINITY;
        }
        ECPoint affine = point.normalize();
        return new Point(affine.getAffineXCoord(), affine.getAffineYCoord());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Curve that && curve.equals(that.curve) && generator.equals(that.generator);
    }

    @Override
    public int hashCode() {
        return curve.hashCode();
    }
}
