package org.scrutineer.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.zip.UnicodePathExtraField;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scrutineer.Verifier;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Tars;
import org.scrutineer.testing.Zips;

/** A ZIP of the ballot proofs' sample, and a ZIP with one more entry. ISO 8859-1 gives a name any bytes, and no mark of UTF-8. */
class GuessedNamesTest {
    @TempDir
    Path folder;

    private void pack(String zip, String charset, Map<String, byte[]> entries) throws IOException {
        try (ZipOutputStream out =
                new ZipOutputStream(Files.newOutputStream(folder.resolve(zip)), Charset.forName(charset))) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                out.putNextEntry(new ZipEntry(entry.getKey()));
                out.write(entry.getValue());
            }
        }
    }

    private void packWithSecondName(Map<String, byte[]> files, String raw, String name, byte[] content)
            throws IOException {
        try (ZipArchiveOutputStream out = new ZipArchiveOutputStream(folder.resolve("a.zip"))) {
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                out.putArchiveEntry(new ZipArchiveEntry(file.getKey()));
                out.write(file.getValue());
                out.closeArchiveEntry();
            }
            ZipArchiveEntry entry = new ZipArchiveEntry(raw);
            entry.addExtraField(new UnicodePathExtraField(name, raw.getBytes(ISO_8859_1)));
            out.putArchiveEntry(entry);
            out.write(content);
            out.closeArchiveEntry();
        }
    }

    private static Map<String, byte[]> election(String top) {
        Map<String, byte[]> files = new TreeMap<>();
        Stream.of("key.pem", "ballot-proofs.json", "ballots.jsonl")
                .forEach(name -> files.put(
                        top + name.replace("key", "public"),
                        Sample.read(Sample.original("ballot-proofs").resolve(name))));
        return files;
    }

    private Verdict verdict() {
        return Verifier.builder()
                .only(List.of(Stage.SETUP))
                .build()
                .verify(List.of(folder))
                .verdict();
    }

    @ParameterizedTest
    @CsvSource({
        "e/, e/ballot\u00c4proofs.json, INCOMPLETE",
        "e/, e/public.pem\u00ff, UNREADABLE",
        "e/, e/\u0098/public.pem, UNREADABLE",
        "e/, e/notes.txt;1, UNREADABLE",
        "e/, e/publ\u00d5c.pem/a, INCOMPLETE",
        "dir/, d\u00d5r/notes.txt, VERIFIED",
        "e.i/, e.\u00d5/public.pem, INCOMPLETE",
        "e/, e/no\1tes.txt, UNREADABLE",
        "e/, e/\u008f\u0098\u008e.txt, VERIFIED",
        "e/, e/notes;1.txt, VERIFIED",
        "\u00e4\u00e4/, \u00e4\u00e4/._public.pem, VERIFIED",
        "\u00c4/, \u00cd/public.pem, INCOMPLETE",
        "t\u00f5end/, t\u00f5end/m\u00e4rkused.txt, VERIFIED",
        "t\u00f5end/, t\u00f5end/\u00e4\u00f6.pem, VERIFIED",
        "t\u00f5end/, n\u00e4ide/public.pem, VERIFIED"
    })
    void anEntryThatAGuessCouldTurnIntoEvidenceHoldsTheVerdict(String top, String name, Verdict due)
            throws IOException {
        Map<String, byte[]> files = election(top);
        files.put(name, "other".getBytes(ISO_8859_1));
        pack("a.zip", "ISO-8859-1", files);
        assertThat(verdict()).isEqualTo(due);
    }

    @ParameterizedTest
    @CsvSource({
        "IBM437, \u00fc/public.pem, INCOMPLETE",
        "UTF-8, #U00e9/public.pem, INCOMPLETE",
        "UTF-8, \u00e9/publ\u0558c.pem, INCOMPLETE",
        "UTF-8, \u00fc/public.pem, INCOMPLETE",
        "UTF-8, \u00fcks/public.pem, VERIFIED",
        "UTF-8, c\udb40\udc01:notes.txt, UNREADABLE"
    })
    void soDoesOneInAnotherArchive(String charset, String name, Verdict due) throws IOException {
        pack("a.zip", "UTF-8", election("\u00e9/"));
        pack("b.zip", charset, Map.of(name, "other".getBytes(ISO_8859_1)));
        assertThat(verdict()).isEqualTo(due);
    }

    @Test
    void aNameInATarIsCertainUnlessItHasLostALetter() throws IOException {
        Files.write(folder.resolve("a.tar"), Tars.pack(election("\u00e9/"), false));
        Files.write(folder.resolve("b.tar"), Tars.pack(Map.of("\u00fc/public.pem", new byte[1]), false));
        assertThat(verdict()).isEqualTo(Verdict.VERIFIED);
        Files.write(folder.resolve("b.tar"), Tars.pack(Map.of("\u00e9/publ?c.pem", new byte[1]), false));
        assertThat(verdict()).isEqualTo(Verdict.INCOMPLETE);
    }

    @Test
    void anArchivesFolderMayBeNamedInAnotherEncoding() throws IOException {
        pack("r\u00e9s.zip", "UTF-8", election(""));
        pack("b.zip", "IBM437", Map.of("r\u00e9s/public.pem", new byte[1]));
        assertThat(verdict()).isEqualTo(Verdict.INCOMPLETE);
    }

    @ParameterizedTest
    @CsvSource({
        "e/Folder.jpg, VERIFIED",
        "e/old/, VERIFIED",
        "./, UNREADABLE",
        "GIVEN/, UNREADABLE",
        "e/, UNREADABLE",
        "E/, UNREADABLE",
        "e/public.pem, UNREADABLE"
    })
    void anEntryThatWindowsHidesIsNotNamedAsEvidence(String pattern, Verdict due) throws IOException {
        String name = pattern.replace("GIVEN", folder.getFileName().toString());
        pack("a.zip", "UTF-8", election("e/"));
        try (ZipArchiveOutputStream out = new ZipArchiveOutputStream(folder.resolve("b.zip"))) {
            ZipArchiveEntry entry = new ZipArchiveEntry(name);
            entry.setExternalAttributes(2);
            out.putArchiveEntry(entry);
            out.write(election("e/").getOrDefault(name, new byte[0]));
            out.closeArchiveEntry();
        }
        assertThat(verdict()).isEqualTo(due);
    }

    @Test
    void aFoldersIconMayKeepItsControl() throws IOException {
        pack("a.zip", "UTF-8", election(""));
        pack("b.zip", "UTF-8", Map.of("Icon\r", new byte[0], "__MACOSX/._Icon\r", new byte[1]));
        assertThat(verdict()).isEqualTo(Verdict.VERIFIED);
    }

    @ParameterizedTest
    @CsvSource({"publ\u00d5c.pem.gz, INCOMPLETE", "public.pem\u00c4gz, INCOMPLETE", "m\u00e4rkus.txt.gz, VERIFIED"})
    void aGuessAlsoNamesWhatGunzipWrites(String name, Verdict due) throws IOException {
        pack("a.zip", "UTF-8", election(""));
        pack("b.zip", "ISO-8859-1", Map.of(name, Tars.gzip(new byte[1])));
        assertThat(verdict()).isEqualTo(due);
    }

    @ParameterizedTest
    @CsvSource({
        "public.pem.gz, p\u00fcblic.pem.gz, true, INCOMPLETE",
        "public.pem.gz, public.pem.g\u017e, false, UNREADABLE",
        "notes-gz-gz, notes-\u011fz-\u011fz, true, UNREADABLE",
        "markus.txt.gz, m\u00e4rkus.txt.gz, true, VERIFIED"
    })
    void aSecondNameAlsoNamesWhatGunzipWrites(String raw, String name, boolean isGzip, Verdict due) throws IOException {
        byte[] content = isGzip ? Tars.gzip(new byte[1]) : Zips.pack(Map.of(".a", new byte[1]));
        packWithSecondName(election(""), raw, name, content);
        assertThat(verdict()).isEqualTo(due);
    }

    @ParameterizedTest
    @CsvSource({
        ".a.gz, b-gz, UNREADABLE",
        ".a.gz, b.zip, UNREADABLE",
        ".a.gz, .b.gz, UNREADABLE",
        ".a.gz, results, UNREADABLE",
        ".a.gz, b.txt, UNREADABLE",
        ".a.gz, ~$b.zip, UNREADABLE",
        ".a.gz, .b.txt, VERIFIED",
        ".a.gz, \u00e2\u0080\u008b.a, UNREADABLE",
        ".a/b.gz, b.zip, VERIFIED"
    })
    void aHiddenGzipBringsNothingIntoSight(String entry, String storedName, Verdict due) throws IOException {
        Map<String, byte[]> files = election("");
        files.put(entry, gzipNamed(storedName));
        pack("a.zip", "UTF-8", files);
        assertThat(verdict()).isEqualTo(due);
    }

    @Test
    void gzippedEvidenceMayHaveAShortNameThatLostALetter() throws IOException {
        Map<String, byte[]> files = election("t\u00f5end/");
        files.put("t\u00f5end/public.pem.gz", Tars.gzip(files.remove("t\u00f5end/public.pem")));
        Files.write(folder.resolve("a.tar"), Tars.pack(files, false));
        assertThat(verdict()).isEqualTo(Verdict.VERIFIED);
    }

    @Test
    void aSecondNameMayMoveAGzipFileToTheEvidence() throws IOException {
        Map<String, byte[]> files = election("mox/");
        files.put("mox/key", files.remove("mox/public.pem"));
        packWithSecondName(files, "mox/key.gz", "m\u00f6x/key.gz", Tars.gzip(new byte[1]));
        assertThat(verdict()).isEqualTo(Verdict.INCOMPLETE);
    }

    @Test
    void aGuessCouldMoveAnInnerArchiveToTheEvidence() throws IOException {
        Map<String, byte[]> files = election("a-b/");
        files.put("a\u00c4b/notes.zip", Zips.pack(Map.of("public.pem", new byte[1])));
        pack("a.zip", "ISO-8859-1", files);
        assertThat(verdict()).isEqualTo(Verdict.INCOMPLETE);
    }

    @Test
    void manyNamesakesInFoldersOfTheirOwnAreNotAllCompared() throws IOException {
        Map<String, byte[]> files = election("\u00e9/");
        byte[] key = files.get("\u00e9/public.pem");
        IntStream.range(0, 1100).forEach(i -> files.put("\u00e9/" + i + "/public.pem", key));
        files.put("\u00fc/other/public.pem", new byte[0]);
        pack("a.zip", "UTF-8", files);
        assertThat(verdict()).isEqualTo(Verdict.VERIFIED);
    }

    @Test
    void aGuessCouldAlsoLeadThroughALink() throws IOException {
        pack("a.zip", "UTF-8", election(""));
        pack("b.zip", "UTF-8", Map.of(".a\u00e9", new byte[1]));
        Files.createSymbolicLink(folder.resolve(".a+"), folder.resolve("a.zip"));
        assertThat(verdict()).isEqualTo(Verdict.INCOMPLETE);
    }

    /** Only a URI gives a name on disk any bytes. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void evidenceOnDiskMayHaveANameThatIsNotUtf8() throws IOException {
        Path top = Files.createDirectory(Path.of(URI.create(folder.toUri() + "r%E9s")));
        for (Map.Entry<String, byte[]> file : election("").entrySet()) {
            Files.write(top.resolve(file.getKey()), file.getValue());
        }
        assertThat(verdict()).isEqualTo(Verdict.VERIFIED);
        byte[] tar = Tars.pack(Map.of("rXs/public.pem", new byte[1]), false);
        Files.write(folder.resolve("notes.tar"), Tars.withByte(tar, 1, '\u00e9'));
        assertThat(verdict()).isEqualTo(Verdict.INCOMPLETE);
    }

    @Test
    void anEmptyNameInUnicodeIsRefused() throws IOException {
        pack("a.zip", "UTF-8", election(""));
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(folder.resolve("public.pem.zip")))) {
            ZipEntry entry = new ZipEntry("a.txt");
            entry.setExtra(new byte[] {0x75, 0x70, 5, 0, 1, 0, 0, 0, 0});
            out.putNextEntry(entry);
        }
        assertThat(verdict()).isEqualTo(Verdict.UNREADABLE);
    }

    private static byte[] gzipNamed(String storedName) throws IOException {
        GzipParameters named = new GzipParameters();
        named.setFileName(storedName);
        ByteArrayOutputStream gzip = new ByteArrayOutputStream();
        new GzipCompressorOutputStream(gzip, named).close();
        return gzip.toByteArray();
    }

    @ParameterizedTest
    @CsvSource({
        ".a.gz, 1f9e08, UNREADABLE",
        ".d/a-z, 504b0304, UNREADABLE",
        ".a.gz, 0005, VERIFIED",
        ".a, 1f9e08, VERIFIED"
    })
    void aHiddenEntryThatGunzipTakesIsGzip(String entry, String start, Verdict due) throws IOException {
        Map<String, byte[]> files = election("");
        files.put(entry, HexFormat.of().parseHex(start));
        pack("a.zip", "UTF-8", files);
        assertThat(verdict()).isEqualTo(due);
    }

    @ParameterizedTest
    @CsvSource({"255, VERIFIED", "256, UNREADABLE"})
    void gunzipMayNotCutAName(int length, Verdict due) throws IOException {
        pack("a.zip", "UTF-8", election(""));
        Files.write(folder.resolve("notes.gz"), gzipNamed("n".repeat(length)));
        assertThat(verdict()).isEqualTo(due);
    }

    @Test
    void aGzippedCopyMayHaveAShortNameThatLostALetter() throws IOException {
        Map<String, byte[]> files = election("t\u00f5end/");
        files.put("t\u00f5end/public.pem.gz", Tars.gzip(files.get("t\u00f5end/public.pem")));
        Files.write(folder.resolve("a.tar"), Tars.pack(files, false));
        assertThat(verdict()).isEqualTo(Verdict.VERIFIED);
    }

    @Test
    void aGzipsTwoNamesAreBothJudgedThoughTheyFoldAlike() throws IOException {
        pack("a.zip", "UTF-8", election(""));
        GzipParameters named = new GzipParameters();
        named.setFileName("PUBLIC.pem");
        try (OutputStream out =
                new GzipCompressorOutputStream(Files.newOutputStream(folder.resolve("public.pem.gz")), named)) {
            out.write(election("").get("public.pem"));
        }
        Report report = Verifier.builder().only(List.of(Stage.SETUP)).build().verify(List.of(folder));
        assertThat(report.verdict()).isEqualTo(Verdict.VERIFIED);
        assertThat(report.inputs()).anyMatch(input -> input.path().equals("public.pem.gz/PUBLIC.pem"));
    }

    @ParameterizedTest
    @CsvSource({
        "election_config.json, man\u0558fest.json, INCOMPLETE",
        "election_config.json, \u0431/election_config.json, VERIFIED"
    })
    void evidenceMayNotTakeThePlaceOfOtherEvidence(String path, String renamed, Verdict due) throws IOException {
        Map<String, byte[]> files = chain();
        files.put(renamed, files.remove(path));
        pack("a.zip", "UTF-8", files);
        assertThat(verdict()).isEqualTo(due);
    }

    @ParameterizedTest
    @CsvSource({"constants.json, VERIFIED", "tally.json, INCOMPLETE"})
    void namesakesInOneRoleMayMeetUnlessTheyAreTheResult(String name, Verdict due) throws IOException {
        Map<String, byte[]> files = chain();
        byte[] content = files.remove(name);
        files.put("\u0430/" + name, content);
        files.put("\u0431/" + name, (new String(content, ISO_8859_1) + "\n").getBytes(ISO_8859_1));
        pack("a.zip", "UTF-8", files);
        assertThat(verdict()).isEqualTo(due);
    }

    private static Map<String, byte[]> chain() throws IOException {
        Path root = Sample.original("egk-chain");
        try (Stream<Path> all = Files.walk(root)) {
            return all.filter(Files::isRegularFile)
                    .collect(Collectors.toMap(file -> root.relativize(file).toString(), Sample::read));
        }
    }

    @Test
    void anInnerArchiveMayLieAmongTheEvidenceUnderItsSecondName() throws IOException {
        packWithSecondName(
                election("e/"), "e/notes.zip", "\u00e9/notes.zip", Zips.pack(Map.of("public.pem", new byte[1])));
        assertThat(verdict()).isEqualTo(Verdict.INCOMPLETE);
    }

    @Test
    void gunzipUnderASecondNameReplacesNothingInItsOwnArchive() throws IOException {
        Map<String, byte[]> files = election("");
        byte[] parameters = files.remove("ballot-proofs.json");
        files.put("a/m.1", files.remove("public.pem"));
        files.put("b/m.1", parameters);
        packWithSecondName(files, "a/m.1-gz", "a/m.1-g\u017c", Tars.gzip(parameters));
        assertThat(verdict()).isEqualTo(Verdict.INCOMPLETE);
    }

    @Test
    void noRecordOfAnExportHasTheSecondNameOfEvidence(@TempDir Path elsewhere) throws IOException {
        Sample sample = Sample.copy("ivxv-full", elsewhere);
        String record = Zips.unpack(sample.bytes("votes.zip")).keySet().stream()
                .filter(name -> name.endsWith(".ocsp"))
                .findFirst()
                .orElseThrow();
        packWithSecondName(Map.of(), record, record.replace(".ocsp", ".\u00f6csp"), sample.bytes("-proof"));
        Report report = sample.remove("-proof")
                .add("a.zip", Sample.read(folder.resolve("a.zip")))
                .verify(Verifier.builder().only(List.of(Stage.TALLY)));
        assertThat(Reports.labels(report)).contains(" audit.replacement");
    }

    @Test
    void aSecondNameMayShowAnArchive() throws IOException {
        packWithSecondName(election(""), "x.br", "x.b\u0155", new byte[] {1});
        assertThat(verdict()).isEqualTo(Verdict.INCOMPLETE);
    }

    @Test
    void evidenceIsGuardedUnderItsSecondName() throws IOException {
        Map<String, byte[]> files = election("");
        packWithSecondName(files, "e.txt", "\u00e9.txt", files.remove("public.pem"));
        assertThat(verdict()).isEqualTo(Verdict.VERIFIED);
        pack("b.zip", "UTF-8", Map.of("e.txt", new byte[1]));
        assertThat(verdict()).isEqualTo(Verdict.INCOMPLETE);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void litterWithABackslashMayNotLeadThroughALink() throws IOException {
        pack("a.zip", "UTF-8", election(""));
        pack("b.zip", "UTF-8", Map.of("c", new byte[1], ".\\._c", new byte[0]));
        Files.createSymbolicLink(folder.resolve(".\\._c"), folder.resolve("a.zip"));
        assertThat(verdict()).isEqualTo(Verdict.INCOMPLETE);
    }

    @ParameterizedTest
    @CsvSource({"'', VERIFIED", "tally.json, INCOMPLETE", "manifest.json, INCOMPLETE"})
    void anInnerArchiveMayBeReplacedOnlyByOneWithTheSameRoles(String lacking, Verdict due) throws IOException {
        Map<String, byte[]> files = chain();
        pack("a.zip", "UTF-8", Map.of("record.zip", Zips.pack(files)));
        files.remove(lacking);
        files.put("notes.txt", new byte[1]);
        pack("b.zip", "UTF-8", Map.of("record.zip", Zips.pack(files)));
        assertThat(verdict()).isEqualTo(due);
    }

    @Test
    void aTarWhoseEntriesShareAShortNameMayLieBesideItsGzip() throws IOException {
        byte[] tar = Tars.pack(election("\u00f5" + "a".repeat(110) + "/"), false);
        Files.write(folder.resolve("a.tar"), tar);
        Files.write(folder.resolve("a.tar.gz"), Tars.gzip(tar));
        assertThat(verdict()).isEqualTo(Verdict.VERIFIED);
    }

    @Test
    void theTarThatGunzipWritesMayGetAGuessedName() throws IOException {
        Map<String, byte[]> files = election("");
        files.put("publ\u00d5c.pem.gz", Tars.gzip(Tars.pack(Map.of("a", new byte[1]), false)));
        pack("a.zip", "ISO-8859-1", files);
        assertThat(verdict()).isEqualTo(Verdict.INCOMPLETE);
    }

    @ParameterizedTest
    @CsvSource({"d\u00d5r/e.tar.gz, dir/e.tar", "s\\e.tar.gz, s\\e.tar"})
    void thatTarIsGuardedInEachReadingOfItsFolder(String honest, String other) throws IOException {
        pack(
                "a.zip",
                "ISO-8859-1",
                Map.of(
                        honest, Tars.gzip(Tars.pack(election(""), false)),
                        other, Tars.pack(Map.of("a", new byte[1]), false)));
        assertThat(verdict()).isEqualTo(Verdict.INCOMPLETE);
    }

    @ParameterizedTest
    @CsvSource({
        "final/tal\u0298\u0298\u0298\u0298ly.json, false, INCOMPLETE",
        "lost+found/tal\u0298\u0298\u0298\u0298ly.json, true, INCOMPLETE",
        "t\u00f6\u00f6.json, false, VERIFIED",
        "\u0438\u0442\u043e\u0433\u0438.json, false, VERIFIED"
    })
    void aLetterThatUnzipWritesAsASignMakesALookAlike(String name, boolean isEvidence, Verdict due) throws IOException {
        Sample sample = Sample.copy("egk-chain", folder.resolve("e"));
        pack("a.zip", "UTF-8", Map.of(name, isEvidence ? sample.bytes("/manifest.json") : new byte[1]));
        assertThat(sample.add("a.zip", Sample.read(folder.resolve("a.zip")))
                        .verify()
                        .verdict())
                .isEqualTo(due);
    }
}
