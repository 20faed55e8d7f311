package org.scrutineer.fuzz;

import static org.scrutineer.fuzz.Packages.seeds;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** The readers of the systems on the pairing curve, through the whole verifier. */
@Timeout(30)
class PairingsFuzz {
    private static Packages packages;

    @BeforeAll
    static void open(@TempDir Path folder) {
        packages = new Packages(folder);
    }

    @AfterAll
    static void count() {
        System.out.println(packages.verified() + " packages were verified");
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
}
