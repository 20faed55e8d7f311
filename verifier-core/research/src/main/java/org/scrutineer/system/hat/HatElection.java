package org.scrutineer.system.hat;

import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.pairing.PairingEngine;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.hat.HatArgument;
import org.scrutineer.system.shared.Roles;

/** One hat shuffle, from its files to its stages. */
final class HatElection implements Election {
    private final Roles<Role> files;
    private final Scratch scratch;
    private Optional<EvidenceFile> crsFile = Optional.empty();

    HatElection(Roles<Role> files, Scratch scratch) {
        this.files = files;
        this.scratch = scratch;
    }

    @Override
    public void survey(Audit audit) {
        files.register(audit);
        files.subject(audit, Role.SHUFFLE, Role.SHUFFLE.usualName());
        audit.declare(HatCheck.values(), Stage.SETUP, Stage.SHUFFLE);
        audit.assume(Stage.SETUP, Message.of("hat-shuffle.assumed.crs"));
        audit.assume(Stage.SETUP, Message.of("pairing.assumed.security"));
        audit.assume(Stage.SHUFFLE, Message.of("hat-shuffle.assumed.input"));
        files.expect(audit, Stage.SETUP, Role.CRS);
        files.expect(audit, Stage.SHUFFLE, Role.SHUFFLE);
        crsFile = audit.read(
                Stage.SETUP,
                () -> files.one(Role.CRS).map(file -> {
                    // A damaged file is no other reference string.
                    JsonReader.read(file.path(), file.peek(), reader -> reader.span(reader::skip));
                    audit.pins().key(Place.of(file), file.sha256());
                    // No check can tell an honest reference string from one whose secrets were kept.
                    audit.doubt(
                            Stage.SETUP,
                            Place.of(file),
                            Message.of("hat-shuffle.no-ceremony", file.sha256().hex()));
                    return file;
                }));
    }

    @Override
    public void verify(Audit audit, Arithmetic arithmetic) {
        PairingEngine engine = new PairingEngine(arithmetic);
        Optional<HatArgument.Crs> crs =
                audit.read(Stage.SETUP, () -> crsFile.map(file -> new SetupStage(audit, engine, scratch).verify(file)));
        if (audit.covers(Stage.SHUFFLE)) {
            audit.attempt(
                    Stage.SHUFFLE,
                    () -> files.one(Role.SHUFFLE)
                            .map(file -> new ShuffleStage(audit, engine, scratch, file))
                            .ifPresent(stage -> crs.ifPresent(stage::verify)));
        }
    }

    @Override
    public Message claim() {
        return Message.of("hat-shuffle.claim");
    }
}
