package org.scrutineer.evidence;

/**
 * What a reader has taken a file for. A reader that names a form other than {@link #PLAIN} accounts for every byte of the
 * file, or keeps the verdict from being {@code verified}. So it excuses the {@link ArchiveMarks} that honest files of that
 * form can have.
 */
public enum Form {
    /** Text or DER, whose reader may pass over parts of it. */
    PLAIN,
    /** Bytes that nobody can choose, such as an RSA signature. One in 22,000 begins as compress or binary cpio does. */
    RANDOM,
    /** A tar archive whose reader has checked every header. */
    TAR,
    /** A byte tree of Verificatum. A voter chooses enough bytes of a ciphertext for a small archive. */
    BYTE_TREE
}
