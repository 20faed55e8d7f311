package org.scrutineer.vector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.scrutineer.math.Curve;
import org.scrutineer.math.FieldPowers;
import org.scrutineer.math.Group;
import org.scrutineer.math.Point;
import org.scrutineer.math.fast.Kernel;

/**
 * Adds many pairs of points of P-384 or P-521 in vector lanes. A value is the {@link Digits} of x and then those of y; the
 * identity has none.
 *
 * <p>A prover can force equal points, opposite points and the identity. They are sorted out here, so that every pair that
 * reaches {@link Chords} has a slope.
 */
final class CurveKernel implements Kernel<Point, double[]> {
    private static final double[] IDENTITY = {};

    /** Two values of one x differ by a small multiple of p, and p ≡ −1 modulo this. So their lowest digits are close. */
    private static final long LOW_MODULUS = 1 << 22;

    /** No value is more than 2^7 times p away from 0. */
    private static final long CLOSE = 1 << 8;

    private final Curve curve;
    private final FieldLanes.Shape shape;
    private final Digits digits;
    private final Queue<Chords> idle = new ConcurrentLinkedQueue<>();

    CurveKernel(Curve curve, FieldLanes.Shape shape) {
        this.curve = curve;
        this.shape = shape;
        this.digits = shape.digits();
    }

    @Override
    public int lanes() {
        return Lanes.COUNT;
    }

    @Override
    public double[] load(Point point) {
        if (point.isInfinity()) {
            return IDENTITY;
        }
        double[] value = new double[2 * digits.count()];
        digits.split(point.x(), value, 0);
        digits.split(point.y(), value, digits.count());
        return value;
    }

    @Override
    public Point store(double[] value) {
        return value.length == 0
                ? curve.identity()
                : curve.uncheckedPoint(digits.join(value, 0), digits.join(value, digits.count()));
    }

    @Override
    public List<double[]> multiply(List<double[]> left, List<double[]> right) {
        double[][] sums = new double[left.size()][];
        Chords chords = idle.poll();
        if (chords == null) {
            chords = new Chords(shape, curve.coefficientA());
        }
        for (int i = 0; i < sums.length; i++) {
            double[] p = left.get(i);
            double[] q = right.get(i);
            if (p.length == 0 || q.length == 0) {
                sums[i] = p.length == 0 ? q : p;
            } else if (!haveOneX(p, q)) {
                sums[i] = chords.sum(p, q);
            } else {
                // The order is odd, so y is not 0, and a point is not its own inverse.
                sums[i] = areEqual(p, q, digits.count()) ? chords.twice(p) : IDENTITY;
            }
        }
        chords.finish();
        idle.add(chords);
        return Arrays.asList(sums);
    }

    private boolean haveOneX(double[] p, double[] q) {
        return Math.floorMod((long) (p[0] - q[0]) + CLOSE, LOW_MODULUS) <= 2 * CLOSE && areEqual(p, q, 0);
    }

    @SuppressWarnings("ReferenceEquality") // That is how the engine asks for a square.
    private boolean areEqual(double[] p, double[] q, int coordinate) {
        return p == q || digits.join(p, coordinate).equals(digits.join(q, coordinate));
    }

    @Override
    public List<double[]> invert(List<double[]> values, Group<Point> group) {
        List<double[]> inverses = new ArrayList<>(values.size());
        for (double[] value : values) {
            double[] inverse = value.clone();
            for (int i = digits.count(); i < inverse.length; i++) {
                inverse[i] = -inverse[i];
            }
            inverses.add(inverse);
        }
        return inverses;
    }

    @Override
    public int inversionCost() {
        return 0;
    }

    @Override
    public Point combineBits(List<double @Nullable []> factors) {
        return curve.combineBits(factors.stream()
                .map(factor -> factor == null ? curve.identity() : store(factor))
                .toList());
    }

    @Override
    public Optional<FieldPowers> fieldPowers() {
        return Optional.of(new LanePowers(shape));
    }
}
