package org.scrutineer.fuzz;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** The readers of the two systems with Bayer–Groth shuffles, through the whole verifier. */
@Timeout(30)
class BayerGrothFuzz {
    private static Packages packages;

    @BeforeAll
    static void open(@TempDir Path folder) {
        packages = new Packages(folder);
    }

    @AfterAll
    static void count() {
        System.out.println(packages.verified() + " packages were verified");
    }

    static Stream<byte[]> swissPost() {
        return Seeds.all(Packages.seeds("swiss-small", "(setup|tally|.*_1).*"));
    }

    @MethodSource
    @FuzzTest
    void swissPost(byte[] input) throws IOException {
        packages.assertNoError(input);
    }

    static Stream<byte[]> grnet() {
        return Seeds.all(Packages.seeds("grnet-curve", "proof.zip!ciphers.json"));
    }

    @MethodSource
    @FuzzTest
    void grnet(byte[] input) throws IOException {
        packages.assertNoError(input);
    }
}
