package org.scrutineer.encoding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;

/** The first keys of each JSON object among a package's files. They tell its role, and all systems share one reading. */
public final class JsonKeys {
    private static final int MOST_KEYS = 64;
    private static final Pattern OPENING = Pattern.compile("(?s)(\u00ef\u00bb\u00bf)?\\s*(\\{.*)?");

    private final Map<EvidenceFile, Set<String>> keys = new HashMap<>();
    private final Map<Set<String>, Set<String>> distinct = new HashMap<>();

    private JsonKeys() {}

    public static JsonKeys of(Evidence evidence) {
        return evidence.shared(JsonKeys.class, JsonKeys::new);
    }

    /** Whether the file has all of these keys. */
    public boolean has(EvidenceFile file, String... wanted) {
        return keys.computeIfAbsent(file, this::read).containsAll(List.of(wanted));
    }

    private Set<String> read(EvidenceFile file) {
        // A mix server's secret keys are in an XML file.
        if (file.name().endsWith(".xml")
                || !OPENING.matcher(new String(file.head(16), ISO_8859_1)).matches()) {
            return Set.of();
        }
        Set<String> found = JsonReader.glance(file).keySet().stream()
                .filter(key -> key.length() <= MOST_KEYS)
                .limit(MOST_KEYS)
                .collect(Collectors.toUnmodifiableSet());
        return distinct.computeIfAbsent(found, first -> first);
    }
}
