package org.scrutineer.system.hat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.scrutineer.testing.Edits.anything;
import static org.scrutineer.testing.Edits.bump;
import static org.scrutineer.testing.Edits.copy;
import static org.scrutineer.testing.Edits.drop;
import static org.scrutineer.testing.Edits.set;
import static org.scrutineer.testing.Edits.swap;
import static org.scrutineer.testing.Edits.twice;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.Verifier;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Sweep;
import org.scrutineer.testing.Tampering;

class HatShuffleTest {
    private static final String SAMPLE = "hat-shuffle";
    private static final String CRS = "crs.json";
    private static final String SHUFFLE = "shuffle.json";
    private static final List<List<String>> OUTSIDER = List.of(
            List.of("2", "0"),
            Stream.of(
                            "091be731b8db4c9565e11aed81bd2ccf362ed0c28ccc4ec87cd72235e3736a6b",
                            "20f0270b9009532490ba110487b9086e2830e8209c1b1239b0b967604e13eff6")
                    .map(hex -> new BigInteger(hex, 16).toString())
                    .toList());

    @TempDir
    Path folder;

    private static Tampering in(String check, String what, Consumer<JsonNode> edit) {
        String file = check.startsWith("setup") ? CRS : SHUFFLE;
        return Tampering.of("hat-shuffle." + check, SAMPLE, what, sample -> sample.json(file, edit::accept));
    }

    static List<Tampering> tamperings() {
        List<Tampering> all = new ArrayList<>(List.of(
                in("setup.lengths", "another n", bump("/n")),
                in("setup.lengths", "a prover's list", drop("/g1/Q/0")),
                in("setup.elements", "the identity", set("/g2/beta", NullNode.instance)),
                in("setup.elements", "outside G2", set("/g2/P/3", OUTSIDER)).at(3),
                in("setup.elements", "a prover's point", bump("/g1/beta_P/2/0")).at(2),
                in("setup.lengths", "two ciphertexts", root -> {
                    set("/n", 2).accept(root);
                    Stream.of("/g1/P", "/g1/P_hat", "/g1/Q", "/g1/beta_P", "/g2/P")
                            .forEach(list -> set(list, List.of(root.at(list + "/0"), root.at(list + "/1")))
                                    .accept(root));
                }),
                in("setup.elements", "a prover's single point", bump("/g1/beta_rho/0")),
                in("setup.key", "another generator", copy("/pk/1", "/pk/0")),
                in("setup.sums", "P in G1", copy("/g1/P/0", "/g1/P/4")),
                in("setup.sums", "P in G2", copy("/g2/P/0", "/g2/P/4")),
                in("setup.sums", "P_hat", copy("/g1/P_hat/0", "/g1/P_hat/4")),
                in("shuffle.elements", "outside G2", set("/output/2/1", OUTSIDER))
                        .at(2),
                in("shuffle.elements", "zeros are not the identity", set("/t", List.of("0", "0"))),
                in("shuffle.unit-vector", "a stated row", copy("/c/0", "/c/1")).at(1),
                in("shuffle.unit-vector", "the derived row", set("/c/4", NullNode.instance))
                        .at(4),
                in("shuffle.same-message", "a stated row", copy("/d/1", "/d/0")).at(0),
                in("shuffle.same-message", "the derived row", copy("/d/1", "/d/4"))
                        .at(4),
                in("shuffle.consistency", "first parts", swap("/output/0/0", "/output/4/0")),
                in("shuffle.consistency", "second parts", copy("/input/0/1", "/input/4/1"))));
        Stream.of("input", "output", "a", "a_hat", "b", "c", "d", "N")
                .forEach(key -> all.add(in("shuffle.lengths", key, twice("/" + key + "/0"))));
        return all;
    }

    @ParameterizedTest
    @MethodSource("tamperings")
    void catches(Tampering tampering) {
        tampering.assertCaught(folder, false);
    }

    @Test
    void everyCheckHasATampering() {
        Tampering.assertCover(tamperings(), "hat-shuffle.");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anHonestShufflePassesButItsReferenceStringCannot(boolean plain) {
        Sample sample = Sample.copy(SAMPLE, folder).move(CRS, "a").move(SHUFFLE, "b");
        Report report = sample.verify(Verifier.builder()
                .plain(plain)
                .only(Set.of(Stage.SHUFFLE))
                .expectKey(Digest.of(sample.bytes("/a")).hex()));
        Reports.assertVerdict(report, Verdict.INCOMPLETE, "about 100 bits", "can prove any output", "431a04926514a480");
        assertThat(Reports.stages(report)).containsEntry(Stage.SHUFFLE, Status.PASSED);
        assertThat(report.ballots()).hasValue(5);
    }

    @ParameterizedTest
    @ValueSource(strings = {CRS, SHUFFLE})
    void withoutAWholeFileTheShuffleDoesNotPass(String file) {
        Sample sample = Sample.copy(SAMPLE, folder).edit(file, bytes -> Arrays.copyOf(bytes, bytes.length - 9));
        Reports.assertVerdict(sample.verify(), Verdict.UNREADABLE, file);
        Report report = sample.remove(file).verify();
        Reports.assertVerdict(report, Verdict.INCOMPLETE, "Missing");
        assertThat(Reports.stages(report)).containsEntry(Stage.SHUFFLE, Status.INCOMPLETE);
    }

    @ParameterizedTest
    @CsvSource({
        "crs.json, /curve, alt_bn128",
        "crs.json, /format, hat-shuffle-crs/2",
        "shuffle.json, /format, hat-shuffle/2"
    })
    void otherCurvesAndVersionsAreRefused(String file, String pointer, String value) {
        Report report = Sample.copy(SAMPLE, folder)
                .json(file, set(pointer, value)::accept)
                .verify();
        Reports.assertVerdict(report, Verdict.UNREADABLE, "is not supported");
    }

    @Test
    void noChangeOfMeaningGoesUnnoticed() {
        Sweep.run(
                SAMPLE,
                folder,
                (sample, random) -> {
                    List<String> what = new ArrayList<>();
                    sample.json(random.nextBoolean() ? CRS : SHUFFLE, json -> what.add(anything(json, random)));
                    return what.getFirst();
                },
                "swap /g[12]/(P|Q|beta_P)/\\d|drop /g1/(Q|beta_P|beta_rho|beta_hat_rho_hat)");
    }

    @Test
    void aDamagedReferenceStringIsNoOtherThanThePinnedOne() {
        Sample sample = Sample.copy(SAMPLE, folder);
        Verifier.Builder pin =
                Verifier.builder().expectKey(Digest.of(sample.bytes(CRS)).hex());
        sample.edit(CRS, bytes -> Arrays.copyOf(bytes, bytes.length - 20));
        Reports.assertVerdict(sample.verify(pin), Verdict.UNREADABLE);
    }
}
