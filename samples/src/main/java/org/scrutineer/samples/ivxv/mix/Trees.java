package org.scrutineer.samples.ivxv.mix;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.scrutineer.encoding.elgamal.DerElements;
import org.scrutineer.math.Numbers;
import org.scrutineer.math.Point;
import org.scrutineer.samples.ivxv.io.Output;
import org.scrutineer.samples.ivxv.io.Spool;
import org.scrutineer.system.verificatum.Elements;
import org.scrutineer.system.verificatum.Tree;

/** Elements, scalars and long lists of them as Verificatum's byte trees. */
record Trees<E>(Elements<E> elements, Output output) {
    @SuppressWarnings("unchecked") // Each kind of DER element fixes E.
    static <E> Trees<E> of(DerElements<E> der, Output output) {
        Elements<?> elements = switch ((DerElements<?>) der) {
            case DerElements.Modular modular -> new Elements.Modular(modular.group(), 1);
            case DerElements.Points points -> new Elements.Points(points.group());
        };
        return new Trees<>((Elements<E>) elements, output);
    }

    /** The point at infinity is written (−1, −1). */
    Tree element(E element) {
        if (element instanceof Point point && point.isInfinity()) {
            byte[] minusOne = new byte[width(elements.prime())];
            Arrays.fill(minusOne, (byte) -1);
            return Tree.leaf(minusOne).repeated(2);
        }
        return elements.encode(element);
    }

    /** The value modulo the group's order. */
    Tree scalar(BigInteger value) {
        BigInteger q = elements.group().order();
        return Tree.leaf(Numbers.toBytes(value.mod(q), width(q)));
    }

    /** A list whose entries are made on all threads, each time that it is written. */
    Tree list(int size, IntFunction<Tree> entry) {
        return out -> {
            out.accept(Tree.header(Tree.NODE, size));
            output.inOrder(size, i -> entry.apply(i).toBytes(), out);
        };
    }

    /** A list of what a spool holds. */
    Tree list(int size, Spool entries) {
        return out -> {
            out.accept(Tree.header(Tree.NODE, size));
            IntStream.range(0, size).forEach(i -> out.accept(entries.get(i).orElseThrow()));
        };
    }

    /** A spool for the trees of elements. */
    Spool spool() {
        return output.spool(element(elements.group().generator()).toBytes().length);
    }

    private static int width(BigInteger bound) {
        return bound.bitLength() / 8 + 1;
    }
}
