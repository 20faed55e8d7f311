package org.scrutineer.evidence;

import java.util.function.Consumer;

/** Where a file's bytes come from. */
interface Source {
    long size();

    /** The first bytes, cheaply: nothing is unpacked to disk and no checksum is compared. */
    byte[] head(int most);

    /** The whole content, known to be undamaged as far as its archive can tell. */
    Bytes open();

    /** Hands over the content piece by piece, and need not keep it. Damage may show only at its end. */
    default void pass(Consumer<byte[]> out) {
        open().forEachBlock(out);
    }

    /** Throws {@link CannotFinishException} if the file on disk has changed its size. */
    default void requireUnchanged() {}

    static Source of(Bytes bytes) {
        return new Source() {
            @Override
            public long size() {
                return bytes.size();
            }

            @Override
            public byte[] head(int most) {
                return bytes.head(most);
            }

            @Override
            public Bytes open() {
                return bytes;
            }
        };
    }
}
