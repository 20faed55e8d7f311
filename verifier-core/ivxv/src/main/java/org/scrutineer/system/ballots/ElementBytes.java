package org.scrutineer.system.ballots;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.scrutineer.math.Curve;
import org.scrutineer.math.FieldPowers;
import org.scrutineer.math.Group;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.math.Numbers;
import org.scrutineer.math.Point;
import org.scrutineer.math.Ristretto255;

/** A group with the bytes that its elements have inside a ballot proof. */
public sealed interface ElementBytes<E> {
    Group<E> group();

    /** The bytes of an element other than the identity. */
    byte[] encode(E element);

    /** Empty unless these are the one encoding of a value. Modulo p, membership is left to the engine. */
    Optional<E> decode(byte[] bytes);

    /** The same for many, whose square roots a kernel may take. */
    default List<Optional<E>> decode(List<byte[]> encodings, Optional<FieldPowers> kernel) {
        return encodings.stream().map(this::decode).toList();
    }

    /** Big-endian, as wide as the modulus. */
    record Modular(ModularGroup group) implements ElementBytes<BigInteger> {
        @Override
        public byte[] encode(BigInteger element) {
            return Numbers.toBytes(element, group.elementBytes());
        }

        @Override
        public Optional<BigInteger> decode(byte[] bytes) {
            return Optional.of(new BigInteger(1, bytes))
                    .filter(value -> bytes.length == group.elementBytes() && group.inRange(value));
        }
    }

    /** The compressed form of SEC 1: 02 for an even y or 03 for an odd one, then x. */
    record Compressed(Curve group) implements ElementBytes<Point> {
        private static final byte EVEN = 2;

        private int length() {
            return 1 + group.elementBytes() / 2;
        }

        @Override
        public byte[] encode(Point element) {
            byte[] bytes = Numbers.toBytes(element.x(), length());
            bytes[0] = element.y().testBit(0) ? EVEN + 1 : EVEN;
            return bytes;
        }

        @Override
        public Optional<Point> decode(byte[] bytes) {
            return decode(List.of(bytes), Optional.empty()).getFirst();
        }

        @Override
        public List<Optional<Point>> decode(List<byte[]> encodings, Optional<FieldPowers> kernel) {
            List<BigInteger> xs = encodings.stream()
                    .filter(this::isWellFormed)
                    .map(bytes -> new BigInteger(1, bytes, 1, bytes.length - 1))
                    .toList();
            Iterator<Optional<Point>> found = group.withSmallerY(xs, kernel).iterator();
            List<Optional<Point>> points = new ArrayList<>();
            for (byte[] bytes : encodings) {
                boolean odd = bytes.length > 0 && bytes[0] != EVEN;
                Optional<Point> smaller = isWellFormed(bytes) ? found.next() : Optional.empty();
                points.add(smaller.map(point -> point.y().testBit(0) == odd ? point : group.inverse(point)));
            }
            return points;
        }

        private boolean isWellFormed(byte[] bytes) {
            return bytes.length == length() && (bytes[0] & ~1) == EVEN;
        }
    }

    record Ristretto(Ristretto255 codec) implements ElementBytes<Point> {
        @Override
        public Group<Point> group() {
            return codec.group();
        }

        @Override
        public byte[] encode(Point element) {
            return codec.encode(element);
        }

        @Override
        public Optional<Point> decode(byte[] bytes) {
            return codec.decode(bytes);
        }
    }
}
