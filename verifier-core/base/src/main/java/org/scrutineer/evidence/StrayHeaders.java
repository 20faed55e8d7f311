package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.scrutineer.model.Message;

/**
 * Finds stray headers: local headers that begin no entry of a ZIP, but which a program could mistake for entries. A program that
 * reads the ZIP as a stream skips an entry with a descriptor by searching: a stored entry's data for the next descriptor, and
 * the descriptor for the next header. If it finds either too early, as in a nested ZIP, it may unpack any header that follows.
 */
final class StrayHeaders {
    private static final int PIECE = 1 << 16;

    private static final Pattern END_OF_DIRECTORY = Pattern.compile("PK[\5\6]\6");
    private static final Pattern DRIVES = Pattern.compile("^(?:[A-Za-z]:)*+");

    private StrayHeaders() {}

    /** Passes each part of each stray header's name to {@code action}, and its length in bytes to {@code cost}. */
    static void forEachName(String path, ZipArchive zip, Consumer<Long> cost, Consumer<String> action) {
        in(zip).forEach(at -> namesAt(path, zip.bytes(), ZipHeader.LOCAL, at, cost)
                .flatMap(StrayHeaders::parts)
                .forEach(action));
    }

    /** Where the stray headers of this ZIP begin. */
    static LongStream in(ZipArchive zip) {
        Bytes bytes = zip.bytes();
        long[] own = zip.all().mapToLong(ZipArchive.Entry::offset).sorted().toArray();
        LongPredicate isStray = at -> Arrays.binarySearch(own, at) < 0;
        long lost = zip.all()
                .filter(ZipArchive.Entry::hasDescriptor)
                .flatMapToLong(entry -> whereLost(zip, entry, isStray).stream())
                .min()
                .orElse(bytes.size());
        return positions(bytes, ZipHeader.LOCAL.signature, lost, bytes.size() - ZipHeader.LOCAL.bytes)
                .filter(isStray);
    }

    /** Where a program that skips this entry, which has a descriptor, can lose its place. */
    private static OptionalLong whereLost(ZipArchive zip, ZipArchive.Entry entry, LongPredicate isStray) {
        Bytes bytes = zip.bytes();
        long start = zip.localHeader(entry, bytes).end();
        long end = start + entry.packedSize();
        return LongStream.concat(
                        positions(bytes, "PK\7\10", entry.method() == ZipArchive.STORED ? start : end, end),
                        positions(bytes, ZipHeader.LOCAL.signature, end, end + ZipLayout.WIDE_DESCRIPTOR_BYTES)
                                .filter(isStray))
                .findFirst();
    }

    /**
     * The same for the packed bytes of a gzip file, whose headers and stored blocks can hold a ZIP as it is. A ZIP program takes
     * any file for one if it finds an end record, and writes the names that stand in the directory.
     */
    static void forEachNameInGzip(EvidenceFile gzip, Consumer<Long> cost, Consumer<String> action) {
        Bytes bytes = gzip.peek();
        if (ZipEnd.lastPosition(bytes) >= 0) {
            forEachNameInDirectories(gzip.path(), bytes, 0, cost, action);
        }
    }

    /** The same for every directory header that begins at {@code from} or later. */
    static void forEachNameInDirectories(
            String path, Bytes bytes, long from, Consumer<Long> cost, Consumer<String> action) {
        positions(bytes, ZipHeader.CENTRAL.signature, from, bytes.size() - ZipHeader.CENTRAL.bytes)
                .forEach(at -> namesAt(path, bytes, ZipHeader.CENTRAL, at, cost)
                        .flatMap(StrayHeaders::parts)
                        .forEach(action));
    }

    /** The names of the file and of the folders that a program could make of this raw name. */
    static Stream<String> parts(String raw) {
        String cut = raw.split("\0", 2)[0];
        return Stream.concat(Stream.of(EntryNames.tidy(cut)), EntryNames.literal(cut).stream())
                .flatMap(path -> Stream.of(path.split("/", -1)))
                .map(name -> DRIVES.matcher(name).replaceFirst(""))
                .filter(name -> !name.isEmpty());
    }

    /** Where the signature begins, from {@code from} up to {@code to}. The signature may end beyond {@code to}. */
    static LongStream positions(Bytes bytes, String signature, long from, long to) {
        return LongStream.iterate(from, start -> start < to, start -> start + PIECE)
                .flatMap(start -> {
                    String text = new String(bytes.read(start, (int) Math.min(PIECE, to - start) + 3), ISO_8859_1);
                    return IntStream.iterate(
                                    text.indexOf(signature), at -> at >= 0, at -> text.indexOf(signature, at + 1))
                            .mapToLong(at -> start + at);
                });
    }

    private static Stream<String> namesAt(String path, Bytes bytes, ZipHeader kind, long at, Consumer<Long> cost) {
        ByteBuffer header = ZipArchive.littleEndian(bytes.read(at, kind.bytes));
        // Some programs cut a directory header at the end of the directory, and go on. A local one needs data after it.
        int stated = header.getChar(kind.lengthsAt) + header.getChar(kind.lengthsAt + 2);
        int length = (int) Math.min(stated, bytes.size() - at - kind.bytes);
        int nameLength = Math.min(header.getChar(kind.lengthsAt), length);
        if (kind == ZipHeader.LOCAL && length < stated) {
            return Stream.empty();
        }
        cost.accept((long) kind.bytes + length);
        byte[] rest = bytes.read(at + kind.bytes, length);
        ZipFields fields = new ZipFields(Arrays.copyOfRange(rest, nameLength, rest.length));
        if (fields.hasMode() || kind.makesLink(header)) {
            throw new UnreadableException(path, Message.of("evidence.zip.odd-header"));
        }
        String name = new String(rest, 0, nameLength, ISO_8859_1);
        List<String> names = Stream.concat(
                        Stream.concat(Stream.of(name), END_OF_DIRECTORY.splitAsStream(name))
                                .distinct(),
                        fields.unicodePaths().stream())
                .toList();
        // A long name may be cut anywhere. A signature that stands in a large file by chance mostly has one, but no
        // method.
        if (kind.hasMethod(header) && !names.stream().allMatch(EntryNames::isShort)) {
            throw new UnreadableException(path, Message.of("evidence.zip.odd-header"));
        }
        return names.stream();
    }
}
