package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.scrutineer.evidence.ArchiveMarks.Found.NONE;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.scrutineer.testing.Delivery;
import org.scrutineer.testing.Zips;

class ArchiveMarksTest {
    private static final byte[] ZIP = Zips.pack(Map.of("tally.json", new byte[9]));

    private static EvidenceFile file(byte[]... parts) {
        ByteBuffer all = ByteBuffer.allocate(
                Stream.of(parts).mapToInt(part -> part.length).sum());
        Stream.of(parts).forEach(all::put);
        return new EvidenceFile("a", Source.of(Bytes.of(all.array())), null);
    }

    private static byte[] text(String text) {
        return text.getBytes(ISO_8859_1);
    }

    /** A header with no magic and no zero byte, whose checksum is the sum of signed bytes. */
    private static byte[] tarHeader(String format) {
        return tarHeader(format, "00000000011", ' ');
    }

    private static byte[] tarHeader(String format, String size, char type) {
        byte[] header = text("%-124s%-32s%-356s".formatted("j\u00fcri", size, type));
        int sum = IntStream.range(0, header.length).map(i -> header[i]).sum();
        System.arraycopy(text(format.formatted(sum)), 0, header, 148, 8);
        return header;
    }

    static Stream<Named<EvidenceFile>> whatAProgramUnpacksIsMarked() {
        byte[] odd = ZIP.clone();
        odd[odd.length - 18] = 1;
        byte[] header = Arrays.copyOf(ZIP, 40);
        return Stream.of(
                Named.of("a signed checksum", file(tarHeader("%07o "))),
                Named.of("a checksum with a sign", file(tarHeader("+%07o"))),
                Named.of("a tar in a later block", file(new byte[Bytes.BLOCK], tarHeader("%07o "))),
                Named.of("a first block with any size", file(tarHeader("%07o ", "no size", '0'))),
                Named.of("a later size in base 64", file(new byte[512], tarHeader("%07o ", "+AAAAAAAAAl", '0'))),
                Named.of("a later blank size", file(new byte[512], tarHeader("%07o ", "\0".repeat(12), '2'))),
                Named.of("a later hard link", file(new byte[512], tarHeader("%07o ", "no size", '1'))),
                Named.of("mtree", file(text("#mtree\n./a type=link link=b\n"))),
                Named.of("uuencode", file(text("begin 644 a.tar\n"))),
                Named.of("uuencode after text", file(text("Update\n\nbegin-base64 644 a.tar\n"))),
                Named.of("cpio for large files", file(text("070727"))),
                Named.of("the oldest gzip", file(text("\37\236\b"))),
                Named.of("an image with a boot record", file(new byte[0x8001], text("CD001"))),
                Named.of("a marker before a ZIP's entries", file(text("PK00 PK\3\4"))),
                Named.of("a directory before them", file(text("PK\1\2 PK\3\4"))),
                Named.of("Zip64's locator", file(text("notes PK\6\7"), new byte[16])),
                Named.of("a ZIP on another disk", file(text("\n"), odd)),
                Named.of(
                        "a ZIP's header across two pieces", file(new byte[Bytes.BLOCK - 3], header, new byte[1 << 18])),
                Named.of("7-Zip behind a program", file(text("MZ 7z\u00bc\u00af'\34"))));
    }

    @ParameterizedTest
    @MethodSource
    void whatAProgramUnpacksIsMarked(EvidenceFile file) {
        assertThat(ArchiveMarks.onUnchecked(file)).isEqualTo(ArchiveMarks.Found.ARCHIVE);
    }

    /** The settings, the dictionary's size, the content's size and the first coded bytes, after so many empty streams. */
    @ParameterizedTest
    @CsvSource({
        "0, 5d 00008000 ffffffffffffffff 003a010203, ARCHIVE",
        "0, 5d ffffffff ffffffffffffffff 003a010203, ARCHIVE",
        "0, 5e 00008000 0028000000000000 003a010203, ARCHIVE",
        "0, 5d ffffffff 0028000000000000 003a010203, ARCHIVE",
        "0, 5d 80000000 0028000000000000 003a010203, ARCHIVE",
        "0, 02 80010000 0028000000000000 003a010203, ARCHIVE",
        "0, 5d 00000500 0028000000000000 003a010203, ARCHIVE",
        "0, 01 00100000 0028000000000000 003a010203, ARCHIVE",
        "0, 5d 00008000 0123456789abcdef 003a010203, ARCHIVE",
        "0, 5d 00008000 0000000000000000 0083fffbff, ARCHIVE",
        "1, 5d 00008000 0028000000000000 003a010203, ARCHIVE",
        "3, fd 377a585a 000004e6d6b44602 0021011600, ARCHIVE",
        "3, 4c 5a495001 0c003a0102030405 0607080900, ARCHIVE",
        "2000, 5d 00008000 0028000000000000 003a010203, ARCHIVE",
        "9, 00 00000000 0000000000000000 0000000000, NONE",
        "5, 00 00000000 0000000000303030 3036343400, NONE",
        "0, 5d 00008000 0028000000000000 013a010203, NONE",
        "0, 4c 00000001 14020000000000c0 0000000000, NONE",
        "0, e1 00008000 0028000000000000 003a010203, NONE",
        "0, 5d 01008000 0028000000000000 003a010203, NONE",
        "0, 5d 00000020 0123456789abcdef 003a010203, NONE",
        "0, 00 00000002 0000000010000000 0002010000, NONE"
    })
    void lzmaIsToldByItsHeader(int emptyStreams, String start, ArchiveMarks.Found found) {
        byte[] empty = Arrays.copyOf(text("Z"), 18 * emptyStreams);
        assertThat(ArchiveMarks.onUnchecked(file(empty, HexFormat.of().parseHex(start.replace(" ", "")))))
                .isEqualTo(found);
    }

    @ParameterizedTest
    @CsvSource({"256, NONE", "257, ARCHIVE"})
    void oneLeafOfAByteTreeIsNoLzma(int bytes, ArchiveMarks.Found found) {
        assertThat(ArchiveMarks.onUnchecked(file(new byte[] {1, 0, 0, 1, 0, 7}, new byte[bytes - 1])))
                .isEqualTo(found);
    }

    @Test
    void noiseAndByteTreesAreNot() {
        byte[] noise = new byte[8 << 20];
        new Random(1).nextBytes(noise);
        assertThat(ArchiveMarks.onUnchecked(file(noise))).isEqualTo(NONE);
        assertThat(ArchiveMarks.onUnchecked(file(text("PK001;a party")))).isEqualTo(NONE);
        assertThat(ArchiveMarks.onUnchecked(file(text("A".repeat(0x8001) + "CD001"))))
                .isEqualTo(NONE);
        byte[] table = new byte[1024];
        Arrays.fill(table, 768, 1024, (byte) -1);
        assertThat(ArchiveMarks.onUnchecked(file(table, text("we begin 100 days later"))))
                .isEqualTo(NONE);
        assertThat(Delivery.of("verificatum-mix").values())
                .allMatch(bytes -> ArchiveMarks.onUnchecked(file(bytes)) == NONE);
    }

    @ParameterizedTest
    @MethodSource("whatAProgramUnpacksIsMarked")
    void andAlsoWhereItWasRead(EvidenceFile file) {
        assertThat(ArchiveMarks.onChecked(file, Form.PLAIN)).isNotEqualTo(NONE);
        assertThat(ArchiveMarks.onChecked(file, Form.RANDOM)).isNotEqualTo(NONE);
    }

    @Test
    void eachFormExcusesOnlyItsOwnMarks() {
        byte[] belenios = Delivery.of("belenios-small").entrySet().stream()
                .filter(entry -> entry.getKey().endsWith(".bel"))
                .findFirst()
                .orElseThrow()
                .getValue();
        assertThat(excusing(file(belenios))).containsExactly(Form.TAR, Form.BYTE_TREE);
        assertThat(excusing(file(belenios, ZIP))).containsExactly(Form.BYTE_TREE);
        assertThat(excusing(file(text("\1\0\0\1\0"), ZIP))).containsExactly(Form.BYTE_TREE);
        for (String start : List.of("\37\235", "\u00c7q", "q\u00c7")) {
            assertThat(excusing(file(text(start + " begins one signature in 65,536, and no zero follows"))))
                    .containsExactly(Form.RANDOM, Form.BYTE_TREE);
        }
        assertThat(excusing(file(text("\37\235-lh5-")))).containsExactly(Form.BYTE_TREE);
        assertThat(excusing(new EvidenceFile("a.xz", Source.of(Bytes.of(new byte[1])), null)))
                .isEmpty();
    }

    private static Stream<Form> excusing(EvidenceFile file) {
        return Stream.of(Form.values()).filter(form -> ArchiveMarks.onChecked(file, form) == NONE);
    }

    @Test
    void aLaterTarHeaderOfTextIsJudgedByItsNamesOnlyInACheckedFileWithNoOtherMark() {
        byte[] first = text("x".repeat(512));
        byte[] header = tarHeader("%07o ");
        assertThat(ArchiveMarks.onChecked(file(header), Form.PLAIN)).isEqualTo(ArchiveMarks.Found.ARCHIVE);
        assertThat(ArchiveMarks.onChecked(file(first, header), Form.PLAIN)).isEqualTo(ArchiveMarks.Found.TAR_IN_TEXT);
        assertThat(ArchiveMarks.onChecked(file(first, header, ZIP), Form.PLAIN)).isEqualTo(ArchiveMarks.Found.ARCHIVE);
        assertThat(ArchiveMarks.onChecked(file(first, tarHeader("%07o\0")), Form.PLAIN))
                .isEqualTo(ArchiveMarks.Found.ARCHIVE);
    }

    @Test
    void aTextNamesEvidenceInAnySpellingAndAtAnyPlace() {
        TextTar guard = new TextTar(Stream.of("E.question-1.tally", "E-proof", "width"));
        assertThat(guard.mayBeNamedIn(file(text("E.question-1 Etally proof width"))))
                .isFalse();
        assertThat(guard.mayBeNamedIn(file(text("//e-PROOF")))).isTrue();
        assertThat(guard.mayBeNamedIn(file("x.ta\u200clly".getBytes(UTF_8)))).isTrue();
        assertThat(guard.mayBeNamedIn(file(text("x".repeat(Bytes.BLOCK - 3)), text(".tally"))))
                .isTrue();
        assertThat(new TextTar(IntStream.range(0, 101).mapToObj(i -> "a." + i)).mayBeNamedIn(file(text("x"))))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({"a_z, ARCHIVE", "a-gz, ARCHIVE", "a_x, NONE"})
    void whatGunzipTakesByNameAndStartIsMarked(String name, ArchiveMarks.Found due) {
        assertThat(ArchiveMarks.onUnchecked(Evidence.file(Bytes.of(text("\37\36")), name)))
                .isEqualTo(due);
    }
}
