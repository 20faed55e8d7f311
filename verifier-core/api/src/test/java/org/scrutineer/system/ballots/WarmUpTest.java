package org.scrutineer.system.ballots;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.encoding.Pem;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.parallel.Workers;
import org.scrutineer.testing.Sample;

class WarmUpTest {
    @ParameterizedTest
    @ValueSource(strings = {"same-p384-batchable", "cross-p256-compact", "cross-secp256k1-batchable"})
    void aMadeUpBallotReachesTheEquationsAndFailsThem(String name) throws Exception {
        Path folder = Sample.original(name);
        ParameterFile parameters = ParameterFile.read("", Bytes.of(Sample.read(folder.resolve("ballot-proofs.json"))));
        Setup<?> setup = Setup.of(parameters, Pem.der(Sample.read(folder.resolve("key.pem"))), fault -> {})
                .orElseThrow();
        BallotChecker<?> checker =
                BallotChecker.of(setup, new Arithmetic(false, Workers.callerOnly(), Arithmetic.defaultMemory()));
        assertThat(checker.checkArriving(List.of(new WarmUp<>(checker).madeUp()))
                        .getFirst())
                .isNotEmpty()
                .noneMatch(fault -> fault.check().isBeforeEquations());
    }
}
