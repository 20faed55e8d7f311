package org.scrutineer.evidence;

import java.util.Optional;

/**
 * Something in a package that has no role.
 *
 * @param path ends in a slash for a folder that stands for all that it holds
 * @param file empty for a link or a folder
 * @param archive the archive that holds it; empty on disk
 * @param isBehindDot whether a part of its path below the given one, or in its archive, begins with a dot
 */
public record Unchecked(
        String path, Kind kind, Optional<EvidenceFile> file, Optional<EvidenceFile> archive, boolean isBehindDot) {
    public Unchecked(String path, Kind kind, Optional<EvidenceFile> file, Optional<EvidenceFile> archive) {
        this(path, kind, file, archive, false);
    }

    public enum Kind {
        /** A file that was looked at for a role. */
        FILE,

        /** An archive that holds nothing with a role. */
        OPENED_ARCHIVE,

        /** A link that was not followed, a pipe or a device. */
        LINK,

        /** What a person does not see. */
        HIDDEN,

        /** A file of secret keys. */
        SECRET,

        /** Set aside by the user. */
        IGNORED,

        /** The records of an unpacked export. */
        RECORDS
    }

    /** Whether the file is hidden, and holds what an operating system puts there. */
    public boolean isLitter() {
        return kind == Kind.HIDDEN && file.filter(Litter::isByContent).isPresent();
    }

    /** Whether the item counts as hidden, but shows on some system, as {@code __MACOSX} does outside macOS. */
    public boolean mayShow() {
        return kind == Kind.HIDDEN
                && (!isBehindDot
                        || file.stream()
                                .flatMap(entry -> entry.otherPaths().stream())
                                .anyMatch(other -> !Litter.hasDot(other)));
    }

    /** Whether the file was not looked at for a role, but shows, if only once its folders are dropped, as by {@code tar --strip-components}. */
    public boolean mayShowByItself() {
        return (kind == Kind.HIDDEN || kind == Kind.SECRET)
                && file.filter(found -> !Litter.hasDot(found.name())).isPresent();
    }
}
