package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.scrutineer.evidence.ZipArchive.littleEndian;
import static org.scrutineer.evidence.ZipArchive.unsigned;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.scrutineer.model.Message;

/**
 * One entry of a ZIP archive. A stored entry is read in place; a deflated one is unpacked to scratch, once. Its data must
 * end where the directory says, since a program that reads the archive as a stream looks for the next entry there.
 */
final class ZipSource implements Source {
    private static final int PIECE = 1 << 16;
    private static final String DESCRIPTOR = "PK\7\10";

    private final String path;
    private final ZipArchive archive;
    private final ZipArchive.Entry entry;
    private final Scratch scratch;
    private final UnpackingLimit unpackingLimit;

    /** Describes the entry; nothing is read yet. */
    ZipSource(String path, ZipArchive archive, ZipArchive.Entry entry, Scratch scratch, UnpackingLimit unpackingLimit) {
        requireSupported(path, entry);
        this.path = path;
        this.archive = archive;
        this.entry = entry;
        this.scratch = scratch;
        this.unpackingLimit = unpackingLimit;
    }

    /** An entry's content. Bytes after its deflate stream are tolerated, since voters' own programs write containers. */
    static byte[] read(String path, ZipArchive archive, ZipArchive.Entry entry) {
        byte[] content = head(path, archive, entry, Math.toIntExact(entry.size()));
        CRC32 crc = new CRC32();
        crc.update(content);
        require(crc.getValue() == entry.crc(), path);
        return content;
    }

    @Override
    public long size() {
        return entry.size();
    }

    @Override
    public byte[] head(int most) {
        return head(path, archive, entry, most);
    }

    private static byte[] head(String path, ZipArchive archive, ZipArchive.Entry entry, int most) {
        Bytes packed = packed(path, archive, entry);
        if (entry.method() == ZipArchive.STORED) {
            return packed.head(most);
        }
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        inflate(path, packed, Math.min(most, entry.size()), most >= entry.size(), head::writeBytes);
        return head.toByteArray();
    }

    @Override
    public Bytes open() {
        if (entry.method() == ZipArchive.STORED) {
            pass(piece -> {});
            return archive.packed(entry);
        }
        unpackingLimit.require(path, size());
        // What is unpacked is read without the archive, and so without its checkpoints.
        return scratch.keep(size(), this::pass).cancellable(unpackingLimit.checkpoint());
    }

    @Override
    public void pass(Consumer<byte[]> out) {
        Bytes packed = packed(path, archive, entry);
        unpackingLimit.spend(path, size());
        CRC32 crc = new CRC32();
        Consumer<byte[]> summed = piece -> {
            unpackingLimit.checkpoint().run();
            crc.update(piece);
            out.accept(piece);
        };
        if (entry.method() == ZipArchive.DEFLATED) {
            require(inflate(path, packed, size(), true, summed) == packed.size(), path);
        } else {
            packed.forEachBlock(summed);
            require(!entry.hasDescriptor() || !endsEarly(), path);
        }
        require(crc.getValue() == entry.crc(), path);
    }

    /** Whether this stored entry holds a descriptor that fits the data before it, where a streaming reader would end the entry. */
    private boolean endsEarly() {
        long start = archive.localHeader(entry, archive.bytes()).end();
        CRC32 crc = new CRC32();
        for (long position = 0; position < size(); position += PIECE) {
            int length = (int) Math.min(PIECE, size() - position);
            // The true descriptor follows, so there are always twelve bytes more.
            byte[] piece = archive.bytes().read(start + position, length + 12);
            String text = new String(piece, ISO_8859_1);
            int summed = 0;
            for (int at = text.indexOf(DESCRIPTOR); at >= 0 && at < length; at = text.indexOf(DESCRIPTOR, at + 1)) {
                crc.update(piece, summed, at - summed);
                summed = at;
                ByteBuffer fields = littleEndian(piece);
                if (unsigned(fields, at + 4) == crc.getValue() || fields.getInt(at + 8) == (int) (position + at)) {
                    return true;
                }
            }
            crc.update(piece, summed, length - summed);
        }
        return false;
    }

    private static void requireSupported(String path, ZipArchive.Entry entry) {
        if (entry.isEncrypted() || (entry.method() != ZipArchive.STORED && entry.method() != ZipArchive.DEFLATED)) {
            throw new UnreadableException(path, Message.of("evidence.zip.unsupported"));
        }
    }

    private static Bytes packed(String path, ZipArchive archive, ZipArchive.Entry entry) {
        requireSupported(path, entry);
        require(entry.method() != ZipArchive.STORED || entry.packedSize() == entry.size(), path);
        return archive.packed(entry);
    }

    /**
     * Hands over the first {@code wanted} bytes.
     *
     * @param whole whether no more may follow
     * @return how many packed bytes the stream took, if it has ended; else -1
     */
    private static long inflate(String path, Bytes packed, long wanted, boolean whole, Consumer<byte[]> out) {
        Inflater inflater = new Inflater(true);
        try {
            long fetched = 0;
            long left = wanted;
            byte[] piece = new byte[(int) Math.min(PIECE, wanted + 1)];
            while ((left > 0 || whole) && !inflater.finished()) {
                int count = inflater.inflate(piece, 0, (int) Math.min(piece.length, whole ? left + 1 : left));
                if (count > 0) {
                    require(count <= left, path);
                    out.accept(Arrays.copyOf(piece, count));
                    left -= count;
                } else if (!inflater.needsInput() || fetched == packed.size()) {
                    break;
                } else {
                    int length = (int) Math.min(Math.min(Bytes.BLOCK, left + 4096), packed.size() - fetched);
                    inflater.setInput(packed.read(fetched, length));
                    fetched += length;
                }
            }
            require(left == 0, path);
            return inflater.finished() ? inflater.getBytesRead() : -1;
        } catch (DataFormatException e) {
            throw damaged(path);
        } finally {
            inflater.end();
        }
    }

    private static void require(boolean holds, String path) {
        if (!holds) {
            throw damaged(path);
        }
    }

    private static UnreadableException damaged(String path) {
        return new UnreadableException(path, Message.of("evidence.zip.entry-damaged"));
    }
}
