package org.scrutineer.system.belenios;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.function.Function;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;

/**
 * The ballots that the stages check: those of the archive, or one in a file of its own.
 *
 * @param file where they lie
 * @param members their trackers and sizes
 */
record CastBallots(EvidenceFile file, List<Archive.Member> members, Function<Archive.Member, JsonTree> parser) {
    static final int LARGEST = 4 << 20;

    static CastBallots in(Events events) {
        return new CastBallots(
                events.archive().file(),
                events.of(Events.Type.BALLOT).stream()
                        .map(event -> event.payload().orElseThrow())
                        .toList(),
                events.archive()::tree);
    }

    /** A saved ballot is its one line, without what an editor puts around that. */
    static CastBallots saved(EvidenceFile file) {
        if (file.size() > LARGEST) {
            throw file.unreadable(Message.of("evidence.too-large", file.size(), LARGEST));
        }
        Bytes line = Bytes.of(file.headText(LARGEST).strip().getBytes(UTF_8));
        JsonTree json = JsonTree.record(file.path(), line);
        if (!json.isObject() || json.find("answers").isEmpty()) {
            throw file.unreadable(Message.of("belenios.single.no-ballot"));
        }
        return new CastBallots(
                file, List.of(new Archive.Member(Digest.of(line), false, 0, line.size())), member -> json);
    }

    int size() {
        return members.size();
    }

    Archive.Member get(int index) {
        return members.get(index);
    }

    Place place(int index) {
        return Place.of(file, index);
    }
}
