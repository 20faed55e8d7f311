package org.scrutineer.evidence;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import org.scrutineer.model.Message;

/**
 * A file on disk that cannot change unnoticed. The digest of every block is kept from its first reading and compared at
 * each later one, so what is hashed for a challenge or for the report is what goes into the equations.
 */
final class DiskFile implements Bytes, Source {
    static final int GUARDED_BLOCK = 1 << 15;

    private final Path location;
    private final String path;
    private final long size;
    private final Runnable checkpoint;
    private final Map<Long, Digest> seen = new ConcurrentHashMap<>();

    DiskFile(Path location, String path, long size, Runnable checkpoint) {
        this.location = location;
        this.path = path;
        this.size = size;
        this.checkpoint = checkpoint;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public byte[] read(long position, int length) {
        Objects.checkFromIndexSize(position, length, size);
        checkpoint.run();
        byte[] result = new byte[length];
        try (FileChannel channel = FileChannel.open(location)) {
            int filled = 0;
            while (filled < length) {
                byte[] block = block(channel, (position + filled) / GUARDED_BLOCK);
                int start = (int) ((position + filled) % GUARDED_BLOCK);
                int count = Math.min(length - filled, block.length - start);
                System.arraycopy(block, start, result, filled, count);
                filled += count;
            }
        } catch (ClosedByInterruptException e) {
            throw new CancellationException();
        } catch (NoSuchFileException e) {
            throw changed();
        } catch (IOException e) {
            throw UnreadableException.of(path, e);
        }
        return result;
    }

    @Override
    public Bytes open() {
        return this;
    }

    @Override
    public byte[] head(int most) {
        return Bytes.super.head(most);
    }

    @Override
    public void requireUnchanged() {
        try {
            if (Files.size(location) != size) {
                throw changed();
            }
        } catch (IOException e) {
            throw changed();
        }
    }

    private byte[] block(FileChannel channel, long number) throws IOException {
        long start = number * GUARDED_BLOCK;
        byte[] block = new byte[(int) Math.min(GUARDED_BLOCK, size - start)];
        ByteBuffer buffer = ByteBuffer.wrap(block);
        while (buffer.hasRemaining()) {
            if (channel.read(buffer, start + buffer.position()) < 0) {
                throw changed();
            }
        }
        Digest digest = Digest.of(block);
        if (!seen.computeIfAbsent(number, first -> digest).equals(digest)) {
            throw changed();
        }
        return block;
    }

    private CannotFinishException changed() {
        return new CannotFinishException(Message.of("evidence.changed", path));
    }
}
