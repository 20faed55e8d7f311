package org.scrutineer.system.ivxv.ballotbox;

import static java.util.Objects.requireNonNull;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_PROOFS_PRESENT;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.MalformedException;
import org.scrutineer.encoding.elgamal.Ciphertext;
import org.scrutineer.encoding.elgamal.DerElements;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.math.Engine;
import org.scrutineer.system.ballots.BallotChecker;
import org.scrutineer.system.ballots.BallotExhibit;
import org.scrutineer.system.ballots.Fault;
import org.scrutineer.system.ballots.Judgement;
import org.scrutineer.system.ballots.Submission;
import org.scrutineer.system.ivxv.files.PaddedPoints;
import org.scrutineer.system.ivxv.setup.VerifiedKey;
import org.scrutineer.system.ivxv.setup.VerifiedSetup;
import org.scrutineer.system.shared.ClaimQueue;
import org.scrutineer.system.shared.FailureBudget;

/** Looks into the ballots of records that may be good, many at once: is each a ciphertext, and does its proof hold? */
sealed interface Ciphertexts {
    /** {@code records} is the size of the export, which bounds how many false proofs are named. */
    static Ciphertexts of(VerifiedSetup setup, int records, Focus focus, Place export) {
        int questions = setup.configuration()
                .map(known -> Math.max(1, known.questions().size()))
                .orElse(1);
        if (setup.key().isEmpty()) {
            return new WithoutKey();
        }
        Bare<?> bare = Bare.under(setup.key().get(), questions);
        return setup.proofs()
                .checker()
                .<Ciphertexts>map(checker -> new WithProofs(
                        checker, FailureBudget.forBallots(records), setup.election(), bare, focus, export))
                .orElse(bare);
    }

    /** How many records to look at together. */
    int chunkSize();

    /** The work that one record reports to the progress meter. */
    default int work() {
        return 0;
    }

    /** Some records that are being judged. A container may be large, so only what is taken from each is held. */
    interface Judging {
        /** {@code take} runs on any thread, and may also see a judgement that is then withdrawn. */
        <T> List<T> map(Function<RecordJudge.Judged, T> take);
    }

    /** The records in order, with what was found in their ballots. */
    List<CastRecord> verify(Judging judging);

    /** Nothing longer than a good ballot is kept. */
    private static byte[] file(RecordJudge.Judged judged, String name) {
        return requireNonNull(judged.files().get(name)).head(Submission.LONGEST_BYTES);
    }

    /** With no election key, nothing can be told of a ballot. */
    record WithoutKey() implements Ciphertexts {
        @Override
        public int chunkSize() {
            return Integer.MAX_VALUE;
        }

        @Override
        public List<CastRecord> verify(Judging judging) {
            return judging.map(RecordJudge.Judged::record);
        }
    }

    /**
     * A ballot is a pair of group elements. Each that is not must be found, since it decides its voter's fate, so there is
     * no budget.
     */
    record Bare<E>(DerElements<E> elements, Engine<E> engine, int questions) implements Ciphertexts {
        private record Parsed<E>(CastRecord record, CastRecord.Form form, List<E> untested) {}

        static <E> Bare<E> under(VerifiedKey<E> key, int questions) {
            return new Bare<>(key.encoded().elements(), key.engine(), questions);
        }

        @Override
        public int chunkSize() {
            return Math.max(1, engine.chunkSize(16) / questions);
        }

        @Override
        public List<CastRecord> verify(Judging judging) {
            return withMembership(judging.map(this::parse));
        }

        List<CastRecord> verify(List<RecordJudge.Judged> judged) {
            return withMembership(engine.workers().map(judged.size(), i -> parse(judged.get(i))));
        }

        private List<CastRecord> withMembership(List<Parsed<E>> all) {
            List<CastRecord> records = new ArrayList<>(all.size());
            ClaimQueue<E> members = ClaimQueue.ofMembership(engine, FailureBudget.unlimited());
            for (Parsed<E> parsed : all) {
                members.add(
                        parsed.untested(),
                        outcome -> records.add(parsed.record()
                                .with(outcome.holds() ? parsed.form() : CastRecord.Form.INVALID, false)));
            }
            members.settle();
            return records;
        }

        private Parsed<E> parse(RecordJudge.Judged judged) {
            CastRecord record = judged.record();
            if (record.mustBeRejected()) {
                return new Parsed<>(record, CastRecord.Form.UNKNOWN, List.of());
            }
            List<E> untested = new ArrayList<>();
            boolean padded = false;
            for (String question : record.votes().keySet()) {
                byte[] der = file(judged, question + RecordJudge.BALLOT);
                Optional<Ciphertext<E>> usual = pair(der);
                Optional<Ciphertext<E>> pair =
                        usual.or(() -> PaddedPoints.standard(der).flatMap(this::pair));
                if (pair.isEmpty()) {
                    return new Parsed<>(record, CastRecord.Form.INVALID, List.of());
                }
                padded |= usual.isEmpty();
                untested.addAll(List.of(pair.get().u(), pair.get().v()));
            }
            return padded
                    ? new Parsed<>(record.withDoubt("export.doubt.padded-point"), CastRecord.Form.PADDED, untested)
                    : new Parsed<>(record, CastRecord.Form.VALID, untested);
        }

        private Optional<Ciphertext<E>> pair(byte[] der) {
            try {
                return Ciphertext.parse(der, elements);
            } catch (MalformedException e) {
                return Optional.empty();
            }
        }
    }

    /**
     * Each ballot comes with a proof that it is a vote of its voter's district. A proof that holds also shows the ballot to be
     * a ciphertext. Of any other ballot {@code bare} tells that, so that no false proof lets a processor call one invalid.
     */
    record WithProofs(
            BallotChecker<?> checker, FailureBudget budget, String election, Bare<?> bare, Focus focus, Place export)
            implements Ciphertexts {
        /** {@code submissions} is empty if the record's proofs cannot be checked. */
        private record Gathered(RecordJudge.Judged ballots, Optional<List<Submission>> submissions) {}

        @Override
        public int chunkSize() {
            return Math.max(1, checker.batchSize() / bare.questions());
        }

        @Override
        public int work() {
            return BallotChecker.WORK;
        }

        @Override
        public List<CastRecord> verify(Judging judging) {
            List<Gathered> all = judging.map(this::gather);
            List<Submission> ballots = all.stream()
                    .flatMap(gathered -> gathered.submissions().orElse(List.of()).stream())
                    .toList();
            Iterator<Judgement> judgements = checker.check(ballots, budget).iterator();
            List<RecordJudge.Judged> judged = all.stream()
                    .map(gathered -> withProofs(gathered, judgements))
                    .toList();
            List<RecordJudge.Judged> unproved = judged.stream()
                    .filter(one -> !one.record().content().proofsHold())
                    .toList();
            Iterator<CastRecord> formed = bare.verify(unproved).iterator();
            return judged.stream()
                    .map(one -> one.record().content().proofsHold() ? one.record() : formed.next())
                    .toList();
        }

        private RecordJudge.Judged withProofs(Gathered gathered, Iterator<Judgement> judgements) {
            CastRecord record = gathered.ballots().record();
            boolean hold = gathered.submissions().isPresent();
            for (int i = 0; i < gathered.submissions().map(List::size).orElse(0); i++) {
                Judgement judgement = judgements.next();
                hold &= judgement.isGood();
                BallotExhibit.offer(
                        focus,
                        export.at(record.ordinal()),
                        checker.setup(),
                        gathered.submissions().orElseThrow().get(i),
                        judgement);
                for (Fault fault : judgement.faults()) {
                    record = record.withFlaw(
                            new CastRecord.Flaw(fault.check(), fault.reason(), CastRecord.Ground.EVIDENCE));
                }
            }
            return new RecordJudge.Judged(
                    hold ? record.with(CastRecord.Form.VALID, true) : record,
                    gathered.ballots().files());
        }

        private Gathered gather(RecordJudge.Judged judged) {
            CastRecord record = judged.record();
            if (record.mustBeRejected()) {
                return new Gathered(judged, Optional.empty());
            }
            Map<String, byte[]> votes = new TreeMap<>();
            record.votes()
                    .keySet()
                    .forEach(question -> votes.put(question, file(judged, question + RecordJudge.BALLOT)));
            Map<String, Bytes> ballots = new HashMap<>();
            votes.forEach((question, ballot) -> ballots.put(question + RecordJudge.BALLOT, Bytes.of(ballot)));
            if (judged.files().size() != 2 * votes.size()
                    || !votes.keySet().stream()
                            .allMatch(question -> judged.files().containsKey(question + RecordJudge.PROOF))) {
                CastRecord unpaired =
                        record.withFlaw(CastRecord.Flaw.of(BALLOT_PROOFS_PRESENT, "export.flaw.no-proof"));
                return new Gathered(new RecordJudge.Judged(unpaired, ballots), Optional.empty());
            }
            return new Gathered(
                    new RecordJudge.Judged(record, ballots),
                    record.entry()
                            .map(entry -> votes.entrySet().stream()
                                    .map(vote -> new Submission(
                                            record.voter(),
                                            entry.district(),
                                            vote.getKey().substring(election.length() + 1),
                                            vote.getValue(),
                                            file(judged, vote.getKey() + RecordJudge.PROOF)))
                                    .toList()));
        }
    }
}
