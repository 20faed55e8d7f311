package org.scrutineer.system.ivxv.files;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Pins;
import org.scrutineer.audit.Place;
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
 * <p>A list decides only among the files of its own folder or container, and one inside the package only among those inside.
 * Else the organiser's list could leave out a certificate that the user has given.
 *
 * @param confirmed the anchors that come from outside the package. The others are the organiser's word, not the user's.
 */
public record UserTrust(TrustRoot root, Set<Anchor> confirmed) {
    /** Anchors, and the files that give them. */
    private record Part(TrustRoot anchors, List<Found> files, boolean isInside) {}

    /** A container counts as a folder. */
    private record Origin(String folder, boolean isInside) {}

    /** Reads the files, and lists those that make the root among the inputs. */
    public static UserTrust load(List<Path> paths, List<Path> packagePaths, Audit audit) {
        try (Scratch scratch = new Scratch()) {
            List<Part> parts = read(paths, found -> TrustPaths.liesIn(found.disk(), packagePaths), scratch);
            TrustRoot root = joined(parts, paths);
            for (Part part : parts) {
                for (Path disk :
                        part.files().stream().map(Found::disk).distinct().toList()) {
                    EvidenceFile input = TrustPaths.input(disk);
                    audit.facts().role(input, Pins.TRUST_ROOT);
                    if (part.isInside()) {
                        audit.warn(Stage.SETUP, Place.of(input), Message.of("export.trust.inside"));
                    }
                }
                if (!part.isInside() || audit.pins().takeTestCertificates()) {
                    part.anchors()
                            .lists()
                            .forEach((list, anchors) ->
                                    anchors.forEach(anchor -> audit.pins().trust(list, anchor.fingerprint())));
                }
            }
            return new UserTrust(root, confirmedBy(parts));
        }
    }

    private static Set<Anchor> confirmedBy(List<Part> parts) {
        return parts.stream()
                .filter(part -> !part.isInside())
                .flatMap(part -> part.anchors().all().stream())
                .collect(Collectors.toSet());
    }

    /** The root alone, for a caller that has no package and writes no report. */
    public static TrustRoot rootOf(List<Path> paths) {
        try (Scratch scratch = new Scratch()) {
            return joined(read(paths, found -> false, scratch), paths);
        }
    }

    private static TrustRoot joined(List<Part> parts, List<Path> paths) {
        try {
            return TrustRoot.joined(parts.stream().map(Part::anchors).toList(), confirmedBy(parts));
        } catch (Defect e) {
            throw unusable(paths.getFirst(), e);
        }
    }

    private static List<Part> read(List<Path> paths, Predicate<Found> isInside, Scratch scratch) {
        List<Part> parts = new ArrayList<>();
        for (Path given : paths) {
            byOrigin(given, isInside, scratch).forEach((origin, files) -> {
                if (files.stream().anyMatch(UserTrust::isList)) {
                    parts.add(part(files, origin.isInside()));
                } else {
                    files.forEach(file -> parts.add(part(List.of(file), origin.isInside())));
                }
            });
        }
        return parts;
    }

    /** The files of one path, in the groups among which a list would decide. */
    private static Map<Origin, List<Found>> byOrigin(Path given, Predicate<Found> isInside, Scratch scratch) {
        // A list names files that lie beside it.
        boolean isList = given.endsWith(TrustRoot.PROPERTIES) && Files.exists(given);
        List<Found> all = TrustPaths.read(isList ? requireNonNullElse(given.getParent(), Path.of("")) : given, scratch);
        Map<Origin, List<Found>> groups = all.stream()
                .collect(Collectors.groupingBy(
                        found -> new Origin(found.file().folder(), isInside.test(found)),
                        LinkedHashMap::new,
                        Collectors.toList()));
        groups.values()
                .removeIf(files -> isList && files.stream().map(Found::disk).noneMatch(given::equals));
        return groups;
    }

    private static boolean isList(Found found) {
        return found.file().name().equals(TrustRoot.PROPERTIES);
    }

    /** One file, or a list with the files beside it. */
    private static Part part(List<Found> files, boolean isInside) {
        Map<String, byte[]> contents = new HashMap<>();
        files.forEach(found -> contents.put(found.file().name(), found.file().smallContent()));
        try {
            TrustRoot anchors = TrustRoot.partOf(contents);
            return new Part(
                    anchors,
                    files.stream()
                            .filter(found -> isList(found)
                                    || anchors.files().contains(found.file().name()))
                            .toList(),
                    isInside);
        } catch (Defect e) {
            throw unusable(
                    files.stream()
                            .filter(UserTrust::isList)
                            .findFirst()
                            .orElse(files.getFirst())
                            .disk(),
                    e);
        }
    }

    private static UnreadableException unusable(Path path, Defect defect) {
        return new UnreadableException(path.toString(), Message.of("export.bad-trust", defect.reason()));
    }

    /** Whether the user has confirmed exactly the anchors of that root. */
    boolean confirms(TrustRoot other) {
        return confirmed.equals(other.all());
    }
}
