package org.scrutineer.evidence;

import java.util.List;
import java.util.Optional;
import org.scrutineer.evidence.Writes.Write;
import org.scrutineer.model.Message;

/** What gunzip writes of an entry that is hidden, or that was unpacked under its second name. Nothing has looked at that. */
final class UnseenGunzip {
    private UnseenGunzip() {}

    /** Refuses a hidden gzip file whose content would show at this path as an archive. */
    static void requireNoArchiveInSight(EvidenceFile gzip, String path) {
        if (!Litter.isHidden(path) && (Gzip.isTakenByName(path) || Packing.isArchiveName(path))) {
            throw further(gzip);
        }
    }

    /** Refuses an entry that gunzip takes only under this name, and one that it could unpack twice. */
    static List<Write> underSecondName(EvidenceFile archive, EvidenceFile entry, String secondName) {
        if (!Gzip.isOne(entry)) {
            if (Gzip.isTakenByName(secondName) && Gzip.isTakenByStart(entry.head(4))) {
                throw entry.unreadable(Message.of("evidence.archive.misnamed"));
            }
            return List.of();
        }
        int folderEnd = secondName.lastIndexOf('/') + 1;
        List<String> names = Gzip.names(entry, secondName.substring(folderEnd));
        if (names.stream().anyMatch(Gzip::isTakenByName)) {
            throw further(entry);
        }
        return names.stream()
                .map(name -> secondName.substring(0, folderEnd) + name)
                .map(path -> new Write(archive, entry.path(), path, Optional.empty(), false, Decoding.ofText(path)))
                .toList();
    }

    private static UnreadableException further(EvidenceFile gzip) {
        return gzip.unreadable(Message.of("evidence.gzip.further"));
    }
}
