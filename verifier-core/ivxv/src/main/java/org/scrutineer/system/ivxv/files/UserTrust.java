package org.scrutineer.system.ivxv.files;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.Copies;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.signed.Anchor;
import org.scrutineer.signed.Defect;
import org.scrutineer.signed.TrustRoot;

/**
 * The trust root that the user names: certificates, a folder of them, their list, or a container that has both.
 *
 * @param confirmed the anchors that come from outside the package. The others are the organiser's word, not the user's.
 */
public record UserTrust(TrustRoot root, Set<Anchor> confirmed) {
    /** A file that was read, and the file on disk that it is, or is an entry of. */
    private record Found(EvidenceFile file, Path disk) {}

    /** Reads the files, and lists those that make the root among the inputs. */
    public static UserTrust load(List<Path> paths, List<Path> packagePaths, Audit audit) {
        try (Scratch scratch = new Scratch()) {
            Map<String, List<Found>> files = read(paths, scratch);
            TrustRoot root = rootOf(files, paths);
            root.lists()
                    .forEach((list, anchors) ->
                            anchors.forEach(anchor -> audit.pins().trust(list, anchor.fingerprint())));

            Set<String> used = new TreeSet<>(Set.of(TrustRoot.PROPERTIES));
            root.sources().values().forEach(used::addAll);
            Set<String> outside = new HashSet<>();
            for (String name : used) {
                for (Found found : files.getOrDefault(name, List.of())) {
                    // No path within a package starts with a dot or a slash of its own, so this is none of those.
                    EvidenceFile input = Evidence.file(Path.of(".").resolve(found.disk()));
                    audit.facts().role(input, Message.of("export.role.user-trust"));
                    if (liesIn(found.disk(), packagePaths)) {
                        audit.warn(Stage.SETUP, Place.of(input), Message.of("export.trust.inside"));
                    } else {
                        outside.add(name);
                    }
                }
            }
            return new UserTrust(
                    root,
                    root.sources().entrySet().stream()
                            .filter(anchor -> !Collections.disjoint(anchor.getValue(), outside))
                            .map(Map.Entry::getKey)
                            .collect(Collectors.toSet()));
        }
    }

    /** The root alone, for a caller that has no package and writes no report. */
    public static TrustRoot rootOf(List<Path> paths) {
        try (Scratch scratch = new Scratch()) {
            return rootOf(read(paths, scratch), paths);
        }
    }

    private static TrustRoot rootOf(Map<String, List<Found>> files, List<Path> paths) {
        Map<String, byte[]> contents = new HashMap<>();
        files.forEach(
                (name, copies) -> contents.put(name, copies.getFirst().file().smallContent()));
        try {
            return TrustRoot.of(contents);
        } catch (Defect e) {
            throw new UnreadableException(paths.getFirst().toString(), Message.of("export.bad-trust", e.reason()));
        }
    }

    private static Map<String, List<Found>> read(List<Path> paths, Scratch scratch) {
        return byName(paths.stream().flatMap(path -> read(path, scratch)).toList());
    }

    private static Stream<Found> read(Path given, Scratch scratch) {
        // A list names files that lie beside it.
        Path path = given.endsWith(TrustRoot.PROPERTIES) && Files.exists(given)
                ? requireNonNullElse(given.getParent(), Path.of(""))
                : given;
        Evidence evidence = new Evidence(List.of(path), Evidence.Policy.PLAIN, scratch, () -> {});
        if (!evidence.problems().isEmpty()) {
            throw evidence.problems().getFirst();
        }
        return evidence.files().stream()
                .filter(file -> file.size() <= Limits.SMALL_FILE_BYTES)
                .map(file -> new Found(
                        file,
                        Files.isDirectory(path) ? path.resolve(outermost(file).path()) : path));
    }

    private static EvidenceFile outermost(EvidenceFile file) {
        return file.archive().map(UserTrust::outermost).orElse(file);
    }

    /** A list knows files by their name alone, so those of one name must then be copies. */
    private static Map<String, List<Found>> byName(List<Found> all) {
        boolean listed = all.stream().anyMatch(found -> found.file().name().equals(TrustRoot.PROPERTIES));
        Map<String, List<Found>> files = new HashMap<>();
        for (Found found : all) {
            String name = listed
                    ? found.file().name()
                    : found.disk() + "/" + found.file().path();
            List<Found> copies = files.computeIfAbsent(name, first -> new ArrayList<>());
            copies.add(found);
            if (!copies.getFirst().file().hasSameBytesAs(found.file())) {
                throw Copies.conflict(copies.getFirst().file(), found.file(), SignedInput.Kind.TRUST_ROOT.describe());
            }
        }
        return files;
    }

    /**
     * Whether the file is in the package, or is reached through a link that is. Where such a link leads is the organiser's
     * choice too.
     */
    private static boolean liesIn(Path file, List<Path> packagePaths) {
        try {
            List<Path> places = new ArrayList<>(List.of(file.toRealPath()));
            for (Path step = file.toAbsolutePath(); step.getParent() != null; step = step.getParent()) {
                if (Files.isSymbolicLink(step)) {
                    places.add(step.getParent().toRealPath().resolve(step.getFileName()));
                }
            }
            for (Path given : packagePaths) {
                Path real = Files.exists(given) ? given.toRealPath() : given;
                if (places.stream().anyMatch(place -> place.startsWith(real))) {
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            // What cannot be placed confirms nothing.
            return true;
        }
    }

    /** Whether the user has confirmed exactly the anchors of that root. */
    boolean confirms(TrustRoot other) {
        return confirmed.equals(other.sources().keySet());
    }
}
