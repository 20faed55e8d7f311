package org.scrutineer.encoding;

/** Bytes are not the encoding that was asked for. The caller knows whose bytes they are, and so what that means. */
public final class MalformedException extends Exception {
    private static final long serialVersionUID = 1L;

    private final String what;

    public MalformedException(String what) {
        super(what, null, false, false);
        this.what = what;
    }

    /** What is wrong, in words that never quote the bytes. */
    public String what() {
        return what;
    }
}
