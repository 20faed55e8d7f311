package org.scrutineer.evidence;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.model.Message;

/** Finds the regular files under the paths that the user gave. A link is followed only to a file under those paths. */
final class DiskWalk {
    private final Set<Path> roots = new HashSet<>();
    private final Visitor visitor;
    private final Runnable checkpoint;
    private final List<UnreadableException> problems = new ArrayList<>();
    private final Map<String, Path> undecodable = new HashMap<>();
    private final Set<Path> named = new LinkedHashSet<>();
    private final @Nullable Path base;

    /** Receives each folder, file and link, by its path in the package. {@code below} is the part of that below the given path, which alone can hide it. */
    interface Visitor {
        /** Whether to go into the folder. */
        boolean folder(String path, String below, boolean readable);

        void file(EvidenceFile file, Path location, String below);

        /** A link that leads elsewhere, a pipe or a device. */
        void other(String path, String below);
    }

    DiskWalk(List<Path> paths, Visitor visitor, Runnable checkpoint) {
        this.visitor = visitor;
        this.checkpoint = checkpoint;
        for (Path path : paths) {
            try {
                // A file keeps the name it was given by, even if that is a link: names tell some roles.
                Path real = path.toRealPath();
                Path absolute = path.toAbsolutePath();
                Path folder = absolute.getParent();
                boolean file = folder != null && !Files.isDirectory(real);
                named.add(file ? requireNonNull(folder).toRealPath().resolve(absolute.getFileName()) : real);
                roots.add(real);
            } catch (IOException e) {
                problems.add(UnreadableException.of(path.toString(), e));
            }
        }
        base = commonFolder(named);
    }

    /** Visits everything, and returns a problem for each path that does not exist or cannot be listed. */
    List<UnreadableException> walk() {
        named.forEach(root -> visit(root, 0, ""));
        return problems;
    }

    /** The paths that the user gave, with the links among their folders resolved. */
    Set<Path> named() {
        return named;
    }

    /** The path by which a report names the location. */
    String pathOf(Path location) {
        return (base == null ? location : base.relativize(location))
                .toString()
                .replace(location.getFileSystem().getSeparator(), "/");
    }

    /** Whether the location is a file that the walk would read, if nothing hid it. */
    boolean follows(Path location) throws IOException {
        return Files.isRegularFile(location) && staysUnderRoots(location);
    }

    /**
     * Whether the file is under the given paths, by links that pass through no linked folder. A folder such as {@code
     * /proc/self/cwd} leads each reader to another file. A link that the user names is the user's own.
     */
    private boolean staysUnderRoots(Path file) throws IOException {
        Path at = file;
        while (Files.isSymbolicLink(at)) {
            Path target = Files.readSymbolicLink(at);
            Path step = requireNonNull(target.isAbsolute() ? target.getRoot() : at.getParent());
            for (Path part : target) {
                if (Files.isSymbolicLink(step)) {
                    return named.contains(file);
                }
                step = step.resolve(part).normalize();
            }
            at = step;
        }
        return isUnderRoots(at.toRealPath());
    }

    private boolean isUnderRoots(Path real) {
        return Stream.iterate(real, Objects::nonNull, Path::getParent).anyMatch(roots::contains);
    }

    /** The deepest folder that holds all the paths. Null if they share no root, as on different drives. */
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

    /** A path that the user names is never hidden, whatever its name and wherever it lies. */
    private void visit(Path location, int depth, String below) {
        checkpoint.run();
        String path = pathOf(location);
        if (depth > Limits.FOLDER_DEPTH) {
            throw new UnreadableException(path, Message.of("evidence.too-deep", Limits.FOLDER_DEPTH));
        }
        // Every undecodable byte of a name reads as U+FFFD, so two files could get the same path.
        if (path.contains("\ufffd")
                && !undecodable.computeIfAbsent(path, first -> location).equals(location)) {
            problems.add(new UnreadableException(path, Message.of("evidence.same-name")));
            return;
        }
        try {
            if (Files.isDirectory(location, LinkOption.NOFOLLOW_LINKS)) {
                if (path.isEmpty() || visitor.folder(path, below, Files.isReadable(location))) {
                    try (Stream<Path> children = Files.list(location)) {
                        children.filter(child -> !named.contains(child))
                                .forEach(child -> visit(child, depth + 1, below + "/" + child.getFileName()));
                    }
                }
            } else if (follows(location)) {
                Source source = new DiskFile(location.toRealPath(), path, Files.size(location), checkpoint);
                visitor.file(new EvidenceFile(path, source, null), location, below);
            } else {
                visitor.other(path, below);
            }
        } catch (IOException e) {
            problems.add(UnreadableException.of(path.isEmpty() ? location.toString() : path, e));
        } catch (UncheckedIOException e) {
            problems.add(UnreadableException.of(path, requireNonNull(e.getCause())));
        }
    }
}
