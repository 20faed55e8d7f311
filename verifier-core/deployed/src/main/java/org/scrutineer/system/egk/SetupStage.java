package org.scrutineer.system.egk;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.scrutineer.system.egk.EgkCheck.SETUP_BASE_HASHES;
import static org.scrutineer.system.egk.EgkCheck.SETUP_CONSTANTS;
import static org.scrutineer.system.egk.EgkCheck.SETUP_ELEMENTS;
import static org.scrutineer.system.egk.EgkCheck.SETUP_EXTENDED_HASH;
import static org.scrutineer.system.egk.EgkCheck.SETUP_GUARDIANS;
import static org.scrutineer.system.egk.EgkCheck.SETUP_GUARDIAN_PROOF;
import static org.scrutineer.system.egk.EgkCheck.SETUP_JOINT_KEY;
import static org.scrutineer.system.egk.EgkCheck.SETUP_MANIFEST;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.Engine;
import org.scrutineer.math.Group;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.sigma.ChallengeProof;
import org.scrutineer.proof.sigma.Reply;
import org.scrutineer.proof.sigma.Schnorr;
import org.scrutineer.system.guard.Manifest;
import org.scrutineer.system.shared.Decoder;
import org.scrutineer.system.shared.Exhibits;
import org.scrutineer.system.shared.RecordAdmission;

/** From the group's constants and the manifest, through the guardians' proofs, to the joint key and H_E. */
final class SetupStage<E> {
    private final Audit audit;
    private final Suite<E> suite;
    private final Papers papers;
    private final Arithmetic arithmetic;

    /** The three files without which nothing else has a meaning. */
    record Papers(
            EvidenceFile constantsFile,
            JsonTree constants,
            EvidenceFile configFile,
            Config config,
            EvidenceFile manifestFile,
            Manifest manifest) {}

    private record Coefficient<E>(E commitment, Reply proof) {}

    private record Guardian<E>(String id, int x, List<Coefficient<E>> coefficients) {}

    private record Keys<E>(E joint, Digest extendedHash, List<Guardian<E>> guardians) {}

    SetupStage(Audit audit, Suite<E> suite, Papers papers, Arithmetic arithmetic) {
        this.audit = audit;
        this.suite = suite;
        this.papers = papers;
        this.arithmetic = arithmetic;
    }

    /** After a failure that leaves the key usable, the later stages go on with the hashes that the files state. */
    Optional<Setup<E>> verify(Optional<EvidenceFile> keysFile) {
        checkConstants();
        Digest parameterHash = checkBaseHashes();
        Optional<Message> flaw = papers.manifest().flaw();
        audit.showing(sheet -> papers.manifest().show(sheet, Place.of(papers.manifestFile())))
                .insist(
                        flaw.isEmpty(),
                        SETUP_MANIFEST,
                        Place.of(papers.manifestFile()),
                        flaw.stream().toList());
        Optional<Setup<E>> setup = keysFile.map(file -> checkKeys(file, parameterHash));
        audit.close(Stage.SETUP);
        return setup;
    }

    private void checkConstants() {
        JsonTree stated = papers.constants();
        Map<String, BigInteger> numbers = new HashMap<>();
        for (String name : suite.constants().numbers().keySet()) {
            JsonTree digits = stated.get("constants", name);
            if (!digits.string().matches("[0-9a-fA-F]{1,2048}")) {
                throw digits.problem(Message.of("egk.not-hex"));
            }
            numbers.put(name, new BigInteger(digits.string(), 16));
        }
        var read = new Suite.Constants(stated.string("type"), stated.string("protocolVersion"), numbers);
        audit.expectSame(read, suite.constants(), SETUP_CONSTANTS, Place.of(papers.constantsFile()));
    }

    private Digest checkBaseHashes() {
        Config config = papers.config();
        Place place = Place.of(papers.configFile());
        Hashes<E> hashes = new Hashes<>(suite, Variant.RAW);
        byte[] version = Arrays.copyOf(suite.constants().protocolVersion().getBytes(US_ASCII), Suite.SCALAR_BYTES);
        Hashes<E>.Input parameters = hashes.keyed(Digest.wrap(version), 0x00);
        suite.hashedParameters().forEach(parameters::bytes);
        Digest hp = parameters.digest();
        audit.expectSame(config.parameterHash(), hp, SETUP_BASE_HASHES, place, "parameter_base_hash");

        Bytes manifest = papers.manifestFile().content();
        Hashes<E>.Input hash = hashes.keyed(hp, 0x01).number((int) manifest.size());
        manifest.forEachBlock(hash::bytes);
        Digest hm = hash.digest();
        audit.showing(sheet -> sheet.differ(place, config.manifestHash(), hm))
                .require(
                        hm.equals(config.manifestHash()),
                        SETUP_BASE_HASHES,
                        Place.of(papers.manifestFile()),
                        Message.of("evidence.resaved", Message.of("egk.manifest.changed")));

        Digest hb = hashes.keyed(hp, 0x02)
                .hash(config.manifestHash())
                .number(config.guardians())
                .number(config.quorum())
                .digest();
        audit.expectSame(config.baseHash(), hb, SETUP_BASE_HASHES, place, "election_base_hash");
        return hp;
    }

    private Setup<E> checkKeys(EvidenceFile file, Digest parameterHash) {
        Place place = Place.of(file);
        Group<E> group = suite.group();
        Engine<E> engine = arithmetic.engine(group, List.of(group.generator()));
        JsonTree json = JsonTree.record(file.path(), file.content());
        Keys<E> keys =
                new RecordAdmission<>(audit, suite, engine).one(SETUP_ELEMENTS, place, decoder -> read(decoder, json));
        checkGuardians(keys.guardians(), place);
        Hashes<E> hashes = checkProofs(keys.guardians(), parameterHash, engine, place);

        List<E> shares = keys.guardians().stream()
                .map(guardian -> guardian.coefficients().getFirst().commitment())
                .toList();
        audit.showing(sheet -> sheet.differ(
                                place, keys.joint(), shares.stream().reduce(group.identity(), group::multiply))
                        .read("explain.what.entries", Focus.in(place, shares)))
                .insist(
                        shares.stream()
                                        .reduce(group.identity(), group::multiply)
                                        .equals(keys.joint())
                                && !shares.contains(group.identity())
                                && !keys.joint().equals(group.identity()),
                        SETUP_JOINT_KEY,
                        place);
        Digest he = hashes.keyed(papers.config().baseHash(), 0x12)
                .element(keys.joint())
                .digest();
        audit.expectSame(keys.extendedHash(), he, SETUP_EXTENDED_HASH, place);
        return new Setup<>(
                audit,
                hashes,
                arithmetic.engine(group, List.of(group.generator(), keys.joint())),
                papers.manifest(),
                papers.config(),
                parameterHash,
                keys.extendedHash(),
                keys.joint());
    }

    private static <E> Keys<E> read(Decoder<E> decoder, JsonTree json) {
        return new Keys<>(
                decoder.element(json.get("joint_public_key")),
                Suite.hash(json, "extended_base_hash"),
                json.each(
                        "guardians",
                        guardian -> new Guardian<>(
                                guardian.string("guardian_id"),
                                guardian.smallInteger("x_coordinate"),
                                guardian.each(
                                        "coefficient_proofs",
                                        proof -> new Coefficient<>(
                                                decoder.element(proof.get("public_key")), decoder.reply(proof))))));
    }

    private void checkGuardians(List<Guardian<E>> guardians, Place place) {
        int n = papers.config().guardians();
        int k = papers.config().quorum();
        audit.showing(sheet -> sheet.read("explain.what.bound", Focus.due(List.of(k, n)))
                        .read(
                                "explain.what.entries",
                                Focus.in(
                                        place,
                                        guardians.stream()
                                                .map(one -> List.of(
                                                        one.id(),
                                                        one.x(),
                                                        one.coefficients().size()))
                                                .toList())))
                .insist(
                        1 <= k
                                && k <= n
                                && guardians.size() == n
                                && !Manifest.repeats(guardians, Guardian::id)
                                && !Manifest.repeats(guardians, Guardian::x)
                                && guardians.stream()
                                        .allMatch(one -> one.x() > 0
                                                && one.coefficients().size() == k),
                        SETUP_GUARDIANS,
                        place,
                        n,
                        k);
    }

    /** The variant under which the most proofs hold is that of the whole record. */
    private Hashes<E> checkProofs(List<Guardian<E>> guardians, Digest parameterHash, Engine<E> engine, Place place) {
        int k = papers.config().quorum();
        Hashes<E> best = new Hashes<>(suite, suite.variants().getFirst());
        List<Integer> failures = ChallengeProof.failures(engine, proofs(guardians, best, parameterHash));
        for (Variant variant : suite.variants().subList(1, suite.variants().size())) {
            if (!failures.isEmpty()) {
                Hashes<E> hashes = new Hashes<>(suite, variant);
                List<Integer> its = ChallengeProof.failures(engine, proofs(guardians, hashes, parameterHash));
                if (its.size() < failures.size()) {
                    best = hashes;
                    failures = its;
                }
            }
        }
        if (audit.focus().isOn(SETUP_GUARDIAN_PROOF)) {
            List<ChallengeProof<E>> proofs = proofs(guardians, best, parameterHash);
            for (int i = 0; i < proofs.size(); i++) {
                ChallengeProof<E> proof = proofs.get(i);
                audit.focus()
                        .offer(
                                SETUP_GUARDIAN_PROOF,
                                place.at(i / k),
                                !failures.contains(i),
                                sheet -> Exhibits.proof(sheet, suite.group(), proof));
            }
        }
        audit.count(SETUP_GUARDIAN_PROOF, (long) guardians.size() * k);
        failures.forEach(i -> audit.fail(
                SETUP_GUARDIAN_PROOF,
                place.at(i / k),
                SETUP_GUARDIAN_PROOF.failure(guardians.get(i / k).id(), i % k)));
        return best;
    }

    private List<ChallengeProof<E>> proofs(List<Guardian<E>> guardians, Hashes<E> hashes, Digest parameterHash) {
        List<ChallengeProof<E>> proofs = new ArrayList<>();
        for (Guardian<E> guardian : guardians) {
            for (int j = 0; j < guardian.coefficients().size(); j++) {
                int index = j;
                Coefficient<E> coefficient = guardian.coefficients().get(j);
                proofs.add(Schnorr.of(suite.group().generator(), coefficient.commitment())
                        .proof(
                                coefficient.proof(),
                                t -> hashes.keyed(parameterHash, 0x10)
                                        .number(guardian.x())
                                        .number(index)
                                        .element(coefficient.commitment())
                                        .elements(t)
                                        .scalar()));
            }
        }
        return proofs;
    }
}
