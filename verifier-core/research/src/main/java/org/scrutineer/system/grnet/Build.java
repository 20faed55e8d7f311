package org.scrutineer.system.grnet;

import static java.math.BigInteger.ONE;
import static org.scrutineer.system.grnet.GrnetCheck.SHUFFLE_GROUP;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.math.Edwards25519;
import org.scrutineer.math.Group;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.model.Message;
import org.scrutineer.system.shared.Exhibits;
import org.scrutineer.system.shared.Notation;

/** The group of one of the mixer's two builds, and how a number stands for one of its elements. */
record Build<E>(Group<E> group, Function<BigInteger, Optional<E>> decoding) implements Notation<E> {
    private static final BigInteger CURVE_PLACEHOLDER = BigInteger.valueOf(42);
    private static final int COORDINATE_BITS = 256;

    static Build<?> of(MixFile file, Audit audit) {
        if (file.modulus().equals(CURVE_PLACEHOLDER)) {
            Edwards25519 curve = new Edwards25519();
            audit.showing(sheet -> sheet.compare(
                                    "explain.what.order",
                                    Focus.in(file.place(), file.order()),
                                    Focus.due(curve.order()))
                            .compare(
                                    "explain.what.element",
                                    Focus.in(file.place(), point(file.generator())),
                                    Focus.due(curve.generator())))
                    .insist(
                            file.order().equals(curve.order())
                                    && point(file.generator()).equals(Optional.of(curve.generator())),
                            SHUFFLE_GROUP,
                            file.place());
            return new Build<>(curve, Build::point);
        }
        if (file.modulus().bitLength() > ModularGroup.MOST_BITS) {
            throw file.file().unreadable(Message.of("bayer-groth.too-large", ModularGroup.MOST_BITS));
        }
        ModularGroup group = new ModularGroup(file.modulus(), file.order(), file.generator());
        audit.showing(Exhibits.group(file.place(), group)).insist(group.flaw().isEmpty(), SHUFFLE_GROUP, file.place());
        return new Build<>(group, number -> Optional.of(number).filter(group::inRange));
    }

    /** X + 2^256·Y + 2^512·Z + 2^768·T, in extended coordinates. */
    private static Optional<Edwards25519.Affine> point(BigInteger number) {
        List<BigInteger> c = IntStream.range(0, 4)
                .mapToObj(i -> number.shiftRight(i * COORDINATE_BITS).mod(ONE.shiftLeft(COORDINATE_BITS)))
                .toList();
        boolean proper = number.signum() >= 0
                && number.bitLength() <= 4 * COORDINATE_BITS
                && c.stream().allMatch(coordinate -> coordinate.compareTo(Edwards25519.P) < 0)
                && c.get(0)
                                .multiply(c.get(1))
                                .subtract(c.get(2).multiply(c.get(3)))
                                .mod(Edwards25519.P)
                                .signum()
                        == 0;
        return proper ? Edwards25519.point(c.get(0), c.get(1), c.get(2)) : Optional.empty();
    }

    @Override
    public Optional<E> element(JsonTree value) {
        return decoding.apply(value.integer());
    }

    @Override
    public Optional<BigInteger> number(JsonTree value) {
        return Optional.of(value.integer());
    }
}
