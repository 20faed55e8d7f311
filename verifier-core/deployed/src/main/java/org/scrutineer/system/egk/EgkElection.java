package org.scrutineer.system.egk;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.encoding.Spool;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.parallel.Workers;
import org.scrutineer.system.shared.Roles;
import org.scrutineer.system.shared.Rows;

/** One election record, from its files to its stages. */
final class EgkElection implements Election {
    private final Roles<Role> files;
    private final Scratch scratch;
    private Optional<SetupStage.Papers> papers = Optional.empty();
    private Optional<EvidenceFile> keys = Optional.empty();
    private List<MixFiles> mixes = List.of();

    EgkElection(Roles<Role> files, Scratch scratch) {
        this.files = files;
        this.scratch = scratch;
    }

    @Override
    public void survey(Audit audit) {
        files.register(audit);
        files.subject(audit, Role.TALLY, "tally.json");
        audit.facts().reword(Stage.BALLOT_PROOFS, Stage.DECRYPTION);
        audit.declare(EgkCheck.values(), Stage.SETUP, Stage.BALLOT_PROOFS, Stage.DECRYPTION, Stage.TALLY);
        audit.assume(Stage.SETUP, Message.of("egk.assumed.voters"));
        audit.assume(Stage.BALLOT_PROOFS, Message.of("egk.assumed.codes"));
        files.expect(audit, Stage.SETUP, Role.KEYS);
        files.expect(audit, Stage.BALLOT_PROOFS, Role.BALLOT);
        files.expect(audit, Stage.DECRYPTION, Role.TALLY);
        files.expect(audit, Stage.TALLY, Role.TALLY);
        files.expect(audit, Stage.TALLY, Role.ENCRYPTED_TALLY);
        if (MixFiles.any(files) || files.has(Role.SERIALS)) {
            audit.declare(EgkCheck.values(), Stage.SHUFFLE);
            audit.attempt(Stage.SHUFFLE, () -> surveyMixes(audit));
        }
        audit.attempt(Stage.SETUP, () -> surveySetup(audit));
    }

    private void surveyMixes(Audit audit) {
        mixes = MixFiles.find(files);
        if (mixes.isEmpty()) {
            audit.missing(Stage.SHUFFLE, Message.of("egk.mix.first"), Message.of("egk.holder"));
        }
        mixes.forEach(mix -> mix.lack()
                .ifPresent(role -> audit.missing(
                        Stage.SHUFFLE,
                        Message.of("egk.mix.lacks", files.name(role), mix.folder()),
                        Message.of("egk.holder"))));
    }

    private void surveySetup(Audit audit) {
        EvidenceFile config = files.requiredJson(Role.CONFIG, "election_config.json");
        EvidenceFile constants = files.requiredJson(Role.CONSTANTS, "constants.json");
        EvidenceFile manifest = files.required(Role.MANIFEST, "manifest.json");
        var read = new SetupStage.Papers(
                constants,
                JsonTree.read(constants),
                config,
                Config.read(JsonTree.read(config)),
                manifest,
                ManifestFile.read(JsonTree.record(manifest.path(), manifest.content())));
        keys = files.oneJson(Role.KEYS);
        List<Digest> hashes = new ArrayList<>();
        keys.ifPresent(file -> {
            JsonTree json = JsonTree.record(file.path(), file.content());
            Digest id = Suite.hash(json, "extended_base_hash");
            hashes.add(id);
            audit.facts()
                    .fingerprint(new Fingerprint(
                            "election",
                            Message.of("egk.fingerprint"),
                            id.hex(),
                            audit.pins().expectsElection(id)));
            audit.pins().key(Place.of(file), Digest.of(json.base64("joint_public_key")));
        });
        audit.pins().electionOrHash(Place.of(manifest), read.manifest().scope(), hashes);
        papers = Optional.of(read);
    }

    @Override
    public void verify(Audit audit, Arithmetic arithmetic) {
        papers.flatMap(read -> audit.read(Stage.SETUP, () -> setUp(audit, read, arithmetic)))
                .ifPresent(this::verify);
        if (keys.isEmpty()
                || !files.has(Role.BALLOT)
                || mixes.stream().anyMatch(mix -> mix.lack().isPresent())) {
            refuseGarbled(audit);
        }
    }

    /** Where a file is absent, those that depend on it are not checked. They must still be JSON. */
    private void refuseGarbled(Audit audit) {
        Stream.of(Role.values())
                .filter(role -> role != Role.MIX_BINARY_ROWS)
                .flatMap(role -> files.all(role).stream())
                .forEach(file -> audit.attempt(
                        Stage.SETUP,
                        () -> JsonReader.read(file, json -> {
                            json.skip();
                            return file;
                        })));
    }

    private Optional<Setup<?>> setUp(Audit audit, SetupStage.Papers read, Arithmetic arithmetic) {
        Suite<?> suite = Suite.named(read.constants(), read.constantsFile());
        return new SetupStage<>(audit, suite, read, arithmetic).verify(keys).map(setup -> setup);
    }

    private <E> void verify(Setup<E> setup) {
        Audit audit = setup.audit();
        if (Stream.of(Stage.BALLOT_PROOFS, Stage.SHUFFLE, Stage.DECRYPTION, Stage.TALLY)
                .noneMatch(audit::covers)) {
            return;
        }
        boolean mixing = !mixes.isEmpty()
                && (audit.covers(Stage.SHUFFLE) || (audit.covers(Stage.DECRYPTION) && files.has(Role.SERIALS)));
        Optional<Box<E>> box = audit.read(Stage.BALLOT_PROOFS, () -> ballots(setup, mixing));
        Optional<Rows<E>> mixed = box.filter(ballots -> mixing)
                .flatMap(ballots ->
                        audit.read(Stage.SHUFFLE, () -> new ShuffleStage<>(setup, ballots, scratch).verify(mixes)));
        Optional<TallyStage.Encrypted<E>> encrypted = audit.read(
                Stage.TALLY,
                () -> files.oneJson(Role.ENCRYPTED_TALLY).map(file -> TallyStage.Encrypted.read(file, setup)));
        Optional<Counts<E>> tally = audit.read(
                audit.firstCovered(Stage.DECRYPTION, Stage.TALLY),
                () -> files.oneJson(Role.TALLY)
                        .map(file -> setup.admission()
                                .one(
                                        EgkCheck.DECRYPTION_ELEMENTS,
                                        Place.of(file),
                                        decoder -> Counts.decrypted(file, decoder))));
        if (audit.covers(Stage.DECRYPTION)) {
            new DecryptionStage<>(setup, files, box, mixed).verify(encrypted.map(TallyStage.Encrypted::counts), tally);
        }
        if (audit.covers(Stage.TALLY)) {
            new TallyStage<>(setup, box).verify(encrypted, tally);
        }
    }

    /** Empty unless there are ballots, and each could be read. */
    private <E> Optional<Box<E>> ballots(Setup<E> setup, boolean mixing) {
        Workers workers = setup.engine().workers();
        List<EvidenceFile> ballots = files.distinct(Role.BALLOT, workers);
        Box<E> box = new Box<>(
                setup.group(),
                setup.audit().covers(Stage.TALLY),
                mixing ? Optional.of(new Spool<>(setup.group(), scratch)) : Optional.empty());
        boolean whole = !ballots.isEmpty() && new BallotStage<>(setup, box).verify(ballots, files.all(Role.CHAIN));
        return whole ? Optional.of(box) : Optional.empty();
    }

    @Override
    public boolean hasUsualName(EvidenceFile file) {
        return Stream.of(Role.values()).anyMatch(role -> role.names(file));
    }

    @Override
    public Message claim() {
        return Message.of(mixes.isEmpty() ? "egk.claim" : "egk.claim.mixed", mixes.size());
    }
}
