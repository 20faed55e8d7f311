package org.scrutineer.system.belenios;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.scrutineer.system.belenios.BeleniosCheck.SHUFFLE_OWNER;
import static org.scrutineer.system.belenios.BeleniosCheck.SHUFFLE_PROOF;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.HashTape;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.Spool;
import org.scrutineer.evidence.Digest;
import org.scrutineer.math.Chunk;
import org.scrutineer.math.Column;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.shuffle.TereliusWikstrom;
import org.scrutineer.system.shared.Rows;
import org.scrutineer.system.shared.ShuffleProof;

/** Verifies the shuffles of the mixed questions, each from the output of the one before. */
final class ShuffleStage<E> {
    private static final int GENERATORS_AT_ONCE = 4_096;

    private final Setup<E> setup;
    private final Suite<E> suite;
    private final Map<Integer, Column<E>> generators = new HashMap<>();

    ShuffleStage(Setup<E> setup) {
        this.setup = setup;
        this.suite = setup.suite();
    }

    /** Gives the tally with the last shuffle's outputs in the places of the mixed questions. */
    List<Rows<E>> verify(List<Rows<E>> encrypted, List<Events.Event> shuffles) {
        List<Integer> mixed = setup.parameters().mixed();
        List<Rows<E>> tally = new ArrayList<>(encrypted);
        int rows = mixed.stream().mapToInt(q -> tally.get(q).size()).sum();
        setup.audit()
                .begin(
                        Stage.SHUFFLE,
                        rows,
                        (double) rows * shuffles.size() * (TereliusWikstrom.termsPerCiphertext(2) + 5));
        for (int s = 0; s < shuffles.size(); s++) {
            Events.Event event = shuffles.get(s);
            Place place = Place.of(setup.archive().path(event.part("payload")));
            int owner = setup.events().owner(event);
            setup.audit()
                    .showing(setup.showOwner(owner))
                    .expect(setup.trustee(owner).isPresent(), SHUFFLE_OWNER, place, s + 1, owner);
            List<ShuffleReader.Shuffled<E>> shuffled = new ShuffleReader<>(setup, place, s + 1)
                    .read(event.part("payload"), mixed.stream().map(tally::get).toList());
            for (int i = 0; i < mixed.size(); i++) {
                var statement = new ShuffleProof.Statement<>(
                        setup.key(), tally.get(mixed.get(i)), shuffled.get(i).output());
                ShuffleProof<E> proof = shuffled.get(i).proof();
                if (setup.audit().covers(Stage.SHUFFLE)) {
                    proof.verify(
                            setup.audit(),
                            SHUFFLE_PROOF,
                            place,
                            setup.audit().focus().recording(() -> equations(statement, proof)),
                            statement);
                }
                tally.set(mixed.get(i), statement.output());
            }
        }
        setup.audit().close(Stage.SHUFFLE, mixed.isEmpty() ? new Check[] {SHUFFLE_PROOF} : new Check[0]);
        return tally;
    }

    /**
     * Derives the challenges as GetNIZPKChallenges and GetNIZPKChallenge do in section 6 of the Belenios specification
     * 3.3.0. {@link TereliusWikstrom} maps that text's symbols to its own.
     */
    private TereliusWikstrom<E> equations(ShuffleProof.Statement<E> statement, ShuffleProof<E> proof) {
        String phi = setup.parameters().fingerprint();
        BigInteger q = setup.group().order();
        MessageDigest seed = hasher("shuffle-challenges|" + phi + "|");
        MessageDigest challenge = hasher("shuffle-challenge|" + phi + "|");
        List<E> t = List.of(
                proof.cPrime(),
                proof.dPrime(),
                proof.aPrime(),
                proof.fPrime().get(1),
                proof.fPrime().get(0));
        Stream.of(Column.of(t), proof.bPrime()).forEach(list -> write(list, challenge));
        Stream.of(statement.input().flat(), statement.output().flat(), proof.u())
                .forEach(list -> write(list, seed, challenge));
        write(proof.b(), challenge);
        HashTape.label("v");
        BigInteger k =
                new BigInteger(1, challenge.digest(suite.text(setup.key()).getBytes(UTF_8))).mod(q);
        HashTape.label("e, seed");
        String prefix = Digest.wrap(seed.digest()).hex();
        int n = statement.input().size();
        Column<BigInteger> u = Column.of(
                n,
                i -> Suite.sha256(prefix
                                + Digest.of(Integer.toString(i).getBytes(UTF_8)).hex())
                        .mod(q));
        return new TereliusWikstrom<>(
                setup.engine(),
                suite.generator(-1),
                generators.computeIfAbsent(n, this::generators),
                proof.u(),
                new TereliusWikstrom.Challenges(u, k),
                proof.kE());
    }

    private static MessageDigest hasher(String prefix) {
        MessageDigest hasher = HashTape.hasher("SHA-256");
        hasher.update(prefix.getBytes(UTF_8));
        return hasher;
    }

    /** Hashes the list as text, with a comma after each element. */
    private void write(Column<E> list, MessageDigest... hashers) {
        list.forEach(element -> {
            byte[] text = (suite.text(element) + ",").getBytes(UTF_8);
            Arrays.stream(hashers).forEach(hasher -> hasher.update(text));
        });
    }

    private Column<E> generators(int n) {
        Spool<E> h = new Spool<>(setup.group(), setup.scratch());
        for (Chunk chunk : Chunk.cover(n, GENERATORS_AT_ONCE)) {
            setup.engine()
                    .workers()
                    .map(chunk.size(), i -> suite.generator(chunk.from() + i))
                    .forEach(h::add);
        }
        return h;
    }
}
