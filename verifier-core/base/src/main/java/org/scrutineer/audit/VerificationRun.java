package org.scrutineer.audit;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.evidence.CannotFinishException;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Encrypted;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Exhaustion;
import org.scrutineer.evidence.Keyring;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.evidence.ZipArchive;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.EngineFault;
import org.scrutineer.model.BallotLedger;
import org.scrutineer.model.CheckDescription;
import org.scrutineer.model.Explanation;
import org.scrutineer.model.Input;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Stage;

/** One run over one package: finds its voting system, lets it work, and turns whatever happens into a report. */
public final class VerificationRun {
    private final List<VotingSystem> systems;
    private final Audit audit;
    private final Arithmetic arithmetic;
    private final Keyring keyring;
    private final Map<EvidenceFile, Digest> digests = new HashMap<>();
    private List<String> ignored = List.of();
    private @Nullable Message claim;

    /**
     * Prepares the run.
     *
     * @param systems asked in this order; the first that recognises anything takes the package
     */
    public VerificationRun(List<VotingSystem> systems, Audit audit, Arithmetic arithmetic, Keyring keyring) {
        this.keyring = keyring;
        this.systems = systems;
        this.audit = audit;
        this.arithmetic = arithmetic;
    }

    public Inspection inspect(List<Path> paths) {
        guarded(() -> examine(paths, false));
        return conclusion().inspection(audit);
    }

    public Report verify(List<Path> paths, String version) {
        guarded(() -> examine(paths, true));
        return report(version);
    }

    /** Also tells the ledger of each ballot that was received. */
    public Report verify(List<Path> paths, BallotLedger ledger, String version) {
        audit.ballots().sendTo(ledger, screen());
        return verify(paths, version);
    }

    /** Verifies files whose roles the user has named, and which {@code opener} opens. */
    public Report verify(Supplier<Recognised> opener, String version) {
        guarded(() -> {
            Recognised recognised = opener.get();
            audit.reliance().refuse();
            survey(recognised);
            verify(recognised.election());
        });
        return report(version);
    }

    /** Runs an audit that has a {@link Focus} on this check. */
    public Explanation explain(List<Path> paths, CheckDescription check) {
        guarded(() -> {
            try {
                examine(paths, true);
            } catch (Focus.Found found) {
                // The rest of the run has no bearing on the case.
            }
        });
        return new Explainer(audit, screen(), check).explanation();
    }

    private Report report(String version) {
        return conclusion().report(audit, inputs(), subject(), new Conclusion.About(version, arithmetic.name(), claim));
    }

    private Conclusion conclusion() {
        return new Conclusion(audit, screen(), inputs(), ignored);
    }

    private Screen screen() {
        return new Screen(
                audit.request().showPersonalData(),
                text -> systems.stream().anyMatch(system -> system.isPersonal(text)));
    }

    private void examine(List<Path> paths, boolean verifying) {
        audit.facts().paths(paths.stream().map(Path::toString).toList());
        try (Scratch scratch = new Scratch()) {
            Evidence evidence = new Evidence(
                    paths,
                    audit.request().ignore(),
                    new AnySystem(systems, keyring),
                    scratch,
                    arithmetic.workers()::checkpoint);
            examine(evidence, verifying);
        }
    }

    private void guarded(Runnable work) {
        try {
            work.run();
        } catch (UnreadableException e) {
            unreadable(e);
        } catch (CannotFinishException e) {
            error(e.reason());
        } catch (CancellationException e) {
            error(Message.of("audit.error.cancelled"));
        } catch (EngineFault e) {
            error(Message.of("audit.error.engine", String.valueOf(e.getMessage())));
        } catch (RuntimeException | Error e) {
            error(
                    Exhaustion.behind(e).isPresent()
                            ? Message.of(
                                    "audit.error.memory", Runtime.getRuntime().maxMemory() >> 20)
                            : bug(e));
        }
    }

    /** Describes an unexpected exception by its class and origin only, because its message may quote the evidence. */
    private static Message bug(Throwable thrown) {
        String origin = Arrays.stream(thrown.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("org.scrutineer"))
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .limit(3)
                .collect(Collectors.joining(", "));
        return Message.of("audit.error.bug", thrown.getClass().getSimpleName(), origin);
    }

    private void examine(Evidence evidence, boolean verifying) {
        evidence.problems().forEach(this::unreadable);
        audit.pins().pinnable().offerArchives(evidence.archives(), screen());
        Optional<Recognised> election = recognise(evidence);
        if (election.isEmpty()) {
            if (evidence.problems().isEmpty()) {
                List<String> known = systems.stream().map(VotingSystem::id).toList();
                audit.general(Severity.UNREADABLE, Place.NOWHERE, Message.of("audit.no-election", known));
            }
        } else {
            if (verifying) {
                systems.stream()
                        .filter(system -> system.id().equals(election.get().system()))
                        .forEach(system -> audit.reliance().open(system, evidence));
            }
            survey(election.get());
        }
        PackageFiles surveyed = PackageFiles.asSurveyed(evidence, audit);
        ignored = surveyed.ignored();
        if (election.isEmpty() || !verifying) {
            new DeliveryRules(surveyed, audit).requireInspectable();
            return;
        }
        verify(election.get().election());
        // A file whose stage is left out has no reader to report its damage.
        Stream.concat(
                        evidence.damagedEntries().stream(),
                        audit.facts().files().stream().flatMap(file -> file.damage().stream()))
                .filter(problem -> !audit.hasReported(problem))
                .forEach(this::unreadable);
        audit.facts().files().stream()
                .filter(election.get().election()::hasUsualName)
                .forEach(audit.facts()::companion);
        audit.dropped().explainAbsentRecount();
        PackageFiles files = PackageFiles.asRead(evidence, audit);
        ignored = files.ignored();
        new DeliveryRules(files, audit).requireAll(isResultInScope());
    }

    private Optional<Recognised> recognise(Evidence evidence) {
        Map<VotingSystem, Election> found = new LinkedHashMap<>();
        for (VotingSystem system : systems) {
            if (found.keySet().stream().noneMatch(larger -> larger.contains(system))) {
                system.recognise(evidence).ifPresent(election -> found.put(system, election));
            }
        }
        if (found.size() > 1) {
            List<String> ids = found.keySet().stream().map(VotingSystem::id).toList();
            audit.general(Severity.UNREADABLE, Place.NOWHERE, Message.of("audit.several-systems", ids));
        }
        return found.entrySet().stream()
                .findFirst()
                .map(first -> new Recognised(first.getKey().id(), first.getValue()));
    }

    private void survey(Recognised recognised) {
        audit.declare(Stage.SETUP);
        audit.facts().system(recognised.system());
        recognised.election().survey(audit);
        audit.pins().compareSystem(recognised.system(), recognised.election().otherSystemIds());
        audit.reliance().compareSystem(recognised.system());
        claim = recognised.election().claim();
        audit.pins().settle();
    }

    private void verify(Election election) {
        election.verify(audit, arithmetic);
        if (audit.focus().passesOver(PinCheck.RESULT)) {
            return;
        }
        digestInputs();
        audit.facts().files().forEach(EvidenceFile::requireUnchanged);
        List<Input> inputs = inputs();
        List<ResultPin.Result> results = audit.facts().subject().results().stream()
                .map(result -> new ResultPin.Result(inputs(result.copies()), result.usualNames()))
                .toList();
        audit.pins().results(new ResultPin(subject(), results, inputs, ResultPin.Gap.of(audit, subject())));
        audit.reliance().join(inputs);
    }

    /** The last stage of a chain is the one that checks its result, unless the package has several chains. */
    private boolean isResultInScope() {
        return audit.facts().hasCheckedSubject()
                || audit.ledger().stages().stream()
                        .max(Comparator.naturalOrder())
                        .filter(audit::covers)
                        .isPresent();
    }

    private List<Input> subject() {
        return isResultInScope() ? inputs(audit.facts().subject().inOrder()) : List.of();
    }

    /** A file that cannot be read has no digest. If a check needed that file, the check has said so. */
    private void digestInputs() {
        List<EvidenceFile> files = List.copyOf(audit.facts().roles().keySet());
        List<Optional<Digest>> found =
                arithmetic.workers().map(files.size(), i -> files.get(i).sha256IfIntact());
        for (int i = 0; i < files.size(); i++) {
            EvidenceFile file = files.get(i);
            found.get(i).ifPresent(digest -> digests.put(file, digest));
        }
    }

    private List<Input> inputs() {
        return inputs(audit.facts().files());
    }

    private List<Input> inputs(Collection<EvidenceFile> files) {
        return files.stream()
                .map(file -> new Input(
                        file.path(),
                        requireNonNull(audit.facts().roles().get(file)),
                        file.size(),
                        Optional.ofNullable(digests.get(file)).map(Digest::hex)))
                .toList();
    }

    private void unreadable(UnreadableException problem) {
        audit.general(Severity.UNREADABLE, Place.of(problem.file()), problem.reason());
    }

    private void error(Message message) {
        audit.general(Severity.ERROR, Place.NOWHERE, message);
    }

    /**
     * The rules for listing files before their voting system is known: a file that any system must not open stays
     * closed.
     */
    private record AnySystem(List<VotingSystem> systems, Keyring keyring) implements Evidence.Policy {
        @Override
        public Optional<Encrypted> encrypted(EvidenceFile file) {
            return systems.stream()
                    .flatMap(system -> system.encrypted(file, keyring).stream())
                    .findFirst();
        }

        @Override
        public boolean keepsWhole(ZipArchive archive) {
            return systems.stream().anyMatch(system -> system.keepsWhole(archive));
        }

        @Override
        public Optional<String> folderOfLooseRecord(String path) {
            return systems.stream()
                    .flatMap(system -> system.folderOfLooseRecord(path).stream())
                    .findFirst();
        }

        @Override
        public boolean isRecordName(String name) {
            return systems.stream().anyMatch(system -> system.isRecordName(name));
        }

        @Override
        public boolean isRecord(String path) {
            return systems.stream().anyMatch(system -> system.isRecord(path));
        }

        @Override
        public boolean isSearchedRecord(String path) {
            return systems.stream().anyMatch(system -> system.isSearchedRecord(path));
        }

        @Override
        public boolean isSecret(EvidenceFile file) {
            return systems.stream().anyMatch(system -> system.isSecret(file));
        }
    }
}
