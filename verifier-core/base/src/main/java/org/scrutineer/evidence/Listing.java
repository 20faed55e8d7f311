package org.scrutineer.evidence;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.model.Message;

/** Walks the given paths, opens the archives, and sorts what it finds. {@link Evidence} answers questions about the outcome. */
final class Listing {
    final Map<String, EvidenceFile> files = new TreeMap<>();
    final List<EvidenceFile> archives = new ArrayList<>();
    final Set<EvidenceFile> keptWhole = new HashSet<>();
    final Map<String, Unchecked> unread = new TreeMap<>();
    final List<EvidenceFile> entries = new ArrayList<>();
    final List<EvidenceFile> hiddenOnWindows = new ArrayList<>();
    final Writes writes = new Writes();
    final List<Evidence.Clash> clashes = new ArrayList<>();
    final List<UnreadableException> problems = new ArrayList<>();
    final LooseRecords looseRecords = new LooseRecords();

    /** The paths of the ZIPs that were opened or kept whole. */
    private final Set<String> zips = new HashSet<>();

    /** What each gzip file that was opened gunzips to. */
    private final Map<EvidenceFile, EvidenceFile> gunzipped = new HashMap<>();

    private final Map<String, TarAsZip> plainTars = new HashMap<>();
    private final Evidence.Policy policy;
    private final Globs ignore;
    private final Census census = new Census();
    private final Unpacker unpacker;
    private final DiskWalk walk;
    private final Runnable checkpoint;
    private final Map<Path, EvidenceFile> byLocation = new HashMap<>();
    private @Nullable Links links;

    Listing(List<Path> paths, List<String> ignore, Evidence.Policy policy, Scratch scratch, Runnable checkpoint) {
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

    /** Searches the given paths, the first time. */
    Links links() {
        if (links == null) {
            links = new Links(walk, ignore, byLocation, checkpoint);
        }
        return links;
    }

    List<String> outerNames() {
        return walk.named().stream()
                .map(path -> Files.isDirectory(path) ? path : path.getParent())
                .flatMap(folder ->
                        Stream.ofNullable(folder).map(Path::getFileName).filter(Objects::nonNull))
                .map(Path::toString)
                .toList();
    }

    /** Lists the file or link as unread if it may get no role, and tells whether it did. A link has no {@code file}. Only the part {@code below} a given path or an archive can hide it. */
    private boolean setAside(String path, Optional<EvidenceFile> file, Optional<EvidenceFile> archive, String below) {
        Optional<String> records = file.flatMap(found -> policy.folderOfLooseRecord(path));
        Unchecked.Kind kind;
        if (ignore.match(path)) {
            kind = Unchecked.Kind.IGNORED;
        } else if (Litter.isHidden(below)) {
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
        unread.put(path, new Unchecked(path, kind, file, archive, Litter.hasDot(below)));
        return true;
    }

    private void add(EvidenceFile file, int depth) {
        try {
            Optional<Encrypted> encrypted = policy.encrypted(file);
            Optional<Packing> format = encrypted.isPresent() ? Optional.of(Packing.ZIP) : Unpacker.format(file);
            if (format.isEmpty()) {
                files.put(file.path(), file);
            } else if (depth == Limits.ARCHIVE_DEPTH) {
                throw file.unreadable(Message.of("evidence.archive.too-deep", Limits.ARCHIVE_DEPTH));
            } else if (encrypted.isPresent()) {
                addEntries(file, unpacker.open(file, encrypted.get()), depth);
            } else if (format.get() == Packing.ZIP && policy.keepsWhole(new ZipArchive(file.path(), file.peek()))) {
                unpacker.strays(file, policy::isRecord).forEach(stray -> addStray(stray, file));
                unpacker.keepWhole(file, policy::isSearchedRecord);
                keptWhole.add(file);
                writes.addWhole(file);
                files.put(file.path(), file);
            } else {
                addEntries(file, unpacker.open(file, format.get()), depth);
            }
            if (encrypted.isEmpty() && format.equals(Optional.of(Packing.ZIP))) {
                zips.add(file.path());
            }
        } catch (UnreadableException e) {
            if (Packing.isDocument(file.name())) {
                files.put(file.path(), file);
            } else {
                problems.add(e);
            }
        }
    }

    /** What lies among the records of an archive that is kept whole gets no role, and is not opened. */
    private void addStray(EvidenceFile stray, EvidenceFile whole) {
        if (unread.containsKey(stray.path())) {
            throw whole.unreadable(Message.of("evidence.archive.twice", stray.nameInArchive()));
        }
        if (!setAside(stray.path(), Optional.of(stray), Optional.of(whole), stray.nameInArchive())) {
            unread.put(
                    stray.path(),
                    new Unchecked(stray.path(), Unchecked.Kind.FILE, Optional.of(stray), Optional.of(whole)));
        }
        addUnseenGunzip(stray);
    }

    private void addEntries(EvidenceFile archive, Entries found, int depth) {
        Optional<EvidenceFile> outer = Optional.of(archive);
        entries.addAll(found.files());
        entries.addAll(found.otherData());
        writes.add(archive, found);
        found.gunzipped().ifPresent(content -> gunzipped.put(archive, content));
        clashes.addAll(found.clashes());
        found.hiddenOnWindows().stream()
                .filter(entry -> !ignore.match(entry.path()))
                .forEach(hiddenOnWindows::add);
        // Even a hidden link can lead a later entry to a checked one.
        found.links().forEach(path -> setAside(path, Optional.empty(), outer, ""));
        for (EvidenceFile file : found.files()) {
            if (!setAside(file.path(), Optional.of(file), outer, file.nameInArchive())) {
                add(file, depth + 1);
            }
            addUnseenGunzip(file);
        }
        found.asZip().ifPresent(tar -> {
            tar.accountFor(zips, plainTars);
            if (!Gzip.isOne(archive)) {
                plainTars.put(archive.path(), tar);
            }
        });
        archives.add(archive);
    }

    private void addUnseenGunzip(EvidenceFile entry) {
        if (!ignore.match(entry.path())) {
            try {
                writes.addAll(new UnseenGunzip(entry, Optional.ofNullable(gunzipped.get(entry)), census)
                        .writes(Litter.isHidden(entry.nameInArchive())));
            } catch (UnreadableException e) {
                problems.add(e);
            }
        }
    }

    private final class OnDisk implements DiskWalk.Visitor {
        final Map<String, EvidenceFile> found = new TreeMap<>();

        /** A folder that is set aside counts as one file. A readable folder that only some systems hide is entered. */
        @Override
        public boolean folder(String path, String below, boolean readable) {
            if (!ignore.match(path) && (!Litter.isHidden(below) || (readable && !Litter.hasDot(below)))) {
                return true;
            }
            list(path + "/", below);
            return false;
        }

        @Override
        public void file(EvidenceFile file, Path location, String below) {
            int listed = unread.size();
            if (!setAside(file.path(), Optional.of(file), Optional.empty(), below)) {
                found.put(file.path(), file);
            } else if (unread.size() == listed) {
                return;
            }
            if (!ignore.match(file.path())) {
                byLocation.put(location, file);
            }
            census.count(file.path(), file.path());
        }

        /** Only a dot hides a link: one that is named as litter shows on some system, and may lead to anything. */
        @Override
        public void other(String path, String below) {
            list(path, Litter.hasDot(below) ? below : "");
        }

        private void list(String path, String below) {
            census.count(path, path);
            setAside(path, Optional.empty(), Optional.empty(), below);
        }
    }
}
