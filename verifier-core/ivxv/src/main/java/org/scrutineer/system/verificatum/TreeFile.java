package org.scrutineer.system.verificatum;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Form;
import org.scrutineer.model.Message;
import org.scrutineer.system.shared.Exhibits;

/** Reads one file of a session by its shape, and remembers its lists and elements for the checks that must follow. */
final class TreeFile<E> {
    private final EvidenceFile file;
    private final Session session;
    private final Elements<E> codec;
    private final Residues scalarCodec;
    private final Stored.Origin origin;
    private final TreeReader reader;
    private final List<Stored<E>> elements = new ArrayList<>();
    private final List<Stored<?>> lists = new ArrayList<>();
    private final List<Stored<BigInteger>> scalars = new ArrayList<>();

    TreeFile(EvidenceFile file, Session session, Elements<E> codec, Stored.Origin origin) {
        this.file = file;
        this.session = session;
        this.codec = codec;
        this.scalarCodec = new Residues(codec.group().order());
        this.origin = origin;
        this.reader = new TreeReader(file.path(), file.content(Form.BYTE_TREE));
    }

    TreeReader reader() {
        return reader;
    }

    Stored<E> element() {
        return add(elements, values(codec, 1, false));
    }

    Stored<E> elements() {
        return add(elements, list(codec));
    }

    Stored<BigInteger> scalar() {
        return add(scalars, values(scalarCodec, 1, false));
    }

    Stored<BigInteger> scalars() {
        return add(scalars, list(scalarCodec));
    }

    /** The κ components of something in the key group K. */
    <T> List<T> inKeys(Supplier<T> component) {
        return product(session.protocol().keyWidth(), () -> List.of(component.get()));
    }

    /** The ωκ components of something in the plaintext group M, column by column. */
    <T> List<T> inPlaintexts(Supplier<T> component) {
        return product(session.width(), () -> inKeys(component));
    }

    /** The 2ωκ components of something in the ciphertext group C, the first halves first. */
    <T> List<T> inCiphertexts(Supplier<T> component) {
        return product(2, () -> inPlaintexts(component));
    }

    <T> List<T> product(int power, Supplier<List<T>> factor) {
        if (power > 1) {
            reader.node(power);
        }
        List<T> components = new ArrayList<>();
        for (int i = 0; i < power; i++) {
            components.addAll(factor.get());
        }
        return components;
    }

    EvidenceFile file() {
        return file;
    }

    Tree tree() {
        return Tree.of(file.content());
    }

    List<Stored<E>> elementsRead() {
        return elements;
    }

    List<Stored<BigInteger>> scalarsRead() {
        return scalars;
    }

    /** Every list in the file must have this many entries. */
    void requireLength(int length, Check check) {
        for (Stored<?> list : lists) {
            if (list.size() != length) {
                throw new Refuted(check, Place.of(file), Message.of("verificatum.length", list.size(), length))
                        .showingPublic(Exhibits.length(Place.of(file), list.size(), length));
            }
        }
    }

    private <T> Stored<T> list(Codec<T> entries) {
        Stored<T> list = values(entries, reader.node(), true);
        lists.add(list);
        return list;
    }

    private <T> Stored<T> values(Codec<T> entries, int count, boolean isList) {
        long start = reader.position();
        for (int i = 0; i < count; i++) {
            entries.pass(reader);
        }
        return new Stored<>(entries, file.content().slice(start, reader.position() - start), origin, isList);
    }

    private static <T> Stored<T> add(List<Stored<T>> all, Stored<T> one) {
        all.add(one);
        return one;
    }
}
