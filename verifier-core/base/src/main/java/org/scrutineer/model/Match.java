package org.scrutineer.model;

/**
 * What a value that was published elsewhere is, in these files.
 *
 * @param what a sentence that says what it matched, or what it was compared with
 */
public record Match(Kind kind, Message what) {
    public enum Kind {
        /** It is the fingerprint of the key, the election or a result. */
        FINGERPRINT,
        /** It is the election's id. */
        ID,
        /** It is another of the fingerprints, which pins nothing. */
        ASIDE,
        /** It is the hash of a ballot, or of a file or an archive that is no result. It accuses nobody, and holds back a tie. */
        STRAY,
        /** It is none of the values that it could stand for. */
        DIFFERS,
        /** What it may stand for is not known, or not yet. */
        OPEN,
        /** It matches nothing, and looks like a piece of a fingerprint, or is a link. It accuses nobody, and holds back a tie. */
        GARBLED
    }
}
