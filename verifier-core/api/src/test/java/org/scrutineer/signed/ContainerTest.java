package org.scrutineer.signed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.scrutineer.testing.Reports.assertVerdict;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.scrutineer.BallotFile;
import org.scrutineer.Verifier;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Zips;
import org.w3c.dom.Element;

class ContainerTest {
    private static final Path ELECTION = Sample.original("combined-tools");
    private static final Path CONFORMANCE =
            Path.of(System.getProperty("project.root"), "../shared/corpus/ivxv-box/containers");

    @TempDir
    Path folder;

    private Report verify(byte[] container) throws IOException {
        return verify(Files.write(folder.resolve("x.bdoc"), container), ELECTION.resolve("conf.bdoc"));
    }

    private static Report verify(Path container, Path trust) {
        return Verifier.builder().trust(trust).build().verifyBallot(BallotFile.of(container));
    }

    private static byte[] signed() {
        return Sample.read(ELECTION.resolve("RH_TEST.choices.bdoc"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            .json      | \\{                                 | '{ '                                | not the one that was signed
            signatures | (SigningTime>2)                     | $11                                 | its own properties
            signatures | Target="#                           | Target="#x                          | its own properties
            signatures | <ds:SignedInfo                      | '$0 Id="x"'                         | does not verify
            signatures | (sha)(256)("[^>]*>(</[^>]*>)?\\s*<ds:Reference) | $1224$3                 | not allowed
            signatures | (?s)(<ds:Signature [^>]*)(Id="[^"]*")(.*<ds:KeyInfo) | '$1$2$3 $2'        | one id
            signatures | (URI=")(?=[^#])                     | $1x                                 | exactly the container's files
            signatures | <xades:SigningTime>                 | <xades:SignaturePolicyIdentifier/>$0 | time-mark
            signatures | (<ds:SignatureValue[^>]*>)          | '$1 '                               | timestamp is of another signature
            signatures | (?s)<xades:RevocationValues.*RevocationValues> | ''                       | no status response
            signatures | <asic:XAdES                         | <!DOCTYPE a>$0                      | DOCTYPE
            signatures | (?s)<ds:SignedInfo.*SignedInfo>     | $0$0                                | has one twice
            signatures | (?s)asic:XAdESSignatures(.*)asic:XAdESSignatures | asic:X$1asic:X   | has one twice
            signatures | (?s)<ds:Reference Id="S0-RefId1".*</ds:Reference> | ''                      | its own properties
            signatures | 01903#SignedProperties              | x                                   | its own properties
            signatures | URI="#                              | $0x                                 | its own properties
            signatures | (<ds:Transform Algorithm=")         | $1x                                 | not allowed
            signatures | (<ds:Reference [^>]*>)              | $1<ds:Transforms/>                  | exactly the container's files
            signatures | (<ds:DigestMethod Algorithm=")      | $1x                                 | not allowed
            signatures | (CanonicalizationMethod Algorithm=") | $1x                                | not allowed
            signatures | \\s*</ds:SignatureValue>            | AA==$0                              | does not verify
            signatures | ....(\\s*</ds:X509Certificate>)     | AAAA$1                              | names another certificate
            signatures | ....(.{12}\\s*</xades:EncapsulatedTimeStamp>) | AAAA$1                    | timestamp
            manifest   | \\.json                             | .txt                                | manifest does not name
            mimetype   | asic-e                              | asic-s                              | no ASiC-E container
            """)
    void namesWhatIsWrong(String entry, String regex, String replacement, String words) throws IOException {
        Report report = verify(Zips.changed(signed(), files -> Zips.replace(files, entry, regex, replacement)));
        assertThat(report.verdict()).isIn(Verdict.FAILED, Verdict.UNREADABLE);
        assertThat(report.findings().getFirst().message().render(Locale.ENGLISH))
                .contains(words);
    }

    @Test
    void aTimestampMayHaveAnIndefiniteLengthAndBeFollowedByAnArchiveTimestamp() throws IOException {
        byte[] container = Zips.changed(signed(), files -> {
            String xml = new String(files.get("META-INF/signatures0.xml"), UTF_8);
            String token = xml.replaceFirst("(?s).*<xades:EncapsulatedTimeStamp[^>]*>([^<]*).*", "$1");
            byte[] der = Base64.getMimeDecoder().decode(token);
            // The two bytes of the length move to the end, as the zeros that close the value.
            byte[] ber = new byte[der.length];
            ber[0] = der[0];
            ber[1] = (byte) 0x80;
            System.arraycopy(der, 4, ber, 2, der.length - 4);
            files.put(
                    "META-INF/signatures0.xml",
                    xml.replace(token, Base64.getEncoder().encodeToString(ber))
                            .replace(
                                    "</xades:UnsignedSignatureProperties>",
                                    "<ArchiveTimeStamp xmlns='http://uri.etsi.org/01903/v1.4.1#'/></xades:UnsignedSignatureProperties>")
                            .getBytes(UTF_8));
        });
        assertVerdict(verify(container), Verdict.VERIFIED);
    }

    @Test
    void exclusiveCanonicalisationKeepsOnlyTheListedPrefixes() throws Defect {
        XmlTools tools = new XmlTools();
        var element = (Element) tools.parse("<r xmlns:a='urn:a' xmlns:b='urn:b'><e/></r>".getBytes(UTF_8))
                .getFirstChild();
        var how = new XmlTools.Canonicalisation("http://www.w3.org/2001/10/xml-exc-c14n#", List.of("b"));
        assertThat(tools.canonical(element, how)).asString(UTF_8).isEqualTo("<e xmlns:b=\"urn:b\"></e>");
    }

    @Test
    void anAddedFileIsNotCoveredByTheSignature() throws IOException {
        assertVerdict(verify(Zips.changed(signed(), files -> {})), Verdict.VERIFIED);
        byte[] stuffed = Zips.changed(signed(), files -> {
            files.put("more", new byte[1]);
            Zips.replace(
                    files, "manifest", "</manifest:manifest>", "<manifest:file-entry manifest:full-path=\"more\"/>$0");
        });
        assertVerdict(verify(stuffed), Verdict.FAILED, "does not cover exactly");
    }

    @Test
    void aVoteNeedsTheTimestampAndTheStatusBesideIt() throws IOException {
        Map<String, byte[]> export = Zips.unpack(Sample.read(ELECTION.resolve("RH_TEST.votes.zip")));
        JsonNode voter = new ObjectMapper()
                .readTree(ELECTION.resolve("out-2/RH_TEST-bb-2.json").toFile())
                .get("ballots")
                .elements()
                .next();
        String record =
                voter.get("voterId").asText() + "/" + voter.at("/ballots/0/id").asText();
        assertVerdict(verify(export.get(record + ".bdoc")), Verdict.INCOMPLETE, "no timestamp");

        Files.write(folder.resolve("x.tspreg"), export.get(record + ".tspreg"));
        Files.write(folder.resolve("x.ocsp"), export.get(record + ".ocsp"));
        Report report = verify(export.get(record + ".bdoc"));
        assertVerdict(report, Verdict.VERIFIED);
        assertThat(Reports.words(report)).doesNotContain(voter.get("voterId").asText());
        Files.write(folder.resolve("x.tspreg"), Sample.flipped(export.get(record + ".tspreg"), 1));
        assertVerdict(verify(export.get(record + ".bdoc")), Verdict.FAILED, "timestamp");
        assertVerdict(
                Verifier.builder().build().verifyBallot(BallotFile.of(folder.resolve("x.bdoc"))),
                Verdict.UNREADABLE,
                "--trust");
    }

    /** A signature that holds without a timestamp is incomplete; with one, verified. */
    @Test
    void theConformanceContainersGetTheirVerdicts() throws IOException {
        assumeTrue(Files.exists(CONFORMANCE), "there is no conformance corpus beside the project");
        JsonNode expected =
                new ObjectMapper().readTree(CONFORMANCE.resolve("expected.json").toFile());
        assertThat(expected.get("containers")).isNotEmpty().allSatisfy(container -> {
            List<Verdict> right = container.path("ts").asText().equals("valid")
                    ? List.of(Verdict.VERIFIED)
                    : container.path("bes").asText().equals("valid")
                            ? List.of(Verdict.INCOMPLETE)
                            : List.of(Verdict.FAILED, Verdict.UNREADABLE);
            Path file = CONFORMANCE.resolve(container.get("file").asText());
            assertThat(verify(file, CONFORMANCE.resolve(expected.get("trust").asText()))
                            .verdict())
                    .isIn(right);
        });
    }

    @Test
    void theProofInAVoteIsCheckedForItsSignerAndTheListGiven() throws IOException {
        Path election = Sample.original("ivxv-full");
        JsonNode voter = new ObjectMapper()
                .readTree(election.resolve("out-1/RK_LIFTED-bb-1.json").toFile())
                .get("ballots")
                .elements()
                .next();
        String record = "votes/" + voter.get("voterId").asText() + "/"
                + voter.at("/ballots/0/id").asText();
        Map<String, byte[]> export = Zips.unpack(Sample.read(election.resolve("RK_LIFTED.votes.zip")));
        for (String type : List.of(".bdoc", ".tspreg", ".ocsp")) {
            Files.write(folder.resolve("vote" + type), export.get(record + type));
        }
        byte[] parameters =
                Zips.unpack(Sample.read(election.resolve("RK_LIFTED.ballot-proofs.bdoc"))).entrySet().stream()
                        .filter(file -> file.getKey().endsWith(".json"))
                        .findFirst()
                        .orElseThrow()
                        .getValue();
        BallotFile vote = BallotFile.of(folder.resolve("vote.bdoc"))
                .key(election.resolve("RK_LIFTED-pub.pem"))
                .parameters(Files.write(folder.resolve("parameters"), parameters));
        Verifier verifier =
                Verifier.builder().trust(election.resolve("conf.bdoc")).build();

        String list = voter.at("/ballots/0/districtId").asText();
        Report report = verifier.verifyBallot(vote.list(list));
        assertVerdict(report, Verdict.VERIFIED);
        assertThat(Reports.stages(report)).containsEntry(Stage.BALLOT_PROOFS, Status.PASSED);
        assertVerdict(verifier.verifyBallot(vote.list(list.equals("0000.1") ? "0000.2" : "0000.1")), Verdict.FAILED);
        assertVerdict(verifier.verifyBallot(vote), Verdict.UNREADABLE, "--list");
    }

    static Stream<Arguments> forms() {
        return Stream.of(
                form("entries", files -> files.put("a/b", new byte[1])),
                form("entries", files -> files.put("a\\b", new byte[1])),
                form("incomplete", files -> files.keySet().removeIf(name -> name.endsWith(".json"))),
                form("garbled", files -> files.put("mimetype", files.remove("mimetype"))),
                form("too-large", files -> files.put("a", new byte[Container.MOST_BYTES])),
                form("too-large", files -> IntStream.range(0, 256).forEach(i -> files.put("a" + i, new byte[0]))));
    }

    private static Arguments form(String key, Consumer<Map<String, byte[]>> change) {
        return Arguments.of(key, Zips.changed(signed(), change));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("forms")
    void aContainerHasOneForm(String key, byte[] zip) {
        assertThatThrownBy(() -> Container.read(Bytes.of(zip), new XmlTools())).hasMessage("signed.container." + key);
    }

    @Test
    void aContainerIsNotJudgedByItsStart() {
        byte[] longer = Arrays.copyOf(signed(), Container.MOST_BYTES + 1);
        assertThatThrownBy(() -> Container.read(Bytes.of(longer), new XmlTools()))
                .hasMessage("signed.container.too-large");
    }

    static Stream<Named<byte[]>> everyProgramFindsTheSignedFiles() {
        byte[] otherCrc = signed();
        otherCrc[14] ^= 1;
        Map<String, byte[]> image = Zips.unpack(signed());
        // Eight bytes repeat, so one of eight shifts puts the mark in its place.
        String marks = "\1CD001  ".repeat(8000);
        byte[] diskImage = IntStream.range(0, 8)
                .mapToObj(shift -> {
                    image.replaceAll((name, content) ->
                            name.endsWith(".json") ? marks.substring(shift).getBytes(UTF_8) : content);
                    return Zips.stored(image);
                })
                .filter(zip -> new String(zip, ISO_8859_1).startsWith("CD001", 0x8001))
                .findFirst()
                .orElseThrow();
        byte[] stray = Zips.changed(
                signed(),
                entries -> entries.replaceAll(
                        (name, content) -> name.endsWith(".json") ? Zips.withCrc(content, 0x04034b50) : content));
        return Stream.of(
                Named.of("a disk image too", diskImage),
                Named.of("headers that differ", otherCrc),
                Named.of("a stray header", stray));
    }

    @ParameterizedTest
    @MethodSource
    void everyProgramFindsTheSignedFiles(byte[] zip) {
        assertThatThrownBy(() -> Container.read(Bytes.of(zip), new XmlTools()))
                .hasMessage("signed.container.ambiguous");
    }

    @ParameterizedTest
    @CsvSource({
        ".json, \"choices\", PADDING$0, must hold one file",
        "signatures, '(<ds:DigestMethod Algorithm=\")', $1x, not allowed"
    })
    void aListsContainerIsReadWithNoTrustRootToo(String entry, String regex, String replacement, String words) {
        Sample sample = Sample.copy("combined-tools", folder).remove("conf.bdoc");
        sample.edit(
                "choices.bdoc",
                zip -> Zips.changed(
                        zip,
                        files ->
                                Zips.replace(files, entry, regex, replacement.replace("PADDING", " ".repeat(70_000)))));
        assertVerdict(sample.verify(Verifier.builder().only(List.of(Stage.SETUP))), Verdict.UNREADABLE, words);
    }

    @ParameterizedTest
    @CsvSource({"choices.bdoc, UNREADABLE", "RH_districts.asice, UNREADABLE", "minutes.asice, VERIFIED"})
    void everyUsualNameOfAListNeedsOne(String name, Verdict verdict) {
        byte[] other = Sample.read(Path.of(System.getProperty("project.root"), "samples/audited/auditor.asice"));
        Sample sample = Sample.copy("ivxv-observer", folder).add(name, other);
        assertVerdict(sample.verify(Verifier.builder().only(List.of(Stage.SETUP))), verdict);
    }

    @ParameterizedTest
    @CsvSource({"conf.bdoc, ivxv.properties", "election.bdoc, rr_pub.key"})
    void aSmallMemberIsNotJudgedByItsStart(String container, String member) {
        Sample sample = Sample.copy("ivxv-full", folder);
        sample.edit(
                container, zip -> Zips.changed(zip, files -> Zips.replace(files, member, "\\z", "\n".repeat(1 << 20))));
        Report report = sample.verify(Verifier.builder().only(List.of(Stage.SETUP)));
        assertThat(Reports.labels(report)).anyMatch(label -> label.endsWith(" evidence.too-large"));
    }

    @Test
    void noEntryComesTwice() {
        byte[] zip = Zips.changed(
                signed(), files -> Stream.of("first", "other").forEach(name -> files.put(name, new byte[1])));
        byte[] twice = new String(zip, ISO_8859_1).replace("other", "first").getBytes(ISO_8859_1);
        assertThatThrownBy(() -> Container.read(Bytes.of(twice), new XmlTools()))
                .hasMessage("signed.container.entries");
    }

    /** The digest of the properties is made right again, so that the serial number is reached. */
    @Test
    void theSignedPropertiesNameTheCertificatesSerialNumber() throws Defect {
        XmlTools tools = new XmlTools();
        String xml = new String(Zips.unpack(signed()).get("META-INF/signatures0.xml"), UTF_8)
                .replace("X509SerialNumber>1", "X509SerialNumber>2");
        byte[] properties = tools.canonical(XmlTools.only(
                tools.parse(xml.getBytes(UTF_8)),
                "ds:Signature",
                "ds:Object",
                "xades:QualifyingProperties",
                "xades:SignedProperties"));
        String digest = Base64.getEncoder().encodeToString(Digest.of(properties).bytes());
        XmlSignature signature = new XmlSignature(
                xml.replaceFirst("(?s)(</ds:Transforms>.*?<ds:DigestValue>)[^<]*", "$1" + digest)
                        .getBytes(UTF_8),
                tools);
        Map<String, Bytes> files = Container.read(Bytes.of(signed()), tools).files();
        assertThatThrownBy(() -> signature.verify(files)).hasMessage("signed.signature.other-certificate");
    }

    @Test
    void oneContainerAsksForNoPinThatCannotBeApplied() {
        Report report = Verifier.builder()
                .trust(ELECTION.resolve("conf.bdoc"))
                .build()
                .verifyBallot(BallotFile.of(ELECTION.resolve("RH_TEST.choices.bdoc")));
        assertThat(report.headline().key()).isEqualTo("export.single.claim");
        assertThat(Reports.words(report))
                .contains("not what it holds")
                .doesNotContain("--expect-election", "--expect-key");
    }

    @Test
    void aVotersSignatureCanBePinned() {
        Report report = Verifier.builder()
                .trust(ELECTION.resolve("conf.bdoc"))
                .expectSigner("39901010000")
                .build()
                .verifyBallot(BallotFile.of(ELECTION.resolve("RH_TEST.choices.bdoc")));
        assertThat(Reports.checks(report, Status.FAILED)).containsExactly("pin.signer");
    }
}
