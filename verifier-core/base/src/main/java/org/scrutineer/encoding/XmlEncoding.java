package org.scrutineer.encoding;

import org.jspecify.annotations.Nullable;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;

/**
 * XML is read as UTF-8, and may declare nothing else. Programs differ on whether the declaration counts, and under another
 * encoding the same bytes can close a comment for one reader and leave it open for the next.
 */
public final class XmlEncoding {
    private XmlEncoding() {}

    /** {@code declared} is null if the file names no encoding. */
    public static void require(String path, @Nullable String declared) {
        if (declared != null && !declared.equalsIgnoreCase("UTF-8")) {
            throw new UnreadableException(path, Message.of("encoding.xml.charset"));
        }
    }
}
