package org.scrutineer.system.swisspost;

import static org.scrutineer.system.swisspost.EventCheck.DECRYPTION_WIDTH;
import static org.scrutineer.system.swisspost.EventCheck.SHUFFLE_WIDTH;
import static org.scrutineer.system.swisspost.SwissCheck.SHUFFLE_BOXES;
import static org.scrutineer.system.swisspost.SwissCheck.SHUFFLE_HADAMARD;
import static org.scrutineer.system.swisspost.SwissCheck.SHUFFLE_NODES;
import static org.scrutineer.system.swisspost.SwissCheck.SHUFFLE_ZERO;

import java.math.BigInteger;
import java.util.Map;
import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Rows;

/** Takes each ballot box through its five steps. A stage is ended only if every step of every box was checked for it. */
final class Chains {
    private final Setup setup;
    private final Audit audit;
    private final ShuffleStage shuffles;
    private final DecryptionStage decryptions;
    private long shuffled;
    private long decrypted;

    Chains(Setup setup) {
        this.setup = setup;
        this.audit = setup.audit();
        this.shuffles = new ShuffleStage(setup);
        this.decryptions = new DecryptionStage(setup);
    }

    /** Decides what waits, and ends the stages for which every step of so many boxes was checked. With 0 it ends none. */
    void close(int boxes) {
        decryptions.settle();
        long steps = (long) Payload.LAST_STEP * boxes;
        if (boxes > 0 && shuffled == steps) {
            audit.close(Stage.SHUFFLE, SHUFFLE_BOXES, SHUFFLE_HADAMARD, SHUFFLE_ZERO);
        }
        if (boxes > 0 && decrypted == steps) {
            audit.close(Stage.DECRYPTION);
        }
    }

    /** Checks those steps of the box that are there. The first shuffle needs {@code votes}. */
    void follow(Box box, Optional<Votes> votes) {
        Map<Integer, Payload> steps = Payloads.byNode(audit, SHUFFLE_NODES, box.steps());
        Optional<Rows<BigInteger>> previous = Optional.empty();
        for (int node = 1; node <= Payload.LAST_STEP; node++) {
            Optional<Step> step = Optional.ofNullable(steps.get(node)).flatMap(this::open);
            step.ifPresent(read -> box.set().ifPresent(set -> verifyWidth(read, set)));
            Optional<Rows<BigInteger>> input =
                    node == 1 ? step.flatMap(first -> votes.map(own -> own.input(first.width()))) : previous;
            previous = step.flatMap(read -> verify(read, input));
        }
        shuffled += shuffles.settle();
    }

    /** A step's inputs and results are as wide as its outputs, or else their own check of lengths fails. */
    private void verifyWidth(Step step, CardSet set) {
        Check check = step.isLast() ? DECRYPTION_WIDTH : SHUFFLE_WIDTH;
        audit.expectSame(step.width(), set.delta(), check, step.payload().place(), step.width(), set.delta());
    }

    /** Both stages need the outputs. What is wrong with them is charged to the shuffle, unless that is out of scope. */
    private Optional<Step> open(Payload payload) {
        Stage stage = audit.firstCovered(Stage.SHUFFLE, Stage.DECRYPTION);
        return audit.read(stage, () -> Optional.of(Step.read(payload, new Lists(setup, stage))));
    }

    /** Gives what the step says that it decrypted to, which the next step must have shuffled. */
    private Optional<Rows<BigInteger>> verify(Step step, Optional<Rows<BigInteger>> input) {
        if (audit.covers(Stage.SHUFFLE) && input.isPresent()) {
            audit.attempt(Stage.SHUFFLE, () -> shuffles.add(step, input.get()));
        }
        Stage stage = audit.firstCovered(Stage.DECRYPTION, Stage.SHUFFLE);
        if (stage == Stage.SHUFFLE && step.isLast()) {
            return Optional.empty();
        }
        Optional<Rows<BigInteger>> results =
                audit.read(stage, () -> Optional.of(step.results(new Lists(setup, stage))));
        if (stage == Stage.DECRYPTION && results.isPresent()) {
            audit.attempt(stage, () -> {
                decryptions.verify(step, results.get());
                decrypted++;
            });
        }
        return results;
    }
}
