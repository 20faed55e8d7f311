package org.scrutineer.system.belenios;

import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_BOX_EARLIER_COPY;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_BOX_EVENT_CHAIN;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_BOX_EVENT_ORDER;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_BOX_MEMBER_HASH;
import static org.scrutineer.system.belenios.BeleniosCheck.BALLOT_BOX_REFERENCES;

import java.util.List;
import java.util.stream.IntStream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Message;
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
            require(event.linked(), BALLOT_BOX_EVENT_CHAIN, i);
            require(event.resolved(), BALLOT_BOX_REFERENCES, Message.of("belenios.event.unresolved", i));
            require(
                    i == 0
                            ? event.type() == Events.Type.SETUP
                            : event.type().mayFollow(all.get(i - 1).type()),
                    BALLOT_BOX_EVENT_ORDER,
                    i);
        }
        events.unused()
                .forEach(
                        name -> require(false, BALLOT_BOX_REFERENCES, Message.of("belenios.event.unused", name.hex())));
        for (Events copy : earlierCopies) {
            new ChainChecks(audit, copy).verify(workers, List.of());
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

    private void require(boolean holds, Check check, Object argument) {
        sound &= audit.expect(holds, check, place, argument);
    }
}
