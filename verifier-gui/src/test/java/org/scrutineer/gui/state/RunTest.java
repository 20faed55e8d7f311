package org.scrutineer.gui.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.scrutineer.Verifier;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Progress;
import org.scrutineer.model.Stage;

class RunTest {
    @Test
    void theTimeLeftComesFromTheRunningStepsOwnRate() {
        AtomicLong clock = new AtomicLong();
        Inspection partial = Verifier.builder().build().inspect(List.of(Sample.PARTIAL.unpack()));
        Run run = new Run(partial, stage -> true, clock::get);
        clock.set(Duration.ofSeconds(500).toNanos());
        run.hear(new Progress(Stage.SHUFFLE, 0, 10));
        assertThat(run.timeLeft()).isEmpty();

        clock.set(Duration.ofSeconds(560).toNanos());
        run.hear(new Progress(Stage.SHUFFLE, 0.25, 10));
        assertThat(run.timeLeft()).contains(Duration.ofMinutes(3));
        assertThat(run.isIdle(Stage.BALLOT_BOX)).isTrue();
        assertThat(run.fraction(Stage.SETUP)).hasValue(1);
        assertThat(run.fraction(Stage.TALLY)).isEmpty();

        run.hear(new Progress(Stage.SHUFFLE, 0, 10));
        assertThat(run.timeLeft()).isEmpty();
    }
}
