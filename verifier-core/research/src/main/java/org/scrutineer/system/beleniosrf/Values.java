package org.scrutineer.system.beleniosrf;

import java.math.BigInteger;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.pairing.Bn254;
import org.scrutineer.math.pairing.G1;
import org.scrutineer.math.pairing.G2;
import org.scrutineer.math.pairing.PairingEngine;
import org.scrutineer.model.Message;
import org.scrutineer.proof.grothsahai.Pair;
import org.scrutineer.system.shared.Exhibits;
import org.scrutineer.system.shared.pairing.Admission;

/** Reads the values of one record: lowercase hex of fixed length. No point may be the identity. */
final class Values {
    private static final int DIGITS = 2 * Bn254.BYTES;

    private final Admission admission;

    /** {@code check} answers for the values. */
    Values(PairingEngine engine, Check check, Place place) {
        this.admission = new Admission(engine, check, place);
    }

    G1 g1(JsonTree value) {
        return admission.g1(coordinates(value, 2).flatMap(c -> G1.at(c.get(0), c.get(1))), value);
    }

    G2 g2(JsonTree value) {
        return admission.g2(coordinates(value, 4).flatMap(c -> G2.at(c.get(0), c.get(1), c.get(2), c.get(3))), value);
    }

    Pair<G1> g1Pair(JsonTree value) {
        List<JsonTree> entries = list(value, 2);
        return new Pair<>(g1(entries.get(0)), g1(entries.get(1)));
    }

    Pair<G2> g2Pair(JsonTree value) {
        List<JsonTree> entries = list(value, 2);
        return new Pair<>(g2(entries.get(0)), g2(entries.get(1)));
    }

    Cipher<G1> cipher(JsonTree ballot) {
        return new Cipher<>(g1(ballot.get("c1")), g1(ballot.get("c2")));
    }

    BigInteger scalar(JsonTree value) {
        return numbers(value.string(), 1)
                .map(List::getFirst)
                .filter(number -> number.compareTo(Bn254.N) < 0)
                .orElseThrow(() -> admission.refuse("shared.no-scalar", value));
    }

    List<JsonTree> list(JsonTree value, int length) {
        List<JsonTree> entries = value.list();
        if (entries.size() != length) {
            throw admission
                    .refuse(Message.of("belenios-rf.length", value.place(), entries.size(), length))
                    .showingPublic(Exhibits.length(admission.place(), entries.size(), length));
        }
        return entries;
    }

    private Optional<List<BigInteger>> coordinates(JsonTree value, int count) {
        Optional<List<BigInteger>> numbers = numbers(value.string(), count);
        if (numbers.equals(Optional.of(Collections.nCopies(count, BigInteger.ZERO)))) {
            throw admission.refuse("pairing.identity", value);
        }
        return numbers;
    }

    private static Optional<List<BigInteger>> numbers(String hex, int count) {
        if (hex.length() != count * DIGITS
                || !hex.chars().allMatch(c -> (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f'))) {
            return Optional.empty();
        }
        return Optional.of(IntStream.range(0, count)
                .mapToObj(i -> new BigInteger(1, HexFormat.of().parseHex(hex, i * DIGITS, (i + 1) * DIGITS)))
                .toList());
    }
}
