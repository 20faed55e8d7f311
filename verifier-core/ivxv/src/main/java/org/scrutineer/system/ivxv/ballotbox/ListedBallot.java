package org.scrutineer.system.ivxv.ballotbox;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Message;

/** One ballot as the processor's boxes list it, with the SHA-256 of each ciphertext by its question. */
public record ListedBallot(
        String voter,
        String id,
        Instant time,
        String version,
        String name,
        String district,
        String parish,
        Map<String, Digest> votes) {

    public String key() {
        return voter + "/" + id;
    }

    /** The names of the fields in which it differs from its record. */
    List<String> differences(CastRecord record) {
        List<String> names = new ArrayList<>();
        fields(record, (name, listed, due) -> {
            if (!listed.equals(due)) {
                names.add(name);
            }
        });
        Collections.sort(names);
        return names;
    }

    /** That a box lists a ballot tells its fate, so all that identifies the ballot is personal. */
    void showDifferences(Worksheet sheet, Place place, CastRecord record) {
        sheet.read("explain.what.record", RecordExplainer.of(record, record.ordinal()))
                .personal(own -> fields(
                        record,
                        (name, listed, due) -> own.compare(
                                Message.of("explain.what.field", name),
                                Focus.in(place, written(listed)),
                                RecordExplainer.of(record, written(due)))));
    }

    /** For a ballot that the box should not have, as one that is superseded or revoked. */
    public void showUnexpected(Worksheet sheet, Place place) {
        sheet.personal(own -> own.compare(
                        "explain.what.ciphertext",
                        Focus.in(place, written(votes)),
                        Focus.from("–", "explain.from.processed"))
                .read("explain.what.record", Focus.in(place, key())));
    }

    private static Object written(Object value) {
        return value instanceof Map<?, ?> byQuestion
                ? byQuestion.entrySet().stream()
                        .map(vote -> vote.getKey() + " " + ((Digest) vote.getValue()).hex())
                        .sorted()
                        .toList()
                : value;
    }

    private interface Fields {
        void pair(String name, Object listed, Object due);
    }

    /** Those from the roll count if the roll is known. */
    private void fields(CastRecord record, Fields fields) {
        fields.pair("time", time.truncatedTo(ChronoUnit.SECONDS), record.time().truncatedTo(ChronoUnit.SECONDS));
        fields.pair("version", version, Integer.toString(record.eligibility().version()));
        fields.pair("votes", votes, record.votes());
        record.certainEntry().ifPresent(entry -> {
            fields.pair("name", name, entry.name());
            fields.pair("districtId", district, entry.district());
            fields.pair("parish", parish, entry.parish());
        });
    }
}
