package org.scrutineer.vector;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.scrutineer.vector.FieldLanes.Shape;

@Tag("lanes")
class FieldLanesTest {
    private static final int LANES = Lanes.COUNT;
    private static final double EXACT = 0x1p53;

    private final Random random = new Random(1);

    static Stream<Shape> shapes() {
        return Stream.of(Shape.P384, Shape.P521);
    }

    private static double bound(Shape shape) {
        return 0.625 * (1 << shape.bits());
    }

    private static BigInteger value(Shape shape, double[] row, int lane) {
        BigInteger sum = ZERO;
        for (int limb = shape.limbs() - 1; limb >= 0; limb--) {
            sum = sum.shiftLeft(shape.bits()).add(BigInteger.valueOf((long) row[limb * LANES + lane]));
        }
        return sum;
    }

    private List<BigInteger> elements(Shape shape) {
        BigInteger p = shape.prime();
        List<BigInteger> elements =
                new ArrayList<>(List.of(ZERO, p.shiftRight(1), p.shiftRight(1).add(ONE)));
        for (int bit = 0; bit < p.bitLength(); bit++) {
            BigInteger power = ONE.shiftLeft(bit);
            elements.addAll(List.of(power, power.subtract(ONE), p.subtract(power)));
            elements.add(new BigInteger(p.bitLength(), random).mod(p));
        }
        return elements;
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void foldingKeepsTheResidue(Shape shape) {
        BigInteger base = ONE.shiftLeft(shape.bits());
        BigInteger folded = BigInteger.valueOf(shape.f0())
                .add(base.multiply(BigInteger.valueOf(shape.f1())))
                .add(base.pow(4).multiply(BigInteger.valueOf(shape.f4())))
                .add(base.pow(5).multiply(BigInteger.valueOf(shape.f5())));

        assertThat(base.pow(shape.limbs()).subtract(folded).mod(shape.prime())).isZero();
    }

    /** Each array holds the greatest magnitude that a limb can have at one step of {@code multiplyAdd}. */
    @ParameterizedTest
    @MethodSource("shapes")
    void noInputWithinTheBoundsLeadsToRoundingOrToARowThatIsNotReduced(Shape shape) {
        int n = shape.limbs();
        double base = 1 << shape.bits();
        double[] columns = new double[2 * n];
        for (int i = 0; i < n; i++) {
            columns[i] += 4 * bound(shape);
            for (int j = 0; j < n; j++) {
                columns[i + j] += bound(shape) * 3 * bound(shape);
            }
        }
        double[] limbs = carried(columns, base);
        for (int i = 2 * n - 1; i >= n; i--) {
            fold(shape, limbs[i], limbs, i - n);
        }
        double[] result = carried(Arrays.copyOf(limbs, n), base);
        fold(shape, result[n], result, 0);

        assertThat(Arrays.stream(columns)).allMatch(column -> column < EXACT);
        assertThat(Arrays.stream(limbs)).allMatch(limb -> limb < EXACT);
        assertThat(Arrays.stream(result, 0, n)).allMatch(limb -> limb <= bound(shape));
    }

    private static double[] carried(double[] columns, double base) {
        double[] limbs = new double[columns.length + 1];
        for (int i = 0; i < columns.length; i++) {
            limbs[i] += Math.min(columns[i], base / 2);
            limbs[i + 1] = Math.ceil(columns[i] / base);
        }
        return limbs;
    }

    private static void fold(Shape shape, double limb, double[] into, int place) {
        into[place] += limb * Math.abs(shape.f0());
        into[place + 1] += limb * Math.abs(shape.f1());
        into[place + 4] += limb * Math.abs(shape.f4());
        into[place + 5] += limb * Math.abs(shape.f5());
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void productsOfLimbsAtTheirBoundsAreRightAndReduced(Shape shape) {
        FieldLanes field = new FieldLanes(shape);
        for (int round = 0; round < 300; round++) {
            double[] a = row(field, bound(shape), round % 3);
            double[] b = row(field, 3 * bound(shape), round % 3);
            double[] c = row(field, 4 * bound(shape), round % 3);
            double[] result = field.newRow();

            field.multiplyAdd(a, b, c, result);

            assertThat(Arrays.stream(result)).allMatch(limb -> Math.abs(limb) <= bound(shape));
            BigInteger[] elements = field.elements(result);
            for (int lane = 0; lane < LANES; lane++) {
                BigInteger expected =
                        value(shape, a, lane).multiply(value(shape, b, lane)).add(value(shape, c, lane));
                assertThat(elements[lane]).isEqualTo(expected.mod(shape.prime()));
            }
        }
    }

    /** All limbs near the bound with one sign; near it with either sign; or anywhere within it. */
    private double[] row(FieldLanes field, double bound, int kind) {
        double[] row = field.newRow();
        int sign = random.nextBoolean() ? 1 : -1;
        Arrays.setAll(row, i -> switch (kind) {
            case 0 -> sign * (bound - random.nextInt(2));
            case 1 -> (random.nextBoolean() ? 1 : -1) * (bound - random.nextInt(2));
            default -> Math.rint(random.nextDouble(-bound, bound));
        });
        return row;
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void everyElementEntersAsAReducedRowAndComesBack(Shape shape) {
        FieldLanes field = new FieldLanes(shape);
        for (BigInteger element : elements(shape)) {
            double[] row = field.everywhere(element);

            assertThat(Arrays.stream(row).map(Math::abs).max().orElseThrow()).isLessThanOrEqualTo(bound(shape));
            assertThat(value(shape, row, LANES - 1).mod(shape.prime())).isEqualTo(element);
            assertThat(field.elements(row)).containsOnly(element);
        }
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void powersAgreeWithBigInteger(Shape shape) {
        BigInteger p = shape.prime();
        List<BigInteger> values = elements(shape).subList(0, LANES + 3);
        for (BigInteger exponent : List.of(ONE, p.add(ONE).shiftRight(2), new BigInteger(90, random))) {
            assertThat(new LanePowers(shape).raise(values, exponent))
                    .isEqualTo(values.stream()
                            .map(value -> value.modPow(exponent, p))
                            .toList());
        }
    }
}
