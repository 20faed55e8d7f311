package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.zip.UnicodePathExtraField;
import org.apache.commons.compress.archivers.zip.UnrecognizedExtraField;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipShort;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Tars;
import org.scrutineer.testing.Zips;

/** A ZIP is allowed only if every program finds the same files in it. */
class ZipLayoutTest {
    private static final byte[] TEXT = "honest ".repeat(9).getBytes(UTF_8);
    private static final String UNACCOUNTED = "evidence.zip.unaccounted";
    private static final String DAMAGED = "evidence.zip.damaged";
    private static final String UNUSUAL = "evidence.zip.unusual";

    /** Places in a directory's header. */
    private static final int PACKED = 20;

    private static final int SIZE = 24;
    private static final int OFFSET = 42;

    @TempDir
    Path folder;

    /** The files, links, clashes and problems of a package that is this one archive. */
    private List<String> read(byte[] archive) throws IOException {
        try (Scratch scratch = new Scratch()) {
            Evidence evidence = new Evidence(
                    List.of(Files.write(folder.resolve("a.zip"), archive)), Evidence.Policy.PLAIN, scratch, () -> {});
            return Stream.of(
                            evidence.otherThan(Set.copyOf(evidence.archives())).stream()
                                    .map(item -> item.kind() + " " + item.path()),
                            evidence.clashes().stream().map(clash -> "clash " + clash.second()),
                            Stream.concat(evidence.problems().stream(), evidence.damagedEntries().stream())
                                    .map(problem -> problem.reason().key()))
                    .flatMap(lines -> lines)
                    .toList();
        }
    }

    /** With descriptors. */
    private static byte[] streamed(String... names) {
        Map<String, byte[]> files = new LinkedHashMap<>();
        Stream.of(names).forEach(name -> files.put(name, TEXT));
        return Zips.pack(files);
    }

    /** With the sizes in the local header. */
    private static byte[] stored(String name, Consumer<ZipArchiveEntry> change) {
        byte[] content = name.endsWith("/") ? new byte[0] : TEXT;
        return raw(name, ZipEntry.STORED, content, content, change);
    }

    private static byte[] raw(
            String name, int method, byte[] content, byte[] packed, Consumer<ZipArchiveEntry> change) {
        return Sample.parsing(() -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(bytes)) {
                ZipArchiveEntry entry = new ZipArchiveEntry(name);
                entry.setMethod(method);
                entry.setSize(content.length);
                entry.setCompressedSize(packed.length);
                entry.setCrc(crc(content));
                change.accept(entry);
                zip.addRawArchiveEntry(entry, new ByteArrayInputStream(packed));
            }
            return bytes.toByteArray();
        });
    }

    private static long crc(byte[] content) {
        CRC32 crc = new CRC32();
        crc.update(content);
        return crc.getValue();
    }

    private static byte[] alsoNamed(String name, String other) {
        return stored(name, entry -> entry.addExtraField(new UnicodePathExtraField(other, name.getBytes(UTF_8))));
    }

    private static byte[] withField(int id) {
        UnrecognizedExtraField field = new UnrecognizedExtraField();
        field.setHeaderId(new ZipShort(id));
        field.setLocalFileDataData(new byte[4]);
        return stored("a", entry -> entry.addExtraField(field));
    }

    /** Gives the directory's header a Zip64 field with these values, and refers there from these places of the header. */
    private static byte[] widened(List<Integer> references, long... values) {
        byte[] zip = stored("a", entry -> {});
        byte[] field = zip64Field(values);
        references.forEach(place -> ByteBuffer.wrap(zip).putInt(at(zip, "PK\1\2") + place, -1));
        byte[] longer = inserted(zip, at(zip, "PK\5\6"), field);
        return plus(plus(longer, "PK\1\2", 30, field.length), "PK\5\6", 12, field.length);
    }

    /** The same for the local header, whose sizes stand two bytes sooner. */
    private static byte[] widenedLocally(List<Integer> references, long... values) {
        byte[] zip = stored("a", entry -> {});
        byte[] field = zip64Field(values);
        references.forEach(place -> ByteBuffer.wrap(zip).putInt(place - 2, -1));
        byte[] longer = inserted(zip, ZipHeader.LOCAL.bytes + 1, field);
        return plus(plus(longer, "PK\3\4", 28, field.length), "PK\5\6", 16, field.length);
    }

    private static byte[] zip64Field(long... values) {
        ByteBuffer field = ByteBuffer.allocate(4 + Long.BYTES * values.length).order(ByteOrder.LITTLE_ENDIAN);
        field.putShort((short) 1).putShort((short) (Long.BYTES * values.length));
        Arrays.stream(values).forEach(field::putLong);
        return field.array();
    }

    private static int at(byte[] zip, String signature) {
        return new String(zip, ISO_8859_1).lastIndexOf(signature);
    }

    /** Adds to the byte that lies so far behind the last record with this signature. */
    private static byte[] plus(byte[] zip, String signature, int offset, int amount) {
        byte[] changed = zip.clone();
        changed[at(zip, signature) + offset] += (byte) amount;
        return changed;
    }

    private static byte[] inserted(byte[] zip, int at, byte[] more) {
        return ByteBuffer.allocate(zip.length + more.length)
                .put(zip, 0, at)
                .put(more)
                .put(zip, at, zip.length - at)
                .array();
    }

    private static byte[] followedBy(byte[] zip, byte[] more) {
        return inserted(zip, zip.length, more);
    }

    private static byte[] commented(byte[] zip, String comment) {
        return followedBy(plus(zip, "PK\5\6", 20, comment.length()), comment.getBytes(ISO_8859_1));
    }

    private static byte[] replaced(byte[] zip, String text, String other) {
        return new String(zip, ISO_8859_1)
                .replaceFirst(text, Matcher.quoteReplacement(other))
                .getBytes(ISO_8859_1);
    }

    private static byte[] withoutSignature(byte[] zip) {
        return replaced(plus(zip, "PK\5\6", 16, -4), "PK\7\10", "");
    }

    private static byte[] noRecord64(byte[] zip) {
        byte[] changed = zip.clone();
        Arrays.fill(changed, zip.length - 6, zip.length - 2, (byte) -1);
        return changed;
    }

    private static byte[] descriptor(long crc, int size) {
        return ZipArchive.littleEndian(new byte[16])
                .putInt(0x08074b50)
                .putInt((int) crc)
                .putInt(size)
                .putInt(size)
                .array();
    }

    static Stream<Named<byte[]>> allowed() {
        byte[] zip = streamed("a");
        return Stream.of(
                Named.of("descriptors", zip),
                Named.of("Zip64", Zips.pack64(Map.of("a", TEXT))),
                Named.of("Zip64 for the offset alone", widened(List.of(OFFSET), 0)),
                Named.of(
                        "Zip64 with each value in its place",
                        widened(List.of(SIZE, PACKED), TEXT.length, TEXT.length, 0)),
                Named.of("Zip64 in the local header", widenedLocally(List.of(SIZE, PACKED), TEXT.length, TEXT.length)),
                Named.of("Zip64 there that is not needed", widenedLocally(List.of(), TEXT.length, TEXT.length)),
                Named.of("blank room for Zip64", widenedLocally(List.of(), TEXT.length, 0)),
                Named.of("a comment", commented(zip, "made on Monday")),
                Named.of("zero padding", followedBy(commented(zip, "made on Monday"), new byte[9000])),
                Named.of("the end record of zip -fz -fd", noRecord64(zip)),
                Named.of("a field for times", withField(0x5855)),
                Named.of(
                        "a stored entry with a descriptor",
                        Zips.storedWithDescriptor("a", followedBy(TEXT, descriptor(1, 1)))));
    }

    @ParameterizedTest
    @MethodSource
    void allowed(byte[] zip) throws IOException {
        assertThat(read(zip)).containsExactly("FILE a.zip/a");
    }

    static Stream<Arguments> refused() {
        byte[] zip = streamed("a");
        byte[] wide = Zips.pack64(Map.of("a", TEXT));
        byte[] sized = stored("a", entry -> {});
        return Stream.of(
                Arguments.of("two archives joined", followedBy(zip, zip), UNACCOUNTED),
                Arguments.of("two with Zip64", followedBy(wide, wide), UNACCOUNTED),
                Arguments.of("something after the end", followedBy(zip, new byte[] {1}), UNACCOUNTED),
                Arguments.of("a record in the comment", commented(zip, "PK\3\4"), UNACCOUNTED),
                Arguments.of(
                        "something before the end record", inserted(zip, at(zip, "PK\5\6"), new byte[9]), UNACCOUNTED),
                Arguments.of(
                        "something before the directory",
                        plus(inserted(zip, at(zip, "PK\1\2"), new byte[9]), "PK\5\6", 16, 9),
                        UNACCOUNTED),
                Arguments.of(
                        "another number of entries", plus(plus(zip, "PK\5\6", 8, 1), "PK\5\6", 10, 1), UNACCOUNTED),
                Arguments.of("two numbers of entries", plus(zip, "PK\5\6", 8, 1), UNACCOUNTED),
                Arguments.of("end records that differ", plus(wide, "PK\5\6", 16, 1), UNACCOUNTED),
                Arguments.of("a later disk", plus(zip, "PK\5\6", 4, 1), "evidence.archive.split"),
                Arguments.of(
                        "a first part",
                        inserted(Arrays.copyOf(zip, 40), 0, "PK\7\10".getBytes(UTF_8)),
                        "evidence.archive.split"),
                Arguments.of("another local name", replaced(streamed("readme"), "readme", "result"), DAMAGED),
                Arguments.of(
                        "another local second name",
                        replaced(alsoNamed("b-o", "b-õ"), "b-\u00c3", "c-\u00c3"),
                        DAMAGED),
                Arguments.of("other local flags", plus(sized, "PK\3\4", 6, 8), DAMAGED),
                Arguments.of("another local CRC", plus(sized, "PK\3\4", 14, 1), DAMAGED),
                Arguments.of("another local packed size", plus(sized, "PK\3\4", 18, 1), DAMAGED),
                Arguments.of("another local size", plus(sized, "PK\3\4", 22, 1), DAMAGED),
                Arguments.of("another CRC in the descriptor", plus(zip, "PK\7\10", 4, 1), DAMAGED),
                Arguments.of("another packed size in the descriptor", plus(zip, "PK\7\10", 8, 1), DAMAGED),
                Arguments.of("another size in the descriptor", plus(zip, "PK\7\10", 12, 1), DAMAGED),
                Arguments.of("a second offset in Zip64", widened(List.of(OFFSET), 0, 9), UNUSUAL),
                Arguments.of("another offset in Zip64", widened(List.of(), TEXT.length, TEXT.length, 9), UNUSUAL),
                Arguments.of("a blank size in the directory", widened(List.of(), TEXT.length, 0), UNUSUAL),
                Arguments.of("more than Zip64 has", widened(List.of(), TEXT.length, TEXT.length, 0, 0), UNUSUAL),
                Arguments.of("a size that reads as a reference", widened(List.of(SIZE), 0xffff_ffffL), UNUSUAL),
                Arguments.of("such a packed size", widened(List.of(PACKED), 0xffff_ffffL), UNUSUAL),
                Arguments.of("local Zip64 for the size alone", widenedLocally(List.of(SIZE), TEXT.length), DAMAGED),
                Arguments.of("for the packed size alone", widenedLocally(List.of(PACKED), TEXT.length), DAMAGED),
                Arguments.of("another size in local Zip64", widenedLocally(List.of(), TEXT.length, 1), DAMAGED),
                Arguments.of("blank sizes that are referred to", widenedLocally(List.of(SIZE, PACKED), 0, 0), DAMAGED),
                Arguments.of("an unknown field", withField(0x6c78), UNUSUAL),
                Arguments.of("a folder with content", plus(stored("a/", entry -> {}), "PK\1\2", 24, 1), UNUSUAL),
                Arguments.of("a file marked as a folder", stored("a", entry -> entry.setUnixMode(0040_755)), UNUSUAL),
                Arguments.of("a second name that is no folder's", alsoNamed("log\ufffd\\", "logé"), UNUSUAL),
                Arguments.of("a socket", stored("a", entry -> entry.setUnixMode(0xc1a4)), UNUSUAL),
                Arguments.of("a file that is named as a folder", stored("a/.", entry -> {}), UNUSUAL),
                Arguments.of(
                        "an empty one", raw("a/.", ZipEntry.STORED, new byte[0], new byte[0], entry -> {}), UNUSUAL),
                Arguments.of("a second name in ASCII", alsoNamed("a", "b"), UNUSUAL),
                Arguments.of("a second name with nothing of the first", alsoNamed("tally.json", "ü"), UNUSUAL),
                Arguments.of("a second name that is not hidden", alsoNamed("__MACOSX/a", "__MÄCOSX/a"), UNUSUAL),
                Arguments.of("a second name for one in UTF-8", alsoNamed("t\u0430lly.json", "tõlly.json"), UNUSUAL),
                Arguments.of("a folder that only a backslash hides", streamed("a\\.b/c"), UNUSUAL),
                Arguments.of("a second name in a folder", alsoNamed("a", "a/õ"), UNUSUAL),
                Arguments.of("an unlike second name", alsoNamed("tally.json", "tõend.txt"), UNUSUAL),
                Arguments.of(
                        "encryption", plus(plus(sized, "PK\3\4", 6, 1), "PK\1\2", 8, 1), "evidence.zip.unsupported"),
                Arguments.of(
                        "padding at the edge of where programs look",
                        followedBy(noRecord64(raw(".a", ZipEntry.STORED, zip, zip, entry -> {})), new byte[0xffff]),
                        UNACCOUNTED),
                Arguments.of("a drive letter", streamed("c:a"), "evidence.archive.name"),
                Arguments.of("a name that some cut", streamed("./".repeat(2000) + "a"), UNUSUAL),
                Arguments.of(
                        "a byte that some drop",
                        replaced(
                                replaced(
                                        plus(plus(stored("QQ", entry -> {}), "PK\3\4", 7, -8), "PK\1\2", 9, -8),
                                        "QQ",
                                        ".\u0098"),
                                "QQ",
                                ".\u0098"),
                        UNUSUAL),
                Arguments.of(
                        "a name that is not the UTF-8 that it says",
                        replaced(replaced(streamed("QQ"), "QQ", "\u00c0\u00af"), "QQ", "\u00c0\u00af"),
                        UNUSUAL),
                Arguments.of(
                        "padding that leads to an inner end record",
                        followedBy(noRecord64(raw(".a", ZipEntry.STORED, zip, zip, entry -> {})), new byte[1]),
                        UNACCOUNTED),
                Arguments.of(
                        "a stored entry's descriptor without its signature",
                        withoutSignature(Zips.storedWithDescriptor("a", TEXT)),
                        DAMAGED),
                Arguments.of("a name that climbs", streamed("__MACOSX/../b"), "evidence.archive.name"),
                Arguments.of("a name with a zero", streamed("a\0b"), UNUSUAL),
                Arguments.of("a file as a folder", streamed(".a", ".A/b"), "evidence.archive.name"),
                Arguments.of("a tar archive", Tars.pack(Map.of("a", zip), false), "evidence.archive.misnamed"),
                Arguments.of(
                        "something before the start", inserted(zip, 0, new byte[] {'\n'}), "evidence.archive.misnamed"),
                Arguments.of(
                        "a tar archive too", Tars.pack(Map.of("PK\3\4", zip), false), "evidence.archive.misnamed"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void refused(String fault, byte[] zip, String problem) throws IOException {
        assertThat(read(zip)).as(fault).containsExactly(problem);
    }

    @Test
    void windowsHidesNothingInAZipThatIsReadAsOnePiece() throws IOException {
        ZipArchive zip =
                new ZipArchive("a.bdoc", Bytes.of(stored("list.json", entry -> entry.setExternalAttributes(2))));
        assertThatThrownBy(() -> zip.requireOneReading(1000))
                .isInstanceOfSatisfying(
                        UnreadableException.class,
                        e -> assertThat(e.reason().render(Locale.ENGLISH)).startsWith("The entry list.json has"));
    }

    @Test
    void evenAHiddenEntryEndsWhereTheDirectorySays() throws IOException {
        Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
        deflater.setInput(TEXT);
        deflater.finish();
        byte[] packed = new byte[99];
        int length = deflater.deflate(packed);
        deflater.end();
        assertThat(read(raw(".a", ZipEntry.DEFLATED, TEXT, Arrays.copyOf(packed, length), entry -> {})))
                .containsExactly("HIDDEN a.zip/.a");
        assertThat(read(raw(".a", ZipEntry.DEFLATED, TEXT, packed, entry -> {})))
                .contains("evidence.zip.entry-damaged");
    }

    @Test
    void aStoredEntryHoldsNoDescriptorOfItsOwnStart() throws IOException {
        for (byte[] early : List.of(descriptor(crc(TEXT), 1), descriptor(1, TEXT.length))) {
            assertThat(read(Zips.storedWithDescriptor("a", followedBy(TEXT, early))))
                    .contains("evidence.zip.entry-damaged");
        }
    }

    @Test
    void anEntryGoesByItsNameInUnicode() throws IOException {
        assertThat(read(alsoNamed("a/h__led", "a/hääled"))).containsExactly("FILE a.zip/a/hääled");
        assertThat(read(alsoNamed("Toend#U00e4", "Tõendä"))).containsExactly("FILE a.zip/Tõendä");
        // In Shift JIS, a letter's second byte may be that of the backslash.
        byte[] notUtf8 = plus(plus(alsoNamed("QQ.txt", "表.txt"), "PK\3\4", 7, -8), "PK\1\2", 9, -8);
        assertThat(read(replaced(replaced(notUtf8, "QQ", "\u0095\\"), "QQ", "\u0095\\")))
                .containsExactly("FILE a.zip/表.txt");
    }

    @Test
    void aLinkIsNotFollowed() throws IOException {
        assertThat(read(stored("link", entry -> entry.setUnixMode(0120_777)))).containsExactly("LINK a.zip/link");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Hääl", "ha\u0308a\u0308l", "hääl. ", "hä\u200däl", "hääl::$DATA"})
    void namesThatSomeFileSystemTakesForOneClash(String name) throws IOException {
        assertThat(read(streamed("hääl", name))).contains("clash a.zip/" + name);
    }
}
