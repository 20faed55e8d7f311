package org.scrutineer.system.shared;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Place;
import org.scrutineer.math.Engine;
import org.scrutineer.proof.sigma.ChallengeProof;

/** Gathers proofs that publish their challenges, until enough wait to be worked out side by side. */
public final class ProofQueue<E> {
    private static final int MOST_COMMITMENTS = 16_384;

    private final Checklist list;
    private final Engine<E> engine;
    private final List<ChallengeProof<E>> proofs = new ArrayList<>();
    private final List<Consumer<Boolean>> outcomes = new ArrayList<>();
    private int commitments;

    public ProofQueue(Checklist list, Engine<E> engine) {
        this.list = list;
        this.engine = engine;
    }

    /** The arguments are those of the check's finding. */
    public void add(ChallengeProof<E> proof, Check check, Place place, Object... arguments) {
        add(proof, holds -> list.require(holds, check, place, arguments));
    }

    /** {@code outcome} hears whether the proof holds, at the latest in {@link #settle}. */
    public void add(ChallengeProof<E> proof, Consumer<Boolean> outcome) {
        proofs.add(proof);
        outcomes.add(outcome);
        commitments += proof.commitments().size();
        if (commitments >= Math.min(MOST_COMMITMENTS, engine.chunkSize(3))) {
            settle();
        }
    }

    public void settle() {
        Set<Integer> failures = Set.copyOf(ChallengeProof.failures(engine, proofs));
        for (int i = 0; i < outcomes.size(); i++) {
            outcomes.get(i).accept(!failures.contains(i));
        }
        proofs.clear();
        outcomes.clear();
        commitments = 0;
    }
}
