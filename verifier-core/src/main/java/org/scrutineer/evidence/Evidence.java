package org.scrutineer.evidence;

import static org.scrutineer.evidence.EntryNames.climbs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.model.Message;

/** Everything that the user handed over, as one sorted list of files. Archives are opened as if they were folders. */
public final class Evidence {
    /** Office documents are archives too. A mix server's secret keys are in an XML file, which is not even looked at. */
    private static final Pattern NEVER_OPENED = Pattern.compile("(?is).*\\.(docx|xlsx|pptx|od[tsp]|xml)");

    /** How xz, bzip2, Zstandard, 7-Zip and RAR begin, in hex. */
    private static final Pattern OTHER_PACKINGS =
            Pattern.compile("fd377a585a00|425a683[1-9]3141|28b52ffd.*|377abcaf271c|526172211a07");

    private final Scratch scratch;
    private final Policy policy;
    private final Runnable checkpoint;
    private final Set<String> personal = new TreeSet<>();
    private final AtomicLong allowance;
    private final Map<String, EvidenceFile> files = new TreeMap<>();
    private final List<EvidenceFile> archives = new ArrayList<>();
    private final Set<EvidenceFile> keptWhole = new LinkedHashSet<>();
    private final List<UnreadableException> problems = new ArrayList<>();
    private final Set<String> passedOver;
    private final Set<EvidenceFile> otherwisePacked = new LinkedHashSet<>();

    /** What a voting system needs left alone. */
    public interface Policy {
        Policy PLAIN = new Policy() {};

        /** Whether this archive is one piece of evidence, whose entries are not to be listed as files. */
        default boolean keepsWhole(ZipArchive archive) {
            return false;
        }

        /** Whether this path identifies a voter. Such a file is not read, and no message names it. */
        default boolean isPersonal(String path) {
            return false;
        }
    }

    /**
     * Lists the files.
     *
     * @param checkpoint run before each read, to cancel by throwing
     */
    public Evidence(List<Path> paths, Policy policy, Scratch scratch, Runnable checkpoint) {
        this.scratch = scratch;
        this.policy = policy;
        this.checkpoint = checkpoint;
        DiskWalk walk = new DiskWalk(paths, this::setAside, checkpoint);
        long bytes = walk.files().stream().mapToLong(EvidenceFile::size).sum();
        this.allowance = new AtomicLong(Limits.UNPACKED_BYTES + Limits.UNPACKED_RATIO * bytes);
        this.passedOver = walk.passedOver();
        problems.addAll(walk.problems());
        walk.files().forEach(file -> add(file, 0));
    }

    /** One file that the user names for a role. It is not opened as an archive, and keeps the path it was given by. */
    public static EvidenceFile file(Path path) {
        return file(path, path.toString());
    }

    /** The same, under another name in the report. */
    public static EvidenceFile file(Path path, String name) {
        try {
            if (Files.exists(path) && !Files.isRegularFile(path)) {
                throw new UnreadableException(name, Message.of("evidence.not-a-file"));
            }
            return new EvidenceFile(name, Source.of(new DiskFile(path, name, Files.size(path), () -> {})), null);
        } catch (IOException e) {
            throw UnreadableException.of(name, e);
        }
    }

    /** The files that may have a role. */
    public List<EvidenceFile> files() {
        return files.values().stream().filter(file -> !isClutter(file.path())).toList();
    }

    /** The archives whose entries are listed as files. */
    public List<EvidenceFile> archives() {
        return archives;
    }

    /** The paths that identify voters. */
    public Set<String> personal() {
        return personal;
    }

    private boolean isPersonal(String path) {
        return policy.isPersonal(path) && !climbs(path);
    }

    private boolean isUnread(String path) {
        return isClutter(path) || isPersonal(path);
    }

    private boolean setAside(String path) {
        if (!isPersonal(path)) {
            return false;
        }
        personal.add(path);
        return true;
    }

    /** Whether the file is an archive that was not opened because it is one piece of evidence. */
    public boolean isKeptWhole(EvidenceFile file) {
        return keptWhole.contains(file);
    }

    /** The archives whose entries are not listed: those kept whole, and those of a format that is not read. */
    public Stream<EvidenceFile> unopened() {
        return Stream.concat(keptWhole.stream(), otherwisePacked.stream());
    }

    /** Paths that do not exist and archives that cannot be opened. Any of them might have held evidence. */
    public List<UnreadableException> problems() {
        return problems;
    }

    /** Links that lead out of the package, pipes and devices. */
    public Set<String> passedOver() {
        return passedOver;
    }

    public Scratch scratch() {
        return scratch;
    }

    /** The paths of the files that are not in {@code used}. An archive counts as one file if it has a role itself, or holds nothing of use. */
    public List<String> otherThan(Set<EvidenceFile> used) {
        Set<EvidenceFile> useful = withTheirArchives(used);
        Stream<String> unused = Stream.concat(files.values().stream(), archives.stream())
                .filter(file -> !useful.contains(file))
                .filter(file -> file.archive()
                        .map(outer -> useful.contains(outer) && !used.contains(outer))
                        .orElse(true))
                .map(EvidenceFile::path);
        return Stream.concat(unused, passedOver.stream()).sorted().toList();
    }

    /** The entries of archives that are not in {@code used}, but that some program would unpack over a file that is. */
    public List<UnreadableException> overwriting(Set<EvidenceFile> used) {
        Set<String> opened = archives.stream().map(EvidenceFile::path).collect(Collectors.toSet());
        List<String> entries = otherThan(used).stream()
                .filter(path -> IntStream.range(0, path.length())
                        .anyMatch(i -> path.charAt(i) == '/' && opened.contains(path.substring(0, i))))
                .toList();
        List<String> checked = withTheirArchives(used).stream()
                .map(EvidenceFile::path)
                .sorted()
                .toList();
        return Landings.clashes(entries, checked).entrySet().stream()
                .map(clash -> new UnreadableException(
                        clash.getKey(), Message.of("evidence.zip.overwrites", clash.getValue())))
                .toList();
    }

    private static Set<EvidenceFile> withTheirArchives(Set<EvidenceFile> files) {
        Set<EvidenceFile> all = new HashSet<>();
        for (EvidenceFile file : files) {
            Stream.iterate(
                            Optional.of(file),
                            Optional::isPresent,
                            inner -> inner.get().archive())
                    .forEach(found -> all.add(found.get()));
        }
        return all;
    }

    /** What macOS adds to a folder or an archive: the names of real files, with other content. */
    private static boolean isClutter(String path) {
        return path.startsWith("._", path.lastIndexOf('/') + 1)
                || (("/" + path).contains("/__MACOSX/") && !climbs(path));
    }

    private void add(EvidenceFile file, int depth) {
        boolean opens =
                !isClutter(file.path()) && !NEVER_OPENED.matcher(file.name()).matches();
        boolean zip = opens && ZipArchive.startsLikeOne(file.head(8));
        if (!zip && !(opens && TarArchive.startsLikeOne(file))) {
            if (opens
                    && OTHER_PACKINGS
                            .matcher(HexFormat.of().formatHex(file.head(6)))
                            .matches()) {
                otherwisePacked.add(file);
            }
            list(file);
            return;
        }
        try {
            if (depth == Limits.ARCHIVE_DEPTH) {
                throw file.unreadable(Message.of("evidence.zip.too-deep", Limits.ARCHIVE_DEPTH));
            }
            Entries entries = new Entries(file);
            if (!zip) {
                new TarArchive(file, scratch, allowance, checkpoint).read(entries);
            } else if (!entries.ofZip(new ZipArchive(file.path(), file.content()))) {
                keptWhole.add(file);
                list(file);
                return;
            }
            entries.found.forEach(entry -> add(entry, depth + 1));
            archives.add(file);
        } catch (UnreadableException e) {
            problems.add(e);
        }
    }

    private void list(EvidenceFile file) {
        if (files.putIfAbsent(file.path(), file) != null) {
            throw file.unreadable(Message.of("evidence.zip.twice", file.path()));
        }
    }

    /** All of an archive's entries or none are listed, so that no check runs on one of two files of the same name. */
    private final class Entries implements TarArchive.Visitor {
        private final EvidenceFile archive;
        private final List<EvidenceFile> found = new ArrayList<>();
        private final Set<String> names = new HashSet<>();

        Entries(EvidenceFile archive) {
            this.archive = archive;
        }

        /** False if the archive is to be kept whole. */
        boolean ofZip(ZipArchive zip) {
            zip.requirePlain();
            if (policy.keepsWhole(zip)) {
                return false;
            }
            zip.all().forEach(entry -> {
                if (entry.kind() == ZipArchive.Kind.AMBIGUOUS || !claimsAlias(entry)) {
                    throw zip.unusual();
                }
                if (entry.kind() == ZipArchive.Kind.FOLDER || !wants(entry.name())) {
                    return;
                }
                if (entry.kind() == ZipArchive.Kind.LINK) {
                    other(entry.name());
                } else {
                    ZipSource.requireSupported(path(entry.name()), entry);
                    put(entry.name(), new ZipSource(path(entry.name()), zip, entry, scratch, allowance, checkpoint));
                }
            });
            zip.requireLocalHeaders();
            return true;
        }

        /** Under its second name, a file may neither take another's place nor come out from among those that are not read. */
        private boolean claimsAlias(ZipArchive.Entry entry) {
            String alias = EntryNames.tidy(entry.rawAlias());
            return entry.rawAlias().equals(entry.rawName())
                    || entry.kind() == ZipArchive.Kind.FOLDER
                    || (isUnread(path(alias)) == isUnread(path(entry.name()))
                            && (alias.equals(entry.name()) || isUnread(path(alias)) || names.add(alias)));
        }

        @Override
        public boolean wants(String name) {
            if (files.size() + archives.size() + found.size() + personal.size() + passedOver.size() >= Limits.FILES
                    || path(name).length() > Limits.PATH_LENGTH) {
                throw archive.unreadable(Message.of("evidence.zip.too-many", Limits.FILES, Limits.PATH_LENGTH));
            }
            if (setAside(path(name))) {
                return false;
            }
            if (!names.add(name)) {
                throw archive.unreadable(Message.of("evidence.zip.twice", name));
            }
            return true;
        }

        @Override
        public void file(String name, Bytes content) {
            put(name, Source.of(content.cancellable(checkpoint)));
        }

        @Override
        public void other(String name) {
            if (climbs(path(name))) {
                throw archive.unreadable(Message.of("evidence.zip.unusual"));
            }
            passedOver.add(path(name));
        }

        private void put(String name, Source source) {
            found.add(new EvidenceFile(path(name), source, archive));
        }

        private String path(String name) {
            return archive.path() + "/" + name;
        }
    }
}
