package org.scrutineer.system.ivxv.export;

import static java.util.Objects.requireNonNull;
import static org.scrutineer.system.ivxv.export.ExportCheck.BALLOT_BOX_REPLAY;

import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Message;
import org.scrutineer.parallel.Workers;

/**
 * Finds ballots that were registered again. A line break in a signature's value, or n − s in place of s, gives an old
 * ballot a new imprint, so what the voter signed is compared as well.
 */
final class Replays {
    private Replays() {}

    static void mark(List<CastRecord> all, Instant start, Workers workers) {
        Set<Digest> statements = new HashSet<>();
        Map<Digest, CastRecord> firstWithImprint = new HashMap<>();
        Map<String, CastRecord> latestOfVoter = new HashMap<>();
        for (CastRecord record : CastRecord.byTime(all, workers)) {
            workers.checkpoint();
            CastRecord first =
                    record.claimedImprint == null ? null : firstWithImprint.putIfAbsent(record.claimedImprint, record);
            CastRecord previous = latestOfVoter.put(record.voter, record);
            if (record.statement != null && !statements.add(record.statement)) {
                record.flaw(BALLOT_BOX_REPLAY, "export.flaw.replay");
            } else if (first != null) {
                // A second try, after a first that never got whole, can override no other vote.
                if (first.equals(previous) && !requireNonNull(first.time).isBefore(start)) {
                    record.doubts.add(Message.of("export.doubt.second-try"));
                } else {
                    record.flaw(BALLOT_BOX_REPLAY, "export.flaw.replay");
                }
            }
        }
    }
}
