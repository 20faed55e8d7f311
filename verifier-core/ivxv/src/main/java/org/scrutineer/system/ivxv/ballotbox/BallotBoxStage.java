package org.scrutineer.system.ivxv.ballotbox;

import static java.util.Objects.requireNonNull;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_ACCEPTED;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_AUTHORITIES;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_CHECKSUMS;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_CONTENT;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_LOG;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_PERIOD;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_WHOLE;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.signed.Anchor;
import org.scrutineer.system.ivxv.files.CollectorNonce;
import org.scrutineer.system.ivxv.files.ExportCheck;
import org.scrutineer.system.ivxv.files.ExportFiles;
import org.scrutineer.system.ivxv.files.Need;
import org.scrutineer.system.ivxv.files.Role;
import org.scrutineer.system.ivxv.files.SignatureKeys;
import org.scrutineer.system.ivxv.setup.Checksums;
import org.scrutineer.system.ivxv.setup.VerifiedSetup;
import org.scrutineer.system.ivxv.setup.VoterLists;

/** Works out which records of the export are good, and then checks that the processor accepted exactly those. */
public final class BallotBoxStage {
    private final Audit audit;
    private final VerifiedSetup setup;
    private final ExportFiles files;
    private final Stage answering;
    private final Need.Listener needs;
    private final Checksums checksums;

    /** {@code answering} is the stage that is held up by a file that cannot be read. */
    public BallotBoxStage(Audit audit, VerifiedSetup setup, Stage answering, Need.Listener needs) {
        this.audit = audit;
        this.setup = setup;
        this.files = setup.files().exportFiles();
        this.answering = answering;
        this.needs = needs;
        this.checksums = setup.checksums(audit, BALLOT_BOX_CHECKSUMS);
    }

    public AcceptedBallots verify(EvidenceFile export) {
        audit.assume(Stage.BALLOT_BOX, Message.of("export.assumed.register"));
        JudgedRecords judged = judge(export);

        ProcessedBoxes boxes = ProcessedBoxes.read(audit, setup, answering);
        ProcessorDecisions decisions = new ProcessorDecisions(boxes, judged.all(), setup.workers());
        Acceptance acceptance = Acceptance.decide(audit, setup, judged, decisions, needs);
        RecordExplainer explainer = new RecordExplainer(setup, judged);
        boolean compared = compare(acceptance, boxes, decisions, explainer);
        explainer.offerAll(audit.focus());
        audit.completeOrSkip(
                BALLOT_BOX_LOG,
                Logs.verify(
                        audit,
                        setup,
                        1,
                        Expected.exactly(acceptance.accepted()).allowing(acceptance.unsettled()),
                        BALLOT_BOX_LOG));
        checksums.finish();
        completeRules(judged, acceptance.accepted());
        BallotBoxWarnings.warn(audit, export, acceptance.accepted(), setup.workers());

        List<Message> objections = new ArrayList<>();
        setup.voterLists().ifPresent(lists -> objections.addAll(AbsentLists.report(audit, lists, judged)));
        if (setup.containers()
                .authorities()
                .filter(known -> !anchors(acceptance.accepted()).allMatch(known::accept))
                .isPresent()) {
            objections.add(Message.of("export.unknown.later", Message.of("export.unknown.remedy")));
        }
        if (audit.hasFailed(Stage.BALLOT_BOX)) {
            objections.add(Message.of("export.box-failed"));
        }
        List<EvidenceFile> proofParameters = setup.files().proofParameters().copies();
        boolean established = compared
                && judged.unapplied().isEmpty()
                && setup.voterLists().filter(VoterLists::isComplete).isPresent()
                && setup.containers().areAllValid()
                && setup.containers().signOneOf(setup.files().inventory().files(Role.DISTRICTS))
                && (proofParameters.isEmpty() || setup.containers().signOneOf(proofParameters));
        return new AcceptedBallots(judged, acceptance, decisions, established, objections);
    }

    /** Judges each record, and holds the export against its checksum and the registration service's requests. */
    private JudgedRecords judge(EvidenceFile export) {
        Optional<CollectorNonce> collector = audit.read(
                answering, () -> files.collectorKey().map(SignatureKeys::read).map(CollectorNonce::new));
        JudgedRecords judged = JudgedRecords.of(audit, setup, export, collector);
        checksums.verifyAll(export);
        return files.registration()
                .flatMap(file -> audit.read(Stage.BALLOT_BOX, () -> {
                    Optional<JudgedRecords> matched =
                            collector.map(key -> new Requests(audit, setup, file, key).match(judged));
                    checksums.verifyAll(file);
                    return matched;
                }))
                .orElse(judged);
    }

    /** Says whether the box that the processor wrote first was there to be compared. */
    private boolean compare(
            Acceptance acceptance, ProcessedBoxes boxes, ProcessorDecisions decisions, RecordExplainer explainer) {
        Map<String, CastRecord> rejected = new HashMap<>();
        acceptance.rejected().forEach(record -> rejected.put(record.key(), record));
        BiConsumer<ListedBallot, Place> unexpected =
                (ballot, place) -> accuse(ballot, rejected.get(ballot.key()), place, explainer);
        for (ProcessedBox box : boxes.first()) {
            box.compare(audit, setup, 1, Expected.exactly(acceptance.accepted()), BALLOT_BOX_ACCEPTED, unexpected);
            checksums.verifyAll(box.file());
        }
        Optional<ProcessedBox> second =
                boxes.second().filter(box -> boxes.first().isEmpty());
        second.ifPresent(box -> {
            // The logs show what was accepted. Without them, only the whole of the second box does.
            List<CastRecord> kept = Logs.showAccepted(setup, acceptance.accepted())
                    ? acceptance.accepted().stream().filter(decisions::lists).toList()
                    : Squash.of(acceptance.accepted(), decisions.kept(), setup.workers())
                            .kept();
            box.compare(audit, setup, 2, Expected.exactly(kept), BALLOT_BOX_ACCEPTED, unexpected);
            // Each log by itself may have an unsettled record or not.
            if (!acceptance.unsettled().isEmpty()) {
                Set<String> questions = Logs.questions(setup, acceptance.accepted());
                audit.attempt(
                        Stage.BALLOT_BOX,
                        () -> audit.require(
                                LoggedBallots.agree(audit, files.outputs(), questions, kept),
                                BALLOT_BOX_LOG,
                                Place.of(box.file()),
                                Message.of("export.log.disagree")));
            }
        });
        boolean compared = !boxes.first().isEmpty() || (second.isPresent() && files.hasNoFirstBox());
        if (compared) {
            audit.complete(BALLOT_BOX_ACCEPTED, acceptance.accepted().size());
        }
        return compared;
    }

    /** The processor lists a ballot that it should not. If that is a bad record, the rules that it breaks are what fails. */
    private void accuse(ListedBallot ballot, @Nullable CastRecord record, Place place, RecordExplainer explainer) {
        if (record == null || record.isGood()) {
            audit.showing(sheet -> ballot.showUnexpected(sheet, place))
                    .fail(
                            BALLOT_BOX_ACCEPTED,
                            place,
                            Message.of("export.box.foreign", new Message.Personal(ballot.key())));
            return;
        }
        // What follows from a missing file is no further fault.
        List<CastRecord.Flaw> flaws =
                record.breaks(BALLOT_BOX_WHOLE) ? record.flaws().subList(0, 1) : record.flaws();
        flaws.stream()
                .filter(flaw -> flaw.ground() != CastRecord.Ground.ABSENT_FILE)
                .forEach(flaw -> audit.showing(sheet -> explainer.write(sheet, flaw.check(), record))
                        .fail(flaw.check(), place, Message.of("export.box.bad", flaw.reason(), record.describe())));
    }

    private void completeRules(JudgedRecords judged, List<CastRecord> accepted) {
        for (ExportCheck rule : ExportCheck.ofRecords()) {
            if (!judged.unapplied().contains(rule)) {
                audit.complete(rule, judged.all().size());
            } else if (rule == BALLOT_BOX_CONTENT || rule == BALLOT_BOX_PERIOD) {
                audit.doubt(rule, Place.NOWHERE, Message.of("export.no-configuration"));
            }
        }
        setup.containers()
                .authorities()
                .ifPresent(authorities -> authorities.verify(audit, BALLOT_BOX_AUTHORITIES, anchors(accepted)));
    }

    private static Stream<Anchor> anchors(List<CastRecord> accepted) {
        return accepted.stream().flatMap(record -> requireNonNull(record.signed()).anchors().stream());
    }
}
