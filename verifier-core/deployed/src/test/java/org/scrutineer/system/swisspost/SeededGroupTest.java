package org.scrutineer.system.swisspost;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.OptionalInt;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.scrutineer.parallel.Workers;

class SeededGroupTest {
    @Test
    void theSieveFindsTheSameSafePrimeAsTryingEachCandidate() {
        for (int seed = 0; seed < 40; seed++) {
            BigInteger start = SeededGroup.start("seed " + seed, 6);
            BigInteger first = Stream.iterate(start, q -> q.add(BigInteger.valueOf(6)))
                    .skip(1)
                    .filter(q ->
                            q.isProbablePrime(64) && q.shiftLeft(1).add(ONE).isProbablePrime(64))
                    .findFirst()
                    .orElseThrow();
            int k = SeededGroup.steps(start, first).orElseThrow();
            assertThat(SeededGroup.firstOrder(start, k, Workers.callerOnly())).isEmpty();
            assertThat(SeededGroup.firstOrder(start, k + 1, Workers.callerOnly()))
                    .hasValue(first);
            assertThat(SeededGroup.firstOrder(start, 9 * k + 9, Workers.callerOnly()))
                    .hasValue(first);
        }
    }

    @Test
    void anOrderMustLieAWholeNumberOfStepsOnAndNotTooFar() {
        BigInteger start = SeededGroup.start("seed", 8);
        LongFunction<OptionalInt> steps = distance -> SeededGroup.steps(start, start.add(BigInteger.valueOf(distance)));
        assertThat(steps.apply(6L * SeededGroup.MOST_STEPS)).hasValue(SeededGroup.MOST_STEPS);
        assertThat(LongStream.of(-6, 0, 7, 6L * SeededGroup.MOST_STEPS + 6).mapToObj(steps))
                .allMatch(OptionalInt::isEmpty);
    }
}
