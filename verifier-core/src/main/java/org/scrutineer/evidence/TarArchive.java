package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import org.scrutineer.model.Message;

/**
 * Reads a tar archive, plain or gzipped, from its start to its end: POSIX's form with PAX headers, and GNU's with its long
 * names. It has no directory, so its files are unpacked to scratch as they pass.
 */
final class TarArchive {
    private static final int BLOCK = 512;
    private static final int NAME_BYTES = 100;
    private static final int SIZE_AT = 124;
    private static final int CHECKSUM_AT = 148;
    private static final int TYPE_AT = 156;
    private static final int MAGIC_AT = 257;
    private static final int PREFIX_AT = 345;
    private static final int PIECE = 1 << 16;
    private static final Pattern PAX_RECORD = Pattern.compile("(?s)([1-9]\\d{0,6}) ([^=]*)=");

    private final EvidenceFile file;
    private final Scratch scratch;
    private final AtomicLong allowance;
    private final Runnable checkpoint;

    /** Hears of each entry but folders. */
    interface Visitor {
        /** A file that is not wanted is not kept. */
        boolean wants(String name);

        void file(String name, Bytes content);

        /** A link, a pipe or a device. */
        void other(String name);
    }

    /** The {@code allowance} is how many more bytes the package's archives may give. */
    TarArchive(EvidenceFile file, Scratch scratch, AtomicLong allowance, Runnable checkpoint) {
        this.file = file;
        this.scratch = scratch;
        this.allowance = allowance;
        this.checkpoint = checkpoint;
    }

    static boolean startsLikeOne(EvidenceFile file) {
        byte[] head = file.head(BLOCK);
        if (isGzip(head)) {
            try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(file.head(Limits.HEAD_BYTES)))) {
                head = in.readNBytes(BLOCK);
            } catch (IOException e) {
                // What it was cannot be told, so it might have held evidence.
                return true;
            }
        }
        return head.length == BLOCK && text(head, MAGIC_AT, 5).equals("ustar");
    }

    private static boolean isGzip(byte[] head) {
        return head.length >= 3 && head[0] == 0x1f && head[1] == (byte) 0x8b && head[2] == Deflater.DEFLATED;
    }

    void read(Visitor visitor) {
        InputStream raw = file.content().cursor();
        try (InputStream in = isGzip(file.head(BLOCK)) ? new GZIPInputStream(raw, PIECE) : raw) {
            Map<String, String> extended = new HashMap<>();
            for (byte[] header = take(in, BLOCK); !isZero(header); header = take(in, BLOCK)) {
                entry(in, header, extended, visitor);
            }
            // Another reader might go on after the end, so nothing may be there. This also reaches gzip's checksum.
            for (byte[] rest = in.readNBytes(PIECE); rest.length > 0; rest = in.readNBytes(PIECE)) {
                spend(rest.length);
                require(isZero(rest));
            }
        } catch (IOException e) {
            throw damaged();
        }
    }

    private void entry(InputStream in, byte[] header, Map<String, String> extended, Visitor visitor) {
        require(number(text(header, CHECKSUM_AT, 8), 8) == checksum(header));
        long size = size(header);
        byte type = header[TYPE_AT];
        switch (type) {
            case 'x' -> readPax(takeSmall(in, size), extended);
            case 'L' -> extended.put("path", text(takeSmall(in, size), 0, (int) size));
            case 'g', 'K', 'V' -> pass(in, size, piece -> {});
            default -> {
                String name = ZipArchive.tidy(extended.getOrDefault("path", name(header)));
                size = extended.containsKey("size") ? number(extended.get("size"), 10) : size;
                if (type == 'S' || extended.keySet().stream().anyMatch(key -> key.startsWith("GNU.sparse"))) {
                    throw file.unreadable(Message.of("evidence.tar.sparse"));
                }
                extended.clear();
                content(in, type, name, size, visitor);
            }
        }
        take(in, (int) (-size & (BLOCK - 1)));
    }

    private void content(InputStream in, byte type, String name, long size, Visitor visitor) {
        boolean wanted = type != '5' && visitor.wants(name);
        if (wanted && (type == '0' || type == 0)) {
            if (size > allowance.get()) {
                throw file.unreadable(Message.of("evidence.zip.too-large", size));
            }
            visitor.file(name, scratch.keep(size, out -> pass(in, size, out)));
        } else {
            pass(in, size, piece -> {});
            if (wanted) {
                visitor.other(name);
            }
        }
    }

    /** Each record is its own length, a space, a key, "=", a value and a line feed. */
    private void readPax(byte[] records, Map<String, String> extended) {
        String text = new String(records, ISO_8859_1);
        Matcher record = PAX_RECORD.matcher(text);
        for (int at = 0; at < text.length(); ) {
            require(record.region(at, text.length()).lookingAt());
            at += Integer.parseInt(record.group(1));
            require(at > record.end() && at <= text.length());
            extended.put(record.group(2), text.substring(record.end(), at - 1));
        }
    }

    /** GNU's form has other fields where POSIX's has the start of a long name. */
    private static String name(byte[] header) {
        boolean posix = header[MAGIC_AT + 5] == 0;
        return (posix ? text(header, PREFIX_AT, 155) + "/" : "") + text(header, 0, NAME_BYTES);
    }

    /** In octal digits; or from 8 GB on, in binary after a marker. */
    private long size(byte[] header) {
        ByteBuffer field = ByteBuffer.wrap(header);
        long size = field.getInt(SIZE_AT) == Integer.MIN_VALUE
                ? field.getLong(SIZE_AT + 4)
                : number(text(header, SIZE_AT, 12), 8);
        require(size >= 0);
        return size;
    }

    private long number(String digits, int radix) {
        require(digits.strip().matches(radix == 8 ? "[0-7]{1,12}" : "[0-9]{1,18}"));
        return Long.parseLong(digits.strip(), radix);
    }

    private static long checksum(byte[] header) {
        return IntStream.range(0, BLOCK)
                .map(i -> i >= CHECKSUM_AT && i < TYPE_AT ? ' ' : header[i] & 0xff)
                .sum();
    }

    /** One character for each byte, up to the first zero. */
    private static String text(byte[] bytes, int from, int length) {
        return new String(bytes, from, length, ISO_8859_1).split("\0", 2)[0];
    }

    private static boolean isZero(byte[] bytes) {
        return Arrays.equals(bytes, new byte[bytes.length]);
    }

    private void pass(InputStream in, long size, Consumer<byte[]> out) {
        for (long left = size; left > 0; left -= PIECE) {
            out.accept(take(in, (int) Math.min(PIECE, left)));
        }
    }

    private byte[] takeSmall(InputStream in, long size) {
        require(size <= Limits.HEAD_BYTES);
        return take(in, (int) size);
    }

    private byte[] take(InputStream in, int count) {
        spend(count);
        try {
            byte[] bytes = in.readNBytes(count);
            require(bytes.length == count);
            return bytes;
        } catch (IOException e) {
            throw damaged();
        }
    }

    private void spend(int bytes) {
        checkpoint.run();
        if (allowance.addAndGet(-bytes) < 0) {
            throw file.unreadable(Message.of("evidence.tar.too-large"));
        }
    }

    private void require(boolean holds) {
        if (!holds) {
            throw damaged();
        }
    }

    private UnreadableException damaged() {
        return file.unreadable(Message.of("evidence.tar.damaged"));
    }
}
