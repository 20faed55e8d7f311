package org.scrutineer.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.scrutineer.evidence.ArchiveMarks;
import org.scrutineer.evidence.Decoding;
import org.scrutineer.evidence.EmbeddedZip;
import org.scrutineer.evidence.EntryNames;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Packing;
import org.scrutineer.evidence.TarAsZip;
import org.scrutineer.evidence.TextTar;
import org.scrutineer.evidence.Unchecked;
import org.scrutineer.evidence.Unchecked.Kind;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;

/** The rule that an archive is a folder: nothing that a program could unpack, or follow as a link, is left unseen. */
final class UnopenedArchives {
    private final PackageFiles files;
    private final Evidence evidence;
    private final Audit audit;
    private final Set<EvidenceFile> opened;
    private final Originals inputs;
    private final List<EvidenceFile> documentsWithZips = new ArrayList<>();
    private final List<EvidenceFile> textsWithTarHeaders = new ArrayList<>();
    private @Nullable Predicate<String> guardedNames;

    UnopenedArchives(PackageFiles files, Audit audit) {
        this.files = files;
        this.evidence = files.evidence();
        this.audit = audit;
        this.inputs = new Originals(files.inputs());
        this.opened = Set.copyOf(evidence.archives());
    }

    /** Every file that a person sees was looked at for a role: none lies behind a link or in a closed archive. */
    void requireAllSeen() {
        for (Unchecked item : files.others()) {
            if (item.kind() == Kind.LINK) {
                audit.holdBack(item.path(), Message.of("evidence.passed-over"));
            } else if (item.kind() == Kind.FILE || item.kind() == Kind.SECRET || item.mayShow()) {
                // A file that only some operating systems hide gets no role, but as an archive it could hold a package.
                item.file().ifPresent(this::requireSeen);
            }
        }
    }

    private void requireSeen(EvidenceFile file) {
        try {
            if (file.damage().isPresent()) {
                throw file.damage().get();
            }
            if (file.isPartlySeen()) {
                audit.refuse(file.path(), Message.of("evidence.partly-seen"));
            } else if (!evidence.isKeptWhole(file) || inputs.of(file).isEmpty()) {
                requireNoArchive(file, Message.of("evidence.unopened"));
            }
        } catch (UnreadableException e) {
            if (file.archive().isPresent()) {
                audit.refuse(file.path(), e.reason());
            } else {
                audit.holdBack(file.path(), Message.of("evidence.not-seen", e.reason()));
            }
        }
    }

    /** No file with a role is an archive too. One that was kept whole is accounted for when it is hashed, and so is its copy. */
    void requireNoneAmongInputs() {
        for (EvidenceFile file : evidence.files()) {
            if (files.inputs().contains(file) && !evidence.isKeptWhole(file)) {
                boolean isChecked = files.original(file).isPresent();
                try {
                    requireNoArchive(file, Message.of(isChecked ? "evidence.also-archive" : "evidence.unopened"));
                } catch (UnreadableException e) {
                    if (!audit.findings().callsUnreadable(e.file())) {
                        audit.refuse(e.file(), e.reason());
                    }
                }
            }
        }
    }

    private void requireNoArchive(EvidenceFile file, Message otherwise) {
        switch (marksOn(file)) {
            case ARCHIVE -> audit.holdBack(file.path(), otherwise);
            case EMBEDDED_ZIP -> documentsWithZips.add(file);
            case TAR_IN_TEXT -> textsWithTarHeaders.add(file);
            case NONE -> {}
        }
    }

    private ArchiveMarks.Found marksOn(EvidenceFile file) {
        Optional<EvidenceFile> original = files.original(file).filter(checked -> !opened.contains(checked));
        if (original.isEmpty()) {
            return ArchiveMarks.onUnchecked(file);
        }
        // Before the checks, and after a fault, a file that is expected to be checked may have had no reader.
        return audit.facts()
                .readings()
                .of(original.get())
                .map(form -> ArchiveMarks.onChecked(file, form))
                .orElse(ArchiveMarks.Found.NONE);
    }

    /** A ZIP inside a document is not opened, so it may name no evidence, nothing like the result, and no link on disk. */
    void requireHarmlessDocuments() {
        documentsWithZips.stream()
                .filter(document -> !EmbeddedZip.isHarmless(document, guardedNames()))
                .forEach(document -> audit.holdBack(document.path(), Message.of("evidence.unopened")));
    }

    /** Nor may what a ZIP program writes of a tar archive, unless it comes from a ZIP in it that was opened. */
    void requireHarmlessTars(boolean mayAnyNamePassForResult) {
        for (TarAsZip tar : evidence.writes().tarsAsZips()) {
            try {
                tar.forEachName(name -> {
                    if (mayAnyNamePassForResult
                            || Packing.isArchiveName(EntryNames.folded(name))
                            || EntryNames.isShortAlias(name)
                            || Decoding.isDoubtful(name)
                            || guardedNames().test(name)) {
                        throw new UnreadableException(tar.path(), Message.of("evidence.tar.also-zip"));
                    }
                });
            } catch (UnreadableException e) {
                audit.refuse(tar.path(), e.reason());
            }
        }
    }

    private Predicate<String> guardedNames() {
        if (guardedNames == null) {
            Set<String> spellings = files.useful().stream()
                    .flatMap(EvidenceFile::names)
                    .flatMap(name -> EntryNames.keysOfGuarded(name).stream())
                    .collect(Collectors.toSet());
            guardedNames = name -> evidence.isLinkName(name)
                    || audit.facts().subject().namedLike(name).isPresent()
                    || EntryNames.keysOfWritten(name).stream().anyMatch(spellings::contains);
        }
        return guardedNames;
    }

    /**
     * A voter can make a checked text a tar archive, but cannot choose the names in it. So such a text is let through if it
     * names no evidence, and no other name could do harm.
     */
    void requireHarmlessTexts(boolean mayAnyNamePassForResult) {
        if (textsWithTarHeaders.isEmpty()) {
            return;
        }
        boolean mayAnyNameHarm = mayAnyNamePassForResult
                || evidence.hasLinks()
                || !Evidence.withTheirArchives(audit.facts().subject().files()).stream()
                        .flatMap(EvidenceFile::names)
                        .allMatch(TextTar::canGuard);
        TextTar guard = new TextTar(files.useful().stream().flatMap(EvidenceFile::names));
        textsWithTarHeaders.stream()
                .filter(text -> mayAnyNameHarm || guard.mayBeNamedIn(text))
                .forEach(text -> audit.holdBack(text.path(), Message.of("evidence.also-archive")));
    }
}
