package org.scrutineer.system.ivxv.files;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.scrutineer.audit.Audit;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EntryNames;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.signed.Anchor;
import org.scrutineer.signed.Defect;
import org.scrutineer.signed.TrustRoot;
import org.scrutineer.system.shared.TrustPaths;
import org.scrutineer.system.shared.TrustPaths.Found;

/**
 * Anchors from one path of {@code --trust}, and the files that give them.
 *
 * <p>A path means one thing: what its list names, or else its certificate files. To add any other file could trust a certificate that
 * was slipped into a container's unsigned parts, and to drop one could let the organiser leave out the ballots under it.
 *
 * @param isInside whether the files lie in the package, or one came with a report. A list in the package decides nothing about files outside it.
 */
record TrustPart(TrustRoot anchors, List<Found> files, boolean isInside) {
    private static final Pattern CERTIFICATE_NAME = Pattern.compile("(?is).*\\.(pem|crt|cert?|der)");
    private static final String PEM_START = "-----BEGIN CERTIFICATE-----";

    /** Throws unless the path gives an anchor, and in one way only. */
    static List<TrustPart> read(Path given, Predicate<Found> isInside, Scratch scratch) {
        List<TrustPart> parts = new ArrayList<>();
        if (Files.isRegularFile(given) && isListName(given.getFileName().toString())) {
            TrustPart named = of(TrustPaths.beside(given), false);
            parts.add(new TrustPart(
                    named.anchors(), named.files(), named.files().stream().anyMatch(isInside)));
        } else {
            TrustPaths.read(given, TrustPart::isListName, scratch).stream()
                    .collect(Collectors.partitioningBy(isInside))
                    .forEach((inside, files) -> parts.addAll(
                            files.stream().anyMatch(TrustPart::isList)
                                    ? listed(files, inside)
                                    : files.stream()
                                            .filter(found -> isCertificateFile(found) || isItself(found, given))
                                            .map(found -> of(List.of(found), inside))
                                            .toList()));
        }
        if (parts.stream().allMatch(part -> part.anchors().all().isEmpty())) {
            throw new UnreadableException(given.toString(), Message.of("export.trust.nothing"));
        }
        return parts;
    }

    /**
     * A report's author chooses what comes with it, so that may only take confirmation away. A list would also decide which of the
     * user's files count, and is refused.
     */
    TrustPart besideReports(Audit audit) {
        List<Found> brought = files.stream()
                .filter(found -> TrustPaths.cameWithReport(found.file(), audit))
                .toList();
        brought.stream().filter(TrustPart::isList).findFirst().ifPresent(list -> {
            throw new UnreadableException(list.shown(), Message.of("export.trust.with-report"));
        });
        return new TrustPart(anchors, files, isInside || !brought.isEmpty());
    }

    private static boolean isList(Found found) {
        return isListName(found.file().name());
    }

    /** A person would take any such file for the list. */
    private static boolean isListName(String name) {
        return EntryNames.folded(name).equals(TrustRoot.PROPERTIES);
    }

    private static boolean isCertificateFile(Found found) {
        return CERTIFICATE_NAME.matcher(found.file().name()).matches()
                || found.file().headText(2 * PEM_START.length()).startsWith(PEM_START);
    }

    private static boolean isItself(Found found, Path given) {
        return found.file().archive().isEmpty() && found.disk().equals(given);
    }

    /** All lists must give the same anchors, and a certificate file in a folder with no list may give no further one. */
    private static List<TrustPart> listed(List<Found> files, boolean isInside) {
        Map<String, List<Found>> byFolder = files.stream()
                .collect(
                        Collectors.groupingBy(found -> found.file().folder(), LinkedHashMap::new, Collectors.toList()));
        List<TrustPart> parts = new ArrayList<>();
        List<Found> others = new ArrayList<>();
        for (List<Found> folder : byFolder.values()) {
            if (folder.stream().anyMatch(TrustPart::isList)) {
                parts.add(of(folder, isInside));
            } else {
                others.addAll(folder);
            }
        }
        TrustPart first = parts.getFirst();
        Set<Anchor> listed = first.anchors().all();
        for (TrustPart part : parts) {
            if (!part.anchors().all().equals(listed)) {
                throw first.differsFrom(leader(part.files()));
            }
        }
        for (Found other : others) {
            if (isCertificateFile(other)
                    && !first.certificates()
                            .containsAll(of(List.of(other), isInside).certificates())) {
                throw first.differsFrom(other);
            }
        }
        return parts;
    }

    private Set<Digest> certificates() {
        return anchors.all().stream().map(Anchor::certificate).collect(Collectors.toSet());
    }

    private UnreadableException differsFrom(Found other) {
        return new UnreadableException(
                other.shown(),
                Message.of("export.trust.ambiguous", leader(files).shown()));
    }

    /** One file, or a list with the files beside it. */
    private static TrustPart of(List<Found> files, boolean isInside) {
        Map<String, byte[]> contents = new HashMap<>();
        for (Found found : files) {
            String name = isList(found) ? TrustRoot.PROPERTIES : found.file().name();
            byte[] earlier = contents.put(name, found.file().smallContent());
            if (earlier != null && !Arrays.equals(earlier, contents.get(name))) {
                throw new UnreadableException(
                        found.shown(),
                        Message.of("export.trust.ambiguous", leader(files).shown()));
            }
        }
        try {
            TrustRoot anchors = TrustRoot.partOf(contents);
            Predicate<Found> isUsed = found ->
                    isList(found) || anchors.files().contains(found.file().name());
            return new TrustPart(anchors, files.stream().filter(isUsed).toList(), isInside);
        } catch (Defect e) {
            throw new UnreadableException(leader(files).shown(), Message.of("export.bad-trust", e.reason()));
        }
    }

    /** The list, or the one file. */
    private static Found leader(List<Found> files) {
        return files.stream().filter(TrustPart::isList).findFirst().orElseGet(files::getFirst);
    }
}
