package org.scrutineer.system.swisspost;

import static org.scrutineer.system.swisspost.EventCheck.BOX_KNOWN;
import static org.scrutineer.system.swisspost.EventCheck.SHUFFLE_KNOWN;
import static org.scrutineer.system.swisspost.EventCheck.TALLY_KNOWN;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Roles;

/** Gives each payload to its ballot box, and says what a box lacks. */
record Boxes(Audit audit, Payloads payloads, Roles<Role> files) {
    List<Box> placed(Optional<Context> context) {
        List<Box> boxes = Box.all(payloads, context);
        if (context.isPresent()) {
            Set<String> known = boxes.stream().map(Box::id).collect(Collectors.toCollection(TreeSet::new));
            verifyKnown(Role.BOX, BOX_KNOWN, known);
            verifyKnown(Role.STEP, SHUFFLE_KNOWN, known);
            verifyKnown(Role.DECODED, TALLY_KNOWN, known);
        }
        holdUnlessPlaced(Role.BOX, Stage.BALLOT_BOX, Stage.BALLOT_PROOFS, Stage.SHUFFLE);
        holdUnlessPlaced(Role.STEP, Stage.SHUFFLE, Stage.DECRYPTION, Stage.TALLY);
        holdUnlessPlaced(Role.DECODED, Stage.TALLY);
        boxes.forEach(this::reportMissing);
        return boxes;
    }

    private void verifyKnown(Role role, Check check, Set<String> known) {
        for (Payload payload : payloads.of(role)) {
            audit.showing(sheet -> sheet.read(
                            "explain.what.value", Focus.in(payload.place(), payload.owner()), Focus.derived(known)))
                    .expect(known.contains(payload.owner()), check, payload.place(), payload.owner());
        }
        audit.finish(check);
    }

    private void holdUnlessPlaced(Role role, Stage... stages) {
        if (!payloads.areAllPlaced(role)) {
            Stream.of(stages).forEach(audit::hold);
        }
    }

    private void reportMissing(Box box) {
        if (box.payloads().isEmpty()
                && Stream.of(Role.BOX, Role.STEP, Role.DECODED).allMatch(this::isTold)) {
            Event.STAGES.stream().skip(1).forEach(stage -> missing(stage, "swiss-post.missing.box", box));
            return;
        }
        if (isTold(Role.BOX)) {
            box.reportMissingCopies(audit, Stage.BALLOT_BOX);
            if (box.copies().isEmpty()) {
                Stream.of(Stage.BALLOT_PROOFS, Stage.SHUFFLE, Stage.TALLY)
                        .forEach(stage -> missing(stage, "swiss-post.missing.votes", box));
            }
        }
        if (isTold(Role.STEP)) {
            box.reportMissingSteps(audit, Stage.SHUFFLE, Stage.DECRYPTION);
            if (box.of(Payload.Kind.FINAL).isEmpty()) {
                missing(Stage.TALLY, "swiss-post.missing.plaintexts", box);
            }
        }
        if (isTold(Role.DECODED) && box.of(Payload.Kind.DECODED).isEmpty()) {
            missing(Stage.TALLY, "swiss-post.missing.decoded", box);
        }
    }

    /** Whether to say for each box what it lacks: not if all lack it, nor if a file that could not be placed may be it. */
    private boolean isTold(Role role) {
        return files.has(role) && payloads.areAllPlaced(role);
    }

    private void missing(Stage stage, String words, Box box) {
        audit.missing(stage, Message.of(words, box.id()), Event.HOLDER);
    }
}
