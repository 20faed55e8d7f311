package org.scrutineer.system.swisspost;

import static org.scrutineer.system.swisspost.EventCheck.SETUP_CARDS;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_CARD_KEYS;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_CARD_SETS;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_NODES;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_NODE_ELECTION_KEY;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_NODE_PROOFS;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_NODE_RETURN_CODE_KEY;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_SEED;
import static org.scrutineer.system.swisspost.SwissCheck.SETUP_ELECTION_KEY;
import static org.scrutineer.system.swisspost.SwissCheck.SETUP_ELEMENTS;
import static org.scrutineer.system.swisspost.SwissCheck.SETUP_EVENT;
import static org.scrutineer.system.swisspost.SwissCheck.SETUP_GROUP;
import static org.scrutineer.system.swisspost.SwissCheck.SETUP_KEYS;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.DigestSet;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/** The specification's VerifyConfigPhase, but for the signatures. Each check runs as soon as its own files are there. */
final class SetupStage {
    private final Audit audit;
    private final Payloads payloads;
    private final Optional<KeyFile> keys;

    /**
     * What the later stages build on. Each part is there only if it was read and is sound.
     *
     * @param codeKey the key R for the return codes
     * @param cards by the ids of their sets
     */
    record Basis(
            Optional<Context> context,
            Optional<Setting> setting,
            Optional<Setup> setup,
            Optional<List<BigInteger>> codeKey,
            Map<String, Cards> cards) {}

    SetupStage(Audit audit, Payloads payloads, Optional<KeyFile> keys) {
        this.audit = audit;
        this.payloads = payloads;
        this.keys = keys;
    }

    Basis verify(
            Optional<Context> stated, Optional<Configuration> configuration, Arithmetic arithmetic, Scratch scratch) {
        Optional<Payload> reference = keys.map(KeyFile::payload).or(() -> stated.map(Context::payload));
        reference.ifPresent(payloads::keepEventOf);
        Optional<Context> ofEvent =
                stated.filter(context -> Payloads.isOfEvent(audit, context.payload(), reference.orElseThrow()));
        audit.finish(SETUP_EVENT);
        Optional<Setting> setting = reference.flatMap(payload ->
                audit.read(Stage.SETUP, () -> Setting.verify(audit, payload, Event.STAGES, arithmetic, scratch)));
        audit.finish(SETUP_GROUP);

        Optional<Context> context = ofEvent.filter(read -> new ContextChecks(audit, read).verifyForm());
        context.ifPresent(sound -> {
            new ContextChecks(audit, sound).verifyTables();
            configuration.ifPresent(known -> new ConfigurationChecks(audit, sound, known).verify());
        });
        if (ofEvent.isPresent() && setting.isPresent()) {
            ContextChecks checks = new ContextChecks(audit, ofEvent.get());
            checks.verifyPrimes();
            if (!audit.focus().passesOver(SETUP_SEED)) {
                checks.verifySeed(arithmetic.workers());
            }
        }

        verifyNodes();
        Optional<Setup> setup =
                setting.flatMap(sound -> audit.read(Stage.SETUP, () -> keys.map(file -> file.verify(sound))));
        audit.finish(SETUP_KEYS, SETUP_ELECTION_KEY);
        Optional<List<BigInteger>> codeKey = setup.flatMap(sound ->
                audit.read(Stage.SETUP, () -> keys.map(file -> new KeyChecks(sound, file).verify(context))));
        Map<String, Cards> cards =
                setting.map(sound -> readCards(sound, context)).orElse(Map.of());
        if (codeKey.isPresent() && cards.size() == payloads.of(Role.CARDS).size()) {
            audit.finish(SETUP_ELEMENTS);
        }
        return new Basis(context, setting, setup, codeKey, cards);
    }

    private void verifyNodes() {
        List<Payload> own = payloads.of(Role.NODE_KEYS);
        audit.attempt(Stage.SETUP, () -> Payloads.byNode(audit, SETUP_NODES, own));
        long compared = own.stream()
                .filter(payload -> audit.read(Stage.SETUP, () -> {
                            keys.ifPresent(file -> KeyChecks.compare(audit, payload, file));
                            return keys;
                        })
                        .isPresent())
                .count();
        List<Integer> lacking = IntStream.rangeClosed(1, Payload.NODES)
                .filter(node -> own.stream().noneMatch(payload -> payload.node() == node))
                .boxed()
                .toList();
        if (payloads.areAllPlaced(Role.NODE_KEYS)) {
            lacking.forEach(
                    node -> audit.missing(Stage.SETUP, Message.of("swiss-post.missing.node-keys", node), Event.HOLDER));
        }
        if (lacking.isEmpty()) {
            audit.finish(SETUP_NODES);
            if (compared == own.size()) {
                audit.finish(SETUP_NODE_RETURN_CODE_KEY, SETUP_NODE_ELECTION_KEY, SETUP_NODE_PROOFS);
            }
        }
    }

    private Map<String, Cards> readCards(Setting setting, Optional<Context> context) {
        Map<String, Integer> voters = new LinkedHashMap<>();
        context.ifPresent(known -> known.sets().forEach(set -> voters.put(set.id(), set.voters())));
        Map<String, List<Payload>> files = payloads.byOwner(Role.CARDS);
        Map<String, Cards> cards = new HashMap<>();
        DigestSet seen = new DigestSet();
        files.forEach((set, own) -> audit.attempt(Stage.SETUP, () -> {
            Place place = own.getLast().place();
            audit.showing(sheet -> sheet.read(
                                    "explain.what.value", Focus.in(place, set), Focus.derived(voters.keySet()))
                            .read(
                                    "explain.what.files",
                                    Focus.derived(
                                            own.stream().map(Payload::file).toList())))
                    .insist(
                            own.size() == 1 && (context.isEmpty() || voters.containsKey(set)),
                            SETUP_CARD_SETS,
                            place,
                            set);
            cards.put(set, Cards.read(setting, own.getFirst(), Optional.ofNullable(voters.get(set)), seen));
        }));
        for (String set : voters.keySet()) {
            if (!files.containsKey(set) && payloads.areAllPlaced(Role.CARDS)) {
                Stream.of(Stage.SETUP, Stage.BALLOT_BOX, Stage.BALLOT_PROOFS)
                        .forEach(stage ->
                                audit.missing(stage, Message.of("swiss-post.missing.cards", set), Event.HOLDER));
            } else if (!cards.containsKey(set)) {
                audit.hold(Stage.BALLOT_PROOFS);
            }
        }
        if (context.isPresent() && cards.keySet().equals(voters.keySet())) {
            audit.finish(SETUP_CARD_SETS, SETUP_CARDS, SETUP_CARD_KEYS);
        }
        return cards;
    }
}
