package org.scrutineer.system.shared;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.math.Engine;
import org.scrutineer.math.Equation;
import org.scrutineer.model.Message;
import org.scrutineer.proof.sigma.ChallengeProof;

/**
 * Gathers the claims of many records into batches as long as memory allows, since long batches cost the least, and tells
 * each record its {@link Outcome}. A claim is that a value is in the group, that an equation holds, or that a proof
 * hashes to its challenge.
 *
 * <p>Records hear their outcomes once each, in the order in which they came, on the caller's thread, and at the latest in
 * {@link #settle}. An engine may only be given equations over members, so a record's equations are queued from the
 * callback of its membership:
 *
 * <pre>{@code
 * members.add(record.elements(), membership -> {
 *     if (membership.holds()) {
 *         equations.add(record.equations(), outcome -> ...);
 *     }
 * });
 * ...
 * members.settle();
 * equations.settle();
 * }</pre>
 */
public final class ClaimQueue<T> {
    private static final int MOST_COMMITMENTS = 16_384;

    private final Search<T> search;
    private final ToIntFunction<T> weight;
    private final int capacity;
    private final FailureBudget budget;
    private @Nullable BiConsumer<Worksheet, T> exhibit;

    private List<T> claims = new ArrayList<>();
    private List<Owner> owners = new ArrayList<>();
    private long held;
    private boolean allHold = true;

    /** How a batch is decided. */
    public interface Search<T> {
        /** The positions, ascending, of the first {@code limit} claims that are false. */
        List<Integer> failures(List<T> claims, int limit);
    }

    /** A record whose claims end before this position of the batch. */
    private record Owner(int end, Consumer<Outcome> callback) {}

    /** The claims of a batch together weigh at most {@code capacity}, unless they are all one record's. */
    public ClaimQueue(Search<T> search, ToIntFunction<T> weight, int capacity, FailureBudget budget) {
        this.search = search;
        this.weight = weight;
        this.capacity = capacity;
        this.budget = budget;
    }

    /** Each claim is a value, which is to be in the group of prime order. */
    public static <E> ClaimQueue<E> ofMembership(Engine<E> engine, FailureBudget budget) {
        return new ClaimQueue<>(engine::nonMembers, value -> 1, engine.chunkSize(1), budget);
    }

    public static <E> ClaimQueue<Equation<E>> ofEquations(Engine<E> engine, FailureBudget budget) {
        return new ClaimQueue<Equation<E>>(
                        engine::failures, equation -> equation.terms().size(), engine.chunkSize(1), budget)
                .shownBy((sheet, equation) ->
                        sheet.equation(engine.group(), equation).note(Message.of("explain.no-hashes")));
    }

    /** Such proofs are worked out one by one, whether true or false, so a budget would save nothing. */
    public static <E> ClaimQueue<ChallengeProof<E>> ofProofs(Engine<E> engine) {
        return new ClaimQueue<ChallengeProof<E>>(
                        (proofs, limit) -> ChallengeProof.failures(engine, proofs),
                        proof -> proof.commitments().size(),
                        Math.min(MOST_COMMITMENTS, engine.chunkSize(3)),
                        FailureBudget.unlimited())
                .shownBy((sheet, proof) -> Exhibits.proof(sheet, engine.group(), proof));
    }

    /** Says how to write a claim down. A record whose callback is a {@link Case} can then be explained. */
    public ClaimQueue<T> shownBy(BiConsumer<Worksheet, T> writer) {
        exhibit = writer;
        return this;
    }

    /** Adds a record with one claim. */
    public void add(T claim, Consumer<Outcome> callback) {
        add(List.of(claim), callback);
    }

    /** Adds the claims of one record. */
    public void add(List<T> more, Consumer<Outcome> callback) {
        add(more, 0, callback);
    }

    /** The same for a record that keeps more than its claims in memory while it waits: {@code leastWeight} in all. */
    public void add(List<T> more, long leastWeight, Consumer<Outcome> callback) {
        BiConsumer<Worksheet, T> writer = exhibit;
        Consumer<Outcome> heard = callback;
        if (writer != null && callback instanceof Case one) {
            if (one.isPassedOver()) {
                return;
            }
            if (one.isWanted()) {
                heard = one.shownWith(sheet -> more.forEach(claim -> writer.accept(sheet, claim)));
            }
        }
        long added = Math.max(leastWeight, more.stream().mapToInt(weight).sum());
        if (held + added > capacity) {
            settle();
        }
        claims.addAll(more);
        owners.add(new Owner(claims.size(), heard));
        held += added;
    }

    /** Whether the budget is spent, so that no further claim will be judged. */
    public boolean isExhausted() {
        return budget.isSpent();
    }

    /** Decides the claims that wait, and says whether every record so far is known to hold. */
    public boolean settle() {
        List<T> batch = claims;
        List<Owner> waiting = owners;
        claims = new ArrayList<>();
        owners = new ArrayList<>();
        held = 0;

        List<Integer> failures = batch.isEmpty() ? List.of() : budget.spendOn(most -> search.failures(batch, most));
        // A search that spends the budget stops at its last culprit, and says nothing of the claims after it.
        int judged = !budget.isSpent() ? batch.size() : failures.isEmpty() ? 0 : failures.getLast() + 1;
        allHold &= failures.isEmpty() && judged == batch.size();
        batch.clear();

        int start = 0;
        int next = 0;
        for (Owner owner : waiting) {
            List<Integer> own = new ArrayList<>();
            while (next < failures.size() && failures.get(next) < owner.end()) {
                own.add(failures.get(next++) - start);
            }
            owner.callback().accept(new Outcome(own, owner.end() <= judged));
            start = owner.end();
        }
        return allHold;
    }
}
