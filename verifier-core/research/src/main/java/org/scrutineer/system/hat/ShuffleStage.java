package org.scrutineer.system.hat;

import static org.scrutineer.system.hat.HatCheck.SHUFFLE_CONSISTENCY;
import static org.scrutineer.system.hat.HatCheck.SHUFFLE_ELEMENTS;
import static org.scrutineer.system.hat.HatCheck.SHUFFLE_LENGTHS;
import static org.scrutineer.system.hat.HatCheck.SHUFFLE_SAME_MESSAGE;
import static org.scrutineer.system.hat.HatCheck.SHUFFLE_UNIT_VECTOR;
import static org.scrutineer.system.shared.Outcome.reportedAs;

import java.util.List;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.KnownMembers;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Chunk;
import org.scrutineer.math.Column;
import org.scrutineer.math.pairing.G2;
import org.scrutineer.math.pairing.PairingEngine;
import org.scrutineer.math.pairing.PairingEquation;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.hat.HatArgument;
import org.scrutineer.system.shared.ClaimQueue;
import org.scrutineer.system.shared.Exhibits;
import org.scrutineer.system.shared.JsonPart;
import org.scrutineer.system.shared.pairing.PairingClaims;

/** Reads the ciphertexts and the proof, and checks the argument's equations. */
final class ShuffleStage {
    private static final int ROWS_AT_ONCE = 256;
    private static final int PAIRINGS_PER_CIPHERTEXT = 12;

    private static final KnownMembers MEMBERS =
            KnownMembers.of("format", "input", "output", "a", "a_hat", "b", "c", "d", "t", "N");

    private final Audit audit;
    private final PairingEngine engine;
    private final Points points;
    private final JsonPart shuffle;
    private final Place place;

    /** Reads as much as can be read without the reference string. */
    ShuffleStage(Audit audit, PairingEngine engine, Scratch scratch, EvidenceFile file) {
        this.audit = audit;
        this.engine = engine;
        this.points = new Points(audit, engine, scratch, SHUFFLE_ELEMENTS, true);
        this.place = Place.of(file);
        this.shuffle = JsonPart.of(file);
        shuffle.expect("format", Role.SHUFFLE.format());
        MEMBERS.require(file);
        audit.facts().addBallots(shuffle.get("input").size());
    }

    void verify(HatArgument.Crs crs) {
        int n = crs.n();
        lengths(n, "input", "output", "c", "d");
        lengths(n - 1, "a", "a_hat", "b");
        lengths(2, "N");
        audit.begin(Stage.SHUFFLE, n, (double) n * PAIRINGS_PER_CIPHERTEXT);
        List<Column<G2>> input = points.ciphertexts(shuffle.get("input"));
        List<Column<G2>> output = points.ciphertexts(shuffle.get("output"));
        HatArgument argument = new HatArgument(
                crs,
                new HatArgument.Proof(
                        points.g1Column(shuffle.get("a")),
                        points.g1Column(shuffle.get("a_hat")),
                        points.g2Column(shuffle.get("b")),
                        points.g1Column(shuffle.get("c")),
                        points.g1Column(shuffle.get("d")),
                        points.g1(shuffle.get("t")),
                        points.pair(shuffle.get("N"))));
        if (rows(argument, n)) {
            ClaimQueue<PairingEquation> queue = PairingClaims.queue(engine);
            queue.add(argument.consistency(input, output), reportedAs(audit, SHUFFLE_CONSISTENCY, place));
            queue.settle();
            audit.close(Stage.SHUFFLE);
        }
    }

    private void lengths(int expected, String... keys) {
        for (String key : keys) {
            int size = shuffle.get(key).size();
            audit.showing(Exhibits.length(place, size, expected))
                    .insist(size == expected, SHUFFLE_LENGTHS, place, key, size, expected);
        }
    }

    /** Says whether every row was looked at. */
    private boolean rows(HatArgument argument, int n) {
        ClaimQueue<PairingEquation> queue = PairingClaims.queue(engine);
        audit.count(SHUFFLE_UNIT_VECTOR, 0);
        audit.count(SHUFFLE_SAME_MESSAGE, 0);
        for (Chunk chunk : Chunk.cover(n, ROWS_AT_ONCE)) {
            int k = chunk.from();
            for (HatArgument.Row row : argument.rows(chunk)) {
                queue.add(List.of(row.unitVector()), reportedAs(audit, SHUFFLE_UNIT_VECTOR, place.at(k)));
                queue.add(List.of(row.sameMessage()), reportedAs(audit, SHUFFLE_SAME_MESSAGE, place.at(k)));
                k++;
            }
        }
        queue.settle();
        return !queue.isExhausted();
    }
}
