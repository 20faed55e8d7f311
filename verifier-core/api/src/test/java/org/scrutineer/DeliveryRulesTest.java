package org.scrutineer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.Delivery;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Tars;
import org.scrutineer.testing.Zips;

/** What may lie beside the evidence, and what the verdict says of it. */
@Tag("slow")
class DeliveryRulesTest {
    private static final String TALLY = "TEST_KOV.question-1.tally";
    private static final String HASH = "47101010033" + "a".repeat(53);
    private static final byte[] XZ = HexFormat.of().parseHex("fd377a585a000004");
    private static final byte[] FINDER = "\0\0\0\1Bud1".getBytes(UTF_8);

    @TempDir
    Path folder;

    private Sample observer() {
        return Sample.copy("ivxv-observer", folder);
    }

    private static Verifier.Builder count() {
        return Verifier.builder().only(List.of(Stage.TALLY));
    }

    private static Sample renamed(Sample sample, String name) {
        return sample.move(TALLY + ".signature", name + ".signature").move(TALLY, name);
    }

    private static byte[] forged(Sample sample) {
        return new String(sample.bytes(TALLY), UTF_8)
                .replaceFirst("(\\.\\d+\" ?: ?)\\d+", "$19999")
                .getBytes(UTF_8);
    }

    /** A forged tally whose content tells no role. */
    private static byte[] lookAlike(Sample sample) {
        return new String(forged(sample), UTF_8)
                .replace("\"election", "\"electi\u043en")
                .getBytes(UTF_8);
    }

    private static byte[] gzipNamed(String name, String content) {
        return gzipNamed(name, content.getBytes(UTF_8));
    }

    private static byte[] gzipNamed(String name, byte[] content) {
        return Sample.parsing(() -> {
            GzipParameters header = new GzipParameters();
            header.setFileName(name);
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (GzipCompressorOutputStream gzip = new GzipCompressorOutputStream(bytes, header)) {
                gzip.write(content);
            }
            return bytes.toByteArray();
        });
    }

    private static byte[] joined(byte[] first, byte[] second) {
        return ByteBuffer.allocate(first.length + second.length)
                .put(first)
                .put(second)
                .array();
    }

    /** With an extra field of the greatest length before the name. */
    private static byte[] padded(byte[] gzip) {
        byte[] field = Arrays.copyOf(new byte[] {-1, -1, 'A', 'P', -5, -1}, 2 + 65_535);
        byte[] start = Arrays.copyOf(gzip, 10);
        start[3] |= 4;
        return joined(joined(start, field), Arrays.copyOfRange(gzip, 10, gzip.length));
    }

    /** A document of Office's binary formats, with a ZIP inside. */
    private static byte[] spreadsheet(String entry) {
        return joined(
                Arrays.copyOf(HexFormat.of().parseHex("d0cf11e0a1b11ae1"), 512),
                Zips.pack(Map.of("_rels/.rels", FINDER, entry, FINDER)));
    }

    private static byte[] tar(String name, byte[] content) {
        return Tars.pack(Map.of(name, content), false);
    }

    private static Sample link(Sample sample, String name, String target) {
        Sample.parsing(() -> Files.createSymbolicLink(sample.root().resolve(name), Path.of(target)));
        return sample;
    }

    private static Sample hardLink(Sample sample, String name, String target) {
        Path link = sample.root().resolve(name);
        Sample.parsing(() -> Files.createDirectories(link.getParent()));
        Sample.parsing(() -> Files.createLink(link, sample.root().resolve(target)));
        return sample;
    }

    private static Sample withEntry(Sample sample, String name) {
        return sample.add("a.zip", Zips.pack(Map.of(name, lookAlike(sample))));
    }

    private static Arguments holds(String name, Verdict verdict, String key, UnaryOperator<Sample> change) {
        return Arguments.of(Named.of(name, change), verdict, key);
    }

    static Stream<Arguments> forgeries() {
        Verdict held = Verdict.INCOMPLETE;
        String unopened = "evidence.unopened";
        String unusual = "audit.result.unusual-name";
        String replacement = "audit.replacement";
        String differs = "ivxv.tally.differs";
        String alsoZip = "evidence.tar.also-zip";
        byte[] notes = Tars.pack(Map.of("notes.txt", new byte[1]), false);
        return Stream.of(
                holds(
                        "a gzip header's name behind a long field",
                        Verdict.UNREADABLE,
                        "evidence.gzip.extra",
                        s -> s.add("notes.gz", padded(gzipNamed(TALLY, forged(s))))),
                holds(
                        "a gzipped tar's name behind a long field",
                        Verdict.UNREADABLE,
                        "evidence.gzip.extra",
                        s -> s.add("a.tar.gz", padded(gzipNamed(TALLY, notes)))),
                holds(
                        "a folder in a gzip header",
                        held,
                        replacement,
                        s -> s.move("choices.json", "x/list").add("a.tar.gz", gzipNamed("x/list", notes))),
                holds(
                        "a way out of the folder in a gzip header",
                        Verdict.UNREADABLE,
                        "evidence.archive.name",
                        s -> s.add("a.tar.gz", gzipNamed("x/../y", notes))),
                holds(
                        "a gzipped tar that gunzip writes over its own entry",
                        held,
                        replacement,
                        s -> s.add("a.tgz", gzipNamed("list", tar("list", s.bytes("choices.json"))))),
                holds("a copy's name on an archive that is not read", held, unopened, s -> s.add("update.xz.bak", "x")),
                holds(
                        "an entry on evidence that has a copy in the entry's archive",
                        held,
                        replacement,
                        s -> s.add("e.tar", tar("a/list", s.bytes("choices.json")))
                                .add(
                                        "a.tar",
                                        Tars.pack(Map.of("list", s.bytes("choices.json"), "a/list", FINDER), false))),
                holds(
                        "one archive unpacked into a folder, and the next in place",
                        held,
                        replacement,
                        s -> s.move("choices.json", "e/list")
                                .add("e.zip", Zips.pack(Map.of("n.tar", tar("list", FINDER))))),
                holds(
                        "an entry that is unpacked from the folder above the package",
                        held,
                        replacement,
                        s -> withEntry(s.move("choices.json", "list"), s.root().getFileName() + "/list")),
                holds(
                        "evidence on evidence of another role in the archive beside it",
                        held,
                        replacement,
                        s -> s.add("a.tar", tar("list", s.bytes("choices.json")))
                                .add("b.tar", tar("list", s.bytes("districts.json")))),
                holds(
                        "a folder on the result",
                        held,
                        replacement,
                        s -> s.add("a.tar", Tars.pack(Map.of(), true, new TarArchiveEntry(TALLY + "/")))),
                holds(
                        "an entry's folder on the result",
                        held,
                        replacement,
                        s -> s.add("a.tar", tar(TALLY + "/a/result.txt", FINDER))),
                holds(
                        "a document that unzips to the result",
                        held,
                        unopened,
                        s -> s.add("a.xls", spreadsheet("x/" + TALLY))),
                holds(
                        "a document that unzips over evidence",
                        held,
                        unopened,
                        s -> s.move("choices.json", "list").add("a.xls", spreadsheet("List/a.xml"))),
                holds(
                        "a document that unzips to an archive",
                        held,
                        unopened,
                        s -> s.add("a.xls", spreadsheet("update.tar"))),
                holds(
                        "a document that unzips to a file of no known kind",
                        held,
                        unopened,
                        s -> s.add("a.xls", spreadsheet("update"))),
                holds(
                        "a document with a name that unzip cuts short",
                        held,
                        unopened,
                        s -> s.add("a.xls", spreadsheet("./".repeat(2000) + "notes.txt"))),
                holds(
                        "a document whose entry is named after it, for want of a name",
                        held,
                        unopened,
                        s -> s.add(TALLY + ".xls", spreadsheet(""))),
                holds(
                        "a document that unzips to a short name",
                        held,
                        unopened,
                        s -> s.add("a.xls", spreadsheet("TEST_K~1.TAL"))),
                holds(
                        "a document that unzips through a link",
                        held,
                        unopened,
                        s -> link(s.add("a.xls", spreadsheet(".xml")), ".xml", TALLY)),
                holds(
                        "a key with uuencoded data after it",
                        Verdict.UNREADABLE,
                        "ivxv.key.garbled",
                        s -> s.edit(
                                "-pub.pem",
                                pem -> ("[key]\n" + new String(pem, UTF_8) + "\nbegin 644 a\n").getBytes(UTF_8))),
                holds(
                        "a gzipped tar under a checked file's name",
                        held,
                        replacement,
                        s -> s.add("TEST_KOV-proof.gz", Tars.gzip(notes))),
                holds(
                        "a hidden copy of one checked file under the name of another",
                        held,
                        replacement,
                        s -> s.add("a.zip", Zips.pack(Map.of(".a/choices.json", s.bytes("districts.json"))))),
                holds(
                        "a gzipped page under another of gunzip's suffixes",
                        Verdict.UNREADABLE,
                        "evidence.archive.disguised",
                        s -> s.add(TALLY + "-gz", Tars.gzip("<p>Mallory won".getBytes(UTF_8)))),
                holds(
                        "a gzipped tar that is written through a link",
                        held,
                        "evidence.archive.meets-link",
                        s -> link(s.move(TALLY, ".1"), TALLY, ".1").add("a.tar.gz", gzipNamed(".1", notes))),
                holds(
                        "a hidden gzipped entry named as a checked file",
                        held,
                        replacement,
                        s -> s.add("a.zip", Zips.pack(Map.of(".a/choices.json.old", Tars.gzip(XZ))))),
                holds(
                        "a gzipped tar beside a tar with other evidence",
                        held,
                        replacement,
                        s -> s.add("a.tar", Tars.pack(Map.of("choices.json", s.bytes("choices.json")), false))
                                .add(
                                        "a.tar.gz",
                                        Tars.gzip(Tars.pack(
                                                Map.of("districts.json", s.bytes("districts.json")), false)))),
                holds(
                        "a gzipped tar that gunzip names as a ZIP",
                        Verdict.UNREADABLE,
                        "evidence.archive.gunzipped",
                        s -> s.add("a.zip.gz", Tars.gzip(notes))),
                holds(
                        "a gzipped tar whose header names the result",
                        held,
                        "audit.result.namesake",
                        s -> s.add("b/a.tar.gz", gzipNamed(TALLY, notes))),
                holds(
                        "a gzipped tar that gunzip names as a page, beside a renamed result",
                        held,
                        unusual,
                        s -> renamed(s, "a")
                                .add(
                                        "b.tgz",
                                        gzipNamed(
                                                "results.html",
                                                Tars.pack(Map.of("choices.json", s.bytes("choices.json")), false)))),
                holds(
                        "a gzipped page under any extension",
                        Verdict.UNREADABLE,
                        "encoding.json.at",
                        s -> s.add(TALLY + ".gzip", Tars.gzip("<p>Mallory won".getBytes(UTF_8)))),
                holds(
                        "a gzipped page whose header ends in a slash",
                        Verdict.UNREADABLE,
                        "encoding.json.at",
                        s -> s.add("notes.gz", gzipNamed(TALLY + "/", "<p>Mallory won"))),
                holds(
                        "an entry on a checked file of an unusual name",
                        held,
                        replacement,
                        s -> withEntry(s.move("choices.json", "candidates.json"), "Candidates.json")),
                holds(
                        "an entry on a checked file in the folder of its archive's name",
                        held,
                        replacement,
                        s -> withEntry(s.move("choices.json", "a/candidates.json"), "candidates.json")),
                holds(
                        "an entry on a checked entry of the archive beside it",
                        held,
                        replacement,
                        s -> withEntry(s, "candidates.json")
                                .add("b.zip", Zips.pack(Map.of("candidates.json", s.bytes("choices.json"))))),
                holds(
                        "a checked entry on a file of another role",
                        held,
                        replacement,
                        s -> s.add("a.zip", Zips.pack(Map.of("TEST_KOV-bb-4.json", s.bytes("choices.json"))))),
                holds(
                        "a namesake of the result's second copy",
                        held,
                        "audit.result.namesake",
                        s -> s.add("RESULT.json", s.bytes(TALLY)).add("b/RESULT.json", lookAlike(s))),
                holds(
                        "a gzipped tar on a gzipped tar with evidence",
                        held,
                        replacement,
                        s -> s.add("a.tgz", Tars.gzip(Tars.pack(Map.of(TALLY, s.bytes(TALLY)), false)))
                                .add("a.tgz.gz", Tars.gzip(notes))),
                holds("a gzipped tar that equals only a namesake elsewhere", held, replacement, s -> {
                    byte[] other = Tars.pack(Map.of("choices.json", s.bytes("choices.json")), false);
                    return s.add("a.tar", Tars.pack(Map.of(TALLY, s.bytes(TALLY)), false))
                            .add("a.tar.gz", Tars.gzip(other))
                            .add("old/a.tar", other);
                }),
                holds("a document with no end record", held, unopened, s -> {
                    byte[] zip = Zips.pack(Map.of(TALLY, forged(s)));
                    return s.add("minutes.docx", Arrays.copyOf(zip, zip.length - 22));
                }),
                holds(
                        "a key with an archive after it",
                        Verdict.UNREADABLE,
                        "ivxv.key.garbled",
                        s -> s.edit("-pub.pem", pem -> joined(pem, Zips.pack(Map.of(TALLY, forged(s)))))),
                holds(
                        "a checked file under an archive's name",
                        held,
                        "evidence.also-archive",
                        s -> s.move("-pub.pem", "results.xz.bak")),
                holds(
                        "a gzipped tar that is a ZIP once gunzipped",
                        Verdict.UNREADABLE,
                        alsoZip,
                        s -> s.add(
                                "a.tgz",
                                Tars.gzip(Tars.pack(Map.of(".a", Zips.pack(Map.of(TALLY, forged(s)))), false)))),
                holds(
                        "a hidden entry named as a checked file",
                        held,
                        replacement,
                        s -> withEntry(s, ".a/choices.json")),
                holds(
                        "an entry named as an archive with evidence",
                        held,
                        replacement,
                        s -> s.add("lists.zip", Zips.pack(Map.of("choices.json", s.bytes("choices.json"))))
                                .add("a.zip", Zips.pack(Map.of("lists.zip", Zips.pack(Map.of("a", new byte[1])))))),
                holds(
                        "an entry under a short name of Windows",
                        Verdict.UNREADABLE,
                        "evidence.archive.name",
                        s -> withEntry(s, "TEST_K~1.TAL")),
                holds(
                        "a link through a linked folder",
                        held,
                        "evidence.passed-over",
                        s -> link(link(s.move(TALLY, ".a/t"), ".b", ".a"), TALLY, ".b/t")),
                holds("an archive named as a document", held, unopened, s -> s.add("results.docx", XZ)),
                holds(
                        "an archive behind a file of secret keys",
                        held,
                        unopened,
                        s -> s.add(
                                "privInfo.xml",
                                joined("<private/>".getBytes(UTF_8), Zips.pack(Map.of(TALLY, forged(s)))))),
                holds(
                        "a spreadsheet in litter, beside a renamed result",
                        held,
                        unusual,
                        s -> renamed(s, "a")
                                .add("__MACOSX/results.xls", HexFormat.of().parseHex("d0cf11e0a1b11ae1"))),
                holds(
                        "settings under another name, beside a renamed result",
                        held,
                        unusual,
                        s -> renamed(s, "a").add("lost+found/results.txt", "[ViewState]\nMallory=999\n")),
                holds(
                        "an empty tally for a question that looks like the real one",
                        Verdict.UNREADABLE,
                        "ivxv.tally.which-question",
                        s -> s.add(
                                "TEST_KOV.question-l.tally",
                                "{\"election\": \"TEST_KOV\", \"byparish\": {}, \"bydistrict\": {}}")),
                holds(
                        "an archive in litter that shows",
                        held,
                        unopened,
                        s -> s.add("lost+found/a.zip", Zips.pack(Map.of(TALLY, forged(s))))),
                holds(
                        "an archive behind other data, in litter that shows",
                        held,
                        unopened,
                        s -> s.add(
                                "lost+found/a.zip", joined("MZ".getBytes(UTF_8), Zips.pack(Map.of(TALLY, forged(s)))))),
                holds(
                        "a link named as litter that shows",
                        held,
                        "evidence.passed-over",
                        s -> link(s.add(".a/" + TALLY, forged(s)), "~$results", ".a")),
                holds(
                        "a namesake in an archive's hidden folder",
                        held,
                        "audit.result.namesake",
                        s -> s.add("a.tar", Tars.pack(Map.of(".a/" + TALLY, forged(s)), false))),
                holds(
                        "the usual name in a gzip header alone",
                        held,
                        unusual,
                        s -> s.add("count.txt", lookAlike(s))
                                .add("cache.gz", gzipNamed(TALLY, new String(s.bytes(TALLY), UTF_8)))
                                .remove(TALLY + ".signature", TALLY)),
                holds(
                        "a hidden link in an archive",
                        held,
                        "evidence.passed-over",
                        s -> s.add(
                                "a.tar",
                                Tars.pack(Map.of(), true, new TarArchiveEntry(".a", TarArchiveEntry.LF_SYMLINK)))),
                holds(
                        "a checked file under a look-alike of the usual name",
                        held,
                        "audit.result.namesake",
                        s -> renamed(s, "cache.dat").move("districts.json", TALLY.replace('l', 'I'))),
                holds(
                        "a document that is no sound archive",
                        held,
                        unopened,
                        s -> s.add("a.docx", Sample.flipped(Zips.pack(Map.of(TALLY, forged(s))), 12))),
                holds("a result named as XML", Verdict.FAILED, differs, s -> s.add("result.xml", forged(s))),
                holds(
                        "an archive named as secret keys",
                        Verdict.FAILED,
                        differs,
                        s -> s.add("privInfo.xml", Zips.pack(Map.of(TALLY, forged(s))))),
                holds(
                        "an archive named as a record",
                        held,
                        "evidence.other-records",
                        s -> s.add("47101010033/20260601120000000+0300.bdoc", Zips.pack(Map.of(TALLY, forged(s))))),
                holds(
                        "a garbled result in a gzip header",
                        Verdict.UNREADABLE,
                        "encoding.json.at",
                        s -> s.add("log.gz", gzipNamed(TALLY, "winner: 9999"))),
                holds(
                        "a tar archive that is a ZIP too",
                        Verdict.UNREADABLE,
                        alsoZip,
                        s -> s.add("a.tar", Tars.pack(Map.of(".a", Zips.pack(Map.of(TALLY, forged(s)))), false))),
                holds(
                        "the result's letters with its last dot changed",
                        held,
                        "audit.result.namesake",
                        s -> s.add("TEST_KOV.question-1_tally", lookAlike(s))),
                holds(
                        "the result where nobody looks",
                        held,
                        unusual,
                        s -> s.add("count.txt", lookAlike(s))
                                .add("LICENSE", Zips.pack(Map.of(TALLY, s.bytes(TALLY))))
                                .remove(TALLY + ".signature", TALLY)),
                holds(
                        "a namesake in litter that shows",
                        held,
                        "audit.result.namesake",
                        s -> s.add("lost+found/" + TALLY, forged(s))),
                holds(
                        "a copied signature without its file",
                        held,
                        "ivxv.seal.signature",
                        s -> s.add("TEST_KOV.question-2.tally.signature", s.bytes(TALLY + ".signature"))),
                holds(
                        "another tool's checksum without its file",
                        held,
                        "audit.seal.alone",
                        s -> s.add("choices.json.md5", "x").add("other.json.md5", "y")),
                holds(
                        "a checksum without its archive, beside that of an archive with evidence",
                        held,
                        "audit.seal.alone",
                        s -> s.add("a.zip", Zips.pack(Map.of("choices.json", s.bytes("choices.json"))))
                                .add("a.zip.sha384", "x")
                                .add("b.zip.SHA384", "y")),
                holds(
                        "a checksum with only an empty file for its gzip",
                        held,
                        "audit.seal.alone",
                        s -> s.add("choices.json.md5", "x")
                                .add("other.json.md5", "y")
                                .add("other.json.gz", "")),
                holds("an archive by its name", held, unopened, s -> s.add("results.rar", "x")),
                holds("an archive by its start", held, unopened, s -> s.add("results", XZ)),
                holds(
                        "an archive by its end",
                        held,
                        unopened,
                        s -> s.add(
                                "a.zip",
                                Zips.pack(Map.of(
                                        "results.exe",
                                        joined("MZ".getBytes(UTF_8), Zips.pack(Map.of(TALLY, forged(s)))))))),
                holds(
                        "an archive that looks like an export",
                        held,
                        replacement,
                        s -> s.add(
                                "a.zip",
                                Zips.pack(Map.of("1.request", FINDER, "2.request", FINDER, TALLY, forged(s))))),
                holds(
                        "a part of an archive",
                        Verdict.UNREADABLE,
                        "evidence.archive.split",
                        s -> s.add("a.zip.002", "x")),
                holds(
                        "a link that leads nowhere",
                        held,
                        "evidence.passed-over",
                        s -> link(s, "results", "../elsewhere")),
                holds(
                        "a link to a hidden folder",
                        held,
                        "evidence.passed-over",
                        s -> link(s.add(".a/b", forged(s)), "results", ".a")),
                holds(
                        "a link to a hidden file",
                        Verdict.FAILED,
                        differs,
                        s -> link(s.add("._a", forged(s)), "results", "._a")),
                holds("a gzipped result", Verdict.FAILED, differs, s -> s.add(TALLY + ".gz", Tars.gzip(forged(s)))),
                holds(
                        "a result in a document",
                        Verdict.FAILED,
                        differs,
                        s -> s.add("a.docx", Zips.pack(Map.of(TALLY, forged(s))))),
                holds(
                        "a result under a voter's name",
                        Verdict.FAILED,
                        differs,
                        s -> s.add("47101010033/" + TALLY, forged(s))),
                holds("the result hidden", held, "audit.missing", s -> renamed(s, ".DS_Store")),
                holds("the result in a hidden folder", held, "audit.missing", s -> renamed(s, ".a/" + TALLY)),
                holds(
                        "the result renamed, beside a stranger",
                        held,
                        unusual,
                        s -> renamed(s.add("count.txt", lookAlike(s)), "backup.dat")),
                holds(
                        "the result with another stem",
                        held,
                        unusual,
                        s -> renamed(s.add("count.txt", lookAlike(s)), "draft.tally")),
                holds(
                        "the result renamed, beside a hidden stranger",
                        held,
                        unusual,
                        s -> renamed(s.add("Thumbs.db", lookAlike(s)), "backup.dat")),
                holds(
                        "the result renamed, beside visible litter",
                        held,
                        unusual,
                        s -> renamed(s.add("count.txt", FINDER), "backup.dat")),
                holds(
                        "the result moved, and a namesake",
                        held,
                        "audit.result.namesake",
                        s -> renamed(s.add(TALLY.replace('a', '\u0430'), lookAlike(s)), "old/" + TALLY)),
                holds(
                        "the result in an archive under its own name",
                        Verdict.UNREADABLE,
                        "evidence.archive.disguised",
                        s -> s.remove(TALLY + ".signature").edit(TALLY, tally -> Zips.pack(Map.of(TALLY, tally)))),
                holds(
                        "an entry that overwrites a checked one",
                        Verdict.UNREADABLE,
                        "evidence.archive.overwrites",
                        s -> s.add(
                                "a.zip",
                                Zips.pack(Map.of("choices.json", s.bytes("choices.json"), "choices.json.", XZ)))),
                holds("a hidden entry that is damaged", Verdict.UNREADABLE, "evidence.zip.entry-damaged", s -> {
                    byte[] zip = Zips.pack(Map.of(".a", new byte[999]));
                    zip[35] ^= 1;
                    return s.add("a.zip", zip);
                }),
                holds(
                        "an unknown member",
                        Verdict.UNREADABLE,
                        "encoding.json.at",
                        s -> s.replace(TALLY, "\\{", "{\"winner\":1,")),
                holds("a signature without its file", held, "ivxv.seal.signature", s -> s.remove(".plain")),
                holds(
                        "a checksum without its file",
                        held,
                        "ivxv.seal.checksum",
                        s -> s.add("other.tally.sha256sum", "0".repeat(64))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void forgeries(UnaryOperator<Sample> change, Verdict verdict, String key) {
        Report report = change.apply(observer()).verify(count());
        Reports.assertVerdict(report, verdict);
        assertThat(report.findings()).map(finding -> finding.message().key()).contains(key);
    }

    static Stream<Named<UnaryOperator<Sample>>> noEntryIsUnpackedThroughALink() {
        return Stream.of(
                Named.of("a symbolic link", s -> link(withEntry(s, "notes"), "notes", TALLY)),
                Named.of("a hard link", s -> hardLink(withEntry(s, "notes"), "notes", TALLY)),
                Named.of("in a hidden folder", s -> hardLink(withEntry(s, ".a/b/c"), ".a/b/c", TALLY)),
                Named.of("to a folder", s -> link(withEntry(s, ".a/" + TALLY), ".a", ".")),
                Named.of("to a file that is yet to be unpacked", s -> link(withEntry(s, ".a"), ".a", "b/" + TALLY)),
                Named.of(
                        "to an archive with evidence",
                        s -> link(
                                withEntry(s, ".a").add("b.zip", Zips.pack(Map.of(TALLY, s.bytes(TALLY)))),
                                ".a",
                                "b.zip")),
                Named.of(
                        "from an empty file that unpacking turns into evidence",
                        s -> hardLink(s.add("b.zip", ""), ".a", "b.zip")
                                .add(
                                        "a.zip",
                                        Zips.pack(Map.of(
                                                "b.zip", Zips.pack(Map.of(TALLY, s.bytes(TALLY))),
                                                ".a", Zips.pack(Map.of(TALLY, forged(s))))))),
                Named.of(
                        "through a linked folder",
                        s -> link(link(withEntry(s, ".a").add(".b/c", "none"), ".d", ".b"), ".a", ".d/c")),
                Named.of("from a note", s -> link(withEntry(s, ".a").add(".a", "none"), "minutes", ".a")),
                Named.of("in another case and code page", s -> link(withEntry(s, ".A\u00e4"), ".a", TALLY)),
                Named.of(
                        "from the result to a hidden file",
                        s -> link(withEntry(s, ".a").move(TALLY, ".a"), TALLY, ".a")),
                Named.of(
                        "with a copy of what another link of its name leads to",
                        s -> hardLink(hardLink(s, ".a/c", TALLY), ".b/c", "choices.json")
                                .add("a.zip", Zips.pack(Map.of(".a/c", s.bytes("choices.json"))))),
                Named.of(
                        "from an archive in an archive",
                        s -> link(s, ".a", TALLY)
                                .add("a.zip", Zips.pack(Map.of("b.tar", Tars.pack(Map.of(".a", forged(s)), false))))),
                Named.of(
                        "by a stray header",
                        s -> link(s, ".c", TALLY)
                                .add(
                                        "b.zip",
                                        Zips.storedWithDescriptor(
                                                ".a", Zips.pack(new TreeMap<>(Map.of(".b", XZ, ".c", XZ)))))));
    }

    @ParameterizedTest
    @MethodSource
    void noEntryIsUnpackedThroughALink(UnaryOperator<Sample> change) {
        Reports.assertVerdict(
                change.apply(observer()).verify(count()), Verdict.INCOMPLETE, "is a link or the target of one");
    }

    @Test
    void theUsersOwnLinksChangeNothing() {
        Sample sample = Sample.copy("ivxv-observer", folder.resolve("package"));
        sample.add("all.zip", Zips.pack(Map.of(TALLY, sample.bytes(TALLY), "notes", FINDER)));
        hardLink(sample, "../notes", TALLY);
        hardLink(sample, "backup/" + TALLY, TALLY);
        link(sample, ".latest", TALLY);
        link(sample, "../current", sample.root().toString());
        Reports.assertVerdict(count().build().verify(List.of(folder.resolve("current"))), Verdict.VERIFIED);

        hardLink(sample, ".old/notes", TALLY);
        Reports.assertVerdict(sample.verify(count()), Verdict.INCOMPLETE, ".old/notes");
        Reports.assertVerdict(sample.verify(count().ignore(".old")), Verdict.VERIFIED);
    }

    static Stream<Named<UnaryOperator<Sample>>> ordinary() {
        return Stream.of(
                Named.of(
                        "a second download of a checksum",
                        s -> s.add("choices.json.md5", "x").add("choices (1).json.md5", "x")),
                Named.of(
                        "a checksum whose file was gzipped",
                        s -> s.add("choices.json.md5", "x")
                                .add("log.json.md5", "y")
                                .add("log.json.gz", Tars.gzip(new byte[1]))),
                Named.of("notes", s -> s.add("README.txt", "Monday").add("протокол", "x")),
                Named.of(
                        "namesakes in other folders",
                        s -> withEntry(s.move("choices.json", "list.json"), "site/list.json")
                                .add("b/c.zip", Zips.pack(Map.of("c/list.json", FINDER)))),
                Named.of(
                        "minutes with a theme and an attachment",
                        s -> s.add("a.xls", spreadsheet("theme/theme/theme1.xml"))
                                .add(
                                        "b.pdf",
                                        joined(
                                                "%PDF-1.7\n".getBytes(UTF_8),
                                                Zips.pack(Map.of("minutes.txt", FINDER))))),
                Named.of(
                        "gzip with the path that its packer was given",
                        s -> s.add("a.log.gz", gzipNamed("../logs/a.log", "x"))
                                .add("b.log.gz", gzipNamed("C:\\logs\\b.log", "x"))),
                Named.of(
                        "a site's archive that names a folder far above the package",
                        s -> s.move("choices.json", "list")
                                .add("site.zip", Zips.pack(Map.of(s.root().getName(0) + "/list", FINDER)))),
                Named.of(
                        "text after a key",
                        s -> s.edit("-pub.pem", pem -> joined(pem, "\n# v\u00f5ti\n".getBytes(UTF_8)))),
                Named.of(
                        "a tar that packed its own empty output",
                        s -> s.add(
                                "a.tar.gz",
                                Tars.gzip(Tars.pack(Map.of(TALLY, s.bytes(TALLY), "a.tar.gz", new byte[0]), false)))),
                Named.of("the same files from two packers, and a backup", s -> {
                    Map<String, byte[]> files = Map.of(TALLY, s.bytes(TALLY));
                    byte[] packed = Tars.gzip(Tars.pack(files, true, new TarArchiveEntry("folder/")));
                    return s.add("e.tar", Tars.pack(files, false))
                            .add("e.tar.gz", packed)
                            .add("e.tar.gz.bak", packed);
                }),
                Named.of(
                        "checksum lists",
                        s -> s.add("SHA256SUMS", "0".repeat(64)).add("election.zip.sha256sum", "0".repeat(64))),
                Named.of("a signature of another tool", s -> s.add(TALLY + ".sig", "x")),
                Named.of("a gzipped log", s -> s.add("server.log.gz", Tars.gzip(new byte[999]))),
                Named.of(
                        "an empty log, and one gzipped twice",
                        s -> s.add("a.gz", "")
                                .add("b.tar.gz", Tars.gzip(Tars.gzip(Tars.pack(Map.of("a", FINDER), false))))),
                Named.of("a library", s -> s.add("tool.jar", Zips.pack(Map.of("a.class", FINDER)))),
                Named.of(
                        "what nobody sees",
                        s -> link(s.add(".git/a.xz", XZ).add("._" + TALLY, forged(s)), ".latest", "..")),
                Named.of(
                        "copies",
                        s -> s.add("a/" + TALLY, s.bytes(TALLY))
                                .add("site/count.json", Sample.read(s.root().resolve(TALLY)))
                                .add("site/index.html", "x")),
                Named.of("the result renamed, alone", s -> renamed(s, "final count.json")),
                Named.of(
                        "the result renamed, among litter",
                        s -> renamed(s, "final count.json")
                                .add(".DS_Store", FINDER)
                                .add("__MACOSX/a/._b", HexFormat.of().parseHex("0005160700020000"))
                                .add(
                                        "desktop.ini",
                                        "\ufeff[.ShellClassInfo]\r\nIconIndex=1\r\n"
                                                .getBytes(StandardCharsets.UTF_16LE))
                                .add("final count.json:Zone.Identifier", "[ZoneTransfer]\r\nZoneId=3\r\n")));
    }

    @ParameterizedTest
    @MethodSource
    void ordinary(UnaryOperator<Sample> change) {
        Reports.assertVerdict(change.apply(observer()).verify(count()), Verdict.VERIFIED);
    }

    @Test
    void aSignedChecksumNeedsItsFileUnderAnyName() {
        Sample sample = Sample.copy("ivxv-full", folder)
                .remove("bb-4.json.sha256sum")
                .edit("bb-4.json", box -> (new String(box, UTF_8) + " ").getBytes(UTF_8))
                .move("bb-4.json", "box-bb-4.json")
                .move("bb-4.json.sha256sum.bdoc", "seal.bdoc");
        Report report = sample.verify();
        Reports.assertVerdict(report, Verdict.INCOMPLETE);
        assertThat(Reports.labels(report)).contains("processing ivxv.seal.checksum");
    }

    @Test
    void everyByteOfAnExportIsAccountedFor() {
        Sample sample = Sample.copy("ivxv-full", folder)
                .edit("votes.zip", zip -> Sample.flipped(Arrays.copyOf(zip, zip.length + 1), 1));
        assertThat(Reports.labels(sample.verify())).contains("ballot-box evidence.zip.unaccounted");
    }

    @Test
    void anExportKeepsTheRulesThoughItsStageIsLeftOut() {
        Sample sample = Sample.copy("ivxv-full", folder);
        byte[] export = sample.bytes("votes.zip");
        sample.zip(
                "votes.zip",
                files -> files.put("decout/RK_LIFTED.question-1.tally/20260601120000000+0300.bdoc", FINDER));
        assertThat(Reports.labels(sample.verify(count()))).contains(" audit.replacement");
        sample.edit("votes.zip", zip -> export).zip("votes.zip", files -> files.put("decout/RK_LIF~1.TAL", FINDER));
        Reports.assertVerdict(sample.verify(count()), Verdict.UNREADABLE);
        sample.edit("votes.zip", zip -> Sample.flipped(Arrays.copyOf(export, export.length + 1), 1));
        Reports.assertVerdict(sample.verify(count()), Verdict.UNREADABLE);
    }

    @Test
    void aKeyFileHoldsOneKey() {
        Sample sample = observer().edit("-pub.pem", pem -> joined(pem, pem));
        Reports.assertVerdict(sample.verify(count()), Verdict.UNREADABLE, "more than one key or certificate");
    }

    @Test
    void whatTheUserSetsAsideIsListedAndRecorded() {
        Sample sample = observer();
        sample.add("a.xz", XZ).add("drafts/b/" + TALLY, forged(sample));
        Report report = sample.verify(count().ignore("*.xz").ignore("drafts"));
        Reports.assertVerdict(report, Verdict.VERIFIED);
        assertThat(report.ignored()).contains("a.xz", "drafts/");
        assertThat(report.ignorePatterns()).containsExactly("*.xz", "drafts");
    }

    @Test
    void whatTheUserNamesIsSeenWhereverItLies() {
        Sample sample = Sample.copy("ivxv-observer", folder.resolve(".cache"));
        Reports.assertVerdict(count().build().verify(sample.files()), Verdict.VERIFIED);
        Reports.assertVerdict(count().build().verify(List.of(folder, sample.root())), Verdict.VERIFIED);
    }

    @Test
    void theVerdictNamesItsSubjectAndSaysWhetherItIsTied() {
        Sample sample = observer();
        String hash = Digest.of(sample.bytes(TALLY)).hex();
        Report report = sample.verify(count());
        assertThat(report.subject())
                .map(file -> file.path() + " " + file.sha256().orElseThrow())
                .containsExactly(TALLY + " " + hash);
        assertThat(report.headline().render(Locale.ENGLISH)).contains("not yet tied to the real election");

        Report pinned = sample.verify(count().expectResult(hash));
        Reports.assertVerdict(pinned, Verdict.VERIFIED);
        assertThat(pinned.headline().render(Locale.ENGLISH)).doesNotContain("not yet tied");

        Report other = sample.verify(count().expectResult("0".repeat(64)));
        Reports.assertVerdict(other, Verdict.FAILED);
        assertThat(other.headline().render(Locale.ENGLISH))
                .startsWith("This is not the election that you expected.")
                .doesNotContain("contradicts");
    }

    @ParameterizedTest
    @CsvSource({"egk-chain, /tally.json", "verificatum-mix, /Plaintexts.bt"})
    void aDamagedResultIsNoOtherThanThePinnedOne(String election, String file) {
        Sample sample = Sample.copy(election, folder);
        Verifier.Builder pin =
                Verifier.builder().expectResult(Digest.of(sample.bytes(file)).hex());
        sample.edit(file, bytes -> Arrays.copyOf(bytes, 100));
        Reports.assertVerdict(sample.verify(pin), Verdict.UNREADABLE, "are unreadable or missing");
    }

    @ParameterizedTest
    @CsvSource({"false, FAILED", "true, UNREADABLE"})
    void aGapBeforeTheResultExcusesOnlyAPinThatIsLeftOver(boolean isResultPinned, Verdict due) {
        Sample sample = observer();
        Verifier.Builder pins = Verifier.builder().expectResult("0".repeat(64));
        if (isResultPinned) {
            pins.expectResult(Digest.of(sample.bytes(TALLY)).hex());
        }
        Reports.assertVerdict(sample.verify(pins), due);
    }

    @Test
    void aSystemThatIsToldFromDamagedFilesContradictsNoPin() {
        Sample sample =
                Sample.copy("electionguard-town", folder).edit("context.json", json -> Arrays.copyOf(json, 400));
        Reports.assertVerdict(
                sample.verify(Verifier.builder().expectSystem("electionguard")), Verdict.UNREADABLE, "look like those");
    }

    @Test
    void filesOfTwoSystemsContradictNoPin() {
        Sample sample = Sample.copy("electionguard-town", folder)
                .add(
                        "protInfo.xml",
                        Sample.read(Sample.original("verificatum-mix").resolve("protInfo.xml")));
        Reports.assertVerdict(sample.verify(Verifier.builder().expectSystem("electionguard")), Verdict.UNREADABLE);
    }

    @Test
    void aDamagedArchiveMayHoldThePinnedResult() {
        Sample sample = Sample.copy("verificatum-mix", folder).add("b.zip", "cut");
        Reports.assertVerdict(
                sample.verify(Verifier.builder().expectResult("0".repeat(64))), Verdict.UNREADABLE, "or missing");
    }

    @Test
    void aResultThatWasNotRecountedForLackOfAProofIsNoOtherThanThePinnedOne() {
        Sample sample = Sample.copy("verificatum-mix", folder).remove("/DecrFactReply01.bt");
        Reports.assertVerdict(
                sample.verify(Verifier.builder().expectResult("0".repeat(64))), Verdict.UNREADABLE, "or missing");
    }

    @ParameterizedTest
    @ValueSource(ints = {-20, 1})
    void aDamagedKeyIsNoOtherThanThePinnedOne(int more) {
        Sample sample = Sample.copy("verificatum-mix", folder);
        String key = "/FullPublicKey.bt";
        Verifier.Builder pin =
                Verifier.builder().expectKey(Digest.of(sample.bytes(key)).hex());
        sample.edit(key, bytes -> Arrays.copyOf(bytes, bytes.length + more));
        Reports.assertVerdict(sample.verify(pin), Verdict.UNREADABLE);
    }

    @Test
    void aResultThatWasNotRecountedCannotBePinned() {
        Sample sample = observer();
        Verifier.Builder narrowed = Verifier.builder().only(List.of(Stage.DECRYPTION));
        assertThat(sample.verify(narrowed).subject()).isEmpty();
        Reports.assertVerdict(
                sample.verify(
                        narrowed.expectResult(Digest.of(sample.bytes(TALLY)).hex())),
                Verdict.UNREADABLE,
                "recounted no result");
        Reports.assertVerdict(
                sample.verify(
                        count().expectResult(Digest.of(sample.bytes(".plain")).hex())),
                Verdict.UNREADABLE,
                "not a file whose result");
    }

    @Test
    void aFileThatGrowsDuringTheRunIsAnError() {
        Sample sample = observer();
        Path proofs = sample.path("KOV-proof");
        Report report = count().build()
                .verify(
                        List.of(folder),
                        progress -> Sample.parsing(() -> Files.writeString(proofs, "\n", StandardOpenOption.APPEND)),
                        () -> false);
        Reports.assertVerdict(report, Verdict.ERROR, "changed while");
    }

    @Test
    void noNameTellsWhoVotedOrWhen() {
        byte[] vote = Zips.unpack(Delivery.of("ivxv-full").get("RK_LIFTED.votes.zip")).entrySet().stream()
                .filter(entry -> entry.getKey().endsWith(".bdoc"))
                .findFirst()
                .orElseThrow()
                .getValue();
        Sample sample = Sample.copy("ivxv-observer", folder.resolve("MÄNNIK 47101010033"))
                .add("votes_47101010033_12-34.bdoc", vote)
                .add("20260601120000000+0300.txt", "x")
                .add("a/" + HASH, "named by a hash");
        Report report = count().build().verify(List.of(folder));
        Reports.assertVerdict(report, Verdict.VERIFIED);
        assertThat(report.ignored()).contains("[personal-1]/[personal-3].bdoc", "[personal-1]/a/" + HASH);

        sample.remove(HASH)
                .add("vote%2047101010033.txt", "x")
                .add("4710101003320260601120000000.txt", "x")
                .add("47101010033.rar", "x")
                .add("47101010033/choices.json", "{");
        assertThat(Reports.words(count().build().verify(List.of(sample.root()))))
                .contains("[personal-")
                .doesNotContain("47101010033", "MÄNNIK", "12-34", "20260601120000000");
        assertThat(Reports.words(sample.verify(count().showPersonalData(true)))).contains("47101010033.rar");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tally\ufe0f",
                "tal\u034fly",
                "taIIy",
                "t\u00e4lly",
                "tally\u3164",
                "t\u0430l\u04cfy",
                "\u202eyllat",
                "ta\u01c1y",
                "tal\u00d5ly"
            })
    void nothingElseLooksLikeTheResult(String ending) {
        Sample sample = observer();
        sample.add("a.zip", Zips.pack(Map.of("TEST_KOV_question-1." + ending, lookAlike(sample))));
        Reports.assertVerdict(sample.verify(count()), Verdict.INCOMPLETE, "is named like the result");
    }

    @Test
    void anExportMayLieUnpackedBesideItselfAndHoldsNoResult() {
        Sample sample = Sample.copy("ivxv-full", folder);
        Zips.unpack(sample.bytes("votes.zip")).forEach(sample::add);
        Report report = sample.verify(count());
        Reports.assertVerdict(report, Verdict.VERIFIED);
        assertThat(report.ignored()).contains("votes/");

        sample.zip("votes.zip", files -> files.put("RK_LIFTED.question-1.tally", FINDER));
        assertThat(Reports.labels(sample.verify(count()))).contains(" audit.result.namesake");
    }

    @Test
    void aPinnedResultDoesNotVouchForAnotherOfItsName() {
        Sample sample = Sample.copy("verificatum-mix", folder.resolve("a"));
        Sample.copy("decryption-modp", folder.resolve("b"));
        Verifier verifier = Verifier.builder()
                .expectResult(Digest.of(sample.bytes("/Plaintexts.bt")).hex())
                .build();
        Reports.assertVerdict(
                verifier.verify(List.of(folder)),
                Verdict.INCOMPLETE,
                "another result, under the name",
                "not compared with a published hash: 1");
    }

    @Test
    void aForeignNameIsNoNamesakeAndATallyWithinAnotherFileIsATally() {
        Sample sample =
                Sample.copy("egk-chain", folder).add("протокол1.json", "[]").add("Πρακτικό 1.json", "[]");
        Reports.assertVerdict(sample.verify(), Verdict.VERIFIED);
        sample.json("constants.json", constants -> constants.setAll(sample.json("/tally.json")))
                .move("constants.json", "results.json");
        Reports.assertVerdict(sample.verify(), Verdict.UNREADABLE);
    }

    @Test
    void aSecondDownloadOfPlaintextsMustBeACopy() {
        Sample sample = Sample.copy("decryption-modp", folder);
        Reports.assertVerdict(
                sample.add("Plaintexts (1).bt", sample.bytes("/Plaintexts.bt")).verify(), Verdict.VERIFIED);
        Reports.assertVerdict(sample.flip("(1).bt", 1).verify(), Verdict.INCOMPLETE);
    }

    @Test
    void twoSessionsMayLieInArchivesSideBySide() {
        for (String name : List.of("verificatum-mix", "decryption-modp")) {
            Sample.parsing(() -> Files.write(folder.resolve(name + ".zip"), Zips.pack(Delivery.of(name))));
        }
        Reports.assertVerdict(Verifier.builder().build().verify(List.of(folder)), Verdict.VERIFIED);
    }

    @ParameterizedTest
    @ValueSource(ints = {257, 329, 345})
    void aBeleniosArchiveHasOnlyHeadersThatEveryTarReadsAlike(int at) {
        Sample sample = Sample.copy("belenios-small", folder).edit(".bel", bel -> Tars.withByte(bel, at, 'x'));
        Reports.assertVerdict(sample.verify(), Verdict.UNREADABLE);
    }

    @ParameterizedTest
    @CsvSource({"notes.txt, VERIFIED", TALLY + ", UNREADABLE", "c:inner.tgz, UNREADABLE", "a.zip, UNREADABLE"})
    void noResultLiesWhereAStreamLosesItsPlace(String stray, Verdict verdict) {
        Sample sample = observer();
        byte[] inner = Tars.gzip(Tars.pack(Map.of(TALLY, sample.bytes(TALLY)), false));
        Map<String, byte[]> hidden = new TreeMap<>(Map.of("A", XZ, stray, XZ));
        sample.add("a.zip", Zips.pack(Map.of("inner.tgz", inner)))
                .add("b.zip", Zips.storedWithDescriptor(".a", Zips.pack(hidden)));
        Reports.assertVerdict(sample.verify(count()), verdict);
    }

    /** The first CRC is a header's signature. An entry named {@code mimetype} is stored. */
    @ParameterizedTest
    @CsvSource({"0x04034b50, UNREADABLE", "0x04034b51, VERIFIED"})
    void aStreamAlsoLosesItsPlaceInADescriptor(int crc, Verdict verdict) {
        Map<String, byte[]> entries = new LinkedHashMap<>();
        entries.put(".a", Zips.withCrc(new byte[0x2000], crc));
        entries.put("mimetype", Zips.pack(Map.of(TALLY, XZ)));
        byte[] inner = Zips.pack(entries);
        Reports.assertVerdict(observer().add("b.zip", inner).verify(count().ignore("mimetype")), verdict);
    }

    @Test
    void aLaterStageTakesNoSessionsResultOutOfTheSubject() {
        Sample sample = Sample.copy("precomputed", folder).add("nizkp/Plaintexts.bt", "junk");
        Verifier.Builder shuffle = Verifier.builder().only(List.of(Stage.SHUFFLE));
        assertThat(sample.verify(shuffle).subject()).isNotEmpty();
        sample.add("nizkp/ShuffIedCiphertexts.bt", "forged");
        Reports.assertVerdict(sample.verify(shuffle), Verdict.INCOMPLETE, "is named like the result");
    }

    @Test
    void aLastListBesideAnOutputIsASubjectToo() {
        Sample.copy("precomputed", folder.resolve("a"));
        Sample mix = Sample.copy("verificatum-mix", folder.resolve("b"));
        mix.add("ShuffledCiphertexts.bt", mix.bytes("/Ciphertexts02.bt"));
        Report report = Verifier.builder().only(List.of(Stage.SHUFFLE)).build().verify(List.of(folder));
        Reports.assertVerdict(report, Verdict.VERIFIED);
        assertThat(report.subject()).anyMatch(file -> file.path().equals("b/ShuffledCiphertexts.bt"));
    }

    @Test
    void onlyASessionsPlaintextsHaveCopiesOfThatName() {
        Sample sample = Sample.copy("precomputed", folder);
        byte[] output = sample.bytes("ShuffledCiphertexts.bt");
        Reports.assertVerdict(sample.add("ShuffledCiphertexts (1).bt", output).verify(), Verdict.VERIFIED);
        assertThat(Reports.labels(sample.add("Plaintexts (1).bt", output).verify()))
                .contains("setup verificatum.stray");
    }

    @ParameterizedTest
    @CsvSource({"web, VERIFIED", "\\udc00, UNREADABLE"})
    void aFileWhoseKeysAreHiddenIsNoMereNamesake(String format, Verdict verdict) {
        Sample sample = Sample.copy("egk-chain", folder);
        sample.add("site/manifest.json", "{\"format\":\"" + format + "\",\"icons\":[]}");
        Reports.assertVerdict(sample.verify(Verifier.builder().only(List.of(Stage.SETUP))), verdict);
    }

    @Test
    void aLongStrayNameIsJudgedWhateverItsMethod() {
        String name = "./".repeat(600) + TALLY;
        byte[] stray = Zips.pack(new TreeMap<>(Map.of("!", XZ, name, XZ)));
        // The method's high byte stands 21 bytes before the name.
        stray[new String(stray, ISO_8859_1).indexOf(name) - 21] = 1;
        Sample sample = observer().add("b.zip", Zips.storedWithDescriptor(".a", stray));
        assertThat(Reports.labels(sample.verify(count()))).contains(" evidence.zip.stray");
    }

    @Test
    void aStrayHeaderIsNoLinkAndHidesBehindNoDriveLetters() {
        byte[] link = Zips.pack(new TreeMap<>(Map.of("A", XZ, "b".repeat(9), XZ)));
        int name = new String(link, ISO_8859_1).indexOf("b".repeat(9));
        // The end of the name becomes an extra field.
        System.arraycopy(new byte[] {1, 0, 8, 0, 'b', 0x78, 0x6c, 4, 0}, 0, link, name - 4, 9);
        byte[] drives = Zips.pack(new TreeMap<>(Map.of("A", XZ, "c:".repeat(9000) + TALLY, XZ)));
        Sample sample = observer();
        for (byte[] hidden : List.of(link, drives)) {
            Reports.assertVerdict(
                    sample.add("b.zip", Zips.storedWithDescriptor(".a", hidden)).verify(count()),
                    Verdict.UNREADABLE,
                    "Unpack");
        }
    }

    @Test
    void aFileOfSecretsIsStillJudgedByItsName() {
        Sample sample = Sample.copy("egk-chain", folder).add("privInfo.xml", "<private/>");
        Reports.assertVerdict(sample.verify(), Verdict.VERIFIED);
        sample.add("old/privInfo.xml", Sample.read(sample.root().resolve("tally.json")));
        Reports.assertVerdict(sample.verify(), Verdict.INCOMPLETE, "is named like the result");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void anArchiveMayKeepTheQueryOfItsAddressInItsName() {
        Sample saved = Sample.copy("belenios-small", folder);
        byte[] zip = Zips.pack(Map.of("poll.bel", saved.bytes(".bel")));
        Reports.assertVerdict(
                saved.remove(".bel")
                        .add("poll.zip?dl=1", zip)
                        .add("wget-log", "saved")
                        .verify(),
                Verdict.VERIFIED);
    }

    @ParameterizedTest
    @CsvSource({"libfoo.z.1, INCOMPLETE", "poll.tar.bak, UNREADABLE"})
    void aCopysSuffixExcusesNoOtherFormat(String name, Verdict due) {
        Sample sample = Sample.copy("belenios-small", folder);
        sample.add(name, Zips.pack(Map.of("poll.bel", sample.bytes(".bel"))));
        Reports.assertVerdict(sample.verify(), due);
    }

    @ParameterizedTest
    @CsvSource({
        "TEST_KOV-revocation-report.csv, VERIFIED",
        "Official_results-revocation-report.csv, INCOMPLETE",
        "x-ivoterlist.json, VERIFIED",
        "Official results        -ivoterlist.json, INCOMPLETE"
    })
    void aCompanionHasANameThatTheToolsWrite(String name, Verdict due) {
        Reports.assertVerdict(renamed(observer(), "cache.dat").add(name, "{}").verify(count()), due);
    }

    @ParameterizedTest
    @CsvSource({
        "My election\\invalid_votes.txt, VERIFIED",
        "Official results        \\invalid_votes.txt, INCOMPLETE",
        "old notes.pdf:Zone.Identifier, VERIFIED",
        "results________.txt:Zone.Identifier, INCOMPLETE",
        "tally (1) - Copy.json:Zone.Identifier, VERIFIED",
        "Official results        :Zone.Identifier, INCOMPLETE"
    })
    void noNameOfACompanionOrOfLitterIsPadded(String name, Verdict due) {
        Sample sample = renamed(observer(), "my cache.dat");
        byte[] zip = Zips.pack(
                Map.of(name, "[ZoneTransfer]\nZoneId=3".getBytes(UTF_8), "choices.json", sample.bytes("choices.json")));
        Reports.assertVerdict(sample.add("a.zip", zip).verify(count()), due);
    }

    /** The folder's letter gives the entry a PAX path. Its own header follows that record's two blocks. */
    @ParameterizedTest
    @CsvSource({"i, VERIFIED", "_, INCOMPLETE", "x, INCOMPLETE", "\\, UNREADABLE"})
    void norHasItAnotherShortName(char firstLetter, Verdict due) {
        byte[] tar = Tars.pack(Map.of("\u00e4/invalid_votes.txt", "none".getBytes(UTF_8)), false);
        byte[] entry = Arrays.copyOfRange(tar, 1024, tar.length);
        byte[] changed = joined(
                Arrays.copyOf(tar, 1024),
                Tars.withByte(entry, new String(entry, ISO_8859_1).indexOf("invalid"), firstLetter));
        Sample sample = renamed(observer(), "cache.dat");
        byte[] evidence = Tars.pack(Map.of("choices.json", sample.bytes("choices.json")), false);
        Reports.assertVerdict(
                sample.add("a.tar", joined(Arrays.copyOf(changed, 2048), evidence))
                        .verify(count()),
                due);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theTargetOfANamedLinkIsGuardedThoughItIsNotGiven() throws IOException {
        Sample sample = observer();
        sample.add("a.zip", Zips.pack(Map.of(".t", forged(sample))));
        link(sample.move(TALLY, ".t"), TALLY, ".t");
        try (Stream<Path> all = Files.list(sample.root())) {
            List<Path> shown = all.filter(path -> !path.endsWith(".t")).toList();
            assertThat(Reports.labels(count().build().verify(shown))).contains(" evidence.archive.meets-link");
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void soIsACopyOfTheResultAmongLitter() {
        Sample sample = observer();
        sample.add("a.zip", Zips.pack(Map.of(".t", forged(sample)))).add(".t", sample.bytes(TALLY));
        hardLink(sample, "__MACOSX/" + TALLY, ".t");
        assertThat(Reports.labels(sample.verify(count()))).contains(" evidence.archive.meets-link");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void andAnArchiveThatHoldsNoEvidence() {
        Sample sample = observer().add(".t", Zips.pack(Map.of("minutes.txt", new byte[1])));
        sample.add("a.zip", Zips.pack(Map.of(".t", Zips.pack(Map.of(TALLY, forged(sample))))));
        assertThat(Reports.labels(link(sample, "minutes.zip", ".t").verify(count())))
                .contains(" evidence.archive.meets-link");
    }

    @Test
    void litterWithLettersOutsideAsciiMayHaveQuestionMarksInItsShortName() {
        Sample sample = renamed(observer(), "cache.dat");
        Map<String, byte[]> entries = Map.of(
                "choices.json", sample.bytes("choices.json"),
                "\u03c8\u03ae\u03c6\u03bf\u03b9.txt:Zone.Identifier", "[ZoneTransfer]\nZoneId=3".getBytes(UTF_8));
        Reports.assertVerdict(sample.add("a.tar", Tars.pack(entries, false)).verify(count()), Verdict.VERIFIED);
    }

    @Test
    void aDotAboveAGivenPathHidesNothing() throws IOException {
        Sample sample = Sample.copy("belenios-small", folder.resolve(".store")).add("~$results.xz", XZ);
        Path note = Files.writeString(folder.resolve("README"), "See the store.");
        Report report = Verifier.builder().build().verify(List.of(sample.root(), note));
        assertThat(Reports.labels(report)).contains(" evidence.unopened");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"run.log.gz.0", "run.log.gz.2027-01-01", "run.log.gz.bak", "run.log.gz.part", "run.log.gz.sent"})
    void aGzippedLogMayHaveACopysSuffix(String name) {
        Sample sample = Sample.copy("belenios-small", folder).add(name, Tars.gzip("started".getBytes(UTF_8)));
        Reports.assertVerdict(sample.verify(), Verdict.VERIFIED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"e.tgz.bak", "e.tgz.part"})
    void aGzipFileThatIsNamedAsACopyOfEvidenceMustBeOne(String name) {
        Sample sample = Sample.copy("belenios-small", folder);
        byte[] packed = Tars.gzip(Tars.pack(Map.of("poll.bel", sample.bytes(".bel")), false));
        sample.remove(".bel").add("e.tgz", packed).add(name, Tars.gzip("other".getBytes(UTF_8)));
        assertThat(Reports.labels(sample.verify())).contains(" audit.replacement");
    }

    @ParameterizedTest
    @CsvSource({
        "tar, e.tar.gz, tmpa1b2, VERIFIED",
        "tar, e.tar(1).gz, e.tar, VERIFIED",
        "tar, e.tar, e.tar, VERIFIED",
        "tar, e.tar - Copy.gz, tmp.Xa81bQ7c0d, VERIFIED",
        "tar, e.tar.gz, e.tar.gz.part, VERIFIED",
        "tar, tmp.Xa81bQ7c0d.gz, e.tar, INCOMPLETE",
        "tar, minutes.gz.pdf.gz, e.tar, INCOMPLETE",
        "tar, e.tar.gz, notes.txt.1, INCOMPLETE",
        "tar, e.tar.gz, notes.txt.gz, INCOMPLETE",
        "gz, tally.json.gz.gz, notes.txt.gz, INCOMPLETE",
        "tar, notes.txt.tar, notes.txt, INCOMPLETE",
        "tar, LICENSE.gz, e.tar, INCOMPLETE",
        "tar, e.tar.gz, notes.txt, INCOMPLETE",
        "tar, e.tar.gz, .e.tar, INCOMPLETE",
        "zip, e.zip.gz, export.zip, VERIFIED",
        "zip, LICENSE.gz, e.zip, INCOMPLETE",
        "zip, e.zip.gz, LICENSE, INCOMPLETE",
        "json, tally.json.gz, tally.json, VERIFIED",
        "json, tally.json.gz, LICENSE, INCOMPLETE"
    })
    void aGzippedResultCanBeFoundUnderEachOfItsNames(String form, String name, String inHeader, Verdict due)
            throws IOException {
        Sample sample = Sample.copy("egk-chain", folder);
        byte[] tally = sample.bytes("/tally.json");
        byte[] content = switch (form) {
            case "tar" -> Tars.pack(Map.of("tally.json", tally), false);
            case "zip" -> Zips.stored(Map.of("tally.json", tally));
            case "gz" -> Tars.gzip(tally);
            default -> tally;
        };
        sample.remove("/tally.json").add(name, gzipNamed(inHeader, content)).add("result.json", "{}");
        Reports.assertVerdict(sample.verify(), due);
    }

    @ParameterizedTest
    @CsvSource({"other.bel, VERIFIED", ".other.bel, INCOMPLETE"})
    void aGzippedResultMayHaveTwoUsualNames(String inHeader, Verdict due) {
        Sample sample = Sample.copy("belenios-small", folder);
        byte[] packed = gzipNamed(inHeader, sample.bytes(".bel"));
        Reports.assertVerdict(
                sample.remove(".bel")
                        .add("poll.bel.gz", packed)
                        .add("README", "x")
                        .verify(),
                due);
    }

    @Test
    void noEntryBesideAGzippedTarHasItsName() {
        Sample sample = Sample.copy("belenios-small", folder);
        byte[] packed = Tars.gzip(Tars.pack(Map.of("poll.bel", sample.bytes(".bel")), false));
        byte[] other = Tars.pack(Map.of("result.json", FINDER), false);
        sample.remove(".bel").add("o.zip", Zips.pack(Map.of("e.tar.gz", packed, "e.tar", other)));
        assertThat(Reports.labels(sample.verify())).contains(" audit.replacement");
    }

    @Test
    void noEvidenceIsNamedAsAStandInIs() {
        Report report = observer()
                .move("choices.json", "[personal-1].bdoc/choices.json")
                .verify(count());
        Reports.assertVerdict(report, Verdict.INCOMPLETE, "a name which it withholds");
    }

    @ParameterizedTest
    @CsvSource({
        "[personal-1].json, INCOMPLETE",
        "result\\u200b.json, INCOMPLETE",
        "a\u2026bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb.json, INCOMPLETE",
        "and so on\u2026.json, VERIFIED"
    })
    void noOtherFileIsNamedAsAReportShowsOne(String name, Verdict due) {
        Reports.assertVerdict(
                observer().add("a.zip", Zips.pack(Map.of(name, FINDER))).verify(count()), due);
    }

    @ParameterizedTest
    @CsvSource({
        "' final.json', final.json, INCOMPLETE",
        "fin\u034fal.json, final.json, INCOMPLETE",
        "38001085718.json, [Personal-1].json, INCOMPLETE",
        "\u0438\u0442\u043e\u0433\u0438.json, \u0437\u0430\u043c\u0435\u0442\u043a\u0438.json, VERIFIED"
    })
    void noFileIsNamedLikeAFurtherCopyAndTheUsualOneComesFirst(String copy, String other, Verdict due) {
        Sample sample = Sample.copy("egk-chain", folder);
        byte[] longer = joined(sample.bytes("/tally.json"), " ".getBytes(UTF_8));
        Report report = sample.add("0.tar", Tars.pack(Map.of(copy, longer, other, FINDER), true))
                .verify();
        Reports.assertVerdict(report, due);
        assertThat(report.subject().getFirst().path()).isEqualTo("tally.json");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\u041a\u043e\u043f\u0438\u044f tally.json", "\u7d50\u679c.json"})
    void aTrueCopyMayHaveANameInAnyScript(String name) {
        Sample sample = Sample.copy("egk-chain", folder);
        Reports.assertVerdict(
                sample.add("0.tar", Tars.pack(Map.of(name, sample.bytes("/tally.json")), true))
                        .verify(),
                Verdict.VERIFIED);
    }

    @Test
    void norIsAStrayHeader() {
        byte[] stray = Zips.pack(new TreeMap<>(Map.of("A", XZ, "[personal-1].json", XZ)));
        Report report =
                observer().add("b.zip", Zips.storedWithDescriptor(".a", stray)).verify(count());
        Reports.assertVerdict(report, Verdict.UNREADABLE, "as a stream");
    }

    @Test
    void aFileOnDiskIsNotEither() {
        Reports.assertVerdict(observer().add("[personal-1].json", "x").verify(count()), Verdict.INCOMPLETE);
    }

    @Test
    void noGuessAtACodePageGivesTheNameOfACopy() {
        Sample sample = observer();
        sample.add("rec/my-result.json", sample.bytes(TALLY))
                .add("a.zip", Zips.pack(Map.of("final/my\u0298result.json", FINDER)));
        Reports.assertVerdict(sample.verify(count()), Verdict.INCOMPLETE, "is named like the result");
    }

    @Test
    void theTarThatGunzipWritesIsGuarded() {
        Sample sample = Sample.copy("belenios-small", folder);
        byte[] packed = Tars.gzip(Tars.pack(Map.of("poll.bel", sample.bytes(".bel")), false));
        sample.remove(".bel").add("e.tar.gz", packed).add("x.zip", Zips.pack(Map.of(".h/e.tar", FINDER)));
        assertThat(Reports.labels(sample.verify())).contains(" audit.replacement");
    }

    @Test
    void whereUsualNamesFormAPatternNoOtherFileHasOne() {
        Sample sample = Sample.copy("belenios-small", folder).move(".bel", "cache.bel");
        sample.add("poll.bel", Tars.pack(Map.of("winner", FINDER), false));
        Reports.assertVerdict(sample.verify(), Verdict.INCOMPLETE, "is named like the result");
        sample.remove("poll.bel").add("lost+found/poll.bel", "winner: 9999");
        Reports.assertVerdict(sample.verify(), Verdict.INCOMPLETE, "is named like the result");
        byte[] stray = Zips.pack(new TreeMap<>(Map.of("A", XZ, "poll.bel", XZ)));
        sample.remove("poll.bel").add("b.zip", Zips.storedWithDescriptor(".a", stray));
        Reports.assertVerdict(sample.verify(), Verdict.UNREADABLE, "as a stream");
    }

    @Test
    void aStrayHeaderIsAStrangerBesideARenamedResult() {
        Sample sample = observer();
        byte[] inner = Zips.pack(new TreeMap<>(Map.of(".a", FINDER, "choices.json", sample.bytes("choices.json"))));
        sample.add("b.zip", Zips.storedWithDescriptor("inner.zip", inner));
        Reports.assertVerdict(sample.verify(count()), Verdict.VERIFIED);
        Reports.assertVerdict(renamed(sample, "cache.dat").verify(count()), Verdict.INCOMPLETE, "unusual name");
    }

    /** Comparing each header with each copy takes minutes. */
    @Test
    @Timeout(60)
    void strayHeadersAndCopiesOfTheResultCostLinearTime() {
        Sample sample = Sample.copy("belenios-rf-one", folder);
        Map<String, byte[]> copies = new TreeMap<>();
        byte[] result = sample.bytes("result.json");
        IntStream.range(0, 20_000).forEach(i -> copies.put(Integer.toString(i, 36) + "x.json", result));
        String header = "PK\3\4" + "\0".repeat(22) + "\3\0\0\0abc";
        byte[] strays = ("PK\7\10" + "\1".repeat(12) + header.repeat(150_000)).getBytes(ISO_8859_1);
        sample.add("a.zip", Zips.pack(copies)).add("b.zip", Zips.storedWithDescriptor(".a", strays));
        Reports.assertVerdict(sample.verify(), Verdict.VERIFIED);
    }

    @Test
    void noStrayHeaderHasTheUsualNameOfARenamedResult() {
        byte[] stray = Zips.pack(new TreeMap<>(Map.of("A", XZ, TALLY, XZ)));
        Sample sample = renamed(observer(), "count.json").add("b.zip", Zips.storedWithDescriptor(".a", stray));
        assertThat(Reports.labels(sample.verify(count()))).contains(" evidence.zip.stray");
    }
}
