package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipEncodingHelper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Tars;
import org.scrutineer.testing.Zips;

class TarArchiveTest {
    private static final Map<String, byte[]> FILES =
            new TreeMap<>(Map.of("a", new byte[700], "b/" + "õ".repeat(90), "text".getBytes(UTF_8)));

    @TempDir
    Path folder;

    /** The paths and the problems of a package that is this one file. */
    private List<String> read(byte[] archive) throws IOException {
        return read("t", archive);
    }

    private List<String> read(String name, byte[] archive) throws IOException {
        try (Scratch scratch = new Scratch()) {
            Evidence evidence = new Evidence(
                    List.of(Files.write(folder.resolve(name), archive)), Evidence.Policy.PLAIN, scratch, () -> {});
            return Stream.of(
                            evidence.files().stream()
                                    .map(file ->
                                            file.path() + " " + file.sha256().hex()),
                            evidence.otherThan(Set.of()).stream()
                                    .filter(item -> item.kind() == Unchecked.Kind.LINK)
                                    .map(item -> "passed over " + item.path()),
                            evidence.clashes().stream().map(clash -> "clash " + clash.second()),
                            evidence.problems().stream()
                                    .map(problem -> problem.reason().key()))
                    .flatMap(lines -> lines)
                    .toList();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void readsLongNamesAndFollowsNoLink(boolean gnu) throws IOException {
        TarArchiveEntry link = new TarArchiveEntry("link", TarArchiveEntry.LF_SYMLINK);
        link.setLinkName(Files.writeString(folder.resolve("outside"), "secret").toString());
        List<String> expected = new ArrayList<>();
        FILES.forEach((name, content) ->
                expected.add("t/" + name + " " + Digest.of(content).hex()));
        expected.add("passed over t/link");
        assertThat(read(Tars.gzip(Tars.pack(FILES, gnu, link, new TarArchiveEntry("folder/")))))
                .isEqualTo(expected);
    }

    @Test
    void aNameThatLeadsUpwardsIsRefused() throws IOException {
        assertThat(read(Tars.pack(Map.of("../../up", new byte[1]), false))).containsExactly("evidence.archive.name");
        assertThat(folder.resolveSibling("up")).doesNotExist();
    }

    /** Commons Compress would tidy the name. */
    private static byte[] rawlyNamed(char type, String name) {
        byte[] header = entry(type, "x", "");
        for (int i = 0; i < name.length(); i++) {
            header = Tars.withByte(header, i, name.charAt(i));
        }
        return header;
    }

    @ParameterizedTest
    @ValueSource(strings = {"c:a", "x/../a", "/a", "?/a"})
    void aShortNameStaysInsideIfAProgramMayUseIt(String shortName) throws IOException {
        byte[] named = joined(rawlyNamed('0', shortName), new byte[1024]);
        assertThat(read(joined(entry('x', "x", "9 path=b\n"), named)))
                .singleElement()
                .asString()
                .startsWith("t/b ");
        assertThat(read(joined(entry('x', "x", "12 comment=\n9 path=b\n"), named)))
                .containsExactly("evidence.tar.unusual");
    }

    @Test
    void theTopFolderMayBeNamedByASlash() throws IOException {
        byte[] tar = joined(entry('0', "a", "honest"), new byte[1024]);
        assertThat(read(joined(rawlyNamed('5', "/"), tar))).isEqualTo(read(tar));
    }

    @Test
    void noPartOfANameIsOnlyTags() throws IOException {
        String raw = new String("b/\udb40\udc02".getBytes(UTF_8), ISO_8859_1);
        assertThat(read(joined(rawlyNamed('0', raw), new byte[1024]))).containsExactly("evidence.archive.name");
    }

    @Test
    void eachFolderKeepsItsShortName() throws IOException {
        byte[] top = entry('L', "L", "./");
        byte[] tar =
                joined(entry('0', "a", "honest"), top, rawlyNamed('5', "a"), top, rawlyNamed('5', "b"), new byte[1024]);
        assertThat(read(tar)).anyMatch(line -> line.startsWith("clash"));
    }

    @Test
    void aStrayByteHidesNoLetterOfAName() throws IOException {
        assertThat(read(joined(rawlyNamed('0', "r\u00e9s/\u00e9\u00c3\u00b5\u00ef\u00bf\u00bd"), new byte[1024])))
                .singleElement()
                .asString()
                .startsWith("t/rés/éõ\ufffd ");
    }

    @Test
    void aHardLinkIsNotFollowed() throws IOException {
        assertThat(read(joined(entry('1', "b", ""), new byte[1024]))).containsExactly("passed over t/b");
    }

    @Test
    void paddingIsZero() throws IOException {
        byte[] tar = joined(entry('0', "a", "honest"), new byte[2048]);
        for (int at : new int[] {600, 1024 + 600, tar.length - 1}) {
            assertThat(read(Sample.flipped(tar, tar.length - at))).containsExactly("evidence.archive.damaged");
        }
        assertThat(read(Arrays.copyOf(tar, 1024))).containsExactly("evidence.archive.damaged");
    }

    @Test
    void nothingIsPickedSilently() throws IOException {
        byte[] tar = Tars.pack(FILES, false);
        assertThat(read(Tars.pack(FILES, false, new TarArchiveEntry("./a")))).containsExactly("evidence.archive.twice");
        assertThat(read(ByteBuffer.allocate(2 * tar.length).put(tar).put(tar).array()))
                .containsExactly("evidence.archive.damaged");
        tar[1536] ^= 1;
        assertThat(read(tar)).containsExactly("evidence.archive.damaged");
    }

    @Test
    void aChangedOrCutArchiveGivesTheSameFilesOrNone() throws IOException {
        byte[] archive = Tars.gzip(Tars.pack(FILES, false));
        List<String> whole = read(archive);
        for (int at = 3; at < archive.length; at++) {
            for (byte[] damaged : List.of(Arrays.copyOf(archive, at), Sample.flipped(archive, archive.length - at))) {
                List<String> read = read(damaged);
                assertThat(read)
                        .as("at " + at)
                        .matches(lines ->
                                lines.equals(whole) || lines.stream().noneMatch(line -> line.startsWith("t/")));
            }
        }
    }

    @Test
    void aSizePastTheEndIsDamage() throws IOException {
        TarArchiveEntry huge = new TarArchiveEntry("huge");
        huge.setSize(1L << 40);
        byte[] header = new byte[512];
        huge.writeEntryHeader(header, ZipEncodingHelper.getZipEncoding("UTF-8"), true);

        assertThat(read(Tars.gzip(header))).containsExactly("evidence.archive.damaged");
    }

    @Test
    void paddingCountsAgainstTheAllowance() throws IOException {
        byte[] padded = Arrays.copyOf(Tars.pack(Map.of("a", new byte[1]), false), 100_000);
        EvidenceFile file = Evidence.file(Files.write(folder.resolve("t"), Tars.gzip(padded)));

        try (Scratch scratch = new Scratch()) {
            Unpacker unpacker = new Unpacker(scratch, new Census(), new UnpackingLimit(50_000, () -> {}));
            assertThatThrownBy(() -> unpacker.open(file, Packing.TAR))
                    .hasMessageContaining("evidence.archive.too-large");
        }
    }

    /** One entry as it is given, with no regard for what a packer would write. */
    private static byte[] entry(char type, String name, String content) {
        TarArchiveEntry entry = new TarArchiveEntry(name, (byte) type);
        entry.setSize(content.length());
        byte[] header = new byte[512];
        entry.writeEntryHeader(header);
        return joined(header, Arrays.copyOf(content.getBytes(ISO_8859_1), Math.ceilDiv(content.length(), 512) * 512));
    }

    private static byte[] joined(byte[]... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        Stream.of(parts).forEach(all::writeBytes);
        return all.toByteArray();
    }

    private static byte[] withMagic(byte[] entry, String magic) {
        byte[] changed = entry;
        for (int i = 0; i < magic.length(); i++) {
            changed = Tars.withByte(changed, 257 + i, magic.charAt(i));
        }
        return changed;
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 108, 116, 136, 329, 337})
    void everyProgramCanReadEachNumber(int at) throws IOException {
        byte[] tar = joined(entry('0', "a", "honest"), new byte[1024]);
        assertThat(read(Tars.withByte(tar, at, '\0'))).containsExactly("evidence.tar.unusual");
        assertThat(read(Tars.withByte(tar, at, ' '))).isEqualTo(read(tar));
    }

    @ParameterizedTest
    @CsvSource({"MZ.txt, evidence.tar.unusual", "MA.txt, t.tar/MA.txt"})
    void theOldestFormDoesNotBeginAsAProgram(String name, String start) throws IOException {
        byte[] tar = joined(entry('0', name, "honest"), new byte[1024]);
        assertThat(read(tar)).singleElement().asString().startsWith("t/" + name);
        assertThat(read("t.tar", withMagic(tar, "\0".repeat(8))))
                .singleElement()
                .asString()
                .startsWith(start);
    }

    static Stream<Arguments> waysToHideASecondFile() {
        byte[] second = entry('0', "b", "forged");
        String hidden = new String(entry('0', "a", "forged"), ISO_8859_1);
        return Stream.of(
                Arguments.of("in a folder's size", entry('5', "d/", hidden)),
                Arguments.of("in a file that is named as a folder", entry('0', "d/", hidden)),
                Arguments.of("by a global path", joined(entry('g', "g", "9 path=a\n"), second)),
                Arguments.of("by two names", joined(entry('x', "x", "9 path=a\n"), entry('L', "L", "c"), second)),
                Arguments.of("by a repeated path", joined(entry('x', "x", "9 path=a\n9 path=c\n"), second)),
                Arguments.of("by a sparse file's name", joined(entry('x', "x", "21 GNU.sparse.name=a\n"), second)),
                Arguments.of(
                        "in what its short name makes a folder",
                        joined(entry('x', "x", "9 path=c\n"), entry('\0', "d/", hidden))),
                Arguments.of(
                        "by a name that is too long for some",
                        joined(entry('L', "L", "./".repeat(20_000) + "c"), second)),
                Arguments.of("by two sizes", joined(entry('x', "x", "9 size=0\n"), entry('0', "b", hidden))),
                Arguments.of("in a link's size", entry('1', "b", hidden)),
                Arguments.of("by a size with a sign", joined(entry('x', "x", "11 size=+0\n"), entry('0', "b", hidden))),
                Arguments.of(
                        "in the padding of a long name",
                        joined(
                                Arrays.copyOf(entry('L', "L", "c"), 512),
                                Arrays.copyOf("ca".getBytes(UTF_8), 512),
                                second)),
                Arguments.of(
                        "in the padding of PAX records",
                        joined(
                                Arrays.copyOf(entry('x', "x", "11 mtime=1\n"), 512),
                                Arrays.copyOf("11 mtime=1\n9 path=a\n".getBytes(UTF_8), 512),
                                second)),
                Arguments.of(
                        "by a size that passes a label",
                        joined(entry('x', "x", "9 size=0\n"), entry('V', "v", ""), entry('0', "b", hidden))),
                Arguments.of(
                        "by a key that ends the records",
                        joined(entry('x', "x", "18 LIBARCHIVE.\0=1\n9 path=c\n"), second)),
                Arguments.of("through a link's name in PAX", joined(entry('x', "x", "14 linkpath=a\n"), second)),
                Arguments.of("through one in GNU's header", joined(entry('K', "K", "a"), second)),
                Arguments.of(
                        "by a size that passes a ._ file",
                        joined(entry('x', "x", "9 size=0\n"), entry('0', "._b", ""), second)),
                Arguments.of(
                        "behind a long key",
                        joined(entry('x', "x", "618 LIBARCHIVE." + "k".repeat(600) + "=1\n"), second)),
                Arguments.of(
                        "behind a long record",
                        joined(entry('x', "x", "1000000 comment=" + "c".repeat(999_983) + "\n"), second)),
                Arguments.of("by a PAX name that is not UTF-8", joined(entry('x', "x", "9 path=\u00ed\n"), second)),
                Arguments.of("after labels", entry('V', "v", "")),
                Arguments.of("under a name that ends as a folder's", entry('0', "b/.", "forged")),
                Arguments.of("by a map of holes", Tars.withByte(withMagic(second, "ustar  \0"), 482, '\1')),
                Arguments.of("as an unknown type", entry('Z', "b", "forged")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("waysToHideASecondFile")
    void whatOtherProgramsWouldUnpackOtherwiseIsRefused(String way, byte[] entries) throws IOException {
        assertThat(read(joined(entry('0', "a", "honest"), entries, new byte[1024])))
                .as(way)
                .containsExactly("evidence.tar.unusual");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a\0\0\0\0\0\0coded", "\0", "\1a", "begin 644 a\n#86)C\n"})
    void theFirstHeaderBeginsWithANameAndZeros(String start) throws IOException {
        byte[] records = entry('x', "x", "11 mtime=1\n");
        for (int i = 0; i < start.length(); i++) {
            records = Tars.withByte(records, i, start.charAt(i));
        }
        assertThat(read(joined(records, entry('0', "a", "honest"), new byte[1024])))
                .containsExactly("evidence.tar.unusual");
        assertThat(read(joined(entry('0', "Icon\r", ""), records, entry('0', "a", "honest"), new byte[1024])))
                .contains("t/a " + Digest.of("honest".getBytes(UTF_8)).hex());
    }

    @Test
    void noLineEndsInALaterFieldBeforeAnyZero() throws IOException {
        byte[] full = entry('0', "begin 644 " + "a".repeat(90), "");
        assertThat(read(joined(full, new byte[1024])))
                .singleElement()
                .asString()
                .startsWith("t/begin");
        // The checksum's last byte may be a space, and the link's name follows the type.
        byte[] lines = Tars.withByte(full, 157, '\n');
        assertThat(read(joined(lines, new byte[1024]))).containsExactly("evidence.tar.unusual");
    }

    @Test
    void gzipMayHaveManyMembersAndNothingAfterThem() throws IOException {
        byte[] tar = Tars.pack(FILES, false);
        byte[][] members = new byte[20_000][];
        Arrays.fill(members, Tars.gzip(new byte[0]));
        members[0] = Tars.gzip(Arrays.copyOf(tar, 700));
        members[members.length - 1] = Tars.gzip(Arrays.copyOfRange(tar, 700, tar.length));
        assertThat(read(joined(members))).hasSize(2).isEqualTo(read(tar));
        assertThat(read(joined(Tars.gzip(tar), new byte[9000]))).isEqualTo(read(tar));
        byte[] last = members[members.length - 1];
        byte[] summed = joined(Arrays.copyOf(last, 10), new byte[2], Arrays.copyOfRange(last, 10, last.length));
        summed[3] = 2;
        assertThat(read(joined(members[0], summed))).containsExactly("evidence.archive.damaged");
        assertThat(read(joined(Tars.gzip(tar), new byte[9], Tars.gzip(tar))))
                .containsExactly("evidence.archive.damaged");
        assertThat(read(joined(Tars.gzip(tar), Zips.pack(FILES)))).containsExactly("evidence.archive.damaged");
    }

    @Test
    void aTextIsNoArchive() throws IOException {
        assertThat(read(("m".repeat(257) + "ustard".repeat(99)).getBytes(UTF_8)))
                .singleElement()
                .asString()
                .startsWith("t ");
    }

    @Test
    void aShortNameClashesUnlessItIsTheLongOneCut() throws IOException {
        assertThat(read(joined(
                        entry('0', "a", "honest"), entry('L', "L", ".c"), entry('0', "a", "forged"), new byte[1024])))
                .contains("clash t/.c");
        assertThat(read(Tars.pack(Map.of("a".repeat(100), new byte[1], "a".repeat(120), new byte[2]), true)))
                .hasSize(2)
                .noneMatch(line -> line.startsWith("clash"));
    }

    @Test
    void aHeaderHasOneNameAndPlainNumbers() throws IOException {
        byte[] gnu = joined(entry('0', "a", "honest"), new byte[1024]);
        gnu = Tars.withByte(Tars.withByte(Tars.withByte(gnu, 262, ' '), 263, ' '), 264, '\0');
        assertThat(read(gnu)).singleElement().asString().startsWith("t/a ");
        assertThat(read(Tars.withByte(gnu, 345, '1'))).containsExactly("evidence.tar.unusual");
        assertThat(new TarHeader(Tars.withByte(gnu, 124, '\n')).size()).isEmpty();
    }

    @Test
    void aLabelIsAnEmptyFile() throws IOException {
        byte[] label = entry('V', "label", "");
        for (int at = 124; at < 136; at++) {
            label = Tars.withByte(label, at, '\0');
        }
        byte[] rest = joined(entry('0', "a", "honest"), new byte[1024]);
        assertThat(read(joined(label, rest)))
                .hasSize(2)
                .contains("t/label " + Digest.of(new byte[0]).hex());
        assertThat(read(joined(entry('g', "g", "22 GNU.volume.label=a\n"), rest)))
                .isEqualTo(read(rest));
        assertThat(read(joined(entry('V', "label", "forged"), rest))).containsExactly("evidence.tar.unusual");
    }

    @Test
    void theOldestFormTellsAFolderByItsSlash() throws IOException {
        assertThat(read(joined(entry('\0', "d/", ""), entry('\0', "d/a", "honest"), new byte[1024])))
                .singleElement()
                .asString()
                .startsWith("t/d/a ");
    }

    @Test
    void aCutNameClashesWhereAProgramMayGiveUpOnTheLongOne() throws IOException {
        String name = "a".repeat(99);
        String path = "113 path=" + name + ".sig\n";
        Function<String, byte[]> with = records -> joined(
                entry('0', name, "honest"), entry('x', "x", records), entry('0', name, "forged"), new byte[1024]);
        assertThat(read(with.apply(path + "11 mtime=1\n"))).hasSize(2);
        assertThat(read(with.apply("13 comment=a\n" + path))).contains("clash t/" + name + ".sig");
    }

    static Stream<byte[]> entriesWithNoCertainPlace() throws IOException {
        return Stream.of(
                entry('0', "c\\.d/a", "forged"),
                rawlyNamed('0', "/tmp/a"),
                joined(entry('L', "L", "\0"), rawlyNamed('5', "b")));
    }

    @ParameterizedTest
    @MethodSource("entriesWithNoCertainPlace")
    void aNameIsRelativeAndHasNoBackslash(byte[] entries) throws IOException {
        assertThat(read(joined(entry('0', "a", "honest"), entries, new byte[1024])))
                .containsExactly("evidence.tar.name");
    }

    @ParameterizedTest
    @CsvSource({".c, false", "c, true"})
    void anEntryMayShowUnderItsShortName(String shortName, boolean mayShow) throws IOException {
        byte[] tar = joined(entry('x', "x", "11 path=.b\n"), entry('0', shortName, "forged"), new byte[1024]);
        try (Scratch scratch = new Scratch()) {
            Evidence evidence = new Evidence(
                    List.of(Files.write(folder.resolve("t"), tar)), Evidence.Policy.PLAIN, scratch, () -> {});
            assertThat(evidence.otherThan(Set.of()).stream().anyMatch(Unchecked::mayShow))
                    .isEqualTo(mayShow);
        }
    }
}
