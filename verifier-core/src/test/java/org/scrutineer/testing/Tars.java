package org.scrutineer.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Packs tar archives and gzip files. */
public final class Tars {
    private Tars() {}

    /** Long and non-ASCII names go into PAX headers, or with {@code gnu} into GNU's own. */
    public static byte[] pack(Map<String, byte[]> entries, boolean gnu, TarArchiveEntry... others) {
        return Sample.parsing(() -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes, UTF_8.name())) {
                tar.setLongFileMode(gnu ? TarArchiveOutputStream.LONGFILE_GNU : TarArchiveOutputStream.LONGFILE_POSIX);
                tar.setAddPaxHeadersForNonAsciiNames(!gnu);
                for (Map.Entry<String, byte[]> file : entries.entrySet()) {
                    TarArchiveEntry entry = new TarArchiveEntry(file.getKey());
                    entry.setSize(file.getValue().length);
                    tar.putArchiveEntry(entry);
                    tar.write(file.getValue());
                    tar.closeArchiveEntry();
                }
                for (TarArchiveEntry other : others) {
                    tar.putArchiveEntry(other);
                    tar.closeArchiveEntry();
                }
            }
            return bytes.toByteArray();
        });
    }

    public static byte[] gzip(byte[] content) {
        return Sample.parsing(() -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (GZIPOutputStream gzip = new GZIPOutputStream(bytes)) {
                gzip.write(content);
            }
            return bytes.toByteArray();
        });
    }
}
