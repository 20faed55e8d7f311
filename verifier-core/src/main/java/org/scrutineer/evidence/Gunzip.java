package org.scrutineer.evidence;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/**
 * Unpacks gzip (RFC 1952), member after member to the very end. The JDK's reader drops what follows the last member in
 * silence, where another program might find files.
 */
final class Gunzip extends InputStream {
    private static final int HEADER_BYTES = 10;
    private static final int HEADER_CRC = 2;
    private static final int EXTRA = 4;
    private static final int NAME = 8;
    private static final int COMMENT = 16;
    private static final int PIECE = Bytes.BLOCK;

    private final Bytes packed;
    private final Inflater inflater = new Inflater(true);
    private final CRC32 crc = new CRC32();
    private ByteBuffer input = ByteBuffer.allocate(0);
    private long fetched;
    private boolean inMember;

    Gunzip(Bytes packed) {
        this.packed = packed;
    }

    static boolean startsLikeOne(byte[] head) {
        return head.length >= 3 && head[0] == 0x1f && head[1] == (byte) 0x8b && head[2] == Deflater.DEFLATED;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = 0;
        while (count == 0 && length > 0) {
            if (!inMember) {
                if (!input.hasRemaining() && fetched == packed.size()) {
                    return -1;
                }
                beginMember();
            }
            count = inflate(into, offset, length);
        }
        return count;
    }

    private void beginMember() throws IOException {
        byte[] header = take(HEADER_BYTES).array();
        require(startsLikeOne(header));
        int flags = header[3];
        take((flags & EXTRA) == 0 ? 0 : take(2).getChar());
        for (int text : new int[] {NAME, COMMENT}) {
            for (boolean more = (flags & text) != 0; more; ) {
                more = fill().get() != 0;
            }
        }
        take((flags & HEADER_CRC) == 0 ? 0 : 2);
        inflater.reset();
        crc.reset();
        inMember = true;
    }

    private int inflate(byte[] into, int offset, int length) throws IOException {
        try {
            // Even with all its data in hand, the inflater is followed by the member's trailer.
            inflater.setInput(fill());
            int count = inflater.inflate(into, offset, length);
            crc.update(into, offset, count);
            if (inflater.finished()) {
                ByteBuffer trailer = take(2 * Integer.BYTES);
                require(trailer.getInt() == (int) crc.getValue()
                        && trailer.getInt() == (int) inflater.getBytesWritten());
                inMember = false;
            }
            return count;
        } catch (DataFormatException e) {
            throw new IOException(e);
        }
    }

    private ByteBuffer take(int count) throws IOException {
        ByteBuffer taken = ByteBuffer.allocate(count).order(ByteOrder.LITTLE_ENDIAN);
        while (taken.hasRemaining()) {
            taken.put(fill().get());
        }
        return taken.flip();
    }

    /** The input, with at least one byte left in it. */
    private ByteBuffer fill() throws IOException {
        if (!input.hasRemaining()) {
            require(fetched < packed.size());
            input = ByteBuffer.wrap(packed.read(fetched, (int) Math.min(PIECE, packed.size() - fetched)));
            fetched += input.remaining();
        }
        return input;
    }

    private static void require(boolean holds) throws IOException {
        if (!holds) {
            throw new IOException("not gzip to its end");
        }
    }

    @Override
    public void close() {
        inflater.end();
    }
}
