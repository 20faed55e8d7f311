package org.scrutineer.vector;

import static java.math.BigInteger.ONE;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import java.math.BigInteger;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * Montgomery multiplication of several independent pairs at once, one pair in each lane of a vector.
 *
 * <p>It computes (a·b + m·p)/R column by column, choosing each limb of m so that its column ends in zeros. A row is an
 * array that holds one number for each lane: limb by limb, with the lanes of a limb side by side, and zeros at both ends.
 *
 * <p>The shape of this code is what lets the JIT compiler keep vectors in registers: the species is a constant, the
 * methods are small, and no vector leaves the method that made it.
 */
final class Lanes {
    /** The widest lanes of this processor, unless the property names a width: tests run every width anywhere. */
    private static final VectorSpecies<Long> SPECIES = VectorSpecies.of(
            long.class,
            VectorShape.forBitSize(
                    Integer.getInteger("scrutineer.vector.bits", LongVector.SPECIES_PREFERRED.vectorBitSize())));

    static final int COUNT = SPECIES.length();

    /** How many columns are summed at a time. */
    static final int COLUMNS = 4;

    /** Where limb 0 stands in a row, after the zeros. */
    private static final int START = COLUMNS * COUNT;

    /** Masking a limb with this changes nothing, but lets JDK 24 and later use the quick 32-bit multiplication. */
    private static final long LOW = 0xffff_ffffL;

    private final int count;
    private final int bits;
    private final long mask;
    private final long[] p;

    /** −1/p modulo the size of a limb. */
    private final long minusInverse;

    Lanes(BigInteger modulus, Limbs limbs) {
        this.count = limbs.count();
        this.bits = limbs.bits();
        this.mask = limbs.mask();
        this.minusInverse = -modulus.modInverse(ONE.shiftLeft(bits)).longValue() & mask;
        this.p = newRow();
        int[] modulusLimbs = limbs.split(modulus);
        for (int lane = 0; lane < COUNT; lane++) {
            put(p, lane, modulusLimbs);
        }
    }

    long[] newRow() {
        return new long[count * COUNT + 2 * START];
    }

    void put(long[] row, int lane, int[] number) {
        for (int i = 0; i < count; i++) {
            row[START + i * COUNT + lane] = number[i];
        }
    }

    int[] get(long[] row, int lane) {
        int[] number = new int[count];
        for (int i = 0; i < count; i++) {
            number[i] = (int) row[START + i * COUNT + lane];
        }
        return number;
    }

    /** The room that a multiplication needs. It is for one thread. */
    final class Workspace {
        private final long[] m = newRow();

        /** The sums of the present columns. Between two steps, the first holds the carry and the others 0. */
        private final long[] sums = new long[COLUMNS * COUNT];

        /**
         * Sets {@code product} to a·b/R modulo p. It may be a or b: a limb is written only after its last use. The last
         * carry is 0, since the result is below R.
         */
        void multiply(long[] a, long[] b, long[] product) {
            for (int column = 0; column < count; column += COLUMNS) {
                accumulate(a, b, 0, column + COLUMNS, column, sums);
                accumulate(m, p, 0, column, column, sums);
                cancel(sums, m, column);
            }
            for (int limb = 0; limb < count; limb += COLUMNS) {
                accumulate(a, b, limb, count, count + limb, sums);
                accumulate(m, p, limb, count, count + limb, sums);
                emit(sums, product, limb);
            }
        }

        /**
         * Sets {@code a} to a²/R modulo p, for three quarters of the work: a_i·a_j and a_j·a_i are one product, doubled.
         *
         * @param spare a row that is overwritten
         */
        void square(long[] a, long[] spare) {
            for (int i = 0; i < a.length; i++) {
                spare[i] = a[i] << 1;
            }
            for (int column = 0; column < count; column += COLUMNS) {
                accumulate(spare, a, 0, column / 2, column, sums);
                accumulateMiddle(a, column / 2, sums);
                accumulate(m, p, 0, column, column, sums);
                cancel(sums, m, column);
            }
            for (int limb = 0; limb < count; limb += COLUMNS) {
                accumulate(spare, a, limb, (count + limb) / 2, count + limb, sums);
                accumulateMiddle(a, (count + limb) / 2, sums);
                accumulate(m, p, limb, count, count + limb, sums);
                emit(sums, a, limb);
            }
        }
    }

    /** Adds to the four columns of a² from 2·{@code limb} on the products in which no limb is below that one. */
    private static void accumulateMiddle(long[] a, int limb, long[] sums) {
        int first = START + limb * COUNT;
        LongVector a0 = LongVector.fromArray(SPECIES, a, first).and(LOW);
        LongVector a1 = LongVector.fromArray(SPECIES, a, first + COUNT).and(LOW);
        LongVector a2 = LongVector.fromArray(SPECIES, a, first + 2 * COUNT).and(LOW);
        LongVector a3 = LongVector.fromArray(SPECIES, a, first + 3 * COUNT).and(LOW);
        LongVector.fromArray(SPECIES, sums, 0).add(a0.mul(a0)).intoArray(sums, 0);
        LongVector.fromArray(SPECIES, sums, COUNT)
                .add(a0.mul(a1).lanewise(LSHL, 1))
                .intoArray(sums, COUNT);
        LongVector.fromArray(SPECIES, sums, 2 * COUNT)
                .add(a0.mul(a2).lanewise(LSHL, 1))
                .add(a1.mul(a1))
                .intoArray(sums, 2 * COUNT);
        LongVector.fromArray(SPECIES, sums, 3 * COUNT)
                .add(a0.mul(a3).add(a1.mul(a2)).lanewise(LSHL, 1))
                .intoArray(sums, 3 * COUNT);
    }

    /** Adds x_i · y_(column + c − i) to sum c, for an even number of i from {@code from} up to {@code to}. */
    private static void accumulate(long[] x, long[] y, int from, int to, int column, long[] sums) {
        LongVector s0 = LongVector.fromArray(SPECIES, sums, 0);
        LongVector s1 = LongVector.fromArray(SPECIES, sums, COUNT);
        LongVector s2 = LongVector.fromArray(SPECIES, sums, 2 * COUNT);
        LongVector s3 = LongVector.fromArray(SPECIES, sums, 3 * COUNT);
        int top = START + column * COUNT;
        for (int i = from * COUNT; i < to * COUNT; i += 2 * COUNT) {
            LongVector x0 = LongVector.fromArray(SPECIES, x, START + i).and(LOW);
            LongVector x1 = LongVector.fromArray(SPECIES, x, START + i + COUNT).and(LOW);
            LongVector below = LongVector.fromArray(SPECIES, y, top - i - COUNT).and(LOW);
            LongVector y0 = LongVector.fromArray(SPECIES, y, top - i).and(LOW);
            s0 = s0.add(x1.mul(below)).add(x0.mul(y0));
            LongVector y1 = LongVector.fromArray(SPECIES, y, top - i + COUNT).and(LOW);
            s1 = s1.add(x1.mul(y0)).add(x0.mul(y1));
            LongVector y2 =
                    LongVector.fromArray(SPECIES, y, top - i + 2 * COUNT).and(LOW);
            s2 = s2.add(x1.mul(y1)).add(x0.mul(y2));
            LongVector y3 =
                    LongVector.fromArray(SPECIES, y, top - i + 3 * COUNT).and(LOW);
            s3 = s3.add(x1.mul(y2)).add(x0.mul(y3));
        }
        s0.intoArray(sums, 0);
        s1.intoArray(sums, COUNT);
        s2.intoArray(sums, 2 * COUNT);
        s3.intoArray(sums, 3 * COUNT);
    }

    /** Chooses the limbs of m for these columns, adds their products with p, and leaves only the carry. */
    private void cancel(long[] sums, long[] m, int column) {
        LongVector inverse = LongVector.broadcast(SPECIES, minusInverse).and(LOW);
        LongVector p0 = LongVector.fromArray(SPECIES, p, START).and(LOW);
        LongVector p1 = LongVector.fromArray(SPECIES, p, START + COUNT).and(LOW);
        LongVector p2 = LongVector.fromArray(SPECIES, p, START + 2 * COUNT).and(LOW);
        LongVector p3 = LongVector.fromArray(SPECIES, p, START + 3 * COUNT).and(LOW);
        LongVector s0 = LongVector.fromArray(SPECIES, sums, 0);
        LongVector m0 = s0.and(LOW).mul(inverse).and(mask).and(LOW);
        LongVector s1 = LongVector.fromArray(SPECIES, sums, COUNT).add(m0.mul(p1));
        s1 = s1.add(s0.add(m0.mul(p0)).lanewise(LSHR, bits));
        LongVector m1 = s1.and(LOW).mul(inverse).and(mask).and(LOW);
        LongVector s2 = LongVector.fromArray(SPECIES, sums, 2 * COUNT).add(m0.mul(p2));
        s2 = s2.add(m1.mul(p1)).add(s1.add(m1.mul(p0)).lanewise(LSHR, bits));
        LongVector m2 = s2.and(LOW).mul(inverse).and(mask).and(LOW);
        LongVector s3 = LongVector.fromArray(SPECIES, sums, 3 * COUNT).add(m0.mul(p3));
        s3 = s3.add(m1.mul(p2)).add(m2.mul(p1)).add(s2.add(m2.mul(p0)).lanewise(LSHR, bits));
        LongVector m3 = s3.and(LOW).mul(inverse).and(mask).and(LOW);

        int first = START + column * COUNT;
        m0.intoArray(m, first);
        m1.intoArray(m, first + COUNT);
        m2.intoArray(m, first + 2 * COUNT);
        m3.intoArray(m, first + 3 * COUNT);
        s3.add(m3.mul(p0)).lanewise(LSHR, bits).intoArray(sums, 0);
        LongVector zero = LongVector.zero(SPECIES);
        zero.intoArray(sums, COUNT);
        zero.intoArray(sums, 2 * COUNT);
        zero.intoArray(sums, 3 * COUNT);
    }

    /** Writes these columns as limbs of the product, and leaves only the carry. */
    private void emit(long[] sums, long[] product, int limb) {
        LongVector s0 = LongVector.fromArray(SPECIES, sums, 0);
        LongVector s1 = LongVector.fromArray(SPECIES, sums, COUNT).add(s0.lanewise(LSHR, bits));
        LongVector s2 = LongVector.fromArray(SPECIES, sums, 2 * COUNT).add(s1.lanewise(LSHR, bits));
        LongVector s3 = LongVector.fromArray(SPECIES, sums, 3 * COUNT).add(s2.lanewise(LSHR, bits));
        int first = START + limb * COUNT;
        s0.and(mask).intoArray(product, first);
        s1.and(mask).intoArray(product, first + COUNT);
        s2.and(mask).intoArray(product, first + 2 * COUNT);
        s3.and(mask).intoArray(product, first + 3 * COUNT);
        s3.lanewise(LSHR, bits).intoArray(sums, 0);
        LongVector zero = LongVector.zero(SPECIES);
        zero.intoArray(sums, COUNT);
        zero.intoArray(sums, 2 * COUNT);
        zero.intoArray(sums, 3 * COUNT);
    }
}
