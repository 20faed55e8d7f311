package org.scrutineer.encoding;

import org.jspecify.annotations.Nullable;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;

/**
 * XML is read as version 1.0 in UTF-8, and may declare nothing else. Programs differ on whether the declaration counts, and under another
 * encoding the same bytes can close a comment for one reader and leave it open for the next.
 */
public final class XmlDeclaration {
    private XmlDeclaration() {}

    /** {@code declared} is null if the file names no encoding. */
    public static void requireUtf8(String path, @Nullable String declared) {
        if (declared != null && !declared.equalsIgnoreCase("UTF-8")) {
            throw new UnreadableException(path, Message.of("encoding.xml.charset"));
        }
    }

    /** XML 1.1 has other line ends and no canonical form, and the JDK may not tell its encoding. Null stands for 1.0. */
    public static void requireVersion(String path, @Nullable String declared) {
        if (declared != null && !declared.equals("1.0")) {
            throw new UnreadableException(path, Message.of("encoding.xml.version"));
        }
    }
}
