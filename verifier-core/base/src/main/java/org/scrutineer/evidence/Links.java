package org.scrutineer.evidence;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The names on disk through which unpacking an archive could change another file: every name of a file that has several under the
 * given paths or is reached by a symbolic link, and every symbolic link that is not followed. Hidden ones count too.
 * What the file holds now is no matter, since unpacking may put evidence or an archive there.
 *
 * <p>Nobody knows into which folder a reader will unpack, so an entry meets a link if any part of its path has the link's name.
 */
final class Links {
    private final Map<String, Link> bySpelling = new HashMap<>();

    /** {@code target} is the file that all links of this name lead to, or a copy of it. It is empty if there is none. */
    private record Link(String path, Optional<EvidenceFile> target) {
        boolean leadsToCopyOf(Optional<EvidenceFile> file) {
            return target.isPresent() && file.filter(target.get()::isCopyOf).isPresent();
        }
    }

    /** Searches the given paths, but for what the user has set aside. {@code files} has the files to guard, by location. */
    Links(DiskWalk disk, Globs ignore, Map<Path, EvidenceFile> files, Runnable checkpoint) {
        Map<Object, EvidenceFile> byIdentity = new HashMap<>();
        files.forEach((location, file) -> identity(location).ifPresent(key -> byIdentity.put(key, file)));
        Map<EvidenceFile, List<String>> names = new HashMap<>();
        Census census = new Census();
        SimpleFileVisitor<Path> search = new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                String path = disk.pathOf(folder);
                return !path.isEmpty() && ignore.match(path) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path location, BasicFileAttributes attributes) throws IOException {
                checkpoint.run();
                String path = disk.pathOf(location);
                if (ignore.match(path)) {
                    return FileVisitResult.CONTINUE;
                }
                // Where a link leads may depend on who follows it. Only one that we follow has a known target.
                boolean isKnown = !attributes.isSymbolicLink() || disk.follows(location);
                Optional<Object> key = isKnown ? identity(location) : Optional.empty();
                if (key.isEmpty()) {
                    census.count(path, path);
                    add(new Link(path, Optional.empty()));
                }
                key.map(byIdentity::get)
                        .ifPresent(file -> names.computeIfAbsent(file, first -> new ArrayList<>())
                                .add(path));
                return FileVisitResult.CONTINUE;
            }

            // A folder that cannot be listed may hold any link.
            @Override
            public FileVisitResult visitFileFailed(Path location, IOException failure) {
                if (!ignore.match(disk.pathOf(location))) {
                    add(new Link(disk.pathOf(location), Optional.empty()));
                }
                return FileVisitResult.CONTINUE;
            }
        };
        for (Path root : disk.named()) {
            try {
                Files.walkFileTree(root, search);
            } catch (IOException e) {
                throw UnreadableException.of(root.toString(), e);
            }
        }
        files.forEach(this::addSteps);
        names.forEach((file, paths) -> {
            if (paths.size() > 1) {
                paths.forEach(path -> add(new Link(path, Optional.of(file))));
            }
        });
    }

    /** A symbolic link may lead through names that the search does not meet, as when a shell's {@code *} leaves out hidden ones. */
    private void addSteps(Path location, EvidenceFile file) {
        Set<Path> steps = new HashSet<>();
        try {
            for (Path at = location; Files.isSymbolicLink(at) && steps.add(at); ) {
                Path target = at.resolveSibling(Files.readSymbolicLink(at));
                at = requireNonNull(target.getParent()).toRealPath().resolve(target.getFileName());
                add(new Link(String.valueOf(at.getFileName()), Optional.of(file)));
            }
        } catch (IOException e) {
            throw UnreadableException.of(file.path(), e);
        }
    }

    /** What all names of one file share. Empty if the location leads to no regular file. */
    private static Optional<Object> identity(Path location) {
        try {
            BasicFileAttributes file = Files.readAttributes(location, BasicFileAttributes.class);
            // On Windows, Java gives no key.
            return file.isRegularFile()
                    ? Optional.of(requireNonNullElseGet(
                            file.fileKey(), () -> List.of(file.size(), file.creationTime(), file.lastModifiedTime())))
                    : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private void add(Link link) {
        for (String spelling :
                EntryNames.keysOfGuarded(link.path().substring(link.path().lastIndexOf('/') + 1))) {
            // The first path in order stands for all, so that the report does not depend on the order of a folder.
            bySpelling.merge(
                    spelling,
                    link,
                    (one, other) -> new Link(
                            one.path().compareTo(other.path()) < 0 ? one.path() : other.path(),
                            one.leadsToCopyOf(other.target()) ? one.target() : Optional.empty()));
        }
    }

    /** The path of each archive that meets a link, with the path of one such link. */
    Map<String, String> metBy(Writes writes) {
        Map<String, String> met = new TreeMap<>();
        if (!bySpelling.isEmpty()) {
            writes.all(name -> true)
                    .forEach(write -> metBy(write.name(), write.content())
                            .ifPresent(link -> met.putIfAbsent(write.archive().path(), link)));
            writes.forEachStrayName((archive, name) ->
                    metBy(name, Optional.empty()).ifPresent(link -> met.putIfAbsent(archive.path(), link)));
        }
        return met;
    }

    /** Whether a link has this name. */
    boolean has(String name) {
        return metBy(name, Optional.empty()).isPresent();
    }

    /**
     * The path of a link through which unpacking this entry could change a file.
     *
     * @param content empty if it is not known
     */
    private Optional<String> metBy(String entryName, Optional<EvidenceFile> content) {
        return Stream.of(entryName.split("/", -1))
                .filter(part -> !part.isEmpty())
                .flatMap(part -> EntryNames.keysOfWritten(part).stream())
                .flatMap(spelling -> Stream.ofNullable(bySpelling.get(spelling)))
                .filter(link -> !link.leadsToCopyOf(content))
                .map(Link::path)
                .findFirst();
    }

    boolean isEmpty() {
        return bySpelling.isEmpty();
    }
}
