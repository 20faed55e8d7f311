package org.scrutineer.evidence;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.scrutineer.model.Message;

/** A file is garbled, ambiguous, past a limit or of an unsupported version. That is damage, not fraud. */
public final class UnreadableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String file;
    private final transient Message cause;

    public UnreadableException(String file, Message cause) {
        super(file + ": " + cause.key());
        this.file = file;
        this.cause = cause;
    }

    public static UnreadableException of(String file, IOException failure) {
        return new UnreadableException(
                file,
                switch (failure) {
                    case NoSuchFileException e -> Message.of("evidence.no-such-file");
                    case AccessDeniedException e -> Message.of("evidence.no-permission");
                    default -> Message.of("evidence.cannot-read", reason(failure));
                });
    }

    /** The operating system's own words, without the path that it puts before them. */
    static String reason(IOException failure) {
        String reason = failure instanceof FileSystemException e ? e.getReason() : failure.getMessage();
        return reason == null ? failure.getClass().getSimpleName() : reason;
    }

    public String file() {
        return file;
    }

    public Message reason() {
        return cause;
    }
}
