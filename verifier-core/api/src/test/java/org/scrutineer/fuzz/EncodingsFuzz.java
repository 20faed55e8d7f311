package org.scrutineer.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.encoding.JsonWording;
import org.scrutineer.encoding.Lines;
import org.scrutineer.encoding.MalformedException;
import org.scrutineer.encoding.Pem;
import org.scrutineer.encoding.Yaml;
import org.scrutineer.encoding.elgamal.Ciphertext;
import org.scrutineer.encoding.elgamal.DerElements;
import org.scrutineer.encoding.elgamal.ElGamalKey;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.signed.Container;
import org.scrutineer.signed.Defect;
import org.scrutineer.signed.Ecdsa;
import org.scrutineer.signed.Qualification;
import org.scrutineer.signed.SignatureKey;
import org.scrutineer.signed.Timestamp;
import org.scrutineer.signed.TrustRoot;
import org.scrutineer.signed.XmlTools;
import org.scrutineer.system.ivxv.container.ReceivedVote;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Tars;
import org.scrutineer.testing.Zips;

/** The readers that the voting systems share. Each must read its input or refuse it in words. */
@Timeout(30)
class EncodingsFuzz {
    private static final String EXPORT = "combined-tools";
    private static final int TAR_BLOCK = 512;

    @TempDir
    static Path folder;

    private interface Reading {
        void run() throws MalformedException, Defect;
    }

    private static void readOrRefuse(Reading reading) {
        try {
            reading.run();
        } catch (UnreadableException e) {
            e.reason().render(Locale.ENGLISH);
        } catch (MalformedException e) {
            e.what().render(Locale.ENGLISH);
        } catch (Defect e) {
            e.reason().render(Locale.ENGLISH);
        }
    }

    private static Path saved(byte[] input) throws IOException {
        return Files.write(folder.resolve("input"), input);
    }

    private static void unpack(byte[] archive) throws IOException {
        List<Path> paths = List.of(saved(archive));
        try (Scratch scratch = new Scratch()) {
            readOrRefuse(() -> new Evidence(paths, Evidence.Policy.PLAIN, scratch, () -> {})
                    .files()
                    .forEach(file ->
                            readOrRefuse(() -> assertThat(file.content().size()).isEqualTo(file.size()))));
        }
    }

    static Stream<byte[]> zip() {
        Map<String, byte[]> files = Seeds.files("precomputed", ".*/(type|width|KeepList01.bt)");
        return Seeds.all(
                Stream.of(Zips.pack(files), Zips.pack(Map.of("mimetype", Zips.pack(files))), Zips.pack64(files)),
                Seeds.of(EXPORT, ".*(registration.zip|choices.bdoc)"));
    }

    @MethodSource
    @FuzzTest
    void zip(byte[] input) throws IOException {
        unpack(input);
    }

    static Stream<byte[]> tar() {
        Map<String, byte[]> files = Seeds.files("precomputed", ".*/type");
        files.put("hääled/".repeat(20) + "a.zip", Zips.pack(files));
        return Seeds.all(Stream.of(true, false)
                .map(gnu -> Tars.pack(files, gnu))
                .flatMap(tar -> Stream.of(tar, Tars.gzip(tar))));
    }

    @MethodSource
    @FuzzTest
    void tar(byte[] input) throws IOException {
        // A fuzzer cannot guess checksums, so each block that looks like a header gets the right one.
        byte[] tar = input.clone();
        for (int at = 0; at + TAR_BLOCK <= tar.length; at += TAR_BLOCK) {
            if (tar[at + 257] == 'u') {
                Arrays.fill(tar, at + 148, at + 156, (byte) ' ');
                int sum = IntStream.range(at, at + TAR_BLOCK)
                        .map(i -> tar[i] & 0xff)
                        .sum();
                System.arraycopy("%06o\0".formatted(sum).getBytes(ISO_8859_1), 0, tar, at + 148, 7);
            }
        }
        unpack(tar);
    }

    static Stream<byte[]> text() {
        return Seeds.all(
                Seeds.of("ivxv-2025", ".*(choices.json|tally)"),
                Seeds.of("ballot-proofs", ".*\\.json"),
                Seeds.of(EXPORT, ".*(!.*yaml|choices.bdoc!.*manifest.xml|1.revoke.log2|voters|2.json.sha256sum)"));
    }

    /** JSON, lines, YAML and checksums. */
    @MethodSource
    @FuzzTest
    void text(byte[] input) throws IOException {
        EvidenceFile file = Evidence.file(saved(input));
        JsonKeys.glance(file);
        Digest.parseChecksum(Bytes.of(input));
        readOrRefuse(() -> JsonTree.read(file).get("questions").list());
        readOrRefuse(() -> JsonReader.read(file, json -> json.map(json::base64)));
        readOrRefuse(() -> ReceivedVote.read("input", Bytes.of(input)));
        JsonWording.of(file);
        readOrRefuse(() -> Lines.forEach(file, (fields, number) -> {}));

        Yaml.parse("input", Bytes.of(input)).ifPresent(yaml -> {
            yaml.saysSameAs(yaml);
            readOrRefuse(() -> yaml.get("changeset").number());
            readOrRefuse(() -> yaml.get("period").get("electionstart").time());
            readOrRefuse(() -> yaml.get("questions").list().forEach(Yaml::text));
        });
    }

    static Stream<byte[]> der() {
        return Seeds.all(
                Seeds.of("ivxv-2025", ".*\\.(pem|der)"),
                Seeds.of("ivxv-2023", ".*\\.der"),
                Seeds.of(EXPORT, ".*\\.key"),
                Seeds.of(EXPORT, ".*votes.zip!.*\\.tspreg").limit(1),
                Seeds.of(EXPORT, ".*votes.zip!.*\\.ocsp").limit(1),
                Stream.of(Signed.VOTE.files().values().stream()
                        .findFirst()
                        .orElseThrow()
                        .head(1 << 12)),
                Seeds.of("ivxv-2025", "shuffled.json")
                        .map(box -> Sample.parsing(() -> Pem.base64(
                                new String(box, ISO_8859_1).replaceFirst("(?s).*\"(M[\\w+/=]{99,})\".*", "$1")))),
                Seeds.of(EXPORT, "conf.bdoc!.*\\.(pem|crt)").map(pem -> Sample.parsing(() -> Pem.der(pem))));
    }

    /** PEM, keys, ciphertexts, certificates, timestamps and status responses. */
    @MethodSource
    @FuzzTest
    void der(byte[] input) {
        ElGamalKey.beginsAsOne(input);
        readOrRefuse(() -> ElGamalKey.parse(Pem.der(input)));
        for (ElGamalKey<?> key : Signed.KEYS) {
            readOrRefuse(() -> assertOneEncoding(input, key.elements()));
        }
        readOrRefuse(() -> SignatureKey.of(Pem.der(input)).isWeak());
        readOrRefuse(() -> TrustRoot.of(Map.of("input", input))
                .lists()
                .get("ca")
                .forEach(authority -> {
                    authority.commonName();
                    authority.personalCode();
                    readOrRefuse(() -> Signed.TRUST.issuerOf(authority, Instant.parse("2027-01-01T00:00:00Z")));
                }));
        readOrRefuse(() -> Timestamp.parseRequest(input));
        readOrRefuse(() -> Timestamp.parse(input).verify(Signed.TRUST));
        readOrRefuse(() -> Qualification.verify(
                Signed.VOTE.signatures().getFirst(),
                Signed.STAMP,
                Signed.STAMP.verify(Signed.TRUST),
                input,
                Signed.TRUST,
                Ecdsa.AT_ONCE));
    }

    private static <E> void assertOneEncoding(byte[] der, DerElements<E> elements) throws MalformedException {
        Ciphertext.parse(der, elements)
                .ifPresent(ciphertext -> assertThat(ciphertext.encode(elements)).isEqualTo(der));
    }

    static Stream<byte[]> container() {
        return Seeds.all(Seeds.of(EXPORT, ".*(choices.bdoc(!META-INF.*)?|!ivxv.properties)"));
    }

    /** The input as a container, as the signature or the manifest of one, and as a trust root's list. */
    @MethodSource
    @FuzzTest
    void container(byte[] input) {
        String text = new String(input, ISO_8859_1);
        String part = text.contains("<manifest:") ? "manifest" : "signatures";
        byte[] zip = text.startsWith("PK")
                ? input
                : Zips.changed(
                        Signed.CHOICES,
                        entries -> entries.replaceAll((name, old) -> name.contains(part) ? input : old));
        readOrRefuse(() -> {
            Container container = Container.read(Bytes.of(zip), Signed.XML);
            container.signatures().forEach(signature -> {
                signature.statement();
                signature.embeddedTime();
                signature.signer().commonName();
                signature.signer().personalCode();
                readOrRefuse(signature::claimedTime);
            });
            container.verify(Signed.TRUST);
        });
        readOrRefuse(() -> TrustRoot.of(Map.of(TrustRoot.PROPERTIES, input)));
    }

    /** Honest surroundings for the input. */
    private static final class Signed {
        static final XmlTools XML = new XmlTools();
        static final byte[] CHOICES = first(EXPORT, ".*choices.bdoc");
        static final TrustRoot TRUST = Sample.parsing(() -> TrustRoot.of(Zips.unpack(first(EXPORT, "conf.bdoc"))));
        static final Container VOTE =
                Sample.parsing(() -> Container.read(Bytes.of(first(EXPORT, ".*votes.zip!.*bdoc")), XML));
        static final Timestamp STAMP = Sample.parsing(() -> Timestamp.parse(first(EXPORT, ".*votes.zip!.*tspreg")));
        static final List<ElGamalKey<?>> KEYS = Stream.of("ivxv-2025", EXPORT)
                .<ElGamalKey<?>>map(
                        sample -> Sample.parsing(() -> ElGamalKey.parse(Pem.der(first(sample, ".*pub.pem")))))
                .toList();

        private static byte[] first(String sample, String paths) {
            return Seeds.of(sample, paths).findFirst().orElseThrow();
        }
    }
}
