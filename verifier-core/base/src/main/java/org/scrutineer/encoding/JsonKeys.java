package org.scrutineer.encoding;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.evidence.UnreadableException;

/** The keys of each JSON object among a package's files. They tell its role. */
public final class JsonKeys {
    /** Those at the start of each file, to tell which system a package is of. */
    public static final JsonKeys FIRST = new JsonKeys(false);

    /** Reads a long file to its end, so that a long value hides no file from its role once the system is known. */
    public static final JsonKeys ALL = new JsonKeys(true);

    private static final int MOST_KEYS = 10_000;
    private static final int LONGEST = 64;
    private static final Set<String> TELLING_VALUES = Set.of("format", "type");
    private static final String ANOTHER_TEXT = "…";
    private static final Pattern OPENING = Pattern.compile("(?s)\\s*(\\{.*)?");

    private final boolean toTheEnd;

    /** {@code areAll} is false if a fault, or the end of what was read, may hide further keys. */
    private record Members(Map<String, String> values, boolean areAll) {}

    private JsonKeys(boolean toTheEnd) {
        this.toTheEnd = toTheEnd;
    }

    /**
     * The keys at the start of the file. The value of {@code format} and of {@code type} is its text; any other is empty
     * unless it is a text. All systems share one reading, and it never throws.
     */
    public static Map<String, String> glance(EvidenceFile file) {
        return FIRST.members(file);
    }

    /** Whether the file has all of these keys. */
    public boolean has(EvidenceFile file, String... wanted) {
        return keys(file).containsAll(List.of(wanted));
    }

    /** Whether the value under this key is a text. */
    public boolean isText(EvidenceFile file, String key) {
        return !members(file).getOrDefault(key, "").isEmpty();
    }

    public Set<String> keys(EvidenceFile file) {
        return members(file).keySet();
    }

    /** The text under {@code format}, or an empty one. */
    public String format(EvidenceFile file) {
        return members(file).getOrDefault("format", "");
    }

    /** Whether the file is an object, and nothing has kept any of its keys from being seen. */
    public boolean areAllKnown(EvidenceFile file) {
        return remembered(file).areAll();
    }

    private Map<String, String> members(EvidenceFile file) {
        return remembered(file).values();
    }

    private Members remembered(EvidenceFile file) {
        return toTheEnd && file.size() <= Limits.HEAD_BYTES
                ? FIRST.remembered(file)
                : file.remembered(this, () -> read(file));
    }

    private Members read(EvidenceFile file) {
        Map<String, String> members = new HashMap<>();
        boolean areAll = false;
        if (OPENING.matcher(file.headText(16)).matches()) {
            try {
                areAll =
                        JsonReader.skim(file, toTheEnd ? file.peek() : Bytes.of(file.head(Limits.HEAD_BYTES)), json -> {
                            json.object(key -> member(file, json, key, members));
                            return members.size() < MOST_KEYS;
                        });
            } catch (UnreadableException e) {
                // What stood before the fault still tells. The file's own reader reports the fault.
            }
        }
        return new Members(Map.copyOf(members), areAll);
    }

    private static void member(EvidenceFile file, JsonReader json, String key, Map<String, String> members) {
        if (members.size() == MOST_KEYS) {
            file.markPartlySeen();
        } else if (key.length() <= LONGEST) {
            members.put(key, json.isString() ? ANOTHER_TEXT : "");
            if (json.isString() && TELLING_VALUES.contains(key)) {
                members.put(key, json.string());
            }
        }
        json.skip();
    }
}
