package org.scrutineer.encoding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.evidence.UnreadableException;

/** The keys of each JSON object among a package's files. They tell its role. */
public final class JsonKeys {
    private static final int MOST_KEYS = 64;
    private static final int LONGEST = 64;
    private static final Pattern OPENING = Pattern.compile("(?s)(\u00ef\u00bb\u00bf)?\\s*(\\{.*)?");

    private final Function<EvidenceFile, Bytes> extent;
    private final Map<EvidenceFile, Seen> files = new HashMap<>();
    private final Map<Seen, Seen> distinct = new HashMap<>();

    private record Seen(Set<String> keys, String format) {}

    private JsonKeys(Function<EvidenceFile, Bytes> extent) {
        this.extent = extent;
    }

    /** Those at the start of each file, to tell which system a package is of. All systems share one reading. */
    public static JsonKeys of(Evidence evidence) {
        return evidence.shared(JsonKeys.class, () -> new JsonKeys(file -> Bytes.of(file.head(Limits.HEAD_BYTES))));
    }

    /** Reads each file to its end, so that a long value hides no file from its role once the system is known. */
    public static JsonKeys thorough() {
        return new JsonKeys(EvidenceFile::content);
    }

    /** Whether the file has all of these keys. */
    public boolean has(EvidenceFile file, String... wanted) {
        return files.computeIfAbsent(file, this::read).keys().containsAll(List.of(wanted));
    }

    /** The text under {@code format}, or an empty one. */
    public String format(EvidenceFile file) {
        return files.computeIfAbsent(file, this::read).format();
    }

    private Seen read(EvidenceFile file) {
        Set<String> keys = new HashSet<>();
        StringBuilder format = new StringBuilder();
        // A mix server's secret keys are in an XML file.
        if (!file.name().endsWith(".xml")
                && OPENING.matcher(new String(file.head(16), ISO_8859_1)).matches()) {
            try {
                JsonReader.read(file.path(), extent.apply(file), json -> {
                    json.object(key -> {
                        if (keys.size() < MOST_KEYS && key.length() <= LONGEST) {
                            keys.add(key);
                        }
                        if (key.equals("format") && json.isString()) {
                            format.append(json.string());
                        }
                        json.skip();
                    });
                    return keys;
                });
            } catch (UnreadableException e) {
                // What stood before the fault still tells. The file's own reader reports the fault.
            }
        }
        format.setLength(Math.min(format.length(), LONGEST));
        return distinct.computeIfAbsent(new Seen(Set.copyOf(keys), format.toString()), first -> first);
    }
}
