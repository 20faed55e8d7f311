package org.scrutineer.math.fast;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scrutineer.math.Curve;
import org.scrutineer.math.Group;
import org.scrutineer.math.Numbers;
import org.scrutineer.math.Point;

/**
 * Adds many pairs of points in affine coordinates, with one field inversion for them all (Montgomery's trick).
 *
 * <p>A prover can force equal points, opposite points and the identity, so each has its branch.
 */
final class AffineKernel<F> implements Kernel<Point, AffineKernel.Affine<F>> {
    private final Curve curve;
    private final Field<F> field;
    private final F a;
    private final F zero;
    private final Affine<F> infinity;

    /** A point in the field's own form. For the identity, x and y mean nothing. */
    record Affine<F>(F x, F y, boolean isInfinity) {}

    /** The sum at {@code index} needs the slope rise/run. {@code runs} is the product of the runs up to this one. */
    private record Slope<F>(int index, F rise, F run, F runs) {}

    AffineKernel(Curve curve, Field<F> field) {
        this.curve = curve;
        this.field = field;
        this.a = field.load(curve.coefficientA());
        this.zero = field.subtract(a, a);
        this.infinity = new Affine<>(zero, zero, true);
    }

    @Override
    public Affine<F> load(Point element) {
        return element.isInfinity() ? infinity : new Affine<>(field.load(element.x()), field.load(element.y()), false);
    }

    @Override
    public Point store(Affine<F> value) {
        return value.isInfinity()
                ? curve.identity()
                : curve.uncheckedPoint(field.store(value.x()), field.store(value.y()));
    }

    @Override
    public List<Affine<F>> multiply(List<Affine<F>> left, List<Affine<F>> right) {
        List<Affine<F>> sums = new ArrayList<>(Collections.nCopies(left.size(), infinity));
        List<Slope<F>> slopes = new ArrayList<>(left.size());
        for (int i = 0; i < left.size(); i++) {
            Affine<F> p = left.get(i);
            Affine<F> q = right.get(i);
            if (p.isInfinity() || q.isInfinity()) {
                sums.set(i, p.isInfinity() ? q : p);
                continue;
            }
            F rise = field.subtract(q.y(), p.y());
            F run = field.subtract(q.x(), p.x());
            if (field.isZero(run)) {
                // Either q = p, and the tangent's slope is (3x² + a)/2y, or q = −p, and this run is 0.
                F xx = field.square(p.x());
                rise = field.add(field.add(xx, xx), field.add(xx, a));
                run = field.add(p.y(), q.y());
                if (field.isZero(run)) {
                    continue;
                }
            }
            F runs = slopes.isEmpty() ? run : field.multiply(slopes.getLast().runs(), run);
            slopes.add(new Slope<>(i, rise, run, runs));
        }
        if (slopes.isEmpty()) {
            return sums;
        }
        F inverse = field.load(Numbers.inverse(field.store(slopes.getLast().runs()), curve.fieldPrime()));
        for (int k = slopes.size() - 1; k >= 0; k--) {
            Slope<F> slope = slopes.get(k);
            F inverseOfRun =
                    k == 0 ? inverse : field.multiply(inverse, slopes.get(k - 1).runs());
            inverse = field.multiply(inverse, slope.run());
            int i = slope.index();
            sums.set(i, add(left.get(i), right.get(i), field.multiply(slope.rise(), inverseOfRun)));
        }
        return sums;
    }

    private Affine<F> add(Affine<F> p, Affine<F> q, F slope) {
        F x = field.subtract(field.subtract(field.square(slope), p.x()), q.x());
        return new Affine<>(x, field.subtract(field.multiply(slope, field.subtract(p.x(), x)), p.y()), false);
    }

    @Override
    public List<Affine<F>> invert(List<Affine<F>> values, Group<Point> group) {
        return values.stream()
                .map(p -> new Affine<>(p.x(), field.subtract(zero, p.y()), p.isInfinity()))
                .toList();
    }

    @Override
    public int inversionCost() {
        return 0;
    }

    /** Each step of Horner's rule needs the one before, so no inversion can be shared. */
    @Override
    public Point combineBits(List<@Nullable Affine<F>> factors) {
        return curve.combineBits(factors.stream()
                .map(factor -> factor == null ? curve.identity() : store(factor))
                .toList());
    }
}
