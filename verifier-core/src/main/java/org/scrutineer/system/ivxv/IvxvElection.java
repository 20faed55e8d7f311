package org.scrutineer.system.ivxv;

import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Election;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.verificatum.Sessions;
import org.scrutineer.system.verificatum.Verificatum;

/** Takes an IVXV package through its stages. */
final class IvxvElection implements Election {
    private final Evidence evidence;
    private final Inventory inventory;
    private final List<Sessions.Found> sessions;
    private Optional<KeyFiles> keys = Optional.empty();
    private Optional<MixStage.Proof> mixProof = Optional.empty();

    IvxvElection(Evidence evidence, Inventory inventory, List<Sessions.Found> sessions) {
        this.evidence = evidence;
        this.inventory = inventory;
        this.sessions = sessions;
    }

    @Override
    public void survey(Audit audit) {
        audit.declare(Ivxv.CHECKS);
        audit.declare(Stage.BALLOT_BOX);
        inventory.assignRoles(audit.dossier());
        Verificatum.warnOfSecrets(evidence, audit);
        keys = audit.read(Stage.SETUP, () -> Optional.of(KeyFiles.survey(inventory, audit)));
        Exports.survey(evidence, audit);
        mixProof = audit.read(Stage.SHUFFLE, () -> MixStage.survey(audit, inventory, sessions));

        Message office = Message.of("ivxv.holder.office");
        if (inventory.records(false).isEmpty()) {
            audit.missing(Stage.DECRYPTION, Message.of("ivxv.missing.records"), office);
            audit.missing(Stage.TALLY, Message.of("ivxv.missing.records"), office);
        }
        if (!inventory.has(Role.BOX)) {
            audit.missing(Stage.TALLY, Message.of("ivxv.missing.box"), office);
        }
        if (!inventory.has(Role.CHOICES)) {
            audit.missing(Stage.TALLY, Message.of("ivxv.missing.choices"), Message.of("ivxv.holder.public"));
        }
        if (!inventory.has(Role.TALLY)) {
            audit.missing(Stage.TALLY, Message.of("ivxv.missing.tally"), office);
        }
    }

    @Override
    public void verify(Audit audit, Arithmetic arithmetic) {
        keys.filter(files -> !files.copies().isEmpty())
                .flatMap(files -> audit.<Groundwork<?>>read(
                        Stage.SETUP,
                        () -> Optional.of(new SetupStage(audit, inventory, files)
                                .verify(files.copies().getFirst().key(), arithmetic))))
                .ifPresent(this::verify);
    }

    private <E> void verify(Groundwork<E> ground) {
        Audit audit = ground.audit();
        Boxes boxes = ground.boxes();
        boxes.decrypted().box().ifPresent(box -> audit.dossier().addBallots(box.size()));
        audit.assume(Stage.SETUP, Message.of("ivxv.assumed.box"));
        if (ground.choices().isPresent()) {
            audit.assume(Stage.SETUP, Message.of("ivxv.assumed.lists"));
        }

        Provenance processing = ground.provenance(Stage.PROCESSING);
        processing.check(boxes.anonymised().own());
        processing.finish();

        if (audit.covers(Stage.SHUFFLE)) {
            audit.attempt(Stage.SHUFFLE, () -> new MixStage<>(ground).verify(mixProof, evidence.scratch()));
        }
        if (audit.covers(Stage.DECRYPTION) || audit.covers(Stage.TALLY)) {
            decryptAndTally(ground);
        }
    }

    private <E> void decryptAndTally(Groundwork<E> ground) {
        Audit audit = ground.audit();
        Provenance decryption = ground.provenance(Stage.DECRYPTION);
        Provenance tally = ground.provenance(Stage.TALLY);
        // The tally rests on the records, so it answers for them when decryption is out of scope.
        boolean decrypting = audit.covers(Stage.DECRYPTION);
        Optional<DecryptionStage.Counted> counted = audit.read(
                decrypting ? Stage.DECRYPTION : Stage.TALLY,
                () -> new DecryptionStage<>(ground, !sessions.isEmpty()).verify(decrypting ? decryption : tally));
        decryption.finish();
        if (!decrypting) {
            audit.assume(Stage.TALLY, Message.of("ivxv.assumed.decryption"));
        }
        if (audit.covers(Stage.TALLY)) {
            new TallyStage(ground).verify(counted, tally);
            tally.finish();
        }
    }

    @Override
    public Message claim() {
        return Message.of("ivxv.claim");
    }
}
