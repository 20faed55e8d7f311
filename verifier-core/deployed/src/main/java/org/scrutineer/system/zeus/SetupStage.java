package org.scrutineer.system.zeus;

import static java.math.BigInteger.ONE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.scrutineer.system.zeus.ZeusCheck.SETUP_CANDIDATES;
import static org.scrutineer.system.zeus.ZeusCheck.SETUP_ELECTION_KEY;
import static org.scrutineer.system.zeus.ZeusCheck.SETUP_ELEMENTS;
import static org.scrutineer.system.zeus.ZeusCheck.SETUP_GROUP;
import static org.scrutineer.system.zeus.ZeusCheck.SETUP_KEY_PROOF;
import static org.scrutineer.system.zeus.ZeusCheck.SETUP_VOTERS;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Flaws;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.DigestSet;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.Engine;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.math.Numbers;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Decoder;
import org.scrutineer.system.shared.Exhibits;
import org.scrutineer.system.shared.RecordAdmission;

/** Checks the group, the keys, the candidates and the roll. */
record SetupStage(Audit audit, Document document) {
    static final int MOST_TRUSTEES = 1_000;
    static final int MOST_CANDIDATES = 100_000;

    private static final int LEAST_BITS = 2_048;

    /** With a small generator, ElGamal's signatures can be forged. */
    private static final int LEAST_GENERATOR_BITS = 2_001;

    private static final int MOST_DIGITS = 5_000;

    private record Holder(BigInteger key, Cryptosystem.Proof proof) {}

    Setup verify(Arithmetic arithmetic, Scratch scratch) {
        Document.Part top = document.top();
        Cryptosystem system = new Cryptosystem(checkGroup());
        Engine<BigInteger> engine = arithmetic.engine(system.group());
        List<JsonTree> serverProof = top.tree("zeus_key_proof").tuple(3);
        Cryptosystem.Rule rule = Cryptosystem.Rule.of(
                serverProof.get(1).integer(), List.of(serverProof.get(0).integer()));
        RecordAdmission<BigInteger> admission = new RecordAdmission<>(audit, system, engine);
        List<Holder> holders = admission.one(SETUP_ELEMENTS, place(), decoder -> holders(decoder, system, rule));
        BigInteger key =
                admission.one(SETUP_ELEMENTS, place(), decoder -> decoder.element(top.tree("election_public")));

        Proofs proofs = new Proofs(audit, engine, SETUP_KEY_PROOF);
        for (int i = 0; i < holders.size(); i++) {
            var one = holders.get(i);
            proofs.add(
                    audit.focus().recording(() -> system.knowledge(one.key(), one.proof(), List.of())),
                    place(),
                    holder(i));
        }
        proofs.settle();
        if (rule == Cryptosystem.Rule.OLD) {
            audit.doubt(SETUP_KEY_PROOF, place(), Message.of("zeus.old.key"));
        }
        List<BigInteger> keys = holders.stream().map(Holder::key).toList();
        boolean isProduct = keys.stream().reduce(ONE, system.group()::multiply).equals(key);
        audit.showing(sheet -> sheet.read("explain.what.key", Focus.in(place(), key))
                        .read("explain.what.entries", Focus.in(place(), keys)))
                .expect(
                        isProduct && !key.equals(ONE) && keys.lastIndexOf(keys.getFirst()) == 0,
                        SETUP_ELECTION_KEY,
                        place());
        if (keys.size() == 1) {
            audit.warn(Stage.SETUP, place(), Message.of("zeus.no-trustees"));
        }
        Setup setup = new Setup(
                audit,
                document,
                system,
                engine,
                scratch,
                rule,
                keys.getFirst(),
                keys.subList(1, keys.size()),
                key,
                checkCandidates(),
                checkVoters());
        audit.close(Stage.SETUP);
        return setup;
    }

    /** The server is 0, and the trustees follow in the order of their keys. The report counts those from 0. */
    static Message holder(int index) {
        return index == 0 ? Message.of("zeus.server") : Message.of("zeus.trustee", index - 1);
    }

    private Place place() {
        return Place.of(document.file());
    }

    private ModularGroup checkGroup() {
        List<BigInteger> pgq = document.top().tree("cryptosystem").tuple(3).stream()
                .map(JsonTree::integer)
                .toList();
        ModularGroup group = new ModularGroup(pgq.get(0), pgq.get(2), pgq.get(1));
        if (group.modulus().bitLength() > ModularGroup.MOST_BITS) {
            throw document.file().unreadable(Message.of("zeus.group.too-large", ModularGroup.MOST_BITS));
        }
        boolean large =
                group.modulus().bitLength() >= LEAST_BITS && group.generator().bitLength() >= LEAST_GENERATOR_BITS;
        Optional<Message> flaw = !group.isSafe() || !large
                ? Optional.of(Message.of("zeus.group.weak"))
                : group.flaw().map(Flaws::describe);
        audit.showing(Exhibits.group(place(), group))
                .insist(flaw.isEmpty(), SETUP_GROUP, place(), flaw.stream().toList());
        return group;
    }

    private List<Holder> holders(Decoder<BigInteger> decoder, Cryptosystem system, Cryptosystem.Rule rule) {
        Document.Part top = document.top();
        JsonTree trustees = top.tree("trustees");
        if (trustees.keys().size() > MOST_TRUSTEES) {
            throw document.file().unreadable(Message.of("shared.too-many-trustees", MOST_TRUSTEES));
        }
        Holder server = new Holder(
                decoder.element(top.tree("zeus_public")),
                system.trusteeProof(decoder, rule, top.tree("zeus_key_proof").tuple(3)));
        Stream<Holder> others = trustees.keys().stream()
                .map(key -> new Holder(
                        decoder.element(
                                Numbers.decimal(key, MOST_DIGITS).filter(system.group()::inRange),
                                trustees::place,
                                () -> key),
                        system.trusteeProof(decoder, rule, trustees.get(key).tuple(3))));
        return Stream.concat(Stream.of(server), others.sorted(Comparator.comparing(Holder::key)))
                .toList();
    }

    static List<String> candidates(Document document) {
        List<String> candidates = document.top().tree("candidates").list().stream()
                .map(JsonTree::string)
                .toList();
        if (candidates.size() > MOST_CANDIDATES) {
            throw document.file().unreadable(Message.of("zeus.too-many-candidates", MOST_CANDIDATES));
        }
        if (candidates.stream().mapToLong(String::length).sum() > Document.LONGEST_TEXT) {
            throw document.file().unreadable(Message.of("zeus.long-candidates", Document.LONGEST_TEXT));
        }
        return candidates;
    }

    /** A receipt joins the names on one line. */
    private List<String> checkCandidates() {
        List<String> candidates = candidates(document);
        audit.showing(sheet -> sheet.read("explain.what.choices", Focus.in(place(), candidates)))
                .expect(
                        candidates.size() >= 2
                                && Set.copyOf(candidates).size() == candidates.size()
                                && candidates.stream().noneMatch(name -> name.contains("\n")),
                        SETUP_CANDIDATES,
                        place());
        if (candidates.stream().anyMatch(name -> name.contains(Receipt.BETWEEN_CANDIDATES))) {
            audit.warn(Stage.SETUP, place(), Message.of("zeus.candidates.joined"));
        }
        return candidates;
    }

    private Map<String, Long> checkVoters() {
        Map<String, Long> weights = new HashMap<>();
        DigestSet names = new DigestSet();
        document.top().entries("voters", (voter, entry) -> {
            String name = (entry.isString() ? entry : entry.tuple(2).getFirst()).string();
            int weight = entry.isString() ? 1 : entry.tuple(2).getLast().smallInteger();
            audit.showing(sheet -> sheet.personal(own -> own.read("explain.what.voter", Focus.in(place(), name))))
                    .expect(
                            names.add(name.getBytes(UTF_8)),
                            SETUP_VOTERS,
                            place(),
                            Message.of("zeus.voters.same-name"));
            audit.showing(sheet -> sheet.read("explain.what.value", Focus.in(place(), weight), Focus.due("≥ 1")))
                    .insist(weight >= 1, SETUP_VOTERS, place(), Message.of("zeus.voters.weight"));
            weights.put(voter, (long) weight);
        });
        Set<String> withCodes = new HashSet<>();
        document.top().entries("voter_audit_codes", (voter, codes) -> withCodes.add(voter));
        audit.showing(sheet -> sheet.personal(own -> own.differ(place(), withCodes, weights.keySet())))
                .expect(
                        !weights.isEmpty() && withCodes.equals(weights.keySet()),
                        SETUP_VOTERS,
                        place(),
                        Message.of("zeus.voters.codes"));
        return weights;
    }
}
