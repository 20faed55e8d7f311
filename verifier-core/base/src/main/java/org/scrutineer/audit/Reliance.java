package org.scrutineer.audit;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.CheckResult;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Input;
import org.scrutineer.model.Message;
import org.scrutineer.model.ReliedReport;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Stage;
import org.scrutineer.model.StageResult;
import org.scrutineer.model.Status;

/**
 * Takes stages from earlier reports. It fails closed: a stage that is taken is not checked here, and counts only once its
 * report has been {@linkplain Join joined} to this run's files. Until then it is incomplete.
 */
final class Reliance {
    static final Message ROLE = Message.of("rely.role");

    /** The roles of the files that serve to rely on a report. They are no part of the election. */
    static final List<Message> OWN_ROLES = List.of(ROLE, Auditors.TRUST_ROOT);

    private final RelianceRequest request;
    private final Audit audit;
    private final List<Offer> offers = new ArrayList<>();
    private final List<SignerPins.Person> signers = new ArrayList<>();
    private final Set<Stage> taken = EnumSet.noneOf(Stage.class);
    /** By the name and the hash of a file, the stages of the reports that list it. */
    private final Map<List<String>, Set<Stage>> seen = new HashMap<>();

    private final Set<Digest> brought = new HashSet<>();
    private final List<ReliedReport> joined = new ArrayList<>();

    private final List<EarlierAudit> ofOtherSystems = new ArrayList<>();

    private record Offer(EarlierAudit earlier, Joints joints, Set<Stage> stages, List<String> signers) {}

    Reliance(RelianceRequest request, Audit audit) {
        this.request = request;
        this.audit = audit;
    }

    /** Reads the reports and their signatures, and takes their stages out of this run. It precedes the survey. */
    void open(VotingSystem system, Evidence evidence) {
        if (request.reports().isEmpty() && request.auditors().needSignature()) {
            audit.pins().refuse("rely.auditor.unapplied");
        }
        List<EarlierAudit> reports = request.reports().stream()
                .flatMap(path -> audit
                        .read(Stage.SETUP, () -> Optional.of(request.opener().apply(path)))
                        .stream())
                .toList();
        reports.forEach(earlier -> brought.addAll(earlier.digests()));
        Set<Stage> disputed = Standing.failedIn(reports.stream().map(EarlierAudit::report));
        reports.forEach(earlier -> audit.attempt(Stage.SETUP, () -> consider(earlier, disputed, system, evidence)));
    }

    /** For a run that has no chain to take stages of. */
    void refuse() {
        if (!request.reports().isEmpty() || request.auditors().needSignature()) {
            audit.pins().refuse("rely.unapplied");
        }
    }

    private void consider(EarlierAudit earlier, Set<Stage> disputed, VotingSystem system, Evidence evidence) {
        audit.facts().role(earlier.file(), ROLE);
        Optional<List<String>> names = vouchers(earlier, system, evidence);
        if (names.isEmpty()) {
            return;
        }
        SavedReport report = earlier.report();
        // A run that met damage may have told the system wrongly, and its report gives nothing anyway.
        if (report.system().filter(id -> !id.equals(system.id())).isPresent()
                && report.findings().stream().noneMatch(finding -> finding.severity() == Severity.UNREADABLE)) {
            ofOtherSystems.add(earlier);
            return;
        }
        Set<Stage> stages = Standing.of(report, earlier.file().path(), disputed, system.joints(), audit);
        if (!stages.isEmpty()) {
            // Leaving files out here must not shorten the chain that the report has seen.
            report.stages().keySet().forEach(audit::declare);
            stages.stream().filter(audit::isAsked).forEach(taken::add);
            report.inputs()
                    .forEach(file -> file.sha256()
                            .ifPresent(hash -> seen.computeIfAbsent(
                                            List.of(Join.name(file.path()), hash), first -> EnumSet.noneOf(Stage.class))
                                    .addAll(stages)));
            offers.add(new Offer(earlier, system.joints(), stages, names.get()));
        }
    }

    /** Follows the survey. The system is told from the files that can be read, so beside damage it may be told wrongly. */
    void compareSystem(String id) {
        boolean isSure = !audit.findings().haveUnreadable();
        for (EarlierAudit earlier : ofOtherSystems) {
            String theirs = earlier.report().system().orElseThrow();
            if (isSure) {
                Message differs = Message.of("rely.differs", Message.of("rely.what.system"), theirs, id);
                decide(RelyCheck.ELECTION, false, earlier, differs);
            } else {
                audit.pins().refuse(Place.of(earlier.file()), Message.of("rely.system.unapplied", theirs, id));
            }
        }
    }

    /** The signers' names, none for a bare report; or empty if the report is not shown to be whose it should be. */
    private Optional<List<String>> vouchers(EarlierAudit earlier, VotingSystem system, Evidence evidence) {
        Auditors auditors = request.auditors();
        if (!earlier.isSigned()) {
            if (!auditors.needSignature()) {
                return Optional.of(List.of());
            }
            audit.pins().refuse("rely.auditor.unapplied");
            return Optional.empty();
        }
        audit.declare(List.of(RelyCheck.SIGNATURE, RelyCheck.AUTHORITIES));
        List<SignerPins.Person> persons = earlier.verifySigners(audit, auditors, system, evidence);
        signers.addAll(persons);
        List<String> names = persons.stream().map(audit.pins().signers()::shown).toList();
        for (SignerPins.Person person : persons) {
            Message name =
                    Message.of("rely.auditor.name", audit.pins().signers().shown(person));
            audit.facts()
                    .fingerprint(new Fingerprint(
                            "auditor", name, person.certificate().hex(), auditors.include(person)));
        }
        boolean accepted = !persons.isEmpty()
                && (auditors.pins().isEmpty()
                        || decide(
                                RelyCheck.AUDITOR,
                                persons.stream().anyMatch(auditors::include),
                                earlier,
                                Message.of("rely.auditor.differs", names)));
        return accepted ? Optional.of(names) : Optional.empty();
    }

    private boolean decide(Check check, boolean holds, EarlierAudit earlier, Message otherwise) {
        audit.declare(List.of(check));
        audit.require(holds, check, Place.of(earlier.file()), otherwise);
        audit.complete(check, 1);
        return holds;
    }

    /** Joins each report to the files that this run has hashed, and holds it to the pins. */
    void join(List<Input> inputs) {
        List<Input> here =
                inputs.stream().filter(file -> !OWN_ROLES.contains(file.role())).toList();
        for (Offer offer : offers) {
            if (new Join(audit, offer.joints(), offer.earlier(), offer.stages(), here).verify()
                    && (!givesStage(offer) || new ReportedPins(audit, offer.earlier()).verify())) {
                accept(offer);
            }
        }
    }

    private boolean givesStage(Offer offer) {
        return offer.stages().stream().anyMatch(this::takes);
    }

    private void accept(Offer offer) {
        EvidenceFile file = offer.earlier().file();
        List<Stage> stages = offer.stages().stream().filter(this::takes).toList();
        if (stages.isEmpty()) {
            return;
        }
        joined.add(new ReliedReport(file.path(), file.sha256().hex(), stages, offer.signers()));
        audit.facts()
                .notice(Message.of("rely.notice", file.path(), file.sha256().hex(), stages));
        audit.facts().assume(Message.of(offer.signers().isEmpty() ? "rely.assumed.bare" : "rely.assumed.signed"));
        if (!offer.signers().isEmpty() && request.auditors().pins().isEmpty()) {
            audit.facts().assume(Message.of("rely.assumed.auditor"));
        }
        CarryOver.from(offer.earlier(), audit);
    }

    boolean hasSeen(Stage stage, Message role, Message archiveRole) {
        return offers.stream().filter(offer -> offer.stages().contains(stage)).anyMatch(offer -> {
            List<SavedReport.File> inputs = offer.earlier().report().inputs();
            Set<String> archives = inputs.stream()
                    .filter(file -> file.is(archiveRole))
                    .map(file -> file.path() + "/")
                    .collect(Collectors.toSet());
            return inputs.stream().anyMatch(file -> archives.contains(Join.folder(file.path())) && file.is(role));
        });
    }

    boolean hasSeen(Stage stage, String name, Digest sha256) {
        return seen.getOrDefault(List.of(name, sha256.hex()), Set.of()).contains(stage);
    }

    /** The paths tell for a report of the first release. They do not suffice, since a report screens them and gives a file one role. */
    boolean restsOnUnsigned(Message role, Message assumption) {
        return offers.stream()
                .filter(this::givesStage)
                .map(offer -> offer.earlier().report())
                .anyMatch(report -> {
                    Set<String> containers = report.signing().containers().keySet().stream()
                            .map(container -> container.path() + "/")
                            .collect(Collectors.toSet());
                    List<SavedReport.File> copies = report.inputs().stream()
                            .filter(file -> file.is(role))
                            .toList();
                    return report.caveats().assumptions().stream().anyMatch(text -> SavedReport.says(text, assumption))
                            || (!copies.isEmpty()
                                    && copies.stream()
                                            .noneMatch(file -> containers.contains(Join.folder(file.path()))));
                });
    }

    boolean brings(EvidenceFile file) {
        return !brought.isEmpty()
                && file.sha256IfIntact().filter(brought::contains).isPresent();
    }

    boolean restsOnTrustRoot() {
        return offers.stream()
                .filter(this::givesStage)
                .anyMatch(offer -> !offer.earlier().report().signing().anchors().isEmpty());
    }

    /** Whether the stage is left to a report, joined or not. */
    boolean takes(Stage stage) {
        return taken.contains(stage);
    }

    /** How a stage that was taken has ended. Whatever this run has found against it on the way outweighs the report. */
    StageResult result(Stage stage) {
        StageResult found = audit.ledger().result(stage);
        boolean vouched = joined.stream().anyMatch(report -> report.stages().contains(stage));
        Status status = found.status() == Status.FAILED
                ? Status.FAILED
                : vouched && !audit.findings().holdsBack(stage) ? Status.SKIPPED : Status.INCOMPLETE;
        List<CheckResult> checks = found.checks().stream()
                .map(check -> check.status() == Status.FAILED ? check : new CheckResult(check.id(), Status.SKIPPED, 0))
                .toList();
        return new StageResult(stage, status, checks);
    }

    /** The reports with the stages that are skipped on their word. */
    List<ReliedReport> relied(List<StageResult> results, Screen screen) {
        List<Stage> skipped = results.stream()
                .filter(result -> result.status() == Status.SKIPPED)
                .map(StageResult::stage)
                .toList();
        return joined.stream()
                .map(report -> new ReliedReport(
                        screen.text(report.path()),
                        report.sha256(),
                        report.stages().stream().filter(skipped::contains).toList(),
                        report.signers().stream().map(screen::text).toList()))
                .filter(report -> !report.stages().isEmpty())
                .toList();
    }

    RelianceRequest request() {
        return request;
    }

    /** Everyone whose signature on a report holds. */
    List<SignerPins.Person> signers() {
        return signers;
    }
}
