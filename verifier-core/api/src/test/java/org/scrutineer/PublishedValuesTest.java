package org.scrutineer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Input;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Match;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Tie;
import org.scrutineer.model.Verdict;
import org.scrutineer.report.Recount;
import org.scrutineer.report.ReportFormat;
import org.scrutineer.testing.Sample;

/** A value that is matched after a run means what its pin would have meant before it. */
class PublishedValuesTest {
    private static final String STRANGE = "12".repeat(32);
    private static final Map<String, Report> RUNS = new ConcurrentHashMap<>();

    private static Report verify(String name, List<String> options) {
        Verifier.Builder builder = Verifier.builder().testCertificates(true);
        for (int i = 0; i + 1 < options.size(); i++) {
            String value = options.get(i + 1);
            switch (options.get(i)) {
                case "--expect-key" -> builder.expectKey(value);
                case "--expect-election" -> builder.expectElection(value);
                case "--expect-result" -> builder.expectResult(value);
                default -> {}
            }
        }
        return builder.build().verify(List.of(Sample.original(name)));
    }

    private static Report bare(String name) {
        return RUNS.computeIfAbsent(name, first -> verify(name, List.of()));
    }

    private static String print(Inspection files, String id) {
        return files.fingerprints().stream()
                .filter(print -> print.id().equals(id))
                .findFirst()
                .orElseThrow()
                .sha256();
    }

    private static String base64(String hex) {
        return Base64.getEncoder()
                .withoutPadding()
                .encodeToString(HexFormat.of().parseHex(hex));
    }

    private static String json(Report report) {
        return new String(ReportFormat.JSON.render(report, Locale.ENGLISH), UTF_8);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"ivxv-observer", "belenios-small", "egk-chain", "zeus-years", "ballot-proofs", "swiss-small"})
    void givesTheReportOfARunWithThePinsThatItNames(String name) {
        Report bare = bare(name);
        List<String> right = new ArrayList<>(
                List.of(base64(print(bare, "key")), bare.election().orElseThrow()));
        bare.subject().forEach(file -> right.add(file.sha256().orElseThrow()));
        List<String> oneWrong =
                Stream.concat(right.stream(), Stream.of(STRANGE)).toList();
        for (List<String> values : List.of(right, oneWrong, List.of("another"))) {
            Report late = bare.expecting(values);
            Report early = verify(name, late.run().options());
            assertThat(json(late)).isEqualTo(json(early));
            assertThat(late.tie()).isEqualTo(early.tie());
            assertThat(late.verdict() == bare.verdict()).isEqualTo(values.equals(right));
        }
    }

    @Test
    void aKeyPinnedLateLeavesStandingWhatTheAuditorTookOnTrust() {
        List<Path> files = List.of(Sample.original("../audited/public"));
        Path auditor = Sample.original("../audited/auditor.asice");
        Report bare = Verifier.builder()
                .testCertificates(true)
                .relyOn(auditor)
                .build()
                .verify(files);
        String key = print(bare, "key");
        Report early = Verifier.builder()
                .testCertificates(true)
                .relyOn(auditor)
                .expectKey(key)
                .build()
                .verify(files);
        assertThat(json(bare)).doesNotContain("relied on: The election key");
        assertThat(json(bare.expecting(List.of(key)))).isEqualTo(json(early)).contains("relied on: The election key");
    }

    @Test
    void takesTheFingerprintsOnABeleniosPage() {
        Report bare = bare("belenios-small");
        for (String id : List.of("election", "final")) {
            Report tied = bare.expecting(List.of(bare.election().orElseThrow(), base64(print(bare, id))));
            assertThat(tied.tie()).isEqualTo(id.equals("final") ? Tie.TIED : Tie.KEY_ONLY);
            assertThat(json(tied))
                    .isEqualTo(json(verify(
                            "belenios-small",
                            List.of(
                                    "--expect-election",
                                    print(bare, id),
                                    "--expect-election",
                                    bare.election().orElseThrow()))));
        }
        Report both = bare.expecting(List.of(print(bare, "election"), print(bare, "final")));
        assertThat(both.fingerprints())
                .filteredOn(Fingerprint::pinned)
                .map(Fingerprint::id)
                .containsExactly("election", "final");
        assertThat(json(both))
                .isEqualTo(json(verify("belenios-small", both.run().options())));
        String credentials = base64(print(bare, "credentials"));
        assertThat(bare.match(credentials).kind()).isEqualTo(Match.Kind.ASIDE);
        assertThat(bare.expecting(List.of(credentials)).tie()).isEqualTo(Tie.UNTIED);
    }

    @Test
    void anIdAloneOnlyNamesTheElection() {
        Report bare = bare("egk-chain");
        assertThat(bare.expecting(List.of("Lake Parish")).tie()).isEqualTo(Tie.NAMED);
        assertThat(bare.expecting(List.of(print(bare, "election"), "Lake parish"))
                        .tie())
                .isEqualTo(Tie.OTHER);
    }

    @Test
    void aHashIsNeverTakenForAnId(@TempDir Path folder) {
        Sample forged = Sample.copy("ballot-proofs", folder);
        forged.json("ballot-proofs.json", json -> json.put("election", STRANGE));
        Report report = forged.verify();
        assertThat(report.election()).contains(STRANGE);
        assertThat(report.match(STRANGE).kind()).isEqualTo(Match.Kind.DIFFERS);
    }

    @Test
    void filesThatFailAreNotTiedByAKeyThatAnyoneCanCopy() {
        Report failed = bare("ivxv-vote-changed");
        assertThat(failed.expecting(List.of(print(failed, "key"))).tie()).isEqualTo(Tie.UNPROVEN);
    }

    @Test
    void filesWithoutAVerifiedDecryptionAreNotTiedEither() {
        Report tally =
                Verifier.builder().only(List.of(Stage.TALLY)).build().verify(List.of(Sample.original("ivxv-observer")));
        for (Report bare : List.of(tally, bare("ballot-proofs"))) {
            Report pinned = bare.expecting(List.of(print(bare, "key")));
            assertThat(pinned.verdict()).isEqualTo(Verdict.VERIFIED);
            assertThat(pinned.tie()).isEqualTo(Tie.UNPROVEN);
        }
    }

    @Test
    void theHashOfAnotherFileAccusesNobodyAndHoldsBackATie() {
        Report bare = bare("ivxv-observer");
        String choices = bare.inputs().stream()
                .filter(file -> file.path().endsWith("choices.json"))
                .findFirst()
                .flatMap(Input::sha256)
                .orElseThrow();
        Report late = bare.expecting(List.of(print(bare, "key"), result(bare), choices));
        assertThat(bare.match(choices).what().render(Locale.ENGLISH)).contains("choices.json");
        assertThat(late.isPublicPartVerified()).isTrue();
        assertThat(late.tie()).isEqualTo(Tie.UNSETTLED);
    }

    @Test
    void anInspectionLeavesOpenWhatMayBeTheResult() {
        Inspection files = Verifier.builder().build().inspect(List.of(Sample.original("ivxv-observer")));
        assertThat(files.match(print(files, "key")).kind()).isEqualTo(Match.Kind.FINGERPRINT);
        assertThat(files.match(STRANGE).kind()).isEqualTo(Match.Kind.OPEN);
        assertThat(files.match(STRANGE.substring(1)).kind()).isEqualTo(Match.Kind.GARBLED);
        assertThat(files.match("RK_2027").kind()).isEqualTo(Match.Kind.DIFFERS);
    }

    @Test
    void everythingPublicPassedOnlyIfNothingElseIsLacking(@TempDir Path folder) {
        Report observer = bare("ivxv-observer");
        assertThat(observer.isPublicPartVerified()).isTrue();
        assertThat(observer.withheldStages()).containsExactly(Stage.BALLOT_BOX, Stage.PROCESSING);
        assertThat(observer.headline().render(Locale.ENGLISH))
                .startsWith("Everything public passed")
                .contains("not yet tied");
        assertThat(observer.expecting(List.of(STRANGE)).isPublicPartVerified()).isFalse();

        Sample sample = Sample.copy("ivxv-observer", folder);
        assertThat(sample.verify(Verifier.builder().only(List.of(Stage.BALLOT_BOX, Stage.TALLY)))
                        .isPublicPartVerified())
                .isFalse();
        assertThat(sample.add("more.7z", new byte[] {'7', 'z', (byte) 0xbc, (byte) 0xaf, 0x27, 0x1c, 0, 4})
                        .verify()
                        .isPublicPartVerified())
                .isFalse();
        assertThat(sample.remove("more.7z", "TEST_KOV-proof").verify().isPublicPartVerified())
                .isFalse();
    }

    private static String result(Report report) {
        return report.subject().getFirst().sha256().orElseThrow();
    }

    @Test
    void thePublicFilesAreTiedByTheKeyAndTheResultTogether() {
        Report bare = bare("ivxv-observer");
        Report byKey = bare.expecting(List.of(print(bare, "key"), "TEST_KOV"));
        Report byResult = bare.expecting(List.of(result(bare), "TEST_KOV"));
        assertThat(json(byKey)).contains("\"key-only\"", "Give the fingerprint of each result");
        assertThat(json(byResult)).contains("\"result-only\"", "Give the key's fingerprint too");
        assertThat(bare.expecting(List.of(print(bare, "key"), result(bare))).tie())
                .isEqualTo(Tie.TIED);
    }

    @Test
    void aPinnedResultSignerBindsTheResultOnlyIfTheTallyIsChecked() {
        Report bare = bare("ivxv-observer");
        Verifier.Builder pinned =
                Verifier.builder().expectKey(print(bare, "key")).expectSigner(print(bare, "signer"));
        List<Path> files = List.of(Sample.original("ivxv-observer"));
        assertThat(pinned.build().verify(files).tie()).isEqualTo(Tie.TIED);
        assertThat(pinned.only(List.of(Stage.DECRYPTION)).build().verify(files).tie())
                .isEqualTo(Tie.KEY_ONLY);
    }

    @ParameterizedTest
    @ValueSource(strings = {"egk-chain", "electionguard-quorum", "belenios-small", "zeus-years"})
    void aWholeChainBindsNoResult(String name) {
        Report bare = bare(name);
        assertThat(bare.verdict()).isEqualTo(Verdict.VERIFIED);
        assertThat(bare.expecting(List.of(print(bare, "key"))).tie()).isEqualTo(Tie.KEY_ONLY);
        assertThat(bare.expecting(List.of(print(bare, "key"), result(bare))).tie())
                .isEqualTo(Tie.TIED);
    }

    @ParameterizedTest
    @CsvSource({"belenios-small, final", "zeus-years, election"})
    void aHashOfTheWholeRecordTiesAlone(String name, String id) {
        Report part = Verifier.builder()
                .only(List.of(Stage.DECRYPTION, Stage.TALLY))
                .build()
                .verify(List.of(Sample.original(name)));
        assertThat(part.expecting(List.of(print(part, id))).tie()).isEqualTo(Tie.TIED);
        assertThat(part.expecting(List.of(result(part))).tie()).isEqualTo(Tie.TIED);
        assertThat(part.expecting(List.of(print(part, "key"))).tie()).isEqualTo(Tie.KEY_ONLY);
    }

    @Test
    void namesThatNothingBindsAreQualifiedEvenUnderATie() {
        Report bare = bare("ivxv-observer");
        Report tied = bare.expecting(List.of(print(bare, "key"), result(bare)));
        for (ReportFormat format : List.of(ReportFormat.TEXT, ReportFormat.JSON, ReportFormat.HTML, ReportFormat.CSV)) {
            assertThat(new String(format.render(tied, Locale.ENGLISH), UTF_8))
                    .contains("a list that nothing signs or pins");
        }
        Recount.Lead lead = Recount.lead(tied).orElseThrow();
        assertThat(lead.lines())
                .allMatch(line ->
                        lead.label(line, Locale.ENGLISH).startsWith(line.sum().choice() + " · "));
    }

    @Test
    void aSignedListBindsTheNamesOnceItsSignerIsPinned() {
        Report bare = bare("../audited/public");
        assertThat(json(bare)).contains("a list whose signer is not pinned");
        Report pinned = Verifier.builder()
                .testCertificates(true)
                .expectSigner(print(bare, "person"))
                .build()
                .verify(List.of(Sample.original("../audited/public")));
        assertThat(pinned.isPublicPartVerified()).isTrue();
        assertThat(pinned.resultNotes()).isEmpty();
    }

    @Test
    void theHashOfABallotOrOfTheArchiveIsNamedAndAccusesNobody() {
        Path poll = Sample.original("zeus-scores");
        LedgerRows ledger = new LedgerRows();
        Report bare = Verifier.builder().build().verify(List.of(poll), ledger, progress -> {}, () -> false);
        Map<String, String> named = Map.of(
                ledger.all().getFirst().sha256().orElseThrow(),
                "a ballot",
                Digest.of(Sample.read(poll.resolve("proofs.zip"))).hex(),
                "the archive proofs.zip");
        named.forEach((hash, what) -> {
            assertThat(bare.match(hash).what().render(Locale.ENGLISH)).contains(what);
            assertThat(bare.expecting(List.of(hash)).verdict()).isEqualTo(Verdict.VERIFIED);
            assertThat(bare.expecting(List.of(hash)).tie()).isEqualTo(Tie.UNTIED);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"sha256:%s", "SHA-256 %s", "%s.", "\"%s\"", "„%s“", "%s  key.pem", "%s\u200b", "\u00a0%s"})
    void aHashIsReadOutOfWhatWasCopiedWithIt(String form) {
        Report bare = bare("belenios-small");
        String hex = print(bare, "final");
        String pairs = HexFormat.ofDelimiter(":").formatHex(HexFormat.of().parseHex(hex));
        for (String hash : List.of(hex, "0x" + hex, pairs, base64(hex), base64(hex) + "=")) {
            assertThat(bare.expecting(List.of(form.formatted(hash))).tie())
                    .as(hash)
                    .isEqualTo(Tie.TIED);
        }
        assertThat(bare.match(form.formatted(STRANGE)).kind()).isEqualTo(Match.Kind.DIFFERS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://vote.example/v3/election#%s",
                "https://vote.example/elections/%s/",
                "\u200b%s",
                "UUID: \"%s\"."
            })
    void anIdIsReadOutOfWhatWasCopiedWithIt(String form) {
        Report bare = bare("belenios-small");
        assertThat(bare.expecting(List.of(form.formatted(bare.election().orElseThrow())))
                        .tie())
                .isEqualTo(Tie.NAMED);
    }

    @Test
    void whatCannotBeReadIsRefusedAndAccusesNobody() {
        Report bare = bare("belenios-small");
        String hex = print(bare, "final");
        for (String text : List.of(
                hex.substring(32),
                base64(hex).substring(21),
                hex + "0",
                hex + " " + STRANGE,
                "https://vote.example/#other",
                "\u200b")) {
            assertThat(bare.match(text).kind()).as(text).isEqualTo(Match.Kind.GARBLED);
            assertThat(bare.expecting(List.of(text)).verdict()).isEqualTo(Verdict.VERIFIED);
            assertThat(bare.expecting(List.of(text, hex)).tie()).isEqualTo(Tie.UNSETTLED);
        }
        assertThat(bare("egk-chain").match("Lake Parish North").kind()).isEqualTo(Match.Kind.DIFFERS);
    }

    @Test
    void aStageOfAReportCanBeCheckedAgainAndAReportThatGivesNothingIsNamed(@TempDir Path folder) throws IOException {
        Report whole = bare("egk-chain");
        Path saved = Files.writeString(folder.resolve("whole.json"), json(whole));
        Verifier.Builder relying = Verifier.builder().relyOn(saved).expectKey(print(whole, "key"));
        List<Path> files = List.of(Sample.original("egk-chain"));
        Report taken = relying.build().verify(files);
        Report rechecked = relying.recheck(List.of(Stage.DECRYPTION)).build().verify(files);
        assertThat(taken.isReliedOn(Stage.DECRYPTION)).isTrue();
        assertThat(rechecked.isReliedOn(Stage.DECRYPTION)).isFalse();
        assertThat(rechecked.run().options()).containsSequence("--recheck", "decryption");
        assertThat(List.of(taken.tie(), rechecked.tie())).containsOnly(Tie.KEY_ONLY);
        assertThat(json(rechecked)).doesNotContain("Nothing was taken");
        assertThat(json(relying.recheck(List.of(Stage.BALLOT_PROOFS, Stage.SHUFFLE, Stage.DECRYPTION))
                        .build()
                        .verify(files)))
                .contains("Nothing was taken");
    }

    @Test
    void aNameOfAFewWordsStandsWholeInATitle() {
        assertThat(bare("egk-chain").shortElection()).contains("Lake Parish");
    }
}
