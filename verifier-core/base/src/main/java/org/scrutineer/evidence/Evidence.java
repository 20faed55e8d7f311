package org.scrutineer.evidence;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.model.Message;

/** Everything that the user handed over, as one sorted list of files. Archives are opened as if they were folders. */
public final class Evidence {
    private final Scratch scratch;
    private final Policy policy;
    private final Globs ignore;
    private final Census census = new Census();
    private final Unpacker unpacker;
    private final DiskWalk walk;
    private final Runnable checkpoint;
    private final Map<String, Path> locations = new HashMap<>();
    private final Map<String, EvidenceFile> files = new TreeMap<>();
    private final List<EvidenceFile> archives = new ArrayList<>();
    private final Set<EvidenceFile> keptWhole = new HashSet<>();
    private final Map<String, Unchecked> unread = new TreeMap<>();
    private final List<EvidenceFile> entries = new ArrayList<>();
    private final Writes writes = new Writes();
    private final List<Clash> clashes = new ArrayList<>();
    private final List<UnreadableException> problems = new ArrayList<>();
    private final LooseRecords looseRecords = new LooseRecords();

    /** Which archives and files a voting system does not want opened or read. */
    public interface Policy {
        Policy PLAIN = new Policy() {};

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
        this.ignore = new Globs(ignore);
        OnDisk disk = new OnDisk();
        this.checkpoint = checkpoint;
        this.walk = new DiskWalk(paths, disk, checkpoint);
        problems.addAll(walk.walk());
        long bytes = disk.found.values().stream().mapToLong(EvidenceFile::size).sum();
        UnpackingLimit unpackingLimit =
                new UnpackingLimit(Limits.UNPACKED_BYTES + Limits.UNPACKED_RATIO * bytes, checkpoint);
        this.unpacker = new Unpacker(scratch, census, unpackingLimit);
        disk.found.values().forEach(file -> add(file, 0));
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

    /** The files that may have a role: those that a person sees and has not set aside. */
    public List<EvidenceFile> files() {
        return List.copyOf(files.values());
    }

    /** The archives whose entries are listed as files. */
    public List<EvidenceFile> archives() {
        return archives;
    }

    /** Whether the file is an archive that was not opened because it is one piece of evidence. */
    public boolean isKeptWhole(EvidenceFile file) {
        return keptWhole.contains(file);
    }

    /** How many files were not read because they are the records of an unpacked export. */
    public int looseRecords() {
        return looseRecords.count();
    }

    /** Whether each loose record has the name and the size of an entry in an archive of {@code used} that was kept whole. */
    public boolean areLooseRecordsOf(Set<EvidenceFile> used) {
        return looseRecords.areAllAmong(used.stream().filter(this::isKeptWhole).flatMap(Evidence::entriesOf));
    }

    /** The names of the files in an archive that was kept whole. Empty if the archive is damaged, which its reader reports. */
    public static Stream<String> namesIn(EvidenceFile archive) {
        return entriesOf(archive).map(ZipArchive.Entry::name);
    }

    private static Stream<ZipArchive.Entry> entriesOf(EvidenceFile archive) {
        try {
            return new ZipArchive(archive.path(), archive.content()).entries();
        } catch (UnreadableException e) {
            return Stream.empty();
        }
    }

    /** Whether the name, without its folder, is that of a record in an archive that is kept whole. */
    public boolean isRecordName(String name) {
        return policy.isRecordName(name);
    }

    public Writes writes() {
        return writes;
    }

    /** The paths of the files of secret keys. */
    public List<String> secrets() {
        return unread.values().stream()
                .filter(item -> item.kind() == Unchecked.Kind.SECRET)
                .map(Unchecked::path)
                .toList();
    }

    /** Paths that do not exist and archives that cannot be opened. Any of them might have held evidence. */
    public List<UnreadableException> problems() {
        return problems;
    }

    public List<Clash> clashes() {
        return clashes;
    }

    public Scratch scratch() {
        return scratch;
    }

    /** Everything but the files in {@code used} and the archives that hold them, by path. */
    public List<Unchecked> otherThan(Set<EvidenceFile> used) {
        Set<EvidenceFile> useful = withTheirArchives(used);
        Stream<Unchecked> seen = Stream.concat(files.values().stream(), archives.stream())
                .filter(file -> !useful.contains(file))
                .map(file -> new Unchecked(
                        file.path(),
                        files.containsKey(file.path()) ? Unchecked.Kind.FILE : Unchecked.Kind.OPENED_ARCHIVE,
                        Optional.of(file),
                        file.archive()));
        return Stream.concat(seen, unread.values().stream())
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
     * The archives that could change one of these files through a link, if a reader unpacked them among the given paths. Each
     * is given by its path, with the path of one such link.
     */
    public Map<String, String> archivesThatMeetLinks(Set<EvidenceFile> guarded) {
        Map<String, String> met = new TreeMap<>();
        if (writes.isEmpty()) {
            return met;
        }
        Map<Path, EvidenceFile> onDisk = guarded.stream()
                .filter(file -> locations.containsKey(file.path()))
                .collect(Collectors.toMap(file -> locations.get(file.path()), file -> file));
        Links links = new Links(walk, ignore, onDisk, checkpoint);
        if (links.isEmpty()) {
            return met;
        }
        writes.all(name -> true)
                .forEach(write -> links.metBy(write.name(), write.content())
                        .ifPresent(link -> met.putIfAbsent(write.archive().path(), link)));
        writes.forEachStrayName((archive, name) ->
                links.metBy(name, Optional.empty()).ifPresent(link -> met.putIfAbsent(archive.path(), link)));
        return met;
    }

    /** Reads to its end each archive entry that has not been read so far, and returns the damage found in all entries. */
    public List<UnreadableException> damagedEntries() {
        List<UnreadableException> damage = new ArrayList<>();
        for (EvidenceFile entry : entries) {
            try {
                entry.requireWhole();
            } catch (UnreadableException e) {
                damage.add(e);
            }
        }
        return damage;
    }

    /** Lists the file or link as unread if it may get no role, and tells whether it did. A link has no {@code file}. */
    private boolean setAside(String path, Optional<EvidenceFile> file, Optional<EvidenceFile> archive, boolean hidden) {
        Optional<String> records = file.flatMap(found -> policy.folderOfLooseRecord(path));
        Unchecked.Kind kind;
        if (ignore.match(path)) {
            kind = Unchecked.Kind.IGNORED;
        } else if (hidden) {
            kind = Unchecked.Kind.HIDDEN;
        } else if (file.isEmpty()) {
            kind = Unchecked.Kind.LINK;
        } else if (policy.isSecret(file.get())) {
            kind = Unchecked.Kind.SECRET;
        } else if (records.isPresent()) {
            looseRecords.add(path, file.get().size());
            unread.putIfAbsent(
                    records.get(), new Unchecked(records.get(), Unchecked.Kind.RECORDS, Optional.empty(), archive));
            return true;
        } else {
            return false;
        }
        unread.put(path, new Unchecked(path, kind, file, archive));
        return true;
    }

    private void add(EvidenceFile file, int depth) {
        try {
            Optional<Packing> format = Unpacker.format(file);
            if (format.isEmpty()) {
                files.put(file.path(), file);
            } else if (depth == Limits.ARCHIVE_DEPTH) {
                throw file.unreadable(Message.of("evidence.archive.too-deep", Limits.ARCHIVE_DEPTH));
            } else if (format.get() == Packing.ZIP && policy.keepsWhole(new ZipArchive(file.path(), file.content()))) {
                EvidenceFile whole = unpacker.whole(file);
                keptWhole.add(whole);
                writes.addWhole(whole);
                files.put(file.path(), whole);
            } else {
                addEntries(file, unpacker.open(file, format.get()), depth);
            }
        } catch (UnreadableException e) {
            if (Packing.isDocument(file.name())) {
                files.put(file.path(), file);
            } else {
                problems.add(e);
            }
        }
    }

    private void addEntries(EvidenceFile archive, Entries found, int depth) {
        Optional<EvidenceFile> outer = Optional.of(archive);
        entries.addAll(found.files());
        entries.addAll(found.otherData());
        writes.add(archive, found);
        clashes.addAll(found.clashes());
        // Even a hidden link can lead a later entry to a checked one.
        found.links().forEach(path -> setAside(path, Optional.empty(), outer, false));
        for (EvidenceFile file : found.files()) {
            if (!setAside(file.path(), Optional.of(file), outer, Litter.isHidden(file.nameInArchive()))) {
                add(file, depth + 1);
            }
        }
        archives.add(archive);
    }

    private final class OnDisk implements DiskWalk.Visitor {
        final Map<String, EvidenceFile> found = new TreeMap<>();

        /** A folder that is set aside counts as one file. A readable folder that only some systems hide is entered. */
        @Override
        public boolean folder(String path, boolean hidden, boolean readable) {
            if (!ignore.match(path) && (!hidden || (readable && !Litter.hasDot(path)))) {
                return true;
            }
            list(path + "/", hidden);
            return false;
        }

        @Override
        public void file(EvidenceFile file, Path location, boolean hidden) {
            int listed = unread.size();
            if (!setAside(file.path(), Optional.of(file), Optional.empty(), hidden)) {
                found.put(file.path(), file);
                locations.put(file.path(), location);
            } else if (unread.size() == listed) {
                return;
            }
            census.count(file.path(), file.path());
        }

        /** Only a dot hides a link: one that is named as litter shows on some system, and may lead to anything. */
        @Override
        public void other(String path, boolean hidden) {
            list(path, hidden && Litter.hasDot(path));
        }

        private void list(String path, boolean hidden) {
            census.count(path, path);
            setAside(path, Optional.empty(), Optional.empty(), hidden);
        }
    }
}
