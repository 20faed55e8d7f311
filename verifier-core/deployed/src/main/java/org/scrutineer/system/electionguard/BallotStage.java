package org.scrutineer.system.electionguard;

import static org.scrutineer.system.electionguard.ElectionGuardCheck.BALLOT_PROOFS_CONFIRMATION_CODE;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.BALLOT_PROOFS_CONTEST;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.BALLOT_PROOFS_DISTINCT;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.BALLOT_PROOFS_ELECTION;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.BALLOT_PROOFS_ELEMENTS;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.BALLOT_PROOFS_HASHES;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.BALLOT_PROOFS_LAYOUT;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.BALLOT_PROOFS_SELECTION;

import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.evidence.DigestSet;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Cipher;
import org.scrutineer.model.Flow;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Decoder;
import org.scrutineer.system.shared.FailureBudget;
import org.scrutineer.system.shared.RecordAdmission;

/** Checks every submitted ballot, whatever its state, and puts it into the box. */
final class BallotStage {
    /** About how many bytes of a ballot's file make one term or element for the engine. */
    private static final int BYTES_PER_TERM = 380;

    private final Setup setup;
    private final Audit audit;
    private final Formulas formulas;
    private final Box box;
    private final Proofs proofs;
    private final CodeChain chain;
    private final DigestSet pads = new DigestSet();
    private final Set<String> ids = new HashSet<>();
    private final boolean proving;
    private long openProofs;

    /** What is worked out on any thread. It has {@code contests} only if the ballot follows its style and proofs are checked. */
    private record Read(Ballot ballot, boolean followsStyle, List<Worked> contests) {}

    /** With the product of its votes, its proofs, and the hash of each selection. */
    private record Worked(
            Ballot.Contest contest,
            Cipher<BigInteger> sum,
            Optional<Proof> limitProof,
            List<Proof> selectionProofs,
            List<BigInteger> selectionHashes) {}

    BallotStage(Setup setup, Box box) {
        this.setup = setup;
        this.audit = setup.audit();
        this.formulas = setup.formulas();
        this.box = box;
        this.proofs = new Proofs(
                audit, setup.engine(), FailureBudget.forBallots(box.files().size()));
        this.chain = new CodeChain(setup);
        this.proving = audit.covers(Stage.BALLOT_PROOFS);
    }

    void verify(List<EvidenceFile> devices) {
        List<EvidenceFile> files = box.files();
        if (files.isEmpty()) {
            chain.verify(devices, false);
            return;
        }
        audit.ballots().watch();
        audit.begin(
                Stage.BALLOT_PROOFS,
                files.size(),
                files.stream().mapToDouble(EvidenceFile::size).sum() / BYTES_PER_TERM);
        RecordAdmission<BigInteger>.Queue queue = setup.admission().lenient(BALLOT_PROOFS_ELEMENTS);
        IntStream.range(0, files.size())
                .forEach(i -> queue.add(
                        Place.of(files.get(i), i),
                        files.get(i).size(),
                        decoder -> read(files.get(i), decoder),
                        read -> check(read, i)));
        queue.finish();
        proofs.settle();
        chain.verify(devices, box.isWhole() && proving);
        if (openProofs > 0) {
            audit.doubt(
                    BALLOT_PROOFS_CONTEST, Place.NOWHERE, Message.of("electionguard.ballot.open-proofs", openProofs));
        }
        if (box.isWhole()) {
            describe();
        }
        audit.close(Stage.BALLOT_PROOFS);
        box.list(audit.ballots());
    }

    private Read read(EvidenceFile file, Decoder<BigInteger> decoder) {
        Ballot ballot = Ballot.read(file, setup.dialect(), decoder);
        List<Ballot.Label> layout = ballot.layout();
        boolean follows = setup.manifest().layout(ballot.style(), layout.size()).equals(Optional.of(layout));
        return new Read(
                ballot,
                follows,
                follows && proving ? ballot.contests().stream().map(this::work).toList() : List.of());
    }

    private Worked work(Ballot.Contest contest) {
        Cipher<BigInteger> sum = Cipher.product(setup.group(), contest.votes());
        return new Worked(
                contest,
                sum,
                formulas.limitProof(contest.proof(), sum, limit(contest)),
                contest.selections().stream().map(formulas::selectionProof).toList(),
                contest.selections().stream().map(formulas::selectionHash).toList());
    }

    private int limit(Ballot.Contest contest) {
        return setup.manifest().contest(contest.label().id()).limit();
    }

    private void check(Read read, int index) {
        Ballot ballot = read.ballot();
        Place place = Place.of(box.files().get(index), index);
        Optional<State> state = State.of(setup.dialect(), ballot.state());
        BigInteger manifestHash = setup.context().manifestHash();
        audit.showing(sheet -> sheet.differ(place, ballot.manifestHash(), manifestHash)
                        .read(Message.of("explain.what.field", "state"), Focus.in(place, ballot.state())))
                .expect(state.isPresent() && ballot.manifestHash().equals(manifestHash), BALLOT_PROOFS_ELECTION, place);
        state.filter(known -> known == State.DISCARDED || known == State.UNKNOWN)
                .ifPresent(
                        known -> audit.warn(Stage.BALLOT_PROOFS, place, Message.of("electionguard.ballot.set-aside")));
        audit.showing(sheet -> showLayout(sheet, ballot, place))
                .expect(read.followsStyle(), BALLOT_PROOFS_LAYOUT, place, ballot.style());
        boolean isFresh = distinct(ids.add(ballot.id()), place, ballot.id(), "egk.ballot.same-id");
        if (read.followsStyle() && isFresh && state.isPresent()) {
            box.add(ballot, index, state.get());
        }
        if (proving) {
            read.contests().forEach(contest -> checkContest(contest, state.equals(Optional.of(State.CAST)), place));
            checkCode(ballot, place);
            checkPads(ballot, place);
        }
    }

    private void showLayout(Worksheet sheet, Ballot ballot, Place place) {
        Function<List<Ballot.Label>, List<List<Object>>> shown =
                labels -> labels.stream().map(Ballot.Label::shown).toList();
        List<Ballot.Label> layout = ballot.layout();
        sheet.read(Message.of("explain.what.field", "style_id"), Focus.in(place, ballot.style()));
        setup.manifest()
                .layout(ballot.style(), layout.size())
                .ifPresentOrElse(
                        due -> sheet.differ(place, shown.apply(layout), shown.apply(due)),
                        () -> sheet.differ(
                                place, layout.size(), setup.manifest().size(ballot.style())));
    }

    private void checkContest(Worked worked, boolean isCast, Place place) {
        Ballot.Contest contest = worked.contest();
        for (int i = 0; i < contest.selections().size(); i++) {
            Ballot.Selection selection = contest.selections().get(i);
            String id = selection.label().id();
            proofs.add(worked.selectionProofs().get(i), BALLOT_PROOFS_SELECTION, place, id);
            audit.expectSame(selection.hash(), worked.selectionHashes().get(i), BALLOT_PROOFS_HASHES, place, id);
        }
        String id = contest.label().id();
        int limit = limit(contest);
        audit.expectSame(contest.hash(), formulas.contestHash(contest), BALLOT_PROOFS_HASHES, place, id);
        Optional<Proof> proof =
                worked.limitProof().filter(laidOut -> contest.accumulation().equals(worked.sum()));
        if (proof.isEmpty()) {
            audit.showing(sheet -> sheet.differ(place, contest.accumulation(), worked.sum())
                            .compare(
                                    "explain.what.bound",
                                    Focus.in(place, contest.proof().limit()),
                                    Focus.derived(limit))
                            .read(
                                    "explain.what.entries",
                                    Focus.in(place, contest.proof().branches())))
                    .expect(false, BALLOT_PROOFS_CONTEST, place, id, limit);
            return;
        }
        proofs.add(proof.get(), BALLOT_PROOFS_CONTEST, place, id, limit);
        // With no more selections than votes, the selections' own proofs keep the limit.
        if (isCast
                && contest.selections().size() > limit
                && proof.get() instanceof Proof.Compact compact
                && compact.isOpen()) {
            openProofs++;
        }
    }

    private void checkCode(Ballot ballot, Place place) {
        audit.expectSame(
                List.of(ballot.hash(), ballot.code()),
                List.of(formulas.ballotHash(ballot), formulas.code(ballot)),
                BALLOT_PROOFS_CONFIRMATION_CODE,
                place);
        distinct(chain.add(ballot), place, ballot.code(), "egk.ballot.same-code");
    }

    /** A proof is not tied to its ballot, so a ciphertext can be copied with it. */
    private void checkPads(Ballot ballot, Place place) {
        List<BigInteger> copies = ballot.contests().stream()
                .flatMap(contest -> contest.votes().stream())
                .map(Cipher::alpha)
                .filter(pad -> !pads.add(pad.toByteArray()))
                .toList();
        distinct(copies.isEmpty(), place, copies, "egk.ballot.same-pad");
    }

    private boolean distinct(boolean isNew, Place place, Object value, String complaint) {
        return audit.showing(sheet -> sheet.read("explain.what.repeated", Focus.in(place, value)))
                .require(isNew, BALLOT_PROOFS_DISTINCT, place, Message.of(complaint));
    }

    private void describe() {
        Function<State, Flow.Part> part =
                state -> new Flow.Part(state.words(), box.in(state).size());
        audit.facts().addBallots(box.in(State.CAST).size());
        audit.facts()
                .flow(new Flow(
                        Message.of("shared.flow"),
                        new Flow.Part(
                                Message.of("egk.ballot.published"), box.files().size()),
                        State.of(setup.dialect())
                                .filter(state -> state != State.CAST)
                                .map(part)
                                .toList(),
                        part.apply(State.CAST)));
    }
}
