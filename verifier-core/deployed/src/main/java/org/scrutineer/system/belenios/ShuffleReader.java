package org.scrutineer.system.belenios;

import static org.scrutineer.system.belenios.BeleniosCheck.SHUFFLE_ELEMENTS;
import static org.scrutineer.system.belenios.BeleniosCheck.SHUFFLE_LENGTHS;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.math.Column;
import org.scrutineer.system.shared.Exhibits;
import org.scrutineer.system.shared.RecordAdmission;
import org.scrutineer.system.shared.Rows;
import org.scrutineer.system.shared.ShuffleProof;

/** Reads one trustee's shuffle: an output and a proof for each mixed question. */
record ShuffleReader<E>(Setup<E> setup, Place place, int number) {
    record Shuffled<E>(Rows<E> output, ShuffleProof<E> proof) {}

    /** Its lists have the lengths of these inputs, and its values are admitted. */
    List<Shuffled<E>> read(Archive.Member data, List<Rows<E>> inputs) {
        RecordAdmission<E>.Queue queue = setup.admission().strict(SHUFFLE_ELEMENTS);
        List<Rows<E>> outputs =
                Stream.generate(setup::ciphertexts).limit(inputs.size()).toList();
        List<ShuffleProof<E>> proofs = new ArrayList<>();
        setup.archive().stream(data, json -> {
            Layout layout = new Layout(setup.questions(), json, () -> Refuted.of(SHUFFLE_LENGTHS, place, number));
            json.members(
                    JsonReader.visit(
                            "ciphertexts",
                            () -> layout.entries(
                                    inputs.size(),
                                    q -> queue.each(
                                            json,
                                            place,
                                            "/ciphertexts/" + q,
                                            (decoder, entry) ->
                                                    Suite.cipher(decoder, entry).parts(),
                                            outputs.get(q)::add))),
                    JsonReader.visit(
                            "proofs",
                            () -> layout.entries(inputs.size(), q -> proofs.add(proof(json, queue, "/proofs/" + q)))));
        });
        queue.finish();
        List<Shuffled<E>> shuffled = new ArrayList<>();
        setup.audit().count(SHUFFLE_LENGTHS, 0);
        for (int q = 0; q < inputs.size(); q++) {
            int n = inputs.get(q).size();
            ShuffleProof<E> proof = proofs.get(q);
            int length = Stream.concat(
                            Stream.of(outputs.get(q).size()),
                            Stream.of(proof.u(), proof.b(), proof.bPrime(), proof.kB(), proof.kE())
                                    .map(list -> list.size()))
                    .filter(size -> size != n)
                    .findFirst()
                    .orElse(n);
            setup.audit()
                    .showing(Exhibits.length(place, length, n))
                    .insist(length == n, SHUFFLE_LENGTHS, place, number);
            shuffled.add(new Shuffled<>(outputs.get(q), proof));
        }
        return shuffled;
    }

    /** [[t1, t2, t3, [t41, t42], t̂], [s1, s2, s3, s4, ŝ, s′], c, ĉ], where t41 belongs to β and t42 to α. */
    private ShuffleProof<E> proof(JsonReader json, RecordAdmission<E>.Queue queue, String name) {
        List<JsonTree> small = new ArrayList<>();
        List<Column<E>> elements = new ArrayList<>();
        List<Column<BigInteger>> scalars = new ArrayList<>();
        Runnable value = () -> small.add(JsonTree.read(json, name));
        Runnable elementList = () -> elements.add(queue.elements(json, place, name, setup.scratch()));
        Runnable scalarList = () -> scalars.add(queue.scalars(json, place, name, setup.scratch()));
        json.tuple(
                () -> json.tuple(value, value, value, () -> json.tuple(value, value), elementList),
                () -> json.tuple(value, value, value, value, scalarList, scalarList),
                elementList,
                elementList);
        return setup.admission().one(SHUFFLE_ELEMENTS, place, decoder -> {
            List<E> t = small.subList(0, 5).stream().map(decoder::element).toList();
            List<BigInteger> s =
                    small.subList(5, 9).stream().map(decoder::scalar).toList();
            return new ShuffleProof<>(
                    elements.get(1),
                    elements.get(2),
                    elements.get(0),
                    t.get(2),
                    t.get(0),
                    t.get(1),
                    List.of(t.get(4), t.get(3)),
                    s.get(2),
                    scalars.get(0),
                    s.get(0),
                    s.get(1),
                    scalars.get(1),
                    List.of(s.get(3), s.get(3)));
        });
    }
}
