package org.scrutineer.evidence;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.scrutineer.model.Message;

/** Everything that the user handed over, as one sorted list of files. Archives are opened as if they were folders. */
public final class Evidence {
    private final Scratch scratch;
    private final Policy policy;
    private final Listing listing;

    /** Which archives and files a voting system does not want opened or read. */
    public interface Policy {
        Policy PLAIN = new Policy() {};

        /** The way to decrypt the file, if it is an encrypted archive. */
        default Optional<Encrypted> encrypted(EvidenceFile file) {
            return Optional.empty();
        }

        /** Whether this archive is one piece of evidence, whose entries are not to be listed as files. */
        default boolean keepsWhole(ZipArchive archive) {
            return false;
        }

        /**
         * The folder to list in this file's place, if the file was unpacked from an archive of the kind that is kept whole. Such
         * records come by the million, and none is read.
         */
        default Optional<String> folderOfLooseRecord(String path) {
            return Optional.empty();
        }

        /** Whether an entry of an archive that is kept whole is named as its records are, and so not as a result. */
        default boolean isRecordName(String name) {
            return false;
        }

        /** Whether such an entry, by its path in the archive, is part of a record. Any other is a file that is not checked. */
        default boolean isRecord(String path) {
            return false;
        }

        /** Whether such a record may have any name, and so is searched for the marks of an archive. */
        default boolean isSearchedRecord(String path) {
            return false;
        }

        /** Whether the file holds secret keys, as its name and its first bytes tell. The rest of such a file is never read. */
        default boolean isSecret(EvidenceFile file) {
            return false;
        }
    }

    /** Two entries of an archive of which some programs would unpack one over the other. */
    public record Clash(String first, String second) {}

    /**
     * Lists the files.
     *
     * @param ignore the patterns of {@link Globs}
     * @param checkpoint run before each read, to cancel by throwing
     */
    public Evidence(List<Path> paths, List<String> ignore, Policy policy, Scratch scratch, Runnable checkpoint) {
        this.scratch = scratch;
        this.policy = policy;
        this.listing = new Listing(paths, ignore, policy, scratch, checkpoint);
    }

    /** Lists the files, and sets none aside. */
    public Evidence(List<Path> paths, Policy policy, Scratch scratch, Runnable checkpoint) {
        this(paths, List.of(), policy, scratch, checkpoint);
    }

    /** One file that the user names for a role. It is not opened as an archive, and keeps the path it was given by. */
    public static EvidenceFile file(Path path) {
        return file(path, path.toString());
    }

    /** Like {@link #file(Path)}, but the report calls the file {@code name}. */
    public static EvidenceFile file(Path path, String name) {
        try {
            if (Files.exists(path) && !Files.isRegularFile(path)) {
                throw new UnreadableException(name, Message.of("evidence.not-a-file"));
            }
            return new EvidenceFile(name, new DiskFile(path, name, Files.size(path), () -> {}), null);
        } catch (IOException e) {
            throw UnreadableException.of(name, e);
        }
    }

    /** A file that is in memory, and that the report calls {@code name}. */
    public static EvidenceFile file(Bytes content, String name) {
        return new EvidenceFile(name, Source.of(content), null);
    }

    /** The files that may have a role: those that a person sees and has not set aside. */
    public List<EvidenceFile> files() {
        return List.copyOf(listing.files.values());
    }

    /** The archives whose entries are listed as files. */
    public List<EvidenceFile> archives() {
        return listing.archives;
    }

    /** Whether the file is an archive that was not opened because it is one piece of evidence. */
    public boolean isKeptWhole(EvidenceFile file) {
        return listing.keptWhole.contains(file);
    }

    /** How many files were not read because they are the records of an unpacked export. */
    public int looseRecords() {
        return listing.looseRecords.count();
    }

    /** Whether each loose record has the name and the size of an entry in an archive of {@code used} that was kept whole. */
    public boolean areLooseRecordsOf(Set<EvidenceFile> used) {
        return listing.looseRecords.areAllAmong(
                used.stream().filter(this::isKeptWhole).flatMap(Evidence::entriesOf));
    }

    /** The names of the files in an archive that was kept whole. Empty if the archive is damaged, which is reported. */
    public static Stream<String> namesIn(EvidenceFile archive) {
        return entriesOf(archive).map(ZipArchive.Entry::name);
    }

    /** Like {@link #namesIn}, but with second names, and with the folders, whose names end in a slash. */
    static Stream<String> pathsIn(EvidenceFile archive) {
        return opened(archive)
                .map(ZipArchive::all)
                .orElseGet(Stream::empty)
                .flatMap(entry -> Stream.concat(
                        entry.paths().map(path -> EntryNames.isFolder(entry.rawName()) ? path + "/" : path),
                        entry.literalPaths()));
    }

    private static Stream<ZipArchive.Entry> entriesOf(EvidenceFile archive) {
        return opened(archive).map(ZipArchive::entries).orElseGet(Stream::empty);
    }

    private static Optional<ZipArchive> opened(EvidenceFile archive) {
        try {
            return Optional.of(new ZipArchive(archive.path(), archive.peek()));
        } catch (UnreadableException e) {
            return Optional.empty();
        }
    }

    /** Whether the name, without its folder, is that of a record in an archive that is kept whole. */
    public boolean isRecordName(String name) {
        return policy.isRecordName(name);
    }

    public Writes writes() {
        return listing.writes;
    }

    /** The paths of the files of secret keys. */
    public List<String> secrets() {
        return listing.unread.values().stream()
                .filter(item -> item.kind() == Unchecked.Kind.SECRET)
                .map(Unchecked::path)
                .toList();
    }

    /** Paths that do not exist and archives that cannot be opened. Any of them might have held evidence. */
    public List<UnreadableException> problems() {
        return listing.problems;
    }

    public List<Clash> clashes() {
        return listing.clashes;
    }

    /** The files and folders of ZIPs that only an attribute hides, which other systems do not heed. */
    public List<EvidenceFile> hiddenOnWindows() {
        return listing.hiddenOnWindows;
    }

    public Scratch scratch() {
        return scratch;
    }

    /** Everything but the files in {@code used} and the archives that hold them, by path. */
    public List<Unchecked> otherThan(Set<EvidenceFile> used) {
        Set<EvidenceFile> useful = withTheirArchives(used);
        Stream<Unchecked> seen = Stream.concat(listing.files.values().stream(), listing.archives.stream())
                .filter(file -> !useful.contains(file))
                .map(file -> new Unchecked(
                        file.path(),
                        listing.files.containsKey(file.path()) ? Unchecked.Kind.FILE : Unchecked.Kind.OPENED_ARCHIVE,
                        Optional.of(file),
                        file.archive()));
        return Stream.concat(seen, listing.unread.values().stream())
                .sorted(Comparator.comparing(Unchecked::path))
                .toList();
    }

    public static Set<EvidenceFile> withTheirArchives(Set<EvidenceFile> files) {
        Set<EvidenceFile> all = new HashSet<>();
        for (EvidenceFile file : files) {
            for (Optional<EvidenceFile> on = Optional.of(file);
                    on.isPresent();
                    on = on.get().archive()) {
                all.add(on.get());
            }
        }
        return all;
    }

    /**
     * The archives that could change a file on disk through a link, if a reader unpacked them among the given paths. Each
     * is given by its path, with the path of one such link.
     */
    public Map<String, String> archivesThatMeetLinks() {
        return writes().isEmpty() ? Map.of() : listing.links().metBy(writes());
    }

    /** Whether the name is that of a link through which a file on disk could be changed. */
    public boolean isLinkName(String name) {
        return listing.links().has(name);
    }

    /** Whether any name is that of such a link. */
    public boolean hasLinks() {
        return !listing.links().isEmpty();
    }

    /** The names of the given folders, and of those that the given files lie in. */
    public List<String> outerNames() {
        return listing.outerNames();
    }

    /** Reads to its end each archive entry that has not been read so far, and returns the damage found in all entries. */
    public List<UnreadableException> damagedEntries() {
        List<UnreadableException> damage = new ArrayList<>();
        for (EvidenceFile entry : listing.entries) {
            try {
                entry.requireWhole();
            } catch (UnreadableException e) {
                damage.add(e);
            }
        }
        return damage;
    }
}
