package org.scrutineer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.model.Report;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.Delivery;
import org.scrutineer.testing.Tars;
import org.scrutineer.testing.Zips;

/** If a mutated archive is verified, then what other programs extract from it has the same subject and verdict. */
@Tag("slow")
class MutatedArchiveTest {
    private static final int MUTANTS = 600;
    private static final String RESULT = "result.json";
    private static final Pattern RECORD = Pattern.compile("PK(\1\2|\3\4|\5\6|\6\6|\6\7|\7\10)|ustar");

    @TempDir
    Path folder;

    private final Map<String, byte[]> honest = Delivery.of("belenios-rf-one");

    /** By the names and hashes of what was extracted, since most mutants extract alike. */
    private final Map<Map<String, Digest>, Report> reports = new HashMap<>();

    interface Reader {
        Map<String, byte[]> extract(Path archive) throws IOException;
    }

    private static Map<String, byte[]> byDirectory(Path archive) throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            for (ZipEntry entry : zip.stream().toList()) {
                files.put(entry.getName(), zip.getInputStream(entry).readAllBytes());
            }
        }
        return files;
    }

    private static Map<String, byte[]> asStream(Path archive) throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(archive))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                files.put(entry.getName(), zip.readAllBytes());
            }
        }
        return files;
    }

    private static Map<String, byte[]> byCommonsDirectory(Path archive) throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        try (var zip = org.apache.commons.compress.archivers.zip.ZipFile.builder()
                .setPath(archive)
                .get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                files.put(entry.getName(), zip.getInputStream(entry).readAllBytes());
            }
        }
        return files;
    }

    private static Map<String, byte[]> byCommons(ArchiveInputStream<?> opened) throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        try (opened) {
            for (ArchiveEntry entry = opened.getNextEntry(); entry != null; entry = opened.getNextEntry()) {
                files.put(entry.getName(), opened.readAllBytes());
            }
        }
        return files;
    }

    static Stream<Arguments> packings() {
        List<Reader> zipReaders = List.of(
                MutatedArchiveTest::byDirectory,
                MutatedArchiveTest::asStream,
                MutatedArchiveTest::byCommonsDirectory,
                archive -> byCommons(new ZipArchiveInputStream(Files.newInputStream(archive))));
        List<Reader> tarReaders =
                List.of(archive -> byCommons(new TarArchiveInputStream(Files.newInputStream(archive))));
        Function<Map<String, byte[]>, byte[]> zip = Zips::pack;
        Function<Map<String, byte[]>, byte[]> zip64 = Zips::pack64;
        Function<Map<String, byte[]>, byte[]> tar = files -> Tars.pack(files, false);
        return Stream.of(
                Arguments.of("a.zip", zip, zipReaders),
                Arguments.of("wide.zip", zip64, zipReaders),
                Arguments.of("a.tar", tar, tarReaders));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("packings")
    void everyProgramExtractsWhatWasVerified(
            String name, Function<Map<String, byte[]>, byte[]> packer, List<Reader> readers) throws IOException {
        Random random = new Random(name.hashCode());
        byte[] archive = packer.apply(honest);
        byte[] forged = packer.apply(Map.of(
                RESULT,
                new String(honest.get(RESULT), UTF_8)
                        .replaceFirst("\\[\\s*\\d", "[9")
                        .getBytes(UTF_8)));
        int compared = 0;
        for (int i = 0; i < MUTANTS; i++) {
            byte[] mutant = mutated(archive, forged, random);
            Path path =
                    Files.write(folder.resolve(name), random.nextBoolean() ? mutant : mutated(mutant, forged, random));
            if (!isAllowed(path)) {
                continue;
            }
            Report ours = verifyAsRead(path);
            for (Reader reader : ours.verdict() == Verdict.VERIFIED ? readers : List.<Reader>of()) {
                Optional<Report> theirs = extracted(reader, path).map(this::verify);
                if (theirs.isPresent()) {
                    assertThat(theirs.get().verdict()).as("mutant %d", i).isEqualTo(Verdict.VERIFIED);
                    assertThat(theirs.get().subject())
                            .as("mutant %d", i)
                            .isNotEmpty()
                            .isEqualTo(ours.subject());
                    compared++;
                }
            }
        }
        assertThat(compared).isGreaterThan(MUTANTS / 50);
    }

    /** An archive that is refused needs no arithmetic. */
    private static boolean isAllowed(Path archive) {
        try (Scratch scratch = new Scratch()) {
            Evidence evidence = new Evidence(List.of(archive), Evidence.Policy.PLAIN, scratch, () -> {});
            return !evidence.archives().isEmpty()
                    && evidence.problems().isEmpty()
                    && evidence.damagedEntries().isEmpty();
        }
    }

    /** An archive is a folder, so this is its verdict at best. */
    private Report verifyAsRead(Path archive) {
        try (Scratch scratch = new Scratch()) {
            Map<String, byte[]> files = new TreeMap<>();
            new Evidence(List.of(archive), Evidence.Policy.PLAIN, scratch, () -> {})
                    .files()
                    .forEach(file -> files.put(file.path().split("/", 2)[1], file.smallContent()));
            return verify(files);
        }
    }

    private Report verify(Map<String, byte[]> files) {
        Map<String, Digest> key = new TreeMap<>();
        files.forEach((path, content) -> key.put(path, Digest.of(content)));
        return reports.computeIfAbsent(key, first -> Delivery.verify(files, folder));
    }

    /** Empty if the program refuses the archive, which misleads nobody. */
    private static Optional<Map<String, byte[]>> extracted(Reader reader, Path archive) {
        try {
            return Optional.of(reader.extract(archive));
        } catch (IOException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** Changes a field of some record, or puts records of a forged archive among those of the honest one. */
    private static byte[] mutated(byte[] archive, byte[] forged, Random random) {
        int at = boundary(archive, random);
        if (random.nextInt(3) > 0 && archive.length > 0) {
            byte[] changed = archive.clone();
            int field = Math.min(at + random.nextInt(56), archive.length - 1);
            changed[field] =
                    (byte) (random.nextBoolean() ? changed[field] ^ (1 << random.nextInt(8)) : random.nextInt(2) - 1);
            return changed;
        }
        int from = boundary(forged, random);
        int length = Math.max(0, boundary(forged, random) - from);
        int resume = random.nextBoolean() ? at : Math.max(at, boundary(archive, random));
        byte[] spliced = ByteBuffer.allocate(at + length + archive.length - resume)
                .put(archive, 0, at)
                .put(forged, from, length)
                .put(archive, resume, archive.length - resume)
                .array();
        // A forger mends the end record, so that the directory is still found.
        String text = new String(spliced, ISO_8859_1);
        int end = text.lastIndexOf("PK\5\6");
        if (end >= 0 && end + 22 <= spliced.length && random.nextBoolean()) {
            ByteBuffer.wrap(spliced)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(end + 12, end - text.indexOf("PK\1\2"))
                    .putInt(end + 16, text.indexOf("PK\1\2"));
        }
        return spliced;
    }

    /** Where some record begins, or the archive ends. */
    private static int boundary(byte[] archive, Random random) {
        int[] starts = IntStream.concat(
                        RECORD.matcher(new String(archive, ISO_8859_1))
                                .results()
                                .mapToInt(found -> found.group().equals("ustar")
                                        ? Math.max(0, found.start() - 257)
                                        : found.start()),
                        IntStream.of(archive.length))
                .toArray();
        return starts[random.nextInt(starts.length)];
    }
}
