package org.scrutineer.audit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.evidence.CannotFinishException;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Exhaustion;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.evidence.ZipArchive;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.EngineFault;
import org.scrutineer.model.Input;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Message;
import org.scrutineer.model.Report;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Stage;

/** One run over one package: finds its voting system, lets it work, and turns whatever happens into a report. */
public final class Examination {
    private final List<VotingSystem> systems;
    private final Audit audit;
    private final Arithmetic arithmetic;
    private final Map<EvidenceFile, Digest> digests = new HashMap<>();
    private List<String> ignored = List.of();
    private @Nullable Message claim;

    /**
     * Prepares the run.
     *
     * @param systems asked in this order; the first that recognises anything takes the package
     */
    public Examination(List<VotingSystem> systems, Audit audit, Arithmetic arithmetic) {
        this.systems = systems;
        this.audit = audit;
        this.arithmetic = arithmetic;
    }

    public Inspection inspect(List<Path> paths) {
        guarded(() -> examine(paths, false));
        return Conclusion.inspection(audit, inputs(), ignored);
    }

    public Report verify(List<Path> paths, String version) {
        guarded(() -> examine(paths, true));
        return report(version);
    }

    /** Verifies files whose roles the user has named, and which {@code opener} opens. */
    public Report verify(Supplier<Recognised> opener, String version) {
        guarded(() -> {
            Recognised recognised = opener.get();
            survey(recognised);
            verify(recognised.election());
        });
        return report(version);
    }

    private Report report(String version) {
        return Conclusion.report(audit, inputs(), ignored, new Conclusion.About(version, arithmetic.name(), claim));
    }

    private void examine(List<Path> paths, boolean verifying) {
        audit.dossier().paths(paths.stream().map(Path::toString).toList());
        try (Scratch scratch = new Scratch()) {
            Evidence evidence = new Evidence(paths, new AnySystem(systems), scratch, arithmetic.workers()::checkpoint);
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

    /** An exception's own words may quote the evidence, so only its class and origin are passed on. */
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
        evidence.passedOver()
                .forEach(path -> audit.general(Severity.WARNING, Place.of(path), Message.of("evidence.passed-over")));
        Optional<Recognised> election = recognise(evidence);
        if (election.isEmpty()) {
            if (evidence.problems().isEmpty()) {
                List<String> known = systems.stream().map(VotingSystem::id).toList();
                audit.general(Severity.UNREADABLE, Place.NOWHERE, Message.of("audit.no-election", known));
            }
        } else {
            survey(election.get());
        }
        reportUnseen(evidence);
        Stream<String> personal =
                evidence.personal().stream().filter(path -> audit.request().showPersonalData());
        ignored = Stream.concat(evidence.otherThan(audit.dossier().roles().keySet()).stream(), personal)
                .toList();
        if (election.isPresent() && verifying) {
            verify(election.get().election());
        }
    }

    /** A file with no role may have none only because it could not be looked into, and may then take a checked one's place. */
    private void reportUnseen(Evidence evidence) {
        Set<EvidenceFile> known = audit.dossier().roles().keySet();
        evidence.overwriting(known).forEach(this::unreadable);
        evidence.unopened()
                .filter(archive -> !known.contains(archive))
                .forEach(
                        archive -> audit.general(Severity.WARNING, Place.of(archive), Message.of("evidence.unopened")));
        evidence.files().stream().filter(file -> !known.contains(file)).forEach(file -> {
            if (file.archive().isPresent() && file.damage().isPresent()) {
                unreadable(file.damage().get());
            } else if (file.isPartlySeen()) {
                unreadable(file.unreadable(Message.of("evidence.partly-seen")));
            } else {
                file.damage().ifPresent(cause -> audit.general(Severity.WARNING, Place.of(file), cause.reason()));
            }
        });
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
        audit.pins().system(recognised.system());
        recognised.election().survey(audit);
        claim = recognised.election().claim();
        audit.pins().settle();
    }

    private void verify(Election election) {
        election.verify(audit, arithmetic);
        digestInputs();
    }

    /** A file that cannot be read has no digest. If a check needed that file, the check has said so. */
    private void digestInputs() {
        List<EvidenceFile> files = List.copyOf(audit.dossier().roles().keySet());
        List<Optional<Digest>> found = arithmetic.workers().map(files.size(), i -> {
            try {
                return Optional.of(files.get(i).sha256());
            } catch (UnreadableException e) {
                return Optional.empty();
            }
        });
        for (int i = 0; i < files.size(); i++) {
            EvidenceFile file = files.get(i);
            found.get(i).ifPresent(digest -> digests.put(file, digest));
        }
    }

    private List<Input> inputs() {
        List<Input> inputs = new ArrayList<>();
        audit.dossier()
                .roles()
                .forEach((file, role) -> inputs.add(new Input(
                        file.path(),
                        role,
                        file.size(),
                        Optional.ofNullable(digests.get(file)).map(Digest::hex))));
        return List.copyOf(inputs);
    }

    private void unreadable(UnreadableException problem) {
        audit.general(Severity.UNREADABLE, Place.of(problem.file()), problem.reason());
    }

    private void error(Message message) {
        audit.general(Severity.ERROR, Place.NOWHERE, message);
    }

    /** Files are listed before their system is known, so what any system wants left alone is left alone. */
    private record AnySystem(List<VotingSystem> systems) implements Evidence.Policy {
        @Override
        public boolean keepsWhole(ZipArchive archive) {
            return systems.stream().anyMatch(system -> system.keepsWhole(archive));
        }

        @Override
        public boolean isPersonal(String path) {
            return systems.stream().anyMatch(system -> system.isPersonal(path));
        }
    }
}
