package org.scrutineer.evidence;

import java.util.List;
import java.util.Optional;
import org.scrutineer.evidence.Writes.Write;
import org.scrutineer.model.Message;

/** What gunzip writes of an entry that is hidden, or that was unpacked under its second name. Nothing has looked at that. */
final class UnseenGunzip {
    private UnseenGunzip() {}

    /** Refuses a hidden gzip file whose content, at this path, gunzip would take again or a person might unpack. */
    static void requireNoArchiveInSight(EvidenceFile gzip, String path) {
        String name = EntryNames.folded(path.substring(path.lastIndexOf('/') + 1));
        if (Gzip.isTakenByName(name) || (!Litter.isHidden(path) && Packing.mayBeArchive(name))) {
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
        List<String> own = Gzip.names(entry);
        return names.stream()
                .map(name -> {
                    String path = secondName.substring(0, folderEnd) + name;
                    // Under one of its own names the content was looked at, and only its folder is new.
                    return own.contains(name)
                            ? new Write(
                                    entry,
                                    entry.path() + "/" + name,
                                    path,
                                    Optional.empty(),
                                    true,
                                    Decoding.ofText(path))
                            : new Write(archive, entry.path(), path, Optional.empty(), false, Decoding.ofText(path));
                })
                .toList();
    }

    private static UnreadableException further(EvidenceFile gzip) {
        return gzip.unreadable(Message.of("evidence.gzip.further"));
    }
}
