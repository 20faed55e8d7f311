package org.scrutineer.math;

import static org.bouncycastle.math.ec.rfc7748.X25519Field.add;
import static org.bouncycastle.math.ec.rfc7748.X25519Field.apm;
import static org.bouncycastle.math.ec.rfc7748.X25519Field.carry;
import static org.bouncycastle.math.ec.rfc7748.X25519Field.mul;
import static org.bouncycastle.math.ec.rfc7748.X25519Field.sqr;
import static org.bouncycastle.math.ec.rfc7748.X25519Field.sub;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.math.ec.rfc7748.X25519Field;
import org.scrutineer.math.Edwards25519.Affine;

/**
 * Adds points of {@link Edwards25519} by the formulas of RFC 8032, 5.1.4, on BouncyCastle's field. They have no special
 * cases. That field multiplies sums of two reduced values; a longer sum is carried first.
 */
final class EdwardsKernel implements Kernel<Affine, EdwardsKernel.Extended> {
    private static final int BYTES = 32;
    private static final int[] TWICE_D = limbs(Edwards25519.D.shiftLeft(1).mod(Edwards25519.P));

    /** The point (x/z, y/z), with t = xy/z. */
    static final class Extended {
        private final int[] x = X25519Field.create();
        private final int[] y = X25519Field.create();
        private final int[] z = X25519Field.create();
        private final int[] t = X25519Field.create();
    }

    @Override
    public Extended load(Affine element) {
        Extended point = new Extended();
        X25519Field.copy(limbs(element.x()), 0, point.x, 0);
        X25519Field.copy(limbs(element.y()), 0, point.y, 0);
        X25519Field.one(point.z);
        mul(point.x, point.y, point.t);
        return point;
    }

    @Override
    public Affine store(Extended value) {
        int[] inverse = X25519Field.create();
        X25519Field.invVar(value.z, inverse);
        return new Affine(product(value.x, inverse), product(value.y, inverse));
    }

    @Override
    public List<Extended> multiply(List<Extended> left, List<Extended> right) {
        Adder adder = new Adder();
        List<Extended> sums = new ArrayList<>(left.size());
        for (int i = 0; i < left.size(); i++) {
            Extended p = left.get(i);
            Extended q = right.get(i);
            sums.add(p == q ? adder.twice(p) : adder.sum(p, q));
        }
        return sums;
    }

    @Override
    public List<Extended> invert(List<Extended> values, Group<Affine> group) {
        return values.stream().map(EdwardsKernel::opposite).toList();
    }

    @Override
    public int inversionCost() {
        return 0;
    }

    private static Extended opposite(Extended p) {
        Extended result = new Extended();
        X25519Field.negate(p.x, result.x);
        X25519Field.copy(p.y, 0, result.y, 0);
        X25519Field.copy(p.z, 0, result.z, 0);
        X25519Field.negate(p.t, result.t);
        return result;
    }

    private static int[] limbs(BigInteger value) {
        int[] limbs = X25519Field.create();
        X25519Field.decode255(org.bouncycastle.util.Arrays.reverse(Numbers.toBytes(value, BYTES)), limbs);
        return limbs;
    }

    private static BigInteger product(int[] a, int[] b) {
        int[] product = X25519Field.create();
        mul(a, b, product);
        X25519Field.normalize(product);
        byte[] bytes = new byte[BYTES];
        X25519Field.encode(product, bytes, 0);
        return new BigInteger(1, org.bouncycastle.util.Arrays.reverse(bytes));
    }

    /** The working values, under the RFC's names. */
    private static final class Adder {
        private final int[] a = X25519Field.create();
        private final int[] b = X25519Field.create();
        private final int[] c = X25519Field.create();
        private final int[] d = X25519Field.create();
        private final int[] e = X25519Field.create();
        private final int[] f = X25519Field.create();
        private final int[] g = X25519Field.create();
        private final int[] h = X25519Field.create();

        Extended sum(Extended p, Extended q) {
            apm(p.y, p.x, b, a);
            apm(q.y, q.x, d, c);
            mul(a, c, a);
            mul(b, d, b);
            mul(p.t, q.t, c);
            mul(c, TWICE_D, c);
            add(p.z, p.z, d);
            mul(d, q.z, d);
            apm(b, a, h, e);
            apm(d, c, g, f);
            return finish();
        }

        Extended twice(Extended p) {
            sqr(p.x, a);
            sqr(p.y, b);
            sqr(p.z, c);
            add(c, c, c);
            apm(a, b, h, g);
            add(p.x, p.y, e);
            sqr(e, e);
            sub(h, e, e);
            carry(e);
            add(c, g, f);
            carry(f);
            return finish();
        }

        private Extended finish() {
            Extended result = new Extended();
            mul(e, f, result.x);
            mul(g, h, result.y);
            mul(e, h, result.t);
            mul(f, g, result.z);
            return result;
        }
    }
}
