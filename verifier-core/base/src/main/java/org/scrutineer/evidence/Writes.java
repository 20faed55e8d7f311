package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Every path that unpacking the archives of a package can write, whichever program does it. */
public final class Writes {
    private final List<Write> listed = new ArrayList<>();
    private final List<EvidenceFile> keptWhole = new ArrayList<>();
    private final List<TarAsZip> tars = new ArrayList<>();
    private final Map<EvidenceFile, List<EvidenceFile>> entries = new HashMap<>();
    private final Map<EvidenceFile, Digest> listings = new HashMap<>();
    private final Map<EvidenceFile, Consumer<Consumer<String>>> strayNames = new LinkedHashMap<>();

    /**
     * One path that unpacking an archive can write.
     *
     * @param path what the report calls the entry
     * @param name where it is written, below the folder that the archive is unpacked in. A folder's ends in a slash.
     * @param content empty if it is not known. The archive itself stands for the tar that gunzip makes of it.
     * @param isSeen whether the content was looked at for a role
     * @param decoding how far programs agree on the letters of the name
     */
    public record Write(
            EvidenceFile archive,
            String path,
            String name,
            Optional<EvidenceFile> content,
            boolean isSeen,
            Decoding decoding) {
        public String fileName() {
            return name.substring(name.lastIndexOf('/') + 1);
        }
    }

    Writes() {}

    void add(EvidenceFile archive, Entries found) {
        listed.addAll(found.writes());
        entries.put(archive, found.files());
        strayNames.put(archive, found.strayNames());
        found.asZip().ifPresent(tars::add);
    }

    void addAll(List<Write> further) {
        listed.addAll(further);
    }

    void addWhole(EvidenceFile archive) {
        keptWhole.add(archive);
    }

    /** The table. An archive that was kept whole may have millions of entries, so it gives those of a wanted path. */
    public Stream<Write> all(Predicate<String> isWanted) {
        return Stream.concat(
                listed.stream(),
                keptWhole.stream()
                        .flatMap(archive -> Evidence.pathsIn(archive)
                                .filter(isWanted)
                                .map(name -> new Write(
                                        archive,
                                        archive.path() + "/" + name,
                                        name,
                                        Optional.empty(),
                                        false,
                                        Decoding.inZip(name)))));
    }

    boolean isEmpty() {
        return entries.isEmpty() && keptWhole.isEmpty();
    }

    /** Each name that a program reading an archive as a stream could find inside its entries, with that archive. */
    public void forEachStrayName(BiConsumer<EvidenceFile, String> action) {
        strayNames.forEach((archive, names) -> names.accept(name -> action.accept(archive, name)));
    }

    public List<TarAsZip> tarsAsZips() {
        return tars;
    }

    /** Whether both are opened archives with the same bytes under the same names, however they were packed. */
    public boolean haveSameEntries(EvidenceFile one, EvidenceFile other) {
        return entries.containsKey(one)
                && entries.containsKey(other)
                && listing(one).equals(listing(other));
    }

    private Digest listing(EvidenceFile archive) {
        return listings.computeIfAbsent(
                archive,
                first -> Digest.of(out -> entries.getOrDefault(archive, List.of()).stream()
                        .sorted(Comparator.comparing(EvidenceFile::path))
                        .map(entry ->
                                entry.nameInArchive() + "\0" + entry.sha256().hex())
                        .forEach(line -> out.accept(line.getBytes(UTF_8)))));
    }
}
