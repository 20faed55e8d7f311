package org.scrutineer.encoding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.scrutineer.evidence.ArchiveMarks;

/**
 * DER as it lies in a file: bare, or as one PEM block with any line ends and lengths. Text may stand around the block. A second
 * block is refused, even in a chain or inside bare DER, because programs differ in which one they take.
 */
public final class Pem {
    private static final String BEGIN = "-----BEGIN ";
    private static final Pattern BLOCK =
            Pattern.compile("-----BEGIN ([A-Z0-9 ]{1,40})-----([A-Za-z0-9+/=\\s]*+)-----END \\1-----");
    private static final Pattern CONTROL = Pattern.compile("[\0-\10\16-\37]");

    private Pem() {}

    public static byte[] der(byte[] file) throws MalformedException {
        String text = new String(file, ISO_8859_1);
        if (!text.contains(BEGIN)) {
            return file;
        }
        boolean bare = file[0] == Der.SEQUENCE && file[1] < 0;
        if (bare || text.indexOf(BEGIN) != text.lastIndexOf(BEGIN)) {
            throw new MalformedException("encoding.pem.several");
        }
        Matcher block = BLOCK.matcher(text);
        if (!block.find()) {
            throw new MalformedException("encoding.pem.block");
        }
        if (CONTROL.matcher(text).find() || ArchiveMarks.areIn(file)) {
            throw new MalformedException("encoding.pem.around");
        }
        return base64(block.group(2).replaceAll("\\s", ""));
    }

    /** Standard Base64 with its padding. */
    public static byte[] base64(String text) throws MalformedException {
        try {
            if (text.length() % 4 == 0) {
                return Base64.getDecoder().decode(text);
            }
        } catch (IllegalArgumentException e) {
            throw new MalformedException("encoding.pem.base64");
        }
        throw new MalformedException("encoding.pem.length");
    }
}
