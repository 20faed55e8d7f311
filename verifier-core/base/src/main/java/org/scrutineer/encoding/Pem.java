package org.scrutineer.encoding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** DER as it lies in a file: bare, or as one PEM block with any line ends and lengths. Text may precede the block. */
public final class Pem {
    private static final String BEGIN = "-----BEGIN ";
    private static final Pattern BLOCK = Pattern.compile(
            "[^\0-\10\16-\37]*?-----BEGIN ([A-Z0-9 ]{1,40})-----([A-Za-z0-9+/=\\s]*+)-----END \\1-----\\s*+");

    private Pem() {}

    public static byte[] der(byte[] file) throws MalformedException {
        String text = new String(file, ISO_8859_1);
        boolean bare = file.length > 1 && file[0] == Der.SEQUENCE && file[1] < 0;
        if (bare || !text.contains(BEGIN)) {
            return file;
        }
        Matcher block = BLOCK.matcher(text);
        if (text.indexOf(BEGIN) != text.lastIndexOf(BEGIN) || !block.matches()) {
            throw new MalformedException("encoding.pem.block");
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
