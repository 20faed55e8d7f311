package org.scrutineer.system.electionguard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.Cipher;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Message;
import org.scrutineer.model.ResultNote;
import org.scrutineer.model.Stage;
import org.scrutineer.parallel.Workers;
import org.scrutineer.system.guard.FilesById;
import org.scrutineer.system.shared.Roles;

/** One election record, from its files to its stages. */
final class ElectionRecord implements Election {
    private static final Comparator<String> BY_BYTES =
            Comparator.comparing(id -> id.getBytes(UTF_8), Arrays::compareUnsigned);
    private static final Pattern LATER_VERSION = Pattern.compile("(?is)(v|eg)?[2-9](\\D.*)?");

    private final Roles<Role> files;
    private final List<EvidenceFile> companions;
    private Optional<SetupStage> setupStage = Optional.empty();

    ElectionRecord(Roles<Role> files, List<EvidenceFile> companions) {
        this.files = files;
        this.companions = companions;
    }

    @Override
    public void survey(Audit audit) {
        files.register(audit);
        files.subject(audit, Role.TALLY, Role.TALLY.usualPlace);
        companions.forEach(audit.facts()::companion);
        audit.facts().reword(Stage.BALLOT_PROOFS);
        audit.facts().reword("egk.stage.", Stage.DECRYPTION);
        audit.declare(List.of(ElectionGuardCheck.values()));
        audit.assume(Stage.SETUP, Message.of("egk.assumed.voters"));
        audit.assume(Stage.SETUP, Message.of("electionguard.assumed.names"));
        audit.facts().resultNote(ResultNote.onNames(Message.of("electionguard.names.unhashed")));
        audit.assume(Stage.BALLOT_PROOFS, Message.of("electionguard.assumed.codes"));
        audit.assume(Stage.TALLY, Message.of("electionguard.assumed.official"));
        files.expect(audit, Stage.BALLOT_PROOFS, Role.BALLOT);
        files.expect(audit, Stage.DECRYPTION, Role.TALLY);
        files.expect(audit, Stage.TALLY, Role.TALLY);
        files.expect(audit, Stage.TALLY, Role.ENCRYPTED_TALLY);
        audit.attempt(Stage.SETUP, () -> surveySetup(audit));
    }

    private void surveySetup(Audit audit) {
        EvidenceFile contextFile = required(Role.CONTEXT);
        Dialect dialect = Dialect.of(required(Role.CONSTANTS));
        EvidenceFile manifestFile = required(Role.MANIFEST);
        JsonTree json = JsonTree.record(manifestFile.path(), manifestFile.content());
        if (isLaterVersion(dialect, json, contextFile)) {
            throw contextFile.unreadable(Message.of("electionguard.later-version"));
        }
        Context context = Context.read(contextFile);
        ManifestFile manifest = new ManifestFile(manifestFile, json, dialect);
        Optional<Digest> id = Dialect.digest(context.extendedHash());
        id.ifPresent(hash -> audit.facts()
                .fingerprint(new Fingerprint(
                        "election",
                        Message.of("egk.fingerprint"),
                        hash.hex(),
                        audit.pins().expectsElection(hash))));
        audit.pins().key(context.place(), Digest.of(dialect.group().pack(context.key())));
        audit.pins()
                .electionOrHash(
                        manifest.place(),
                        manifest.manifest().scope(),
                        id.stream().toList());
        audit.facts()
                .fingerprint(new Fingerprint(
                        "manifest",
                        Message.of("electionguard.fingerprint.manifest"),
                        manifestFile.sha256().hex(),
                        false));
        audit.note(Stage.SETUP, Place.NOWHERE, Message.of("electionguard.version", dialect.isFirst() ? "1.x" : "1.91"));
        SetupStage.expectGuardians(
                audit, dialect, context, files.all(Role.GUARDIAN).size());
        setupStage = Optional.of(new SetupStage(audit, dialect, context, manifest));
    }

    private EvidenceFile required(Role role) {
        return files.requiredJson(role, role.usualPlace);
    }

    /**
     * A record of 2.0 has the group of 1.91 and other hashes, so it would fail though honest. No hash covers what a record says of
     * its version, so that counts only if the base hash is not one of 1.91.
     */
    private static boolean isLaterVersion(Dialect dialect, JsonTree manifest, EvidenceFile contextFile) {
        boolean saysSo = manifest.find("spec_version")
                        .filter(version ->
                                LATER_VERSION.matcher(version.written()).matches())
                        .isPresent()
                || JsonKeys.ALL.has(contextFile, "parameter_hash")
                || JsonKeys.ALL.has(contextFile, "parameter_base_hash");
        if (dialect.isFirst() || !saysSo) {
            return false;
        }
        try {
            Context context = Context.read(contextFile);
            return !Formulas.of(dialect, context, Focus.NONE).baseHashes().contains(context.baseHash());
        } catch (UnreadableException e) {
            return true;
        }
    }

    @Override
    public void verify(Audit audit, Arithmetic arithmetic) {
        setupStage
                .flatMap(stage -> audit.read(
                        Stage.SETUP,
                        () -> Optional.of(
                                stage.verify(byId(Role.GUARDIAN, "guardian_id", arithmetic.workers()), arithmetic))))
                .filter(setup -> Stream.of(Stage.BALLOT_PROOFS, Stage.DECRYPTION, Stage.TALLY)
                        .anyMatch(audit::covers))
                .ifPresent(this::verify);
    }

    private void verify(Setup setup) {
        Audit audit = setup.audit();
        Dialect dialect = setup.dialect();
        Workers workers = setup.engine().workers();
        Box box = new Box(setup, byId(Role.BALLOT, "object_id", workers));
        new BallotStage(setup, box).verify(files.distinct(Role.DEVICE, workers));

        Stage reading = audit.firstCovered(Stage.DECRYPTION, Stage.TALLY);
        Optional<TallyStage.Encrypted> encrypted = audit.read(
                reading,
                () -> files.oneJson(Role.ENCRYPTED_TALLY).map(file -> TallyStage.Encrypted.read(file, dialect)));
        Optional<Counts<Counts.Plaintext>> tally =
                audit.read(reading, () -> files.oneJson(Role.TALLY).map(file -> Counts.tally(file, dialect)));
        if (audit.covers(Stage.DECRYPTION)) {
            Optional<Map<Counts.Name, Cipher<BigInteger>>> sums = files.has(Role.ENCRYPTED_TALLY)
                    ? encrypted.map(file -> file.counts().lines())
                    : Optional.of(box).filter(Box::isWhole).map(whole -> whole.sums(setup.contests()));
            new DecryptionStage(setup, box)
                    .verify(tally, sums, byId(Role.DECRYPTED_BALLOT, DecryptionStage.idKey(dialect), workers));
        }
        if (audit.covers(Stage.TALLY)) {
            new TallyStage(setup, box).verify(encrypted, tally);
        }
    }

    private List<EvidenceFile> byId(Role role, String key, Workers workers) {
        return FilesById.sorted(files.distinct(role, workers), key, BY_BYTES, workers);
    }

    @Override
    public boolean hasUsualName(EvidenceFile file) {
        return Role.isUsualName(file.name());
    }

    @Override
    public Message claim() {
        return Message.of("egk.claim");
    }
}
