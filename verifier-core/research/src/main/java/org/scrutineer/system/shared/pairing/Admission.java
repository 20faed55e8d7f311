package org.scrutineer.system.shared.pairing;

import java.util.Optional;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.math.pairing.G1;
import org.scrutineer.math.pairing.G2;
import org.scrutineer.math.pairing.PairingEngine;
import org.scrutineer.model.Message;
import org.scrutineer.system.shared.Exhibits;

/** The one way from a file's points to the equations. It throws {@link Refuted} for a point that is no member. */
public record Admission(PairingEngine engine, Check check, Place place) {
    public G1 g1(Optional<G1> decoded, JsonTree value) {
        return onCurve(decoded, value);
    }

    public G2 g2(Optional<G2> decoded, JsonTree value) {
        G2 point = onCurve(decoded, value);
        if (!engine.contains(point)) {
            throw refuse("pairing.outside", value);
        }
        return point;
    }

    /** The message takes the value's place. */
    public Refuted refuse(String key, JsonTree value) {
        return refuse(Message.of(key, value.place())).showing(Exhibits.value(place, value));
    }

    public Refuted refuse(Message reason) {
        return new Refuted(check, place, reason);
    }

    private <E> E onCurve(Optional<E> decoded, JsonTree value) {
        return decoded.orElseThrow(() -> refuse("shared.no-element", value));
    }
}
