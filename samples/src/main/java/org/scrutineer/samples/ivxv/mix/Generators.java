package org.scrutineer.samples.ivxv.mix;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.scrutineer.math.Column;
import org.scrutineer.parallel.Workers;
import org.scrutineer.system.verificatum.Elements;
import org.scrutineer.system.verificatum.Oracle;

/** The independent generators h_0, h_1, … in their order. On a curve about every second candidate is skipped. */
final class Generators<E> {
    private final Elements<E> elements;
    private final Column<BigInteger> candidates;
    private final Workers workers;
    private int used;

    Generators(Elements<E> elements, Oracle oracle, Workers workers) {
        this.elements = elements;
        this.candidates = oracle.generatorCandidates(elements.prime().bitLength());
        this.workers = workers;
    }

    List<E> next(int count) {
        List<E> found = new ArrayList<>();
        while (found.size() < count) {
            int from = used;
            int missing = count - found.size();
            workers.map(
                            missing,
                            i -> elements.generatorFrom(candidates.get(from + i).mod(elements.prime())))
                    .forEach(generator -> generator.ifPresent(found::add));
            used += missing;
        }
        return found;
    }
}
