package org.scrutineer.vector;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.math.Rfc3526;

/** Holds the kernel against {@code BigInteger}. The build runs it on this processor's lanes, and again on eight. */
@Tag("lanes")
class VectorKernelTest {
    /** Moduli of all ones make the largest sums, and those of 3470 and 3471 bits stand on either side of 28-bit limbs. */
    static Stream<BigInteger> moduli() {
        Random random = new Random(1);
        return Stream.of(
                        Stream.of(2048, 3072, 4096).map(Rfc3526::prime),
                        Stream.of(2, 110, 111, 3470, 3471, 4096)
                                .map(bits -> ONE.shiftLeft(bits).subtract(ONE)),
                        Stream.of(64, 257, 1000)
                                .map(bits -> new BigInteger(bits, random)
                                        .setBit(bits)
                                        .setBit(0)))
                .flatMap(stream -> stream);
    }

    @Test
    void hasTheLanesThatWereAskedFor() {
        int lanes = new VectorKernel(BigInteger.valueOf(3)).lanes();
        assertThat(lanes * Long.SIZE).isEqualTo(Integer.getInteger("scrutineer.vector.bits", lanes * Long.SIZE));
    }

    @ParameterizedTest(name = "modulus {index}")
    @MethodSource("moduli")
    void multipliesAsBigIntegerDoesInEveryLaneAndInALastFewLanes(BigInteger p) {
        Random random = new Random(2);
        VectorKernel kernel = new VectorKernel(p);
        List<BigInteger> numbers = new ArrayList<>(List.of(ZERO, ONE, p.subtract(ONE), p.subtract(TWO)));
        while (numbers.size() < 2 * kernel.lanes() + 3) {
            numbers.add(new BigInteger(p.bitLength(), random).mod(p));
        }
        List<int[]> values = kernel.loadAll(numbers);
        assertThat(kernel.storeAll(values)).isEqualTo(numbers);

        List<int[]> rotated = new ArrayList<>(values);
        Collections.rotate(rotated, -1);
        List<int[]> products = kernel.multiply(kernel.multiply(values, values), rotated);
        assertThat(kernel.storeAll(products))
                .isEqualTo(IntStream.range(0, numbers.size())
                        .mapToObj(i -> numbers.get(i)
                                .pow(2)
                                .multiply(numbers.get((i + 1) % numbers.size()))
                                .mod(p))
                        .toList());
    }

    @ParameterizedTest(name = "modulus {index}")
    @MethodSource("moduli")
    void theLargestValuesGiveProductsBelowTwiceTheModulus(BigInteger p) {
        Limbs limbs = Limbs.of(p);
        BigInteger largest = p.shiftLeft(1).subtract(ONE);
        List<int[]> value = List.of(limbs.split(largest));
        VectorKernel kernel = new VectorKernel(p);
        BigInteger product =
                limbs.join(kernel.multiply(value, List.of(limbs.split(largest))).getFirst());
        assertThat(limbs.join(kernel.multiply(value, value).getFirst())).isEqualTo(product);
        assertThat(product).isLessThanOrEqualTo(largest);
        assertThat(product.shiftLeft(limbs.count() * limbs.bits()).mod(p)).isEqualTo(largest.modPow(TWO, p));
    }

    @Test
    void noColumnOverflowsForAnyModulusThatIsRead() {
        for (int bits = 2; bits <= ModularGroup.MOST_BITS; bits++) {
            Limbs limbs = Limbs.of(ONE.shiftLeft(bits).subtract(ONE));
            BigInteger column = BigInteger.valueOf(limbs.mask())
                    .pow(2)
                    .multiply(BigInteger.valueOf(2L * limbs.count()))
                    .add(ONE.shiftLeft(Long.SIZE - limbs.bits()));
            assertThat(column.bitLength()).isLessThanOrEqualTo(Long.SIZE);
            assertThat(limbs.count() * limbs.bits()).isGreaterThanOrEqualTo(bits + 2);
        }
    }
}
