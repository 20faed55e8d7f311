package org.scrutineer.system.swisspost;

import static org.scrutineer.system.swisspost.SwissCheck.DECRYPTION_ELEMENTS;
import static org.scrutineer.system.swisspost.SwissCheck.DECRYPTION_LENGTHS;
import static org.scrutineer.system.swisspost.SwissCheck.SHUFFLE_ELEMENTS;
import static org.scrutineer.system.swisspost.SwissCheck.SHUFFLE_LENGTHS;

import java.math.BigInteger;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.encoding.Spool;
import org.scrutineer.math.Column;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Decoder;
import org.scrutineer.system.shared.JsonPart;
import org.scrutineer.system.shared.RecordAdmission;
import org.scrutineer.system.shared.Rows;

/** Reads values and lists for one stage. Nothing comes out that has the wrong length, is out of range or is no member. */
final class Lists {
    private final Setup setup;
    private final Check values;
    private final Check lengths;

    Lists(Setup setup, Stage stage) {
        this.setup = setup;
        this.values = stage == Stage.SHUFFLE ? SHUFFLE_ELEMENTS : DECRYPTION_ELEMENTS;
        this.lengths = stage == Stage.SHUFFLE ? SHUFFLE_LENGTHS : DECRYPTION_LENGTHS;
    }

    /** Fails the stage's check of lengths, and ends the reading, unless {@code holds}. */
    void insist(boolean holds, Place place, JsonPart part, Object found, Object due) {
        setup.audit()
                .showing(sheet -> sheet.read(
                        Message.of("explain.what.shape-of", part.name()), Focus.in(place, found), Focus.derived(due)))
                .insist(holds, lengths, place, part.name());
    }

    BigInteger element(JsonPart object, String key) {
        return setup.admission()
                .one(
                        values,
                        object.place(),
                        decoder -> decoder.element(object.get(key).tree()));
    }

    BigInteger scalar(JsonPart object, String key) {
        return setup.admission()
                .one(
                        values,
                        object.place(),
                        decoder -> decoder.scalar(object.get(key).tree()));
    }

    List<BigInteger> elements(JsonPart list, int count) {
        return column(list, count, Decoder::element).read(0, count);
    }

    Column<BigInteger> scalars(JsonPart list, int count) {
        return column(list, count, Decoder::scalar);
    }

    /** The number δ of φ in the list's first ciphertext, which the keys must be long enough for. */
    int width(JsonPart list, JsonTree first) {
        int width = first.list("phis").size();
        insist(width >= 1 && width <= setup.keyLength(), list.place().at(0), list, width, "1 … " + setup.keyLength());
        return width;
    }

    /** Fails the stage's check of lengths unless the list has so many entries. */
    JsonPart ofLength(JsonPart list, int count) {
        insist(list.size() == count, list.place(), list, list.size(), count);
        return list;
    }

    Rows<BigInteger> ciphertexts(JsonPart list, int width) {
        return rows(
                list,
                width + 1,
                (decoder, entry) -> Numerals.ciphertext(entry).stream()
                        .map(decoder::element)
                        .toList());
    }

    /** A list whose entries each give {@code length} numbers. */
    Rows<BigInteger> rows(
            JsonPart list, int length, BiFunction<Decoder<BigInteger>, JsonTree, List<BigInteger>> reader) {
        Rows<BigInteger> rows = new Rows<>(setup.group(), setup.scratch(), length);
        each(list, reader, row -> {
            insist(row.size() == length, list.place().at(rows.size()), list, row.size(), length);
            rows.add(row);
        });
        return rows;
    }

    /** Hands on the entries in order. */
    <T> void each(JsonPart list, BiFunction<Decoder<BigInteger>, JsonTree, T> reader, Consumer<T> onward) {
        RecordAdmission<BigInteger>.Queue queue = setup.admission().strict(values);
        list.list(json -> queue.each(json, list.place(), list.name(), reader, onward));
        queue.finish();
    }

    private Column<BigInteger> column(
            JsonPart list, int count, BiFunction<Decoder<BigInteger>, JsonTree, BigInteger> reader) {
        Spool<BigInteger> spool = new Spool<>(setup.group(), setup.scratch());
        each(ofLength(list, count), reader, spool::add);
        return spool;
    }
}
