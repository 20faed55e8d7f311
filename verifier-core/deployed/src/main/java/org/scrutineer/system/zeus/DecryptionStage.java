package org.scrutineer.system.zeus;

import static java.math.BigInteger.ONE;
import static org.scrutineer.system.zeus.ZeusCheck.DECRYPTION_ELEMENTS;
import static org.scrutineer.system.zeus.ZeusCheck.DECRYPTION_LENGTHS;
import static org.scrutineer.system.zeus.ZeusCheck.DECRYPTION_PROOF;
import static org.scrutineer.system.zeus.ZeusCheck.DECRYPTION_TRUSTEES;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.HashTape;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.encoding.Spool;
import org.scrutineer.math.Chunk;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.Column;
import org.scrutineer.math.Equation;
import org.scrutineer.math.Packing;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Decoder;
import org.scrutineer.system.shared.Exhibits;
import org.scrutineer.system.shared.RecordAdmission;

/** Checks the factor that the server and each trustee give for each ciphertext, and divides them all out. */
final class DecryptionStage {
    private static final String SERVER = "zeus_decryption_factors";
    private static final int AT_ONCE = 4_096;

    static final List<String> KEYS = List.of(SERVER, "trustee_factors");

    private final Setup setup;
    private final Audit audit;
    private final Column<Cipher<BigInteger>> ciphertexts;
    private final RecordAdmission<BigInteger>.Queue queue;
    private final Proofs proofs;
    private final Cryptosystem.Rule rule;

    private record Factor(
            Place place, BigInteger value, HashTape.Recording<Optional<List<Equation<BigInteger>>>> proof) {}

    DecryptionStage(Setup setup, Column<Cipher<BigInteger>> ciphertexts) {
        this.setup = setup;
        this.audit = setup.audit();
        this.ciphertexts = ciphertexts;
        this.queue = setup.admission().strict(DECRYPTION_ELEMENTS);
        this.proofs = setup.equations(DECRYPTION_PROOF);
        this.rule = ruleOfFirstFactor(setup.document().top());
    }

    private static Cryptosystem.Rule ruleOfFirstFactor(Document.Part top) {
        List<Cryptosystem.Rule> first = new ArrayList<>();
        top.stream(
                SERVER,
                reader -> reader.array(() -> {
                    if (first.isEmpty()) {
                        List<BigInteger> proof =
                                JsonTree.read(reader, "/" + SERVER).tuple(2).getLast().tuple(4).stream()
                                        .map(JsonTree::integer)
                                        .toList();
                        first.add(Cryptosystem.Rule.of(proof.get(2), proof.subList(0, 2)));
                    } else {
                        reader.skip();
                    }
                }));
        return first.isEmpty() ? Cryptosystem.Rule.CURRENT : first.getFirst();
    }

    /** Gives the code of each vote. */
    Column<BigInteger> verify() {
        Document document = setup.document();
        int n = ciphertexts.size();
        setup.audit()
                .begin(Stage.DECRYPTION, n, 12.0 * n * (1 + setup.trustees().size()));
        List<Document.Part> trustees = new ArrayList<>();
        document.top().stream(
                "trustee_factors",
                reader -> reader.array(() -> {
                    audit.insist(trustees.size() < setup.trustees().size(), DECRYPTION_TRUSTEES, setup.place());
                    trustees.add(document.part("/trustee_factors/" + trustees.size(), Members.FACTORS, reader));
                }));
        List<BigInteger> keys = trustees.stream()
                .map(trustee -> trustee.tree("trustee_public").integer())
                .toList();
        audit.showing(sheet ->
                        sheet.differ(setup.place(), keys.stream().sorted().toList(), setup.trustees()))
                .insist(keys.stream().sorted().toList().equals(setup.trustees()), DECRYPTION_TRUSTEES, setup.place());

        List<Column<BigInteger>> factors = new ArrayList<>(List.of(read(document.top(), SERVER, setup.serverKey(), 0)));
        for (int i = 0; i < keys.size(); i++) {
            factors.add(read(
                    trustees.get(i),
                    "decryption_factors",
                    keys.get(i),
                    1 + setup.trustees().indexOf(keys.get(i))));
        }
        queue.finish();
        proofs.settle();
        if (rule == Cryptosystem.Rule.OLD) {
            setup.audit().doubt(DECRYPTION_PROOF, setup.place(), Message.of("zeus.old.decryption"));
        }
        audit.close(Stage.DECRYPTION);

        Spool<BigInteger> votes = new Spool<>(Packing.upTo(setup.group().modulus()), setup.scratch());
        for (Chunk chunk : Chunk.cover(n, AT_ONCE)) {
            setup.engine()
                    .workers()
                    .map(
                            chunk.size(),
                            i -> setup.system()
                                    .vote(
                                            ciphertexts.get(chunk.from() + i).beta(),
                                            factors.stream()
                                                    .map(own -> own.get(chunk.from() + i))
                                                    .reduce(ONE, setup.group()::multiply)))
                    .forEach(votes::add);
        }
        return votes;
    }

    private Column<BigInteger> read(Document.Part part, String key, BigInteger y, int holder) {
        Spool<BigInteger> values = new Spool<>(setup.group(), setup.scratch());
        Message who = SetupStage.holder(holder);
        part.stream(key, reader -> {
            int count = queue.each(
                    reader,
                    setup.place(),
                    part.name() + "/" + key,
                    (decoder, entry) -> factor(decoder, entry, y, who),
                    factor -> {
                        values.add(factor.value());
                        proofs.add(factor.proof(), factor.place(), who);
                    });
            audit.showing(Exhibits.length(setup.place(), count, ciphertexts.size()))
                    .insist(count == ciphertexts.size(), DECRYPTION_LENGTHS, setup.place(), who);
        });
        return values;
    }

    private Factor factor(Decoder<BigInteger> decoder, JsonTree entry, BigInteger y, Message who) {
        int position = (int) decoder.place().index().orElseThrow();
        if (position >= ciphertexts.size()) {
            throw Refuted.of(DECRYPTION_LENGTHS, setup.place(), who);
        }
        BigInteger d = decoder.element(entry.tuple(2).getFirst());
        Cryptosystem.Proof proof = setup.system()
                .trusteeProof(decoder, rule, entry.tuple(2).getLast().tuple(4));
        return new Factor(
                decoder.place(),
                d,
                setup.audit()
                        .focus()
                        .recording(() -> setup.system()
                                .decryption(y, ciphertexts.get(position).alpha(), d, proof)));
    }
}
