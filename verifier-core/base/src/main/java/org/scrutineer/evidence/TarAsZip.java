package org.scrutineer.evidence;

import static org.scrutineer.evidence.ZipArchive.littleEndian;
import static org.scrutineer.evidence.ZipArchive.unsigned;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What a ZIP program writes when it is given a tar archive. It takes any file for a ZIP if it finds an end record near the end,
 * and writes the names in the directory that the record leads to. That may be the directory of an entry that was opened, whose
 * names other rules judge. Any other directory header that could be reached counts as a name to be written.
 */
public final class TarAsZip {
    private final EvidenceFile tar;
    private final Bytes bytes;
    private final Consumer<Long> cost;

    /** The entries that reach into the bytes that programs search, each with where it begins. */
    private final Map<EvidenceFile, Long> lastEntries = new HashMap<>();

    /** Where each ZIP among them that was opened begins, by the position of its end record. */
    private final Map<Long, Long> openedZips = new HashMap<>();

    TarAsZip(EvidenceFile tar, Bytes bytes, Consumer<Long> cost) {
        this.tar = tar;
        this.bytes = bytes;
        this.cost = cost;
    }

    void add(EvidenceFile entry, long start) {
        if (start + entry.size() > firstSought()) {
            lastEntries.put(entry, start);
        }
    }

    /**
     * Learns which of the last end records belong to ZIPs whose every byte and name is accounted for.
     *
     * @param zips the paths of such ZIPs
     * @param tars the tar archives that are not gzipped, by their paths. The ZIPs in one of them lie in this one as they are.
     */
    void accountFor(Set<String> zips, Map<String, TarAsZip> tars) {
        lastEntries.forEach((entry, start) -> {
            if (zips.contains(entry.path())) {
                openedZips.put(start + ZipEnd.lastPosition(entry.peek()), start);
            }
            Optional.ofNullable(tars.get(entry.path()))
                    .ifPresent(
                            inner -> inner.openedZips.forEach((end, zip) -> openedZips.put(start + end, start + zip)));
        });
    }

    public String path() {
        return tar.path();
    }

    /** Passes each part of each name to {@code action}. Throws if one is that of a link. */
    public void forEachName(Consumer<String> action) {
        firstReached().ifPresent(from -> StrayHeaders.forEachNameInDirectories(path(), bytes, from, cost, action));
    }

    private long firstSought() {
        return Math.max(0, bytes.size() - ZipEnd.SOUGHT_BYTES);
    }

    /** Programs try the end records from the last one back, and read a directory only forwards. */
    private OptionalLong firstReached() {
        List<Long> positions = StrayHeaders.positions(
                        bytes, ZipEnd.SIGNATURE, firstSought(), bytes.size() - ZipEnd.END_BYTES)
                .boxed()
                .toList();
        for (long position : positions.reversed()) {
            EndRecord end = new EndRecord(position);
            if (end.leadsElsewhere() || !(end.isOfOpenedZip() || end.isTakenByAll())) {
                return OptionalLong.of(0);
            }
            if (end.isTakenByAll()) {
                return end.isOfOpenedZip() ? OptionalLong.empty() : OptionalLong.of(end.directory);
            }
        }
        return OptionalLong.empty();
    }

    private final class EndRecord {
        private final long position;
        private final long commentEnd;

        /** Where the directory and the first entry lie if the directory ends at this record. */
        private final long directory;

        private final long firstEntry;

        /** Where a Zip64 locator before the record points. */
        private final OptionalLong locator;

        EndRecord(long position) {
            ByteBuffer fields = littleEndian(bytes.read(position, ZipEnd.END_BYTES));
            this.position = position;
            this.commentEnd = position + ZipEnd.END_BYTES + fields.getChar(20);
            this.directory = position - unsigned(fields, 12);
            this.firstEntry = directory - unsigned(fields, 16);
            long locatorAt = position - ZipEnd.LOCATOR_BYTES;
            this.locator = has(ZipEnd.LOCATOR, locatorAt)
                    ? OptionalLong.of(
                            littleEndian(bytes.read(locatorAt + 8, Long.BYTES)).getLong())
                    : OptionalLong.empty();
        }

        /** Whether the record is that of an opened ZIP, and leads a program that overlooks Zip64 to no header. */
        boolean isOfOpenedZip() {
            Long start = openedZips.get(position);
            if (start == null || locator.isEmpty()) {
                return start != null && firstEntry == start;
            }
            return position - start >= ZipEnd.ZIP_64_BYTES && !ZipHeader.CENTRAL.standsAt(bytes, directory);
        }

        /** Whether no program doubts the record, and so none looks further back. */
        boolean isTakenByAll() {
            return locator.isEmpty()
                    && commentEnd <= bytes.size()
                    && ZipHeader.CENTRAL.standsAt(bytes, directory)
                    && ZipHeader.LOCAL.standsAt(bytes, firstEntry);
        }

        /** Whether a program finds a record by counting an offset from the start of the tar. */
        boolean leadsElsewhere() {
            return ZipHeader.CENTRAL.standsAt(bytes, directory - firstEntry)
                    || locator.stream().anyMatch(at -> has(ZipEnd.END_64, at));
        }

        private boolean has(int signature, long at) {
            return at >= 0
                    && at <= bytes.size() - Integer.BYTES
                    && littleEndian(bytes.read(at, Integer.BYTES)).getInt() == signature;
        }
    }
}
