package org.scrutineer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import org.apache.commons.compress.archivers.zip.Zip64Mode;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Tars;
import org.scrutineer.testing.Zips;

/** An archive that is opened in one format, and that a ZIP program would take for a ZIP. */
@Tag("slow")
class TwoFormatsTest {
    private static final String TALLY = "TEST_KOV.question-1.tally";

    @TempDir
    Path folder;

    private static Verifier.Builder count() {
        return Verifier.builder().only(List.of(Stage.TALLY));
    }

    private Report beside(String name, byte[] archive) {
        return Sample.copy("ivxv-observer", folder).add(name, archive).verify(count());
    }

    /** A tar of one hidden file and one more. The hidden file's data begins after one block. */
    private static byte[] tar(byte[] hidden, String name, byte[] last) {
        return Tars.pack(new TreeMap<>(Map.of(".cache", hidden, name, last)), false);
    }

    private static byte[] zipOf(String entry) {
        return Zips.pack(Map.of(entry, new byte[9]));
    }

    private static int indexOf(String signature, byte[] bytes) {
        return new String(bytes, ISO_8859_1).indexOf(signature);
    }

    /** A ZIP whose directory begins after more than a block. */
    private static byte[] notes(Zip64Mode mode, String... names) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(bytes)) {
            zip.setUseZip64(mode);
            zip.setLevel(Deflater.NO_COMPRESSION);
            for (String name : names) {
                ZipArchiveEntry entry = new ZipArchiveEntry(name.split("#", -1)[0]);
                entry.setComment(name.substring(entry.getName().length()));
                zip.putArchiveEntry(entry);
                zip.write("n".repeat(600).getBytes(ISO_8859_1));
                zip.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }

    /** A file to begin a tar with: the signature at this position of the tar, a forgery, and room before the next entry. */
    private static byte[] decoy(String signature, int position) {
        String text = " ".repeat(position - 512) + signature + " ".repeat(60) + new String(zipOf(TALLY), ISO_8859_1);
        return Arrays.copyOf(text.getBytes(ISO_8859_1), 200 << 10);
    }

    @ParameterizedTest
    @CsvSource({"TEST_KOV.question-1.tally, UNREADABLE", "notes.txt, VERIFIED"})
    void theStoredBlocksOfAGzipFileHoldNoResult(String entry, Verdict verdict) throws IOException {
        byte[] tar = Tars.pack(Map.of(".cache", Zips.pack(Map.of(entry, new byte[9]))), false);
        GzipParameters stored = new GzipParameters();
        stored.setCompressionLevel(Deflater.NO_COMPRESSION);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GzipCompressorOutputStream gzip = new GzipCompressorOutputStream(bytes, stored)) {
            gzip.write(tar);
        }
        // These zeros take the end record far from the end of the tar, but not from that of the packed bytes.
        bytes.write(Tars.gzip(new byte[200 << 10]));

        Reports.assertVerdict(beside("notes.tar.gz", bytes.toByteArray()), verdict);
    }

    @ParameterizedTest
    @CsvSource({"0, UNREADABLE", "1, VERIFIED"})
    void theLocatorOfAZipInATarLeadsToNoOtherDirectory(int miss, Verdict verdict) throws IOException {
        byte[] notes = notes(Zip64Mode.Always, "notes.txt");
        byte[] hidden = decoy("PK\6\6", indexOf("PK\6\6", notes) + miss);

        Reports.assertVerdict(beside("notes.tar", tar(hidden, "notes.zip", notes)), verdict);
    }

    @ParameterizedTest
    @CsvSource({"0, UNREADABLE", "1, VERIFIED"})
    void theOffsetOfAZipInATarLeadsToNoOtherDirectory(int miss, Verdict verdict) throws IOException {
        byte[] notes = notes(Zip64Mode.Never, "notes.txt");
        byte[] hidden = decoy("PK\1\2", indexOf("PK\1\2", notes) + miss);

        Reports.assertVerdict(beside("notes.tar", tar(hidden, "notes.zip", notes)), verdict);
    }

    /** Such a program begins 76 bytes into the directory, and here in the comment of an entry. */
    @ParameterizedTest
    @CsvSource({"true, UNREADABLE", "false, VERIFIED"})
    void aProgramThatOverlooksZip64FindsNoOtherDirectory(boolean isHeader, Verdict verdict) throws IOException {
        byte[] notes = Zips.withZip64End(notes(Zip64Mode.Never, "a.txt#" + " ".repeat(90)));
        ByteBuffer.wrap(notes).put(indexOf("PK\1\2", notes) + 76, (isHeader ? "PK\1\2" : "PK").getBytes(ISO_8859_1));

        Reports.assertVerdict(beside("notes.zip", notes), verdict);
    }

    /** It doubts the locator for its count of disks or for what follows the end record, and searches on from there. */
    @ParameterizedTest
    @CsvSource({
        "0, 0, 9, false, UNREADABLE",
        "0, 0, 9, true, UNREADABLE",
        "1, 16350, 9, false, UNREADABLE",
        "1, 10240, 9, false, VERIFIED",
        "0, 1, -9, false, VERIFIED"
    })
    void aProgramThatSearchesForTheDirectoryFindsNoOther(
            int disks, int padding, int miss, boolean refers, Verdict verdict) throws IOException {
        byte[] notes = Zips.withZip64End(notes(Zip64Mode.Never, "a.txt#" + " ".repeat(90), "b.txt"));
        ByteBuffer.wrap(notes)
                .put(indexOf("PK\1\2", notes) + 76 + miss, "PK\1\2".getBytes(ISO_8859_1))
                .put(indexOf("PK\6\7", notes) + 16, (byte) disks);
        if (refers) {
            ByteBuffer.wrap(notes).putInt(notes.length - 6, -1);
        }
        Reports.assertVerdict(beside("notes.zip", Arrays.copyOf(notes, notes.length + padding)), verdict);
    }

    @Test
    void aDirectoryOfReferredSizeIsNotSought() throws IOException {
        byte[] notes = Zips.withZip64End(notes(Zip64Mode.Never, "a.txt"));
        ByteBuffer.wrap(notes).putInt(notes.length - 10, -1).put(indexOf("PK\6\7", notes) + 16, (byte) 0);
        Reports.assertVerdict(beside("notes.zip", notes), Verdict.VERIFIED);
    }

    /** The data of the second entry begins 30 bytes and its name after its header, and the program looks 76 bytes after that. */
    @ParameterizedTest
    @CsvSource({"46, UNREADABLE", "45, VERIFIED"})
    void itMayMeetTheSecondHeaderButNoEntry(int nameLength, Verdict verdict) {
        Map<String, byte[]> entries = new LinkedHashMap<>();
        entries.put("a".repeat(76 - 46), new byte[1]);
        entries.put("." + "b".repeat(nameLength - 1), zipOf("c"));
        byte[] notes = Zips.withZip64End(Zips.stored(entries));

        Reports.assertVerdict(beside("notes.zip", notes), verdict);
    }

    /** Having missed the entry, it counts the offset from the start of the tar, where any file can have a header. */
    @ParameterizedTest
    @CsvSource({"30, UNREADABLE", "31, VERIFIED"})
    void inATarItMayMeetNoHeader(int nameLength, Verdict verdict) {
        Sample sample = Sample.copy("ivxv-observer", folder);
        Map<String, byte[]> entries = new LinkedHashMap<>();
        entries.put("a".repeat(nameLength), new byte[1]);
        entries.put(TALLY, sample.bytes(TALLY));
        byte[] zip = Zips.withZip64End(Zips.stored(entries));

        sample.add("copy.tar", Tars.pack(Map.of("a.zip", zip), false));

        Reports.assertVerdict(sample.verify(count()), verdict);
    }

    static Stream<String> namesThatUnzipShortens() {
        return Stream.of(TALLY + "\1".repeat(300), TALLY + ";" + "1".repeat(300), "./".repeat(2035) + TALLY + ".txt");
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("namesThatUnzipShortens")
    void noLengthHidesAName(String name) {
        Reports.assertVerdict(beside("notes.tar", Tars.pack(Map.of(".a", zipOf(name)), false)), Verdict.UNREADABLE);
    }

    @Test
    void theResultMayLieInAZipAtTheEndOfTwoTars() {
        Sample sample = Sample.copy("ivxv-observer", folder);
        byte[] inner = Tars.pack(Map.of("a.zip", Zips.pack(Map.of(TALLY, sample.bytes(TALLY)))), false);
        sample.add("copy.tar", Tars.pack(Map.of("inner.tar", inner), false));

        Reports.assertVerdict(sample.verify(count()), Verdict.VERIFIED);
    }

    @ParameterizedTest
    @CsvSource({
        "notes.txt, VERIFIED",
        "old/TEST_KOV.question-1.tally, UNREADABLE",
        "TEST_KOV.question-1\\.tally, UNREADABLE",
        "choices.json, UNREADABLE",
        "update.zip, UNREADABLE",
        "update.z\u00efp, UNREADABLE",
        "TEST_K~1.TAL, UNREADABLE"
    })
    void theNamesInAZipThatWasNotOpenedAreJudged(String entry, Verdict verdict) {
        byte[] tar = Tars.pack(Map.of("notes.zip", zipOf(entry)), false);
        Sample sample = Sample.copy("ivxv-observer", folder).add("notes.tar", tar);

        Reports.assertVerdict(sample.verify(count().ignore("notes.zip")), verdict);
    }

    @Test
    void anyNameCountsBesideARenamedResult() {
        Sample sample = Sample.copy("ivxv-observer", folder)
                .move(TALLY + ".signature", "count.signature")
                .move(TALLY, "count")
                .add("notes.tar", Tars.pack(Map.of("notes.zip", zipOf("results.html")), false));

        assertThat(Reports.labels(sample.verify(count().ignore("notes.zip")))).contains(" evidence.tar.also-zip");
    }

    @ParameterizedTest
    @CsvSource({"ballot, VERIFIED", "RK_LIFTED.question-1.tally, UNREADABLE"})
    void theLastRecordOfAnUnpackedExportIsJudgedSo(String member, Verdict verdict) {
        Sample sample = Sample.copy("ivxv-full", folder);
        Map<String, byte[]> files = new TreeMap<>();
        Zips.unpack(sample.bytes("votes.zip")).forEach((name, content) -> {
            if (name.endsWith(".bdoc") && files.isEmpty()) {
                files.put(name, member.equals("ballot") ? content : Arrays.copyOf(zipOf(member), content.length));
            }
        });
        sample.add("unpacked.tar", Tars.pack(files, false));

        Reports.assertVerdict(sample.verify(Verifier.builder().testCertificates(true)), verdict);
    }

    @ParameterizedTest
    @CsvSource({"minutes.pdf, %PDF-", "empty.zip, ''"})
    void anEndRecordThatIsDoubtedDoesNotCoverForAHiddenZip(String name, String start) {
        byte[] end = (start + "PK\5\6" + "\0".repeat(18)).getBytes(ISO_8859_1);

        assertThat(Reports.labels(beside("notes.tar", tar(zipOf(TALLY), name, end))))
                .contains(" evidence.tar.also-zip");
    }

    @ParameterizedTest
    @CsvSource({"0, VERIFIED", "-1, UNREADABLE"})
    void anEndRecordThatAllTakeCoversForIt(short commentLength, Verdict verdict) {
        byte[] last = zipOf("a.txt");
        ByteBuffer.wrap(last).putShort(last.length - 2, commentLength);

        Reports.assertVerdict(beside("notes.tar", tar(zipOf(TALLY), ".last", last)), verdict);
    }

    @Test
    void theResultMayLieInAZipBeforeAZip64() throws IOException {
        Sample sample = Sample.copy("ivxv-observer", folder);
        byte[] result = Zips.pack(Map.of(TALLY, sample.bytes(TALLY)));
        Map<String, byte[]> zips = Map.of("a.zip", result, "b.zip", notes(Zip64Mode.Always, "notes.txt"));
        sample.add("copy.tar", Tars.pack(new TreeMap<>(zips), false));

        Reports.assertVerdict(sample.verify(count()), Verdict.VERIFIED);
    }

    @ParameterizedTest
    @CsvSource({"6, BC, VERIFIED", "7, BC, UNREADABLE", "6, AP, UNREADABLE"})
    void aGzipHeaderHasNoRoomForAnotherContent(short length, String id, Verdict verdict) {
        byte[] gzip = Tars.gzip("notes".getBytes(ISO_8859_1));
        ByteBuffer bytes = ByteBuffer.allocate(gzip.length + 2 + length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.put(gzip, 0, 10).putShort(length).put(id.getBytes(ISO_8859_1)).putShort((short) (length - 4));
        bytes.position(12 + length).put(gzip, 10, gzip.length - 10).put(3, (byte) 4);

        Reports.assertVerdict(beside("notes.txt.gz", bytes.array()), verdict);
    }

    @ParameterizedTest
    @ValueSource(ints = {28, 30})
    void aDirectoryHeaderCountsThoughItRunsPastTheEnd(int lengthAt) {
        byte[] zip = Zips.pack(Map.of("TEST_KOV.question-1.tally", new byte[9]));
        int header = new String(zip, ISO_8859_1).indexOf("PK\1\2");
        ByteBuffer.wrap(zip).putShort(header + lengthAt, (short) -1);
        byte[] empty = Tars.gzip(new byte[0]);
        ByteBuffer bytes =
                ByteBuffer.allocate(2 * empty.length + 6 + zip.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.put(empty)
                .put(empty, 0, 10)
                .putShort((short) (4 + zip.length))
                .put("AP".getBytes(ISO_8859_1))
                .putShort((short) zip.length)
                .put(zip)
                .put(empty, 10, empty.length - 10);

        Reports.assertVerdict(
                beside("notes.gz", bytes.put(empty.length + 3, (byte) 4).array()), Verdict.UNREADABLE, "further file");
    }

    @Test
    void aDirectoryInATarMayRunPastItsEndRecord() {
        byte[] after = Arrays.copyOf(zipOf(TALLY), indexOf("PK\5\6", zipOf(TALLY)));

        Reports.assertVerdict(beside("notes.tar", tar(zipOf("a.txt"), ".last", after)), Verdict.UNREADABLE);
    }

    @ParameterizedTest
    @CsvSource({"BZh91AY&SY, UNREADABLE", "notes.txt, VERIFIED"})
    void aGzippedTarBeginsAsNoOtherFormat(String firstName, Verdict verdict) {
        Reports.assertVerdict(
                beside("notes.tar.gz", Tars.gzip(Tars.pack(Map.of(firstName, new byte[9]), false))), verdict);
    }

    @Test
    void whatGunzipTakesByASuffixIsGzip() {
        Sample sample = Sample.copy("ivxv-observer", folder);
        Reports.assertVerdict(sample.add("list-z", "a to z").verify(count()), Verdict.VERIFIED);
        for (byte[] packed : List.of(zipOf(".a"), "\37\36packed".getBytes(ISO_8859_1))) {
            Reports.assertVerdict(sample.add(TALLY + "-z", packed).verify(count()), Verdict.UNREADABLE);
        }
    }
}
