package org.scrutineer.math;

import java.util.Arrays;
import java.util.List;
import org.bouncycastle.math.ec.ECFieldElement;
import org.bouncycastle.math.ec.ECPoint;
import org.jspecify.annotations.Nullable;

/**
 * Adds many pairs of points in affine coordinates, with one field inversion for them all (Montgomery's trick).
 *
 * <p>A prover can force equal points, opposite points and the identity, so each has its branch.
 */
final class AffineKernel implements Kernel<Point, Point> {
    private final Curve curve;
    private final ECFieldElement a;

    AffineKernel(Curve curve, ECFieldElement a) {
        this.curve = curve;
        this.a = a;
    }

    @Override
    public Point load(Point element) {
        return element;
    }

    @Override
    public Point store(Point value) {
        return value;
    }

    @Override
    public List<Point> multiply(List<Point> left, List<Point> right) {
        int count = left.size();
        Point[] sums = new Point[count];
        int[] pending = new int[count];
        ECFieldElement[] denominators = new ECFieldElement[count];
        ECFieldElement[] running = new ECFieldElement[count];
        int slopes = 0;
        for (int i = 0; i < count; i++) {
            Point p = left.get(i);
            Point q = right.get(i);
            if (p.isInfinity() || q.isInfinity()) {
                sums[i] = p.isInfinity() ? q : p;
                continue;
            }
            ECFieldElement run = q.fieldX().subtract(p.fieldX());
            if (run.isZero()) {
                // Either q = −p and this is 0, or q = p and this is the tangent's denominator 2y.
                run = p.fieldY().add(q.fieldY());
            }
            if (run.isZero()) {
                sums[i] = Point.INFINITY;
                continue;
            }
            pending[slopes] = i;
            denominators[slopes] = run;
            running[slopes] = slopes == 0 ? run : running[slopes - 1].multiply(run);
            slopes++;
        }
        if (slopes > 0) {
            ECFieldElement inverse = running[slopes - 1].invert();
            for (int k = slopes - 1; k > 0; k--) {
                int i = pending[k];
                sums[i] = add(left.get(i), right.get(i), inverse.multiply(running[k - 1]));
                inverse = inverse.multiply(denominators[k]);
            }
            sums[pending[0]] = add(left.get(pending[0]), right.get(pending[0]), inverse);
        }
        return Arrays.asList(sums);
    }

    @Override
    public List<Point> invert(List<Point> values, Group<Point> group) {
        return values.stream().map(group::inverse).toList();
    }

    private Point add(Point p, Point q, ECFieldElement inverseOfRun) {
        ECFieldElement rise;
        if (p.fieldX().equals(q.fieldX())) {
            ECFieldElement xx = p.fieldX().square();
            rise = xx.add(xx).add(xx).add(a);
        } else {
            rise = q.fieldY().subtract(p.fieldY());
        }
        ECFieldElement slope = rise.multiply(inverseOfRun);
        ECFieldElement x = slope.square().subtract(p.fieldX()).subtract(q.fieldX());
        return new Point(x, slope.multiply(p.fieldX().subtract(x)).subtract(p.fieldY()));
    }

    /** Each step waits for the last, so there is no inversion to share: this runs in projective coordinates. */
    @Override
    public Point combineBits(List<@Nullable Point> factors) {
        ECPoint result = curve.toLibrary(Point.INFINITY);
        for (Point factor : factors.reversed()) {
            result = factor == null ? result.twice() : result.twicePlus(curve.toLibrary(factor));
        }
        return Curve.fromLibrary(result);
    }
}
