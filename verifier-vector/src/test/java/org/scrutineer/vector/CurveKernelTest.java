package org.scrutineer.vector;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.Curve;
import org.scrutineer.math.Engine;
import org.scrutineer.math.Equation;
import org.scrutineer.math.Point;
import org.scrutineer.math.fast.VectorChoice;
import org.scrutineer.parallel.Workers;

/** Holds the kernel against BouncyCastle's addition. */
class CurveKernelTest {
    private final Random random = new Random(1);

    private static CurveKernel kernel(Curve curve) {
        return new CurveKernel(curve, FieldLanes.Shape.of(curve.fieldPrime()).orElseThrow());
    }

    /**
     * Small multiples of one point meet as equal points, opposite points and the identity. Sums go in again as the kernel
     * left them, so one coordinate also meets itself in other digits.
     */
    @Tag("lanes")
    @ParameterizedTest
    @ValueSource(strings = {"P-384", "P-521"})
    void equalOppositeAndInfinitePointsAddRightlyInEveryLane(String name) {
        Curve curve = Curve.named(name);
        CurveKernel kernel = kernel(curve);
        Point base = curve.power(curve.generator(), new BigInteger(64, random));
        List<Point> points = IntStream.range(0, 101)
                .mapToObj(i -> curve.power(base, BigInteger.valueOf(random.nextInt(5) - 2)))
                .toList();
        List<double[]> values = kernel.loadAll(points);
        for (int round = 0; round < 5; round++) {
            int shift = random.nextInt(points.size());
            boolean subtract = round % 2 == 1;
            List<Point> others = rotated(points, shift);
            List<double[]> right = rotated(values, shift);
            List<Point> left = points;

            values = kernel.multiply(values, subtract ? kernel.invert(right, curve) : right);
            points = IntStream.range(0, left.size())
                    .mapToObj(i -> curve.multiply(left.get(i), subtract ? curve.inverse(others.get(i)) : others.get(i)))
                    .toList();

            assertThat(kernel.storeAll(values)).isEqualTo(points);
            assertThat(kernel.storeAll(kernel.multiply(values, kernel.invert(kernel.loadAll(points), curve))))
                    .containsOnly(curve.identity());
        }
    }

    private static <T> List<T> rotated(List<T> list, int shift) {
        List<T> copy = new ArrayList<>(list);
        Collections.rotate(copy, shift);
        return copy;
    }

    /** Their lowest digits agree, which is all that the quick test of equal x looks at. */
    @Test
    void pointsWhoseXDifferOnlyInHighBitsAreNotTakenForEqual() {
        Curve curve = Curve.named("P-384");
        List<Point> points = IntStream.range(1, 40)
                .mapToObj(i -> curve.withSmallerY(BigInteger.valueOf(i).shiftLeft(200)))
                .flatMap(Optional::stream)
                .toList();
        CurveKernel kernel = kernel(curve);

        assertThat(kernel.storeAll(kernel.multiply(kernel.loadAll(points), kernel.loadAll(rotated(points, 1)))))
                .isEqualTo(IntStream.range(0, points.size())
                        .mapToObj(i ->
                                curve.multiply(points.get(i), rotated(points, 1).get(i)))
                        .toList());
    }

    @Test
    void morePairsThanShareOneInversionAreAllAdded() {
        Curve curve = Curve.named("P-384");
        CurveKernel kernel = kernel(curve);
        Point g = curve.generator();
        List<Point> chain =
                Stream.iterate(g, last -> curve.multiply(last, g)).limit(2101).toList();

        List<double[]> sums =
                kernel.multiply(kernel.loadAll(chain.subList(0, 2100)), Collections.nCopies(2100, kernel.load(g)));

        assertThat(kernel.storeAll(sums)).isEqualTo(chain.subList(1, 2101));
    }

    @ParameterizedTest
    @ValueSource(strings = {"P-384", "P-521"})
    void theEngineAgreesWithPlainArithmeticOnThisKernel(String name) {
        Curve curve = Curve.named(name);
        Arithmetic forced = new Arithmetic(false, Workers.callerOnly(), 1 << 20, VectorChoice.always());
        Engine<Point> engine = forced.engine(curve, List.of(curve.generator()));
        Engine<Point> plain = new Arithmetic(true, Workers.callerOnly(), 1 << 20).engine(curve);
        List<Equation<Point>> equations = Stream.generate(() -> Equation.of(
                                curve.generator(), new BigInteger(530, random))
                        .equalTo(curve.power(curve.generator(), new BigInteger(3, random)), new BigInteger(90, random))
                        .build())
                .limit(33)
                .toList();
        var terms = equations.stream()
                .flatMap(equation -> equation.terms().stream())
                .toList();
        List<BigInteger> xs =
                Stream.iterate(BigInteger.ZERO, ONE::add).limit(11).toList();

        assertThat(engine.residues(equations)).isEqualTo(plain.residues(equations));
        assertThat(engine.product(terms)).isEqualTo(plain.product(terms));
        assertThat(engine.fieldPowers(xs.size())).isPresent();
        assertThat(curve.withSmallerY(xs, engine.fieldPowers(xs.size())))
                .isEqualTo(xs.stream().map(curve::withSmallerY).toList());
        assertThat(forced.name()).isEqualTo("vector");
    }

    @Test
    void otherCurvesGetNoKernel() {
        assertThat(new Provider().on(Curve.named("P-256"))).isEmpty();
    }
}
