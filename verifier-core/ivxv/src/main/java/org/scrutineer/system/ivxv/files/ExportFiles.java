package org.scrutineer.system.ivxv.files;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.ReportFacts;
import org.scrutineer.evidence.Copies;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.signed.TrustRoot;

/**
 * The files from the collector's export to the processor's last box. Where the processor's signed parameters name a file,
 * it is the one. Any other is found by its content, so that the export can be checked before the processor has run.
 */
public final class ExportFiles {
    private final SignedInputs inputs;
    private final Companions companions;
    private final ReportFacts facts;
    private final VoterListFiles listFiles;
    private final Outputs outputs;
    private final Optional<ProcessorPlan> plan;
    private final Optional<ProcessorPlan.Check> check;
    private final Optional<EvidenceFile> export;
    private final Optional<EvidenceFile> registration;
    private final Optional<EvidenceFile> collectorKey;
    private final Optional<EvidenceFile> registerKey;
    private final List<Optional<VoterList>> voterLists = new ArrayList<>();
    private final List<Optional<EvidenceFile>> revocationLists = new ArrayList<>();
    private final Map<EvidenceFile, EvidenceFile> namedChecksums = new HashMap<>();
    private final Set<String> unreadableRoles = new HashSet<>();
    private final List<Absent> absent = new ArrayList<>();

    /** A list and its signature; or, with no signature, the signed order to skip a list. */
    public record VoterList(EvidenceFile file, Optional<EvidenceFile> signature) {}

    public record Absent(Need need, Message what) {}

    ExportFiles(Evidence evidence, SignedInputs inputs, Companions companions, Audit audit) {
        this.inputs = inputs;
        this.companions = companions;
        this.facts = audit.facts();
        this.listFiles = new VoterListFiles(evidence.files());
        listFiles.assignRoles(facts);
        Outputs found = Outputs.survey(evidence, companions, audit);
        if (evidence.looseRecords() > 0) {
            audit.note(Stage.SETUP, Place.NOWHERE, Message.of("export.unpacked", evidence.looseRecords()));
        }
        this.plan = audit.read(
                Stage.SETUP,
                () -> Optional.of(new ProcessorPlan(inputs.all(SignedInput.Kind.PARAMETERS), found.steps())));
        this.check = plan.flatMap(ProcessorPlan::check);
        Finder finder = new Finder(audit);
        SignatureKeys keys = new SignatureKeys(evidence);
        this.export = findArchive(finder, check.map(ProcessorPlan.Check::export), evidence, false);
        this.registration = findArchive(finder, check.flatMap(ProcessorPlan.Check::registration), evidence, true);
        this.collectorKey = finder.find(
                check.map(ProcessorPlan.Check::collectorKey), "collector-key", () -> export.flatMap(keys::ofCollector));
        this.registerKey = finder.find(
                check.map(ProcessorPlan.Check::registerKey), "register-key", () -> keys.ofRegister(listFiles));
        Map<Integer, EvidenceFile> boxes = new HashMap<>();
        if (inputs.kinds().containsValue(SignedInput.Kind.PARAMETERS) || ExportNames.arePresent(evidence)) {
            expectInputs(finder, audit.pins().hasTrust());
            plan.ifPresent(steps -> expectSteps(steps, found, finder, boxes));
        } else {
            absent.add(new Absent(Need.CONFIDENTIAL_PART, Message.of("ivxv.missing.ballot-box")));
        }
        this.outputs = found.withBoxes(boxes);
    }

    private Optional<EvidenceFile> findArchive(
            Finder finder, Optional<ProcessorPlan.Summed> named, Evidence evidence, boolean ofRequests) {
        String role = ofRequests ? "registration" : "export";
        return finder.find(named.map(ProcessorPlan.Summed::file), role, () -> {
            List<EvidenceFile> archives = evidence.files().stream()
                    .filter(file -> evidence.isKeptWhole(file) && ExportNames.holdsRequests(file) == ofRequests)
                    .toList();
            return named.isPresent()
                    ? renamed(named.get(), archives)
                    : Copies.merge(archives, role(role), file -> file, (first, other) -> false);
        });
    }

    /** A file can stand in for one that the parameters name only if it has the checksum that they name. */
    private Optional<EvidenceFile> renamed(ProcessorPlan.Summed named, List<EvidenceFile> candidates) {
        return inputs.resolve(named.checksum().folder(), named.checksum().path())
                .flatMap(sum -> Digest.parseChecksum(
                        inputs.as(SignedInput.Kind.CHECKSUM, sum).content()))
                .flatMap(stated -> candidates.stream()
                        .filter(file -> file.sha256().equals(stated))
                        .findFirst());
    }

    private void expectInputs(Finder finder, boolean userGivesTrust) {
        if (!userGivesTrust) {
            expect(SignedInput.Kind.TRUST_ROOT, Need.INPUT_OF_PROCESSOR);
        }
        expect(SignedInput.Kind.CONFIGURATION, Need.INPUT_OF_PROCESSOR);
        expect(SignedInput.Kind.DISTRICTS, Need.SIGNED_DISTRICTS);
        if (!inputs.kinds().containsValue(SignedInput.Kind.PARAMETERS)) {
            expect(SignedInput.Kind.PARAMETERS, Need.FIRST_BOX);
        } else if (check.isEmpty() && plan.isPresent() && inputs.damage().isEmpty()) {
            absent.add(new Absent(Need.FIRST_BOX, Message.of("export.missing.section", "check")));
        }
        Optional<ProcessorPlan.Summed> namedExport = check.map(ProcessorPlan.Check::export);
        expect(export, namedExport.map(ProcessorPlan.Summed::file), "export", Need.EXPORT);
        export.ifPresent(file -> expectChecksum(file, namedExport, Need.CHECKSUM_OF_BALLOT_BOX, finder));
        Optional<ProcessorPlan.Summed> namedRequests = check.flatMap(ProcessorPlan.Check::registration);
        expect(registration, namedRequests.map(ProcessorPlan.Summed::file), "registration", Need.REGISTRATION);
        registration.ifPresent(file -> expectChecksum(file, namedRequests, Need.CHECKSUM_OF_BALLOT_BOX, finder));
        expect(collectorKey, check.map(ProcessorPlan.Check::collectorKey), "collector-key", Need.INPUT_OF_PROCESSOR);
        check.ifPresentOrElse(given -> expectVoterLists(given, finder), () -> {
            if (listFiles.lists().isEmpty()) {
                absent.add(new Absent(Need.INPUT_OF_PROCESSOR, Message.of("export.missing.voter-lists")));
            }
        });
    }

    private void expectVoterLists(ProcessorPlan.Check given, Finder finder) {
        expect(registerKey, Optional.of(given.registerKey()), "register-key", Need.INPUT_OF_PROCESSOR);
        List<ProcessorPlan.ListFiles> all = given.voterLists();
        for (int i = 0; i < all.size(); i++) {
            ProcessorPlan.ListFiles named = all.get(i);
            if (named.skipOrder().isPresent()) {
                Optional<EvidenceFile> order = finder.find(named.skipOrder(), "skip-order", Optional::empty);
                expect(order, named.skipOrder(), "skip-order", Need.INPUT_OF_PROCESSOR);
                voterLists.add(order.map(file -> new VoterList(file, Optional.empty())));
                continue;
            }
            Optional<EvidenceFile> inItsPlace = listFiles.at(i, all.size());
            Optional<EvidenceFile> list = finder.find(
                    Optional.of(named.list()),
                    "voter-list",
                    () -> inItsPlace.filter(file -> validSignature(file).isPresent()));
            Optional<EvidenceFile> signature = finder.find(
                    Optional.of(named.signature()), "voter-list-signature", () -> list.flatMap(this::validSignature));
            expect(list, Optional.of(named.list()), "voter-list", Need.INPUT_OF_PROCESSOR);
            expect(signature, Optional.of(named.signature()), "voter-list-signature", Need.INPUT_OF_PROCESSOR);
            voterLists.add(list.filter(file -> signature.isPresent()).map(file -> new VoterList(file, signature)));
        }
    }

    private Optional<EvidenceFile> validSignature(EvidenceFile list) {
        return registerKey.flatMap(key -> listFiles.validSignature(list, SignatureKeys.read(key)));
    }

    private void expectSteps(ProcessorPlan steps, Outputs found, Finder finder, Map<Integer, EvidenceFile> boxes) {
        for (int step = 1; step <= 3; step++) {
            boolean showsAccepted = step == (steps.hasNoFirstBox() ? 2 : 1);
            Need need = showsAccepted ? Need.FIRST_BOX : Need.LATER_STEP;
            Optional<ProcessorPlan.Summed> named = steps.box(step);
            List<EvidenceFile> byContent = found.boxes(step);
            if (named.isPresent()) {
                Optional<ProcessorPlan.Named> path = named.map(ProcessorPlan.Summed::file);
                Optional<EvidenceFile> box = finder.find(path, "box", () -> renamed(named.get(), byContent));
                expect(box, path, "box", need);
                if (box.isPresent()) {
                    boxes.put(step, box.get());
                    expectChecksum(box.get(), named, step == 1 ? Need.CHECKSUM_OF_BALLOT_BOX : Need.LATER_STEP, finder);
                }
            } else if (showsAccepted && found.steps().isEmpty()) {
                absent.add(new Absent(need, Message.of("export.missing.boxes")));
            }
            if (check.isPresent() && !steps.has(step + 1)) {
                absent.add(new Absent(
                        Need.LATER_STEP, Message.of("export.missing.section", ProcessorPlan.TOOLS.get(step))));
            }
        }
        for (ProcessorPlan.Named named : steps.revocationLists().orElse(List.of())) {
            Optional<EvidenceFile> list = finder.find(Optional.of(named), "revocations", Optional::empty);
            expect(list, Optional.of(named), "revocations", Need.REVOCATION_LIST);
            revocationLists.add(list);
        }
    }

    private void expectChecksum(EvidenceFile file, Optional<ProcessorPlan.Summed> named, Need need, Finder finder) {
        Optional<EvidenceFile> checksum = finder.find(
                named.map(ProcessorPlan.Summed::checksum),
                "checksum",
                () -> companions.signedChecksums(file).stream().findFirst());
        checksum.ifPresentOrElse(
                container -> namedChecksums.put(file, container),
                () -> absent.add(new Absent(need, Message.of("export.missing.checksum", file.path()))));
    }

    private void expect(SignedInput.Kind kind, Need need) {
        if (!inputs.kinds().containsValue(kind)) {
            absent.add(new Absent(need, Message.of("export.missing.container", kind.describe())));
        }
    }

    private void expect(Optional<EvidenceFile> file, Optional<ProcessorPlan.Named> named, String role, Need need) {
        if (file.isEmpty() && !unreadableRoles.contains(role)) {
            absent.add(new Absent(
                    need,
                    named.map(path -> Message.of("export.missing.named", role(role), path.path()))
                            .orElseGet(() -> Message.of("export.missing." + role))));
        }
    }

    private static Message role(String name) {
        return Message.of("export.role." + name);
    }

    /** Looks for a file by its path in the parameters and then by its content, and gives it its role. */
    private final class Finder {
        private final Audit audit;

        Finder(Audit audit) {
            this.audit = audit;
        }

        Optional<EvidenceFile> find(
                Optional<ProcessorPlan.Named> named, String role, Supplier<Optional<EvidenceFile>> byContent) {
            Optional<EvidenceFile> file = Optional.empty();
            try {
                file = named.flatMap(path -> inputs.resolve(path.folder(), path.path()))
                        .or(byContent);
            } catch (UnreadableException e) {
                unreadableRoles.add(role);
                audit.unreadable(Stage.SETUP, e);
            }
            file.ifPresent(found -> facts.role(found, role(role)));
            return file;
        }
    }

    /** What the stages up to the anonymised box need, and the package lacks. */
    public List<Absent> absent() {
        return List.copyOf(absent);
    }

    /** The parameters of the processor's first step. */
    public Optional<ProcessorPlan.Check> check() {
        return check;
    }

    /** Whether the signed parameters say that the election has ballot proofs. */
    public boolean namesProofParameters() {
        return check.filter(ProcessorPlan.Check::namesProofParameters).isPresent();
    }

    /** Whether the signed parameters say that steps 1 and 2 were one run, which writes no first box. */
    public boolean hasNoFirstBox() {
        return plan.filter(ProcessorPlan::hasNoFirstBox).isPresent();
    }

    public Optional<EvidenceFile> export() {
        return export;
    }

    public Optional<EvidenceFile> registration() {
        return registration;
    }

    public Optional<EvidenceFile> collectorKey() {
        return collectorKey;
    }

    public Optional<EvidenceFile> registerKey() {
        return registerKey;
    }

    /** Every voter list in the package. */
    public VoterListFiles listFiles() {
        return listFiles;
    }

    /** The voter lists that the parameters name, in their order. One that is absent is empty. */
    public List<Optional<VoterList>> namedVoterLists() {
        return List.copyOf(voterLists);
    }

    /** The paths of the revocation lists, if there are parameters for that step. */
    public Optional<List<ProcessorPlan.Named>> revocationPaths() {
        return plan.flatMap(ProcessorPlan::revocationLists);
    }

    /** The files at those paths. One that is absent is empty. */
    public List<Optional<EvidenceFile>> revocationLists() {
        return List.copyOf(revocationLists);
    }

    /** The container that must hold the file's checksum. */
    public Optional<EvidenceFile> requiredChecksum(EvidenceFile file) {
        return Optional.ofNullable(namedChecksums.get(file));
    }

    public Outputs outputs() {
        return outputs;
    }

    /** Whether anything of the stages before the anonymised box is among the files. */
    public static boolean haveTrace(Evidence evidence) {
        return ExportNames.arePresent(evidence)
                || evidence.files().stream().anyMatch(file -> file.name().equals(TrustRoot.PROPERTIES))
                || !Outputs.boxesIn(evidence).isEmpty();
    }
}
