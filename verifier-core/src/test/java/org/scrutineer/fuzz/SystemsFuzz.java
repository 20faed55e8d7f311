package org.scrutineer.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.scrutineer.fuzz.Packages.seeds;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;
import org.scrutineer.encoding.Der;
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
}
