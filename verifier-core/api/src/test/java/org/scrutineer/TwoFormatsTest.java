package org.scrutineer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.Deflater;
import org.apache.commons.compress.archivers.zip.Zip64Mode;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
    @TempDir
    Path folder;

    private Report beside(String name, byte[] archive) {
        return Sample.copy("ivxv-observer", folder)
                .add(name, archive)
                .verify(Verifier.builder().only(List.of(Stage.TALLY)));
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
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(bytes)) {
            zip.setUseZip64(Zip64Mode.Always);
            zip.setLevel(Deflater.NO_COMPRESSION);
            zip.putArchiveEntry(new ZipArchiveEntry("notes.txt"));
            zip.write("n".repeat(600).getBytes(ISO_8859_1));
            zip.closeArchiveEntry();
        }
        byte[] notes = bytes.toByteArray();
        int pointed = new String(notes, ISO_8859_1).indexOf("PK\6\6");
        // The first entry's data begins after one block.
        byte[] hidden = (" ".repeat(pointed - 512 + miss) + "PK\6\6").getBytes(ISO_8859_1);
        byte[] tar = Tars.pack(new TreeMap<>(Map.of(".cache", hidden, "notes.zip", notes)), false);
        assertThat(new String(tar, ISO_8859_1).indexOf("PK\6\6")).isEqualTo(pointed + miss);

        Reports.assertVerdict(beside("notes.tar", tar), verdict);
    }

    @ParameterizedTest
    @CsvSource({"minutes.pdf, %PDF-", "empty.zip, ''"})
    void aVisibleEndRecordDoesNotCoverForAHiddenZip(String name, String start) {
        byte[] end = (start + "PK\5\6" + "\0".repeat(18)).getBytes(ISO_8859_1);
        byte[] hidden = Zips.pack(Map.of("a", new byte[9]));

        Report report = beside("notes.tar", Tars.pack(new TreeMap<>(Map.of(".cache", hidden, name, end)), false));

        assertThat(Reports.labels(report)).contains(" evidence.tar.also-zip");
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

    @ParameterizedTest
    @CsvSource({"0, VERIFIED", "100, UNREADABLE"})
    void aDirectoryInATarEndsAtItsEndRecord(byte commentLength, Verdict verdict) {
        String zip = new String(Zips.pack(Map.of("a.txt", new byte[9])), ISO_8859_1);
        byte[] document = ("%PDF-" + zip).getBytes(ISO_8859_1);
        document[5 + zip.indexOf("PK\1\2") + 32] = commentLength;

        Reports.assertVerdict(beside("notes.tar", Tars.pack(Map.of("minutes.pdf", document), false)), verdict);
    }

    @ParameterizedTest
    @CsvSource({"BZh91AY&SY, UNREADABLE", "notes.txt, VERIFIED"})
    void aGzippedTarBeginsAsNoOtherFormat(String firstName, Verdict verdict) {
        Reports.assertVerdict(
                beside("notes.tar.gz", Tars.gzip(Tars.pack(Map.of(firstName, new byte[9]), false))), verdict);
    }
}
