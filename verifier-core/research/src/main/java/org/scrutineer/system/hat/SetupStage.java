package org.scrutineer.system.hat;

import static org.scrutineer.system.hat.HatCheck.SETUP_ELEMENTS;
import static org.scrutineer.system.hat.HatCheck.SETUP_KEY;
import static org.scrutineer.system.hat.HatCheck.SETUP_LENGTHS;
import static org.scrutineer.system.hat.HatCheck.SETUP_SUMS;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Column;
import org.scrutineer.math.pairing.CurvePoint;
import org.scrutineer.math.pairing.G1;
import org.scrutineer.math.pairing.G2;
import org.scrutineer.math.pairing.PairingEngine;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.hat.HatArgument;
import org.scrutineer.system.shared.Exhibits;
import org.scrutineer.system.shared.JsonPart;

/** Checks the form of the reference string. The first fault ends it, as no equation means anything under such a string. */
final class SetupStage {
    private static final String CURVE = "Fp254BNb";
    private static final int FEWEST = 3;

    private final Audit audit;
    private final Points points;

    SetupStage(Audit audit, PairingEngine engine, Scratch scratch) {
        this.audit = audit;
        this.points = new Points(audit, engine, scratch, SETUP_ELEMENTS, false);
    }

    HatArgument.Crs verify(EvidenceFile file) {
        JsonPart crs = JsonPart.of(file);
        crs.expect("format", Role.CRS.format());
        crs.expect("curve", CURVE);
        int n = crs.get("n").tree().smallInteger();
        JsonPart g1 = crs.get("g1");
        JsonPart g2 = crs.get("g2");
        List<JsonPart> proversLists =
                Stream.of("Q", "beta_P").flatMap(key -> g1.find(key).stream()).toList();
        Stream.concat(Stream.of(g1.get("P"), g1.get("P_hat"), g2.get("P")), proversLists.stream())
                .forEach(part -> audit.showing(Exhibits.length(part.place(), part.size(), n))
                        .insist(
                                part.size() == n && n >= FEWEST,
                                SETUP_LENGTHS,
                                part.place(),
                                part.name(),
                                part.size(),
                                n));

        // These enter none of the verifier's equations.
        points.g1(g1.get("rho"));
        proversLists.forEach(points::g1Column);
        Stream.of("beta_rho", "beta_hat_rho_hat").forEach(key -> g1.find(key).ifPresent(points::g1));

        List<G2> pk = points.pair(crs.get("pk"));
        audit.showing(sheet -> sheet.differ(Place.of(file), pk.getFirst().toBytes(), G2.GENERATOR.toBytes()))
                .insist(pk.getFirst().equals(G2.GENERATOR), SETUP_KEY, Place.of(file));
        Column<G1> pHat = points.g1Column(g1.get("P_hat"));
        var first = new HatArgument.InG1(
                pHat,
                sum(points.g1Column(g1.get("P")), g1.get("P_sum"), points::g1),
                sum(pHat, g1.get("P_hat_sum"), points::g1),
                points.g1(g1.get("P0")),
                points.g1(g1.get("alpha_plus_P0")),
                points.g1(g1.get("rho_hat")));
        var second = new HatArgument.InG2(
                sum(points.g2Column(g2.get("P")), g2.get("P_sum"), points::g2),
                points.g2(g2.get("P0_minus_alpha")),
                points.g2(g2.get("rho")),
                points.g2(g2.get("beta")),
                points.g2(g2.get("beta_hat")));
        audit.close(Stage.SETUP);
        return new HatArgument.Crs(first, second, pk);
    }

    private <E extends CurvePoint<E>> E sum(Column<E> column, JsonPart stated, Function<JsonPart, E> reader) {
        E sum = reader.apply(stated);
        audit.showing(sheet -> sheet.differ(
                        stated.place(),
                        sum.toBytes(),
                        CurvePoint.product(column).toBytes()))
                .insist(sum.equals(CurvePoint.product(column)), SETUP_SUMS, stated.place(), stated.name());
        return sum;
    }
}
