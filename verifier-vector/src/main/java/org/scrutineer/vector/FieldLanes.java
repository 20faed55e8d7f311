package org.scrutineer.vector;

import static java.math.BigInteger.ONE;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;

import java.math.BigInteger;
import java.util.Collections;
import java.util.Optional;
import java.util.stream.Stream;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * The fields of P-384 and P-521, with one element in each lane of a vector. A row is an array that holds one element for
 * each lane: limb by limb, the lowest first, with the lanes of a limb side by side.
 *
 * <p>A limb is a signed whole number in a {@code double}, because a processor multiplies and adds those in one step. Nothing
 * is rounded, except on purpose to find a carry: every sum stays below 2^53. For that, with B = 2^bits, a row is
 * <em>reduced</em> if no limb passes 0.625 B. A product is reduced, provided that one factor is, and that no limb of the
 * other passes three times that bound. {@code FieldLanesTest} follows these bounds through every step.
 *
 * <p>The upper half of a product is folded onto the lower by B^limbs ≡ f0 + f1·B + f4·B^4 + f5·B^5 (mod p).
 *
 * <p>As in {@link Lanes}, no vector leaves the method that made it, or the JIT compiler would box it.
 */
final class FieldLanes {
    private static final VectorSpecies<Double> SPECIES =
            VectorSpecies.of(double.class, VectorShape.forBitSize(Lanes.COUNT * Long.SIZE));

    private static final int LANES = SPECIES.length();

    /** How many limbs of a factor are held in registers at a time. */
    private static final int HELD = 8;

    /** The highest limb that folding reaches. */
    private static final int REACH = 5;

    /** Adding this leaves no room for a fraction, so adding it and taking it away rounds to a whole number. */
    private static final double ROUNDER = 0x1.8p52;

    private final Shape shape;
    private final Digits digits;
    private final int length;
    private final double base;
    private final double[] zeros;
    private final double[] columns;

    /** The upper half of a product, with {@value #REACH} limbs of zeros at each end. */
    private final double[] upper;

    private final double[] paired;

    /** The shape of a field's limbs, and the numbers that fold them. */
    record Shape(BigInteger prime, int limbs, int bits, int f0, int f1, int f4, int f5) {
        static final Shape P384 = new Shape(
                power(384)
                        .subtract(power(128))
                        .subtract(power(96))
                        .add(power(32))
                        .subtract(ONE),
                16,
                24,
                1,
                -256,
                1,
                256);

        static final Shape P521 = new Shape(power(521).subtract(ONE), 24, 22, 128, 0, 0, 0);

        /** Empty for any other prime. */
        static Optional<Shape> of(BigInteger prime) {
            return Stream.of(P384, P521)
                    .filter(shape -> shape.prime.equals(prime))
                    .findFirst();
        }

        /** Two limbs make a digit, which halves the numbers that are moved in and out of lanes. */
        Digits digits() {
            return new Digits(prime, limbs / 2, 2 * bits);
        }

        private static BigInteger power(int exponent) {
            return ONE.shiftLeft(exponent);
        }
    }

    /** It has room for one multiplication, so it is for one thread. */
    FieldLanes(Shape shape) {
        this.shape = shape;
        this.digits = shape.digits();
        this.length = shape.limbs() * LANES;
        this.base = 1 << shape.bits();
        this.columns = new double[2 * length];
        this.upper = new double[length + 2 * REACH * LANES];
        this.paired = new double[length / 2];
        this.zeros = newRow();
    }

    double[] newRow() {
        return new double[length];
    }

    /** A row with one element in every lane. */
    double[] everywhere(BigInteger element) {
        double[] row = newRow();
        fill(row, Collections.nCopies(LANES, element).toArray(BigInteger[]::new));
        return row;
    }

    /** Fills a row with one element of the field for each lane. */
    void fill(double[] row, BigInteger[] elements) {
        double[][] values = new double[LANES][digits.count()];
        for (int lane = 0; lane < LANES; lane++) {
            digits.split(elements[lane], values[lane], 0);
        }
        put(row, values, 0, 0);
    }

    /** The reverse of {@link #fill}, for a reduced row. */
    BigInteger[] elements(double[] row) {
        double[][] values = new double[LANES][digits.count()];
        get(row, values, 0, 0);
        return Stream.of(values).map(value -> digits.join(value, 0)).toArray(BigInteger[]::new);
    }

    /** Fills a row with the {@link Digits} at {@code offset} of one array for each lane, from {@code first} on. */
    void put(double[] row, double[][] values, int first, int offset) {
        int count = length / (2 * LANES);
        for (int lane = 0; lane < LANES; lane++) {
            double[] value = values[first + lane];
            for (int i = 0; i < count; i += 4) {
                paired[i * LANES + lane] = value[offset + i];
                paired[(i + 1) * LANES + lane] = value[offset + i + 1];
                paired[(i + 2) * LANES + lane] = value[offset + i + 2];
                paired[(i + 3) * LANES + lane] = value[offset + i + 3];
            }
        }
        unpair(row);
    }

    /** The reverse of {@link #put}, for a reduced row. */
    void get(double[] row, double[][] values, int first, int offset) {
        pair(row);
        int count = length / (2 * LANES);
        for (int lane = 0; lane < LANES; lane++) {
            double[] value = values[first + lane];
            for (int i = 0; i < count; i += 4) {
                value[offset + i] = paired[i * LANES + lane];
                value[offset + i + 1] = paired[(i + 1) * LANES + lane];
                value[offset + i + 2] = paired[(i + 2) * LANES + lane];
                value[offset + i + 3] = paired[(i + 3) * LANES + lane];
            }
        }
    }

    private void unpair(double[] row) {
        double down = 1 / base;
        for (int i = 0; i < paired.length; i += LANES) {
            DoubleVector digit = fromArray(SPECIES, paired, i);
            DoubleVector high = digit.fma(down, ROUNDER).sub(ROUNDER);
            high.fma(broadcast(SPECIES, -base), digit).intoArray(row, 2 * i);
            high.intoArray(row, 2 * i + LANES);
        }
    }

    private void pair(double[] row) {
        for (int i = 0; i < paired.length; i += LANES) {
            fromArray(SPECIES, row, 2 * i + LANES)
                    .fma(broadcast(SPECIES, base), fromArray(SPECIES, row, 2 * i))
                    .intoArray(paired, i);
        }
    }

    /** Sets {@code sum} to j·a + k·b, limb by limb. */
    void combine(double j, double[] a, double k, double[] b, double[] sum) {
        for (int i = 0; i < sum.length; i += LANES) {
            fromArray(SPECIES, a, i)
                    .fma(broadcast(SPECIES, j), fromArray(SPECIES, b, i).mul(k))
                    .intoArray(sum, i);
        }
    }

    void multiply(double[] a, double[] b, double[] product) {
        multiplyAdd(a, b, zeros, product);
    }

    /** Sets {@code result}, which may be any of the others, to a·b + c. No limb of c passes four times the bound. */
    void multiplyAdd(double[] a, double[] b, double[] c, double[] result) {
        for (int first = 0; first < length; first += HELD * LANES) {
            accumulate(a, first, b, first == 0 ? c : columns, columns);
        }
        reduce(result);
    }

    /** Adds b times the eight limbs of a from {@code first} on to what the columns were {@code before}. The sums s move down by one column at each step. */
    private static void accumulate(double[] a, int first, double[] b, double[] before, double[] columns) {
        DoubleVector a0 = fromArray(SPECIES, a, first);
        DoubleVector a1 = fromArray(SPECIES, a, first + LANES);
        DoubleVector a2 = fromArray(SPECIES, a, first + 2 * LANES);
        DoubleVector a3 = fromArray(SPECIES, a, first + 3 * LANES);
        DoubleVector a4 = fromArray(SPECIES, a, first + 4 * LANES);
        DoubleVector a5 = fromArray(SPECIES, a, first + 5 * LANES);
        DoubleVector a6 = fromArray(SPECIES, a, first + 6 * LANES);
        DoubleVector a7 = fromArray(SPECIES, a, first + 7 * LANES);
        DoubleVector s0 = zero(SPECIES);
        DoubleVector s1 = s0;
        DoubleVector s2 = s0;
        DoubleVector s3 = s0;
        DoubleVector s4 = s0;
        DoubleVector s5 = s0;
        DoubleVector s6 = s0;
        for (int j = 0; j < b.length; j += LANES) {
            DoubleVector bj = fromArray(SPECIES, b, j);
            a0.fma(bj, s0).add(fromArray(SPECIES, before, first + j)).intoArray(columns, first + j);
            s0 = a1.fma(bj, s1);
            s1 = a2.fma(bj, s2);
            s2 = a3.fma(bj, s3);
            s3 = a4.fma(bj, s4);
            s4 = a5.fma(bj, s5);
            s5 = a6.fma(bj, s6);
            s6 = a7.mul(bj);
        }
        int top = first + b.length;
        s0.intoArray(columns, top);
        s1.intoArray(columns, top + LANES);
        s2.intoArray(columns, top + 2 * LANES);
        s3.intoArray(columns, top + 3 * LANES);
        s4.intoArray(columns, top + 4 * LANES);
        s5.intoArray(columns, top + 5 * LANES);
        s6.intoArray(columns, top + 6 * LANES);
        zero(SPECIES).intoArray(columns, top + 7 * LANES);
    }

    /** Turns the columns into a reduced row. Every column passes its carry on at once, so none waits for another. */
    private void reduce(double[] result) {
        DoubleVector down = broadcast(SPECIES, 1 / base);
        DoubleVector up = broadcast(SPECIES, -base);
        DoubleVector rounder = broadcast(SPECIES, ROUNDER);
        DoubleVector carried =
                fromArray(SPECIES, columns, length - LANES).fma(down, rounder).sub(rounder);
        for (int i = 0; i < length; i += LANES) {
            DoubleVector column = fromArray(SPECIES, columns, length + i);
            DoubleVector carry = column.fma(down, rounder).sub(rounder);
            carry.fma(up, column).add(carried).intoArray(upper, REACH * LANES + i);
            carried = carry;
        }
        DoubleVector f0 = broadcast(SPECIES, (double) shape.f0());
        DoubleVector f1 = broadcast(SPECIES, (double) shape.f1());
        DoubleVector f4 = broadcast(SPECIES, (double) shape.f4());
        DoubleVector f5 = broadcast(SPECIES, (double) shape.f5());
        // The highest limbs fold to beyond the lower half, so they go into the upper half first.
        for (int i = 0; i < REACH * LANES; i += LANES) {
            DoubleVector limb = fromArray(SPECIES, upper, REACH * LANES + i);
            limb = fromArray(SPECIES, upper, length + i + 4 * LANES).fma(f1, limb);
            limb = fromArray(SPECIES, upper, length + i + LANES).fma(f4, limb);
            fromArray(SPECIES, upper, length + i).fma(f5, limb).intoArray(upper, REACH * LANES + i);
        }
        carried = zero(SPECIES);
        DoubleVector carriedAgain = carried;
        for (int i = 0; i < length; i += LANES) {
            DoubleVector column = fromArray(SPECIES, columns, i);
            DoubleVector carry = column.fma(down, rounder).sub(rounder);
            DoubleVector limb = fromArray(SPECIES, upper, i + 5 * LANES).fma(f0, carried);
            limb = fromArray(SPECIES, upper, i + 4 * LANES).fma(f1, limb);
            limb = fromArray(SPECIES, upper, i + LANES).fma(f4, limb);
            limb = fromArray(SPECIES, upper, i).fma(f5, limb).add(carry.fma(up, column));
            DoubleVector carryAgain = limb.fma(down, rounder).sub(rounder);
            carryAgain.fma(up, limb).add(carriedAgain).intoArray(result, i);
            carried = carry;
            carriedAgain = carryAgain;
        }
        carriedAgain.fma(f0, fromArray(SPECIES, result, 0)).intoArray(result, 0);
        carriedAgain.fma(f1, fromArray(SPECIES, result, LANES)).intoArray(result, LANES);
        carriedAgain.fma(f4, fromArray(SPECIES, result, 4 * LANES)).intoArray(result, 4 * LANES);
        carriedAgain.fma(f5, fromArray(SPECIES, result, 5 * LANES)).intoArray(result, 5 * LANES);
    }
}
