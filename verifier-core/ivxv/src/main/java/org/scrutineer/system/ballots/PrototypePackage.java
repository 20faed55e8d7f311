package org.scrutineer.system.ballots;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.Der;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/**
 * Ballots of the authors' prototype, one in each file. Its equations are checked, but its challenges do not cover the
 * statement, so the stage never passes.
 */
final class PrototypePackage implements Election {
    private static final List<String> PROOFS = List.of("lbProof", "ubProof", "voteProof");

    private final List<EvidenceFile> files;

    PrototypePackage(List<EvidenceFile> files) {
        this.files = files;
    }

    /** The ballots in the order of their names, and any JSON file beside them that is too garbled to tell. */
    static List<EvidenceFile> among(List<EvidenceFile> all) {
        Set<EvidenceFile> ballots = all.stream()
                .filter(file -> !Collections.disjoint(JsonKeys.glance(file).keySet(), PROOFS))
                .collect(Collectors.toSet());
        Set<String> folders = ballots.stream().map(EvidenceFile::folder).collect(Collectors.toSet());
        return all.stream()
                .filter(file -> ballots.contains(file)
                        || (folders.contains(file.folder()) && file.name().endsWith(".json") && mayBeBallot(file)))
                .toList();
    }

    /** Whether the file is anything but a whole JSON object with members, none of them a ballot's. */
    private static boolean mayBeBallot(EvidenceFile file) {
        try {
            Set<String> keys = JsonReader.read(
                            file.path(),
                            file.content(),
                            json -> json.map(() -> {
                                json.skip();
                                return true;
                            }))
                    .keySet();
            return keys.isEmpty() || keys.contains("ballot") || !Collections.disjoint(keys, PROOFS);
        } catch (UnreadableException e) {
            return true;
        }
    }

    @Override
    public void survey(Audit audit) {
        audit.declare(BallotCheck.ofPrototype());
        files.forEach(file -> audit.facts().role(file, Message.of("ballot-proofs.role.prototype")));
        audit.doubt(Stage.BALLOT_PROOFS, Place.NOWHERE, Message.of("ballot-proofs.prototype.unbound"));
        audit.doubt(Stage.SETUP, Place.of(files.getFirst()), Message.of("ballot-proofs.prototype.no-setup"));
        audit.attempt(Stage.SETUP, () -> {
            PrototypeStatement first = new PrototypeStatement(JsonTree.read(files.getFirst()));
            audit.pins().key(Place.of(files.getFirst()), Digest.of(Der.integer(first.pk())));
            String key = first.pk().toString();
            audit.assume(
                    Stage.SETUP,
                    Message.of("ballot-proofs.prototype.assumed", first.curve().name(), first.lo(), first.hi(), key));
        });
    }

    @Override
    public void verify(Audit audit, Arithmetic arithmetic) {
        audit.facts().addBallots(files.size());
        if (!audit.covers(Stage.BALLOT_PROOFS)) {
            return;
        }
        audit.begin(Stage.BALLOT_PROOFS, files.size(), (double) files.size() * PrototypeBallot.TERMS);
        audit.attempt(Stage.BALLOT_PROOFS, () -> {
            PrototypeStatement first = new PrototypeStatement(JsonTree.read(files.getFirst()));
            PrototypeBallot.Context context = PrototypeBallot.Context.of(first, arithmetic);
            List<Consumer<Audit>> outcomes = arithmetic.workers().map(files.size(), i -> check(i, context));
            audit.ballots().watch();
            outcomes.forEach(outcome -> outcome.accept(audit));
            BallotCheck.ofPrototype().forEach(check -> audit.complete(check, files.size()));
            // Equations that hold show nothing here, so no ballot is known to be good.
            for (int i = 0; i < files.size(); i++) {
                audit.ballots()
                        .enterUndecided(
                                Place.of(files.get(i), i),
                                Optional.of(files.get(i).sha256()));
            }
            audit.ballots().end();
        });
    }

    /** What to tell the audit about one ballot. */
    private Consumer<Audit> check(int index, PrototypeBallot.Context context) {
        EvidenceFile file = files.get(index);
        try {
            List<Fault> faults = PrototypeBallot.faults(JsonTree.read(file), context);
            return audit -> {
                PrototypeBallot.offer(audit.focus(), Place.of(file, index), () -> JsonTree.read(file), context, faults);
                faults.forEach(fault -> audit.fail(fault.check(), Place.of(file, index), fault.reason()));
            };
        } catch (UnreadableException e) {
            return audit -> audit.unreadable(Stage.BALLOT_PROOFS, e);
        }
    }

    @Override
    public Message claim() {
        return Message.of("ballot-proofs.prototype.unbound");
    }
}
