package org.scrutineer.system.ivxv;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Joints;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.ivxv.files.ExportCheck;
import org.scrutineer.system.ivxv.files.Role;

/** Where IVXV's chain may be cut: at the export, at the two boxes, and at the decryption proofs. */
final class IvxvJoints implements Joints {
    private static final Message EXPORT = Message.of("export.role.export");
    private static final Message PROOF_PARAMETERS = Message.of("ballot-proofs.role.parameters");
    private static final Message SHUFFLED_BOX = Message.of("ivxv.role.shuffled-box");
    private static final Set<Stage> OF_EXPORT = EnumSet.of(Stage.BALLOT_BOX, Stage.BALLOT_PROOFS, Stage.PROCESSING);

    @Override
    public List<Handover> handovers() {
        return List.of(
                new Handover(Stage.BALLOT_BOX, Stage.BALLOT_PROOFS, EXPORT),
                new Handover(Stage.BALLOT_BOX, Stage.PROCESSING, EXPORT),
                new Handover(Stage.BALLOT_PROOFS, Stage.PROCESSING, EXPORT),
                new Handover(Stage.BALLOT_PROOFS, Stage.TALLY, PROOF_PARAMETERS),
                new Handover(Stage.PROCESSING, Stage.SHUFFLE, Role.BOX.describe()),
                new Handover(Stage.SHUFFLE, Stage.DECRYPTION, SHUFFLED_BOX),
                new Handover(Stage.DECRYPTION, Stage.TALLY, SHUFFLED_BOX),
                new Handover(Stage.DECRYPTION, Stage.TALLY, Role.RECORDS.describe()));
    }

    /** A role that is not named here bears on every stage. */
    @Override
    public boolean bearsOn(Message role, Stage stage) {
        boolean ofExport = OF_EXPORT.contains(stage);
        return switch (role.key()) {
            case "ivxv.role.key",
                    "ivxv.role.key-certificate",
                    "ivxv.role.signing-certificate",
                    "ivxv.role.checksum",
                    "ivxv.role.tally",
                    "ivxv.role.plain",
                    "ivxv.role.signature",
                    "export.role.checksum",
                    "export.role.choices",
                    "export.role.districts",
                    "export.role.proof-parameters",
                    "export.role.trust-root" -> false;
            case "ivxv.role.districts", "ballot-proofs.role.parameters" -> ofExport || stage == Stage.DECRYPTION;
            case "ivxv.role.box" -> stage == Stage.PROCESSING || stage == Stage.SHUFFLE;
            case "ivxv.role.shuffled-box" -> stage == Stage.SHUFFLE || stage == Stage.DECRYPTION;
            case "ivxv.role.choices", "ivxv.role.records", "ivxv.role.records-invalid", "ivxv.role.invalid-list" ->
                stage == Stage.DECRYPTION;
            case String key when key.startsWith("verificatum.") -> stage == Stage.SHUFFLE;
            case String key when key.startsWith("export.") -> ofExport;
            default -> true;
        };
    }

    @Override
    public boolean isSingle(Message role) {
        return Set.of(
                        EXPORT,
                        PROOF_PARAMETERS,
                        SHUFFLED_BOX,
                        Role.BOX.describe(),
                        Role.CHOICES.describe(),
                        Role.DISTRICTS.describe())
                .contains(role);
    }

    @Override
    public boolean mayBeRenamed(Message role) {
        return role.key().startsWith("ivxv.role.records");
    }

    /** The office decrypts twice, and two steps of the processor write a list of voters and, in 2023, a log of one name. */
    @Override
    public boolean hasNamesakes(Message role) {
        return Set.of(
                        "ivxv.role.invalid-list",
                        "ivxv.role.plain",
                        "ivxv.role.signature",
                        "ivxv.role.checksum",
                        "export.role.voters",
                        "export.role.log")
                .contains(role.key());
    }

    /** A log needs its box only if, as in 2023, its name does not tell the step. */
    @Override
    public Set<Message> placedBy(Message role, String name) {
        Set<Message> boxes = Set.of(Message.of("export.role.box"), Role.BOX.describe());
        return switch (role.key()) {
            case "ivxv.role.invalid-list" -> Set.of(Role.RECORDS.describe());
            case "export.role.voters" -> boxes;
            case "export.role.log" -> name.matches("(?s).*(?<!\\.squash|\\.revoke)\\.log2") ? boxes : Set.of();
            default -> Set.of();
        };
    }

    /** Processing judges every record again, perhaps under other inputs, and all that this finds must be reported. */
    @Override
    public boolean canTake(Stage stage, Set<Stage> given) {
        return !OF_EXPORT.contains(stage) || given.contains(Stage.PROCESSING);
    }

    /** The first release took any trust root's word that a voter had signed. */
    @Override
    public List<Check> indispensable(Stage stage) {
        return OF_EXPORT.contains(stage) ? List.of(ExportCheck.BALLOT_BOX_AUTHORITIES) : List.of();
    }
}
