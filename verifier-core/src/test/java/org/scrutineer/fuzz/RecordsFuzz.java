package org.scrutineer.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.scrutineer.fuzz.Packages.seeds;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;
import org.scrutineer.testing.Bel;
import org.scrutineer.testing.Delivery;

/** The readers of ElectionGuard, Belenios and Zeus, through the whole verifier. */
@Timeout(30)
class RecordsFuzz {
    private static final List<String> ARCHIVES = List.of("belenios-lists", "belenios-threshold", "belenios-shuffle");

    private static Packages packages;

    @BeforeAll
    static void open(@TempDir Path folder) {
        packages = new Packages(folder);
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
}
