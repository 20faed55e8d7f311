package org.scrutineer.evidence;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;

/** The two headers of a ZIP's entry, for a search in bytes that are not read as a ZIP. */
enum ZipHeader {
    LOCAL("PK\3\4", 8, 26, 30),
    CENTRAL("PK\1\2", 10, 28, 46);

    /** An entry's method. Whichever of the entry's two headers a program believes must state one that exists. */
    static final String METHOD = "[\\x00-\\x14\\x5d-\\x63]\0";

    /** Where a directory's header has the Unix mode, and the bits of that which make a link. */
    private static final int MODE_AT = 40;

    private static final int LINK = 0xa000;

    final String signature;
    /** Where the lengths of the name and of the extra fields stand. */
    final int lengthsAt;

    final int bytes;

    private final int methodAt;

    ZipHeader(String signature, int methodAt, int lengthsAt, int bytes) {
        this.methodAt = methodAt;
        this.signature = signature;
        this.lengthsAt = lengthsAt;
        this.bytes = bytes;
    }

    boolean hasMethod(ByteBuffer header) {
        return ISO_8859_1.decode(header.slice(methodAt, 2)).toString().matches(METHOD);
    }

    boolean makesLink(ByteBuffer header) {
        return this == CENTRAL && (header.getChar(MODE_AT) & 0xf000) == LINK;
    }

    boolean standsAt(Bytes file, long position) {
        return position >= 0
                && position <= file.size() - bytes
                && new String(file.read(position, signature.length()), ISO_8859_1).equals(signature);
    }
}
