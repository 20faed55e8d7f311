package org.scrutineer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.scrutineer.encoding.Der;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.system.zeus.Documents;
import org.scrutineer.testing.Bel;
import org.scrutineer.testing.Delivery;
import org.scrutineer.testing.Edits;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Tars;
import org.scrutineer.testing.Zips;

/** Just past each limit of docs/files.md comes a quick refusal that names it, in a process with a heap of 256 MB. */
@Tag("slow")
class LimitsTest {
    private static final String COUNT = "ivxv-2025";
    private static final String EXPORT = "combined-tools";
    private static final String MIX = "decryption-modp";
    private static final String BALLOTS = "same-p384-batchable";
    private static final int MB = 1 << 20;

    private static Process verifier;

    @TempDir
    Path folder;

    /** For each path on its input, prints a line with the verdict and the findings. */
    static final class Child {
        public static void main(String[] args) {
            Verifier verifier = Verifier.builder()
                    .testCertificates(true)
                    .only(EnumSet.complementOf(EnumSet.of(Stage.SHUFFLE)))
                    .build();
            new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(path -> {
                Report report = verifier.verify(List.of(Path.of(path)));
                System.out.println(report.findings().stream()
                        .map(finding ->
                                finding.severity() + ": " + finding.message().render(Locale.ENGLISH))
                        .collect(Collectors.joining(" ", report.verdict() + " ", ""))
                        .replace('\n', ' '));
            });
        }
    }

    @BeforeAll
    static void start() throws IOException {
        verifier = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+UseParallelGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Child.class.getName())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    @AfterAll
    static void stop() {
        verifier.destroyForcibly();
    }

    private static Arguments past(String limit, String election, String words, Consumer<Sample> change) {
        return Arguments.of(limit, election, words, change);
    }

    static Stream<Arguments> limits() {
        String json = "nests deeper than 32, or has a text over 65,536 characters or a number over 1,000 digits";
        String roomy = "a text over 67,108,864 characters or a number over 10,000 digits";
        String small = "one of its kind may have 1,048,576";
        return Stream.of(
                past("files", MIX, "over 100,000 files", s -> s.add("a.zip", Zips.pack(emptyFiles(100_001)))),
                past(
                        "all paths",
                        MIX,
                        "20,000,000 characters",
                        s -> s.add(
                                "a.zip",
                                Zips.pack(IntStream.range(0, 3400)
                                        .boxed()
                                        .collect(Collectors.toMap(i -> i + "õ".repeat(1000), i -> new byte[0]))))),
                past(
                        "a tally",
                        COUNT,
                        "more than 32 MB",
                        s -> s.replace(
                                "question-1.tally",
                                "\"bydistrict\" ?: ?\\{",
                                IntStream.range(0, 300_000)
                                        .mapToObj(i -> "\"" + i + "\":0,")
                                        .collect(Collectors.joining("", "$0\"z\":{", "\"y\":0},")))),
                past("folders", MIX, "deeper than 64", s -> s.add("a/".repeat(64) + "a", "")),
                past("archives", MIX, "deeper than 4", s -> s.add("a.zip", nested(5))),
                past(
                        "a path",
                        MIX,
                        "over 1,024 characters",
                        s -> s.add("a", Zips.pack(Map.of("a".repeat(1023), new byte[0])))),
                past("unpacked from ZIP", MIX, "out of all proportion", LimitsTest::claimGigabyte),
                past("unpacked from tar", MIX, "out of all proportion", s -> s.add("a.tar.gz", tarOfZeros(400))),
                past(
                        "a record",
                        "egk-chain",
                        "more than 32 MB",
                        s -> s.replace("eballot-h0.json", "\\{", "{\"a\":[" + "{},".repeat(530_000) + "0],")),
                past(
                        "a Belenios ballot",
                        "belenios-small",
                        "may have 4,194,304",
                        s -> Bel.change(s, bel -> bel.rewrite(6, ballot -> ballot + " ".repeat(4 * MB)))),
                past(
                        "a Belenios weight",
                        "belenios-small",
                        "2^63",
                        s -> Bel.change(
                                s, bel -> bel.rewrite(3, list -> list.replaceFirst(",\\d+", "," + "9".repeat(19))))),
                past(
                        "Belenios's trustees",
                        "belenios-small",
                        "1,000 trustees",
                        s -> Bel.change(
                                s,
                                bel -> bel.edit(
                                        2,
                                        root -> IntStream.range(0, 999)
                                                .forEach(i -> Edits.twice("/0").accept(root))))),
                past(
                        "Belenios's shuffles",
                        "belenios-shuffle",
                        "100 mixes",
                        s -> Bel.change(s, bel -> IntStream.range(0, 99).forEach(i -> bel.repeat(18, 19, 19)))),
                past(
                        "data that names other data",
                        "belenios-small",
                        "may have 4,096",
                        s -> Bel.change(s, bel -> bel.rewrite(4, names -> names + " ".repeat(4096)))),
                past(
                        "Zeus's text",
                        "zeus-short",
                        "too long",
                        s -> s.remove(".zip")
                                .add("a.zeus", "{\n015_votes: 06400001_" + "a".repeat(4 * MB + 1) + "}\n")),
                past(
                        "Zeus's candidates in all",
                        "zeus-short",
                        "4,194,304 characters in all",
                        s -> Documents.change(s, Edits.set("/candidates", Collections.nCopies(2, "a".repeat(3 * MB))))),
                past(
                        "Zeus's trustees",
                        "zeus-short",
                        "1,000 trustees",
                        s -> Documents.change(
                                s,
                                root -> IntStream.range(0, 1000)
                                        .forEach(i ->
                                                Edits.set("/trustees/" + i, 0).accept(root)))),
                past(
                        "Zeus's candidates",
                        "zeus-short",
                        "100,000 candidates",
                        s -> Documents.change(s, Edits.set("/candidates", Collections.nCopies(100_001, "a")))),
                past(
                        "Zeus's weights",
                        "zeus-short",
                        "2^31",
                        s -> Documents.change(
                                s,
                                root -> root.get("voters")
                                        .propertyStream()
                                        .toList()
                                        .forEach(voter -> Edits.set(
                                                        "/voters/" + voter.getKey(),
                                                        List.of(voter.getKey(), Integer.MAX_VALUE))
                                                .accept(root)))),
                past(
                        "Zeus's modulus",
                        "zeus-short",
                        "16,384 bits",
                        s -> Documents.change(s, Edits.set("/cryptosystem/0", BigInteger.ONE.shiftLeft(16_384)))),
                past(
                        "Zeus's depth",
                        "zeus-short",
                        "nests too deeply",
                        s -> s.remove(".zip").add("a.zeus", "{\n015_votes: " + "[\n".repeat(32))),
                past(
                        "Zeus's number",
                        "zeus-short",
                        "too long",
                        s -> s.remove(".zip").add("a.zeus", "{\n015_votes: 0420010" + "1".repeat(8193) + "}\n")),
                past(
                        "Zeus's mixes",
                        "zeus-short",
                        "100 mixes",
                        s -> s.remove(".zip").add("a.zeus", "{\"mixes\":[" + "{},".repeat(100) + "{}]}")),
                past(
                        "Zeus's rounds",
                        "zeus-short",
                        "4,096 rounds",
                        s -> s.remove(".zip")
                                .add(
                                        "a.zeus",
                                        "{\"mixes\":[{\"cipher_collections\":[" + "[],".repeat(4096) + "[]]}]}")),
                past("a key", COUNT, small, s -> pad(s, "pub.pem")),
                past("a certificate", COUNT, small, s -> pad(s, "sign.pem")),
                past("a signature", COUNT, "has 1,048,577 bytes", s -> pad(s, "tally.signature")),
                past("a protocol file", MIX, small, s -> pad(s, "protInfo.xml")),
                past(
                        "YAML",
                        EXPORT,
                        "at most 1 MB",
                        s -> inContainer(s, "processor.yaml.bdoc", "yaml", "\\z", "\n".repeat(MB))),
                past("JSON's depth", COUNT, json, s -> member(s, "-proof", "[".repeat(32) + "]".repeat(32))),
                past("a text", COUNT, json, s -> s.replace("-proof", "TEST_RK_2031", "a".repeat(65_537))),
                past("a number", COUNT, json, s -> member(s, "-proof", "1".repeat(1001))),
                past("a voter's text", EXPORT, roomy, s -> lengthen(s, "bb-2.json", "question-1\" : \"")),
                past(
                        "a voter's line",
                        BALLOTS,
                        "longer than 67,108,864 bytes",
                        s -> lengthen(s, "jsonl", "\"proof\":\"")),
                past(
                        "a voter's id",
                        BALLOTS,
                        "over 65,536 characters",
                        s -> s.replace("jsonl", "\"voter\":\"", "$0" + "a".repeat(63 * MB))),
                past(
                        "a list's id",
                        BALLOTS,
                        "more than 1,024",
                        s -> s.replace("jsonl", "\"list\":\"", "$0" + "a".repeat(1024))),
                past(
                        "Zeus's text in JSON",
                        "zeus-short",
                        "over 4,194,304 characters",
                        s -> Documents.change(s, Edits.set("/votes/0/audit_code", "a".repeat(4 * MB + 1)))),
                past(
                        "the ballot proofs' parameters",
                        BALLOTS,
                        "more than 32 MB",
                        s -> member(s, "proofs.json", "[" + "0,".repeat(MB) + "0]")),
                past("a number in a line", BALLOTS, json, s -> member(s, "jsonl", "1".repeat(1001))),
                past(
                        "a line of a voter list",
                        EXPORT,
                        "longer than 65,536",
                        s -> s.replace("00.RH_TEST.voters", "^", "a".repeat(65_536))),
                past(
                        "a line of a log",
                        EXPORT,
                        "longer than 65,536",
                        s -> s.replace("1.squash.log2", "^", "a".repeat(65_536))),
                past(
                        "a garbled DOCTYPE",
                        MIX,
                        "DOCTYPE",
                        s -> s.replace("protInfo.xml", "<protocol>", "<!DOCTYPE a [\u0001]>$0")),
                past(
                        "XML's encoding",
                        MIX,
                        "other than UTF-8",
                        s -> s.replace("protInfo.xml", "\\A", "<?xml version='1.0' encoding='UTF-7'?>")),
                past(
                        "XML's version",
                        MIX,
                        "only XML 1.0",
                        s -> s.replace("protInfo.xml", "\\A", "<?xml version='1.1'?><?xml version='1.0'?>")),
                past("a DOCTYPE", MIX, "DOCTYPE", s -> s.replace("protInfo.xml", "<protocol>", "<!DOCTYPE a>$0")),
                past(
                        "a container's size",
                        EXPORT,
                        "40 MB",
                        s -> s.zip("choices.bdoc", files -> files.put("a", new byte[40 * MB]))),
                past(
                        "a container's files",
                        EXPORT,
                        "256 files",
                        s -> s.zip("choices.bdoc", files -> files.putAll(emptyFiles(253)))),
                past(
                        "a container's XML",
                        EXPORT,
                        "deeper than 1,000",
                        s -> inContainer(
                                s,
                                "choices.bdoc",
                                "signatures",
                                "</asic:",
                                "<a>".repeat(1000) + "</a>".repeat(1000) + "$0")),
                past(
                        "a key's modulus",
                        COUNT,
                        "16,384 bits",
                        s -> s.edit("pub.der", old -> keyModulo(BigInteger.ONE.shiftLeft(16_384)))),
                past(
                        "a protocol's modulus",
                        MIX,
                        "16,384 bits",
                        s -> s.replace("protInfo.xml", "0100000101[0-9a-f]{514}", "010000080101" + "00".repeat(2048))),
                past("the width", MIX, "to 10,000", s -> s.write("/width", "10001")),
                past(
                        "the key width",
                        MIX,
                        "to 10,000",
                        s -> s.replace("protInfo.xml", "<keywidth>1", "<keywidth>10001")),
                past(
                        "their product",
                        MIX,
                        "to 9,090",
                        s -> s.write("/width", "9091").replace("protInfo.xml", "<keywidth>1", "<keywidth>11")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("limits")
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void refuses(String limit, String election, String words, Consumer<Sample> change) throws IOException {
        change.accept(Sample.copy(election, folder));
        // The YAML cannot be changed without breaking its signature.
        assertThat(answer())
                .startsWith(limit.equals("YAML") ? "FAILED" : "UNREADABLE")
                .contains(words);
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aProofJustWithinTheLimitFailsOnlyItsBallot() throws IOException {
        Sample.copy(BALLOTS, folder).replace("jsonl", "\"proof\":\"", "$0" + "A".repeat(63 * MB));
        assertThat(answer()).startsWith("FAILED").doesNotContain("ERROR", "UNREADABLE");
    }

    private String answer() throws IOException {
        OutputStream paths = verifier.getOutputStream();
        paths.write((folder + "\n").getBytes(UTF_8));
        paths.flush();
        return verifier.inputReader(UTF_8).readLine();
    }

    private static Map<String, byte[]> emptyFiles(int count) {
        return IntStream.range(0, count).boxed().collect(Collectors.toMap(String::valueOf, i -> new byte[0]));
    }

    private static byte[] nested(int depth) {
        return depth == 0 ? new byte[0] : Zips.pack(Map.of("a", nested(depth - 1)));
    }

    /** Moves the package into a ZIP whose directory gives the plaintexts a gigabyte. */
    private static void claimGigabyte(Sample sample) {
        byte[] zip = Zips.pack(Delivery.of(MIX));
        int size = new String(zip, ISO_8859_1).lastIndexOf("nizkp/Plaintexts.bt") - 22;
        ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN).putInt(size, 1024 * MB);
        // The descriptor before the next entry repeats that size.
        int entry = ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN).getInt(size + 18);
        int descriptor = new String(zip, ISO_8859_1).indexOf("PK\7\10", entry);
        ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN).putInt(descriptor + 12, 1024 * MB);
        sample.files().forEach(file -> sample.remove(file.toString()));
        sample.add("a.zip", zip);
    }

    private static byte[] tarOfZeros(int megabytes) {
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        members.writeBytes(Tars.gzip(Tars.pack(emptyFiles(1), false)));
        byte[] zeros = Tars.gzip(new byte[MB]);
        IntStream.range(0, megabytes).forEach(i -> members.writeBytes(zeros));
        return members.toByteArray();
    }

    private static void pad(Sample sample, String file) {
        sample.edit(file, bytes -> {
            byte[] padded = Arrays.copyOf(bytes, MB + 1);
            Arrays.fill(padded, bytes.length, padded.length, (byte) '\n');
            return padded;
        });
    }

    private static void member(Sample sample, String file, String value) {
        sample.replace(file, "\\{", "{\"a\":" + value + ",");
    }

    /** Puts 64 MB at the start of the text that follows the match. */
    private static void lengthen(Sample sample, String file, String regex) {
        Sample.parsing(() -> {
            String[] halves = Files.readString(sample.path(file)).splitWithDelimiters(regex, 2);
            try (OutputStream out = Files.newOutputStream(sample.path(file))) {
                out.write((halves[0] + halves[1]).getBytes(UTF_8));
                byte[] letters = "A".repeat(MB).getBytes(UTF_8);
                for (int i = 0; i < 64; i++) {
                    out.write(letters);
                }
                out.write(halves[2].getBytes(UTF_8));
            }
            return sample;
        });
    }

    private static void inContainer(Sample sample, String file, String entry, String regex, String replacement) {
        sample.zip(file, files -> Zips.replace(files, entry, regex, replacement));
    }

    private static byte[] keyModulo(BigInteger p) {
        byte[] two = Der.integer(BigInteger.TWO);
        byte[] oid = Der.encode(Der.OID, HexFormat.of().parseHex("2b0601040197550201"));
        return Der.sequence(
                Der.sequence(oid, Der.sequence(Der.integer(p), two, Der.encode(Der.GENERAL_STRING))),
                Der.encode(Der.BIT_STRING, new byte[1], Der.sequence(two)));
    }
}
