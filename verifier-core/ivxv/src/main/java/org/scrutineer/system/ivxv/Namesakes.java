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
    private final Map<String, EvidenceFile> byPath = new HashMap<>();
    private final Map<String, Set<Digest>> digests = new HashMap<>();

    Namesakes(Stream<EvidenceFile> files) {
        this.byName = files.collect(Collectors.groupingBy(EvidenceFile::name));
        byName.values().forEach(named -> named.forEach(file -> byPath.put(file.path(), file)));
    }

    boolean hasPath(String path) {
        return byPath.containsKey(path);
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    /** Whether one of the files has this one's name and bytes. */
    boolean hasCopyOf(EvidenceFile file) {
        return file.sha256IfIntact().filter(digestsOf(file.name())::contains).isPresent();
    }

    /** The first of these hashes that a file of this name has. If one lies in this folder, no other counts. */
    Optional<Digest> matching(String folder, String name, List<Digest> hashes) {
        EvidenceFile beside = byPath.get(folder + name);
        return beside == null ? matching(name, hashes) : beside.sha256IfIntact().filter(hashes::contains);
    }

    /** The first of these hashes that a file of this name has, in any folder. */
    private Optional<Digest> matching(String name, List<Digest> hashes) {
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
