package org.scrutineer.system.ivxv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.scrutineer.testing.Reports.assertVerdict;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.BallotFile;
import org.scrutineer.Verifier;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Remedy;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Tars;
import org.scrutineer.testing.Zips;

/** Whose certificates count, and what the pins then establish. No verifier here accepts test certificates unless it says so. */
class TrustTest {
    private static final String FULL = "ivxv-full";
    private static final String OFFICIAL = "TESTKORRALDAJA,MALLE";
    private static final String ID_CODE = "29901010018";

    @TempDir
    Path folder;

    @TempDir
    Path elsewhere;

    private static Verifier.Builder only(Stage stage) {
        return Verifier.builder().only(List.of(stage));
    }

    private Report verify(Verifier.Builder options) {
        return options.build().verify(List.of(folder));
    }

    private static List<String> unknown(Report report) {
        return report.findings().stream()
                .filter(finding -> finding.remedy().equals(Optional.of(Remedy.TEST_CERTIFICATES)))
                .map(finding -> finding.message().arguments().get(1).toString())
                .toList();
    }

    private static boolean isPinned(Report report, String id) {
        return report.fingerprints().stream().anyMatch(print -> print.id().equals(id) && print.pinned());
    }

    @Test
    void aPackagesOwnCertificatesCountOnlyInATestElection() {
        Sample.copy(FULL, folder);
        Report report = verify(only(Stage.BALLOT_BOX));
        assertVerdict(report, Verdict.INCOMPLETE, "03d6b9959f3a213d9916cda22f24e86e539a9ad493bb22addee95a1790d63af4");
        assertThat(Reports.checks(report, Status.INCOMPLETE)).containsExactly("ivxv.ballot-box.authorities");
        assertThat(unknown(report))
                .containsExactly("TEST Card CA A", "TEST Mobile CA A", "TEST Timestamping Authority A");
        assertThat(report.isTestElection()).isFalse();

        Report test = verify(only(Stage.BALLOT_BOX).testCertificates(true));
        assertVerdict(test, Verdict.VERIFIED);
        assertThat(test.isTestElection()).isTrue();
        assertThat(test.notices()).isEmpty();
    }

    @Test
    void checksStillFailUnderUnknownCertificates() {
        Sample.copy(FULL, folder).zip("votes.zip", files -> {});
        assertVerdict(verify(only(Stage.BALLOT_BOX)), Verdict.FAILED);
    }

    @Test
    void anotherSystemIsNoTestElection() {
        assertThat(Sample.copy("verificatum-mix", folder).verify().isTestElection())
                .isFalse();
    }

    @Test
    void theUsersRootIsAnInputAndConfirmsAnIdenticalOne() throws IOException {
        byte[] root = Sample.copy(FULL, folder).bytes("conf.bdoc");
        Report report = verify(only(Stage.BALLOT_BOX).trust(Files.write(elsewhere.resolve("conf.bdoc"), root)));
        assertVerdict(report, Verdict.VERIFIED);
        assertThat(isPinned(report, "trust-root")).isTrue();
        assertThat(report.inputs())
                .filteredOn(input -> input.role().key().equals("audit.role.trust"))
                .map(input -> input.sha256().orElseThrow())
                .containsExactly(Digest.of(root).hex());
    }

    @ParameterizedTest
    @CsvSource({"tsa.pem, TEST Timestamping Authority A", "mobile-ca.pem, TEST Mobile CA A", "root-ca.pem,"})
    void everyCertificateThatIsUsedMustBeConfirmedAndNoOther(String unconfirmed, String named) throws IOException {
        Sample sample = Sample.copy(FULL, folder);
        for (Map.Entry<String, byte[]> file :
                Zips.unpack(sample.bytes("conf.bdoc")).entrySet()) {
            if (file.getKey().endsWith(".pem") && !file.getKey().equals(unconfirmed)) {
                Files.write(elsewhere.resolve(file.getKey()), file.getValue());
            }
        }
        Report report =
                verify(only(Stage.BALLOT_BOX).trust(sample.path("conf.bdoc")).trust(elsewhere));
        assertThat(unknown(report)).isEqualTo(Stream.ofNullable(named).toList());
        assertThat(isPinned(report, "trust-root")).isFalse();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aRootInsideThePackageConfirmsNothingHoweverItIsReached() throws IOException {
        Path root = Sample.copy(FULL, folder.resolve("package"))
                .move("conf.bdoc", "root/conf.bdoc")
                .path("conf.bdoc");
        Path copy = Files.copy(root, elsewhere.resolve("copy.bdoc"));
        for (Path trust : List.of(
                root,
                root.getParent(),
                Files.createSymbolicLink(elsewhere.resolve("file.bdoc"), root),
                Files.createSymbolicLink(elsewhere.resolve("folder"), root.getParent()),
                Files.createSymbolicLink(
                        elsewhere.resolve("chain.bdoc"),
                        Files.createSymbolicLink(folder.resolve("package/.link"), copy)),
                Files.createSymbolicLink(folder.resolve("package/out"), elsewhere)
                        .resolve(copy.getFileName()))) {
            Report report = only(Stage.BALLOT_BOX).trust(trust).build().verify(List.of(folder.resolve("package")));
            assertThat(Reports.labels(report)).as(trust.toString()).contains("setup export.trust.inside");
            assertThat(unknown(report)).hasSize(3);
            assertThat(isPinned(report, "trust-root")).isFalse();
        }
    }

    /** Java could write neither a last slash nor a byte that is not UTF-8. */
    @ParameterizedTest
    @ValueSource(strings = {".roots/", ".r\\351"})
    @EnabledOnOs(OS.LINUX)
    void noSpellingOfATargetHidesALinkOfThePackage(String target) throws IOException, InterruptedException {
        Path own = Sample.copy(FULL, folder.resolve("package")).root();
        Path link = folder.resolve("mine");
        String script = "t=$1/$(printf \"$2\") && ln -s \"$3\" \"${t%/}\" && ln -s \"$t\" \"$4\"";
        String outside = Sample.original(FULL).toAbsolutePath().toString();
        assertThat(new ProcessBuilder("sh", "-c", script, "sh", own.toString(), target, outside, link.toString())
                        .start()
                        .waitFor())
                .isZero();
        Report report =
                only(Stage.SETUP).trust(link.resolve("conf.bdoc")).build().verify(List.of(own));
        assertThat(Reports.labels(report)).contains("setup export.trust.inside");
    }

    @Test
    void oneContainerClaimsOnlyItsSignaturesAndCannotVouchForItself() {
        Sample sample = Sample.copy(FULL, folder);
        Verifier verifier = Verifier.builder().trust(sample.path("conf.bdoc")).build();
        Report report = verifier.verifyBallot(BallotFile.of(sample.path("choices.bdoc")));
        assertVerdict(report, Verdict.VERIFIED, "Every signature of this container holds.");
        assertThat(Reports.words(report)).doesNotContain("eligible voter", "The key and");
        assertVerdict(verifier.verifyBallot(BallotFile.of(sample.path("conf.bdoc"))), Verdict.INCOMPLETE);
    }

    @ParameterizedTest
    @ValueSource(strings = {ID_CODE, OFFICIAL, OFFICIAL + "," + ID_CODE})
    void anUnknownAuthorityCannotSayWhoAnOfficialIs(String pin) {
        Sample.copy(FULL, folder);
        assertThat(Reports.checks(verify(only(Stage.SETUP).expectSigner(pin)), Status.INCOMPLETE))
                .containsExactly("ivxv.setup.authorities");
        assertVerdict(verify(only(Stage.SETUP).expectSigner(pin).testCertificates(true)), Verdict.VERIFIED);
    }

    @Test
    void anOfficialsCertificateNeedsNoAuthority() {
        Sample.copy(FULL, folder);
        assertVerdict(
                verify(only(Stage.SETUP)
                        .expectSigner("cb965889f67d8ee68c37a9f0e3e4abe024c0adacfd8af39717b07f933f981c4e")),
                Verdict.VERIFIED);
    }

    @Test
    void anOfficialIsShownWithoutTheIdCode() {
        Sample sample = Sample.copy(FULL, folder);
        assertThat(Reports.words(sample.verify(only(Stage.SETUP).expectSigner("Another"))))
                .contains(OFFICIAL)
                .doesNotContain(ID_CODE);
        assertThat(Reports.words(sample.verify(only(Stage.SETUP).showPersonalData(true))))
                .contains(ID_CODE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"choices.bdoc", "districts.bdoc", "ballot-proofs.bdoc"})
    void onceAPersonIsPinnedAListMustBeSignedWhateverIsChecked(String container) {
        Sample sample = Sample.copy(FULL, folder);
        Zips.unpack(sample.bytes(container)).forEach((name, content) -> {
            if (name.endsWith(".json")) {
                sample.add("bare.json", content);
            }
        });
        sample.remove(container);
        assertVerdict(sample.verify(only(Stage.SETUP)), Verdict.VERIFIED);
        Report report = sample.verify(only(Stage.SETUP).expectSigner(ID_CODE));
        assertVerdict(report, Verdict.INCOMPLETE);
        assertThat(Reports.labels(report)).contains("setup ivxv.setup.unsigned-but-pinned");
    }

    @ParameterizedTest
    @CsvSource({"ivxv-observer, -pub.pem", "ivxv-observer, -enc.pem", "ballot-proofs, key.pem"})
    void theHashOfAFileThatHoldsTheKeyPinsIt(String election, String file) {
        String hash = Digest.of(Sample.copy(election, folder).bytes(file)).hex();
        Report report = verify(only(Stage.SETUP).expectKey(hash));
        assertVerdict(report, Verdict.VERIFIED);
        assertThat(isPinned(report, "key")).isTrue();
    }

    @Test
    void theHashOfAFileThatHoldsAnotherKeyPinsNothing() {
        byte[] other = Sample.read(Sample.original(FULL).resolve("RK_LIFTED-pub.pem"));
        Sample.copy("ivxv-observer", folder).add("z-pub.pem", other);
        assertThat(Reports.checks(
                        verify(only(Stage.SETUP).expectKey(Digest.of(other).hex())), Status.FAILED))
                .contains("pin.key");
    }

    @ParameterizedTest
    @CsvSource({"-sign.pem, true", "-sign.pem, false", "conf.bdoc, true", "conf.bdoc, false"})
    void aHashThatMayBeOfALostSignerAccusesNoOther(String file, boolean isRemoved) {
        Sample sample = Sample.copy(FULL, folder);
        Sample changed = isRemoved ? sample.remove(file) : sample.edit(file, bytes -> Arrays.copyOf(bytes, 300));
        assertVerdict(
                changed.verify(only(Stage.SETUP).expectSigner("0".repeat(64))),
                Verdict.UNREADABLE,
                "is missing or unreadable");
    }

    @Test
    void aDamagedArchiveMayHoldTheSigner() {
        Sample sample = Sample.copy(FULL, folder).add("keys.zip", "cut");
        assertVerdict(sample.verify(only(Stage.SETUP).expectSigner("0".repeat(64))), Verdict.UNREADABLE);
    }

    @Test
    void aLostSignerHidesNoMismatchOfAnother() {
        Verifier.Builder pins = only(Stage.SETUP).expectSigner("0".repeat(64)).expectSigner("Another");
        assertVerdict(Sample.copy(FULL, folder).remove("-sign.pem").verify(pins), Verdict.FAILED);
    }

    @Test
    void theHashOfTheResultSignersFilePinsIt() {
        Sample sample = Sample.copy(FULL, folder);
        Report report = verify(only(Stage.SETUP)
                .expectSigner(Digest.of(sample.bytes("-sign.pem")).hex()));
        assertVerdict(report, Verdict.VERIFIED);
        assertThat(isPinned(report, "signer")).isTrue();
        assertVerdict(
                verify(only(Stage.SETUP)
                        .expectSigner(Digest.of(sample.bytes("-enc.pem")).hex())),
                Verdict.FAILED,
                "not the election that you expected");
    }

    @Test
    void ballotsThatWereLeftOutAreCountedBesideTheVerdict() {
        Report report = Sample.copy("rejections", folder)
                .verify(Verifier.builder().only(List.of(Stage.BALLOT_BOX, Stage.PROCESSING)));
        assertVerdict(report, Verdict.VERIFIED);
        assertThat(report.notices())
                .map(notice -> notice.render(Locale.ENGLISH))
                .satisfiesExactly(
                        outside -> assertThat(outside).matches(".*outside the period.*UTC\\): 1\\."),
                        unsettled -> assertThat(unsettled)
                                .contains("when they were cast: 28.", "an earlier vote counts instead or may: 3."));
        assertThat(report.assumptions())
                .map(assumption -> assumption.render(Locale.ENGLISH))
                .anyMatch(text -> text.matches("The period .* 2026-06-01 06:00:00 UTC to 2026-06-06 17:15:00 UTC, .*"));
        assertThat(Reports.labels(report)).contains("ballot-box export.left-out.no-anchor");
        assertThat(Reports.words(report)).doesNotContain("rightly", "is withheld");
    }

    @ParameterizedTest
    @ValueSource(strings = {"own", "own package/conf.bdoc", "own own/delivered/ivxv.properties"})
    void aListLeavesOutNoCertificateThatIsGivenApartFromIt(String paths) throws IOException {
        Sample sample = Sample.copy(FULL, folder.resolve("package"));
        Path own = Files.createDirectory(folder.resolve("own"));
        Path delivered = Files.createDirectory(own.resolve("delivered"));
        for (Map.Entry<String, byte[]> file :
                Zips.unpack(sample.bytes("conf.bdoc")).entrySet()) {
            if (file.getKey().matches(".*\\.(pem|properties)")) {
                Files.write(delivered.resolve(file.getKey()), file.getValue());
            }
            if (file.getKey().endsWith(".pem")) {
                Files.write(own.resolve("my-" + file.getKey()), file.getValue());
            }
        }
        Verifier.Builder options = only(Stage.BALLOT_BOX);
        Stream.of(paths.split(" ", -1)).map(folder::resolve).forEach(options::trust);
        Report report = options.build().verify(List.of(sample.root(), delivered));
        assertVerdict(report, Verdict.VERIFIED);
        assertThat(report.inputs()).anyMatch(input -> input.path().endsWith("my-tsa.pem"));
    }

    @Test
    void aFileOfTheRootThatCannotBeReadIsNamed() throws IOException {
        Path key = Files.write(
                elsewhere.resolve("key.der"), Sample.copy(FULL, folder).bytes("-pub.der"));
        assertThat(verify(only(Stage.SETUP).trust(elsewhere)).findings())
                .anyMatch(finding -> finding.file().equals(Optional.of(key.toString())));
    }

    @Test
    void aListThatIsNamedTakesNoOtherCertificateOfItsFolder() throws IOException {
        byte[] root = Sample.copy(FULL, folder).bytes("conf.bdoc");
        Files.write(elsewhere.resolve("other.bdoc"), root);
        Files.write(elsewhere.resolve("ca.pem"), Zips.unpack(root).get("root-ca.pem"));
        Files.write(elsewhere.resolve("cut.zip"), Arrays.copyOf(root, 100));
        Path list = Files.writeString(elsewhere.resolve("ivxv.properties"), "ca = ca.pem");
        assertThat(verify(only(Stage.SETUP).trust(list)).inputs())
                .filteredOn(input -> input.role().key().equals("audit.role.trust"))
                .extracting(input -> Path.of(input.path()).getFileName().toString())
                .containsExactlyInAnyOrder("ca.pem", "ivxv.properties");
    }

    /** The folder has a list of one CA, and a further file. */
    @ParameterizedTest
    @CsvSource({
        "unlisted.pem, tsa.pem, false",
        "below/copy.pem, root-ca.pem, false",
        "below/notes.txt, , false",
        "below/tsa.pem, tsa.pem, true",
        "below/tsa, tsa.pem, true",
        "more.bdoc, , true"
    })
    void aPathWithAListGivesNothingElse(String path, String certificate, boolean isAmbiguous) throws IOException {
        byte[] root = Sample.copy(FULL, folder).bytes("conf.bdoc");
        Map<String, byte[]> files = Zips.unpack(root);
        Files.write(elsewhere.resolve("ca.pem"), files.get("root-ca.pem"));
        Files.writeString(elsewhere.resolve("ivxv.properties"), "ca = ca.pem");
        Files.createDirectory(elsewhere.resolve("below"));
        byte[] other = path.endsWith(".bdoc") ? root : hidden(files.get("tsa.pem"));
        Files.write(elsewhere.resolve(path), certificate == null ? other : files.get(certificate));

        Report report = verify(only(Stage.SETUP).trust(elsewhere));
        assertThat(Reports.labels(report).contains("setup export.trust.ambiguous"))
                .isEqualTo(isAmbiguous);
        assertThat(report.inputs()).noneMatch(input -> input.path().endsWith(path));
    }

    private static byte[] hidden(byte[] pem) {
        return ("<a/><?x " + new String(pem, UTF_8) + "?>").getBytes(UTF_8);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCertificateInAContainersUnsignedPartIsNoAnchor(boolean hasList) throws IOException {
        Map<String, byte[]> files =
                new TreeMap<>(Zips.unpack(Sample.copy(FULL, folder).bytes("conf.bdoc")));
        files.put("META-INF/manifest.xml", hidden(files.remove("tsa.pem")));
        files.compute(
                "ivxv.properties",
                (name, list) ->
                        hasList ? new String(list, UTF_8).replace("tsa.pem", "").getBytes(UTF_8) : null);
        Path root = Files.write(elsewhere.resolve("conf.bdoc"), Zips.pack(files));

        assertThat(unknown(verify(only(Stage.BALLOT_BOX).trust(root).trust(folder.resolve("conf.bdoc")))))
                .containsExactly("TEST Timestamping Authority A");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aPathThatGivesNothingOrHoldsALinkIsRefused() throws IOException {
        Path root = Files.write(
                elsewhere.resolve("conf.bdoc"), Sample.copy(FULL, folder).bytes("conf.bdoc"));
        Path more = Files.createDirectory(elsewhere.resolve("more"));
        Verifier.Builder options = only(Stage.SETUP).trust(root).trust(more);
        assertVerdict(verify(options), Verdict.UNREADABLE, "gives no certificate");
        Files.createSymbolicLink(more.resolve("ca.pem"), root);
        assertVerdict(verify(options), Verdict.UNREADABLE, "is a link that is not followed");
    }

    @ParameterizedTest
    @CsvSource({"padded, ''", "padded, ivxv.properties", "gzipped, ''", "gzipped, ivxv.properties", "renamed, ''"})
    void aListThatCannotBeReadLetsNothingIn(String form, String given) throws IOException {
        Map<String, byte[]> files = Zips.unpack(Sample.copy(FULL, folder).bytes("conf.bdoc"));
        Files.write(elsewhere.resolve("ca.pem"), files.get("root-ca.pem"));
        Files.write(elsewhere.resolve("unlisted.pem"), files.get("card-ca.pem"));
        byte[] list = ("ca = ca.pem" + "\n".repeat(form.equals("padded") ? 1 << 20 : 1)).getBytes(UTF_8);
        Files.write(
                elsewhere.resolve(form.equals("renamed") ? "IVXV.properties" : "ivxv.properties"),
                form.equals("gzipped") ? Tars.gzip(list) : list);

        Report report = verify(only(Stage.SETUP).trust(elsewhere.resolve(given)));
        assertThat(report.verdict()).isNotEqualTo(Verdict.VERIFIED);
        assertThat(report.inputs()).noneMatch(input -> input.path().endsWith("unlisted.pem"));
    }

    @Test
    void aNamedListInsideThePackageConfirmsNoFileBesideIt() throws IOException {
        Map<String, byte[]> files = Zips.unpack(Sample.copy(FULL, folder).bytes("conf.bdoc"));
        Files.write(elsewhere.resolve("ca.pem"), files.get("root-ca.pem"));
        Files.write(elsewhere.resolve(".DS_Store"), files.get("card-ca.pem"));
        Path list = Files.writeString(elsewhere.resolve("ivxv.properties"), "ca = ca.pem");
        Report report = only(Stage.SETUP).trust(list).build().verify(List.of(folder, list));
        assertThat(Reports.labels(report)).contains("setup export.trust.inside");
        assertThat(report.inputs()).noneMatch(input -> input.path().endsWith(".DS_Store"));
    }
}
