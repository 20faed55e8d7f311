package org.scrutineer.system.ivxv.files;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Auditors;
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
 * The trust root that the user names. Each path gives {@linkplain TrustPart its part}, and the parts add up.
 *
 * @param confirmed the anchors that come from outside the package. The others are the organiser's word, not the user's.
 */
public record UserTrust(TrustRoot root, Set<Anchor> confirmed) {
    /** Reads the paths of {@code --trust}, lists the files that make the root among the inputs, and offers its anchors to the pins. */
    public static UserTrust load(List<Path> paths, List<Path> packagePaths, Audit audit) {
        return load(paths, packagePaths, Pins.TRUST_ROOT, audit, part -> offer(part, audit.pins()));
    }

    /** The same for {@code --auditor-trust}, whose anchors vouch for nothing in an election. */
    public static UserTrust ofAuditors(List<Path> paths, Audit audit) {
        return load(paths, audit.pins().packagePaths(), Auditors.TRUST_ROOT, audit, part -> {});
    }

    private static UserTrust load(
            List<Path> paths, List<Path> packagePaths, Message role, Audit audit, Consumer<TrustPart> use) {
        try (Scratch scratch = new Scratch()) {
            List<TrustPart> parts =
                    read(paths, found -> TrustPaths.liesIn(found.disk(), packagePaths), scratch).stream()
                            .map(part -> part.besideReports(audit))
                            .toList();
            TrustRoot root = joined(parts, paths);
            parts.forEach(part -> register(part, role, audit));
            parts.forEach(use);
            return new UserTrust(root, confirmedBy(parts));
        }
    }

    /** The root alone, for a caller that has no package and writes no report. */
    public static TrustRoot rootOf(List<Path> paths) {
        try (Scratch scratch = new Scratch()) {
            return joined(read(paths, found -> false, scratch), paths);
        }
    }

    private static List<TrustPart> read(List<Path> paths, Predicate<Found> isInside, Scratch scratch) {
        return paths.stream()
                .flatMap(path -> TrustPart.read(path, isInside, scratch).stream())
                .toList();
    }

    private static void register(TrustPart part, Message role, Audit audit) {
        for (Path disk : part.files().stream().map(Found::disk).distinct().toList()) {
            EvidenceFile input = TrustPaths.input(disk);
            audit.facts().role(input, role);
            if (part.isInside()) {
                audit.warn(Stage.SETUP, Place.of(input), Message.of("export.trust.inside"));
            }
        }
    }

    private static void offer(TrustPart part, Pins pins) {
        if (!part.isInside() || pins.takeTestCertificates()) {
            part.anchors()
                    .lists()
                    .forEach((list, anchors) -> anchors.forEach(anchor -> pins.trust(list, anchor.fingerprint())));
        }
    }

    private static Set<Anchor> confirmedBy(List<TrustPart> parts) {
        return parts.stream()
                .filter(part -> !part.isInside())
                .flatMap(part -> part.anchors().all().stream())
                .collect(Collectors.toSet());
    }

    private static TrustRoot joined(List<TrustPart> parts, List<Path> paths) {
        try {
            return TrustRoot.joined(parts.stream().map(TrustPart::anchors).toList(), confirmedBy(parts));
        } catch (Defect e) {
            throw new UnreadableException(paths.getFirst().toString(), Message.of("export.bad-trust", e.reason()));
        }
    }

    /** Whether the user has confirmed exactly the anchors of that root. */
    boolean confirms(TrustRoot other) {
        return confirmed.equals(other.all());
    }
}
