package org.scrutineer.system.ivxv.ballotbox;

import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_WITHHELD;

import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.ZipArchive;
import org.scrutineer.math.Chunk;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.signed.Defect;
import org.scrutineer.signed.Timestamp;
import org.scrutineer.system.ivxv.files.CollectorNonce;
import org.scrutineer.system.ivxv.setup.VerifiedSetup;

/** Compares the registration service's export with the collector's: a registered ballot must not be missing. */
final class Requests {
    private static final int LARGEST_REQUEST = 1 << 16;
    private static final int REQUESTS_AT_ONCE = 8192;

    private final Audit audit;
    private final VerifiedSetup setup;
    private final EvidenceFile file;
    private final CollectorNonce collector;

    Requests(Audit audit, VerifiedSetup setup, EvidenceFile file, CollectorNonce collector) {
        this.audit = audit;
        this.setup = setup;
        this.file = file;
        this.collector = collector;
    }

    /** Gives the records with what the requests show of their registration. */
    JudgedRecords match(JudgedRecords judged) {
        Set<Digest> answered = new HashSet<>();
        Map<Digest, Instant> stamped = new HashMap<>();
        for (CastRecord record : setup.workers().each(judged.all())) {
            CastRecord.Stamp stamp = record.stamp();
            Stream.concat(Stream.ofNullable(stamp.claimed()), Stream.ofNullable(stamp.own()))
                    .forEach(answered::add);
            if (record.isGood()) {
                stamped.put(stamp.claimed(), record.time());
            }
        }

        Bytes content = file.content().buffered();
        ZipArchive archive = new ZipArchive(file.path(), content);
        RequestTimes times = new RequestTimes(content);
        Map<Integer, Digest> unanswered = new TreeMap<>();
        List<ZipArchive.Entry> entries = archive.entries().toList();
        Set<Digest> requested = new HashSet<>();
        int unsigned = 0;
        int repeated = 0;
        for (Chunk chunk : Chunk.cover(entries.size(), REQUESTS_AT_ONCE)) {
            List<Optional<Digest>> imprints =
                    setup.workers().map(chunk.size(), i -> imprint(archive, entries.get(chunk.from() + i)));
            for (int i = 0; i < chunk.size(); i++) {
                Optional<Digest> imprint = imprints.get(i);
                if (imprint.isEmpty()) {
                    unsigned++;
                } else if (!answered.contains(imprint.get())) {
                    unanswered.put(chunk.from() + i, imprint.get());
                    repeated += requested.add(imprint.get()) ? 0 : 1;
                } else if (!requested.add(imprint.get())) {
                    repeated++;
                } else if (stamped.containsKey(imprint.get())) {
                    times.compare(entries.get(chunk.from() + i), stamped.get(imprint.get()));
                }
            }
        }
        // While the start is unknown, any time before the first good record may be before it.
        Instant start = setup.start()
                .or(() -> stamped.values().stream().min(Comparator.naturalOrder()))
                .orElse(Instant.MIN);
        if (isOfThisExport(judged.all().stream().filter(CastRecord::isGood).toList(), requested)) {
            reportUnanswered(judged.export(), unanswered, place -> times.isBefore(entries.get(place), start));
        }
        warn("export.requests.unsigned", unsigned);
        warn("export.requests.repeated", repeated);
        audit.complete(BALLOT_BOX_WITHHELD, entries.size());
        return judged.with(judged.all().stream()
                .map(record -> withRequests(record, requested))
                .toList());
    }

    private static CastRecord withRequests(CastRecord record, Set<Digest> requested) {
        CastRecord.Stamp old = record.stamp();
        CastRecord.Stamp stamp = new CastRecord.Stamp(
                old.time(),
                old.claimed(),
                old.own(),
                old.claimedIsRegistered() || requested.contains(old.claimed()),
                requested.contains(old.own()) && !Objects.equals(old.own(), old.claimed()));
        return stamp.equals(old) ? record : record.with(stamp);
    }

    /** A rehearsal has the election's id and the collector's key, and its votes are in no export. */
    private void reportUnanswered(EvidenceFile export, Map<Integer, Digest> byPlace, IntPredicate isBeforeStart) {
        Set<Digest> withheld = new HashSet<>();
        Set<Digest> early = new HashSet<>();
        byPlace.forEach((place, imprint) -> {
            if (isBeforeStart.test(place)) {
                early.add(imprint);
            } else if (withheld.add(imprint)) {
                audit.showing(sheet -> sheet.compare(
                                "explain.what.imprint",
                                Focus.in(file, imprint),
                                Focus.from("–", "explain.from.no-counterpart", export.path())))
                        .fail(
                                BALLOT_BOX_WITHHELD,
                                Place.of(file, (long) place),
                                Message.of("export.withheld", imprint.hex()));
            }
        });
        early.removeAll(withheld);
        // Nothing signs that date, so it can keep an election from being accused, but cannot clear it.
        if (!early.isEmpty()) {
            audit.doubt(BALLOT_BOX_WITHHELD, Place.of(file), Message.of("export.requests.early", early.size()));
        }
    }

    /** The requests of another election, or of a rehearsal, can neither clear the collector nor accuse it. */
    private boolean isOfThisExport(List<CastRecord> good, Set<Digest> requested) {
        long unrequested = good.stream()
                .filter(record -> !requested.contains(record.stamp().claimed()))
                .count();
        warn("export.requests.lost", unrequested);
        boolean foreign = 2 * unrequested > good.size();
        if (foreign) {
            audit.doubt(BALLOT_BOX_WITHHELD, Place.of(file), Message.of("export.requests.foreign"));
        }
        return !foreign;
    }

    /** The imprint of a request that the collector signed. Any other request proves nothing against it. */
    private Optional<Digest> imprint(ZipArchive archive, ZipArchive.Entry entry) {
        try {
            Timestamp.Stamped request =
                    Timestamp.parseRequest(entry.size() > LARGEST_REQUEST ? new byte[0] : archive.content(entry));
            return collector.flaw(request).isEmpty() ? CollectorNonce.imprint(request) : Optional.empty();
        } catch (Defect e) {
            return Optional.empty();
        }
    }

    private void warn(String key, long count) {
        if (count > 0) {
            audit.warn(Stage.BALLOT_BOX, Place.of(file), Message.of(key, count));
        }
    }
}
