package org.scrutineer.evidence;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.scrutineer.evidence.Writes.Write;
import org.scrutineer.model.Message;

/**
 * What gunzip writes of an archive's entry under a name by which it was not opened: any name of a hidden entry, and the other
 * names of a visible one. That must be the content of a gzip file, must be no work for gunzip in turn, and must stay behind a
 * dot if nothing has looked at it.
 */
final class UnseenGunzip {
    private final EvidenceFile entry;
    private final EvidenceFile archive;
    private final Optional<EvidenceFile> content;
    private final Census census;

    /** {@code content} is what the entry gunzips to, if it was opened. */
    UnseenGunzip(EvidenceFile entry, Optional<EvidenceFile> content, Census census) {
        this.entry = entry;
        this.archive = entry.archive().orElseThrow();
        this.content = content;
        this.census = census;
    }

    /** Throws if the entry breaks the rule. */
    List<Write> writes(boolean isHidden) {
        List<String> paths = new ArrayList<>(entry.otherPaths());
        if (isHidden) {
            paths.addFirst(entry.nameInArchive());
        }
        if (paths.isEmpty()) {
            return List.of();
        }
        if (!Gzip.isOne(entry)) {
            allow(paths.stream().noneMatch(path -> Gzip.isTaken(path, entry.head(4))));
            return List.of();
        }
        return paths.stream().flatMap(this::writesUnder).toList();
    }

    private Stream<Write> writesUnder(String path) {
        String folder = path.substring(0, path.lastIndexOf('/') + 1);
        List<String> seen = content.isPresent() ? namesUnder(entry.name()) : List.of();
        return namesUnder(path.substring(folder.length())).stream().map(name -> {
            String written = folder + name;
            census.count(entry.path(), written);
            allow(EntryNames.staysInside(name));
            content.filter(file -> file.equals(entry) || !seen.contains(name))
                    .ifPresent(file -> file.addGunzippedPath(file.equals(entry) ? written : name));
            if (seen.contains(name)) {
                // Only its folder is new.
                return new Write(entry, entry.path() + "/" + name, written, content, true, Decoding.inZip(written));
            }
            allow(!Gzip.isTakenByName(name) && (content.isPresent() || Litter.hasDot(written)));
            return new Write(archive, entry.path(), written, content, false, Decoding.inZip(written));
        });
    }

    private List<String> namesUnder(String own) {
        return Stream.concat(Gzip.names(entry, own).stream(), Gzip.literalName(entry).stream())
                .toList();
    }

    private void allow(boolean holds) {
        if (!holds) {
            throw entry.unreadable(Message.of("evidence.gzip.further"));
        }
    }
}
