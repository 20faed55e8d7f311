package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.scrutineer.model.Message;

/** Opens one archive, if its name and its content agree on a format that is read. */
final class Unpacker {
    private final Scratch scratch;
    private final Census census;
    private final UnpackingLimit unpackingLimit;
    private final Buffered.Pool buffers = new Buffered.Pool();
    private int decrypted;

    Unpacker(Scratch scratch, Census census, UnpackingLimit unpackingLimit) {
        this.scratch = scratch;
        this.census = census;
        this.unpackingLimit = unpackingLimit;
    }

    /** The format to open the file as. Empty if it is no archive, or of a format that is not read. */
    static Optional<Packing> format(EvidenceFile file) {
        if (Packing.isPart(file.name())) {
            throw file.unreadable(Message.of("evidence.archive.split"));
        }
        byte[] head = file.head(TarHeader.BYTES);
        Optional<Packing> named =
                Gzip.isTakenBySuffix(file.name(), head) ? Optional.of(Packing.GZIP) : Packing.byName(file.name());
        Set<Packing> found = Packing.byContent(head);
        // Text can have the checksum of the oldest tar header, and nothing that a voter writes may make a file an
        // archive.
        if (found.equals(Set.of(Packing.TAR)) && named.isEmpty() && !new TarHeader(head).isUstar()) {
            return Optional.empty();
        }
        if (named.equals(Optional.of(Packing.OTHER)) || file.size() == 0) {
            return Optional.empty();
        }
        if (named.isEmpty() && (found.isEmpty() || found.equals(Set.of(Packing.OTHER)))) {
            return Optional.empty();
        }
        found = Packing.byContent(file.head(Packing.TELLING_BYTES));
        Packing format = found.size() == 1 ? found.iterator().next() : Packing.OTHER;
        if (format == Packing.GZIP && holdsTar(file, named.equals(Optional.of(Packing.TAR)))) {
            // Under the name of another format, a program would search the gunzipped tar for that.
            if (Gzip.names(file).stream()
                    .flatMap(name -> Packing.byName(name).stream())
                    .anyMatch(Set.of(Packing.ZIP, Packing.OTHER)::contains)) {
                throw file.unreadable(Message.of("evidence.archive.gunzipped"));
            }
            // Once it is gunzipped, the tar too must be of one format only.
            format = Packing.byContent(Gzip.head(file, Packing.TELLING_BYTES)).equals(Set.of(Packing.TAR))
                    ? Packing.TAR
                    : Packing.OTHER;
        }
        // Browsers and servers add or take away a layer of gzip, and keep the name.
        boolean fits = named.isEmpty() || (named.get() == Packing.ZIP) == (format == Packing.ZIP);
        if (format == Packing.OTHER || !fits) {
            throw file.damage()
                    .orElseGet(() -> file.unreadable(
                            Message.of(isLastPart(file) ? "evidence.archive.split" : "evidence.archive.misnamed")));
        }
        return Optional.of(format);
    }

    private static boolean holdsTar(EvidenceFile file, boolean isNamedTar) {
        byte[] head = Gzip.head(file, TarHeader.BYTES);
        return head.length == TarHeader.BYTES
                && new TarHeader(head).isIntact()
                && (new TarHeader(head).isUstar() || isNamedTar);
    }

    private static boolean isLastPart(EvidenceFile file) {
        return ZipEnd.find(file.peek()).filter(ZipEnd::isSplit).isPresent();
    }

    Entries open(EvidenceFile file, Packing format) {
        Entries entries = new Entries(file, census, unpackingLimit);
        if (Gzip.isOne(file)) {
            Gzip.requireNoExtraField(file);
        }
        switch (format) {
            case ZIP -> entries.addAll(new ZipArchive(file.path(), buffers.buffer(file.peek())), scratch);
            case TAR ->
                entries.addTar(
                        buffers.buffer(Gzip.isOne(file) ? Gzip.unpack(file, scratch, unpackingLimit) : file.peek()));
            default -> {
                Bytes content = Gzip.unpack(file, scratch, unpackingLimit);
                Gzip.names(file).forEach(name -> entries.file(new String(name.getBytes(UTF_8), ISO_8859_1), content));
                entries.files().stream().skip(1).forEach(entries.files().getFirst()::addTwin);
            }
        }
        entries.finish(format);
        return entries;
    }

    /** Whoever has the password can make the encrypted bytes an archive too, which a program would unpack as it is. */
    Entries open(EvidenceFile file, Encrypted encrypted) {
        if (++decrypted > Limits.ENCRYPTED_ARCHIVES) {
            throw file.unreadable(Message.of("evidence.encrypted.too-many", Limits.ENCRYPTED_ARCHIVES));
        }
        if (ArchiveMarks.areIn(file)) {
            throw file.unreadable(Message.of("evidence.encrypted.marked"));
        }
        Entries entries = new Entries(file, census, unpackingLimit);
        entries.addAll(new ZipArchive(file.path(), buffers.buffer(encrypted.decrypt(scratch))), scratch);
        entries.finish(Packing.ZIP);
        return entries;
    }

    /** The entries of a ZIP that is kept whole which are no part of a record. They count as files of the package. */
    List<EvidenceFile> strays(EvidenceFile file, Predicate<String> isRecord) {
        ZipArchive zip = new ZipArchive(file.path(), file.peek());
        List<EvidenceFile> strays = new ArrayList<>();
        zip.all()
                .filter(entry ->
                        entry.kind() != ZipArchive.Kind.FOLDER && !entry.paths().allMatch(isRecord))
                .forEach(entry -> {
                    String path = file.path() + "/" + entry.name();
                    entry.paths().forEach(name -> census.count(file.path(), file.path() + "/" + name));
                    EvidenceFile stray =
                            new EvidenceFile(path, new ZipSource(path, zip, entry, scratch, unpackingLimit), file);
                    entry.paths().forEach(stray::addOtherPath);
                    entry.literalPaths().forEach(stray::markLiteralPath);
                    strays.add(stray);
                });
        return strays;
    }

    /** For a ZIP whose entries are not listed: every byte of it is accounted for before its content is next read. */
    void keepWhole(EvidenceFile file, Predicate<String> isSearched) {
        file.guard(bytes -> accountFor(new ZipArchive(file.path(), bytes.buffered()), file.path(), isSearched));
    }

    /** Refuses a ZIP that has a byte outside its entries, damage, a link, a hidden entry, a name that leads out, or an archive in a searched entry. */
    void accountFor(ZipArchive zip, String path, Predicate<String> isSearched) {
        ZipLayout.require(zip);
        zip.all().forEach(entry -> {
            if (entry.kind() == ZipArchive.Kind.LINK
                    || entry.hidesOnWindows()
                    || !entry.paths().allMatch(EntryNames::staysInside)) {
                throw zip.refusalOf(entry);
            }
            ZipSource source = new ZipSource(path, zip, entry, scratch, unpackingLimit);
            if (entry.paths().noneMatch(isSearched)) {
                source.pass(piece -> {});
            } else if (ArchiveMarks.areIn(source)) {
                throw zip.refusal("evidence.zip.record-is-archive");
            }
        });
    }
}
