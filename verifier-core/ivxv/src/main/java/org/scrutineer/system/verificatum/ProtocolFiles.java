package org.scrutineer.system.verificatum;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;

/** The protocol files of a package, and which of them serve a proof directory. */
public final class ProtocolFiles {
    private static final Pattern USUAL_NAME = Pattern.compile("(?i)prot(Info)?\\.xml");
    private static final Pattern SECRET_NAME = Pattern.compile("(?i).*privInfo.*\\.xml");
    private static final Pattern SECRET_START = Pattern.compile("(?s)(\\s++|<\\?.*?\\?>|<!--.*?-->)*+<private[\\s/>]");

    /** Room for the notice that Verificatum writes before the root element. */
    private static final int SECRET_START_BYTES = 2048;

    private static final Pattern SID = Pattern.compile("<sid>([A-Za-z0-9]+)</sid>");

    /** Without the stubs, unless nothing else is there. */
    private final List<EvidenceFile> files;

    private final Map<EvidenceFile, String> sids = new HashMap<>();
    private final Map<EvidenceFile, Optional<Protocol>> readings = new HashMap<>();
    private final Map<String, List<EvidenceFile>> within = new HashMap<>();
    private final Map<String, List<EvidenceFile>> below = new HashMap<>();
    private boolean registered;

    ProtocolFiles(List<EvidenceFile> all) {
        List<EvidenceFile> found = all.stream()
                .filter(file -> USUAL_NAME.matcher(file.name()).matches() || looksLikeOne(file))
                .toList();
        Set<EvidenceFile> notStubs = new LinkedHashSet<>(found);
        for (EvidenceFile file : found) {
            try {
                ProtocolXml xml = ProtocolXml.read(file);
                sids.put(file, xml.get("sid"));
                if (!xml.isWhole()) {
                    notStubs.remove(file);
                }
            } catch (UnreadableException e) {
                // The damage is reported when a session needs the file.
                Matcher sid = SID.matcher(file.headText(Limits.HEAD_BYTES));
                sids.put(file, sid.find() ? sid.group(1) : "");
            }
        }
        this.files = notStubs.isEmpty() ? found : List.copyOf(notStubs);
        for (EvidenceFile file : files) {
            within.computeIfAbsent(file.folder(), first -> new ArrayList<>()).add(file);
            upwards(file.folder())
                    .forEach(folder -> below.computeIfAbsent(folder, first -> new ArrayList<>())
                            .add(file));
        }
    }

    /** A mix server's private file. It holds secret keys, so it is told by its name and its root element, and gets no role. */
    static boolean isSecret(EvidenceFile file) {
        return SECRET_NAME.matcher(file.name()).matches()
                && SECRET_START.matcher(file.headText(SECRET_START_BYTES)).lookingAt();
    }

    private static boolean looksLikeOne(EvidenceFile file) {
        if (file.size() > Limits.SMALL_FILE_BYTES) {
            return false;
        }
        String head = file.headText(Limits.HEAD_BYTES);
        return head.stripLeading().startsWith("<") && head.contains("<protocol") && head.contains("<sid>");
    }

    boolean isEmpty() {
        return files.isEmpty();
    }

    boolean haveSid(String sid) {
        return sids.containsValue(sid);
    }

    /** Gives each file its role, once. Every one of them serves some session. */
    void register(Audit audit, Message role) {
        if (!registered) {
            files.forEach(file -> audit.facts().role(file, role));
            registered = true;
        }
    }

    /** Empty if the file is unreadable. */
    Optional<Protocol> reading(EvidenceFile file) {
        return readings.computeIfAbsent(file, first -> {
            try {
                return Optional.of(Protocol.of(file, ProtocolXml.read(file)));
            } catch (UnreadableException e) {
                return Optional.empty();
            }
        });
    }

    /**
     * For each folder, the files that must all agree on its protocol: the nearest ones, any other with their session id,
     * and any that is nearest to no folder. The threshold is not hashed, so one file must never hide another. Each list is
     * {@link #abridged}.
     */
    List<List<EvidenceFile>> serving(List<String> folders) {
        List<String> anchors = folders.stream().map(this::anchor).toList();
        Set<EvidenceFile> used = anchors.stream()
                .distinct()
                .map(this::nearest)
                .flatMap(List::stream)
                .collect(Collectors.toSet());
        Set<String> usedSids = used.stream().map(sids::get).collect(Collectors.toSet());
        List<EvidenceFile> foreign = abridged(files.stream().filter(file -> !usedSids.contains(sids.get(file))));
        Map<String, List<EvidenceFile>> unused = bySid(files.stream().filter(file -> !used.contains(file)));
        Map<String, Map<String, List<EvidenceFile>>> inFolder = new HashMap<>();
        within.forEach((folder, own) -> inFolder.put(folder, bySid(own.stream())));

        Function<String, List<EvidenceFile>> serving = anchor -> {
            List<EvidenceFile> nearest = abridged(nearest(anchor).stream());
            List<EvidenceFile> all = new ArrayList<>(nearest);
            for (EvidenceFile file : nearest) {
                String sid = sids.get(file);
                all.addAll(unused.getOrDefault(sid, List.of()));
                upwards(anchor)
                        .forEach(folder -> all.addAll(
                                inFolder.getOrDefault(folder, Map.of()).getOrDefault(sid, List.of())));
            }
            all.addAll(foreign);
            return abridged(all.stream());
        };
        Map<String, List<EvidenceFile>> byAnchor = new HashMap<>();
        return anchors.stream()
                .map(anchor -> byAnchor.computeIfAbsent(anchor, serving))
                .toList();
    }

    /** The first file, and the first that reads otherwise: that is enough to tell whether they all agree. */
    private List<EvidenceFile> abridged(Stream<EvidenceFile> all) {
        Map<Optional<Protocol>, EvidenceFile> firsts = new LinkedHashMap<>();
        all.forEach(file -> firsts.putIfAbsent(reading(file), file));
        return firsts.values().stream().limit(2).toList();
    }

    private Map<String, List<EvidenceFile>> bySid(Stream<EvidenceFile> all) {
        return all.collect(Collectors.groupingBy(
                file -> requireNonNull(sids.get(file)),
                Collectors.collectingAndThen(Collectors.toList(), same -> abridged(same.stream()))));
    }

    /** The deepest folder, from this one upwards, that has a protocol file in it or below it. */
    private String anchor(String folder) {
        return upwards(folder).filter(below::containsKey).findFirst().orElse("");
    }

    /** The files in the anchor, or else those below it. */
    private List<EvidenceFile> nearest(String anchor) {
        return within.getOrDefault(anchor, below.getOrDefault(anchor, List.of()));
    }

    /** The folder and each above it, up to the package's top. */
    private static Stream<String> upwards(String folder) {
        return IntStream.iterate(folder.length(), end -> end >= 0, end -> end - 1)
                .filter(end -> end == 0 || folder.charAt(end - 1) == '/')
                .mapToObj(end -> folder.substring(0, end));
    }
}
