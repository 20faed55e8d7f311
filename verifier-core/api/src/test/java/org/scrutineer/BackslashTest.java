package org.scrutineer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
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

/** A backslash in an entry's name parts folders on Windows, and is a letter on Unix. Both readings count. */
@Tag("slow")
class BackslashTest {
    private static final String TALLY = "TEST_KOV.question-1.tally";
    private static final byte[] FORGED = "The winner is 0000.101".getBytes(UTF_8);
    private static final byte[] APPLE_DOUBLE = HexFormat.of().parseHex("0005160700020000");
    private static final byte[] ARCHIVE = Zips.pack(Map.of(TALLY, FORGED));

    @TempDir
    Path folder;

    private Report beside(String name, byte[] archive) {
        return Sample.copy("ivxv-observer", folder)
                .add(name, archive)
                .verify(Verifier.builder().only(List.of(Stage.TALLY)));
    }

    @Test
    void anArchiveThatShowsOnUnixIsNotPassedOver() {
        assertThat(Reports.labels(beside("a.zip", Zips.pack(Map.of("corrections\\.zip", ARCHIVE)))))
                .contains(" evidence.unopened");
    }

    @Test
    void norIsOneThatGunzipWrites() {
        assertThat(Reports.labels(beside("corrections\\.zip.gz", Tars.gzip(ARCHIVE))))
                .contains(" evidence.unopened");
    }

    @Test
    void norIsOneAmongTheRecordsOfAnExport() {
        Sample sample = Sample.copy("ivxv-full", folder);
        sample.add("votes.zip", Zips.changed(sample.bytes("votes.zip"), all -> all.put("more\\.zip", ARCHIVE)));

        assertThat(Reports.labels(sample.verify(Verifier.builder().only(List.of(Stage.TALLY)))))
                .contains(" evidence.unopened");
    }

    @ParameterizedTest
    @ValueSource(strings = {"TEST_KOV.question-1\\.tally", "TEST_KOV.question-1\\tally"})
    void noEntryLooksLikeTheResultOnUnix(String name) {
        assertThat(Reports.labels(beside("a.zip", Zips.pack(Map.of(name, FORGED)))))
                .contains(" audit.result.namesake");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void norDoesTheNameInAGzipHeader(boolean isTar) throws IOException {
        GzipParameters header = new GzipParameters();
        header.setFileName("TEST_KOV.question-1\\tally");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GzipCompressorOutputStream gzip = new GzipCompressorOutputStream(bytes, header)) {
            gzip.write(isTar ? Tars.pack(Map.of("a", FORGED), false) : FORGED);
        }

        assertThat(Reports.labels(beside("notes.gz", bytes.toByteArray()))).contains(" audit.result.namesake");
    }

    @Test
    void hiddenFilesThatWerePackedOnWindowsChangeNothing() {
        Sample sample = Sample.copy("belenios-mixed", folder);
        Map<String, byte[]> entries = Map.of(
                "site\\.gitignore", "target".getBytes(UTF_8),
                "site\\copy.bel", sample.bytes(".bel"),
                "site\\._copy.bel", APPLE_DOUBLE);

        Reports.assertVerdict(sample.add("a.zip", Zips.pack(entries)).verify(), Verdict.VERIFIED);
    }

    @Test
    void litterOfNoFileMayNotLookLikeTheResult() {
        assertThat(Reports.labels(beside("a.zip", Zips.pack(Map.of("TEST_KOV.question-1\\._.tally", APPLE_DOUBLE)))))
                .contains(" audit.result.namesake");
    }

    @ParameterizedTest
    @CsvSource({"., INCOMPLETE", "site, VERIFIED"})
    void aResultThatIsHiddenOnUnixStandsAlone(String before, Verdict verdict) {
        Sample sample = Sample.copy("ivxv-observer", folder);
        Map<String, byte[]> entries = Map.of(
                before + "\\" + TALLY,
                sample.bytes(TALLY),
                before + "\\" + TALLY + ".signature",
                sample.bytes(TALLY + ".signature"),
                "results.txt",
                FORGED);
        sample.remove(TALLY + ".signature").remove(TALLY).add("a.zip", Zips.pack(entries));

        Reports.assertVerdict(sample.verify(Verifier.builder().only(List.of(Stage.TALLY))), verdict);
    }

    @Test
    void litterOfAnotherFileMayNotEither() {
        Map<String, byte[]> entries =
                Map.of("TEST_KOV.question-1/tally", FORGED, "TEST_KOV.question-1\\._tally", APPLE_DOUBLE);
        assertThat(Reports.labels(beside("a.zip", Zips.pack(entries)))).contains(" audit.result.namesake");
    }

    @Test
    void noEntryLooksLikeTheResultsNameOnUnix() {
        Sample sample = Sample.copy("ivxv-observer", folder);
        Map<String, byte[]> entries =
                Map.of("pkg\\" + TALLY, sample.bytes(TALLY), "pkg\\TEST_KOV.question-1\\tally", FORGED);
        Report report = sample.add("a.zip", Zips.pack(entries))
                .verify(Verifier.builder().only(List.of(Stage.TALLY)));
        assertThat(Reports.labels(report)).contains(" audit.result.namesake");
    }

    @ParameterizedTest
    @CsvSource({
        "RK_2027\u29f5t\u0430lly.json, INCOMPLETE",
        "other\u2216tally.json, INCOMPLETE",
        "RK_2027\\\u041f\u0440\u043e\u0442\u043e\u043a\u043e\u043b.json, VERIFIED"
    })
    void theFolderBeforeTheBackslashMakesNoLookAlike(String name, Verdict due) {
        Sample sample = Sample.copy("egk-chain", folder);
        Map<String, byte[]> entries =
                Map.of("RK_2027\\tally.json", Sample.read(sample.root().resolve("tally.json")), name, FORGED);
        Reports.assertVerdict(sample.add("a.zip", Zips.pack(entries)).verify(), due);
    }

    @ParameterizedTest
    @DisabledOnOs(OS.WINDOWS)
    @ValueSource(strings = {"list\\", "list\\."})
    void aNameThatIsAFoldersOnWindowsIsAFilesOnUnix(String name) {
        Sample sample = Sample.copy("ivxv-observer", folder).move("choices.json", name);
        Report report = sample.add(name + ".gz", Tars.gzip(FORGED))
                .verify(Verifier.builder().only(List.of(Stage.TALLY)));
        assertThat(Reports.labels(report)).contains(" audit.replacement");
    }

    @Test
    void foldersThatWerePackedOnWindowsChangeNothing() {
        Sample sample = Sample.copy("belenios-small", folder);
        Map<String, byte[]> entries =
                Map.of("e\\", new byte[0], "e\\old\\", new byte[0], "e\\poll.bel", sample.bytes(".bel"));
        Reports.assertVerdict(
                sample.remove(".bel").add("e.zip", Zips.pack(entries)).verify(), Verdict.VERIFIED);
    }

    @ParameterizedTest
    @DisabledOnOs(OS.WINDOWS)
    @ValueSource(booleans = {true, false})
    void aGzippedResultIsGuardedUnderItsNameOnUnix(boolean isZipped) throws IOException {
        Sample sample = Sample.copy("egk-chain", folder);
        Path tally = sample.root().resolve("tally.json");
        byte[] packed = Tars.gzip(Sample.read(tally));
        Files.delete(tally);
        if (isZipped) {
            sample.add("a.zip", Zips.pack(Map.of("pkg\\tally.json.gz", packed)));
        } else {
            sample.add("x\\tally.json\\.gz", packed);
        }
        Reports.assertVerdict(sample.verify(), Verdict.VERIFIED);
        Reports.assertVerdict(sample.add("pkg\\tally.json", FORGED).verify(), Verdict.INCOMPLETE);
    }
}
