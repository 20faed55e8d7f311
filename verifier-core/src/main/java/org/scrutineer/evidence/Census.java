package org.scrutineer.evidence;

import org.scrutineer.model.Message;

/** Holds a package to the limits on its files and their names, which bound the memory that listing it takes. */
final class Census {
    private int files;
    private long characters;

    Census copy() {
        Census copy = new Census();
        copy.files = files;
        copy.characters = characters;
        return copy;
    }

    /** Counts a path of this length. If that is too much, {@code culprit} is refused. */
    void count(String culprit, int length) {
        files++;
        characters += length;
        if (files > Limits.FILES || length > Limits.PATH_LENGTH || characters > Limits.PATH_CHARACTERS) {
            throw new UnreadableException(
                    culprit, Message.of("evidence.too-many", Limits.FILES, Limits.PATH_LENGTH, Limits.PATH_CHARACTERS));
        }
    }
}
