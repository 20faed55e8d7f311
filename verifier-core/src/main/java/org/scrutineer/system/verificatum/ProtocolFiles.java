package org.scrutineer.system.verificatum;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.evidence.UnreadableException;

/** The protocol files of a package, and which of them serve a proof directory. */
public final class ProtocolFiles {
    private static final Pattern USUAL_NAME = Pattern.compile("(?i)prot(Info)?\\.xml");
    private static final Pattern SECRET_NAME = Pattern.compile("(?i).*privInfo.*\\.xml");
    private static final Pattern SID = Pattern.compile("<sid>([A-Za-z0-9]+)</sid>");

    /** Without the stubs, unless nothing else is there. */
    private final List<EvidenceFile> files;

    private final Map<EvidenceFile, String> sids = new HashMap<>();

    ProtocolFiles(List<EvidenceFile> all) {
        List<EvidenceFile> found = all.stream()
                .filter(file -> USUAL_NAME.matcher(file.name()).matches() || looksLikeOne(file))
                .toList();
        List<EvidenceFile> notStubs = new ArrayList<>(found);
        for (EvidenceFile file : found) {
            try {
                ProtocolXml xml = ProtocolXml.read(file);
                sids.put(file, xml.get("sid"));
                if (!xml.isWhole()) {
                    notStubs.remove(file);
                }
            } catch (UnreadableException e) {
                // The damage is reported when a session needs the file.
                Matcher sid = SID.matcher(new String(file.head(Limits.HEAD_BYTES), UTF_8));
                sids.put(file, sid.find() ? sid.group(1) : "");
            }
        }
        this.files = notStubs.isEmpty() ? found : notStubs;
    }

    /** A mix server's private file. It holds secret keys, so it is told by its name and never opened. */
    public static boolean isSecret(EvidenceFile file) {
        return isSecret(file.name());
    }

    public static boolean isSecret(String name) {
        return SECRET_NAME.matcher(name).matches();
    }

    private static boolean looksLikeOne(EvidenceFile file) {
        if (isSecret(file) || file.size() > Limits.SMALL_FILE_BYTES) {
            return false;
        }
        String head = new String(file.head(Limits.HEAD_BYTES), UTF_8).replace("\ufeff", "");
        return head.stripLeading().startsWith("<") && head.contains("<protocol") && head.contains("<sid>");
    }

    boolean isEmpty() {
        return files.isEmpty();
    }

    boolean haveSid(String sid) {
        return sids.containsValue(sid);
    }

    /**
     * For each folder, the files that must all agree on its protocol: the nearest ones, any other with their session id,
     * and any that is nearest to no folder. The threshold is not hashed, so one file must never hide another.
     */
    List<List<EvidenceFile>> serving(List<String> folders) {
        List<List<EvidenceFile>> nearest = folders.stream().map(this::nearest).toList();
        Set<EvidenceFile> used = nearest.stream().flatMap(List::stream).collect(Collectors.toSet());
        Set<String> usedSids = used.stream().map(sids::get).collect(Collectors.toSet());
        return IntStream.range(0, folders.size())
                .mapToObj(i -> {
                    Set<String> own = nearest.get(i).stream().map(sids::get).collect(Collectors.toSet());
                    Stream<EvidenceFile> others = files.stream()
                            .filter(file -> !usedSids.contains(sids.get(file))
                                    || (own.contains(sids.get(file))
                                            && (!used.contains(file)
                                                    || folders.get(i).startsWith(file.folder()))));
                    return Stream.concat(nearest.get(i).stream(), others)
                            .distinct()
                            .toList();
                })
                .toList();
    }

    /** The files whose folder has the longest path in common with this one, and of those any that lie above it. */
    private List<EvidenceFile> nearest(String folder) {
        Comparator<EvidenceFile> nearness = Comparator.<EvidenceFile>comparingInt(file -> shared(file.folder(), folder))
                .thenComparing(file -> folder.startsWith(file.folder()));
        return files.stream()
                .max(nearness)
                .map(best -> files.stream()
                        .filter(file -> nearness.compare(file, best) == 0)
                        .toList())
                .orElse(List.of());
    }

    private static int shared(String a, String b) {
        int mismatch = Arrays.mismatch(a.toCharArray(), b.toCharArray());
        return mismatch < 0 ? a.length() : a.lastIndexOf('/', mismatch - 1) + 1;
    }
}
