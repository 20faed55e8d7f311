package org.scrutineer.system.belenios;

import static java.math.BigInteger.ONE;
import static java.util.Objects.requireNonNull;
import static org.scrutineer.system.belenios.BeleniosCheck.DECRYPTION_ELEMENTS;
import static org.scrutineer.system.belenios.BeleniosCheck.DECRYPTION_EMBEDDING;
import static org.scrutineer.system.belenios.BeleniosCheck.DECRYPTION_OWNER;
import static org.scrutineer.system.belenios.BeleniosCheck.DECRYPTION_PROOF;
import static org.scrutineer.system.belenios.BeleniosCheck.DECRYPTION_QUORUM;
import static org.scrutineer.system.belenios.BeleniosCheck.DECRYPTION_SHAPE;

import java.math.BigInteger;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.encoding.Spool;
import org.scrutineer.math.Chunk;
import org.scrutineer.math.Column;
import org.scrutineer.math.Group;
import org.scrutineer.math.Packing;
import org.scrutineer.math.Term;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.sigma.ChallengeProof;
import org.scrutineer.proof.sigma.ChaumPedersen;
import org.scrutineer.proof.sigma.Reply;
import org.scrutineer.proof.threshold.Shares;
import org.scrutineer.system.shared.ClaimQueue;
import org.scrutineer.system.shared.Outcome;
import org.scrutineer.system.shared.RecordAdmission;
import org.scrutineer.system.shared.Rows;

/** Checks every partial decryption, needed or not, and combines enough of the true ones. */
final class DecryptionStage<E> {
    /** With fewer bits to spare above a vote, a false factor can be found that leaves them 0. */
    private static final int SPARE_BITS = 80;

    private final Setup<E> setup;
    private final Audit audit;
    private final List<Rows<E>> tally;
    private final Map<Integer, List<Spool<E>>> factors = new HashMap<>();
    private final Set<Integer> refuted = new TreeSet<>();

    DecryptionStage(Setup<E> setup, List<Rows<E>> tally) {
        this.setup = setup;
        this.audit = setup.audit();
        this.tally = tally;
    }

    /** Gives the plaintexts of each question, if the true partial decryptions are enough. */
    Optional<List<Column<E>>> verify(List<Events.Event> partials) {
        int size = tally.stream().mapToInt(Rows::size).sum();
        setup.audit().begin(Stage.DECRYPTION, size, 6.0 * size * partials.size());
        audit.count(DECRYPTION_PROOF, 0);
        for (Events.Event event : partials) {
            int owner = setup.events().owner(event);
            if (audit.showing(setup.showOwner(owner)
                            .andThen(sheet ->
                                    sheet.read("explain.what.entries", Focus.derived(new TreeSet<>(factors.keySet())))))
                    .expect(
                            setup.trustee(owner).isPresent() && !factors.containsKey(owner),
                            DECRYPTION_OWNER,
                            setup.place(),
                            owner)) {
                check(owner, event.part("payload"));
            }
        }
        boolean enough = exponents(factors.keySet()).isPresent();
        if (enough || setup.events().has(Events.Type.RESULT)) {
            audit.showing(sheet -> sheet.read(
                            "explain.what.entries", Focus.in(setup.place(), new TreeSet<>(factors.keySet()))))
                    .expect(enough, DECRYPTION_QUORUM, setup.place());
        } else {
            setup.audit()
                    .missing(Stage.DECRYPTION, Message.of("belenios.missing.partials"), Message.of("belenios.holder"));
        }
        Set<Integer> truthful = new HashSet<>(factors.keySet());
        truthful.removeAll(refuted);
        Optional<List<Column<E>>> plaintexts = exponents(truthful)
                .map(exponents -> IntStream.range(0, tally.size())
                        .mapToObj(q -> combine(q, exponents))
                        .toList());
        if (plaintexts.isPresent() && !refuted.isEmpty()) {
            setup.audit().note(Stage.DECRYPTION, setup.place(), Message.of("belenios.spare-share", refuted));
        }
        plaintexts.ifPresent(all -> setup.parameters().mixed().forEach(q -> checkEmbedding(q, all.get(q))));
        audit.close(Stage.DECRYPTION, DECRYPTION_EMBEDDING);
        return plaintexts;
    }

    private void check(int owner, Archive.Member data) {
        Place place = Place.of(setup.archive().path(data));
        Packing<BigInteger> scalar = Packing.upTo(setup.group().order());
        List<Spool<E>> own = spools(setup.group());
        List<Spool<BigInteger>> challenges = spools(scalar);
        List<Spool<BigInteger>> responses = spools(scalar);
        RecordAdmission<E>.Queue queue = setup.admission().strict(DECRYPTION_ELEMENTS);
        setup.archive().stream(data, json -> {
            Layout layout = new Layout(setup.questions(), json, () -> Refuted.of(DECRYPTION_SHAPE, place, owner));
            json.members(
                    JsonReader.visit(
                            "decryption_factors",
                            () -> layout.walk(
                                    q -> tally.get(q).size(),
                                    (q, i, entry) -> queue.add(
                                            place.at(i),
                                            entry.weight(),
                                            decoder -> decoder.element(entry),
                                            own.get(q)::add))),
                    JsonReader.visit(
                            "decryption_proofs",
                            () -> layout.walk(
                                    q -> tally.get(q).size(),
                                    (q, i, entry) -> queue.add(
                                            place.at(i), entry.weight(), decoder -> decoder.reply(entry), reply -> {
                                                challenges.get(q).add(reply.c());
                                                responses.get(q).add(reply.s());
                                            }))));
        });
        queue.finish();
        audit.count(DECRYPTION_SHAPE, 1);
        factors.put(owner, own);

        E key = setup.trustee(owner).orElseThrow();
        var hash = setup.suite()
                .hash("decrypt|" + setup.parameters().fingerprint() + "|"
                        + setup.suite().text(key) + "|");
        ClaimQueue<ChallengeProof<E>> proofs = ClaimQueue.ofProofs(setup.engine());
        for (int q = 0; q < tally.size(); q++) {
            int number = q + 1;
            for (Chunk chunk : tally.get(q).chunks()) {
                List<E> alphas = chunk.of(tally.get(q).column(0));
                List<E> f = chunk.of(own.get(q));
                List<BigInteger> c = chunk.of(challenges.get(q));
                List<BigInteger> s = chunk.of(responses.get(q));
                for (int i = 0; i < chunk.size(); i++) {
                    Place at = place.at(chunk.from() + i);
                    var claim = ChaumPedersen.decrypts(setup.group().generator(), key, alphas.get(i), f.get(i));
                    proofs.add(
                            claim.proof(new Reply(c.get(i), s.get(i)), hash),
                            Outcome.reportedAs(audit, DECRYPTION_PROOF, at, owner, number)
                                    .ifFalse(() -> refuted.add(owner)));
                }
            }
        }
        proofs.settle();
    }

    private <T> List<Spool<T>> spools(Packing<T> packing) {
        return Stream.generate(() -> new Spool<>(packing, setup.scratch()))
                .limit(tally.size())
                .toList();
    }

    /** The Lagrange coefficient of each trustee that is used, if these are enough for every quorum. */
    private Optional<Map<Integer, BigInteger>> exponents(Set<Integer> owners) {
        Map<Integer, BigInteger> exponents = new TreeMap<>();
        int passed = 0;
        for (Trustees.Quorum<E> quorum : setup.quorums()) {
            int before = passed;
            List<Integer> members = IntStream.rangeClosed(1, quorum.keys().size())
                    .filter(j -> owners.contains(before + j))
                    .limit(quorum.threshold())
                    .boxed()
                    .toList();
            if (members.size() < quorum.threshold()) {
                return Optional.empty();
            }
            List<BigInteger> lambda =
                    Shares.lagrange(members, ONE, setup.group().order());
            IntStream.range(0, members.size()).forEach(i -> exponents.put(before + members.get(i), lambda.get(i)));
            passed += quorum.keys().size();
        }
        return Optional.of(exponents);
    }

    /** β / ∏ f^λ, in plain arithmetic, because a false result is named on it. */
    private Column<E> combine(int question, Map<Integer, BigInteger> exponents) {
        Group<E> group = setup.group();
        Spool<E> plaintexts = new Spool<>(group, setup.scratch());
        for (Chunk chunk : tally.get(question).chunks()) {
            List<E> divisors = Collections.nCopies(chunk.size(), group.identity());
            for (Map.Entry<Integer, BigInteger> share : exponents.entrySet()) {
                List<E> f = chunk.of(requireNonNull(factors.get(share.getKey())).get(question));
                List<E> before = divisors;
                divisors = setup.engine()
                        .workers()
                        .map(
                                chunk.size(),
                                i -> group.multiply(before.get(i), new Term<>(f.get(i), share.getValue()).in(group)));
            }
            List<E> whole = divisors;
            List<E> betas = chunk.of(tally.get(question).column(1));
            setup.engine()
                    .workers()
                    .map(chunk.size(), i -> group.multiply(betas.get(i), group.inverse(whole.get(i))))
                    .forEach(plaintexts::add);
        }
        return plaintexts;
    }

    /** The proof's hash leaves out the factor, so one trustee can prove a false one. Its plaintext is then random. */
    private void checkEmbedding(int question, Column<E> plaintexts) {
        Suite.Embedding embedding = setup.suite().embedding().orElseThrow();
        int answers =
                ((Question.Mixed) setup.questions().get(question)).answers().size();
        if (embedding.spareBits(answers) < SPARE_BITS) {
            setup.audit().warn(Stage.DECRYPTION, setup.place(), Message.of("belenios.embedding.narrow", question + 1));
        }
        audit.count(DECRYPTION_EMBEDDING, plaintexts.size());
        AtomicInteger position = new AtomicInteger();
        plaintexts.forEach(plaintext -> {
            Place place = setup.place().at(position.getAndIncrement());
            if (!embedding.holdsOnly(setup.suite().toNumber(plaintext), answers)) {
                setup.audit().doubt(DECRYPTION_EMBEDDING, place, Message.of("belenios.embedding.broken", question + 1));
                setup.audit()
                        .doubt(Stage.TALLY, setup.place(), Message.of("belenios.embedding.uncounted", question + 1));
            }
        });
    }
}
