package org.scrutineer.audit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Decoding;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EntryNames;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.evidence.Writes;
import org.scrutineer.evidence.Writes.Write;
import org.scrutineer.model.Message;

/**
 * Finds where unpacking would put something else in the place of evidence: a checked file, or an archive that holds one.
 *
 * <p>Nobody knows where each archive will be unpacked, so paths are compared from their ends. Two meet if they are equal, or if
 * the longer ends in the shorter, after a folder that could be the one where the shorter is unpacked.
 */
final class Replacements {
    /** How many pairs of namesakes are compared. After that, any two are taken to meet. */
    private static final int MOST_PAIRS = 50_000_000;

    /** Room for a hash and a path. */
    private static final int CHECKSUM_BYTES = 512;

    private static final Pattern EXTENSION = Pattern.compile("(?i)(\\.tar)?\\.[^./]*+(?=/|\\z)");

    private final Writes writes;
    private final Map<EvidenceFile, Message> roles;
    private final Set<EvidenceFile> results;
    private final Predicate<EvidenceFile> isCheckedContainer;
    private final String outerFolders;

    /** A file's role, or for an archive that has none, those of the files in it. */
    private final Map<EvidenceFile, Set<String>> rolesIn = new HashMap<>();

    private final Map<String, Namesakes> byName = new HashMap<>();
    private final Map<String, Set<Digest>> digestsByName = new HashMap<>();
    private final Map<EvidenceFile, String> surroundings = new HashMap<>();
    private long pairs;

    /** The evidence of one name, by the archive that holds it. {@code first} is the one that a finding names. */
    private record Namesakes(EvidenceFile first, Map<Optional<EvidenceFile>, List<Guarded>> byArchive) {}

    private record Guarded(EvidenceFile file, End end) {}

    /**
     * What is certain of a path. Both texts are folded, with a slash before each part.
     *
     * @param path the path below the archive, or for a file on disk below the given paths
     * @param around the folders and archives that it lies in, the archives also without their extension
     */
    private record End(String path, Decoding decoding, String around) {
        boolean meets(End other) {
            return path.equals(other.path) || mayEnd(other) || other.mayEnd(this);
        }

        private boolean mayEnd(End longer) {
            int start = longer.path.length() - path.length();
            if (start <= 0 || !longer.path.endsWith(path)) {
                return false;
            }
            String folder = longer.path.substring(longer.path.lastIndexOf('/', start - 1), start);
            return around.contains(folder + "/")
                    || around.contains(folder + ".")
                    || ((Decoding.isDoubtful(folder) || Decoding.isDoubtful(around))
                            && mayBeReadAsOneAround(folder.substring(1), longer.decoding));
        }

        private boolean mayBeReadAsOneAround(String folder, Decoding itsDecoding) {
            return Stream.of(around.split("/", -1))
                    .anyMatch(name -> !name.isEmpty() && itsDecoding.mayMerge(folder, Decoding.inZip(name), name));
        }
    }

    Replacements(
            Evidence evidence,
            Map<EvidenceFile, Message> roles,
            Set<EvidenceFile> results,
            Predicate<EvidenceFile> isCheckedContainer) {
        this.isCheckedContainer = isCheckedContainer;
        this.writes = evidence.writes();
        this.roles = roles;
        this.results = Evidence.withTheirArchives(results);
        roles.forEach((file, role) -> Evidence.withTheirArchives(Set.of(file)).stream()
                .filter(holder -> holder.equals(file) || !roles.containsKey(holder))
                .forEach(holder -> rolesIn.computeIfAbsent(holder, first -> new HashSet<>())
                        .add(role.key())));
        this.outerFolders = folded(evidence.outerNames().stream().distinct().collect(Collectors.joining("/"))) + "/";
        Evidence.withTheirArchives(roles.keySet()).stream()
                .sorted(Comparator.comparing((EvidenceFile file) -> !results.contains(file))
                        .thenComparing(EvidenceFile::path))
                .forEach(file -> file.namesInArchive().forEach(path -> guard(file, path)));
    }

    private void guard(EvidenceFile file, String path) {
        byName.computeIfAbsent(EntryNames.folded(Join.name(path)), name -> new Namesakes(file, new LinkedHashMap<>()))
                .byArchive()
                // What gunzip writes is no entry of an archive, and so clashes with none.
                .computeIfAbsent(
                        file.archive().filter(archive -> !file.gunzippedPaths().contains(path)),
                        archive -> new ArrayList<>())
                .add(new Guarded(file, new End(folded(path), Decoding.inZip(path), around(file.archive()))));
    }

    /** The evidence that this write could replace: with its content, or with one of the folders on its way. */
    Optional<EvidenceFile> replacedBy(Write write) {
        String[] parts = write.name().split("/", -1);
        StringBuilder path = new StringBuilder();
        for (int i = 0; i < parts.length; i++) {
            String name = EntryNames.folded(parts[i]);
            path.append('/').append(name);
            Namesakes namesakes = byName.get(name);
            if (namesakes == null) {
                continue;
            }
            boolean isFolder = i < parts.length - 1;
            // What nobody looked at may hold anything, so it must be harmless even if folders are dropped, as by unzip
            // -j.
            if (!isFolder && !write.isSeen() && !isAmong(write, name, namesakes)) {
                return Optional.of(namesakes.first());
            }
            End end = new End(path.toString(), write.decoding(), around(Optional.of(write.archive())));
            Optional<EvidenceFile> replaced = met(
                    write, end, namesakes, file -> isFolder ? file.equals(write.archive()) : mayLandOn(file, write));
            if (replaced.isPresent()) {
                return replaced;
            }
        }
        return Optional.empty();
    }

    private Optional<EvidenceFile> met(Write write, End end, Namesakes namesakes, Predicate<EvidenceFile> isAllowed) {
        boolean isEntry = write.isSeen() && !write.path().equals(write.archive().path());
        for (Map.Entry<Optional<EvidenceFile>, List<Guarded>> group :
                namesakes.byArchive().entrySet()) {
            // The entries of one archive keep their places. Two that meet are a clash, which is refused. What gunzip
            // makes of one is unseen.
            if (isEntry && group.getKey().equals(Optional.of(write.archive()))) {
                continue;
            }
            for (Guarded other : group.getValue()) {
                if (++pairs > MOST_PAIRS || (end.meets(other.end()) && !isAllowed.test(other.file()))) {
                    return Optional.of(other.file());
                }
            }
        }
        return Optional.empty();
    }

    private boolean mayLandOn(EvidenceFile file, Write write) {
        return write.content()
                .filter(content -> isSame(content, file)
                        || areSideBySide(content, file)
                        || stateOneChecksum(content, file)
                        // Told to pack its own folder, tar packs the file that it has just emptied.
                        || (file.equals(write.archive()) && content.size() == 0))
                .isPresent();
    }

    /** A signed checksum is often made again beside its container, by a tool that adds the file's name. */
    private static boolean stateOneChecksum(EvidenceFile content, EvidenceFile file) {
        Function<EvidenceFile, Optional<Digest>> stated =
                sum -> Digest.parseChecksum(Bytes.of(sum.head(Limits.HEAD_BYTES)));
        return file.name().endsWith(".sha256sum")
                && content.size() <= CHECKSUM_BYTES
                && stated.apply(file).isPresent()
                && stated.apply(file).equals(stated.apply(content));
    }

    /** Whether both play one part in archives of their own, as the proofs of two sessions or the members of two containers do. */
    private boolean areSideBySide(EvidenceFile content, EvidenceFile file) {
        return file.archive()
                        .filter(archive -> !(content.path() + "/").startsWith(archive.path() + "/"))
                        .isPresent()
                && ((roles.containsKey(content) == roles.containsKey(file)
                                && Objects.equals(rolesIn.get(content), rolesIn.get(file)))
                        || (isInContainer(content) && isInContainer(file) && (isSigned(content) || !isSigned(file))))
                && (results.contains(content) || !results.contains(file));
    }

    private boolean isSigned(EvidenceFile file) {
        return file.archive().filter(isCheckedContainer).isPresent();
    }

    private boolean isInContainer(EvidenceFile file) {
        return file.archive().filter(roles::containsKey).isPresent();
    }

    private String around(Optional<EvidenceFile> archive) {
        return archive.map(outer -> surroundings.computeIfAbsent(
                        outer,
                        first -> Evidence.withTheirArchives(Set.of(outer)).stream()
                                        .flatMap(file -> file.namesInArchive().stream())
                                        .map(path -> folded(path)
                                                + folded(EXTENSION.matcher(path).replaceAll("")))
                                        .collect(Collectors.joining())
                                + outerFolders))
                .orElse(outerFolders);
    }

    private static String folded(String path) {
        return Stream.of(path.split("/", -1))
                .map(part -> "/" + EntryNames.folded(part))
                .collect(Collectors.joining());
    }

    private boolean isAmong(Write write, String name, Namesakes namesakes) {
        Set<Digest> digests = digestsByName.computeIfAbsent(
                name,
                first -> namesakes.byArchive().values().stream()
                        .flatMap(List::stream)
                        .map(Guarded::file)
                        .flatMap(file -> file.sha256IfIntact().stream())
                        .collect(Collectors.toSet()));
        return write.content().stream()
                .flatMap(file -> file.sha256IfIntact().stream())
                .anyMatch(digests::contains);
    }

    /** An archive that has no role itself is only a folder, which any packer may pack again. */
    private boolean isSame(EvidenceFile content, EvidenceFile file) {
        try {
            return content.hasSameBytesAs(file) || (!roles.containsKey(file) && writes.haveSameEntries(content, file));
        } catch (UnreadableException e) {
            return false;
        }
    }
}
