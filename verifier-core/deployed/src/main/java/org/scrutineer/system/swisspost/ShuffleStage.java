package org.scrutineer.system.swisspost;

import static org.scrutineer.system.swisspost.SwissCheck.SHUFFLE_HADAMARD;
import static org.scrutineer.system.swisspost.SwissCheck.SHUFFLE_MULTI_EXPONENTIATION;
import static org.scrutineer.system.swisspost.SwissCheck.SHUFFLE_SINGLE_VALUE;
import static org.scrutineer.system.swisspost.SwissCheck.SHUFFLE_ZERO;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.HashTape;
import org.scrutineer.audit.Place;
import org.scrutineer.math.Column;
import org.scrutineer.math.ColumnEquation;
import org.scrutineer.model.Stage;
import org.scrutineer.proof.bayergroth.BayerGroth;
import org.scrutineer.proof.bayergroth.Claims;
import org.scrutineer.proof.bayergroth.CommitmentKey;
import org.scrutineer.proof.bayergroth.Relation;
import org.scrutineer.system.shared.ClaimQueue;
import org.scrutineer.system.shared.Exhibits;
import org.scrutineer.system.shared.FailureBudget;
import org.scrutineer.system.shared.JsonPart;
import org.scrutineer.system.shared.Rows;

/** Verifies each step's shuffle against the input that the step before gave it. */
final class ShuffleStage {
    private static final Map<Check, Set<Relation>> EQUATIONS = new TreeMap<>(Comparator.comparing(Check::id));

    static {
        EQUATIONS.put(SHUFFLE_SINGLE_VALUE, EnumSet.range(Relation.V1, Relation.V4));
        EQUATIONS.put(SHUFFLE_HADAMARD, EnumSet.range(Relation.H1, Relation.H2));
        EQUATIONS.put(SHUFFLE_ZERO, EnumSet.range(Relation.Z1, Relation.Z4));
        EQUATIONS.put(SHUFFLE_MULTI_EXPONENTIATION, EnumSet.range(Relation.M1, Relation.M5));
    }

    private final Setup setup;
    private final CommitmentKeys keys;
    private final List<Stated> waiting = new ArrayList<>();

    private record Stated(
            Claims<BigInteger> claims, HashTape.Recording<?> hashes, Place place, Shape shape, int width) {
        int size() {
            return shape.m() * shape.n();
        }
    }

    ShuffleStage(Setup setup) {
        this.setup = setup;
        this.keys = new CommitmentKeys(setup.group(), setup.scratch());
    }

    /** Reads the argument and states its equations, which wait for {@link #settle}. */
    void add(Step step, Rows<BigInteger> input) {
        Rows<BigInteger> output = step.output();
        JsonPart json = step.json().get("verifiableShuffle");
        Lists lists = new Lists(setup, Stage.SHUFFLE);
        lists.insist(
                output.size() == input.size() && output.width() == input.width(),
                json.place(),
                json.get("shuffledCiphertexts"),
                List.of(output.size(), output.width()),
                List.of(input.size(), input.width()));
        Shape shape = Shape.of(input.size());
        BayerGroth<BigInteger> argument =
                new ArgumentReader(lists, shape, step.width()).shuffle(json.get("shuffleArgument"));

        // The nodes hash the whole key, and the tally component only as much of it as it uses.
        List<BigInteger> publicKey =
                setup.remainingKey(step.number()).subList(0, step.isLast() ? step.width() : setup.keyLength());
        CommitmentKey<BigInteger> key = keys.of(shape.n());
        Claims<BigInteger> claims =
                new Claims<>(setup.engine(), key, new Transcript(setup.group(), publicKey, key, input, output));
        HashTape.Recording<?> hashes = setup.audit().focus().recording(() -> {
            argument.state(claims, publicKey, columns(input), columns(output));
            return claims;
        });
        waiting.add(new Stated(claims, hashes, json.place(), shape, input.width()));
    }

    /** Decides the shuffles that wait, and says how many there were. */
    int settle() {
        List<Stated> batch = List.copyOf(waiting);
        waiting.clear();
        if (batch.isEmpty()) {
            return 0;
        }
        double terms = batch.stream()
                .mapToDouble(stated -> 2.0 * stated.width() * stated.size())
                .sum();
        setup.audit().begin(Stage.SHUFFLE, batch.getFirst().size(), terms);
        // The arguments of a chain share bases and their columns are read in chunks, so all go into one batch.
        ClaimQueue<ColumnEquation<BigInteger>> queue = new ClaimQueue<>(
                (equations, limit) -> ColumnEquation.failures(setup.engine(), equations),
                equation -> 1,
                Integer.MAX_VALUE,
                FailureBudget.unlimited());
        for (Stated stated : batch) {
            Claims<BigInteger> claims = stated.claims();
            queue.add(claims.equations(), outcome -> report(stated, claims.broken(outcome.failures())));
        }
        queue.settle();
        return batch.size();
    }

    private void report(Stated stated, Set<Relation> broken) {
        EQUATIONS.forEach((check, equations) -> {
            if (setup.audit().focus().isOn(check)) {
                show(check, stated, broken);
            }
            List<String> names = equations.stream()
                    .filter(broken::contains)
                    .map(Relation::name)
                    .toList();
            if (!names.isEmpty() || stated.shape().m() > 1 || (check != SHUFFLE_HADAMARD && check != SHUFFLE_ZERO)) {
                setup.audit().expect(names.isEmpty(), check, stated.place(), names);
            }
        });
    }

    private void show(Check check, Stated stated, Set<Relation> broken) {
        List<Relation> names = stated.claims().names();
        List<ColumnEquation<BigInteger>> equations = stated.claims().equations();
        for (int i = 0; i < names.size(); i++) {
            Relation name = names.get(i);
            ColumnEquation<BigInteger> equation = equations.get(i);
            if (EQUATIONS.getOrDefault(check, Set.of()).contains(name)) {
                setup.audit()
                        .focus()
                        .offer(
                                check,
                                stated.place(),
                                !broken.contains(name),
                                sheet -> Exhibits.columns(
                                        sheet.hashes(stated.hashes()), setup.engine(), name.name(), equation));
            }
        }
    }

    static List<Column<BigInteger>> columns(Rows<BigInteger> rows) {
        return IntStream.range(0, rows.width()).mapToObj(rows::column).toList();
    }
}
