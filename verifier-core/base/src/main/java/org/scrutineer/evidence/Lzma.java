package org.scrutineer.evidence;

import java.nio.ByteBuffer;

/**
 * Tells the start of LZMA, which has no signature. Its header has one byte of settings, the size of a dictionary and the size
 * of the content, and the coded data begins with a zero. Each program asks something else of these, and any one's test will do.
 */
final class Lzma {
    private static final int MOST_SETTINGS = 224;
    private static final int DICTIONARY_AT = 1;
    private static final int SIZE_AT = 5;
    private static final int DATA_AT = 13;
    private static final long UNKNOWN_SIZE = -1;

    /** The header, and the five bytes that the decoder begins with. */
    private static final int EMPTY_STREAM_BYTES = 18;

    private Lzma() {}

    /** {@code head} is the start of a file. */
    static boolean mayBegin(byte[] head) {
        if (head.length < EMPTY_STREAM_BYTES || beginsAsByteTree(head)) {
            return false;
        }
        ByteBuffer bytes = ZipArchive.littleEndian(head);
        // An empty stream is no more than a letter and zeros. Python passes over it, to a stream of LZMA, xz or lzip.
        int at = 0;
        while (isHeader(bytes, at) && bytes.getLong(at + SIZE_AT) == 0 && bytes.getInt(at + DATA_AT + 1) == 0) {
            at += EMPTY_STREAM_BYTES;
            if (at + EMPTY_STREAM_BYTES > head.length) {
                return head.length >= Packing.TELLING_BYTES;
            }
        }
        return isHeader(bytes, at) || (at > 0 && (head[at] == (byte) 0xfd || head[at] == 'L'));
    }

    /** Many an honest byte tree of Verificatum would pass for LZMA: a node, or a file that is one short leaf. */
    private static boolean beginsAsByteTree(byte[] head) {
        return head[0] == 0 || (head[0] == 1 && ByteBuffer.wrap(head).getInt(1) == head.length - 5);
    }

    private static boolean isHeader(ByteBuffer bytes, int at) {
        int dictionary = bytes.getInt(at + DICTIONARY_AT);
        long size = bytes.getLong(at + SIZE_AT);
        int odd = dictionary >>> Integer.numberOfTrailingZeros(dictionary);
        boolean isRound = odd == 0 || odd == 1 || odd == 3 || dictionary == -1;
        boolean isModest = size >>> 40 == 0 && (isRound || (size > 0 && dictionary % 256 == 0));
        int settings = Byte.toUnsignedInt(bytes.get(at));
        // A program that takes any size decodes at most four bits of context, which spares a shortcut of Windows.
        boolean allowsAnySize = at == 0
                && odd == 1
                && dictionary >= 1 << 12
                && dictionary <= 1 << 27
                && settings % 9 + settings / 9 % 5 <= 4;
        return settings <= MOST_SETTINGS
                && bytes.get(at + DATA_AT) == 0
                && (size == UNKNOWN_SIZE || isModest || allowsAnySize);
    }
}
