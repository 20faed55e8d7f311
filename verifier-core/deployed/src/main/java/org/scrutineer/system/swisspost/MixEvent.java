package org.scrutineer.system.swisspost;

import static org.scrutineer.system.swisspost.SwissCheck.SHUFFLE_NODES;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Roles;

/** The shuffles and decryptions of one election event, in a package that holds nothing else of it. */
final class MixEvent implements Election {
    private static final List<Stage> CHECKED = List.of(Stage.SETUP, Stage.SHUFFLE, Stage.DECRYPTION);

    private final Roles<Role> files;
    private final Scratch scratch;
    private Optional<KeyFile> keys = Optional.empty();

    MixEvent(Roles<Role> files, Scratch scratch) {
        this.files = files;
        this.scratch = scratch;
    }

    @Override
    public void survey(Audit audit) {
        files.register(audit);
        audit.facts()
                .subject(
                        files.all(Role.STEP).stream()
                                .filter(Role::hasPlaintexts)
                                .toList(),
                        Role.PLAINTEXTS_NAME);
        audit.declare(List.of(SwissCheck.values()));
        for (Stage stage : List.of(Stage.SETUP, Stage.BALLOT_BOX, Stage.BALLOT_PROOFS, Stage.TALLY)) {
            audit.declare(stage);
            audit.doubt(stage, Place.NOWHERE, Message.of("swiss-post-mix.unchecked." + stage.id()));
        }
        audit.assume(Stage.SETUP, Message.of("swiss-post-mix.assumed.origin"));
        audit.assume(Stage.SETUP, Message.of("swiss-post-mix.assumed.boxes"));
        CHECKED.forEach(stage -> files.expect(audit, stage, Role.KEYS));
        Stream.of(Stage.SHUFFLE, Stage.DECRYPTION).forEach(stage -> files.expect(audit, stage, Role.STEP));
        files.expect(audit, Stage.SHUFFLE, Role.BOX);
        keys = audit.read(Stage.SETUP, () -> {
            files.all(Role.MANIFEST).forEach(Payloads::requireSupported);
            return files.one(Role.KEYS).map(KeyFile::read).map(read -> read.pinned(audit));
        });
    }

    @Override
    public void verify(Audit audit, Arithmetic arithmetic) {
        keys.ifPresent(file -> audit.attempt(
                Stage.SETUP,
                () -> Setting.verify(audit, file.payload(), CHECKED, arithmetic, scratch)
                        .ifPresent(setting -> verify(file.payload(), file.verify(setting)))));
    }

    private void verify(Payload keyFile, Setup setup) {
        Audit audit = setup.audit();
        Payloads payloads = new Payloads(audit, files, Role.BOX, Role.STEP);
        payloads.keepEventOf(keyFile);
        audit.close(Stage.SETUP);
        if (!audit.covers(Stage.SHUFFLE) && !audit.covers(Stage.DECRYPTION)) {
            return;
        }
        boolean allPlaced = payloads.areAllPlaced(Role.BOX, Role.STEP);
        List<Box> boxes = Box.all(payloads, Optional.empty());
        Chains chains = new Chains(setup);
        List<Integer> sizes = new ArrayList<>();
        for (Box box : boxes) {
            audit.attempt(Stage.SHUFFLE, () -> {
                SortedMap<Integer, Payload> copies = Payloads.byNode(audit, SHUFFLE_NODES, box.copies());
                if (allPlaced) {
                    box.reportMissingSteps(audit, Stage.SHUFFLE, Stage.DECRYPTION);
                    // One copy is enough to give the first shuffle its input.
                    box.reportMissingCopies(audit, copies.isEmpty() ? Stage.SHUFFLE : Stage.BALLOT_BOX);
                }
                Optional<Votes> votes =
                        audit.read(Stage.SHUFFLE, () -> Votes.agreed(setup, List.copyOf(copies.values())));
                votes.ifPresent(agreed -> sizes.add(agreed.size()));
                chains.follow(box, votes);
            });
        }
        chains.close(allPlaced ? boxes.size() : 0);
        if (allPlaced && sizes.size() == boxes.size()) {
            sizes.forEach(size -> audit.facts().addBallots(size));
        }
    }

    /** Never shown, since no package of this system is verified as a whole. */
    @Override
    public Message claim() {
        return Message.of("swiss-post-mix.claim");
    }
}
