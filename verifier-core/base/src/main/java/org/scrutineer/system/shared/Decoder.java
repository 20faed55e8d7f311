package org.scrutineer.system.shared;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.math.Cipher;
import org.scrutineer.model.Message;
import org.scrutineer.proof.sigma.Reply;

/** Decodes the values of one record, and remembers its elements for the test of membership. For one thread. */
public final class Decoder<E> {
    private final Notation<E> notation;
    private final Check check;
    private final Place place;
    private final List<E> elements = new ArrayList<>();

    Decoder(Notation<E> notation, Check check, Place place) {
        this.notation = notation;
        this.check = check;
        this.place = place;
    }

    public Place place() {
        return place;
    }

    public E element(JsonTree value) {
        return element(notation.element(value), value::place, value::written);
    }

    /** For an element that is not written in JSON. {@code written} gives it as its file has it. */
    public E element(Optional<E> decoded, Supplier<String> where, Supplier<Object> written) {
        E element = decoded.orElseThrow(() -> new Refuted(check, place, Message.of("shared.no-element", where.get()))
                .showing(sheet ->
                        sheet.read(Message.of("explain.what.field", where.get()), Focus.in(place, written.get()))));
        elements.add(element);
        return element;
    }

    public List<E> elements(JsonTree list) {
        return list.list().stream().map(this::element).toList();
    }

    public Cipher<E> cipher(JsonTree alpha, JsonTree beta) {
        return new Cipher<>(element(alpha), element(beta));
    }

    /** A number from 0 to q − 1. */
    public BigInteger scalar(JsonTree value) {
        return below(notation.group().order(), value);
    }

    public BigInteger below(BigInteger bound, JsonTree value) {
        return notation.number(value)
                .filter(number -> number.signum() >= 0 && number.compareTo(bound) < 0)
                .orElseThrow(() -> new Refuted(check, place, Message.of("shared.no-scalar", value.place()))
                        .showing(Exhibits.value(place, value)
                                .andThen(sheet -> sheet.read("explain.what.bound", Focus.due(bound)))));
    }

    /** An object with a {@code challenge} and a {@code response}. */
    public Reply reply(JsonTree proof) {
        return new Reply(scalar(proof.get("challenge")), scalar(proof.get("response")));
    }

    List<E> seen() {
        return elements;
    }
}
