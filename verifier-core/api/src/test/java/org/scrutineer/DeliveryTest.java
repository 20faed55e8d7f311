package org.scrutineer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.model.Report;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.Delivery;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Tars;
import org.scrutineer.testing.Zips;

/** Files as people bring them give the verdict of the files as they were made. */
@Tag("slow")
class DeliveryTest {
    private static final byte[] APPLE_DOUBLE = HexFormat.of().parseHex("0005160700020000");

    @TempDir
    Path folder;

    private static Map<String, byte[]> renamed(Map<String, byte[]> files, UnaryOperator<String> name) {
        Map<String, byte[]> renamed = new LinkedHashMap<>();
        files.forEach((path, content) -> renamed.put(name.apply(path), content));
        return renamed;
    }

    private static Map<String, byte[]> zippedOnWindows(Map<String, byte[]> files) {
        return Sample.parsing(() -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ZipOutputStream zip = new ZipOutputStream(bytes, Charset.forName("IBM775"))) {
                for (Map.Entry<String, byte[]> file : files.entrySet()) {
                    zip.putNextEntry(new ZipEntry("Hääled ŠÕ\\" + file.getKey().replace('/', '\\')));
                    zip.write(file.getValue());
                }
            }
            return Map.of(
                    "VALIMISED.ZIP",
                    bytes.toByteArray(),
                    "Thumbs.db",
                    new byte[9],
                    "desktop.ini",
                    "[x]".getBytes(UTF_8));
        });
    }

    private static Map<String, byte[]> zippedOnMacOs(Map<String, byte[]> files) {
        Map<String, byte[]> entries = renamed(files, path -> "ha\u0308a\u0308led/" + path);
        List.copyOf(entries.keySet())
                .forEach(path -> entries.put("__MACOSX/" + path.replaceFirst("([^/]*)$", "._$1"), APPLE_DOUBLE));
        entries.put("ha\u0308a\u0308led/.DS_Store", new byte[20]);
        return Map.of("Archive.zip", Zips.pack(entries));
    }

    private static Map<String, byte[]> amongOtherFiles(Map<String, byte[]> files) {
        Map<String, byte[]> all = new HashMap<>(renamed(files, path -> "a/b c/" + path));
        all.put("README.txt", "The election".getBytes(UTF_8));
        all.put("a/settings.json", "{\"theme\": [1, 2]}".getBytes(UTF_8));
        // In a hat shuffle's own package, this name is a role's.
        if (!files.containsKey("crs.json")) {
            all.put("a/crs.json", "{\"g1\": [1]}".getBytes(UTF_8));
        }
        // Beside GRNET's mix, this name is the result's.
        if (!files.containsKey("proof.zip")
                || !Zips.unpack(files.get("proof.zip")).containsKey("ciphers.json")) {
            all.put("a/ciphers.json", "{\"generator\": \"a tool\"}".getBytes(UTF_8));
        }
        all.put("a/b c/empty", new byte[0]);
        all.put("a/b c/photos.zip", Zips.pack(Map.of("1.jpg", new byte[99])));
        all.put("a/b c/server.log.gz", Tars.gzip(new byte[2000]));
        return all;
    }

    static Stream<Arguments> deliveries() {
        Map<String, UnaryOperator<Map<String, byte[]>>> ways = new TreeMap<>(Map.of(
                "zipped on Windows", DeliveryTest::zippedOnWindows,
                "zipped on macOS", DeliveryTest::zippedOnMacOs,
                "nested among other files", DeliveryTest::amongOtherFiles,
                "as .tar.gz",
                        files -> Map.of(
                                "e.tar.gz",
                                Tars.gzip(Tars.pack(
                                        renamed(files, path -> "./" + "hääled".repeat(20) + "/" + path), false))),
                "as a .tar in a ZIP",
                        files -> Map.of(
                                "e",
                                Zips.pack(Map.of(
                                        "f", Tars.pack(renamed(files, path -> "x".repeat(120) + "/" + path), true))))));
        return Stream.of(
                        "ivxv-full",
                        "verificatum-mix",
                        "ballot-proofs",
                        "electionguard-quorum",
                        "egk-chain",
                        "belenios-small",
                        "zeus-short",
                        "swiss-small",
                        "swiss-toy",
                        "grnet-curve",
                        "belenios-rf-one",
                        "hat-shuffle")
                .flatMap(sample -> {
                    Report original =
                            Verifier.builder().testCertificates(true).build().verify(List.of(Sample.original(sample)));
                    return ways.entrySet().stream()
                            .map(way -> Arguments.of(
                                    Named.of(sample, original),
                                    Named.of(way.getKey(), way.getValue().apply(Delivery.of(sample)))));
                });
    }

    private static void assertSame(Report report, Report original) {
        Reports.assertVerdict(report, original.verdict());
        assertThat(report.stages()).isEqualTo(original.stages());
        assertThat(report.results()).isEqualTo(original.results());
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("deliveries")
    void thePackingChangesNothing(Report original, Map<String, byte[]> files) {
        assertSame(Delivery.verify(files, folder), original);
    }

    @Test
    void anEditorChangesNothingInAFileThatNothingCovers() {
        Map<String, byte[]> files = Delivery.of("ivxv-observer");
        Report original = Delivery.verify(files, folder);
        files.replaceAll((path, content) -> path.matches(".*(\\.json|\\.pem|-proof|-invalid)")
                ? ("\ufeff"
                                + new String(content, UTF_8)
                                        .replaceAll("(?m)^ +", "\t")
                                        .replace("\n", "\r\n"))
                        .getBytes(UTF_8)
                : content);
        assertSame(Delivery.verify(files, folder), original);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "decout/RK_LIFTED.question-1.tally",
                "out-2/RK_LIFTED-bb-2.json",
                "out-4/RK_LIFTED-bb-4.json",
                "voterlists/00.RK_LIFTED.voters"
            })
    void anEditorIsNamedAsTheCauseInAFileThatIsCovered(String path) {
        Map<String, byte[]> files = Delivery.of("ivxv-full");
        files.put(path, ("\ufeff" + new String(files.get(path), UTF_8).replace("\n", "\r\n")).getBytes(UTF_8));
        Reports.assertVerdict(Delivery.verify(files, folder), Verdict.FAILED, "line ends");

        files.put(
                path,
                new String(files.get(path), UTF_8)
                        .replace("RK_LIFTED", "RK_LIFTEE")
                        .getBytes(UTF_8));
        Report changed = Delivery.verify(files, folder);
        assertThat(changed.verdict()).isNotEqualTo(Verdict.VERIFIED);
    }

    @ParameterizedTest
    @CsvSource({
        "ivxv-full, ivxv-observer, RK_LIFTED, TEST_KOV",
        "ivxv-full, ivxv-vote-changed, RK_LIFTED, SYNTHETIC",
        "ballot-proofs, same-p384-batchable, first/, second/",
        "verificatum-mix, ballot-proofs, verificatum, ballot-proofs",
        "ivxv-full, verificatum-mix, first/, second/",
        "ivxv-observer, ballot-proofs, TEST_KOV, DEMO_RANGE"
    })
    void twoElectionsInOneFolderAreBothNamed(String first, String second, String oneName, String otherName) {
        Map<String, byte[]> files = renamed(Delivery.of(first), path -> "first/" + path);
        files.putAll(renamed(Delivery.of(second), path -> "second/" + path));
        Report report = Delivery.verify(files, folder);
        Reports.assertVerdict(report, Verdict.UNREADABLE);
        assertThat(report.findings())
                .anySatisfy(finding ->
                        assertThat(finding.message().render(Locale.ENGLISH)).contains(oneName, otherName));
    }
}
