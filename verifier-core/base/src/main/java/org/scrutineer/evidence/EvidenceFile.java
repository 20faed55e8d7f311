package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.model.Message;

/** One file of a package, on disk or inside an archive. Reading it may throw {@link UnreadableException}. */
public final class EvidenceFile {
    private final String path;
    private final Source source;
    private final @Nullable EvidenceFile archive;
    private final Map<Object, SoftReference<Object>> remembered = new HashMap<>(2);
    private @Nullable Bytes content;
    private @Nullable Consumer<Bytes> guard;
    private @Nullable Digest digest;
    private @Nullable UnreadableException damage;
    private volatile @Nullable UnreadableException damageAtStart;
    private volatile boolean partlySeen;
    private volatile Consumer<Form> onRead = form -> {};
    private boolean isWhole;
    private boolean isUnderSecondName;
    private boolean isNamedAsArchive;
    private List<String> twinNames = List.of();
    private List<String> gunzippedPaths = List.of();
    private List<String> otherPaths = List.of();
    private @Nullable String shortPath;
    private boolean hidesOnUnix;

    EvidenceFile(String path, Source source, @Nullable EvidenceFile archive) {
        this.path = path;
        this.source = source;
        this.archive = archive;
    }

    /** The path within the package, with forward slashes. An archive counts as a folder. */
    public String path() {
        return path;
    }

    public String name() {
        return path.substring(folder().length());
    }

    /** The path below the archive that holds the file; for a file on disk, its whole path. */
    public String nameInArchive() {
        return archive == null ? path : path.substring(archive.path().length() + 1);
    }

    /** The path up to and including its last slash; empty at the top. */
    public String folder() {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    public long size() {
        return source.size();
    }

    /** The archive that holds this file. */
    public Optional<EvidenceFile> archive() {
        return Optional.ofNullable(archive);
    }

    /** The first bytes, to tell the file's role by. None if it cannot be read: then only its name can tell. */
    public byte[] head(int most) {
        try {
            return source.head(most);
        } catch (UnreadableException e) {
            damageAtStart = e;
            return new byte[0];
        }
    }

    /** Hands over the content without keeping it. Unlike {@link #head}, this finds any damage, and throws. */
    synchronized void pass(Consumer<byte[]> out) {
        if (content != null || damage != null || guard != null) {
            peek().forEachBlock(out);
            return;
        }
        try {
            source.pass(out);
            isWhole = true;
        } catch (UnreadableException e) {
            damage = e;
            throw e;
        }
    }

    /** Reads an archive's entry to its end, unless that has been done. */
    synchronized void requireWhole() {
        if (!isWhole && content == null) {
            pass(piece -> {});
        }
    }

    /** Throws {@link CannotFinishException} if the file, or the archive that holds it, has grown or shrunk on disk. */
    public void requireUnchanged() {
        source.requireUnchanged();
        archive().ifPresent(EvidenceFile::requireUnchanged);
    }

    /** From now on, the content is given only once it has passed this check. */
    synchronized void guard(Consumer<Bytes> check) {
        guard = check;
    }

    /** Why this file could not be read, if that has been tried. */
    public synchronized Optional<UnreadableException> damage() {
        return Optional.ofNullable(damage != null ? damage : damageAtStart);
    }

    /** Says that a limit kept part of the file from being looked at for its role. */
    public void markPartlySeen() {
        partlySeen = true;
    }

    /** Notes the same content under another name that a program may give it, as that in gzip's header. */
    void addTwin(EvidenceFile twin) {
        twin.isUnderSecondName = true;
        twinNames = Stream.concat(twinNames.stream(), Stream.of(twin.name())).toList();
    }

    /** Whether each of the names that gunzip and its like may give this content shows, and is {@code wanted}. */
    public boolean hasOnlyTwinsNamed(Predicate<String> wanted) {
        return twinNames.stream().allMatch(wanted.and(twin -> !Litter.isHidden(twin)));
    }

    /** Whether only some programs unpack the file under this name. */
    public boolean isUnderSecondName() {
        return isUnderSecondName;
    }

    void markNamedAsArchive() {
        isNamedAsArchive = true;
    }

    /** Whether it was opened, and a person would open it too under whichever name it is unpacked. */
    public boolean isNamedAsArchive() {
        return isNamedAsArchive;
    }

    /** Notes a path that a program on Unix gives the entry, in which a backslash is a letter. */
    void markLiteralPath(String literal) {
        addOtherPath(literal);
        hidesOnUnix |= Litter.isHidden(literal) || EntryNames.isFolder(literal);
    }

    /** Notes a path below its archive that only some programs give the entry. */
    void addOtherPath(String other) {
        if (!other.equals(nameInArchive()) && !otherPaths.contains(other)) {
            otherPaths = Stream.concat(otherPaths.stream(), Stream.of(other)).toList();
        }
    }

    /** Notes a further path under which gunzip writes this content, or the tar in this file. */
    void addGunzippedPath(String other) {
        gunzippedPaths =
                Stream.concat(gunzippedPaths.stream(), Stream.of(other)).toList();
    }

    public List<String> gunzippedPaths() {
        return gunzippedPaths;
    }

    /** Notes the name in a tar entry's own header. Many entries may share it, so it is no place of this one. */
    void markShortPath(String path) {
        shortPath = path;
    }

    /** Its {@link #nameInArchive}, and then those that only some programs give it, but for a tar's short name. */
    public List<String> namesInArchive() {
        return Stream.of(List.of(nameInArchive()), otherPaths, gunzippedPaths)
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** The last part of each of {@link #namesInArchive}: every name under which a person may find the file, and so must be guarded. */
    public Stream<String> names() {
        return namesInArchive().stream()
                .map(other -> other.substring(other.lastIndexOf('/') + 1))
                .distinct();
    }

    /** The path in a tar entry's own header, if a program may use that in place of a long one. */
    public Optional<String> shortPath() {
        return Optional.ofNullable(shortPath);
    }

    List<String> otherPaths() {
        return Stream.concat(otherPaths.stream(), Stream.ofNullable(shortPath)).toList();
    }

    /** Whether the entry is hidden once a backslash in its name is taken for a letter, as {@code .\tally.json} is, or loses its ending. */
    public boolean hidesOnUnix() {
        return hidesOnUnix;
    }

    public boolean isPartlySeen() {
        return partlySeen;
    }

    /** What {@code reader} has made of this file, for as long as there is memory to keep it. One reader gives one type. */
    @SuppressWarnings("unchecked")
    public synchronized <T> T remembered(Object reader, Supplier<T> reading) {
        SoftReference<Object> kept = remembered.get(reader);
        Object value = kept == null ? null : kept.get();
        if (value == null) {
            value = reading.get();
            remembered.put(reader, new SoftReference<>(value));
        }
        return (T) value;
    }

    /** The content, for the reader of the file's role. Taking it makes the file count as checked. */
    public Bytes content() {
        return content(Form.PLAIN);
    }

    /** The same, for a reader that accounts for every byte as one of this form. */
    public Bytes content(Form form) {
        Bytes bytes = peek();
        onRead.accept(form);
        return bytes;
    }

    /** From now on, tells the listener whenever the {@link #content} is taken, on whatever thread. */
    public void onRead(Consumer<Form> listener) {
        onRead = listener;
    }

    /** The content, to search it or to try it for a role. The file does not count as checked. */
    public synchronized Bytes peek() {
        if (damage != null) {
            throw damage;
        }
        try {
            if (content == null) {
                content = source.open();
            }
            if (guard != null) {
                guard.accept(content);
                guard = null;
            }
            return content;
        } catch (UnreadableException e) {
            damage = e;
            throw e;
        }
    }

    /** The whole of a file that has no reason to be large. */
    public byte[] smallContent() {
        requireSmall(size());
        return smallPart(content());
    }

    /** The whole of something in this file that has no reason to be large, such as a container's certificate. */
    public byte[] smallPart(Bytes part) {
        requireSmall(part.size());
        return part.head(Limits.SMALL_FILE_BYTES);
    }

    private void requireSmall(long bytes) {
        if (bytes > Limits.SMALL_FILE_BYTES) {
            throw unreadable(Message.of("evidence.too-large", bytes, Limits.SMALL_FILE_BYTES));
        }
    }

    /** The {@link #head} as UTF-8, less a byte order mark, to tell the file's role by. It need not be text. */
    public String headText(int length) {
        return ByteOrderMark.strip(new String(head(length), UTF_8));
    }

    /** The whole of a small file as UTF-8, less a byte order mark. */
    public String smallText() {
        try {
            return ByteOrderMark.strip(
                    UTF_8.newDecoder().decode(ByteBuffer.wrap(smallContent())).toString());
        } catch (CharacterCodingException e) {
            throw unreadable(Message.of("evidence.not-text"));
        }
    }

    public synchronized Digest sha256() {
        if (digest == null) {
            digest = Digest.of(peek());
        }
        return digest;
    }

    /** Empty if the file is damaged. Whatever needs its content reports that. */
    public Optional<Digest> sha256IfIntact() {
        try {
            return Optional.of(sha256());
        } catch (UnreadableException e) {
            return Optional.empty();
        }
    }

    /** Like {@link #hasSameBytesAs}, but a damaged file is no copy, and has none. */
    public boolean isCopyOf(EvidenceFile other) {
        return other == this
                || (size() == other.size()
                        && sha256IfIntact().isPresent()
                        && sha256IfIntact().equals(other.sha256IfIntact()));
    }

    public boolean hasSameBytesAs(EvidenceFile other) {
        return other == this || (size() == other.size() && sha256().equals(other.sha256()));
    }

    public UnreadableException unreadable(Message cause) {
        return new UnreadableException(path, cause);
    }

    @Override
    public String toString() {
        return path;
    }
}
