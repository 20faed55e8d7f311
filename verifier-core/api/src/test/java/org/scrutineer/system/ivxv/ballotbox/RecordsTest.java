package org.scrutineer.system.ivxv.ballotbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.elgamal.Ciphertext;
import org.scrutineer.encoding.elgamal.DerElements;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.math.Rfc3526;
import org.scrutineer.model.Message;
import org.scrutineer.parallel.Workers;
import org.scrutineer.system.ballots.BallotChecker;
import org.scrutineer.system.ballots.ProofStages;
import org.scrutineer.system.ballots.Setup;
import org.scrutineer.system.ivxv.files.ExportCheck;
import org.scrutineer.system.shared.FailureBudget;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Zips;

/** The rules that compare records with one another, or many records' ballots at once. */
class RecordsTest {
    private static final Workers WORKERS = Workers.callerOnly();

    @TempDir
    Path folder;

    private Export export(Map<String, byte[]> files) {
        return new Export(
                Evidence.file(Sample.parsing(() -> Files.write(folder.resolve("votes.zip"), Zips.pack(files)))));
    }

    @Test
    void aSecondTryAfterADoubtfulFirstIsNoReplayUnlessAnotherVoteLiesBetween() {
        List<CastRecord> records = Records.of("a 1 i s, a 2 i s, b 1 j t, b 2 k u, b 3 j t");
        List.of(0, 2).forEach(i -> records.set(i, records.get(i).withDoubt("signed.doubt.unusual-archive")));

        assertThat(Replays.mark(records, Records.START, WORKERS))
                .map(record -> record.flaws().size())
                .containsExactly(0, 0, 0, 0, 1);
    }

    @Test
    void anElementOutsideTheGroupSpoilsOnlyItsOwnRecord() {
        ModularGroup group = ModularGroup.squares(Rfc3526.prime(3072), BigInteger.TWO);
        DerElements<BigInteger> elements = new DerElements.Modular(group);
        BigInteger member = BigInteger.valueOf(4);
        BigInteger outsider = group.modulus().subtract(member);
        List<CastRecord> records = Records.of("a 1 i s, b 2 j t, c 3 k u");

        List<CastRecord> judged = new Ciphertexts.Bare<>(elements, new Arithmetic(false, WORKERS, 0).engine(group), 1)
                .verify(judging(3, i -> {
                    byte[] ballot = new Ciphertext<>(member, i == 1 ? outsider : member).encode(elements);
                    return new RecordJudge.Judged(records.get(i), Map.of("E.q.ballot", Bytes.of(ballot)));
                }));

        assertThat(judged)
                .map(record -> record.content().form())
                .containsExactly(CastRecord.Form.VALID, CastRecord.Form.INVALID, CastRecord.Form.VALID);
    }

    @ParameterizedTest
    @CsvSource({"E.q.ballot", "E.q.ballot E.r.proof", "E.q.ballot E.q.proof E.r.proof"})
    void aBallotAndItsProofComeTogether(String names) {
        Map<String, Bytes> files =
                Stream.of(names.split(" ", -1)).collect(Collectors.toMap(name -> name, name -> Bytes.of(new byte[1])));

        List<CastRecord> judged = withProofs(FailureBudget.unlimited())
                .verify(judging(
                        1, i -> new RecordJudge.Judged(Records.of("a 1 i s").getFirst(), files)));

        assertThat(judged.getFirst().flaws()).map(flaw -> flaw.reason().key()).containsExactly("export.flaw.no-proof");
    }

    private static Ciphertexts.Judging judging(int count, IntFunction<RecordJudge.Judged> judge) {
        return new Ciphertexts.Judging() {
            @Override
            public <T> List<T> map(Function<RecordJudge.Judged, T> take) {
                return IntStream.range(0, count).mapToObj(judge).map(take).toList();
            }
        };
    }

    private static Ciphertexts withProofs(FailureBudget budget) {
        Path sample = Sample.original("same-p384-batchable");
        Setup<?> setup = Setup.of(
                        ProofStages.parameters(Evidence.file(sample.resolve("ballot-proofs.json"))),
                        ProofStages.keyDer(Evidence.file(sample.resolve("key.pem"))),
                        fault -> {})
                .orElseThrow();
        BallotChecker<?> checker = BallotChecker.of(setup, new Arithmetic(false, WORKERS, Arithmetic.defaultMemory()));
        return new Ciphertexts.WithProofs(checker, budget, "E", bare(checker), Focus.NONE, Place.NOWHERE);
    }

    private static <E> Ciphertexts.Bare<E> bare(BallotChecker<E> checker) {
        return new Ciphertexts.Bare<>(checker.setup().key().elements(), checker.encryptionEngine(), 1);
    }

    @Test
    void aProofThatTheBudgetDidNotReachIsNotTakenToHold() {
        FailureBudget spent = FailureBudget.of(1);
        spent.spendOn(most -> List.of(0));
        Map<String, Bytes> files = Map.of("E.q.ballot", Bytes.of(new byte[1]), "E.q.proof", Bytes.of(new byte[1]));

        CastRecord judged = withProofs(spent)
                .verify(judging(
                        1, i -> new RecordJudge.Judged(Records.of("a 1 i s").getFirst(), files)))
                .getFirst();

        assertThat(judged.flaws()).isEmpty();
        assertThat(judged.content().proofsHold()).isFalse();
        assertThat(judged.content().form()).as("told without the proof").isEqualTo(CastRecord.Form.INVALID);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "a 1 i s, a 2 j t; ''",
                "a 1 i s, a 2 j s; export.flaw.replay",
                "a 1 i -, a 2 i s; export.doubt.second-try",
                "a -1 i -, a 2 i s; export.flaw.replay",
                "a 1 i -, a 2 j t, a 3 i s; export.flaw.replay",
                "b 1 i -, a 2 i s; export.flaw.replay"
            })
    void aBallotIsRegisteredOnce(String all, String expected) {
        CastRecord last = Replays.mark(Records.of(all), Records.START, WORKERS).getLast();

        assertThat(Stream.concat(last.flaws().stream().map(CastRecord.Flaw::reason), last.doubts().stream())
                        .map(Message::key)
                        .collect(Collectors.joining()))
                .isEqualTo(expected);
    }

    /** One voter signs the ciphertexts x, y and x, the first and the last in a form that a processor may reject. */
    @ParameterizedTest
    @CsvSource({
        "1, y, 1",
        "1, x y, 0 1",
        "2, y x, 1 2",
        "2, x y x, 0 1 2",
        "-1, y x, 1 2",
        "-1, '', 1 2",
    })
    void eachRowOfALogStandsForOneRecord(int kept, String logged, String accepted) {
        List<CastRecord> records = Records.of("a 1 i s x, a 2 j t y, a 3 k u x");
        CastRecord.Form form = kept < 0 ? CastRecord.Form.INVALID : CastRecord.Form.VALID;
        records.replaceAll(record -> record.ordinal() == 1
                ? record
                : Records.withForm(record, form).withDoubt("signed.doubt.unusual-archive"));
        Map<LoggedBallots.Ballot, Integer> rows = Stream.of(logged.split(" ", -1))
                .collect(Collectors.toMap(
                        vote -> new LoggedBallots.Ballot("E.q", Logs.hash(Records.hash(vote)), "a"),
                        vote -> 1,
                        Integer::sum));
        LoggedBallots log = new LoggedBallots(rows, Map.of(), logged.isEmpty() ? Set.of() : Set.of("E.q"));

        OpenRecords settled = OpenRecords.byLaterBox(
                List.of(records.get(0), records.get(2)),
                List.of(records.get(1)),
                record -> record.ordinal() == kept,
                true,
                log);

        // A record that the rules leave no choice on is accepted whatever the logs say.
        assertThat(Stream.concat(Stream.of(1), settled.accepted().stream())
                        .distinct()
                        .map(Object::toString))
                .containsExactlyInAnyOrder(accepted.split(" ", -1));
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "2, 0 1"})
    void aFalseProofIsBlamedOnlyForARowThatNothingElseExplains(int rows, String accepted) {
        List<CastRecord> records = Records.of("a 2 i s x, a 1 j t x, a 3 k u y");
        records.set(
                1,
                records.get(1).withFlaw(CastRecord.Flaw.of(ExportCheck.BALLOT_PROOFS_PRESENT, "export.flaw.no-proof")));
        LoggedBallots log = new LoggedBallots(
                Map.of(new LoggedBallots.Ballot("E.q", Logs.hash(Records.hash("x")), "a"), rows),
                Map.of(),
                Set.of("E.q"));

        OpenRecords settled = OpenRecords.byLaterBox(
                records.subList(0, 2), List.of(records.get(2)), record -> record.ordinal() == 2, true, log);

        assertThat(settled.accepted())
                .map(Object::toString)
                .containsExactlyInAnyOrder((accepted + " 2").split(" ", -1));
    }

    @Test
    void aRevokedVotersLaterRecordCanExplainARow() {
        List<CastRecord> records = Records.of("a 1 i s x, a 3 j t x, a 2 k u y");
        records.set(
                0,
                records.get(0).withFlaw(CastRecord.Flaw.of(ExportCheck.BALLOT_PROOFS_PRESENT, "export.flaw.no-proof")));
        LoggedBallots log = new LoggedBallots(
                Map.of(new LoggedBallots.Ballot("E.q", Logs.hash(Records.hash("x")), "a"), 1), Map.of(), Set.of("E.q"));

        assertThat(OpenRecords.byLaterBox(records.subList(0, 2), List.of(records.get(2)), record -> false, false, log)
                        .accepted())
                .containsExactly(2);
    }

    private static Squash squash(List<CastRecord> records, String... keptByProcessor) {
        return Squash.of(records, Optional.of(record -> List.of(keptByProcessor).contains(record.key())), WORKERS);
    }

    @Test
    void theProcessorSettlesOnlyATie() {
        List<CastRecord> tie = Records.of("a 1 i s, a 1 j t");
        assertThat(squash(tie, "a/0").kept()).containsExactly(tie.getFirst());
        assertThat(squash(tie, "a/0").votersWithChoice()).containsExactly("a");
        tie.set(0, Records.withForm(tie.getFirst(), CastRecord.Form.INVALID));
        assertThat(squash(tie).kept()).isEmpty();

        List<CastRecord> apart = Records.of("a 1 i s, a 2 j t");
        assertThat(squash(apart, "a/0").kept()).containsExactly(apart.getLast());
        assertThat(squash(apart, "a/0").votersWithChoice()).isEmpty();
    }

    @Test
    void aFileThatIsTooLargeIsNotReadAndAStrayMakesNoRecord() {
        Export export = export(Map.of(
                "a/1.bdoc",
                new byte[Export.LARGEST_FILE + 1],
                "a/1.ocsp",
                new byte[Export.LARGEST_FILE],
                "1.bdoc",
                new byte[1],
                "a/1.txt",
                new byte[1]));
        Export.Files record = export.records().getFirst();
        assertThat(export.read(record, Export.Type.BDOC)).isEmpty();
        assertThat(export.read(record, Export.Type.OCSP)).isPresent();
        assertThat(record.isWhole()).isFalse();
        assertThat(export.strays()).isEqualTo(2);
    }
}
