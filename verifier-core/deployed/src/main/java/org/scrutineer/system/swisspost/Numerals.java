package org.scrutineer.system.swisspost;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Digest;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.system.shared.Notation;

/** Numbers as Base64 of their unsigned big-endian bytes. */
record Numerals(ModularGroup group) implements Notation<BigInteger> {
    static BigInteger value(JsonTree text) {
        return new BigInteger(1, text.base64());
    }

    static List<BigInteger> values(JsonTree list) {
        return list.list().stream().map(Numerals::value).toList();
    }

    /** [p, q, g]. */
    static List<BigInteger> numbers(ModularGroup group) {
        return List.of(group.modulus(), group.order(), group.generator());
    }

    /** The SHA-256 of the numbers, each as a line of lower-case hex with no leading zero. */
    static Digest fingerprint(List<BigInteger> numbers) {
        return Digest.of(numbers.stream()
                .map(number -> number.toString(16) + "\n")
                .collect(Collectors.joining())
                .getBytes(UTF_8));
    }

    /** The group that a file states, which is only a claim. */
    static ModularGroup stated(JsonTree group) {
        return new ModularGroup(value(group.get("p")), value(group.get("q")), value(group.get("g")));
    }

    /** [γ, φ_0, …]. */
    static List<JsonTree> ciphertext(JsonTree object) {
        return Stream.concat(Stream.of(object.get("gamma")), object.list("phis").stream())
                .toList();
    }

    @Override
    public Optional<BigInteger> element(JsonTree value) {
        return number(value).filter(group::inRange);
    }

    @Override
    public Optional<BigInteger> number(JsonTree value) {
        return Optional.of(value(value));
    }
}
