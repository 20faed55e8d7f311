package org.scrutineer.system.shared.pairing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Place;
import org.scrutineer.math.pairing.PairingEngine;
import org.scrutineer.math.pairing.PairingEquation;
import org.scrutineer.system.shared.Checklist;

/**
 * Gathers the equations of one stage into batches. Its checks share a queue, as their equations share points. Once as many
 * equations have failed as a report lists, the rest is passed over.
 */
public final class PairingQueue {
    private final Checklist list;
    private final PairingEngine engine;
    private final List<PairingEquation> equations = new ArrayList<>();
    private final List<Claim> claims = new ArrayList<>();
    private int factors;
    private int found;

    private record Claim(Check check, Place place, List<Object> arguments) {}

    /** The checks count as run even if no equation comes. */
    public PairingQueue(Checklist list, PairingEngine engine, Check... checks) {
        this.list = list;
        this.engine = engine;
        Arrays.stream(checks).forEach(check -> list.count(check, 0));
    }

    /** The arguments are those of the check's finding, which is made once however many of the equations fail. */
    public void add(List<PairingEquation> more, Check check, Place place, Object... arguments) {
        if (isExhausted()) {
            return;
        }
        list.count(check, 1);
        equations.addAll(more);
        claims.addAll(Collections.nCopies(more.size(), new Claim(check, place, List.of(arguments))));
        factors += more.stream().mapToInt(PairingEquation::size).sum();
        if (factors >= engine.capacity()) {
            settle();
        }
    }

    /** If so, some equations may not have been looked at, and the stage's other checks must not be closed. */
    public boolean isExhausted() {
        return found >= Audit.MOST_FINDINGS;
    }

    /** Says whether every equation so far has held. */
    public boolean settle() {
        if (!equations.isEmpty()) {
            List<Integer> failures = engine.failures(equations, Audit.MOST_FINDINGS - found);
            failures.stream()
                    .map(claims::get)
                    .distinct()
                    .forEach(claim -> list.fail(
                            claim.check(), claim.place(), claim.arguments().toArray()));
            found += failures.size();
        }
        equations.clear();
        claims.clear();
        factors = 0;
        return found == 0;
    }
}
