package org.scrutineer.system.belenios;

import static org.scrutineer.system.belenios.BeleniosCheck.PROCESSING_ELEMENTS;
import static org.scrutineer.system.belenios.BeleniosCheck.PROCESSING_ENCRYPTED_TALLY;
import static org.scrutineer.system.belenios.BeleniosCheck.PROCESSING_TOTALS;
import static org.scrutineer.system.belenios.BeleniosCheck.PROCESSING_WEIGHTS;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.RecordAdmission;
import org.scrutineer.system.shared.Rows;

/** Compares the encrypted tally with the last ballot of each credential. */
record ProcessingStage<E>(Setup<E> setup, Events.Event event) {
    /** Gives the published ciphertexts of each question, which the later stages start from. */
    List<Rows<E>> verify(Optional<Sums<E>> expected) {
        Audit audit = setup.audit();
        Place place = setup.place();
        List<Rows<E>> tally = read();
        expected.ifPresent(sums -> {
            audit.count(PROCESSING_ENCRYPTED_TALLY, 0);
            for (int q = 0; q < tally.size(); q++) {
                sums.expect(audit, PROCESSING_ENCRYPTED_TALLY, place, q, tally.get(q));
            }
            JsonTree totals = setup.archive().tree(event.payload().orElseThrow());
            audit.showing(sheet -> sheet.differ(place, totals.get("num_tallied").written(), sums.ballots())
                            .differ(place, totals.get("total_weight").written(), sums.weight()))
                    .expect(
                            Suite.count(totals.get("num_tallied")).equals(OptionalLong.of(sums.ballots()))
                                    && Suite.count(totals.get("total_weight")).equals(OptionalLong.of(sums.weight())),
                            PROCESSING_TOTALS,
                            place,
                            sums.ballots(),
                            sums.weight());
            if (!setup.parameters().mixed().isEmpty()) {
                audit.showing(sheet -> sheet.read(
                                "explain.what.count", Focus.derived(sums.ballots()), Focus.derived(sums.weight())))
                        .expect(!sums.isWeighted(), PROCESSING_WEIGHTS, place);
            }
            audit.close(Stage.PROCESSING, PROCESSING_WEIGHTS);
        });
        return tally;
    }

    private List<Rows<E>> read() {
        List<Rows<E>> tally = Stream.generate(setup::ciphertexts)
                .limit(setup.questions().size())
                .toList();
        RecordAdmission<E>.Queue queue = setup.admission().strict(PROCESSING_ELEMENTS);
        Supplier<Refuted> wrongShape =
                () -> new Refuted(PROCESSING_ENCRYPTED_TALLY, setup.place(), Message.of("belenios.tally-shape"));
        setup.archive().stream(
                event.part("encrypted_tally"),
                json -> new Layout(setup.questions(), json, wrongShape)
                        .walk(
                                q -> Layout.ANY,
                                (q, position, entry) -> queue.add(
                                        setup.place(),
                                        entry.weight(),
                                        decoder -> Suite.cipher(decoder, entry).parts(),
                                        tally.get(q)::add)));
        queue.finish();
        return tally;
    }
}
