package org.scrutineer.system.swisspost;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/**
 * One ballot box, and the payloads that name it.
 *
 * @param set what the context says of it; empty if there is no context
 */
record Box(String id, Optional<CardSet> set, List<Payload> payloads) {
    static final Message HOLDER = Message.of("swiss-post-mix.holder");

    /** The boxes of the context in its order; without one, those that any payload names. */
    static List<Box> all(Payloads payloads, Optional<Context> context) {
        Map<String, List<Payload>> named = payloads.byOwner(Role.BOX, Role.STEP, Role.DECODED);
        return context.map(known -> known.sets().stream()
                        .map(set -> new Box(set.box(), Optional.of(set), named.getOrDefault(set.box(), List.of()))))
                .orElseGet(() ->
                        named.entrySet().stream().map(box -> new Box(box.getKey(), Optional.empty(), box.getValue())))
                .toList();
    }

    List<Payload> of(Payload.Kind... kinds) {
        return payloads.stream()
                .filter(payload -> List.of(kinds).contains(payload.kind()))
                .toList();
    }

    List<Payload> copies() {
        return of(Payload.Kind.VOTES);
    }

    List<Payload> steps() {
        return of(Payload.Kind.PARTIAL, Payload.Kind.FINAL);
    }

    /** The votes as the lowest node holds them, unless that node has two copies or does not exist. */
    Optional<Payload> votes() {
        return copies().stream()
                .min(Comparator.comparingInt(Payload::node))
                .filter(lowest -> lowest.hasComponent()
                        && copies().stream()
                                        .filter(copy -> copy.node() == lowest.node())
                                        .count()
                                == 1);
    }

    void reportMissingCopies(Audit audit, Stage... stages) {
        reportMissing(audit, copies(), Payload.NODES, "swiss-post-mix.missing.votes", stages);
    }

    void reportMissingSteps(Audit audit, Stage... stages) {
        reportMissing(audit, steps(), Payload.LAST_STEP, "swiss-post-mix.missing.step", stages);
    }

    private void reportMissing(Audit audit, List<Payload> present, int nodes, String words, Stage... stages) {
        IntStream.rangeClosed(1, nodes)
                .filter(node -> present.stream().noneMatch(payload -> payload.node() == node))
                .forEach(node ->
                        Stream.of(stages).forEach(stage -> audit.missing(stage, Message.of(words, node, id), HOLDER)));
    }
}
