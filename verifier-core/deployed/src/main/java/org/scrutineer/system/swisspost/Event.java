package org.scrutineer.system.swisspost;

import static org.scrutineer.system.swisspost.EventCheck.SETUP_SIGNED_CONFIGURATION;
import static org.scrutineer.system.swisspost.EventCheck.TALLY_SIGNED_RESULT;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Election;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Roles;

/** One election event, from the canton's configuration to the result file. {@link #verify} shows the chain. */
final class Event implements Election {
    static final Message HOLDER = Message.of("swiss-post.holder");
    static final List<Stage> STAGES =
            List.of(Stage.SETUP, Stage.BALLOT_BOX, Stage.BALLOT_PROOFS, Stage.SHUFFLE, Stage.DECRYPTION, Stage.TALLY);

    private final Roles<Role> files;
    private final Evidence evidence;
    private Optional<Surveyed> surveyed = Optional.empty();

    private record Surveyed(Certificates certificates, Optional<KeyFile> keys, Optional<Context> context) {}

    Event(Roles<Role> files, Evidence evidence) {
        this.files = files;
        this.evidence = evidence;
    }

    @Override
    public List<String> otherSystemIds() {
        return List.of(SwissPostMix.ID);
    }

    @Override
    public void survey(Audit audit) {
        files.register(audit);
        audit.declare(new SwissPost().checks());
        audit.facts().reword(Stage.SETUP, Stage.BALLOT_BOX, Stage.BALLOT_PROOFS);
        Certificates certificates = new Certificates(
                audit,
                evidence.files().stream()
                        .filter(file -> !audit.facts().files().contains(file))
                        .toList());
        audit.assume(Stage.SETUP, Message.of("swiss-post.assumed.cards"));
        audit.assume(Stage.BALLOT_BOX, Message.of("swiss-post.assumed.confirmed"));
        audit.assume(Stage.BALLOT_PROOFS, Message.of("swiss-post.assumed.portal"));
        expectFiles(audit);
        surveyed = audit.read(Stage.SETUP, () -> {
            files.all(Role.MANIFEST).forEach(Payloads::requireSupported);
            files.all(Role.CONFIGURATION).forEach(file -> Role.root(file).ifPresent(Configuration::requireSupported));
            Optional<KeyFile> keys =
                    audit.read(Stage.SETUP, () -> files.oneJson(Role.KEYS).map(KeyFile::read));
            Optional<Context> context =
                    audit.read(Stage.SETUP, () -> files.oneJson(Role.CONTEXT).map(Context::read));
            keys.ifPresentOrElse(
                    file -> file.pinned(audit),
                    () -> context.ifPresent(known ->
                            audit.pins().election(known.place(), known.payload().event())));
            return Optional.of(new Surveyed(certificates, keys, context));
        });
        surveyed.flatMap(Surveyed::context)
                .ifPresentOrElse(
                        context -> files.subject(audit, Role.RESULT, "eCH-0222_v3-0_" + context.seed() + ".xml"),
                        () -> audit.facts().subject(files.all(Role.RESULT), name -> name.startsWith("eCH-0222_")));
    }

    private void expectFiles(Audit audit) {
        STAGES.forEach(stage -> files.expect(audit, stage, Role.KEYS));
        STAGES.forEach(stage -> files.expect(audit, stage, Role.CONTEXT));
        Stream.of(Stage.SETUP, Stage.TALLY).forEach(stage -> files.expect(audit, stage, Role.CONFIGURATION));
        Stream.of(Stage.BALLOT_BOX, Stage.BALLOT_PROOFS, Stage.SHUFFLE)
                .forEach(stage -> files.expect(audit, stage, Role.BOX));
        Stream.of(Stage.SHUFFLE, Stage.DECRYPTION, Stage.TALLY).forEach(stage -> files.expect(audit, stage, Role.STEP));
        files.expect(audit, Stage.TALLY, Role.DECODED);
        files.expect(audit, Stage.TALLY, Role.RESULT);
    }

    @Override
    public void verify(Audit audit, Arithmetic arithmetic) {
        surveyed.ifPresent(known -> verify(audit, arithmetic, known));
    }

    private void verify(Audit audit, Arithmetic arithmetic, Surveyed known) {
        Signatures signatures = new Signatures(audit, known.certificates());
        Optional<Configuration> configuration =
                audit.read(Stage.SETUP, () -> files.one(Role.CONFIGURATION).map(Configuration::read));
        configuration.ifPresent(
                read -> signatures.verify(SETUP_SIGNED_CONFIGURATION, read.file(), read.signature(), Signer.CANTON));
        Payloads payloads = new Payloads(audit, files, Role.NODE_KEYS, Role.CARDS, Role.BOX, Role.STEP, Role.DECODED);
        List<Payload> all = Stream.of(
                        known.keys().map(KeyFile::payload).stream(),
                        known.context().map(Context::payload).stream(),
                        payloads.all().stream())
                .flatMap(some -> some)
                .toList();
        all.forEach(payload -> warnOfName(audit, payload));
        signatures.verify(all, arithmetic.workers());

        SetupStage.Basis basis = new SetupStage(audit, payloads, known.keys())
                .verify(known.context(), configuration, arithmetic, evidence.scratch());
        basis.context().ifPresent(context -> Facts.ofEvent(audit, context, configuration));
        audit.attempt(Stage.SETUP, () -> Facts.ofArchives(audit));
        List<Box> boxes = new Boxes(audit, payloads, files).placed(basis.context());

        audit.ballots().watch();
        if (audit.covers(Stage.BALLOT_BOX)) {
            new BallotBoxStage(audit, basis.cards()).verify(boxes);
        }
        if (audit.covers(Stage.BALLOT_PROOFS) && basis.context().isPresent()) {
            basis.setup()
                    .ifPresent(setup -> basis.codeKey()
                            .ifPresent(codeKey ->
                                    new ProofStage(setup, codeKey, basis.cards()).verify(boxes, arithmetic)));
        }
        if (!audit.focus().isOn()) {
            new VoteLedger(audit, basis.context()).list(boxes);
        }
        if (audit.covers(Stage.SHUFFLE) || audit.covers(Stage.DECRYPTION)) {
            basis.setup().ifPresent(setup -> verifyMix(setup, boxes));
        }
        if (audit.covers(Stage.TALLY)) {
            verifyTally(audit, basis, boxes, configuration, signatures);
        }
    }

    /** The copies of a box are compared in the stage ballot-box, so the mix starts from one of them. */
    private static void verifyMix(Setup setup, List<Box> boxes) {
        Audit audit = setup.audit();
        Chains chains = new Chains(setup);
        for (Box box : boxes) {
            Optional<Votes> votes = audit.covers(Stage.SHUFFLE)
                    ? audit.read(
                            Stage.SHUFFLE,
                            () -> Votes.agreed(setup, box.votes().stream().toList()))
                    : Optional.empty();
            audit.attempt(Stage.SHUFFLE, () -> chains.follow(box, votes));
        }
        chains.close(boxes.size());
    }

    private void verifyTally(
            Audit audit,
            SetupStage.Basis basis,
            List<Box> boxes,
            Optional<Configuration> configuration,
            Signatures signatures) {
        Optional<ResultFile> result =
                audit.read(Stage.TALLY, () -> files.one(Role.RESULT).map(ResultFile::read));
        result.ifPresent(
                read -> signatures.verify(TALLY_SIGNED_RESULT, read.file(), read.signature(), Signer.SDM_TALLY));
        List<Count> counts = basis.setting()
                .map(setting -> new DecodingStage(setting).verify(boxes, configuration))
                .orElse(List.of());
        configuration.ifPresent(known -> result.ifPresent(read -> new ResultChecks(audit, known, read).verify(counts)));
        basis.context().ifPresent(context -> Facts.ofCount(audit, context, counts, result));
    }

    /** A payload signs what it is, so a name that says otherwise changes nothing. */
    private static void warnOfName(Audit audit, Payload payload) {
        EvidenceFile file = payload.file();
        boolean otherName = Stream.of(Role.values()).anyMatch(role -> role.names(file))
                && !file.name().equalsIgnoreCase(payload.usualName());
        boolean otherFolder = !payload.owner().isEmpty()
                && file.folder().matches("(?s)(.*/)?\\p{XDigit}{32}/")
                && !file.folder().endsWith(payload.owner() + "/");
        if (otherName || otherFolder) {
            String usual = (payload.owner().isEmpty() ? "" : payload.owner() + "/") + payload.usualName();
            audit.warn(Stage.SETUP, payload.place(), Message.of("swiss-post.other-name", usual));
        }
    }

    @Override
    public boolean hasUsualName(EvidenceFile file) {
        return Stream.of(Role.values()).anyMatch(role -> role.names(file));
    }

    @Override
    public Message claim() {
        return Message.of("swiss-post.claim");
    }
}
