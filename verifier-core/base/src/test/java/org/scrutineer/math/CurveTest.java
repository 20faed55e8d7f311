package org.scrutineer.math;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CurveTest {
    private static final Curve CURVE = Curve.named("P-384");
    private static final BigInteger P = CURVE.fieldPrime();
    private static final List<BigInteger> XS =
            Stream.iterate(ZERO, ONE::add).limit(12).toList();

    private static Optional<FieldPowers> kernel(UnaryOperator<BigInteger> spoil) {
        return Optional.of((values, exponent) -> values.stream()
                .map(value -> spoil.apply(value.modPow(exponent, P)))
                .toList());
    }

    @Test
    void aKernelsRootsGiveTheSamePointsAndTheSameGaps() {
        List<Optional<Point>> expected = XS.stream().map(CURVE::withSmallerY).toList();

        assertThat(expected).contains(Optional.empty()).anyMatch(Optional::isPresent);
        assertThat(CURVE.withSmallerY(XS, kernel(root -> root))).isEqualTo(expected);
        assertThat(CURVE.withSmallerY(List.of(P), kernel(root -> root))).containsExactly(Optional.empty());
    }

    @Test
    void aWrongRootIsAFaultOfTheEngineAndNoMissingPoint() {
        assertThatThrownBy(() ->
                        CURVE.withSmallerY(XS, kernel(root -> root.add(ONE).mod(P))))
                .isInstanceOf(EngineFault.class);
    }

    @Test
    void oneFactorGoesIntoEachPointWhateverItMeets() {
        Point g = CURVE.generator();
        List<Point> points = List.of(g, CURVE.inverse(g), CURVE.identity(), CURVE.multiply(g, g));

        assertThat(CURVE.multiplyEach(points, g))
                .isEqualTo(
                        points.stream().map(point -> CURVE.multiply(point, g)).toList());
    }
}
