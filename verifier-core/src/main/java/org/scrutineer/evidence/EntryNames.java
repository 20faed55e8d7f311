package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The names of an archive's entries. A raw name has one character for each of its bytes. */
final class EntryNames {
    private static final String SEPARATOR = "[/\\\\]";

    /** In Shift JIS, GBK and Big5, a letter's second byte may be that of the backslash. */
    private static final String SEPARATOR_AMONG_DOUBLE_BYTES = "/|(?<![\\x80-\\xff])\\\\";

    private EntryNames() {}

    /** As a path of the package: in UTF-8 if it is that, with forward slashes, and no leading one. */
    static String tidy(String raw) {
        String text = new String(raw.getBytes(ISO_8859_1), UTF_8);
        return Stream.of((text.indexOf('\ufffd') < 0 ? text : raw).split(SEPARATOR, -1))
                .filter(part -> !part.isEmpty() && !part.equals("."))
                .collect(Collectors.joining("/"));
    }

    static boolean isFolder(String raw) {
        return raw.endsWith("/") || raw.endsWith("\\");
    }

    /** Such an entry would be unpacked outside the folder that its path begins with. */
    static boolean climbs(String path) {
        return path.contains("/../");
    }

    /** Whether the name may be the one in UTF-8, in an older encoding: only parts with letters outside ASCII differ. */
    static boolean mayStandFor(String raw, String rawInUtf8) {
        String[] other = rawInUtf8.split(SEPARATOR, -1);
        return Stream.of(SEPARATOR, SEPARATOR_AMONG_DOUBLE_BYTES)
                .map(separator -> raw.split(separator, -1))
                .anyMatch(own -> own.length == other.length
                        && IntStream.range(0, own.length)
                                .allMatch(i -> own[i].equals(other[i]) || !other[i].matches("\\p{ASCII}*")));
    }
}
