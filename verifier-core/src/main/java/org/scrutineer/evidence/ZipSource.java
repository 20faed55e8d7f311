package org.scrutineer.evidence;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.scrutineer.model.Message;

/** One entry of a ZIP archive. A stored entry is read in place; a deflated one is unpacked to scratch, once. */
final class ZipSource implements Source {
    private static final int STORED = 0;
    private static final int DEFLATED = 8;
    private static final int ENCRYPTED = 1;
    private static final int PIECE = 1 << 16;

    private final String path;
    private final ZipArchive archive;
    private final ZipArchive.Entry entry;
    private final Scratch scratch;
    private final AtomicLong allowance;
    private final Runnable checkpoint;

    /**
     * Describes the entry; nothing is read yet.
     *
     * @param allowance how many more bytes the package's archives may give
     */
    ZipSource(
            String path,
            ZipArchive archive,
            ZipArchive.Entry entry,
            Scratch scratch,
            AtomicLong allowance,
            Runnable checkpoint) {
        this.path = path;
        this.archive = archive;
        this.entry = entry;
        this.scratch = scratch;
        this.allowance = allowance;
        this.checkpoint = checkpoint;
    }

    static byte[] read(String path, ZipArchive archive, ZipArchive.Entry entry) {
        byte[] content = head(path, archive, entry, Math.toIntExact(entry.size()));
        requireChecksum(path, entry, Bytes.of(content));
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
        if (entry.method() == STORED) {
            return packed.head(most);
        }
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        inflate(path, entry, packed, Math.min(most, entry.size()), head::writeBytes);
        return head.toByteArray();
    }

    @Override
    public Bytes open() {
        Bytes packed = packed(path, archive, entry);
        if (size() > allowance.getAndUpdate(left -> size() > left ? left : left - size())) {
            throw new UnreadableException(path, Message.of("evidence.zip.too-large", size()));
        }
        Bytes content = entry.method() == STORED ? packed : unpack(packed);
        requireChecksum(path, entry, content);
        return content;
    }

    /** One read of the archive may unpack to a thousand times as much, and what is unpacked is read without it. */
    private Bytes unpack(Bytes packed) {
        Bytes unpacked = scratch.keep(
                size(),
                out -> inflate(path, entry, packed, size(), piece -> {
                    checkpoint.run();
                    out.accept(piece);
                }));
        return unpacked.cancellable(checkpoint);
    }

    private static void requireChecksum(String path, ZipArchive.Entry entry, Bytes content) {
        CRC32 crc = new CRC32();
        content.forEachBlock(crc::update);
        if (crc.getValue() != entry.crc()) {
            throw damaged(path);
        }
    }

    static void requireSupported(String path, ZipArchive.Entry entry) {
        if ((entry.flags() & ENCRYPTED) != 0 || (entry.method() != STORED && entry.method() != DEFLATED)) {
            throw new UnreadableException(path, Message.of("evidence.zip.unsupported"));
        }
    }

    private static Bytes packed(String path, ZipArchive archive, ZipArchive.Entry entry) {
        requireSupported(path, entry);
        if (entry.method() == STORED && entry.packedSize() != entry.size()) {
            throw damaged(path);
        }
        return archive.packed(entry);
    }

    private static void inflate(String path, ZipArchive.Entry entry, Bytes packed, long wanted, Consumer<byte[]> out) {
        Inflater inflater = new Inflater(true);
        try {
            long consumed = 0;
            byte[] piece = new byte[(int) Math.min(PIECE, wanted)];
            for (long left = wanted; left > 0; ) {
                int count = inflater.inflate(piece, 0, (int) Math.min(piece.length, left));
                if (count > 0) {
                    out.accept(Arrays.copyOf(piece, count));
                    left -= count;
                } else if (inflater.needsInput() && !inflater.finished() && consumed < packed.size()) {
                    byte[] input = packed.read(
                            consumed, (int) Math.min(Math.min(Bytes.BLOCK, left + 512), packed.size() - consumed));
                    inflater.setInput(input);
                    consumed += input.length;
                } else {
                    throw damaged(path);
                }
            }
            if (wanted == entry.size() && inflater.inflate(new byte[1]) > 0) {
                throw damaged(path);
            }
        } catch (DataFormatException e) {
            throw damaged(path);
        } finally {
            inflater.end();
        }
    }

    private static UnreadableException damaged(String path) {
        return new UnreadableException(path, Message.of("evidence.zip.entry-damaged"));
    }
}
