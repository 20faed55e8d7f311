package org.scrutineer.system.shared;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Place;
import org.scrutineer.math.Engine;
import org.scrutineer.math.Equation;

/**
 * Gathers the equations of one check into batches as long as memory allows. Once the check has as many findings as a
 * report lists, the rest is passed over.
 */
public final class EquationQueue<E> {
    private final Checklist list;
    private final Engine<E> engine;
    private final Check check;
    private final List<Equation<E>> equations = new ArrayList<>();
    private final List<Runnable> complaints = new ArrayList<>();
    private int terms;
    private int found;

    public EquationQueue(Checklist list, Engine<E> engine, Check check) {
        this.list = list;
        this.engine = engine;
        this.check = check;
        list.count(check, 0);
    }

    /** The arguments are those of the check's finding. */
    public void add(List<Equation<E>> more, Place place, Object... arguments) {
        if (isExhausted()) {
            return;
        }
        list.count(check, 1);
        Runnable complaint = () -> list.fail(check, place, arguments);
        for (Equation<E> equation : more) {
            equations.add(equation);
            complaints.add(complaint);
            terms += equation.terms().size();
        }
        if (terms >= engine.chunkSize(1)) {
            settle();
        }
    }

    /** For a proof that has no equations if it is false on its face. */
    public void add(Optional<List<Equation<E>>> proof, Place place, Object... arguments) {
        proof.ifPresentOrElse(more -> add(more, place, arguments), () -> list.require(false, check, place, arguments));
    }

    public boolean isExhausted() {
        return found >= Audit.MOST_FINDINGS;
    }

    /** Says whether every equation so far has held. */
    public boolean settle() {
        if (!equations.isEmpty()) {
            List<Integer> failures = engine.failures(equations, Audit.MOST_FINDINGS - found);
            failures.forEach(i -> complaints.get(i).run());
            found += failures.size();
        }
        equations.clear();
        complaints.clear();
        terms = 0;
        return found == 0;
    }
}
