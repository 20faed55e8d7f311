package org.scrutineer.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.zip.Zip64Mode;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/** Packs and unpacks with the JDK's ZIP streams, which the product does not use. */
public final class Zips {
    private Zips() {}

    public static byte[] pack(Map<String, byte[]> entries) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                zip.putNextEntry(entry(entry.getKey(), entry.getValue()));
                zip.write(entry.getValue());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** With Zip64's fields in every header, as Commons Compress writes them. */
    public static byte[] pack64(Map<String, byte[]> entries) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(bytes)) {
            zip.setUseZip64(Zip64Mode.Always);
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                zip.putArchiveEntry(new ZipArchiveEntry(entry.getKey()));
                zip.write(entry.getValue());
                zip.closeArchiveEntry();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** A container's first entry must be stored as it is, and an empty one is quicker so. */
    private static ZipEntry entry(String name, byte[] content) {
        return name.equals("mimetype") || content.length == 0 ? storedEntry(name, content) : new ZipEntry(name);
    }

    private static ZipEntry storedEntry(String name, byte[] content) {
        CRC32 crc = new CRC32();
        crc.update(content);
        ZipEntry entry = new ZipEntry(name);
        entry.setMethod(ZipEntry.STORED);
        entry.setSize(content.length);
        entry.setCrc(crc.getValue());
        return entry;
    }

    public static byte[] changed(byte[] archive, Consumer<Map<String, byte[]>> change) {
        Map<String, byte[]> entries = unpack(archive);
        change.accept(entries);
        return pack(entries);
    }

    /** Replaces the first match in the entry whose name contains {@code part}. The match must be there. */
    public static void replace(Map<String, byte[]> entries, String part, String regex, String replacement) {
        String name = entries.keySet().stream()
                .filter(key -> key.contains(part))
                .findFirst()
                .orElseThrow();
        String text = new String(entries.get(name), ISO_8859_1);
        assertThat(text).containsPattern(regex);
        entries.put(name, text.replaceFirst(regex, replacement).getBytes(ISO_8859_1));
    }

    public static Map<String, byte[]> unpack(byte[] archive) {
        Map<String, byte[]> entries = new LinkedHashMap<>();
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(archive))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (!entry.isDirectory()) {
                    entries.put(entry.getName(), zip.readAllBytes());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return entries;
    }

    /** One stored entry whose end only its descriptor tells a program that reads the archive as a stream. */
    public static byte[] storedWithDescriptor(String name, byte[] content) {
        CRC32 crc = new CRC32();
        crc.update(content);
        byte[] raw = name.getBytes(ISO_8859_1);
        ByteBuffer zip =
                ByteBuffer.allocate(114 + 2 * raw.length + content.length).order(ByteOrder.LITTLE_ENDIAN);
        Runnable sizes =
                () -> zip.putInt((int) crc.getValue()).putInt(content.length).putInt(content.length);
        zip.putInt(0x04034b50)
                .putChar((char) 20)
                .putChar((char) 8)
                .put(new byte[18])
                .putInt(raw.length)
                .put(raw);
        zip.put(content).putInt(0x08074b50);
        sizes.run();
        int directory = zip.position();
        zip.putInt(0x02014b50).putInt(20 << 16).putChar((char) 8).put(new byte[6]);
        sizes.run();
        zip.putInt(raw.length).put(new byte[14]).put(raw);
        return zip.putLong(0x06054b50)
                .putInt(0x10001)
                .putInt(46 + raw.length)
                .putInt(directory)
                .array();
    }

    /** The same archive, which has no comment, with Zip64's end record and locator before its own end record. */
    public static byte[] withZip64End(byte[] archive) {
        int end = archive.length - 22;
        ByteBuffer plain = ByteBuffer.wrap(archive).order(ByteOrder.LITTLE_ENDIAN);
        ByteBuffer wide = ByteBuffer.allocate(archive.length + 76).order(ByteOrder.LITTLE_ENDIAN);
        wide.put(archive, 0, end)
                .putInt(0x06064b50)
                .putLong(44)
                .putInt(0x002d002d)
                .putLong(0);
        wide.putLong(plain.getChar(end + 10)).putLong(plain.getChar(end + 10));
        wide.putLong(plain.getInt(end + 12)).putLong(plain.getInt(end + 16));
        wide.putInt(0x07064b50).putInt(0).putLong(end).putInt(1);
        return wide.put(archive, end, 22).array();
    }

    /** The content, and four more bytes that give it this CRC. */
    public static byte[] withCrc(byte[] content, int wanted) {
        int state = ~wanted;
        for (int bit = 0; bit < Integer.SIZE; bit++) {
            state = state < 0 ? (state ^ 0xedb88320) << 1 | 1 : state << 1;
        }
        CRC32 crc = new CRC32();
        crc.update(content);
        return ByteBuffer.allocate(content.length + 4)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(content)
                .putInt(state ^ ~(int) crc.getValue())
                .array();
    }

    /** With no entry compressed, and no descriptor. */
    public static byte[] stored(Map<String, byte[]> entries) {
        return Sample.parsing(() -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
                for (Map.Entry<String, byte[]> file : entries.entrySet()) {
                    zip.putNextEntry(storedEntry(file.getKey(), file.getValue()));
                    zip.write(file.getValue());
                }
            }
            return bytes.toByteArray();
        });
    }
}
