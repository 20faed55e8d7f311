package org.scrutineer.system.belenios;

import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_BOX_EARLIER_COPY;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_BOX_EVENT_CHAIN;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_BOX_EVENT_ORDER;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_BOX_MEMBER_HASH;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_BOX_REFERENCES;

import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.parallel.Workers;
import org.scrutineer.system.belenios.Archive.Member;
import org.scrutineer.system.belenios.Events.Event;

/** Checks that the archive is one chain of hashes, in which each event stands where the protocol has it. */
final class ChainChecks {
    private final Audit audit;
    private final Events events;
    private final Place place;
    private boolean sound = true;

    ChainChecks(Audit audit, Events events) {
        this.audit = audit;
        this.events = events;
        this.place = Place.of(events.archive().file());
    }

    /** Says whether the events can be taken for what they say. */
    boolean verify(Workers workers, List<Events> earlierCopies) {
        checkHashes(workers);
        List<Event> all = events.all();
        for (int i = 0; i < all.size(); i++) {
            Event event = all.get(i);
            int height = i;
            require(event.linked(), BALLOT_BOX_EVENT_CHAIN, i, sheet -> showLink(sheet, height));
            require(
                    event.resolved(),
                    BALLOT_BOX_REFERENCES,
                    Message.of("belenios.event.unresolved", i),
                    sheet -> showReferences(sheet, event));
            require(
                    i == 0
                            ? event.type() == Events.Type.SETUP
                            : event.type().mayFollow(all.get(i - 1).type()),
                    BALLOT_BOX_EVENT_ORDER,
                    i,
                    sheet -> sheet.read(
                            "explain.what.event",
                            Focus.in(place, member(event, "type")),
                            Focus.in(place, height == 0 ? Optional.empty() : member(all.get(height - 1), "type"))));
        }
        events.unused()
                .forEach(name -> require(
                        false,
                        BALLOT_BOX_REFERENCES,
                        Message.of("belenios.event.unused", name.hex()),
                        sheet -> sheet.read("explain.what.sha256", Focus.in(place, name))));
        for (Events copy : earlierCopies) {
            boolean isCopySound = new ChainChecks(audit, copy).verify(workers, List.of());
            boolean continued = IntStream.range(0, copy.all().size())
                    .allMatch(i -> copy.all()
                            .get(i)
                            .member()
                            .name()
                            .equals(all.get(i).member().name()));
            audit.showing(sheet -> sheet.differ(Place.of(copy.archive().file()), names(copy), names(events)))
                    .expect(
                            continued,
                            BALLOT_BOX_EARLIER_COPY,
                            Place.of(copy.archive().file()),
                            events.archive().file().path());
            // A copy may be the subject, or be taken for it, whichever stages were asked for.
            if (!(isCopySound && continued) && !audit.isAsked(Stage.BALLOT_BOX)) {
                audit.doubt(
                        Stage.SETUP,
                        Place.of(copy.archive().file()),
                        Message.of("belenios.no-copy", events.archive().file().path()));
            }
        }
        return sound;
    }

    /** A body that is no longer JSON has been damaged, and that is no sign of fraud. */
    private void checkHashes(Workers workers) {
        Archive archive = events.archive();
        List<Member> members = archive.members();
        List<Boolean> right = workers.map(
                members.size(),
                i -> archive.hash(members.get(i)).equals(members.get(i).name()));
        List<Member> changed = IntStream.range(0, members.size())
                .filter(i -> !right.get(i))
                .mapToObj(members::get)
                .toList();
        changed.forEach(member -> archive.stream(member, JsonReader::skip));
        audit.count(BALLOT_BOX_MEMBER_HASH, members.size() - changed.size());
        changed.forEach(member -> sound &= audit.showing(
                        sheet -> sheet.differ(place, member.name(), archive.hash(member)))
                .expect(false, BALLOT_BOX_MEMBER_HASH, place, member.name().hex()));
    }

    private static List<Digest> names(Events events) {
        return events.all().stream().map(event -> event.member().name()).toList();
    }

    private void showLink(Worksheet sheet, int height) {
        Event event = events.all().get(height);
        sheet.compare(
                        Message.of("explain.what.field", "height"),
                        Focus.in(place, member(event, "height")),
                        Focus.derived(height))
                .compare(
                        Message.of("explain.what.field", "parent"),
                        Focus.in(place, member(event, "parent")),
                        Focus.derived(
                                height == 0
                                        ? Optional.empty()
                                        : events.all().get(height - 1).member().name()));
    }

    private void showReferences(Worksheet sheet, Event event) {
        sheet.read(
                Message.of("explain.what.field", "type, payload"),
                Focus.in(place, List.of(member(event, "type"), member(event, "payload"))));
        event.payload()
                .ifPresent(payload -> sheet.refused(own -> own.read(
                        "explain.what.entries",
                        Focus.in(place, events.archive().tree(payload).written()),
                        Focus.derived(new TreeSet<>(event.parts().keySet())))));
    }

    private Optional<String> member(Event event, String key) {
        return events.archive().tree(event.member()).find(key).map(JsonTree::written);
    }

    private void require(boolean holds, Check check, Object argument, Consumer<Worksheet> values) {
        sound &= audit.showing(values).expect(holds, check, place, argument);
    }
}
