package org.scrutineer.audit;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;

/** A set of files, to look another up in by its bytes. Only files of equal size are hashed. */
final class Originals {
    private final Set<EvidenceFile> files;
    private final Map<Long, List<EvidenceFile>> bySize;
    private final Map<Long, Map<Digest, EvidenceFile>> byDigest = new HashMap<>();

    Originals(Set<EvidenceFile> files) {
        this.files = files;
        this.bySize = files.stream()
                .sorted(Comparator.comparing(EvidenceFile::path))
                .collect(Collectors.groupingBy(EvidenceFile::size));
    }

    /** The file itself if it is in the set, or else the first that has its bytes. A damaged file is no copy, and has none. */
    Optional<EvidenceFile> of(EvidenceFile file) {
        if (files.contains(file)) {
            return Optional.of(file);
        }
        return Optional.ofNullable(bySize.get(file.size()))
                .map(sameSize -> byDigest.computeIfAbsent(file.size(), size -> index(sameSize)))
                .flatMap(index -> file.sha256IfIntact().map(index::get));
    }

    private static Map<Digest, EvidenceFile> index(List<EvidenceFile> files) {
        Map<Digest, EvidenceFile> index = new HashMap<>();
        files.forEach(file -> file.sha256IfIntact().ifPresent(digest -> index.putIfAbsent(digest, file)));
        return index;
    }
}
