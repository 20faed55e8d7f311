package org.scrutineer.system.swisspost;

import static java.math.BigInteger.ONE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_CARDS;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_CARD_KEYS;
import static org.scrutineer.system.swisspost.SwissCheck.SETUP_ELEMENTS;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.Spool;
import org.scrutineer.evidence.DigestSet;
import org.scrutineer.model.Message;
import org.scrutineer.system.shared.Decoder;
import org.scrutineer.system.shared.Exhibits;
import org.scrutineer.system.shared.JsonPart;
import org.scrutineer.system.shared.RecordAdmission;

/** The voting cards of one set, each with its public key. The keys wait in scratch. */
final class Cards {
    private final Map<String, Integer> positions = new HashMap<>();
    private final Spool<BigInteger> keys;

    private Cards(Setting setting) {
        this.keys = new Spool<>(setting.group(), setting.scratch());
    }

    /**
     * Reads and checks a card file.
     *
     * @param voters how many cards the context gives the set, if there is a context
     * @param seen the ids of the event's cards so far
     */
    static Cards read(Setting setting, Payload payload, Optional<Integer> voters, DigestSet seen) {
        Audit audit = setting.audit();
        Cards cards = new Cards(setting);
        JsonPart json = payload.json();
        JsonPart ids = json.get("verificationCardIds");
        JsonPart keys = json.get(payload.kind().member());
        voters.ifPresent(due -> audit.showing(Exhibits.length(payload.place(), ids.size(), due))
                .expect(ids.size() == due, SETUP_CARDS, payload.place(), ids.size(), due));
        ids.forEach((entry, place) -> {
            String id = Payload.id(entry);
            cards.positions.putIfAbsent(id, (int) place.index().orElseThrow());
            audit.showing(sheet -> sheet.personal(own -> own.read("explain.what.voter", Focus.in(place, id))))
                    .require(
                            seen.add(id.getBytes(UTF_8)),
                            SETUP_CARDS,
                            place,
                            Message.of("swiss-post.setup.cards.twice"));
        });
        audit.showing(Exhibits.length(payload.place(), keys.size(), ids.size()))
                .insist(keys.size() == ids.size(), SETUP_CARD_KEYS, payload.place());
        RecordAdmission<BigInteger>.Queue queue = setting.admission().strict(SETUP_ELEMENTS);
        keys.list(list -> queue.each(list, payload.place(), keys.name(), Decoder::elements, key -> {
            Place place = payload.place().at(cards.keys.size());
            audit.showing(sheet -> sheet.read("explain.what.key", Focus.in(place, key)))
                    .insist(key.size() == 1 && !key.contains(ONE), SETUP_CARD_KEYS, place);
            cards.keys.add(key.getFirst());
        }));
        queue.finish();
        return cards;
    }

    boolean has(String id) {
        return positions.containsKey(id);
    }

    /** Any thread may ask. */
    Optional<BigInteger> key(String id) {
        return Optional.ofNullable(positions.get(id)).map(keys::get);
    }
}
