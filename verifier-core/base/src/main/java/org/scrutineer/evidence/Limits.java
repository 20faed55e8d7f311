package org.scrutineer.evidence;

/** What is refused as too large. Each limit lies well above any real election. */
public final class Limits {
    /** Files in a package, those inside archives included. */
    public static final int FILES = 100_000;

    public static final int FOLDER_DEPTH = 64;

    /** Characters in the path of a file inside an archive. */
    public static final int PATH_LENGTH = 1_024;

    /** Characters in all the paths of a package. */
    public static final int PATH_CHARACTERS = 20_000_000;

    /** Archives inside archives. */
    public static final int ARCHIVE_DEPTH = 4;

    /** Encrypted archives in a package. The key of each takes seconds to derive. */
    public static final int ENCRYPTED_ARCHIVES = 8;

    /** Everything that is unpacked may take this much, and {@link #UNPACKED_RATIO} times the package's size more. */
    public static final long UNPACKED_BYTES = 256L << 20;

    public static final int UNPACKED_RATIO = 100;

    /** A key, a certificate, a signature or a protocol file: anything that is read into memory whole. */
    public static final int SMALL_FILE_BYTES = 1 << 20;

    /** How much of a file is read to tell its role. */
    public static final int HEAD_BYTES = 1 << 16;

    private Limits() {}
}
