package org.scrutineer.system.verificatum;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.scrutineer.testing.Reports.assertVerdict;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.Verifier;
import org.scrutineer.model.Input;
import org.scrutineer.model.Report;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Zips;

@Tag("slow")
class VerificatumPackageTest {
    private static final String MIX = "verificatum-mix";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {MIX, "precomputed", "decryption-modp", "wide"})
    void verifiesHonestSessionsOnBothEngines(String name) {
        Sample sample = Sample.copy(name, folder);
        assertVerdict(sample.verify(), Verdict.VERIFIED, "not a whole election");
        assertVerdict(sample.verify(Verifier.builder().plain(true)), Verdict.VERIFIED, "plain engine");
    }

    @ParameterizedTest
    @ValueSource(strings = {MIX, "precomputed"})
    void removingAnyFileThatHasARoleNeitherVerifiesNorAccuses(String name) {
        Sample sample = Sample.copy(name, folder);
        for (Input input : sample.verify().inputs()) {
            byte[] content = sample.bytes(input.path());
            boolean optional = name.equals("precomputed") && input.path().endsWith("PolynomialInExponent.bt");
            Verdict verdict = sample.remove(input.path()).verify().verdict();
            assertThat(verdict)
                    .as(input.path())
                    .isIn(optional ? List.of(Verdict.VERIFIED) : List.of(Verdict.INCOMPLETE, Verdict.UNREADABLE));
            sample.add(input.path(), content);
        }
    }

    @Test
    void anyTruncatedTreeIsUnreadable() {
        Sample sample = Sample.copy(MIX, folder);
        Random random = new Random(1);
        for (Path file : sample.files()) {
            if (file.toString().endsWith(".bt")) {
                byte[] content = Sample.read(file);
                sample.edit(file.toString(), bytes -> Arrays.copyOf(bytes, random.nextInt(bytes.length)));
                assertVerdict(
                        sample.verify(), Verdict.UNREADABLE, file.getFileName().toString());
                sample.edit(file.toString(), bytes -> content);
            }
        }
    }

    @Test
    void noChangedByteOfAProofVerifiesOrCrashes() {
        Sample sample = Sample.copy("precomputed", folder);
        Random random = new Random(2);
        List<Path> trees = sample.files().stream()
                .filter(file -> file.toString().endsWith(".bt"))
                .toList();
        for (int round = 0; round < 80; round++) {
            String file = trees.get(round % trees.size()).toString();
            int position = 1 + random.nextInt(sample.bytes(file).length);
            Report report = sample.flip(file, position).verify();
            assertThat(report.verdict()).as(Reports.words(report)).isIn(Verdict.FAILED, Verdict.UNREADABLE);
            sample.flip(file, position);
        }
    }

    @Test
    void verifiesEachOfSeveralSessions() {
        Sample first = Sample.copy(MIX, folder.resolve("a"));
        Sample second = Sample.copy("precomputed", folder.resolve("b"));
        Verifier verifier = Verifier.builder().build();
        Report both = verifier.verify(List.of(folder));
        assertVerdict(both, Verdict.VERIFIED, "each of 2 sessions");
        assertThat(both.ballots())
                .hasValue(first.verify().ballots().orElseThrow()
                        + second.verify().ballots().orElseThrow());

        second.flip("CCPoSReply01.bt", 1);
        assertVerdict(verifier.verify(List.of(folder)), Verdict.FAILED, "b/nizkp/proofs/CCPoSReply01.bt");
        second.remove("/type");
        assertVerdict(verifier.verify(List.of(folder)), Verdict.INCOMPLETE, "b/nizkp/type");
    }

    @Test
    void countsACopiedSessionOnce() {
        OptionalLong ballots = Sample.copy(MIX, folder.resolve("a")).verify().ballots();
        Sample.copy(MIX, folder.resolve("b"));
        assertThat(Verifier.builder().build().verify(List.of(folder)).ballots()).isEqualTo(ballots);
    }

    @Test
    void aResultThatNoProofCoversIsNotVerified() {
        assertVerdict(
                Sample.copy("precomputed", folder)
                        .add("nizkp/Plaintexts.bt", "x")
                        .verify(),
                Verdict.INCOMPLETE,
                "No proof covers");
    }

    @Test
    void interactiveProofsEstablishNothing() {
        Sample sample = Sample.copy(MIX, folder).replace("protInfo.xml", "<corr>noninteractive", "<corr>interactive");
        assertVerdict(sample.verify(), Verdict.INCOMPLETE, "interactive");
    }

    @Test
    void warnsOfAPrivateFileAndDoesNotHashIt() {
        Report report =
                Sample.copy(MIX, folder).add("privInfo.xml", "<private/>").verify();
        assertVerdict(report, Verdict.VERIFIED, "secret keys");
        assertThat(report.ignored()).contains("privInfo.xml");
    }

    @Test
    void aWrongProofOfAnUnusedPartyOnlyWarns() {
        assertVerdict(
                Sample.copy(MIX, folder).flip("DecrFactReply03.bt", 1).verify(),
                Verdict.VERIFIED,
                "party 3 does not hold");
    }

    @Test
    void refusesTrailingBytesAndADoctype() {
        Sample sample = Sample.copy(MIX, folder).edit("Plaintexts.bt", bytes -> Arrays.copyOf(bytes, bytes.length + 1));
        assertVerdict(sample.verify(), Verdict.UNREADABLE, "follow its end");
        sample.replace("protInfo.xml", "<protocol>", "<!DOCTYPE protocol []><protocol>");
        assertVerdict(sample.verify(), Verdict.UNREADABLE, "DOCTYPE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<thres>2|<thres>1", "<sid>|<sid>Other"})
    void aNearerProtocolFileCannotHideTheRealOne(String change) {
        Sample sample = Sample.copy(MIX, folder);
        sample.add("dir/nizkp/meta.dat", sample.bytes("protInfo.xml"));
        assertVerdict(sample.verify(), Verdict.VERIFIED);
        sample.replace("meta.dat", change.split("\\|", 2)[0], change.split("\\|", 2)[1]);
        assertVerdict(sample.verify(), Verdict.UNREADABLE, "protInfo.xml and dir/nizkp/meta.dat differ");
    }

    @Test
    void stubsAreLeftAsideWhereverTheyLie() {
        assertVerdict(Sample.copy(MIX, folder).move("stub.xml", "dir/stub.xml").verify(), Verdict.VERIFIED);
    }

    @Test
    void aSessionThatCannotBeOpenedKeepsTheProofStagesFromPassing() {
        Sample.copy(MIX, folder.resolve("a"));
        Sample.copy("precomputed", folder.resolve("b")).remove("/width");
        assertThat(Reports.stages(Verifier.builder().build().verify(List.of(folder))))
                .doesNotContainValue(Status.PASSED);
    }

    private Report verifyAll() {
        return Verifier.builder().build().verify(List.of(folder));
    }

    private static byte[] lastList(Sample sample) {
        return sample.bytes("Ciphertexts02.bt");
    }

    @Test
    void aSessionAndItsExportCountOnceAndWhatOnlyOneHasIsChecked() {
        OptionalLong ballots = Sample.copy(MIX, folder.resolve("a")).verify().ballots();
        Sample copy = Sample.copy(MIX, folder.resolve("b"))
                .replace("protInfo.xml", "\\z", "\n")
                .remove("PoSReply01.bt");
        String output =
                copy.path("/type").resolveSibling("ShuffledCiphertexts.bt").toString();
        copy.add(output, lastList(copy));
        Report report = verifyAll();
        assertVerdict(report, Verdict.VERIFIED);
        assertThat(report.ballots()).isEqualTo(ballots);
        assertThat(report.subject()).hasSize(2).allMatch(file -> file.path().endsWith("/Plaintexts.bt"));
        copy.flip(output, 1);
        assertVerdict(verifyAll(), Verdict.FAILED);
    }

    @Test
    void copiesThatDifferAreBothCheckedAndCountOnce() {
        OptionalLong ballots = Sample.copy(MIX, folder.resolve("a")).verify().ballots();
        Sample copy = Sample.copy(MIX, folder.resolve("b")).flip("DecrFactReply03.bt", 1);
        Report report = verifyAll();
        assertVerdict(report, Verdict.VERIFIED, "party 3 does not hold");
        assertThat(report.ballots()).isEqualTo(ballots);
        assertThat(Reports.words(report)).doesNotContain("2 sessions");
        copy.flip("Plaintexts.bt", 1);
        assertVerdict(verifyAll(), Verdict.FAILED);
    }

    @Test
    void aFileWithAResultsNameIsACopyOrHoldsTheVerdict() {
        Sample sample = Sample.copy(MIX, folder);
        sample.add("x/ShuffledCiphertexts.bt", lastList(sample)).add("x/plaintexts.BT", sample.bytes("Plaintexts.bt"));
        Report report = sample.verify();
        assertVerdict(report, Verdict.VERIFIED);
        assertThat(report.subject()).hasSize(2);
        assertVerdict(sample.flip("plaintexts.BT", 1).verify(), Verdict.INCOMPLETE, "name of a result");
    }

    @Test
    @Timeout(60)
    void manySessionsOfOneProtocolAreToldApart() {
        Sample sample = Sample.copy("precomputed", folder.resolve("a"));
        Map<String, byte[]> files = new HashMap<>();
        byte[] protocol = sample.bytes("protInfo.xml");
        for (int i = 0; i < 2_000; i++) {
            files.put(i + "/protInfo.xml", protocol);
            files.put(i + "/auxsid", ("s" + i).getBytes(UTF_8));
            files.put(i + "/type", new byte[0]);
        }
        sample.add("many.zip", Zips.pack(files));
        assertThat(Verifier.builder().build().inspect(List.of(folder)).missing())
                .hasSize(2_000);
    }

    @ParameterizedTest
    @CsvSource({
        "'<?xml version=\"1.0\"?> <!-- <a> --> <private>', true",
        "<?a > <private ?><!-- <private> --><result/>, false"
    })
    void aFileIsSecretByItsRootElement(String content, boolean isSecret) {
        Report report = Sample.copy(MIX, folder).add("privInfo.xml", content).verify();
        assertThat(Reports.words(report).contains("secret keys")).isEqualTo(isSecret);
    }
}
