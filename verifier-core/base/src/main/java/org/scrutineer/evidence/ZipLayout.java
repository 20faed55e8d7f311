package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.scrutineer.evidence.ZipArchive.littleEndian;
import static org.scrutineer.evidence.ZipArchive.unsigned;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Accounts for every byte of a ZIP archive. Some programs go by its directory and others read it as a stream, and they
 * find the same files only if the entries, each described alike in both places, lie end to end up to the directory.
 */
final class ZipLayout {
    /** A signature, a CRC and two sizes of 64 bits. */
    static final int WIDE_DESCRIPTOR_BYTES = 24;

    private static final int DESCRIPTOR = 0x08074b50;

    /** The flags that change how an entry is read: encryption, a descriptor, patch data, and the encoding of the name. */
    private static final int TELLING_FLAGS = 0x2869;

    private ZipLayout() {}

    /** Refuses an archive of any other layout. {@link ZipSource} checks each entry's data. */
    static void require(ZipArchive zip) {
        if (zip.end().isSplit()) {
            throw zip.refusal("evidence.archive.split");
        }
        if (!zip.end().isPlain()) {
            throw zip.refusal("evidence.zip.unaccounted");
        }
        Bytes bytes = zip.bytes().buffered();
        LongStream.Builder starts = LongStream.builder().add(zip.end().start());
        String mark = new String(bytes.head(4), ISO_8859_1);
        LongStream.Builder ends = LongStream.builder().add(mark.equals("PK\7\10") || mark.equals("PK00") ? 4 : 0);
        zip.all().forEach(entry -> {
            starts.add(entry.offset());
            ends.add(endOf(entry, zip, bytes));
        });
        // No entry is empty, so if each begins where one ends, they form one chain from the start to the directory.
        long[] sorted = starts.build().sorted().toArray();
        if (sorted.length - 1 != zip.end().entries()
                || !Arrays.equals(sorted, ends.build().sorted().toArray())
                || IntStream.range(1, sorted.length).anyMatch(i -> sorted[i - 1] == sorted[i])
                || hasNarrowReading(zip, bytes)) {
            throw zip.refusal("evidence.zip.unaccounted");
        }
    }

    /**
     * Whether a program that overlooks the Zip64 records finds other files. It looks for the directory too far on. In an honest
     * archive it may meet the second or the third header there, but no entry where that and the later ones then point.
     */
    private static boolean hasNarrowReading(ZipArchive zip, Bytes bytes) {
        long start = zip.end().start();
        ZipEnd.Narrow narrow = zip.end().narrow();
        long sought = narrow.isSought()
                ? StrayHeaders.positions(
                                bytes,
                                ZipHeader.CENTRAL.signature,
                                narrow.directory(),
                                bytes.size() - ZipHeader.CENTRAL.bytes)
                        .findFirst()
                        .orElse(start)
                : narrow.directory();
        return LongStream.of(sought, narrow.statedStart())
                .filter(place -> place != start && ZipHeader.CENTRAL.standsAt(bytes, place))
                .anyMatch(place -> LongStream.iterate(start, header -> nextHeader(bytes, header))
                                .limit(Math.min(3, zip.end().entries()))
                                .noneMatch(header -> header == place)
                        || zip.all()
                                .skip(1)
                                .anyMatch(entry -> ZipHeader.LOCAL.standsAt(
                                        bytes, entry.offset() + place - narrow.statedStart())));
    }

    private static long nextHeader(Bytes bytes, long header) {
        ByteBuffer lengths = littleEndian(bytes.read(header + ZipHeader.CENTRAL.lengthsAt, 6));
        return header + ZipHeader.CENTRAL.bytes + lengths.getChar(0) + lengths.getChar(2) + lengths.getChar(4);
    }

    private static long endOf(ZipArchive.Entry entry, ZipArchive zip, Bytes bytes) {
        ZipArchive.LocalHeader local = zip.localHeader(entry, bytes);
        ByteBuffer header = local.fixed();
        ZipFields fields = local.fields();
        if (entry.kind() == ZipArchive.Kind.UNUSUAL || !fields.isOrdinary()) {
            throw zip.refusalOf(entry);
        }
        // A local header's Zip64 field has both sizes, so programs differ if the header refers to it for only one.
        long narrowSize = unsigned(header, 22);
        long narrowPacked = unsigned(header, 18);
        long size = fields.widened(narrowSize);
        long packedSize = fields.widened(narrowPacked);
        LongBinaryPredicate agrees = (own, listed) -> own == listed || (own == 0 && entry.hasDescriptor());
        if (((header.getChar(6) ^ entry.flags()) & TELLING_FLAGS) != 0
                || (narrowPacked == ZipArchive.SEE_ZIP_64) != (narrowSize == ZipArchive.SEE_ZIP_64)
                || !fields.offersOnlyOrBlank(entry.size(), entry.packedSize(), entry.offset())
                || !agrees.test(unsigned(header, 14), entry.crc())
                || !agrees.test(size, entry.size())
                || !agrees.test(packedSize, entry.packedSize())
                || !fields.unicodePath().orElse(entry.rawAlias()).equals(entry.rawAlias())) {
            throw zip.refusal("evidence.zip.damaged");
        }
        long end =
                local.end() + zip.range(bytes, local.end(), entry.packedSize()).size();
        return entry.hasDescriptor() ? end + descriptorBytes(entry, fields.hasZip64(), zip, bytes, end) : end;
    }

    /** A descriptor repeats the CRC and the sizes after the data, mostly with a signature before them. */
    private static int descriptorBytes(ZipArchive.Entry entry, boolean zip64, ZipArchive zip, Bytes bytes, long at) {
        boolean wide = zip64 || Math.max(entry.size(), entry.packedSize()) >= ZipArchive.SEE_ZIP_64;
        ByteBuffer found =
                littleEndian(zip.range(bytes, at, WIDE_DESCRIPTOR_BYTES).head(WIDE_DESCRIPTOR_BYTES));
        // Nothing but the signature tells a stream where a stored entry ends.
        found.position(found.getInt(0) == DESCRIPTOR || entry.method() == ZipArchive.STORED ? 4 : 0);
        if ((found.position() > 0 && found.getInt(0) != DESCRIPTOR)
                || Integer.toUnsignedLong(found.getInt()) != entry.crc()
                || (wide ? found.getLong() : Integer.toUnsignedLong(found.getInt())) != entry.packedSize()
                || (wide ? found.getLong() : Integer.toUnsignedLong(found.getInt())) != entry.size()) {
            throw zip.refusal("evidence.zip.damaged");
        }
        return found.position();
    }

    private interface LongBinaryPredicate {
        boolean test(long one, long other);
    }
}
