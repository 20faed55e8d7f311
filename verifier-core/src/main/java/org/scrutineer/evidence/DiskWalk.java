package org.scrutineer.evidence;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.model.Message;

/** Finds the regular files under the paths that the user gave. A link is followed only to a file under those paths. */
final class DiskWalk {
    private final List<Path> roots = new ArrayList<>();
    private final Predicate<String> setAside;
    private final Runnable checkpoint;
    private final Map<String, EvidenceFile> files = new TreeMap<>();
    private final Set<String> passedOver = new TreeSet<>();
    private final List<UnreadableException> problems = new ArrayList<>();
    private final Map<String, Path> undecodable = new HashMap<>();
    private @Nullable Path base;

    /** {@code setAside} takes the paths that are to be neither read nor named. */
    DiskWalk(List<Path> paths, Predicate<String> setAside, Runnable checkpoint) {
        this.setAside = setAside;
        this.checkpoint = checkpoint;
        Map<Path, Path> named = new LinkedHashMap<>();
        for (Path path : paths) {
            try {
                // A file keeps the name it was given by, even if that is a link: names tell some roles.
                Path real = path.toRealPath();
                Path absolute = path.toAbsolutePath();
                Path folder = absolute.getParent();
                boolean file = folder != null && !Files.isDirectory(real);
                named.put(file ? requireNonNull(folder).toRealPath().resolve(absolute.getFileName()) : real, real);
                roots.add(real);
            } catch (IOException e) {
                problems.add(UnreadableException.of(path.toString(), e));
            }
        }
        base = commonFolder(named.keySet());
        named.forEach((name, real) -> visit(name, 0));
    }

    Collection<EvidenceFile> files() {
        return files.values();
    }

    /** Links that lead elsewhere, pipes, devices: nothing that is read. */
    Set<String> passedOver() {
        return passedOver;
    }

    List<UnreadableException> problems() {
        return problems;
    }

    /** Null if the paths share no root, as on different drives. */
    private static @Nullable Path commonFolder(Set<Path> paths) {
        Path common = paths.stream()
                .findFirst()
                .map(first -> Files.isDirectory(first) ? first : first.getParent())
                .orElse(null);
        for (Path path : paths) {
            while (common != null && !path.startsWith(common)) {
                common = common.getParent();
            }
        }
        return common;
    }

    private void visit(Path location, int depth) {
        checkpoint.run();
        String path = (base == null ? location : base.relativize(location))
                .toString()
                .replace(location.getFileSystem().getSeparator(), "/");
        if (setAside.test(Files.isDirectory(location) ? path + "/" : path)) {
            return;
        }
        if (files.size() + passedOver.size() > Limits.FILES || depth > Limits.FOLDER_DEPTH) {
            throw new UnreadableException(path, Message.of("evidence.too-many", Limits.FILES, Limits.FOLDER_DEPTH));
        }
        // Bytes that are no text all read as U+FFFD, so one file could take another's place.
        if (path.contains("\ufffd")
                && !undecodable.computeIfAbsent(path, first -> location).equals(location)) {
            problems.add(new UnreadableException(path, Message.of("evidence.same-name")));
            return;
        }
        try {
            if (Files.isDirectory(location, LinkOption.NOFOLLOW_LINKS)) {
                try (Stream<Path> children = Files.list(location)) {
                    children.forEach(child -> visit(child, depth + 1));
                }
            } else if (Files.isRegularFile(location) && roots.stream().anyMatch(location.toRealPath()::startsWith)) {
                Bytes bytes = new DiskFile(location.toRealPath(), path, Files.size(location), checkpoint);
                files.put(path, new EvidenceFile(path, Source.of(bytes), null));
            } else {
                passedOver.add(path);
            }
        } catch (IOException e) {
            problems.add(UnreadableException.of(path.isEmpty() ? location.toString() : path, e));
        } catch (UncheckedIOException e) {
            problems.add(UnreadableException.of(path, requireNonNull(e.getCause())));
        }
    }
}
