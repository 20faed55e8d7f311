package org.scrutineer.system.ivxv.files;

import static java.util.Objects.requireNonNullElse;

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
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.signed.Anchor;
import org.scrutineer.signed.Defect;
import org.scrutineer.signed.TrustRoot;
import org.scrutineer.system.shared.TrustPaths;
import org.scrutineer.system.shared.TrustPaths.Found;

/**
 * The trust root that the user names: certificates, a folder of them, their list, or a container that has both.
 *
 * @param confirmed the anchors that come from outside the package. The others are the organiser's word, not the user's.
 */
public record UserTrust(TrustRoot root, Set<Anchor> confirmed) {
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
                    EvidenceFile input = TrustPaths.input(found.disk());
                    audit.facts().role(input, Message.of("export.role.user-trust"));
                    if (TrustPaths.liesIn(found.disk(), packagePaths)) {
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
        return TrustPaths.read(path, scratch).stream();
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

    /** Whether the user has confirmed exactly the anchors of that root. */
    boolean confirms(TrustRoot other) {
        return confirmed.equals(other.sources().keySet());
    }
}
