package org.scrutineer.system.belenios;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Engine;
import org.scrutineer.math.Group;
import org.scrutineer.system.shared.RecordAdmission;
import org.scrutineer.system.shared.Rows;

/**
 * What the later stages stand on.
 *
 * @param weights by the hash of a credential as it is written
 */
record Setup<E>(
        Audit audit,
        Events events,
        Parameters parameters,
        Suite<E> suite,
        Engine<E> engine,
        Scratch scratch,
        E key,
        List<Trustees.Quorum<E>> quorums,
        Map<Digest, Long> weights) {

    Archive archive() {
        return events.archive();
    }

    Place place() {
        return Place.of(archive().file());
    }

    Group<E> group() {
        return engine.group();
    }

    RecordAdmission<E> admission() {
        return new RecordAdmission<>(audit, suite, engine);
    }

    List<Question> questions() {
        return parameters.questions();
    }

    /** The number that something is filed under, beside those that the trustees have. */
    Consumer<Worksheet> showOwner(int owner) {
        int trustees = quorums.stream().mapToInt(quorum -> quorum.keys().size()).sum();
        return sheet -> sheet.read("explain.what.trustee", Focus.in(place(), owner), Focus.derived("1 … " + trustees));
    }

    /** The key of the trustee with this number, which runs from 1 through all the quorums. */
    Optional<E> trustee(int owner) {
        List<E> keys =
                quorums.stream().flatMap(quorum -> quorum.keys().stream()).toList();
        return owner >= 1 && owner <= keys.size() ? Optional.of(keys.get(owner - 1)) : Optional.empty();
    }

    Rows<E> ciphertexts() {
        return new Rows<>(group(), scratch, 2);
    }
}
