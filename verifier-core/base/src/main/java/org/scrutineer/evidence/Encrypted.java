package org.scrutineer.evidence;

/** A ZIP archive that a voting system has encrypted in a way of its own. */
public interface Encrypted {
    /** The archive. It is unreadable without the password, with a wrong one, and if a byte of it has changed. */
    Bytes decrypt(Scratch scratch);
}
