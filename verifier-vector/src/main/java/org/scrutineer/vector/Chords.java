package org.scrutineer.vector;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.Stream;
import org.scrutineer.math.Numbers;

/**
 * The chord-and-tangent rule for many pairs of affine points, with one field inversion for them all (Montgomery's trick).
 * It is for one thread.
 *
 * <pre>
 * λ  = (y₂ − y₁) / (x₂ − x₁),  or  (3x₁² + a) / 2y₁  for a point and itself
 * x₃ = λ² − x₁ − x₂
 * y₃ = λ(x₁ − x₃) − y₁
 * </pre>
 *
 * <p>{@link #sum} and {@link #twice} give an array at once, and it is filled at the latest by {@link #finish}.
 */
final class Chords {
    private static final int LANES = Lanes.COUNT;

    /** So many pairs make the inversion cheap, and their rows still fit the processor's cache. */
    private static final int MOST_PAIRS = 1024;

    /** Each of the two kinds of pair may leave one row partly empty. */
    private static final int MOST_ROWS = MOST_PAIRS / LANES + 2;

    private final FieldLanes field;
    private final Digits digits;
    private final Pairs chords = new Pairs(false);
    private final Pairs tangents = new Pairs(true);

    /** For each row of pairs: x₁, the denominator of λ, and the product of the denominators of the rows before it. */
    private final double[][] xs;

    private final double[][] runs;
    private final double[][] runsBefore;

    private final double[] a;
    private final double[] inverse;
    private final double[] y;
    private final double[] slope;
    private final double[] spare;

    /** Pairs of one kind that wait, and the arrays for their sums. */
    private static final class Pairs {
        final boolean tangent;
        final double[][] left = new double[MOST_PAIRS + LANES][];
        final double[][] right = new double[MOST_PAIRS + LANES][];
        final double[][] sums = new double[MOST_PAIRS + LANES][];
        int size;

        Pairs(boolean tangent) {
            this.tangent = tangent;
        }

        double[] add(double[] p, double[] q) {
            left[size] = p;
            right[size] = q;
            sums[size] = new double[p.length];
            return sums[size++];
        }

        /** Repeats the first pair until the last row is full, and gives the number of rows. */
        int pad() {
            while (size % LANES != 0) {
                add(left[0], right[0]);
            }
            return size / LANES;
        }

        void clear() {
            Stream.of(left, right, sums).forEach(column -> Arrays.fill(column, 0, size, null));
            size = 0;
        }
    }

    /** {@code a} is the curve's coefficient of x. */
    Chords(FieldLanes.Shape shape, BigInteger a) {
        this.field = new FieldLanes(shape);
        this.digits = shape.digits();
        this.xs = rows(MOST_ROWS);
        this.runs = rows(MOST_ROWS);
        this.runsBefore = rows(MOST_ROWS + 1);
        this.runsBefore[0] = field.everywhere(ONE);
        this.a = field.everywhere(a);
        this.inverse = field.newRow();
        this.y = field.newRow();
        this.slope = field.newRow();
        this.spare = field.newRow();
    }

    private double[][] rows(int count) {
        return Stream.generate(field::newRow).limit(count).toArray(double[][]::new);
    }

    /** p + q, for points whose x differ. */
    double[] sum(double[] p, double[] q) {
        return await(chords, p, q);
    }

    /** p + p, for a point whose y is not 0. */
    double[] twice(double[] p) {
        return await(tangents, p, p);
    }

    private double[] await(Pairs kind, double[] p, double[] q) {
        if (chords.size + tangents.size == MOST_PAIRS) {
            finish();
        }
        return kind.add(p, q);
    }

    void finish() {
        int chordRows = chords.pad();
        int rows = chordRows + tangents.pad();
        if (rows == 0) {
            return;
        }
        for (int row = 0; row < rows; row++) {
            findRun(row < chordRows ? chords : tangents, LANES * (row < chordRows ? row : row - chordRows), row);
        }
        invert(runsBefore[rows]);
        for (int row = rows - 1; row >= 0; row--) {
            findSum(row < chordRows ? chords : tangents, LANES * (row < chordRows ? row : row - chordRows), row);
        }
        chords.clear();
        tangents.clear();
    }

    private void findRun(Pairs pairs, int from, int row) {
        double[] run = runs[row];
        field.put(xs[row], pairs.left, from, 0);
        field.put(run, pairs.right, from, pairs.tangent ? digits.count() : 0);
        field.combine(pairs.tangent ? 2 : 1, run, pairs.tangent ? 0 : -1, xs[row], run);
        field.multiply(runsBefore[row], run, runsBefore[row + 1]);
    }

    /** Sets {@link #inverse}, by the same trick across the lanes. */
    private void invert(double[] row) {
        BigInteger p = digits.prime();
        BigInteger[] values = field.elements(row);
        BigInteger[] before = new BigInteger[LANES];
        BigInteger product = ONE;
        for (int lane = 0; lane < LANES; lane++) {
            before[lane] = product;
            product = product.multiply(values[lane]).mod(p);
        }
        BigInteger remaining = Numbers.inverse(product, p);
        for (int lane = LANES - 1; lane >= 0; lane--) {
            BigInteger value = values[lane];
            values[lane] = remaining.multiply(before[lane]).mod(p);
            remaining = remaining.multiply(value).mod(p);
        }
        field.fill(inverse, values);
    }

    /** {@link #inverse} comes as that of the runs up to this row, and leaves as that of the runs before it. */
    private void findSum(Pairs pairs, int from, int row) {
        double[] x = xs[row];
        field.multiply(inverse, runsBefore[row], slope);
        field.multiply(inverse, runs[row], inverse);
        field.put(y, pairs.left, from, digits.count());
        if (pairs.tangent) {
            field.combine(3, x, 0, x, spare);
            field.multiplyAdd(x, spare, a, spare);
        } else {
            field.put(spare, pairs.right, from, digits.count());
            field.combine(1, spare, -1, y, spare);
        }
        field.multiply(slope, spare, slope);
        field.combine(-2, x, pairs.tangent ? 0 : -1, runs[row], spare);
        field.multiplyAdd(slope, slope, spare, spare);
        field.get(spare, pairs.sums, from, 0);
        field.combine(1, x, -1, spare, spare);
        field.combine(-1, y, 0, y, y);
        field.multiplyAdd(slope, spare, y, spare);
        field.get(spare, pairs.sums, from, digits.count());
    }
}
