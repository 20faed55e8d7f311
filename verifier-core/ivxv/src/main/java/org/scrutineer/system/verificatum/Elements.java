package org.scrutineer.system.verificatum;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.scrutineer.math.Curve;
import org.scrutineer.math.FieldPowers;
import org.scrutineer.math.Group;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.math.Point;

/** A group with Verificatum's encoding of its elements. Decoding settles the range; the engine settles membership. */
public sealed interface Elements<E> extends Codec<E> {
    Group<E> group();

    /** The prime p of the field that elements are made from. */
    BigInteger prime();

    Tree encode(E element);

    /** The independent generator that a random number below p stands for; empty if that number is skipped. */
    Optional<E> generatorFrom(BigInteger candidate);

    /** The same for many, of which a curve's may have their square roots taken by a kernel. */
    default List<Optional<E>> generatorsFrom(List<BigInteger> candidates, Optional<FieldPowers> kernel) {
        return candidates.stream().map(this::generatorFrom).toList();
    }

    @Override
    default String complaint() {
        return "verificatum.not-member";
    }

    /** A subgroup of the integers modulo p. */
    record Modular(ModularGroup group, int encoding) implements Elements<BigInteger> {
        /** Messages are encoded in one of three ways. The second needs a safe prime. */
        boolean hasPossibleEncoding() {
            return encoding == 0 || encoding == 2 || (encoding == 1 && group.isSafe());
        }

        private Residues residues() {
            return new Residues(prime());
        }

        @Override
        public BigInteger prime() {
            return group.modulus();
        }

        @Override
        public int size() {
            return residues().size();
        }

        @Override
        public void pass(TreeReader reader) {
            residues().pass(reader);
        }

        @Override
        public Optional<BigInteger> decode(byte[] bytes, int offset) {
            return Optional.of(residues().signed(bytes, offset)).filter(group::inRange);
        }

        @Override
        public Tree encode(BigInteger element) {
            return residues().encode(element);
        }

        @Override
        public Optional<BigInteger> generatorFrom(BigInteger candidate) {
            return Optional.of(
                    group.isSafe()
                            ? group.multiply(candidate, candidate)
                            : group.power(candidate, prime().divide(group.order())));
        }
    }

    /** The points of a curve. The identity is written (−1, −1). */
    record Points(Curve group) implements Elements<Point> {
        private static final BigInteger MINUS_ONE = ONE.negate();

        private Residues coordinates() {
            return new Residues(prime());
        }

        @Override
        public BigInteger prime() {
            return group.fieldPrime();
        }

        @Override
        public int size() {
            return Tree.HEADER_BYTES + 2 * coordinates().size();
        }

        @Override
        public void pass(TreeReader reader) {
            reader.node(2);
            coordinates().pass(reader);
            coordinates().pass(reader);
        }

        @Override
        public Optional<Point> decode(byte[] bytes, int offset) {
            Residues coordinates = coordinates();
            BigInteger x = coordinates.signed(bytes, offset + Tree.HEADER_BYTES);
            BigInteger y = coordinates.signed(bytes, offset + Tree.HEADER_BYTES + coordinates.size());
            return x.equals(MINUS_ONE) && y.equals(MINUS_ONE) ? Optional.of(group.identity()) : group.point(x, y);
        }

        /** Only generators are ever written, and none of them is the identity. */
        @Override
        public Tree encode(Point element) {
            return Tree.node(coordinates().encode(element.x()), coordinates().encode(element.y()));
        }

        @Override
        public Optional<Point> generatorFrom(BigInteger candidate) {
            return group.withSmallerY(candidate);
        }

        @Override
        public List<Optional<Point>> generatorsFrom(List<BigInteger> candidates, Optional<FieldPowers> kernel) {
            return group.withSmallerY(candidates, kernel);
        }
    }
}
