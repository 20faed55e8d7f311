package org.scrutineer.system.electionguard;

import static java.math.BigInteger.ONE;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.SETUP_BASE_HASH;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.SETUP_COMMITMENT_HASH;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.SETUP_ELEMENTS;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.SETUP_EXTENDED_HASH;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.SETUP_GUARDIANS;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.SETUP_GUARDIAN_PROOF;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.SETUP_JOINT_KEY;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.SETUP_MANIFEST;
import static org.scrutineer.system.electionguard.ElectionGuardCheck.SETUP_MANIFEST_HASH;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.Engine;
import org.scrutineer.math.Equation;
import org.scrutineer.math.Legend;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.sigma.Schnorr;
import org.scrutineer.system.shared.FailureBudget;
import org.scrutineer.system.shared.RecordAdmission;

/** Checks the chain of hashes from the manifest to Q′, and that the election key is made of the guardians' proved keys. */
final class SetupStage {
    static final int MOST_GUARDIANS = 1_000;

    /** The orders of more guardians than this are too many to try. */
    private static final int MOST_TO_PERMUTE = 7;

    private final Audit audit;
    private final Dialect dialect;
    private final Context context;
    private final ManifestFile manifest;
    private final Formulas formulas;

    SetupStage(Audit audit, Dialect dialect, Context context, ManifestFile manifest) {
        this.audit = audit;
        this.dialect = dialect;
        this.context = context;
        this.manifest = manifest;
        this.formulas = Formulas.of(dialect, context, audit.focus());
    }

    /** Says what is missing if there are fewer files than guardians. Only in 1.x does the decryption name them. */
    static void expectGuardians(Audit audit, Dialect dialect, Context context, int files) {
        if (files < context.guardians()) {
            Message what = Message.of("electionguard.guardians.missing", context.guardians());
            (dialect.isFirst() ? Stream.of(Stage.SETUP, Stage.DECRYPTION) : Stream.of(Stage.SETUP))
                    .forEach(stage -> audit.missing(stage, what, Message.of("electionguard.holder")));
        }
    }

    /** {@code files} are the guardians', without copies. */
    Setup verify(List<EvidenceFile> files, Arithmetic arithmetic) {
        checkHashes();
        ModularGroup group = dialect.group();
        Engine<BigInteger> engine = arithmetic.engine(group, List.of(group.generator()));
        RecordAdmission<BigInteger> admission = new RecordAdmission<>(audit, dialect, engine);
        admission.one(
                SETUP_ELEMENTS,
                context.place(),
                decoder -> decoder.element(
                        Optional.of(context.key()).filter(group::inRange), () -> "/" + Context.KEY, context::key));
        List<Guardian> guardians = read(files, admission);
        checkProofs(guardians, engine);
        boolean areAll = guardians.size() == files.size() && files.size() == context.guardians();
        boolean areSound = checkGuardians(guardians, files.size());
        checkKey(guardians, areAll);
        if (areAll && guardians.stream().noneMatch(Guardian::isBare)) {
            checkCommitments(guardians);
        } else if (!areAll) {
            List.of(SETUP_GUARDIANS, SETUP_JOINT_KEY).forEach(audit::leaveUnfinished);
        }
        Optional<Message> flaw = manifest.flaw();
        audit.showing(sheet -> manifest.manifest().show(sheet, manifest.place()))
                .insist(
                        flaw.isEmpty(),
                        SETUP_MANIFEST,
                        manifest.place(),
                        flaw.stream().toList());
        audit.close(Stage.SETUP);
        return new Setup(
                audit,
                dialect,
                formulas,
                arithmetic.engine(group, List.of(group.generator(), context.key())),
                context,
                manifest,
                Optional.of(guardians)
                        .filter(all -> areAll && areSound)
                        .map(all -> all.stream().collect(Collectors.toMap(Guardian::id, Function.identity()))));
    }

    private void checkHashes() {
        Place place = context.place();
        audit.showing(sheet -> sheet.differ(place, context.manifestHash(), manifest.hash()))
                .expect(context.manifestHash().equals(manifest.hash()), SETUP_MANIFEST_HASH, manifest.place());
        List<BigInteger> base = formulas.baseHashes();
        audit.showing(sheet -> sheet.hashing(formulas::baseHashes)
                        .forEach(due -> sheet.differ(place, context.baseHash(), due)))
                .expect(base.contains(context.baseHash()), SETUP_BASE_HASH, place);
        audit.showing(sheet -> sheet.differ(place, context.extendedHash(), sheet.hashing(formulas::extendedHash)))
                .expect(context.extendedHash().equals(formulas.extendedHash()), SETUP_EXTENDED_HASH, place);
    }

    /** Those that could be read and admitted, in sequence order. */
    private List<Guardian> read(List<EvidenceFile> files, RecordAdmission<BigInteger> admission) {
        if (files.size() > MOST_GUARDIANS) {
            throw files.getLast().unreadable(Message.of("electionguard.guardians.too-many", MOST_GUARDIANS));
        }
        expectGuardians(audit, dialect, context, files.size());
        List<Guardian> guardians = new ArrayList<>();
        RecordAdmission<BigInteger>.Queue queue = admission.lenient(SETUP_ELEMENTS);
        files.forEach(file -> queue.add(
                Place.of(file), file.size(), decoder -> Guardian.read(file, dialect, decoder), guardians::add));
        queue.finish();
        guardians.sort(Comparator.comparingInt(Guardian::x));
        return guardians;
    }

    private boolean checkGuardians(List<Guardian> guardians, int files) {
        int n = context.guardians();
        int k = context.quorum();
        boolean sound = audit.showing(sheet -> sheet.read(
                                Message.of("explain.what.field", "quorum, number_of_guardians"),
                                Focus.in(context.place(), List.of(k, n)))
                        .read("explain.what.files", Focus.derived(files)))
                .require(
                        1 <= k && k <= n && files <= n,
                        SETUP_GUARDIANS,
                        context.place(),
                        Message.of("electionguard.guardians.numbers", k, n, files));
        Set<String> ids = new HashSet<>();
        Set<Integer> xs = new HashSet<>();
        for (Guardian guardian : guardians) {
            Place place = guardian.place();
            sound &= audit.showing(sheet -> sheet.read(
                            Message.of("explain.what.field", "guardian_id, sequence_order"),
                            Focus.in(place, List.of(guardian.id(), guardian.x()))))
                    .require(
                            ids.add(guardian.id()) && xs.add(guardian.x()) && guardian.x() > 0,
                            SETUP_GUARDIANS,
                            place,
                            Message.of("electionguard.guardians.same"));
            sound &= audit.showing(sheet -> sheet.read("explain.what.key", Focus.in(place, guardian.key()))
                            .read("explain.what.entries", Focus.in(place, guardian.commitments()))
                            .read(
                                    "explain.what.count",
                                    Focus.in(place, guardian.proofs().size()),
                                    Focus.derived(k)))
                    .require(
                            guardian.isBare() || guardian.hasPolynomial(k),
                            SETUP_GUARDIANS,
                            place,
                            Message.of("electionguard.guardians.polynomial", k));
        }
        return sound;
    }

    private void checkProofs(List<Guardian> guardians, Engine<BigInteger> engine) {
        Proofs proofs = new Proofs(audit, engine, FailureBudget.forOneCheck());
        for (Guardian guardian : guardians) {
            if (guardian.isBare()) {
                audit.doubt(SETUP_GUARDIAN_PROOF, guardian.place(), Message.of("electionguard.guardians.bare"));
                audit.leaveUnfinished(SETUP_GUARDIANS);
            }
            for (int j = 0; j < guardian.proofs().size(); j++) {
                Guardian.KeyProof proof = guardian.proofs().get(j);
                Equation<BigInteger> equation = Schnorr.of(dialect.group().generator(), proof.key())
                        .equation(proof.commitment(), proof.reply())
                        .as(Legend.of("g^v = h · Y^c", "g", "Y", "h"));
                proofs.add(
                        new Proof.Committed(
                                audit.focus().recording(() -> dialect.hash(proof.key(), proof.commitment())),
                                List.of(proof.reply().c()),
                                List.of(equation)),
                        SETUP_GUARDIAN_PROOF,
                        guardian.place(),
                        guardian.id(),
                        j);
            }
        }
        proofs.settle();
    }

    private void checkKey(List<Guardian> guardians, boolean areAll) {
        List<BigInteger> keys = guardians.stream().map(Guardian::key).toList();
        boolean isProduct = keys.stream().reduce(ONE, dialect.group()::multiply).equals(context.key());
        audit.showing(sheet -> sheet.read("explain.what.key", Focus.in(context.place(), context.key()))
                        .read("explain.what.entries", Focus.from(keys, "explain.from.package")))
                .expect(
                        (isProduct || !areAll) && !context.key().equals(ONE) && !keys.contains(ONE),
                        SETUP_JOINT_KEY,
                        context.place());
    }

    /** The guardians are hashed in the order in which they announced their keys, which is not recorded. */
    private void checkCommitments(List<Guardian> guardians) {
        List<List<String>> spelt = guardians.stream()
                .map(guardian ->
                        guardian.commitments().stream().map(dialect::spelt).toList())
                .collect(Collectors.toCollection(ArrayList::new));
        BigInteger inSequence = commitmentHash(spelt);
        if (!inSequence.equals(context.commitmentHash()) && guardians.size() > MOST_TO_PERMUTE) {
            audit.doubt(
                    SETUP_COMMITMENT_HASH,
                    context.place(),
                    Message.of("electionguard.guardians.order", MOST_TO_PERMUTE));
        } else {
            // More commitments than a sound ceremony of so few guardians has would make the search slow.
            boolean isFew = spelt.stream().allMatch(own -> own.size() <= MOST_TO_PERMUTE);
            audit.showing(sheet -> sheet.differ(context.place(), context.commitmentHash(), inSequence))
                    .expect(
                            inSequence.equals(context.commitmentHash()) || (isFew && fitsInSomeOrder(spelt, 0)),
                            SETUP_COMMITMENT_HASH,
                            context.place());
        }
    }

    private boolean fitsInSomeOrder(List<List<String>> guardians, int fixed) {
        if (fixed == guardians.size()) {
            return commitmentHash(guardians).equals(context.commitmentHash());
        }
        for (int i = fixed; i < guardians.size(); i++) {
            Collections.swap(guardians, fixed, i);
            if (fitsInSomeOrder(guardians, fixed + 1)) {
                return true;
            }
            Collections.swap(guardians, fixed, i);
        }
        return false;
    }

    private BigInteger commitmentHash(List<List<String>> guardians) {
        return dialect.hash(guardians.stream().flatMap(List::stream).toList());
    }
}
