package org.scrutineer.system.hat;

import java.math.BigInteger;
import java.util.List;
import java.util.function.BiFunction;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.encoding.Spool;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Column;
import org.scrutineer.math.Numbers;
import org.scrutineer.math.Packing;
import org.scrutineer.math.pairing.G1;
import org.scrutineer.math.pairing.G2;
import org.scrutineer.math.pairing.PairingEngine;
import org.scrutineer.system.shared.JsonPart;
import org.scrutineer.system.shared.pairing.Admission;

/**
 * Reads the points of one file. Coordinates are decimal texts, and {@code null} is the identity. The first point that is
 * no member ends the stage.
 *
 * @param check answers for the points
 */
record Points(Audit audit, PairingEngine engine, Scratch scratch, Check check, boolean allowsIdentity) {
    private static final int MOST_DIGITS = 77;

    /** Stands for a badly written coordinate, which is then refused as out of range. */
    private static final BigInteger NO_NUMBER = BigInteger.ONE.negate();

    G1 g1(JsonPart value) {
        audit.count(check, 1);
        return g1(value.tree(), value.place());
    }

    G2 g2(JsonPart value) {
        audit.count(check, 1);
        return g2(value.tree(), value.place());
    }

    List<G2> pair(JsonPart value) {
        audit.count(check, 2);
        return pair(value.tree(), value.place());
    }

    Column<G1> g1Column(JsonPart values) {
        return column(values, G1.PACKING, this::g1);
    }

    Column<G2> g2Column(JsonPart values) {
        return column(values, G2.PACKING, this::g2);
    }

    /** The first parts and the second parts. */
    List<Column<G2>> ciphertexts(JsonPart values) {
        Spool<G2> firsts = new Spool<>(G2.PACKING, scratch);
        Spool<G2> seconds = new Spool<>(G2.PACKING, scratch);
        values.decode(engine.workers(), this::pair, pair -> {
            firsts.add(pair.get(0));
            seconds.add(pair.get(1));
        });
        audit.count(check, 2L * values.size());
        return List.of(firsts, seconds);
    }

    private <E> Column<E> column(JsonPart values, Packing<E> packing, BiFunction<JsonTree, Place, E> reader) {
        Spool<E> spool = new Spool<>(packing, scratch);
        values.decode(engine.workers(), reader, spool::add);
        audit.count(check, values.size());
        return spool;
    }

    private List<G2> pair(JsonTree value, Place place) {
        return value.tuple(2).stream().map(point -> g2(point, place)).toList();
    }

    private G1 g1(JsonTree value, Place place) {
        if (value.isNull()) {
            return identity(G1.IDENTITY, value, place);
        }
        List<BigInteger> xy = numbers(value);
        return new Admission(engine, check, place).g1(G1.at(xy.get(0), xy.get(1)), value);
    }

    private G2 g2(JsonTree value, Place place) {
        if (value.isNull()) {
            return identity(G2.IDENTITY, value, place);
        }
        List<BigInteger> x = numbers(value.tuple(2).get(0));
        List<BigInteger> y = numbers(value.tuple(2).get(1));
        return new Admission(engine, check, place).g2(G2.at(x.get(0), x.get(1), y.get(0), y.get(1)), value);
    }

    private <E> E identity(E identity, JsonTree value, Place place) {
        if (!allowsIdentity) {
            throw new Admission(engine, check, place).refuse("pairing.identity", value);
        }
        return identity;
    }

    private static List<BigInteger> numbers(JsonTree two) {
        return two.tuple(2).stream()
                .map(digits -> Numbers.decimal(digits.string(), MOST_DIGITS).orElse(NO_NUMBER))
                .toList();
    }
}
