package org.scrutineer.system.shared;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.scrutineer.system.shared.Outcome.reportedAs;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.Meter;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Recognised;
import org.scrutineer.audit.Request;
import org.scrutineer.audit.VerificationRun;
import org.scrutineer.evidence.Keyring;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.Engine;
import org.scrutineer.math.Equation;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.math.Term;
import org.scrutineer.math.pairing.Factor;
import org.scrutineer.math.pairing.G1;
import org.scrutineer.math.pairing.G2;
import org.scrutineer.math.pairing.PairingEngine;
import org.scrutineer.math.pairing.PairingEquation;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Status;
import org.scrutineer.parallel.Workers;
import org.scrutineer.proof.sigma.ChallengeProof;
import org.scrutineer.system.shared.pairing.PairingClaims;

/** With so little memory that each queue fills many times, exactly the false records are named. */
class QueuesTest {
    private static final int RECORDS = 700;
    private static final List<Long> FALSE = List.of(0L, 255L, 256L, 513L, 699L);
    private static final ModularGroup GROUP = ModularGroup.squares(BigInteger.valueOf(23), TWO);
    private static final Arithmetic SMALL = new Arithmetic(false, Workers.callerOnly(), 10_000);
    private static final Engine<BigInteger> ENGINE = SMALL.engine(GROUP);
    private static final Place PLACE = Place.of("file");

    private enum Toy implements Check {
        SETUP_RECORD;

        @Override
        public String id() {
            return "toy";
        }

        @Override
        public Stage stage() {
            return Stage.SETUP;
        }
    }

    private record Run(Consumer<Audit> work) implements Election {
        @Override
        public void survey(Audit audit) {
            audit.declare(List.of(Toy.SETUP_RECORD));
        }

        @Override
        public void verify(Audit audit, Arithmetic arithmetic) {
            work.accept(audit);
        }

        @Override
        public Message claim() {
            return Message.of("toy");
        }
    }

    private static Report run(Consumer<Audit> work) {
        Request request = new Request(
                Set.of(),
                false,
                Optional.empty(),
                List.of(),
                Optional.empty(),
                List.of(),
                List.of(),
                Optional.empty(),
                false,
                List.of(),
                List.of(),
                false);
        return new VerificationRun(List.of(), new Audit(request, new Meter(progress -> {})), SMALL, Keyring.NONE)
                .verify(() -> new Recognised("toy", new Run(work)), "0");
    }

    /** The positions that the work's findings name. An error would have none. */
    private static List<Long> named(Consumer<Audit> work) {
        return run(work).findings().stream()
                .filter(finding -> finding.severity() == Severity.FAILURE || finding.severity() == Severity.ERROR)
                .map(finding -> finding.index().orElse(-1))
                .toList();
    }

    private static BigInteger one(long record) {
        return FALSE.contains(record) ? TWO : ONE;
    }

    private static List<PairingEquation> pairing(boolean holds) {
        List<Factor> e = List.of(Factor.e(G1.GENERATOR, G2.GENERATOR));
        return List.of(PairingEquation.of(e, holds ? e : List.of()));
    }

    @Test
    void ofEquations() {
        assertThat(named(audit -> {
                    var queue = ClaimQueue.ofEquations(ENGINE, FailureBudget.forOneCheck());
                    LongStream.range(0, RECORDS)
                            .forEach(i -> queue.add(
                                    List.of(Equation.of(one(i)).build()),
                                    reportedAs(audit, Toy.SETUP_RECORD, PLACE.at(i))));
                    assertThat(queue.settle()).isFalse();
                }))
                .isEqualTo(FALSE);
    }

    @Test
    void ofEquationsThatAreAllFalse() {
        assertThat(named(audit -> {
                    var queue = ClaimQueue.ofEquations(ENGINE, FailureBudget.forOneCheck());
                    LongStream.range(0, RECORDS)
                            .forEach(i -> queue.add(
                                    List.of(Equation.of(TWO).build()),
                                    reportedAs(audit, Toy.SETUP_RECORD, PLACE.at(i))));
                    assertThat(queue.isExhausted()).isTrue();
                }))
                .isEqualTo(LongStream.range(0, Audit.MOST_FINDINGS).boxed().toList());
    }

    @Test
    void aRecordThatWasLeftUnjudgedKeepsItsCheckFromPassing() {
        FailureBudget budget = FailureBudget.of(1);
        Report report = run(audit -> {
            var queue = ClaimQueue.ofEquations(ENGINE, budget);
            queue.add(Equation.of(ONE).build(), reportedAs(audit, Toy.SETUP_RECORD, PLACE));
            queue.settle();
            budget.spendOn(most -> List.of(0));
            queue.add(Equation.of(TWO).build(), reportedAs(audit, Toy.SETUP_RECORD, PLACE));
            queue.settle();
            audit.close(Stage.SETUP);
        });
        assertThat(report.stages().getFirst().status()).isEqualTo(Status.INCOMPLETE);
    }

    @Test
    void ofProofsWithChallenges() {
        assertThat(named(audit -> {
                    var queue = ClaimQueue.ofProofs(ENGINE);
                    LongStream.range(0, RECORDS)
                            .forEach(i -> queue.add(
                                    new ChallengeProof<>(
                                            List.of(List.of(new Term<>(one(i), ONE))), List::getFirst, ONE),
                                    reportedAs(audit, Toy.SETUP_RECORD, PLACE.at(i))));
                    queue.settle();
                }))
                .isEqualTo(FALSE);
    }

    @Test
    void ofPairings() {
        assertThat(named(audit -> {
                    var queue = PairingClaims.queue(new PairingEngine(SMALL));
                    LongStream.range(0, RECORDS)
                            .forEach(i -> queue.add(
                                    pairing(!FALSE.contains(i)), reportedAs(audit, Toy.SETUP_RECORD, PLACE.at(i))));
                    assertThat(queue.settle()).isFalse();
                }))
                .isEqualTo(FALSE);
    }

    @Test
    void aMemberIsAdmittedHoweverManyOutsidersCameBeforeIt() {
        List<Long> admitted = new ArrayList<>();
        run(audit -> {
            var queue = new RecordAdmission<>(audit, null, ENGINE).lenient(Toy.SETUP_RECORD);
            for (long i : LongStream.rangeClosed(0, RECORDS).toArray()) {
                Optional<BigInteger> value = Optional.of(i < RECORDS ? BigInteger.valueOf(22) : TWO);
                queue.add(
                        PLACE.at(i),
                        1,
                        decoder -> decoder.element(value, () -> "", () -> value),
                        element -> admitted.add(i));
            }
            queue.finish();
        });
        assertThat(admitted).containsExactly((long) RECORDS);
    }

    /** Only the members go on, each once and in order. */
    @Test
    void ofElements() {
        List<Long> admitted = new ArrayList<>();
        assertThat(named(audit -> {
                    RecordAdmission<BigInteger>.Queue queue =
                            new RecordAdmission<>(audit, null, ENGINE).lenient(Toy.SETUP_RECORD);
                    LongStream.range(0, RECORDS)
                            .forEach(i -> queue.add(
                                    PLACE.at(i),
                                    1,
                                    decoder -> decoder.element(
                                            Optional.of(FALSE.contains(i) ? BigInteger.valueOf(22) : TWO),
                                            () -> "",
                                            () -> ""),
                                    element -> admitted.add(i)));
                    assertThat(queue.finish()).isFalse();
                }))
                .isEqualTo(FALSE);
        assertThat(admitted)
                .isEqualTo(LongStream.range(0, RECORDS)
                        .boxed()
                        .filter(i -> !FALSE.contains(i))
                        .toList());
    }
}
