package org.scrutineer.system.electionguard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.scrutineer.audit.HashTape;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.math.Numbers;
import org.scrutineer.model.Message;
import org.scrutineer.system.guard.Groups;
import org.scrutineer.system.shared.Notation;

/**
 * How one version writes its numbers and hashes them. The group tells the version; {@code spec_version} does not. Thread-safe.
 *
 * @param isFirst whether it is 1.x, the specifications 0.95 to 1.1, and not 1.91
 */
record Dialect(boolean isFirst, ModularGroup group) implements Notation<BigInteger> {
    private static final int MOST_DIGITS = 1_024;
    private static final HexFormat HEX = HexFormat.of().withUpperCase();
    private static final String NOTHING = "null";

    /** A JSON integer, which is hashed in decimal. Every other number is hashed in hex. */
    record Decimal(BigInteger value) {}

    /** The record's constants must be those of a standard group. They are never used themselves. */
    static Dialect of(EvidenceFile constants) {
        JsonTree json = JsonTree.read(constants);
        List<BigInteger> stated = Stream.of("large_prime", "small_prime", "cofactor", "generator")
                .map(json::get)
                .map(value -> value.isString() || value.isObject() ? parse(value) : value.integer())
                .toList();
        return Stream.of(Groups.FIRST_MODULUS, Groups.SECOND_MODULUS)
                .filter(stated.getFirst()::equals)
                .map(Groups::of)
                .filter(known -> stated.equals(
                        List.of(known.modulus(), known.order(), Groups.cofactor(known.modulus()), known.generator())))
                .map(known -> new Dialect(known.modulus().equals(Groups.FIRST_MODULUS), known))
                .findFirst()
                .orElseThrow(() -> constants.unreadable(Message.of("electionguard.unsupported-group")));
    }

    /** A number in hex, of either case and with any leading zeros. Version 0.95 wraps the text in an object. */
    static BigInteger parse(JsonTree value) {
        String digits = value.isObject() ? value.string("data") : value.string();
        try {
            if (!digits.isEmpty() && digits.length() <= MOST_DIGITS) {
                return new BigInteger(1, HEX.parseHex(digits.length() % 2 == 0 ? digits : "0" + digits));
            }
        } catch (IllegalArgumentException e) {
            // It gets the same words as one that is too long.
        }
        throw value.problem(Message.of("electionguard.not-hex", MOST_DIGITS));
    }

    /** A ciphertext that is only compared. One that enters an equation goes through a {@link Decoder}. */
    static Cipher<BigInteger> cipher(JsonTree json) {
        return new Cipher<>(parse(json.get("pad")), parse(json.get("data")));
    }

    /** A hash as people paste it, in 32 bytes. Empty if the number is too large to be one. */
    static Optional<Digest> digest(BigInteger hash) {
        return Optional.of(hash)
                .filter(value -> value.bitLength() <= 256)
                .map(value -> Digest.wrap(Numbers.toBytes(value, 32)));
    }

    @Override
    public Optional<BigInteger> element(JsonTree value) {
        return number(value).filter(group::inRange);
    }

    @Override
    public Optional<BigInteger> number(JsonTree value) {
        return Optional.of(parse(value));
    }

    /** H: the SHA-256 of {@code |x_1|…|x_n|}, modulo q. A list stands for the hash of its entries. */
    BigInteger hash(Object... values) {
        return hashOf(List.of(values));
    }

    /** H of some values, and then of each of the {@code rest} as an argument of its own. */
    BigInteger hash(List<?> start, Stream<?> rest) {
        return hashOf(Stream.concat(start.stream(), rest).toList());
    }

    private BigInteger hashOf(List<?> values) {
        MessageDigest hasher = HashTape.hasher("SHA-256");
        hasher.update((byte) '|');
        for (Object value : values) {
            hasher.update(spelt(value).getBytes(UTF_8));
            hasher.update((byte) '|');
        }
        return new BigInteger(1, hasher.digest()).mod(group.order());
    }

    /** What H takes for one value. */
    String spelt(Object value) {
        return switch (value) {
            case BigInteger number ->
                HEX.formatHex(Numbers.toBytes(number, Math.max(1, Math.ceilDiv(number.bitLength(), Byte.SIZE))));
            case Decimal whole ->
                isFirst || whole.value().signum() != 0 ? whole.value().toString() : NOTHING;
            case Number whole -> spelt(new Decimal(BigInteger.valueOf(whole.longValue())));
            case String text -> isFirst || !text.isEmpty() ? text : NOTHING;
            case Optional<?> maybe -> maybe.map(this::spelt).orElse(NOTHING);
            case List<?> entries -> entries.isEmpty() ? NOTHING : spelt(hashOf(entries));
            default -> throw new IllegalArgumentException("ElectionGuard does not hash this type");
        };
    }
}
