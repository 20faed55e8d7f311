package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.scrutineer.evidence.TarHeader.text;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.scrutineer.model.Message;

/**
 * Reads a tar archive, plain or gzipped, from its start to its end: POSIX's form with PAX headers, and GNU's with its long
 * names. It has no directory, so its files are unpacked to scratch as they pass.
 */
final class TarArchive {
    private static final int BLOCK = TarHeader.BYTES;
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

        /** A symbolic link, a pipe or a device. */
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
        if (Gunzip.startsLikeOne(head)) {
            try (InputStream in = new Gunzip(Bytes.of(file.head(Limits.HEAD_BYTES)))) {
                head = in.readNBytes(BLOCK);
            } catch (IOException e) {
                // What it was cannot be told, so it might have held evidence.
                return true;
            }
        }
        // With its zero byte, which no text has, so that nothing that a voter writes can make a file an archive.
        return head.length == BLOCK && List.of("ustar", "ustar  ").contains(text(head, MAGIC_AT, 8));
    }

    void read(Visitor visitor) {
        try (InputStream in = Gunzip.startsLikeOne(file.head(BLOCK))
                ? new Gunzip(file.content())
                : file.content().cursor()) {
            Optional<Map<String, String>> extended = Optional.empty();
            for (byte[] header = take(in, BLOCK); !isZero(header); header = take(in, BLOCK)) {
                extended = entry(in, header, extended, visitor);
            }
            require(extended.isEmpty());
            // Another reader might go on after the end, so nothing may be there. This also reaches gzip's checksum.
            for (byte[] rest = in.readNBytes(PIECE); rest.length > 0; rest = in.readNBytes(PIECE)) {
                spend(rest.length);
                require(isZero(rest));
            }
        } catch (IOException e) {
            throw damaged();
        }
    }

    /**
     * Reads one entry, and gives what it says of the next. Whatever programs read in different ways is refused: the files
     * that are verified must be those that anyone else unpacks.
     */
    private Optional<Map<String, String>> entry(
            InputStream in, byte[] header, Optional<Map<String, String>> extended, Visitor visitor) {
        TarHeader fields = new TarHeader(header);
        require(fields.isIntact());
        long size = fields.size().orElseThrow(this::damaged);
        byte type = fields.type();
        Optional<Map<String, String>> next = Optional.empty();
        switch (type) {
            case 'x', 'L' -> {
                plain(extended.isEmpty());
                byte[] data = takeSmall(in, size);
                next = Optional.of(type == 'x' ? readPax(data) : Map.of("path", text(data, 0, data.length)));
            }
            case 'g' ->
                plain(extended.isEmpty()
                        && Set.of("comment")
                                .containsAll(readPax(takeSmall(in, size)).keySet()));
            case 'K' -> {
                takeSmall(in, size);
                next = extended;
            }
            default -> {
                Map<String, String> known = extended.orElse(Map.of());
                plain(known.keySet().stream().noneMatch(key -> key.startsWith("GNU.sparse")));
                size = known.containsKey("size") ? number(known.get("size")) : size;
                content(in, type, known.getOrDefault("path", name(header)), size, visitor);
            }
        }
        take(in, (int) (-size & (BLOCK - 1)));
        return next;
    }

    private void content(InputStream in, byte type, String rawName, long size, Visitor visitor) {
        String name = EntryNames.tidy(rawName);
        boolean regular = type == '0' || type == 0;
        // A hard link, type 1, would be a file of the package that is not read.
        plain(!rawName.contains("\0") && (regular ? !rawName.endsWith("/") : type >= '2' && type <= '6' && size == 0));
        if (type == '5' || !visitor.wants(name)) {
            pass(in, size, piece -> {});
        } else if (!regular) {
            visitor.other(name);
        } else if (size > allowance.get()) {
            throw file.unreadable(Message.of("evidence.zip.too-large", size));
        } else {
            visitor.file(name, scratch.keep(size, out -> pass(in, size, out)));
        }
    }

    /** Each record is its own length, a space, a key, "=", a value and a line feed. */
    private Map<String, String> readPax(byte[] records) {
        Map<String, String> values = new HashMap<>();
        String text = new String(records, ISO_8859_1);
        Matcher record = PAX_RECORD.matcher(text);
        for (int at = 0; at < text.length(); ) {
            require(record.region(at, text.length()).lookingAt());
            at += Integer.parseInt(record.group(1));
            require(at > record.end() && at <= text.length() && text.charAt(at - 1) == '\n');
            String value = text.substring(record.end(), at - 1);
            plain(values.put(record.group(2), value) == null
                    && !(value.isEmpty() && record.group(2).equals("path")));
        }
        return values;
    }

    private void plain(boolean holds) {
        if (!holds) {
            throw file.unreadable(Message.of("evidence.tar.unusual"));
        }
    }

    /** GNU's form has other fields where POSIX's has the start of a long name. */
    private static String name(byte[] header) {
        boolean posix = header[MAGIC_AT + 5] == 0;
        return (posix ? text(header, PREFIX_AT, 155) + "/" : "") + new TarHeader(header).shortName();
    }

    private long number(String digits) {
        require(digits.strip().matches("[0-9]{1,18}"));
        return Long.parseLong(digits.strip());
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
