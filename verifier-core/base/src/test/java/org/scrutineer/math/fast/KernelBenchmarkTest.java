package org.scrutineer.math.fast;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;
import org.scrutineer.math.EngineFault;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.math.Rfc3526;
import org.scrutineer.parallel.Workers;

/** The trial, between kernels whose work moves a made-up clock. */
class KernelBenchmarkTest {
    private static final BigInteger P = BigInteger.valueOf(1_000_003);
    private static final ModularGroup GROUP = ModularGroup.squares(P, BigInteger.valueOf(4));
    private static final long LARGE = 1L << 40;
    private static final long COLD = 300_000;

    private long now;

    private final class Timed implements Kernel<BigInteger, BigInteger> {
        private final LongUnaryOperator nanosAfterSoManyPairs;
        private long pairs;
        private long wrongAfter = Long.MAX_VALUE;
        private int lanes = 4;

        Timed(LongUnaryOperator nanosAfterSoManyPairs) {
            this.nanosAfterSoManyPairs = nanosAfterSoManyPairs;
        }

        @Override
        public BigInteger load(BigInteger element) {
            return element;
        }

        @Override
        public BigInteger store(BigInteger value) {
            return value;
        }

        @Override
        public int lanes() {
            return lanes;
        }

        @Override
        public List<BigInteger> multiply(List<BigInteger> left, List<BigInteger> right) {
            now += left.size() * nanosAfterSoManyPairs.applyAsLong(pairs);
            pairs += left.size();
            List<BigInteger> products = new ArrayList<>(new BarrettKernel(P).multiply(left, right));
            if (pairs > wrongAfter) {
                products.set(lanes - 1, products.get(lanes - 1).add(ONE));
            }
            return products;
        }
    }

    private KernelBenchmark<BigInteger> against(Timed challenger) {
        return new KernelBenchmark<>(GROUP, () -> challenger, new Timed(pairs -> 3000), () -> now);
    }

    private static boolean favours(KernelBenchmark<BigInteger> trial, long multiplications) {
        return trial.favoursChallenger(multiplications, Workers.callerOnly());
    }

    @Test
    void aKernelThatIsFasterOnceWarmWinsAndGetsOnlyLargePieces() {
        KernelBenchmark<BigInteger> trial = against(new Timed(pairs -> pairs < 1000 ? COLD : 1000));
        assertThat(favours(trial, LARGE)).isTrue();
        long end = now;
        assertThat(favours(trial, KernelBenchmark.SMALLEST_PIECE)).isTrue();
        assertThat(favours(trial, KernelBenchmark.SMALLEST_PIECE - 1)).isFalse();
        assertThat(favours(trial, 100 * LARGE)).isTrue();
        assertThat(now).isEqualTo(end);
    }

    @Test
    void thereIsNoTrialUntilEnoughWorkHasAddedUp() {
        KernelBenchmark<BigInteger> trial = new KernelBenchmark<>(
                ModularGroup.squares(Rfc3526.prime(3072), BigInteger.TWO),
                () -> {
                    throw new IllegalStateException("a trial began");
                },
                new Timed(pairs -> 3000),
                () -> now);
        assertThat(favours(trial, KernelBenchmark.FIRST_AFTER - KernelBenchmark.SMALLEST_PIECE))
                .isFalse();
        assertThatThrownBy(() -> favours(trial, KernelBenchmark.SMALLEST_PIECE)).hasMessage("a trial began");
    }

    @Test
    void aKernelThatStaysColdLosesWithinTheLimitAndIsTriedAgainAtFourTimesTheWork() {
        KernelBenchmark<BigInteger> trial =
                against(new Timed(pairs -> now < 2 * KernelBenchmark.TIME_LIMIT_NANOS ? COLD : 1000));
        assertThat(favours(trial, LARGE)).isFalse();
        assertThat(now).isBetween(KernelBenchmark.TIME_LIMIT_NANOS, KernelBenchmark.TIME_LIMIT_NANOS * 11 / 10);
        now = 2 * KernelBenchmark.TIME_LIMIT_NANOS;
        assertThat(favours(trial, 2 * LARGE)).isFalse();
        assertThat(favours(trial, LARGE)).isTrue();
    }

    @Test
    void aKernelThatIsHardlyFasterLoses() {
        assertThat(favours(against(new Timed(pairs -> 2900)), LARGE)).isFalse();
    }

    @Test
    void beatingAnIncumbentThatIsStillColdIsNoWin() {
        Timed incumbent = new Timed(pairs -> pairs < 20_000 ? 26_000 : 3000);
        assertThat(favours(new KernelBenchmark<>(GROUP, () -> new Timed(pairs -> 4000), incumbent, () -> now), LARGE))
                .isFalse();
    }

    @Test
    void twoLanesAreNotTried() {
        Timed narrow = new Timed(pairs -> 1000);
        narrow.lanes = 2;
        assertThat(favours(against(narrow), LARGE)).isFalse();
        assertThat(now).isZero();
    }

    @Test
    void aKernelThatGoesWrongInOneLaneAfterWarmUpIsFoundOut() {
        Timed faulty = new Timed(pairs -> 1000);
        faulty.wrongAfter = 10_000;
        assertThatThrownBy(() -> favours(against(faulty), LARGE)).isInstanceOf(EngineFault.class);
    }

    @Test
    void aTrialCanBeCancelled() {
        Workers workers = new Workers(1, () -> now > 0, work -> {});
        assertThatThrownBy(() -> against(new Timed(pairs -> COLD)).favoursChallenger(LARGE, workers))
                .isInstanceOf(CancellationException.class);
    }
}
