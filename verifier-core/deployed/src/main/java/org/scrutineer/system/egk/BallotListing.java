package org.scrutineer.system.egk;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.ReceivedBallots;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Fate;
import org.scrutineer.model.Message;

/** Lists every published ballot by its confirmation code, also one that did not get into the box. */
final class BallotListing {
    private BallotListing() {}

    static void list(ReceivedBallots received, List<EvidenceFile> files, Box<?> box) {
        Map<EvidenceFile, Box.Entry> entries = new HashMap<>();
        box.all().forEach(entry -> entries.put(entry.file(), entry));
        for (EvidenceFile file : files) {
            Box.Entry entry = entries.get(file);
            if (entry == null) {
                received.enterUndecided(Place.of(file), code(file));
            } else {
                received.enterAsChecked(
                        Place.of(file), Optional.of(entry.code()), fate(entry.state()), words(entry.state()));
            }
        }
        received.end();
    }

    static Optional<Digest> code(EvidenceFile file) {
        try {
            return Optional.of(Suite.hash(JsonTree.record(file.path(), file.peek()), "confirmation_code"));
        } catch (UnreadableException e) {
            return Optional.empty();
        }
    }

    private static Fate fate(String state) {
        return switch (state) {
            case Ballot.CAST -> Fate.COUNTED;
            case Ballot.CHALLENGED -> Fate.CHALLENGED;
            default -> Fate.UNKNOWN;
        };
    }

    static Message words(String state) {
        return switch (state) {
            case Ballot.CAST -> Message.of("egk.ballot.cast");
            case Ballot.CHALLENGED -> Message.of("egk.ballot.challenged");
            default -> Message.of("egk.ballot.unknown");
        };
    }
}
