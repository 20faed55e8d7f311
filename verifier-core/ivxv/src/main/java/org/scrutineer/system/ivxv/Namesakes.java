package org.scrutineer.system.ivxv;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;

/** Some files of a package, by their names. Each name's files are hashed once, and only when asked for. */
final class Namesakes {
    private final Map<String, List<EvidenceFile>> byName;
    private final Set<String> paths;
    private final Map<String, Set<Digest>> digests = new HashMap<>();

    Namesakes(Stream<EvidenceFile> files) {
        this.byName = files.collect(Collectors.groupingBy(EvidenceFile::name));
        this.paths = byName.values().stream()
                .flatMap(List::stream)
                .map(EvidenceFile::path)
                .collect(Collectors.toSet());
    }

    boolean hasPath(String path) {
        return paths.contains(path);
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    /** The first of these hashes that a file of this name has. */
    Optional<Digest> matching(String name, List<Digest> hashes) {
        return hashes.stream().filter(hash -> digestsOf(name).contains(hash)).findFirst();
    }

    private Set<Digest> digestsOf(String name) {
        return digests.computeIfAbsent(
                name,
                first -> byName.getOrDefault(name, List.of()).stream()
                        .flatMap(file -> file.sha256IfIntact().stream())
                        .collect(Collectors.toSet()));
    }
}
