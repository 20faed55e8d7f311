package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.zip.UnicodePathExtraField;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.scrutineer.testing.Zips;

class EvidenceTest {
    private final Scratch scratch = new Scratch();

    @TempDir
    Path folder;

    private Evidence of(byte[] archive) throws IOException {
        Files.write(folder.resolve("a.zip"), archive);
        return new Evidence(List.of(folder), Evidence.Policy.PLAIN, scratch, () -> {});
    }

    private static List<String> problems(Evidence evidence) {
        return evidence.problems().stream()
                .map(problem -> problem.reason().key())
                .toList();
    }

    @Test
    void twoEntriesOfOneNameAreRefused() throws IOException {
        Evidence evidence = of(Zips.pack(new TreeMap<>(Map.of("x/a", new byte[1], "x\\a", new byte[2]))));
        assertThat(problems(evidence)).containsExactly("evidence.zip.twice");
        assertThat(evidence.files()).isEmpty();
    }

    @Test
    void archivesNestOnlySoDeep() throws IOException {
        byte[] archive = new byte[1];
        for (int i = 0; i <= Limits.ARCHIVE_DEPTH; i++) {
            archive = Zips.pack(Map.of("a.zip", archive));
        }
        assertThat(problems(of(archive))).containsExactly("evidence.zip.too-deep");
    }

    @Test
    void anEntryThatClaimsAHugeSizeIsNotUnpacked() throws IOException {
        byte[] archive = Zips.pack(Map.of("a", new byte[100]));
        archive[new String(archive, ISO_8859_1).indexOf("PK\1\2") + 27] = 0x7f;
        EvidenceFile entry = of(archive).files().getFirst();
        assertThatThrownBy(entry::content).hasMessageContaining("evidence.zip.too-large");
    }

    @Test
    void aDamagedArchiveNeverYieldsOtherContent() throws IOException {
        Random random = new Random(1);
        byte[] content = "some content ".repeat(30).getBytes(UTF_8);
        byte[] archive = Zips.pack(Map.of("a", content));
        int refused = 0;
        for (int i = 0; i < 1500; i++) {
            byte[] damaged = archive.clone();
            damaged[4 + random.nextInt(damaged.length - 4)] = (byte) random.nextInt();
            try {
                for (EvidenceFile file : of(damaged).files()) {
                    assertThat(file.smallContent()).isEqualTo(content);
                }
            } catch (UnreadableException e) {
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    @Test
    void largeEntriesAreSpooledAndReadAtAnyOffset() throws IOException {
        byte[] content = new byte[20 << 20];
        content[content.length - 2] = 7;
        try (scratch) {
            Bytes spooled =
                    of(Zips.pack(Map.of("a", content))).files().getFirst().content();
            assertThat(spooled.read(content.length - 3L, 3)).containsExactly(0, 7, 0);
        }
    }

    @Test
    void unpackingAndReadingWhatWasUnpackedCanBeCancelled() throws IOException {
        Files.write(folder.resolve("a.zip"), Zips.pack(Map.of("a", new byte[8 << 20], "b", new byte[8 << 20])));
        AtomicInteger allowed = new AtomicInteger(Integer.MAX_VALUE);
        Evidence evidence = new Evidence(List.of(folder), Evidence.Policy.PLAIN, scratch, () -> {
            if (allowed.decrementAndGet() < 0) {
                throw new CancellationException();
            }
        });
        Bytes unpacked = evidence.files().getFirst().content();
        // More than the reads of the archive and of the result, and fewer than the pieces that are unpacked.
        allowed.set(50);
        assertThatThrownBy(evidence.files().getLast()::content).isInstanceOf(CancellationException.class);
        assertThatThrownBy(() -> unpacked.head(1)).isInstanceOf(CancellationException.class);
    }

    @Test
    void bufferedBytesAreTheSameBytes() {
        Random random = new Random(1);
        byte[] content = new byte[20_000_001];
        random.nextBytes(content);
        Bytes buffered = Bytes.of(content).buffered();
        for (int i = 0; i < 3000; i++) {
            int length = random.nextInt(40_000);
            int from = i == 0 ? content.length - length : random.nextInt(content.length - length);
            assertThat(buffered.read(from, length)).isEqualTo(Arrays.copyOfRange(content, from, from + length));
        }
    }

    @Test
    void shortReadsNearEachOtherReadTheSourceOnce() {
        AtomicInteger reads = new AtomicInteger();
        Bytes buffered =
                Bytes.of(new byte[1 << 20]).cancellable(reads::incrementAndGet).buffered();
        IntStream.range(0, 100).forEach(i -> buffered.read(100L * i, 100));
        assertThat(reads).hasValue(1);
    }

    @Test
    void bufferingDoesNotHideThatAFileChanged() throws IOException {
        Path path = Files.write(folder.resolve("a"), new byte[10]);
        EvidenceFile file = Evidence.file(path);
        Bytes buffered = file.content().buffered();
        assertThat(buffered.head(1)).containsExactly(0);
        Files.write(path, "0123456789".getBytes(UTF_8));
        assertThatThrownBy(file::sha256).isInstanceOf(CannotFinishException.class);
    }

    @Test
    void aLinkOutOfThePackageIsNotFollowed(@TempDir Path outside) throws IOException {
        Files.createSymbolicLink(folder.resolve("link"), Files.writeString(outside.resolve("secret"), "x"));
        Evidence evidence = new Evidence(List.of(folder), Evidence.Policy.PLAIN, scratch, () -> {});
        assertThat(evidence.files()).isEmpty();
        assertThat(evidence.passedOver()).containsExactly("link");
    }

    @Test
    void readsAnArchiveWithMoreEntriesThanFitWithoutZip64() {
        Map<String, byte[]> entries = new LinkedHashMap<>();
        IntStream.range(0, 70_000).forEach(i -> entries.put("e" + i, new byte[] {(byte) i}));
        ZipArchive archive = new ZipArchive("", Bytes.of(Zips.pack(entries)));
        List<ZipArchive.Entry> listed = archive.entries().toList();
        assertThat(listed).hasSize(70_000);
        assertThat(archive.content(listed.getLast())).containsExactly((byte) 69_999);
    }

    @Test
    void readsSizesAndOffsetsPastFourGigabytes() throws IOException {
        Sparse file = new Sparse();
        int pieces = 4097;
        CRC32 crc = new CRC32();
        IntStream.range(0, pieces).forEach(i -> crc.update(Sparse.HOLE));
        ZipEntry large = new ZipEntry("large");
        large.setMethod(ZipEntry.STORED);
        large.setSize((long) pieces * Sparse.HOLE.length);
        large.setCrc(crc.getValue());
        try (ZipOutputStream zip = new ZipOutputStream(file)) {
            zip.putNextEntry(large);
            for (int i = 0; i < pieces; i++) {
                zip.write(Sparse.HOLE);
            }
            zip.putNextEntry(new ZipEntry("after"));
            zip.write(7);
        }
        ZipArchive archive = new ZipArchive("", file);
        List<ZipArchive.Entry> listed = archive.entries().toList();
        assertThat(archive.packed(listed.getFirst()).size()).isEqualTo(large.getSize());
        assertThat(archive.content(listed.getLast())).containsExactly(7);
    }

    /** A file in memory, in which a write as long as {@link #HOLE} is of zeros and takes no room. */
    private static final class Sparse extends OutputStream implements Bytes {
        static final byte[] HOLE = new byte[1 << 20];

        private final Map<Long, Byte> written = new HashMap<>();
        private long size;

        @Override
        public void write(int value) {
            written.put(size++, (byte) value);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (length == HOLE.length) {
                size += length;
            } else {
                super.write(bytes, offset, length);
            }
        }

        @Override
        public long size() {
            return size;
        }

        @Override
        public byte[] read(long position, int length) {
            byte[] bytes = new byte[length];
            IntStream.range(0, length).forEach(i -> bytes[i] = written.getOrDefault(position + i, (byte) 0));
            return bytes;
        }
    }

    private static byte[] withEntry(String name, int size, Consumer<ZipArchiveEntry> change) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(bytes)) {
            ZipArchiveEntry entry = new ZipArchiveEntry(name);
            change.accept(entry);
            zip.putArchiveEntry(entry);
            zip.write(new byte[size]);
            zip.closeArchiveEntry();
        }
        return bytes.toByteArray();
    }

    private static byte[] alsoNamed(String name, String other) throws IOException {
        return withEntry(name, 1, entry -> entry.addExtraField(new UnicodePathExtraField(other, name.getBytes(UTF_8))));
    }

    private static byte[] twice(byte[] zip) {
        return ByteBuffer.allocate(2 * zip.length).put(zip).put(zip).array();
    }

    @Test
    void anArchiveThatProgramsReadDifferentlyIsRefused() throws IOException {
        Map<String, byte[]> files = Map.of("a", new byte[1]);
        byte[] twoDirectories = Zips.pack64(files);
        twoDirectories[twoDirectories.length - 6] ^= 1;
        for (byte[] zip : List.of(
                twice(Zips.pack(files)),
                twice(Zips.pack64(files)),
                twoDirectories,
                withEntry("a\0b", 1, entry -> {}),
                withEntry("a/", 1, entry -> {}),
                withEntry("../a", 1, entry -> entry.setUnixMode(0120_777)),
                alsoNamed("a", "b"),
                alsoNamed("__MACOSX/a", "õ/a"),
                alsoNamed("a", "a/õ"))) {
            assertThat(problems(of(zip))).containsExactly("evidence.zip.unusual");
        }
        assertThat(of(alsoNamed("a/h__led", "a/hääled")).files()).hasSize(1);
    }

    @Test
    void aSecondNameIsTakenLikeTheFirst() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(bytes)) {
            for (String name : List.of("a", "b")) {
                ZipArchiveEntry entry = new ZipArchiveEntry(name);
                entry.addExtraField(new UnicodePathExtraField("õ", name.getBytes(UTF_8)));
                zip.putArchiveEntry(entry);
                zip.closeArchiveEntry();
            }
        }
        assertThat(problems(of(bytes.toByteArray()))).containsExactly("evidence.zip.unusual");
    }

    private static byte[] replaced(byte[] zip, String text, String other) {
        return new String(zip, ISO_8859_1)
                .replaceFirst(text, Matcher.quoteReplacement(other))
                .getBytes(ISO_8859_1);
    }

    @Test
    void theHeaderBeforeAnyEntryMustNameItAsTheDirectoryDoes() throws IOException {
        for (byte[] zip : List.of(
                Zips.pack(Map.of("readme", new byte[1])),
                withEntry("readme/", 0, entry -> {}),
                alsoNamed("a", "readme-õ"))) {
            assertThat(problems(of(replaced(zip, "readme", "result")))).containsExactly("evidence.zip.damaged");
        }
    }

    @Test
    void aBackslashMayBeHalfOfALetter() throws IOException {
        byte[] zip = replaced(replaced(alsoNamed("QQ.txt", "表.txt"), "QQ", "\u0095\\"), "QQ", "\u0095\\");
        assertThat(of(zip).files()).hasSize(1);
    }

    @Test
    void anArchiveThatMightHaveBeenSplitIsOpened() throws IOException {
        Path path = folder.resolve("a.zip");
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(path, 1 << 20)) {
            zip.putArchiveEntry(new ZipArchiveEntry("a"));
            zip.closeArchiveEntry();
        }
        assertThat(of(Files.readAllBytes(path)).files()).map(EvidenceFile::path).containsExactly("a.zip/a");
    }

    @Test
    void aLinkInAZipIsPassedOver() throws IOException {
        Evidence evidence = of(withEntry("link", 1, entry -> entry.setUnixMode(0120_777)));
        assertThat(evidence.files()).isEmpty();
        assertThat(evidence.passedOver()).containsExactly("a.zip/link");
    }

    @Test
    void anEncryptedEntryIsRefusedWhateverItsName() throws IOException {
        byte[] archive = Zips.pack(Map.of("a", new byte[1]));
        archive[new String(archive, ISO_8859_1).indexOf("PK\1\2") + 8] |= 1;
        assertThat(problems(of(archive))).containsExactly("evidence.zip.unsupported");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void noFileTakesThePlaceOfOneWhoseNameReadsTheSame() throws Exception {
        String script = "touch \"$(printf 'a\\344')\" \"$(printf 'a\\365')\"";
        assertThat(new ProcessBuilder("sh", "-c", script)
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
        assertThat(problems(of(new byte[0]))).containsExactly("evidence.same-name");
    }

    @Test
    void anEntryThatClimbsOutOfTheClutterIsNoClutter() throws IOException {
        assertThat(of(Zips.pack(Map.of("__MACOSX/a", new byte[1], "__MACOSX/../b", new byte[1])))
                        .files())
                .map(EvidenceFile::name)
                .containsExactly("b");
    }
}
