package org.scrutineer.system.ivxv;

import java.util.List;
import java.util.function.BiConsumer;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.ivxv.ballotbox.AcceptedBallots;
import org.scrutineer.system.ivxv.files.Inventory;
import org.scrutineer.system.ivxv.files.IvxvFiles;
import org.scrutineer.system.ivxv.files.Need;
import org.scrutineer.system.ivxv.files.Role;
import org.scrutineer.system.ivxv.setup.VerifiedSetup;

/** Which stages cannot pass without each piece of evidence, and whom to ask for it. */
final class MissingEvidence implements Need.Listener {
    private final Audit audit;
    private final IvxvFiles files;

    MissingEvidence(Audit audit, IvxvFiles files) {
        this.audit = audit;
        this.files = files;
    }

    private List<Stage> stagesThatHave(Need need) {
        return switch (need) {
            case KEY -> List.of(Stage.SETUP, Stage.PROCESSING);
            case KEY_OF_VOTER_LISTS -> List.of(Stage.SETUP);
            case CONFIDENTIAL_PART, EXPORT, INPUT_OF_PROCESSOR, FIRST_BOX, SIGNED_DISTRICTS, SIGNED_PROOF_PARAMETERS ->
                ofAcceptedBallots();
            case REGISTRATION, CHECKSUM_OF_BALLOT_BOX -> List.of(Stage.BALLOT_BOX);
            case REVOCATION_LIST, LATER_STEP -> List.of(Stage.PROCESSING);
            case PROOF_PARAMETERS -> List.of(Stage.BALLOT_PROOFS, Stage.DECRYPTION, Stage.TALLY);
            case PROOF_OF_MIX -> List.of(Stage.SHUFFLE);
            case SHUFFLED_BOX, DECRYPTION_PROOFS -> List.of(Stage.DECRYPTION, Stage.TALLY);
            case DECRYPTED_BOX, CHOICES, TALLY -> List.of(Stage.TALLY);
        };
    }

    private static String holder(Need need) {
        return switch (need) {
            case KEY, SIGNED_DISTRICTS, SIGNED_PROOF_PARAMETERS, PROOF_PARAMETERS, CHOICES -> "ivxv.holder.public";
            case CONFIDENTIAL_PART,
                    EXPORT,
                    KEY_OF_VOTER_LISTS,
                    INPUT_OF_PROCESSOR,
                    CHECKSUM_OF_BALLOT_BOX,
                    REVOCATION_LIST -> "ivxv.holder.confidential";
            case REGISTRATION -> "ivxv.holder.registration";
            case FIRST_BOX, LATER_STEP -> "ivxv.holder.processor";
            case PROOF_OF_MIX, SHUFFLED_BOX, DECRYPTION_PROOFS, DECRYPTED_BOX, TALLY -> "ivxv.holder.office";
        };
    }

    /** The stages that speak of the accepted ballots. */
    private List<Stage> ofAcceptedBallots() {
        return files.proofParameters().copies().isEmpty()
                ? List.of(Stage.BALLOT_BOX, Stage.PROCESSING)
                : List.of(Stage.BALLOT_BOX, Stage.BALLOT_PROOFS, Stage.PROCESSING);
    }

    @Override
    public void lacks(Need need, Message what) {
        if (need == Need.PROOF_PARAMETERS) {
            audit.declare(Stage.BALLOT_PROOFS);
        }
        if (need == Need.CONFIDENTIAL_PART) {
            ofAcceptedBallots().forEach(audit.facts()::withheld);
        }
        stagesThatHave(need).forEach(stage -> audit.missing(stage, what, Message.of(holder(need))));
    }

    /** Reports what a look at the package shows to be absent. */
    void reportFiles() {
        Inventory inventory = files.inventory();
        audit.facts().confidential(ofAcceptedBallots());
        expect(inventory.hasKey(), Need.KEY, "key");
        files.exportFiles().absent().forEach(absent -> lacks(absent.need(), absent.what()));
        if (files.exportFiles().namesProofParameters()) {
            files.proofParameters().require(this);
        }
        expect(files.hasMix(), Need.PROOF_OF_MIX, "mix");
        expect(!inventory.records(false).isEmpty(), Need.DECRYPTION_PROOFS, "records");
        expect(inventory.has(Role.BOX), Need.DECRYPTED_BOX, "box");
        expect(inventory.has(Role.CHOICES), Need.CHOICES, "choices");
        expect(inventory.has(Role.TALLY), Need.TALLY, "tally");
    }

    private void expect(boolean present, Need need, String what) {
        if (!present) {
            lacks(need, Message.of("ivxv.missing." + what));
        }
    }

    /** Observers are given bare lists. A claim that starts at the export cannot rest on a list that nobody signed. */
    void reportUnsigned(VerifiedSetup setup) {
        boolean hasExport = files.exportFiles().export().isPresent();
        List<EvidenceFile> choices = files.inventory().files(Role.CHOICES);
        // An earlier report that had the signed list vouches for any copy, since the join compares the two.
        boolean needsSignedChoices = audit.isTaken(Stage.BALLOT_BOX)
                ? !choices.isEmpty()
                        && !setup.containers().signOneOf(choices)
                        && !audit.wasSeenEarlier(
                                Stage.BALLOT_BOX, Role.CHOICES.describe(), Message.of("export.role.choices"))
                : audit.covers(Stage.BALLOT_BOX) && hasExport && areBare(choices);
        BiConsumer<Need, Message> unsigned = (need, role) -> lacks(need, Message.of("ivxv.missing.signed", role));
        if (needsSignedChoices) {
            unsigned.accept(Need.CHOICES, Role.CHOICES.describe());
        }
        if (!hasExport) {
            return;
        }
        if (areBare(files.proofParameters().copies())) {
            unsigned.accept(Need.SIGNED_PROOF_PARAMETERS, Message.of("ballot-proofs.role.parameters"));
        }
        expect(!setup.boxes().anonymised().used().isEmpty(), Need.LATER_STEP, "anonymised");
    }

    private boolean areBare(List<EvidenceFile> copies) {
        return !copies.isEmpty()
                && copies.stream().allMatch(file -> files.inputs().holding(file).isEmpty());
    }

    /**
     * The later stages speak of the accepted ballots, and must not pass alone on ballots that {@code ballot-box} would
     * object to. Where that stage is reported, {@code processing} need not repeat its objections.
     */
    void passOn(AcceptedBallots accepted) {
        for (Stage stage : ofAcceptedBallots()) {
            if (!accepted.isEstablished()) {
                audit.hold(stage);
            }
            if (stage == Stage.BALLOT_PROOFS || !audit.covers(Stage.BALLOT_BOX)) {
                accepted.objections().forEach(why -> audit.doubt(stage, Place.NOWHERE, why));
            }
        }
    }
}
