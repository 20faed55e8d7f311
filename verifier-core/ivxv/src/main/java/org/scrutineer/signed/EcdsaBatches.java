package org.scrutineer.signed;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.Chunk;
import org.scrutineer.math.Curve;
import org.scrutineer.math.Engine;
import org.scrutineer.math.EngineFault;
import org.scrutineer.math.Point;
import org.scrutineer.parallel.Workers;

/**
 * Decides the ECDSA signatures of many records side by side, on the fast engine. It is for one thread.
 *
 * <p>Each record is first read as if its signatures held. That reading is kept only if they all do; otherwise the record is
 * read again with BouncyCastle deciding. Every signature gets its own R, so no random weight is involved. BouncyCastle
 * confirms each refusal, and a secret random sample of the acceptances.
 */
public final class EcdsaBatches {
    private static final int RECORDS_AT_ONCE = 8192;

    /** Fewer signatures on one curve do not repay the tables. */
    static final int FEWEST = 256;

    /** BouncyCastle confirms one acceptance in so many, and at least one on each curve of each batch. */
    private static final int SAMPLED = 128;

    /** A key that signs so often in one batch is an authority's, and gets a table of its powers. */
    private static final int USES_OF_AN_AUTHORITY = 64;

    private static final int MOST_TABLES = 16;

    private final Arithmetic arithmetic;
    private final Workers workers;
    private final SecureRandom random = new SecureRandom();
    private final Map<Curve, Tables> tables = new HashMap<>();

    private record Tables(Set<Point> bases, Engine<Point> engine) {}

    /** What was read of a record, and the signatures that the reading took as true. */
    private record Reading<T>(T result, List<Ecdsa> claims) {}

    public EcdsaBatches(Arithmetic arithmetic) {
        this.arithmetic = arithmetic;
        this.workers = arithmetic.workers();
    }

    /**
     * What {@code read} gives for the records 0 to {@code count - 1} with {@link Ecdsa#AT_ONCE}. It runs on any thread and
     * may run twice for a record, so it must leave no trace but its result. Each record adds {@code work} to the progress.
     */
    public <T> List<T> map(int count, double work, BiFunction<Integer, Ecdsa.Decider, T> read) {
        if (arithmetic.plain() || count < FEWEST) {
            return workers.map(count, i -> {
                workers.advance(work);
                return read.apply(i, Ecdsa.AT_ONCE);
            });
        }
        List<T> results = new ArrayList<>(count);
        for (Chunk chunk : Chunk.cover(count, RECORDS_AT_ONCE)) {
            List<Reading<T>> readings = workers.map(chunk.size(), i -> {
                workers.advance(work);
                List<Ecdsa> claims = new ArrayList<>();
                Ecdsa.Decider hopeful = claim -> claim.curve().isPresent() ? claims.add(claim) : claim.holdsByLibrary();
                return new Reading<>(read.apply(chunk.from() + i, hopeful), claims);
            });
            Set<Ecdsa> refused = new HashSet<>();
            readings.stream()
                    .flatMap(reading -> reading.claims().stream())
                    .collect(groupingBy(claim -> claim.curve().orElseThrow()))
                    .forEach((curve, claims) -> refused.addAll(refused(curve, claims)));
            results.addAll(workers.map(
                    chunk.size(),
                    i -> readings.get(i).claims().stream().noneMatch(refused::contains)
                            ? readings.get(i).result()
                            : read.apply(chunk.from() + i, Ecdsa.AT_ONCE)));
        }
        return results;
    }

    private List<Ecdsa> refused(Curve curve, List<Ecdsa> claims) {
        List<Boolean> hold = claims.size() < FEWEST
                ? workers.map(claims.size(), i -> claims.get(i).holdsByLibrary())
                : confirmed(claims, byEngine(curve, claims));
        return IntStream.range(0, claims.size())
                .filter(i -> !hold.get(i))
                .mapToObj(claims::get)
                .toList();
    }

    private List<Boolean> byEngine(Curve curve, List<Ecdsa> claims) {
        List<Point> commitments = engine(curve, claims)
                .residues(workers.map(claims.size(), i -> claims.get(i).commitment(curve)));
        return workers.map(claims.size(), i -> claims.get(i).holdsWith(commitments.get(i), curve));
    }

    /** The same answers, or an {@link EngineFault}. */
    List<Boolean> confirmed(List<Ecdsa> claims, List<Boolean> hold) {
        Set<Integer> sample = new HashSet<>();
        random.ints(Math.ceilDiv(claims.size(), SAMPLED), 0, claims.size()).forEach(sample::add);
        List<Integer> asked = IntStream.range(0, claims.size())
                .filter(i -> !hold.get(i) || sample.contains(i))
                .boxed()
                .toList();
        if (workers.map(asked.size(), k -> claims.get(asked.get(k)).holdsByLibrary() == hold.get(asked.get(k)))
                .contains(false)) {
            throw new EngineFault("the engine and BouncyCastle differ on a signature");
        }
        return hold;
    }

    /** An engine keeps its tables, so a new one is made only when a new authority appears. */
    private Engine<Point> engine(Curve curve, List<Ecdsa> claims) {
        Tables known = tables.get(curve);
        Set<Point> bases = new HashSet<>(known == null ? Set.of(curve.generator()) : known.bases());
        claims.stream()
                .collect(groupingBy(claim -> claim.key(curve), counting()))
                .forEach((key, uses) -> {
                    if (uses >= USES_OF_AN_AUTHORITY && bases.size() < MOST_TABLES) {
                        bases.add(key);
                    }
                });
        if (known == null || !bases.equals(known.bases())) {
            known = new Tables(bases, arithmetic.engine(curve, bases));
            tables.put(curve, known);
        }
        return known.engine();
    }
}
