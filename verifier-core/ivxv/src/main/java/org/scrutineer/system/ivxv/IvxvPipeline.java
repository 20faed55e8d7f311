package org.scrutineer.system.ivxv;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.ivxv.ballotbox.AcceptedBallots;
import org.scrutineer.system.ivxv.ballotbox.BallotBoxStage;
import org.scrutineer.system.ivxv.ballotbox.BallotProofStage;
import org.scrutineer.system.ivxv.decryption.DecryptionStage;
import org.scrutineer.system.ivxv.decryption.Plaintexts;
import org.scrutineer.system.ivxv.files.ExportCheck;
import org.scrutineer.system.ivxv.files.IvxvFiles;
import org.scrutineer.system.ivxv.files.Role;
import org.scrutineer.system.ivxv.mix.MixStage;
import org.scrutineer.system.ivxv.mix.MixedBox;
import org.scrutineer.system.ivxv.processing.BallotAccount;
import org.scrutineer.system.ivxv.processing.CountedBallots;
import org.scrutineer.system.ivxv.processing.ProcessingStage;
import org.scrutineer.system.ivxv.setup.SetupStage;
import org.scrutineer.system.ivxv.setup.VerifiedKey;
import org.scrutineer.system.ivxv.setup.VerifiedSetup;
import org.scrutineer.system.ivxv.tally.TallyStage;
import org.scrutineer.system.verificatum.Sessions;

/**
 * Takes an IVXV election from its signed inputs to its result:
 *
 * <pre>
 * verified setup → accepted ballots → counted ballots → anonymised box → mixed box → plaintexts → tally
 * </pre>
 *
 * Each value is immutable, and only its own stage can make it. A stage checks all that its inputs allow. Which stages run
 * is decided here, and what an absent file means for them in {@link MissingEvidence}.
 */
final class IvxvPipeline implements Election {
    private final Evidence evidence;
    private final Sessions sessions;
    private @Nullable IvxvFiles files;

    IvxvPipeline(Evidence evidence, Sessions sessions) {
        this.evidence = evidence;
        this.sessions = sessions;
    }

    @Override
    public void survey(Audit audit) {
        audit.declare(Ivxv.CHECKS);
        audit.declare(ExportCheck.ofEveryElection());
        audit.facts().reword(Stage.BALLOT_BOX);
        files = IvxvFiles.find(evidence, sessions, audit);
        new MissingEvidence(audit, files).reportFiles();
    }

    @Override
    public void verify(Audit audit, Arithmetic arithmetic) {
        IvxvFiles found = requireNonNull(files);
        MissingEvidence missing = new MissingEvidence(audit, found);
        Optional<VerifiedSetup> verified = new SetupStage(audit, found, missing, arithmetic).verify();
        verified.ifPresent(setup -> {
            missing.reportUnsigned(setup);
            setup.boxes().decrypted().box().ifPresent(box -> audit.facts().addBallots(box.size()));
            setup.boxes().index(audit);
            requireOneBoxForTheJoin(audit, setup);
            fromExportToAnonymisedBox(audit, setup, missing);
            setup.key().ifPresent(key -> fromAnonymisedBoxToTally(audit, setup, key, missing));
        });
        Seals.requireTheirFiles(evidence, found, verified.map(VerifiedSetup::boxes), audit, arithmetic.workers());
    }

    /** A report lists the boxes by their hashes, and does not say which it used. Only the shuffle compares a box with its copy in the proof. */
    private static void requireOneBoxForTheJoin(Audit audit, VerifiedSetup setup) {
        boolean relies = Stream.of(Stage.values()).anyMatch(audit::isTaken);
        if (relies && !audit.isAsked(Stage.SHUFFLE) && !setup.boxes().agreeWithTheProof()) {
            audit.doubt(Stage.SETUP, Place.NOWHERE, Message.of("ivxv.boxes-unjoined"));
        }
    }

    private static void fromExportToAnonymisedBox(Audit audit, VerifiedSetup setup, MissingEvidence missing) {
        ProcessingStage processing = new ProcessingStage(audit, setup);
        processing.verifyBinding();
        Optional<EvidenceFile> export = setup.files().exportFiles().export();
        List<Stage> wanted = Stream.of(Stage.BALLOT_BOX, Stage.BALLOT_PROOFS, Stage.PROCESSING)
                .filter(audit::covers)
                .toList();
        if (!followsBallots(audit, setup)) {
            audit.assume(Stage.SETUP, Message.of("ivxv.assumed.box"));
        }
        if (export.isEmpty() || wanted.isEmpty()) {
            return;
        }
        // All three stages need the accepted ballots, so the first that is wanted answers for the files behind them.
        Stage first = wanted.getFirst();
        audit.attempt(first, () -> {
            AcceptedBallots accepted = new BallotBoxStage(audit, setup, first, missing).verify(export.get());
            missing.passOn(accepted);
            BallotProofStage.verify(audit, setup, accepted);
            Optional<CountedBallots> counted = audit.covers(Stage.PROCESSING)
                    ? audit.read(Stage.PROCESSING, () -> Optional.of(processing.verify(accepted)))
                    : Optional.empty();
            BallotAccount.report(audit, setup, accepted, counted);
        });
    }

    /** Whether the verdict speaks of the way from the signed ballots to the anonymised box. */
    private static boolean followsBallots(Audit audit, VerifiedSetup setup) {
        boolean hasExport = setup.files().exportFiles().export().isPresent();
        return Stream.of(Stage.BALLOT_BOX, Stage.PROCESSING)
                .allMatch(stage -> audit.covers(stage) ? hasExport : audit.isAsked(stage));
    }

    private static <E> void fromAnonymisedBoxToTally(
            Audit audit, VerifiedSetup setup, VerifiedKey<E> key, MissingEvidence missing) {
        Optional<MixedBox> mixed = audit.covers(Stage.SHUFFLE)
                ? audit.read(Stage.SHUFFLE, () -> new MixStage<>(audit, setup, key).verify())
                : Optional.empty();
        DecryptionStage<E> decryption = new DecryptionStage<>(audit, setup, key, missing);
        TallyStage tally = new TallyStage(audit, setup, missing);
        Optional<Plaintexts> plaintexts = Optional.empty();
        if (audit.covers(Stage.DECRYPTION)) {
            plaintexts = decryption.verify(mixed);
        } else if (audit.covers(Stage.TALLY)) {
            if (!audit.isAsked(Stage.DECRYPTION)) {
                audit.assume(Stage.TALLY, Message.of("ivxv.assumed.decryption"));
            }
            plaintexts = audit.read(Stage.TALLY, () -> decryption.readWithoutProofs(tally.binding()));
        }
        if (audit.covers(Stage.TALLY)) {
            tally.verify(plaintexts);
            if (plaintexts
                            .filter(found -> found.recount().questions().size() > 1)
                            .isPresent()
                    && !(followsBallots(audit, setup) && audit.isAsked(Stage.SHUFFLE))) {
                audit.assume(Stage.TALLY, Message.of("ivxv.assumed.questions"));
            }
        } else if (setup.files().keys().hasOnlySigningCertificate()) {
            audit.assume(Stage.SETUP, Message.of("ivxv.assumed.idle-signer"));
        }
    }

    @Override
    public boolean hasUsualName(EvidenceFile file) {
        return Role.isUsualNameOfEvidence(file.name());
    }

    @Override
    public Message claim() {
        return Message.of("ivxv.claim");
    }
}
