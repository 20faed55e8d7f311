package org.scrutineer.audit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EntryNames;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.evidence.Writes;
import org.scrutineer.evidence.Writes.Write;

/** Finds where unpacking would put other bytes in the place of evidence: a checked file, or an archive that holds one. */
final class Replacements {
    private static final Pattern EXTENSION = Pattern.compile("(?i)(\\.tar)?\\.[^./]*+\\z");

    private final Writes writes;
    private final Set<EvidenceFile> checked;
    private final Set<EvidenceFile> useful;
    private final Set<EvidenceFile> results;
    private final Map<String, List<EvidenceFile>> byName;
    private final Map<String, Set<Digest>> digestsByName = new HashMap<>();
    private final Map<String, Map<String, List<EvidenceFile>>> placesByName = new HashMap<>();

    Replacements(Writes writes, Set<EvidenceFile> checked, Set<EvidenceFile> results) {
        this.writes = writes;
        this.checked = checked;
        this.useful = Evidence.withTheirArchives(checked);
        this.results = results;
        this.byName = useful.stream()
                .sorted(Comparator.comparingInt(Replacements::depth)
                        .thenComparing(file -> !results.contains(file))
                        .thenComparing(EvidenceFile::path))
                .collect(Collectors.groupingBy(file -> EntryNames.folded(file.name())));
    }

    /** The evidence that this write could replace. */
    Optional<EvidenceFile> replacedBy(Write write) {
        String name = EntryNames.folded(write.fileName());
        List<EvidenceFile> namesakes = byName.getOrDefault(name, List.of());
        if (namesakes.stream().allMatch(file -> file.path().equals(write.path()))) {
            return Optional.empty();
        }
        // What nobody looked at may hold anything, so it must be harmless even if folders are dropped, as by unzip -j.
        if (!write.isSeen() && !isAmong(write, name, namesakes)) {
            return Optional.of(namesakes.getFirst());
        }
        Map<String, List<EvidenceFile>> byPlace = placesByName.computeIfAbsent(name, first -> byPlace(namesakes));
        return places(Optional.of(write.archive()), write.name())
                .flatMap(place -> byPlace.getOrDefault(place, List.of()).stream())
                .filter(file -> !mayLandOn(file, write))
                .findFirst();
    }

    private boolean mayLandOn(EvidenceFile file, Write write) {
        // Two entries of one archive that meet are a clash, which is refused.
        return file.archive().equals(Optional.of(write.archive()))
                || write.content()
                        .filter(content -> isSame(content, file)
                                || areSideBySide(content, file)
                                // Told to pack its own folder, tar packs the file that it has just emptied.
                                || (file.equals(write.archive()) && content.size() == 0))
                        .isPresent();
    }

    /** Whether both are evidence in archives of their own, as the proofs of two sessions are. Only a result may meet a result. */
    private boolean areSideBySide(EvidenceFile content, EvidenceFile file) {
        return file.archive()
                        .filter(archive -> !content.path().startsWith(archive.path() + "/"))
                        .isPresent()
                && (useful.contains(content)
                        || content.archive().filter(checked::contains).isPresent())
                && (results.contains(content) || !results.contains(file));
    }

    /** For each place, the first file and one that differs from it. No write equals both, so the rest would add nothing. */
    private Map<String, List<EvidenceFile>> byPlace(List<EvidenceFile> files) {
        Map<String, List<EvidenceFile>> byPlace = new HashMap<>();
        files.forEach(file -> places(file.archive(), file.nameInArchive()).forEach(place -> {
            List<EvidenceFile> there = byPlace.computeIfAbsent(place, first -> new ArrayList<>());
            if (there.isEmpty() || (there.size() == 1 && !isSame(file, there.getFirst()))) {
                there.add(file);
            }
        }));
        return byPlace;
    }

    /** Where an entry comes to lie if each archive is unpacked where it is, and if each gets a folder of its name. */
    private static Stream<String> places(Optional<EvidenceFile> archive, String name) {
        return Stream.of(false, true)
                .map(ownFolder -> Stream.of(place(archive, name, ownFolder).split("/", -1))
                        .map(EntryNames::folded)
                        .collect(Collectors.joining("/")));
    }

    private static String place(Optional<EvidenceFile> archive, String name, boolean ownFolder) {
        if (archive.isEmpty()) {
            return name;
        }
        String packed = place(archive.get().archive(), archive.get().nameInArchive(), ownFolder);
        return ownFolder
                ? EXTENSION.matcher(packed).replaceFirst("") + "/" + name
                : packed.substring(0, packed.lastIndexOf('/') + 1) + name;
    }

    private static int depth(EvidenceFile file) {
        return file.archive().map(archive -> depth(archive) + 1).orElse(0);
    }

    private boolean isAmong(Write write, String name, List<EvidenceFile> namesakes) {
        Set<Digest> digests = digestsByName.computeIfAbsent(
                name, first -> namesakes.stream().flatMap(Replacements::digest).collect(Collectors.toSet()));
        return write.content().stream().flatMap(Replacements::digest).anyMatch(digests::contains);
    }

    /** An archive that has no role itself is only a folder, which any packer may pack again. */
    private boolean isSame(EvidenceFile content, EvidenceFile file) {
        try {
            return content.hasSameBytesAs(file) || (!checked.contains(file) && writes.haveSameEntries(content, file));
        } catch (UnreadableException e) {
            return false;
        }
    }

    private static Stream<Digest> digest(EvidenceFile file) {
        try {
            return Stream.of(file.sha256());
        } catch (UnreadableException e) {
            return Stream.empty();
        }
    }
}
