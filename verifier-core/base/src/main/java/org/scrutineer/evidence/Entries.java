package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.evidence.Writes.Write;
import org.scrutineer.model.Message;

/** The entries of one archive. Either all are listed or none is, so that no check runs on one of two entries with the same name. */
final class Entries implements TarArchive.Visitor {
    private final EvidenceFile archive;
    private final Census census;
    private final UnpackingLimit unpackingLimit;
    private final List<EvidenceFile> files = new ArrayList<>();
    private final List<EvidenceFile> otherData = new ArrayList<>();
    private final List<String> links = new ArrayList<>();
    private final List<EvidenceFile> hiddenOnWindows = new ArrayList<>();
    private final List<Evidence.Clash> clashes = new ArrayList<>();

    /** The path of each file and link, by the digest of its {@linkplain EntryNames#folded folded} name. */
    private final Map<Digest, String> places = new HashMap<>();

    /** The names of the folders, and the second names of a ZIP's entries that have two, each with its entry's path. */
    private final List<Map.Entry<String, String>> otherNames = new ArrayList<>();

    private final List<Write> writes = new ArrayList<>();

    /** The short name of each tar entry that has a long one, after the entry's path. Many entries may share a short name. */
    private final List<Map.Entry<String, String>> shortNames = new ArrayList<>();

    /** The paths of the files for a program that takes a backslash for a letter. */
    private final List<Map.Entry<String, EvidenceFile>> literalPaths = new ArrayList<>();

    private Consumer<Consumer<String>> strayNames = action -> {};
    private boolean mayComeOutOfZip;
    private Optional<EvidenceFile> gunzipped = Optional.empty();
    private Optional<TarAsZip> asZip = Optional.empty();

    Entries(EvidenceFile archive, Census census, UnpackingLimit unpackingLimit) {
        this.archive = archive;
        this.census = census;
        this.unpackingLimit = unpackingLimit;
    }

    void addAll(ZipArchive zip, Scratch scratch) {
        // The entries are counted first, so that an archive past the limits takes no memory.
        Census trial = census.copy();
        zip.all().forEach(entry -> trial.count(archive.path(), path(entry.name()) + secondName(entry)));
        ZipLayout.require(zip);
        strayNames = action -> StrayHeaders.forEachName(archive.path(), zip, this::spend, action);
        zip.all().forEach(entry -> {
            String path = path(entry.name());
            EvidenceFile file =
                    new EvidenceFile(path, new ZipSource(path, zip, entry, scratch, unpackingLimit), archive);
            switch (entry.kind()) {
                case FOLDER -> folder(entry.rawAlias());
                case LINK -> other(entry.rawAlias());
                default -> claim(entry.name(), path);
            }
            (entry.kind() == ZipArchive.Kind.FILE ? files : otherData).add(file);
            if (entry.hidesOnWindows()) {
                hiddenOnWindows.add(file);
            }
            entry.literalPaths().forEach(literal -> addLiteralPath(literal, file));
            if (!secondName(entry).isEmpty()) {
                otherNames.add(Map.entry(secondName(entry), path));
                if (entry.kind() != ZipArchive.Kind.FOLDER) {
                    claim(secondName(entry), path);
                }
            }
        });
    }

    void addTar(Bytes tar) {
        asZip = Optional.of(new TarAsZip(archive, tar, this::spend));
        TarArchive.read(archive, tar.cancellable(unpackingLimit.checkpoint()), this);
    }

    private void addLiteralPath(String literal, EvidenceFile file) {
        file.markLiteralPath(literal);
        literalPaths.add(Map.entry(literal, file));
    }

    private void spend(long bytes) {
        unpackingLimit.spend(archive.path(), bytes);
    }

    private static String secondName(ZipArchive.Entry entry) {
        return entry.rawName().equals(entry.rawAlias()) ? "" : EntryNames.tidy(entry.rawName());
    }

    @Override
    public void file(String name, long start, Bytes content) {
        file(name, content);
        asZip.ifPresent(zip -> zip.add(files.getLast(), start));
    }

    void file(String name, Bytes content) {
        String path = path(EntryNames.tidy(name));
        claim(EntryNames.tidy(name), path);
        files.add(new EvidenceFile(path, Source.of(content.cancellable(unpackingLimit.checkpoint())), archive));
        EntryNames.literal(name).ifPresent(literal -> addLiteralPath(literal, files.getLast()));
    }

    @Override
    public void folder(String name) {
        String tidy = EntryNames.tidy(name);
        census.count(archive.path(), path(tidy));
        if (!tidy.isEmpty()) {
            requireInside(tidy);
            otherNames.add(Map.entry(tidy + "/", path(tidy + "/")));
        }
    }

    @Override
    public void shortName(String name, String longName) {
        if (!name.equals(longName)) {
            shortNames.add(Map.entry(path(EntryNames.tidy(longName)), EntryNames.tidy(name)));
        }
    }

    @Override
    public void other(String name) {
        String path = path(EntryNames.tidy(name));
        claim(EntryNames.tidy(name), path);
        links.add(path);
    }

    private void claim(String name, String path) {
        census.count(archive.path(), path);
        requireInside(name);
        String earlier = places.putIfAbsent(placesOn(name).getLast(), path);
        if (earlier != null && !earlier.equals(path)) {
            clashes.add(new Evidence.Clash(earlier, path));
        }
    }

    private void requireInside(String name) {
        if (!EntryNames.staysInside(name)) {
            throw archive.unreadable(Message.of("evidence.archive.name", name));
        }
    }

    /** Ends the listing. No name may stand twice, nor be a file's or a link's and also a folder's. */
    void finish(Packing format) {
        shortNames.forEach(named -> Optional.ofNullable(
                        places.get(placesOn(named.getValue()).getLast()))
                .filter(other -> !other.equals(named.getKey()))
                .ifPresent(other -> clashes.add(new Evidence.Clash(other, named.getKey()))));
        Set<String> paths = new HashSet<>();
        List<String> own = Stream.concat(files.stream().map(EvidenceFile::path), links.stream())
                .toList();
        for (String path : own) {
            if (!paths.add(path)) {
                throw archive.unreadable(Message.of("evidence.archive.twice", nameOf(path)));
            }
        }
        Stream.concat(own.stream().map(this::nameOf), otherNames.stream().map(Map.Entry::getKey))
                .forEach(name -> {
                    List<Digest> on = placesOn(name);
                    if (on.subList(0, on.size() - 1).stream().anyMatch(places::containsKey)) {
                        throw archive.unreadable(Message.of("evidence.archive.name", name));
                    }
                });
        if (format == Packing.GZIP) {
            // All its names have the same content.
            clashes.clear();
        }
        listWrites(format);
        if (format != Packing.ZIP && Gzip.isOne(archive)) {
            strayNames = action -> StrayHeaders.forEachNameInGzip(archive, this::spend, action);
        }
    }

    private void listWrites(Packing format) {
        // What gunzip writes is named after the gzip file, which may itself be a ZIP's entry.
        mayComeOutOfZip = format == Packing.ZIP
                || (format == Packing.GZIP && archive.archive().isPresent());
        Map<String, EvidenceFile> byPath = new HashMap<>();
        for (EvidenceFile file : files) {
            byPath.put(file.path(), file);
            String name = file.nameInArchive();
            // Gzip writes over the file that it reads only to unpack it in place.
            if (format != Packing.GZIP || !name.equals(archive.name())) {
                write(file.path(), name, file);
            }
        }
        links.forEach(path -> write(path, nameOf(path), null));
        otherNames.forEach(other -> write(other.getValue(), other.getKey(), byPath.get(other.getValue())));
        if (format == Packing.GZIP) {
            gunzipped = Optional.of(files.getFirst());
            Gzip.literalName(archive).ifPresent(name -> addLiteralPath(name, files.getFirst()));
        }
        literalPaths.forEach(literal -> write(literal.getValue().path(), literal.getKey(), literal.getValue()));
        shortNames.forEach(named -> write(named.getKey(), named.getValue(), byPath.get(named.getKey())));
        otherNames.forEach(other ->
                Optional.ofNullable(byPath.get(other.getValue())).ifPresent(file -> file.addOtherPath(other.getKey())));
        shortNames.forEach(named -> Optional.ofNullable(byPath.get(named.getKey()))
                .ifPresent(file -> file.markShortPath(named.getValue())));
        if (archive.names().allMatch(Packing::isArchiveName)
                && archive.hasOnlyTwinsNamed(twin -> Packing.byName(twin)
                        .filter(named -> named != Packing.GZIP)
                        .isPresent())
                && !(format == Packing.TAR && Gzip.disguisesTar(archive))) {
            archive.markNamedAsArchive();
        }
        if (format == Packing.TAR && Gzip.isOne(archive)) {
            gunzipped = Optional.of(archive);
            String folder = archive.nameInArchive().replaceFirst("[^/]*+\\z", "");
            List<String> names = gunzipNames(archive);
            names.forEach(this::writeWhole);
            // Under e.tar, as a browser leaves it, the file is no work for gunzip, and e may be its top folder.
            names.stream()
                    .skip(Gzip.isTakenByName(archive.name()) || Packing.isArchiveName(names.getFirst()) ? 0 : 1)
                    .forEach(name -> archive.addGunzippedPath(folder + name));
        }
        // A program that drops only a copy's suffix writes in the place of the original.
        Optional.of(Gzip.original(archive.name()))
                .filter(original -> gunzipped.isPresent() && !original.equals(archive.name()))
                .ifPresent(this::writeWhole);
    }

    private void writeWhole(String name) {
        Decoding decoding = archive.archive().isPresent() ? Decoding.inZip(name) : Decoding.ofText(name);
        writes.add(new Write(archive, archive.path(), name, Optional.of(archive), true, decoding));
    }

    /** These names are no entries, but must keep the rules for an entry's name. */
    private List<String> gunzipNames(EvidenceFile file) {
        List<String> names = Gzip.names(file);
        for (String name : names) {
            census.count(archive.path(), name);
            requireInside(name);
        }
        return Stream.concat(names.stream(), Gzip.literalName(file).stream()).toList();
    }

    private void write(String path, String name, @Nullable EvidenceFile content) {
        writes.add(new Write(
                archive,
                path,
                name,
                Optional.ofNullable(content),
                !Litter.isHidden(nameOf(path)),
                mayComeOutOfZip ? Decoding.inZip(name) : Decoding.ofText(name)));
    }

    /** The digest of the folded path of each folder on the way to the entry, and last that of the entry itself. */
    private static List<Digest> placesOn(String name) {
        List<Digest> on = new ArrayList<>();
        for (String part : name.split("/", -1)) {
            String parent = on.isEmpty() ? "" : on.getLast().hex();
            on.add(Digest.of((parent + "/" + EntryNames.folded(part)).getBytes(UTF_8)));
        }
        return on;
    }

    private String path(String name) {
        return archive.path() + "/" + name;
    }

    private String nameOf(String path) {
        return path.substring(archive.path().length() + 1);
    }

    List<EvidenceFile> files() {
        return files;
    }

    /** The data of a ZIP's folders and links, which is no file but must be accounted for. */
    List<EvidenceFile> otherData() {
        return otherData;
    }

    List<Write> writes() {
        return writes;
    }

    List<String> links() {
        return links;
    }

    List<EvidenceFile> hiddenOnWindows() {
        return hiddenOnWindows;
    }

    List<Evidence.Clash> clashes() {
        return clashes;
    }

    /** A search for {@link StrayHeaders}, which passes each name that it finds to the consumer that it is given. */
    Consumer<Consumer<String>> strayNames() {
        return strayNames;
    }

    /** What gunzip makes of the archive, which stands itself for the tar in it. Empty unless it is gzip. */
    Optional<EvidenceFile> gunzipped() {
        return gunzipped;
    }

    /** Empty unless the archive is a tar. */
    Optional<TarAsZip> asZip() {
        return asZip;
    }
}
