package org.scrutineer.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.scrutineer.fuzz.Packages.seeds;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;
import org.scrutineer.encoding.Der;
import org.scrutineer.testing.Bel;
import org.scrutineer.testing.Delivery;

/**
 * Each voting system's readers, through the whole verifier. A target is two methods of one name: its seeds, and the test.
 * The smaller the sample and its group, the more inputs are tried.
 */
@Timeout(30)
class SystemsFuzz {
    private static final String SAME_GROUP = "same-p384-batchable";
    private static final String BALLOT = new String(Delivery.of(SAME_GROUP).get("ballots.jsonl"), UTF_8)
            .lines()
            .findFirst()
            .orElseThrow();
    private static final String PROOF = "^(.*\"proof\":\")([^\"]*)(.*)";

    private static final List<String> ARCHIVES = List.of("belenios-lists", "belenios-threshold", "belenios-shuffle");

    private static Packages packages;

    @BeforeAll
    static void open(@TempDir Path folder) {
        packages = new Packages(folder);
    }

    @AfterAll
    static void count() {
        System.out.println(packages.verified() + " packages were verified");
    }

    static Stream<byte[]> verificatum() {
        return Seeds.all(
                seeds("precomputed", ".*"),
                seeds("verificatum-mix", ".*(Decr.*1|Correct.*|Poly.*|Plain.*)\\.bt"),
                seeds("decryption-modp", ".*(Info.xml|Key.bt|Plaintexts.bt)"));
    }

    @MethodSource
    @FuzzTest
    void verificatum(byte[] input) throws IOException {
        packages.assertNoError(input);
    }

    static Stream<byte[]> ballots() {
        return Seeds.all(
                seeds(SAME_GROUP, ".*"),
                seeds("cross-ristretto255-compact", ".*\\.jsonl?"),
                seeds("prototype", "ballot-000.json"),
                Stream.of(Base64.getDecoder().decode(BALLOT.replaceFirst(PROOF, "$2"))));
    }

    /** An input that begins as DER is a ballot's proof, which Base64 would hide from the fuzzer. */
    @MethodSource
    @FuzzTest
    void ballots(byte[] input) throws IOException {
        if (input.length > 0 && input[0] == Der.SEQUENCE) {
            String line = BALLOT.replaceFirst(PROOF, "$1" + Base64.getEncoder().encodeToString(input) + "$3");
            packages.assertNoError((SAME_GROUP + "/ballots.jsonl\n" + line).getBytes(UTF_8));
        } else {
            packages.assertNoError(input);
        }
    }

    static Stream<byte[]> ivxv() {
        return Seeds.all(
                seeds("ivxv-2025", ".*(json|invalid|proof|plain|tally|sign.pem)"),
                seeds(
                        "combined-tools",
                        ".*(-bb-2.json|ivoterlist.json|1\\..*log\\d|voters|00.*signature|2.json.sha256sum)"),
                seeds("combined-tools", "(processor|.*\\.(election|revoke_1|skip|districts)).*!.*(yaml|json)"));
    }

    @MethodSource
    @FuzzTest
    void ivxv(byte[] input) throws IOException {
        packages.assertNoError(input);
    }

    static Stream<byte[]> swissPost() {
        return Seeds.all(seeds("swiss-small", "(setup|tally|.*_1).*"));
    }

    @MethodSource
    @FuzzTest
    void swissPost(byte[] input) throws IOException {
        packages.assertNoError(input);
    }

    static Stream<byte[]> swissEvent() {
        return seeds("swiss-toy", ".*(\\.xml|canton.pem|Context.*|Keys.*1.json|A2/.*|B2/.*(Votes.*|Box.*_1.json))");
    }

    @MethodSource
    @FuzzTest
    void swissEvent(byte[] input) throws IOException {
        packages.assertNoError(input);
    }

    static Stream<byte[]> grnet() {
        return Seeds.all(seeds("grnet-curve", "proof.zip!ciphers.json"));
    }

    @MethodSource
    @FuzzTest
    void grnet(byte[] input) throws IOException {
        packages.assertNoError(input);
    }

    static Stream<byte[]> beleniosRf() {
        return Seeds.all(seeds("belenios-rf-empty", ".*"), seeds("belenios-rf-one", "ballots.json"));
    }

    @MethodSource
    @FuzzTest
    void beleniosRf(byte[] input) throws IOException {
        packages.assertNoError(input);
    }

    static Stream<byte[]> hatShuffle() {
        return Seeds.all(seeds("hat-shuffle", ".*"));
    }

    @MethodSource
    @FuzzTest
    void hatShuffle(byte[] input) throws IOException {
        packages.assertNoError(input);
    }

    static Stream<byte[]> electionGuard() {
        return Seeds.all(
                seeds("electionguard-quorum", "[^/]*|.*(_a|_b0|_4101)\\.json"),
                seeds("electionguard-village", "[^/]*|.*(_g1|_b2)\\.json"));
    }

    @MethodSource
    @FuzzTest
    void electionGuard(byte[] input) throws IOException {
        packages.assertNoError(input);
    }

    static Stream<byte[]> egk() {
        return Seeds.all(
                seeds("egk-audit", "[^/]*|(east|west)/.*|.*(a1|701)\\.json"),
                seeds("egk-chain", ".*(h1|hall/ballot_chain)\\.json"));
    }

    @MethodSource
    @FuzzTest
    void egk(byte[] input) throws IOException {
        packages.assertNoError(input);
    }

    static Stream<byte[]> belenios() {
        Stream<byte[]> members = IntStream.range(0, ARCHIVES.size()).boxed().flatMap(sample -> {
            Bel bel = new Bel(archive(sample).getValue());
            return IntStream.range(0, bel.size())
                    .filter(member -> !bel.isEvent(member) || member == bel.size() - 1)
                    .mapToObj(member ->
                            ("" + (char) sample.intValue() + (char) member + bel.body(member)).getBytes(ISO_8859_1));
        });
        return Seeds.all(members, seeds(ARCHIVES.getFirst(), ".*"));
    }

    /** An input may be a sample's number, a member's and its body. Otherwise the hashes would stop every change. */
    @MethodSource
    @FuzzTest
    void belenios(byte[] input) throws IOException {
        if (input.length < 2 || input[0] < 0 || input[0] >= ARCHIVES.size()) {
            packages.assertNoError(input);
            return;
        }
        Map.Entry<String, byte[]> file = archive(input[0]);
        Bel bel = new Bel(file.getValue());
        bel.rewrite(Math.floorMod(input[1], bel.size()), old -> new String(input, 2, input.length - 2, ISO_8859_1));
        String line = ARCHIVES.get(input[0]) + "/" + file.getKey() + "\n";
        packages.assertNoError((line + new String(bel.toBytes(), ISO_8859_1)).getBytes(ISO_8859_1));
    }

    private static Map.Entry<String, byte[]> archive(int sample) {
        return Delivery.of(ARCHIVES.get(sample)).firstEntry();
    }

    static Stream<byte[]> zeus() {
        return Seeds.all(seeds("zeus-short", ".*!.*"), seeds("zeus-2013", ".*!.*"));
    }

    @MethodSource
    @FuzzTest
    void zeus(byte[] input) throws IOException {
        packages.assertNoError(input);
    }

    static Stream<byte[]> panoramix() {
        return Seeds.all(seeds("zeus-ordered", "trustee"), seeds("panoramix", ".*"));
    }

    @MethodSource
    @FuzzTest
    void panoramix(byte[] input) throws IOException {
        packages.assertNoError(input);
    }
}
