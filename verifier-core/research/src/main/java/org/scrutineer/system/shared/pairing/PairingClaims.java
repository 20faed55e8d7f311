package org.scrutineer.system.shared.pairing;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.math.pairing.PairingEngine;
import org.scrutineer.math.pairing.PairingEquation;
import org.scrutineer.model.Exhibit;
import org.scrutineer.model.Message;
import org.scrutineer.system.shared.ClaimQueue;
import org.scrutineer.system.shared.FailureBudget;

/** Equations between pairings, as the claims of a {@link ClaimQueue}. */
public final class PairingClaims {
    /** A product of pairings is no point, so it cannot stand as one term. */
    private static final int MOST_SHOWN = 4_096;

    private PairingClaims() {}

    /** The checks of a stage should share one queue, as their equations share points. */
    public static ClaimQueue<PairingEquation> queue(PairingEngine engine) {
        return new ClaimQueue<>(engine::failures, PairingEquation::size, engine.capacity(), FailureBudget.forOneCheck())
                .shownBy((sheet, equation) -> show(sheet, engine, equation));
    }

    public static void show(Worksheet sheet, PairingEngine engine, PairingEquation equation) {
        if (equation.size() > MOST_SHOWN) {
            sheet.judged(engine.holds(equation)).note(Message.of("explain.too-long", equation.size()));
            return;
        }
        HexFormat hex = HexFormat.of();
        int left = equation.sizeOfLeft();
        List<Exhibit.Term> terms = new ArrayList<>();
        equation.forEach(factor -> terms.add(new Exhibit.Term(
                terms.size() < left ? "L_" + terms.size() : "R_" + (terms.size() - left),
                hex.formatHex(factor.p().toBytes()) + ","
                        + hex.formatHex(factor.q().toBytes()),
                factor.inverted() ? "-1" : "1")));
        sheet.equation(new Exhibit.Equation(
                        equation.formula(), Map.of("curve", "BN254"), engine.holds(equation), terms))
                .note(Message.of("explain.pairings"));
    }
}
