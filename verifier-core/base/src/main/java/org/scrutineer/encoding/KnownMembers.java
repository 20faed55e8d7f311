package org.scrutineer.encoding;

import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;

/**
 * The members that a JSON value may have, at every depth. A result file may have no others, because a reader could take
 * an unchecked "Counts" for the "counts" that was checked. The rule for a list applies to each of its entries.
 */
public final class KnownMembers {
    /** For texts, numbers and lists of them. */
    public static final KnownMembers NONE = new KnownMembers(key -> null);

    /** For an object whose keys are data, such as voters, and whose values have no members. */
    public static final KnownMembers ANY_KEY = anyKey(NONE);

    private final Function<String, @Nullable KnownMembers> members;

    private KnownMembers(Function<String, @Nullable KnownMembers> members) {
        this.members = members;
    }

    /** For an object whose keys are data, and whose values may have the members {@code within}. */
    public static KnownMembers anyKey(KnownMembers within) {
        return new KnownMembers(key -> within);
    }

    /** These members, which have none of their own. */
    public static KnownMembers of(String... keys) {
        return NONE.and(NONE, keys);
    }

    /** These members and {@code keys} too, whose values may have the members {@code within}. */
    public KnownMembers and(KnownMembers within, String... keys) {
        Set<String> further = Set.of(keys);
        return new KnownMembers(key -> further.contains(key) ? within : members.apply(key));
    }

    /** Reads a whole JSON file, which is unreadable if it has an unknown member. */
    public void require(EvidenceFile file) {
        JsonReader.read(file, json -> {
            require(json);
            return file;
        });
    }

    /** Reads the value that the reader is on. Its texts too, so that none is past the reader's limits. */
    public void require(ValueReader reader) {
        if (reader.isObject()) {
            reader.object(key -> within(key, reader).require(reader));
        } else if (reader.isArray()) {
            reader.array(() -> require(reader));
        } else if (reader.isString()) {
            reader.string();
        } else {
            reader.skip();
        }
    }

    /** What the member with this key may have. If it is unknown, the reader's file is unreadable. */
    public KnownMembers within(String key, ValueReader reader) {
        KnownMembers within = members.apply(key);
        if (within == null) {
            throw unknown(key, reader);
        }
        return within;
    }

    /** The error about an unknown member, for a reader that tests the members itself. */
    public static UnreadableException unknown(String key, ValueReader reader) {
        return new UnreadableException(reader.path(), Message.of("encoding.unknown-member", JsonReader.shown(key)));
    }
}
