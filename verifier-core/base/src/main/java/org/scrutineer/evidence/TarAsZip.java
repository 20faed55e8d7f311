package org.scrutineer.evidence;

import static org.scrutineer.evidence.ZipArchive.littleEndian;
import static org.scrutineer.evidence.ZipArchive.unsigned;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * What a ZIP program writes when it is given a tar archive. It takes any file for a ZIP if it finds an end record near the end,
 * and writes the names in the directory that the record leads to. That may be the directory of an entry that was opened, whose
 * names other rules judge. Any other directory header that could be reached counts as a name to be written.
 */
public final class TarAsZip {
    private static final int ZIP_64_BYTES = ZipEnd.END_64_BYTES + ZipEnd.LOCATOR_BYTES;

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

    /** Says which of the entries are ZIPs whose every byte and name is accounted for. */
    void accountFor(Predicate<EvidenceFile> isOpenedZip) {
        lastEntries.forEach((entry, start) -> {
            if (isOpenedZip.test(entry)) {
                openedZips.put(start + ZipEnd.lastPosition(entry.peek()), start);
            }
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

        boolean isOfOpenedZip() {
            Long start = openedZips.get(position);
            return start != null && (locator.isPresent() ? position - start >= ZIP_64_BYTES : firstEntry == start);
        }

        /** Whether no program doubts the record, and so none looks further back. */
        boolean isTakenByAll() {
            return locator.isEmpty()
                    && commentEnd <= bytes.size()
                    && ZipHeader.CENTRAL.standsAt(bytes, directory)
                    && ZipHeader.LOCAL.standsAt(bytes, firstEntry);
        }

        /** Whether a program finds a record by counting the offsets from the start of the tar, or by overlooking Zip64. */
        boolean leadsElsewhere() {
            return ZipHeader.CENTRAL.standsAt(bytes, directory - firstEntry)
                    || locator.stream().anyMatch(at -> has(ZipEnd.END_64, at) || beginsOtherDirectory());
        }

        /**
         * A program that overlooks the Zip64 records begins as many bytes into the true directory. It may meet the second
         * header there, and then misses an entry and gives up.
         */
        private boolean beginsOtherDirectory() {
            return ZipHeader.CENTRAL.standsAt(bytes, directory) && !isSecondHeader();
        }

        private boolean isSecondHeader() {
            long first = directory - ZIP_64_BYTES;
            if (!ZipHeader.CENTRAL.standsAt(bytes, first)) {
                return false;
            }
            ByteBuffer lengths = littleEndian(bytes.read(first + ZipHeader.CENTRAL.lengthsAt, 6));
            return ZipHeader.CENTRAL.bytes + lengths.getChar(0) + lengths.getChar(2) + lengths.getChar(4)
                    == ZIP_64_BYTES;
        }

        private boolean has(int signature, long at) {
            return at >= 0
                    && at <= bytes.size() - Integer.BYTES
                    && littleEndian(bytes.read(at, Integer.BYTES)).getInt() == signature;
        }
    }
}
