package org.scrutineer.system.swisspost;

import static org.scrutineer.system.swisspost.SwissCheck.SHUFFLE_BOXES;
import static org.scrutineer.system.swisspost.SwissCheck.SHUFFLE_HADAMARD;
import static org.scrutineer.system.swisspost.SwissCheck.SHUFFLE_NODES;
import static org.scrutineer.system.swisspost.SwissCheck.SHUFFLE_ZERO;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Rows;

/** Takes each ballot box through its five steps. A stage is ended only if every step of every box was checked for it. */
final class Chains {
    private static final Message HOLDER = Message.of("swiss-post-mix.holder");

    private final Setup setup;
    private final Audit audit;
    private final ShuffleStage shuffles;
    private final DecryptionStage decryptions;
    private final boolean allPlaced;
    private long shuffled;
    private long decrypted;

    /** {@code allPlaced}: whether every payload is among the boxes. If not, what seems to be missing may be there. */
    Chains(Setup setup, boolean allPlaced) {
        this.setup = setup;
        this.audit = setup.audit();
        this.shuffles = new ShuffleStage(setup);
        this.decryptions = new DecryptionStage(setup);
        this.allPlaced = allPlaced;
    }

    void verify(Map<String, List<Payload>> boxes) {
        List<Integer> sizes = new ArrayList<>();
        boxes.forEach((box, payloads) -> audit.attempt(Stage.SHUFFLE, () -> {
            Map<Integer, Payload> copies = byNode(payloads, true);
            Map<Integer, Payload> steps = byNode(payloads, false);
            reportMissing(box, copies.keySet(), steps.keySet());
            Optional<Votes> votes = audit.read(Stage.SHUFFLE, () -> Votes.agreed(setup, List.copyOf(copies.values())));
            votes.ifPresent(agreed -> sizes.add(agreed.size()));
            follow(votes, steps);
        }));
        if (boxes.isEmpty() || !allPlaced) {
            return;
        }
        if (sizes.size() == boxes.size()) {
            sizes.forEach(size -> audit.facts().addBallots(size));
        }
        long steps = (long) Payload.LAST_STEP * boxes.size();
        if (shuffled == steps) {
            setup.audit().close(Stage.SHUFFLE, SHUFFLE_BOXES, SHUFFLE_HADAMARD, SHUFFLE_ZERO);
        }
        if (decrypted == steps) {
            setup.audit().close(Stage.DECRYPTION);
        }
    }

    private Map<Integer, Payload> byNode(List<Payload> payloads, boolean ofVotes) {
        Map<Integer, Payload> found = new TreeMap<>();
        for (Payload payload : payloads) {
            if ((payload.kind() == Payload.Kind.VOTES) == ofVotes) {
                boolean known = payload.kind() == Payload.Kind.FINAL
                        || (payload.node() >= 1 && payload.node() <= Payload.NODES);
                setup.audit()
                        .showing(sheet -> sheet.read("explain.what.value", Focus.in(payload.place(), payload.node())))
                        .insist(
                                known && found.put(payload.node(), payload) == null,
                                SHUFFLE_NODES,
                                payload.place(),
                                payload.node());
            }
        }
        return found;
    }

    private void reportMissing(String box, Set<Integer> copies, Set<Integer> steps) {
        for (int node = 1; allPlaced && node <= Payload.LAST_STEP; node++) {
            if (!steps.contains(node)) {
                Message step = Message.of("swiss-post-mix.missing.step", node, box);
                Stream.of(Stage.SHUFFLE, Stage.DECRYPTION).forEach(stage -> audit.missing(stage, step, HOLDER));
            }
            if (node <= Payload.NODES && !copies.contains(node)) {
                // One copy is enough to give the first shuffle its input.
                Stage stage = copies.isEmpty() ? Stage.SHUFFLE : Stage.BALLOT_BOX;
                audit.missing(stage, Message.of("swiss-post-mix.missing.votes", node, box), HOLDER);
            }
        }
    }

    private void follow(Optional<Votes> votes, Map<Integer, Payload> steps) {
        Optional<Rows<BigInteger>> previous = Optional.empty();
        for (int node = 1; node <= Payload.LAST_STEP; node++) {
            Optional<Step> step = Optional.ofNullable(steps.get(node)).flatMap(this::open);
            Optional<Rows<BigInteger>> input =
                    node == 1 ? step.flatMap(first -> votes.map(box -> box.input(first.width()))) : previous;
            previous = step.flatMap(read -> verify(read, input));
        }
        shuffled += shuffles.settle();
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
