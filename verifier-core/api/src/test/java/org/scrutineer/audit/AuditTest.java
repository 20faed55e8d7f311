package org.scrutineer.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.scrutineer.model.Stage.SETUP;
import static org.scrutineer.model.Stage.SHUFFLE;
import static org.scrutineer.model.Stage.TALLY;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Keyring;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.EngineFault;
import org.scrutineer.model.CheckResult;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Stage;
import org.scrutineer.model.StageResult;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;
import org.scrutineer.parallel.Workers;
import org.scrutineer.testing.Reports;

/** How a verdict follows from what a voting system reports, shown on a system that has no files and does as it is told. */
class AuditTest {
    private static final Message WHY = Message.of("evidence.not-text");
    private static final Place HERE = Place.of("file");
    private static final Digest KEY = Digest.of(new byte[1]);
    private static final Digest RESULT_SIGNER = Digest.of(new byte[2]);
    private static final SignerPins.Person MARI =
            new SignerPins.Person("Mari", "Mari,49901010001", Optional.of("49901010001"), Digest.of(new byte[3]));

    private Set<Stage> only = Set.of();
    private boolean showPersonalData;
    private Optional<String> system = Optional.empty();
    private Optional<String> election = Optional.empty();
    private Optional<Digest> key = Optional.empty();
    private List<String> signers = List.of();
    private List<Path> trust = List.of();
    private List<Digest> results = List.of();
    private List<Path> paths = List.of();

    private enum Toy implements Check {
        SETUP_KEY("toy.setup.key"),
        TALLY_SUM("toy.tally.sum"),
        TALLY_COPY("toy.tally.copy");

        private final String id;

        Toy(String id) {
            this.id = id;
        }

        @Override
        public String id() {
            return id;
        }
    }

    /** It does {@code work} first. Then each of its checks ends well, but for the optional one, which is skipped. */
    private record Obedient(String id, Consumer<List<EvidenceFile>> shown, Consumer<Audit> work)
            implements VotingSystem, Election {
        Obedient(String id, Consumer<Audit> work) {
            this(id, files -> {}, work);
        }

        @Override
        public List<Check> checks() {
            return List.of(Toy.values());
        }

        @Override
        public Optional<Election> recognise(Evidence evidence) {
            shown.accept(evidence.files());
            return Optional.of(this);
        }

        @Override
        public boolean contains(VotingSystem other) {
            return other.id().equals("part");
        }

        @Override
        public void survey(Audit audit) {
            audit.declare(checks());
            work.accept(audit);
        }

        @Override
        public void verify(Audit audit, Arithmetic arithmetic) {
            audit.complete(Toy.SETUP_KEY, 1);
            audit.completeOrSkip(Toy.TALLY_SUM, 7);
            audit.completeOrSkip(Toy.TALLY_COPY, 0);
        }

        @Override
        public Message claim() {
            return WHY;
        }
    }

    private Report run(Consumer<Audit> work) {
        return run(List.of(new Obedient("toy", work)));
    }

    private Report run(List<VotingSystem> systems) {
        Request request = new Request(
                only,
                showPersonalData,
                system,
                election.stream().toList(),
                key,
                signers.stream().map(SignerPin::parse).toList(),
                trust,
                Optional.empty(),
                false,
                results,
                List.of(),
                false);
        Arithmetic arithmetic = new Arithmetic(true, Workers.callerOnly(), Arithmetic.defaultMemory());
        return new VerificationRun(systems, new Audit(request, new Meter(progress -> {})), arithmetic, Keyring.NONE)
                .verify(paths, "0");
    }

    private static List<String> keys(Report report) {
        return report.findings().stream()
                .map(finding -> finding.message().key())
                .toList();
    }

    private static List<String> assumed(Report report) {
        return report.assumptions().stream().map(Message::key).toList();
    }

    private static Arguments event(String what, Verdict verdict, Status tally, Consumer<Audit> work) {
        return Arguments.of(what, verdict, tally, work);
    }

    private static Runnable throwing(RuntimeException thrown) {
        return () -> {
            throw thrown;
        };
    }

    static Stream<Arguments> events() {
        Refuted refuted = new Refuted(Toy.TALLY_SUM, HERE, WHY);
        return Stream.of(
                event("a note", Verdict.VERIFIED, Status.PASSED, audit -> audit.note(TALLY, HERE, WHY)),
                event("a warning", Verdict.VERIFIED, Status.PASSED, audit -> audit.warn(TALLY, HERE, WHY)),
                event("a failure", Verdict.FAILED, Status.FAILED, audit -> audit.fail(Toy.TALLY_SUM, HERE, WHY)),
                event(
                        "a demand",
                        Verdict.FAILED,
                        Status.FAILED,
                        audit -> audit.require(false, Toy.TALLY_SUM, HERE, WHY)),
                event("a refutation", Verdict.FAILED, Status.FAILED, audit -> audit.attempt(TALLY, throwing(refuted))),
                event(
                        "a weak check",
                        Verdict.INCOMPLETE,
                        Status.INCOMPLETE,
                        audit -> audit.doubt(Toy.TALLY_COPY, HERE, WHY)),
                event("a weak stage", Verdict.INCOMPLETE, Status.INCOMPLETE, audit -> audit.doubt(TALLY, HERE, WHY)),
                event(
                        "damage",
                        Verdict.UNREADABLE,
                        Status.INCOMPLETE,
                        audit -> audit.attempt(TALLY, throwing(new UnreadableException("file", WHY)))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("events")
    void eachEventDecidesTheStageAndTheVerdictAndIsNamed(
            String what, Verdict verdict, Status tally, Consumer<Audit> work) {
        Report report = run(work);
        assertThat(report.verdict()).isEqualTo(verdict);
        assertThat(Reports.stages(report)).containsEntry(TALLY, tally).containsEntry(SETUP, Status.PASSED);
        assertThat(keys(report)).containsExactly(WHY.key());
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("events")
    void anEventOutsideTheScopeCountsForNothing(String what, Verdict verdict, Status tally, Consumer<Audit> work) {
        only = Set.of(SETUP);
        Report report =
                run(work.andThen(audit -> audit.assume(TALLY, WHY)).andThen(audit -> audit.missing(TALLY, WHY, WHY)));
        assertThat(report.verdict()).isEqualTo(Verdict.VERIFIED);
        assertThat(report.findings()).isEmpty();
        assertThat(report.missing()).isEmpty();
        assertThat(report.assumptions()).doesNotContain(WHY);
        assertThat(report.scope()).containsExactly(SETUP);
        assertThat(Reports.stages(report)).containsEntry(TALLY, Status.SKIPPED);
        assertThat(report.headline()).isEqualTo(Message.of("audit.headline.untied", report.claim()));
        assertThat(report.claim().key()).isEqualTo("audit.headline.skipped");
        assertThat(report.claim().arguments()).doesNotContain(WHY);
    }

    @Test
    void anHonestRunMakesTheSystemsClaimAndCountsWhatItChecked() {
        Report report = run(audit -> {
            assertThat(audit.require(true, Toy.TALLY_SUM, HERE, WHY)).isTrue();
            assertThat(audit.hasFailed(TALLY)).isFalse();
            audit.assume(TALLY, WHY);
        });
        assertThat(report.verdict()).isEqualTo(Verdict.VERIFIED);
        assertThat(report.headline()).isEqualTo(Message.of("audit.headline.untied", WHY));
        assertThat(report.assumptions()).contains(WHY);
        assertThat(report.scope()).containsExactly(SETUP, TALLY);
        assertThat(report.stages().getLast().checks())
                .containsExactly(
                        new CheckResult("toy.tally.sum", Status.PASSED, 7),
                        new CheckResult("toy.tally.copy", Status.SKIPPED, 0));
    }

    @Test
    void aFailureIsKnownToTheSystemAndOutlastsABug() {
        Report report = run(audit -> {
            assertThat(audit.require(false, Toy.TALLY_SUM, HERE, WHY)).isFalse();
            assertThat(audit.hasFailed(TALLY)).isTrue();
            throw new ArithmeticException();
        });
        assertThat(report.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(report.findings().get(1).message().render(Locale.ENGLISH)).contains("ArithmeticException");
    }

    @Test
    void setupIsInEveryScope() {
        only = Set.of(TALLY);
        assertThat(run(audit -> audit.fail(Toy.SETUP_KEY, HERE, WHY)).verdict()).isEqualTo(Verdict.FAILED);
        assertThat(run(audit -> audit.fail(Toy.TALLY_SUM, HERE, WHY)).verdict()).isEqualTo(Verdict.FAILED);
        assertThat(run(audit -> {}).verdict()).isEqualTo(Verdict.VERIFIED);
        only = Set.of(SHUFFLE);
        assertThat(keys(run(audit -> {}))).containsExactly("audit.no-such-stage");
    }

    @Test
    void aStageThatIsCutShortDoesNotPassOnTheChecksThatItHadEnded() {
        Report report = run(audit -> audit.attempt(TALLY, throwing(new Refuted(Toy.SETUP_KEY, HERE, WHY))));
        assertThat(Reports.stages(report)).containsEntry(SETUP, Status.FAILED).containsEntry(TALLY, Status.INCOMPLETE);
    }

    @Test
    void aForgottenCheckOrAStageWithNoneIsIncompleteAndSaysSo() {
        for (Consumer<Audit> work : List.<Consumer<Audit>>of(
                audit -> audit.declare(List.of(Toy.TALLY_COPY)), audit -> audit.declare(SHUFFLE), audit -> {
                    audit.declare(SHUFFLE);
                    audit.warn(SHUFFLE, HERE, WHY);
                    audit.doubt(SETUP, HERE, WHY);
                })) {
            Report report = run(work);
            assertThat(report.verdict()).isEqualTo(Verdict.INCOMPLETE);
            assertThat(keys(report)).containsOnlyOnce("audit.not-finished");
        }
    }

    @Test
    void missingEvidenceKeepsItsStageFromPassingAndExcusesOnlyChecksThatNeverRan() {
        Report report = run(audit -> audit.missing(TALLY, WHY, WHY));
        assertThat(Reports.stages(report)).containsEntry(TALLY, Status.INCOMPLETE);
        assertThat(keys(report)).containsExactly("audit.missing");
        assertThat(report.missing()).hasSize(1);
        assertThat(report.headline().key()).isEqualTo("audit.headline.incomplete");

        StageResult tally = run(audit -> {
                    audit.declare(List.of(Toy.TALLY_SUM, Toy.TALLY_COPY));
                    audit.missing(TALLY, WHY, WHY);
                })
                .stages()
                .getLast();
        assertThat(tally.checks()).map(CheckResult::status).containsExactly(Status.INCOMPLETE, Status.SKIPPED);
    }

    @Test
    void whatASystemThrowsIsNeverVerified() {
        assertThat(run(audit -> throwing(new UnreadableException("file", WHY)).run())
                        .verdict())
                .isEqualTo(Verdict.UNREADABLE);
        assertThat(run(audit -> throwing(new EngineFault("")).run()).verdict()).isEqualTo(Verdict.ERROR);
        assertThat(run(audit -> audit.fail(PinCheck.KEY, HERE, WHY))
                        .findings()
                        .getFirst()
                        .message()
                        .render(Locale.ENGLISH))
                .contains("IllegalStateException");
    }

    @Test
    void aRunThatIsCancelledSaysSo() {
        assertThat(keys(run(audit -> throwing(new CancellationException()).run())))
                .startsWith("audit.error.cancelled");
    }

    @Test
    void aPackageMustBeOneElectionWithEveryPathReadable() {
        Obedient toy = new Obedient("toy", audit -> {});
        assertThat(keys(run(List.of()))).containsExactly("audit.no-election");
        assertThat(keys(run(List.of(toy, new Obedient("other", audit -> {})))))
                .containsExactly("audit.several-systems");
        assertThat(keys(run(List.of(toy, new Obedient("part", audit -> {}))))).isEmpty();
        paths = List.of(Path.of("no such path"));
        assertThat(run(List.of(toy)).verdict()).isEqualTo(Verdict.UNREADABLE);
        assertThat(keys(run(List.of()))).containsExactly("evidence.no-such-file");
    }

    @Test
    void damageThatTwoStagesMeetHoldsBothAndIsNamedOnce() {
        Report report = run(audit -> Stream.of(SETUP, TALLY)
                .forEach(stage -> audit.unreadable(stage, new UnreadableException("file", WHY))));
        assertThat(Reports.stages(report).values()).containsOnly(Status.INCOMPLETE);
        assertThat(keys(report)).containsOnlyOnce(WHY.key());
    }

    @Test
    void theCapOnOneKindOfFindingHidesNoOtherKind() {
        Report report = run(audit -> {
            IntStream.range(0, 4 * Audit.MOST_FINDINGS).forEach(i -> audit.warn(TALLY, HERE.at(i / 2), WHY));
            audit.fail(Toy.TALLY_SUM, HERE, WHY);
        });
        assertThat(report.findings()).hasSize(Audit.MOST_FINDINGS + 2);
        assertThat(report.findings()).map(Finding::severity).startsWith(Severity.FAILURE);
        assertThat(report.findings().get(Audit.MOST_FINDINGS).index()).hasValue(Audit.MOST_FINDINGS - 1);
        assertThat(keys(report)).endsWith("audit.capped");
    }

    @Test
    void personalDataIsWithheldAtAnyDepthUnlessAskedFor() {
        Message inner = Message.of("evidence.cannot-read", List.of(new Message.Personal("Mari")));
        Consumer<Audit> work = audit -> audit.warn(TALLY, HERE, Message.of("evidence.resaved", inner));
        assertThat(run(work).findings().toString()).doesNotContain("Mari");
        showPersonalData = true;
        assertThat(run(work).findings().toString()).contains("Mari");
    }

    private static void identify(Audit audit) {
        audit.pins().election(HERE, "E", "alias");
        audit.pins().key(HERE, KEY);
    }

    @ParameterizedTest
    @CsvSource({
        "TOY, E,     VERIFIED,",
        "toy, alias, VERIFIED,",
        "   , E,     VERIFIED, pin.system.assumed",
        "toy,  ,     VERIFIED, pin.election.assumed",
        "   ,  ,     VERIFIED, pin.identity.assumed",
        "top, E,     FAILED,",
        "toy, e,     FAILED,"
    })
    void theSystemAndTheElectionAreComparedOrAssumed(
            String systemPin, String electionPin, Verdict verdict, String assumption) {
        system = Optional.ofNullable(systemPin);
        election = Optional.ofNullable(electionPin);
        key = Optional.of(KEY);
        Report report = run(AuditTest::identify);
        assertThat(report.verdict()).isEqualTo(verdict);
        assertThat(assumed(report)).isEqualTo(Stream.ofNullable(assumption).toList());
    }

    @Test
    void theKeyIsComparedOrAssumed() {
        assertThat(assumed(run(AuditTest::identify))).contains("pin.key.assumed");
        key = Optional.of(RESULT_SIGNER);
        Report report = run(AuditTest::identify);
        assertThat(Reports.checks(report, Status.FAILED)).containsExactly("pin.key");
        assertThat(report.fingerprints()).map(Fingerprint::pinned).containsExactly(false);
    }

    @Test
    void aPinThatMeetsNothingKeepsSetupFromPassing() {
        election = Optional.of("E");
        key = Optional.of(KEY);
        signers = List.of(RESULT_SIGNER.hex());
        trust = List.of(Path.of("root"));
        Report report = run(audit -> {});
        assertThat(report.verdict()).isEqualTo(Verdict.UNREADABLE);
        assertThat(Reports.stages(report)).containsEntry(SETUP, Status.INCOMPLETE);
        assertThat(keys(report))
                .contains("pin.election.unapplied", "pin.key.unapplied", "pin.signer.unapplied", "pin.trust.unapplied");

        Consumer<Audit> applying = audit -> {
            identify(audit);
            audit.pins().takeTrust();
            audit.pins().signers().certificate(HERE, RESULT_SIGNER, List.of());
        };
        assertThat(run(applying).verdict()).isEqualTo(Verdict.VERIFIED);
        signers = List.of(RESULT_SIGNER.hex(), "Mari");
        assertThat(keys(run(applying))).contains("pin.signer.unapplied");
    }

    @ParameterizedTest
    @CsvSource({
        "'',            VERIFIED, pin.signer.assumed pin.person.assumed, false false",
        "Mari,          VERIFIED, pin.signer.assumed,                    false true",
        "PNOEE-49901010001, VERIFIED, pin.signer.assumed,                    false true",
        "#mari,         VERIFIED, pin.signer.assumed,                    false true",
        "#results,      VERIFIED, pin.person.assumed,                    true false",
        "#results Mari, VERIFIED, '',                                    true true",
        "Jüri,          FAILED,   pin.signer.assumed,                    false false",
        "#results Jüri, FAILED,   '',                                    true false",
        "#other #mari,  FAILED,   '',                                    false true",
        "person:#other #mari, VERIFIED, pin.signer.assumed,              false true",
        "person:#results, FAILED, pin.signer.assumed,                    false false",
        "result:#results Person:Mari, VERIFIED, '',                      true true",
        "result:#mari,  FAILED,   pin.person.assumed,                    false false",
        "#other Mari,   FAILED,   '',                                    false true"
    })
    void aSignersPinMeansAPersonOrTheResultsCertificate(
            String pins, Verdict verdict, String assumptions, String pinned) {
        signers = spelledOut(pins);
        Report report = run(audit -> {
            audit.pins().signers().certificate(HERE, RESULT_SIGNER, List.of());
            audit.pins().signers().organisers(HERE, List.of(MARI));
            assertThat(audit.pins().signers().expectsCertificate())
                    .isEqualTo(pins.matches("(result:|#results|#other).*"));
        });
        assertThat(report.verdict()).isEqualTo(verdict);
        assertThat(keys(report)).doesNotContain("audit.error.bug");
        assertThat(String.join(" ", assumed(report))
                        .replace("pin.system.assumed", "")
                        .strip())
                .isEqualTo(assumptions);
        assertThat(report.fingerprints()).map(print -> "" + print.pinned()).containsExactly(pinned.split(" "));
    }

    private static List<String> spelledOut(String pins) {
        return pins.isEmpty()
                ? List.of()
                : List.of(pins.replace("#mari", MARI.certificate().hex())
                        .replace("#results", RESULT_SIGNER.hex())
                        .replace("#other", KEY.hex())
                        .split(" "));
    }

    @ParameterizedTest
    @CsvSource({
        "results,      #results #other,        UNREADABLE, pin.signer.unapplied",
        "results,      #results person:#other, UNREADABLE, pin.signer.unapplied",
        "results,      #results result:#other, VERIFIED,   ''",
        "results,      #other,                 FAILED,     pin.signer.differs.open",
        "results,      result:#other,          FAILED,     pin.signer.differs",
        "mari,         #mari #other,           UNREADABLE, pin.signer.unapplied.result",
        "mari,         #mari result:#other,    UNREADABLE, pin.signer.unapplied.result",
        "mari,         #mari person:#other,    VERIFIED,   ''",
        "mari,         #other,                 FAILED,     pin.person.differs.open",
        "results mari, #mari #other,           FAILED,     pin.signer.differs.open",
        "results mari, #results #mari #other,  VERIFIED,   ''",
        "voter,        #mari #other,           VERIFIED,   ''",
        "voter,        result:#mari,           UNREADABLE, pin.signer.unapplied.result",
        "'',           #other,                 UNREADABLE, pin.signer.unapplied"
    })
    void aHashIsComparedInEachRoleThatItMayHave(String present, String pins, Verdict verdict, String finding) {
        signers = spelledOut(pins);
        Report report = run(audit -> {
            if (present.contains("results")) {
                audit.pins().signers().certificate(HERE, RESULT_SIGNER, List.of());
            }
            if (present.contains("mari")) {
                audit.pins().signers().organisers(HERE, List.of(MARI));
            }
            if (present.contains("voter")) {
                audit.pins().signers().voters(HERE, List.of(MARI));
            }
        });
        assertThat(report.verdict()).isEqualTo(verdict);
        assertThat(String.join(" ", keys(report)).replace(" audit.not-finished", ""))
                .isEqualTo(finding);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"TAMM,MARI,PNOEE-48001085718", "TAMM,MARI,010180-12345", "RK 2027 seal", "Official 2", "Ada"})
    void anyOtherCommonNameIsAName(String name) {
        assertThat(SignerPin.parse(name)).isEqualTo(new SignerPin.Name(name));
    }

    @ParameterizedTest
    @ValueSource(strings = {"39901010000", "7a35022bae30e87c79f624ed98f0e8b5840806cbd9d5ba16932dddfb96376b9f"})
    void aNameThatReadsLikeACodeOrAHashMeetsNoPin(String pin) {
        signers = List.of(pin);
        SignerPins.Person forger =
                new SignerPins.Person(pin, pin, Optional.of(pin).filter(code -> code.length() > 11), KEY);
        assertThat(keys(run(audit -> audit.pins().signers().organisers(HERE, List.of(forger)))))
                .anyMatch(key -> key.startsWith("pin.person.differs"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                " ",
                "3990101000",
                "399O1010000",
                "399 0101 0000",
                "PNOEE-3990101000",
                "person:",
                "result:Mari",
                "result:39901010000",
                "7a35022bae30",
                "7A:35:02:2B:AE:30:E8:7C:79:F6",
                "ejUCK64w6Hx59iTtmPDotYQIBsvZ1boWky3d+5Y3a5",
                "results:7a35022bae30e87c79f624ed98f0e8b5840806cbd9d5ba16932dddfb96376b9f",
                "sha256:7a35",
                "7a35022bae30e87c79f624ed98f0e8b5840806cbd9d5ba16932dddfb96376b9"
            })
    void aCodeOrAHashWithASlipIsNotTakenForAName(String pin) {
        assertThatIllegalArgumentException().isThrownBy(() -> SignerPin.parse(pin));
    }

    @Test
    void aVoterWhoIsNotTheExpectedSignerFailsUnnamed() {
        Consumer<Audit> work = audit -> audit.pins().signers().voters(HERE, List.of(MARI));
        assertThat(assumed(run(work))).doesNotContain("pin.person.assumed");
        signers = List.of("Jüri");
        Report report = run(work);
        assertThat(report.verdict()).isEqualTo(Verdict.FAILED);
        assertThat(report.findings().toString()).doesNotContain("Mari");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aResultCountsOnlyIfItIsReadOnceItHasItsRole(boolean isRead, @TempDir Path folder) throws IOException {
        paths = List.of(Files.writeString(folder.resolve("tally"), "7"));
        List<EvidenceFile> files = new ArrayList<>();
        Obedient system = new Obedient("toy", files::addAll, audit -> {
            files.forEach(EvidenceFile::content);
            files.forEach(file -> audit.facts().role(file, WHY));
            audit.facts().subject(files, "tally");
            files.forEach(isRead ? EvidenceFile::content : EvidenceFile::sha256);
        });

        assertThat(keys(run(List.of(system)))).isEqualTo(isRead ? List.of() : List.of("audit.result.unread"));
    }

    @ParameterizedTest
    @CsvSource({"q-1.log, q-l.tally, audit.result.other-result", "q-1.tally, q-2.tally, ''"})
    void aPinGuardsTheUsualNameOfItsResult(String pinned, String other, String finding, @TempDir Path folder)
            throws IOException {
        paths = List.of(Files.writeString(folder.resolve(pinned), "7"), Files.writeString(folder.resolve(other), "8"));
        results = List.of(Digest.of(new byte[] {'7'}));
        assertThat(String.join(" ", keys(withResults(Map.of(pinned, "q-1.tally", other, other)))))
                .isEqualTo(finding);
    }

    @Test
    void aCopyOfOneResultIsNotNamedLikeAnother(@TempDir Path folder) throws IOException {
        paths = List.of(
                Files.writeString(folder.resolve("q-1 0.tally"), "7"),
                Files.writeString(folder.resolve("q-10.tally"), "8"));
        assertThat(keys(withResults(Map.of("q-1 0.tally", "q-1.tally", "q-10.tally", "q-10.tally"))))
                .containsExactly("audit.result.namesake");
    }

    @Test
    void norIsACopyThatHasNoRole(@TempDir Path folder) throws IOException {
        paths = List.of(folder);
        Files.writeString(folder.resolve("q-1.tally"), "7");
        Files.writeString(folder.resolve("q-10_final.tally"), "8");
        Files.writeString(Files.createDirectory(folder.resolve("lost+found")).resolve("q-1O_final.tally"), "7");
        assertThat(keys(withResults(Map.of("q-1.tally", "q-1.tally", "q-10_final.tally", "q-10.tally"))))
                .containsExactly("audit.result.namesake");
    }

    /** Each file is a result, with the usual name that is given for it. */
    private Report withResults(Map<String, String> usualNames) {
        List<EvidenceFile> files = new ArrayList<>();
        return run(List.of(new Obedient(
                "toy",
                files::addAll,
                audit -> files.forEach(file -> {
                    audit.facts().role(file, WHY);
                    audit.facts().subject(List.of(file), usualNames.get(file.name()));
                    file.content();
                }))));
    }

    @Test
    void aRecountThatIsHeldBackForASkippedStageIsExplained() {
        only = Set.of(Stage.TALLY);

        Report report = run(audit -> {
            Check mix = () -> "toy.shuffle.proof";
            audit.declare(List.of(mix));
            audit.doubt(Stage.SHUFFLE, HERE, WHY);
            audit.fail(mix, HERE, WHY);
        });

        assertThat(report.verdict()).isEqualTo(Verdict.VERIFIED);
        assertThat(report.notices()).extracting(Message::key).contains("audit.no-recount");
    }
}
