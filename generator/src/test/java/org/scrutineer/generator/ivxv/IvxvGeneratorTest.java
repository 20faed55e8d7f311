package org.scrutineer.generator.ivxv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1Sequence;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.scrutineer.Verifier;
import org.scrutineer.evidence.Digest;
import org.scrutineer.generator.ivxv.plan.Fault;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.StageResult;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;
import org.scrutineer.spi.Generator;

@Tag("slow")
@Execution(ExecutionMode.CONCURRENT)
class IvxvGeneratorTest {
    private static final long SEED = 1;

    @TempDir
    Path temporary;

    @ParameterizedTest
    @CsvSource({
        "modp3072, false, 1",
        "modp3072, false, 8",
        "modp3072, true, 4",
        "p384, false, 2",
        "p384, false, 40",
        "p384, true, 1",
        "p384, true, 8"
    })
    void honestElectionIsVerified(String group, String proofs, int ballots) throws IOException {
        Report report = verify(generate(ballots, SEED, Map.of("group", group, "ballot-proofs", proofs)));

        assertThat(report.verdict()).as(() -> findings(report)).isEqualTo(Verdict.VERIFIED);
        assertThat(report.ballots()).hasValue(ballots);
        assertThat(report.stages()).hasSize(proofs.equals("true") ? 7 : 6);
    }

    @ParameterizedTest
    @MethodSource("faultsOnBothGroups")
    void faultFailsItsOwnStageAndNoEarlierOne(Fault fault, String group) throws IOException {
        Report report = verify(generate(4, SEED, Map.of("group", group, "fault", fault.id())));

        assertThat(report.verdict()).as(() -> findings(report)).isEqualTo(Verdict.FAILED);
        assertThat(report.stages().stream()
                        .filter(stage -> stage.status() == Status.FAILED)
                        .map(StageResult::stage)
                        .findFirst())
                .as(() -> findings(report))
                .hasValue(fault.stage());
    }

    /** So many signatures on one curve are decided by the engine, and not one by one. */
    @Test
    void oneForgedSignatureAmongHundredsIsTheOnlyOneRefused() throws IOException {
        Report report = verify(generate(480, SEED, Map.of("group", "p384", "fault", Fault.SIGNATURE_FORGED.id())));

        assertThat(report.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(report.findings())
                .filteredOn(finding -> finding.check().equals(Optional.of("ivxv.ballot-box.signature")))
                .as(() -> findings(report))
                .hasSize(1);
    }

    static Stream<Arguments> faultsOnBothGroups() {
        return Stream.of(Fault.values())
                .flatMap(fault -> Stream.of(Arguments.of(fault, "modp3072"), Arguments.of(fault, "p384")));
    }

    @ParameterizedTest
    @CsvSource({"modp3072, false", "p384, true"})
    void sameSeedGivesSameBytesAndAnotherSeedDoesNot(String group, String proofs) throws IOException {
        Map<String, String> options = Map.of("group", group, "ballot-proofs", proofs);
        Map<String, Digest> first = digests(generate(3, SEED, options));

        assertThat(digests(generate(3, SEED + 1, options))).isNotEqualTo(first);
        assertThat(digests(generate(3, SEED, options))).isEqualTo(first);
        assertThat(first.keySet()).noneMatch(name -> name.endsWith(".tmp"));
    }

    /** Equal or short values would make a generated election cheaper to verify than a real one. */
    @Test
    void valuesAreDistinctAndOfFullLengthPastOneRowOfExponents() throws IOException {
        int ballots = 300;
        Path folder = generate(ballots, SEED, Map.of());
        List<BigInteger> numbers = new ArrayList<>();
        for (String file : List.of("out-4/SYNTHETIC-bb-4.json", "decout/SYNTHETIC-proof")) {
            Pattern.compile("\"(M[A-Za-z0-9+/=]{1000,})\"")
                    .matcher(Files.readString(folder.resolve(file)))
                    .results()
                    .forEach(der -> addIntegers(
                            ASN1Sequence.getInstance(Base64.getDecoder().decode(der.group(1))), numbers));
        }

        assertThat(numbers)
                .hasSize(2 * ballots + 5 * (ballots - 1))
                .doesNotHaveDuplicates()
                .allMatch(number -> number.bitLength() > 3040);
    }

    private static void addIntegers(ASN1Encodable value, List<BigInteger> numbers) {
        if (value instanceof ASN1Sequence members) {
            members.forEach(member -> addIntegers(member, numbers));
        } else if (value instanceof ASN1Integer number) {
            numbers.add(number.getValue());
        }
    }

    @Test
    void everyStageHasFaultsAndEveryFaultIsDocumented() throws IOException {
        String manual = Files.readString(Path.of("../docs/generator.md"));

        assertThat(Stream.of(Fault.values()).map(Fault::stage)).contains(Stage.values());
        for (Fault fault : Fault.values()) {
            assertThat(manual)
                    .contains("| `%s` | %s | %s |"
                            .formatted(fault.id(), fault.stage().id(), fault.description()));
        }
    }

    @Test
    void refusesWhatItCannotMakeBeforeItWrites() {
        for (Map<String, String> options : List.of(
                Map.of("group", "p256"),
                Map.of("mode", "same-group"),
                Map.of("fault", "unheard-of"),
                Map.of("fault", Fault.INVALID_VOTE_COUNTED.id(), "ballot-proofs", "true"))) {
            assertRefused(8, options);
        }
        assertRefused(1, Map.of("fault", Fault.MIX_INPUT_DROPPED.id()));
    }

    private void assertRefused(int ballots, Map<String, String> options) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new IvxvGenerator().generate(new Generator.Order(ballots, SEED, options, temporary)));
        assertThat(temporary).isEmptyDirectory();
    }

    private Path generate(int ballots, long seed, Map<String, String> options) throws IOException {
        Path folder = Files.createTempDirectory(temporary, "election");
        new IvxvGenerator().generate(new Generator.Order(ballots, seed, options, folder));
        return folder;
    }

    private static Report verify(Path folder) {
        return Verifier.builder().testCertificates(true).build().verify(List.of(folder));
    }

    private static String findings(Report report) {
        return report.findings().stream()
                .map(finding -> finding.severity() + " " + finding.check().orElse("") + " " + finding.message())
                .toList()
                .toString();
    }

    private static Map<String, Digest> digests(Path folder) throws IOException {
        Map<String, Digest> digests = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                digests.put(folder.relativize(file).toString(), Digest.of(Files.readAllBytes(file)));
            }
        }
        return digests;
    }
}
