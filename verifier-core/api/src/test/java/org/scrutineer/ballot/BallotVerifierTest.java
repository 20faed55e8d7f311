package org.scrutineer.ballot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.scrutineer.encoding.Pem;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.parallel.Workers;
import org.scrutineer.system.ballots.BallotCheck;
import org.scrutineer.system.ballots.BallotChecker;
import org.scrutineer.system.ballots.Fault;
import org.scrutineer.system.ballots.ParameterFile;
import org.scrutineer.system.ballots.Setup;
import org.scrutineer.system.ballots.Submission;
import org.scrutineer.testing.Sample;

@Tag("slow")
class BallotVerifierTest {
    private static final Path PACKAGE = Sample.original("ballot-proofs");
    private static final byte[] KEY = Sample.read(PACKAGE.resolve("key.pem"));
    private static final byte[] PARAMETERS = Sample.read(PACKAGE.resolve("ballot-proofs.json"));

    private final BallotVerifier verifier = Sample.parsing(() -> BallotVerifier.of(KEY, PARAMETERS));
    private final List<Ballot> ballots = new String(Sample.read(PACKAGE.resolve("ballots.jsonl")), UTF_8)
            .lines()
            .map(line -> Sample.parsing(() -> {
                JsonNode json = new ObjectMapper().readTree(line);
                return new Ballot(
                        json.get("voter").asText(),
                        json.get("list").asText(),
                        json.get("question").asText(),
                        json.get("ciphertext").binaryValue(),
                        json.get("proof").binaryValue());
            }))
            .toList();

    private static Ballot with(Ballot ballot, byte[] ciphertext, byte[] proof) {
        return new Ballot(ballot.voter(), ballot.list(), ballot.question(), ciphertext, proof);
    }

    private Ballot damaged(Random random) {
        Ballot ballot = ballots.get(random.nextInt(ballots.size()));
        boolean inProof = random.nextInt(4) > 0;
        byte[] bytes = inProof ? ballot.proof() : ballot.ciphertext();
        if (random.nextInt(5) == 0) {
            bytes = Arrays.copyOf(bytes, random.nextBoolean() ? random.nextInt(bytes.length) : bytes.length + 1);
        } else {
            bytes[random.nextInt(random.nextBoolean() ? 130 : bytes.length)] ^= (byte) (1 << random.nextInt(8));
        }
        return inProof ? with(ballot, ballot.ciphertext(), bytes) : with(ballot, bytes, ballot.proof());
    }

    @Test
    void aBatchGivesWhatEachBallotGetsAloneAndNoDamagedBallotIsAccepted() {
        Random random = new Random(1);
        List<Ballot> box = IntStream.range(0, 70)
                .mapToObj(i -> i % 3 == 0 ? damaged(random) : ballots.get(i % ballots.size()))
                .toList();
        List<BallotResult> results = verifier.check(box);
        assertThat(results).extracting(BallotResult::ballot).isEqualTo(box);
        for (int i = 0; i < box.size(); i++) {
            assertThat(results.get(i).isAccepted()).isEqualTo(i % 3 != 0);
            if (i % 3 == 0) {
                assertThat(results.get(i).reasons())
                        .isEqualTo(verifier.plain().check(box.get(i)).reasons());
            }
        }
    }

    @Test
    void namesMoreBadBallotsThanTheReportOfAFileWould() {
        Ballot good = ballots.getFirst();
        Ballot copied = new Ballot("another", good.list(), good.question(), good.ciphertext(), good.proof());
        List<Ballot> box = Stream.concat(Stream.generate(() -> copied).limit(40), Stream.of(good))
                .toList();
        List<BallotResult> results = verifier.check(box);
        assertThat(results.subList(0, 40))
                .allMatch(result -> result.reasons().equals(results.getFirst().reasons()));
        assertThat(40 * results.getFirst().reasons().size()).isGreaterThan(100);
        assertThat(results.getLast().isAccepted()).isTrue();
    }

    @Test
    void errorsOfTwoBallotsDoNotCancel() {
        byte[] proof = ballots.getFirst().proof();
        List<Ballot> pair = Stream.of(1, -1)
                .map(step -> {
                    byte[] changed = proof.clone();
                    changed[changed.length - 1] += step.byteValue();
                    return with(ballots.getFirst(), ballots.getFirst().ciphertext(), changed);
                })
                .toList();
        assertThat(verifier.check(pair))
                .hasSize(2)
                .allSatisfy(result -> assertThat(result.reasons())
                        .extracting(Reason::check)
                        .containsExactly("ballot-proofs.ballot.s4"));
    }

    @Test
    void manyThreadsMayShareOneVerifier() throws Exception {
        List<Callable<Boolean>> tasks = IntStream.range(0, 48)
                .<Callable<Boolean>>mapToObj(i ->
                        () -> verifier.check(ballots.get(i % ballots.size())).isAccepted())
                .toList();
        try (ExecutorService pool = Executors.newFixedThreadPool(6)) {
            for (Future<Boolean> accepted : pool.invokeAll(tasks)) {
                assertThat(accepted.get()).isTrue();
            }
        }
    }

    @Test
    void aStreamIsDrawnOnlyAsFarAsNeeded() {
        Ballot empty = with(ballots.getFirst(), new byte[0], new byte[0]);
        assertThat(verifier.check(Stream.generate(() -> empty))
                        .limit(5000)
                        .filter(result -> !result.isAccepted())
                        .count())
                .isEqualTo(5000);
        assertThat(verifier.check(List.of())).isEmpty();
    }

    @Test
    void aVoterIdThatHasNoUtf8IsTheProgramsMistake() {
        Ballot good = ballots.getFirst();
        Ballot odd = new Ballot("\ud800", good.list(), good.question(), good.ciphertext(), good.proof());
        assertThatThrownBy(() -> verifier.check(odd)).isInstanceOf(ContextException.class);
        assertThatThrownBy(() -> verifier.check(List.of(good, odd))).isInstanceOf(ContextException.class);
    }

    @Test
    void aBallotThatIsSiftedOutHasTheReasonsThatTheFullCheckConfirms() {
        Setup<?> setup =
                Sample.parsing(() -> Setup.of(ParameterFile.read("", Bytes.of(PARAMETERS)), Pem.der(KEY), fault -> {})
                        .orElseThrow());
        BallotChecker<?> checker =
                BallotChecker.of(setup, new Arithmetic(false, Workers.callerOnly(), Arithmetic.defaultMemory()));
        Ballot good = ballots.getFirst();
        Random random = new Random(2);
        // The ends of the responses sb, sa and s, and places at random.
        List<Submission> box = IntStream.concat(IntStream.of(1, 60, 200), random.ints(9, 1, good.proof().length))
                .mapToObj(fromEnd -> with(good, good.ciphertext(), Sample.flipped(good.proof(), fromEnd))
                        .submission())
                .toList();
        List<List<Fault>> confirmed = checker.check(box);
        assertThat(confirmed.subList(0, 3))
                .extracting(faults -> faults.getFirst().check())
                .containsExactly(BallotCheck.BALLOT_S4, BallotCheck.BALLOT_S3, BallotCheck.BALLOT_S1);
        assertThat(checker.checkArriving(box)).isEqualTo(confirmed);
    }

    @Test
    void aBadSetupIsRefusedWithItsReason() {
        assertThat(verifier.election()).isEqualTo("DEMO_RANGE");
        byte[] other =
                new String(PARAMETERS, UTF_8).replace("DEMO_RANGE", "OTHER").getBytes(UTF_8);
        assertThatThrownBy(() -> BallotVerifier.of(KEY, other))
                .isInstanceOfSatisfying(
                        SetupException.class,
                        e -> assertThat(e.reasons())
                                .extracting(Reason::check)
                                .containsExactly("ballot-proofs.setup.key-election"));
        assertThatThrownBy(() -> BallotVerifier.of(KEY, KEY))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("JSON");
    }
}
