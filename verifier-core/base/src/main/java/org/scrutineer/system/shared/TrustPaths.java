package org.scrutineer.system.shared;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.evidence.Unchecked;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;

/** The files that the user names with {@code --trust}. */
public final class TrustPaths {
    private TrustPaths() {}

    /** A file that was read, and the file on disk that it is, or is an entry of. */
    public record Found(EvidenceFile file, Path disk) {
        /** The path for a finding. */
        public String shown() {
            return disk + file.path().substring(outermost(file).path().length());
        }
    }

    /** The small files at this path, be it a file, a folder or an archive. */
    public static List<Found> read(Path path, Scratch scratch) {
        return read(path, name -> false, scratch);
    }

    /** The same, where a file of a name that {@code mustBeRead} may not be too large, or be opened as an archive. */
    public static List<Found> read(Path path, Predicate<String> mustBeRead, Scratch scratch) {
        Evidence evidence = new Evidence(List.of(path), Evidence.Policy.PLAIN, scratch, () -> {});
        if (!evidence.problems().isEmpty()) {
            throw evidence.problems().getFirst();
        }
        for (Unchecked item : evidence.otherThan(Set.of())) {
            if (item.kind() == Unchecked.Kind.LINK) {
                throw new UnreadableException(path.toString(), Message.of("shared.trust.link", item.path()));
            }
            if (item.file().filter(file -> mustBeRead.test(file.name())).isPresent()
                    && item.kind() != Unchecked.Kind.HIDDEN
                    && (item.kind() != Unchecked.Kind.FILE
                            || !isSmall(item.file().get()))) {
                throw new UnreadableException(path.toString(), Message.of("shared.trust.unread", item.path()));
            }
        }
        return evidence.files().stream()
                .filter(TrustPaths::isSmall)
                .map(file -> new Found(
                        file,
                        Files.isDirectory(path) ? path.resolve(outermost(file).path()) : path))
                .toList();
    }

    /** The file and the other small files of its folder, none of them opened. */
    public static List<Found> beside(Path file) {
        try (Stream<Path> all = Files.list(requireNonNullElse(file.getParent(), Path.of("")))) {
            return all.filter(Files::isRegularFile)
                    .sorted()
                    .map(disk ->
                            new Found(Evidence.file(disk, disk.getFileName().toString()), disk))
                    .filter(found -> isSmall(found.file()) || found.disk().equals(file))
                    .toList();
        } catch (IOException e) {
            throw UnreadableException.of(file.toString(), e);
        }
    }

    private static boolean isSmall(EvidenceFile file) {
        return file.size() <= Limits.SMALL_FILE_BYTES;
    }

    private static EvidenceFile outermost(EvidenceFile file) {
        return file.archive().map(TrustPaths::outermost).orElse(file);
    }

    /** The file as a report's input. No path within a package starts with a dot or a slash of its own, so it is none of those. */
    public static EvidenceFile input(Path disk) {
        return Evidence.file(Path.of(".").resolve(disk));
    }

    /** Whether the file, or an archive that holds it, came with a report that is relied on. Anyone can put certificates there. */
    public static boolean cameWithReport(EvidenceFile file, Audit audit) {
        return Evidence.withTheirArchives(Set.of(file)).stream().anyMatch(audit::cameWithReport);
    }

    /**
     * Whether the file is in the package, or is reached through a link that is. Where such a link leads is the organiser's
     * choice too.
     */
    public static boolean liesIn(Path file, List<Path> packagePaths) {
        try {
            Set<Path> places = new HashSet<>(Set.of(file.toRealPath()));
            addLinks(file.toAbsolutePath(), places);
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

    /** Adds where each link lies that this path passes through, and each that their targets do. */
    private static void addLinks(Path path, Set<Path> places) throws IOException {
        for (Path step = path; step.getParent() != null; step = step.getParent()) {
            if (Files.isSymbolicLink(step)) {
                Path link = step.getParent().toRealPath().resolve(step.getFileName());
                if (places.add(link)) {
                    // A target is read as it was written, and with a spare slash a link in it would not count as one.
                    String target = Files.readSymbolicLink(link).toString();
                    if (target.contains("\ufffd")) {
                        throw new IOException("the target's name cannot be read");
                    }
                    addLinks(link.resolveSibling(target), places);
                }
            }
        }
    }
}
