package org.scrutineer.system.ballots;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.scrutineer.encoding.Lines;
import org.scrutineer.evidence.ByteOrderMark;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.evidence.UnreadableException;

/** Single lines of the list of ballots, as people save them for the command {@code ballot}. They are no second list. */
final class SavedRecords {
    private SavedRecords() {}

    /** Those of the files that repeat one line of the file with the usual name. */
    static Set<EvidenceFile> among(List<EvidenceFile> files, String usualName) {
        Optional<EvidenceFile> list = files.stream()
                .filter(file -> file.name().equalsIgnoreCase(usualName))
                .findFirst();
        List<EvidenceFile> small = files.stream()
                .filter(file -> !file.name().equalsIgnoreCase(usualName) && file.size() <= Limits.SMALL_FILE_BYTES)
                .toList();
        if (list.isEmpty() || small.isEmpty()) {
            return Set.of();
        }
        try {
            Map<Digest, List<EvidenceFile>> byText =
                    new HashMap<>(small.stream().collect(Collectors.groupingBy(file -> text(file.peek()))));
            Set<EvidenceFile> saved = new HashSet<>();
            Lines.split(
                    list.get(),
                    Integer.MAX_VALUE,
                    lines -> lines.stream()
                            .filter(line -> line.size() <= Limits.SMALL_FILE_BYTES)
                            .forEach(line -> Optional.ofNullable(byText.remove(text(line)))
                                    .ifPresent(saved::addAll)));
            return saved;
        } catch (UnreadableException e) {
            // They keep their role, and its reader reports the damage.
            return Set.of();
        }
    }

    /** Without white space, since an editor may have indented the copy. */
    private static Digest text(Bytes line) {
        return Digest.of(ByteOrderMark.strip(new String(line.head(Limits.SMALL_FILE_BYTES), UTF_8))
                .replaceAll("\\s+", "")
                .getBytes(UTF_8));
    }
}
