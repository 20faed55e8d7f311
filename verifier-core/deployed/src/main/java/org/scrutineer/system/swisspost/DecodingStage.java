package org.scrutineer.system.swisspost;

import static org.scrutineer.system.swisspost.EventCheck.TALLY_DECODED;
import static org.scrutineer.system.swisspost.EventCheck.TALLY_NUMBER;
import static org.scrutineer.system.swisspost.EventCheck.TALLY_ONCE;
import static org.scrutineer.system.swisspost.EventCheck.TALLY_SELECTIONS;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Exhibits;
import org.scrutineer.system.shared.JsonPart;

/** Decodes each box's plaintexts, counts them, and compares them with the tally component's decoded votes. */
final class DecodingStage {
    private static final List<String> LISTS = List.of("decryptedVotes", "decodedVotes", "decodedWriteIns");

    private final Setting setting;
    private final Audit audit;
    private int unambiguous;
    private int decoded;
    private int numbered;
    private int compared;

    /**
     * One plaintext that is no padding.
     *
     * @param hashes of what each list must have for it; empty if it is no proper vote
     */
    private record Due(long position, List<Digest> hashes) {}

    private record Read(Place place, Optional<Selection> selection) {}

    DecodingStage(Setting setting) {
        this.setting = setting;
        this.audit = setting.audit();
    }

    /** Gives the counts of those boxes in which every plaintext is a proper vote. */
    List<Count> verify(List<Box> boxes, Optional<Configuration> configuration) {
        Map<String, Configuration.Authorization> byAlias =
                configuration.map(Configuration::byAlias).orElse(Map.of());
        List<Count> counts = new ArrayList<>();
        for (Box box : boxes) {
            box.set()
                    .ifPresent(set -> audit.attempt(
                            Stage.TALLY,
                            () -> verify(box, new Count(set, Optional.ofNullable(byAlias.get(set.alias()))), counts)));
        }
        Map.of(TALLY_ONCE, unambiguous, TALLY_SELECTIONS, decoded, TALLY_NUMBER, numbered, TALLY_DECODED, compared)
                .forEach((check, done) -> {
                    if (done == boxes.size()) {
                        audit.finish(check);
                    }
                });
        return counts;
    }

    private void verify(Box box, Count count, List<Count> counts) {
        Optional<Payload> last = one(box, Payload.Kind.FINAL);
        Optional<Payload> stated = one(box, Payload.Kind.DECODED);
        unambiguous++;
        if (last.isEmpty()) {
            return;
        }
        List<Due> due = decode(last.get(), count);
        decoded++;
        if (count.votes == due.size()) {
            counts.add(count);
        }
        stated.ifPresent(payload -> audit.attempt(Stage.TALLY, () -> compare(payload, due, last.get(), count.set)));
        box.votes().ifPresent(copy -> {
            int votes = copy.json().get(Payload.VOTES).size();
            audit.expectSame(due.size(), votes, TALLY_NUMBER, last.get().place(), due.size(), votes);
            numbered++;
        });
    }

    private Optional<Payload> one(Box box, Payload.Kind kind) {
        return Payloads.byNode(audit, TALLY_ONCE, box.of(kind)).values().stream()
                .findFirst();
    }

    private static JsonPart plaintexts(Payload last) {
        return last.json().get(Payload.FINAL).get("decryptedVotes");
    }

    private Optional<Selection> selection(CardSet set, JsonTree plaintext) {
        return Selection.of(setting.group(), set, Numerals.values(plaintext.get("message")));
    }

    private List<Due> decode(Payload last, Count count) {
        List<Due> due = new ArrayList<>();
        audit.count(TALLY_SELECTIONS, 0);
        plaintexts(last)
                .decode(
                        setting.engine().workers(),
                        (plaintext, place) -> new Read(place, selection(count.set, plaintext)),
                        read -> read.selection().ifPresent(selection -> {
                            boolean isProper = audit.showing(sheet -> sheet.refused(own -> own.read(
                                                    "explain.what.choices",
                                                    Focus.in(
                                                            read.place(),
                                                            selection.decoded().get(1)))
                                            .read("explain.what.questions", Focus.due(count.set.blanks()))))
                                    .expect(selection.isProper(), TALLY_SELECTIONS, read.place());
                            if (isProper) {
                                count.add(selection);
                            }
                            due.add(new Due(
                                    read.place().index().orElseThrow(),
                                    isProper
                                            ? selection.decoded().stream()
                                                    .map(DecodingStage::hash)
                                                    .toList()
                                            : List.of()));
                        }));
        return due;
    }

    private void compare(Payload stated, List<Due> due, Payload last, CardSet set) {
        JsonPart json = stated.json();
        for (String name : LISTS) {
            int part = LISTS.indexOf(name);
            JsonPart list = json.get(name);
            audit.showing(Exhibits.length(stated.place(), list.size(), due.size()))
                    .require(
                            list.size() == due.size(),
                            TALLY_DECODED,
                            stated.place(),
                            Message.of("swiss-post.tally.decoded.length", name, list.size(), due.size()));
            list.forEach((entry, place) -> {
                List<?> values = part == 0 ? SignedValues.counts(entry) : SignedValues.texts(entry);
                int index = (int) place.index().orElseThrow();
                if (list.size() != due.size() || due.get(index).hashes().isEmpty()) {
                    audit.leaveUnfinished(TALLY_DECODED);
                    return;
                }
                audit.showing(sheet -> sheet.refused(own -> own.compare(
                                Message.of("explain.what.field", name),
                                Focus.in(place, values),
                                Focus.from(
                                        again(last, set, due.get(index))
                                                .decoded()
                                                .get(part),
                                        "explain.from.recount"))))
                        .expect(hash(values).equals(due.get(index).hashes().get(part)), TALLY_DECODED, place, name);
            });
        }
        compared++;
    }

    /** Decodes one plaintext anew, to explain a failure. */
    private Selection again(Payload last, CardSet set, Due due) {
        List<Selection> found = new ArrayList<>();
        plaintexts(last).forEach((plaintext, place) -> {
            if (place.index().orElseThrow() == due.position()) {
                selection(set, plaintext).ifPresent(found::add);
            }
        });
        return found.getFirst();
    }

    private static Digest hash(List<?> values) {
        return RecursiveHash.Hashed.of(values).digest();
    }
}
