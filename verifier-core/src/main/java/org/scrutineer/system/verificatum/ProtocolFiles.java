package org.scrutineer.system.verificatum;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.evidence.UnreadableException;

/** The protocol files of a package, and which of them serves a proof directory. */
public final class ProtocolFiles {
    private static final Pattern USUAL_NAME = Pattern.compile("(?i)prot(Info)?\\.xml");
    private static final Pattern SECRET_NAME = Pattern.compile("(?i).*privInfo.*\\.xml");
    private static final Pattern SID = Pattern.compile("<sid>([A-Za-z0-9]+)</sid>");

    private final List<EvidenceFile> files;

    ProtocolFiles(List<EvidenceFile> all) {
        this.files = all.stream()
                .filter(file -> USUAL_NAME.matcher(file.name()).matches() || looksLikeOne(file))
                .toList();
    }

    /** A mix server's private file. It holds secret keys, so it is told by its name and never opened. */
    public static boolean isSecret(EvidenceFile file) {
        return SECRET_NAME.matcher(file.name()).matches();
    }

    private static boolean looksLikeOne(EvidenceFile file) {
        if (isSecret(file) || file.size() > Limits.SMALL_FILE_BYTES) {
            return false;
        }
        String head = new String(file.head(Limits.HEAD_BYTES), UTF_8).replace("\ufeff", "");
        return head.stripLeading().startsWith("<") && head.contains("<protocol>") && head.contains("<sid>");
    }

    boolean isEmpty() {
        return files.isEmpty();
    }

    /** Whether any of the files has this session id, also if the rest of it is garbled. */
    boolean haveSid(String sid) {
        return files.stream().anyMatch(file -> {
            try {
                return ProtocolXml.read(file).get("sid").equals(sid);
            } catch (UnreadableException e) {
                Matcher found = SID.matcher(new String(file.head(Limits.HEAD_BYTES), UTF_8));
                return found.find() && found.group(1).equals(sid);
            }
        });
    }

    /** The files whose folder has the longest path in common with this one, and of those the least deep. */
    List<EvidenceFile> nearest(String folder) {
        Comparator<EvidenceFile> nearness = Comparator.<EvidenceFile>comparingInt(file -> shared(file.folder(), folder))
                .thenComparing(file -> folder.startsWith(file.folder()));
        return files.stream()
                .max(nearness)
                .map(best -> files.stream()
                        .filter(file -> nearness.compare(file, best) == 0)
                        .toList())
                .orElse(List.of());
    }

    /** Drops the stubs among the candidates, unless nothing else is there. */
    static List<EvidenceFile> withoutStubs(List<EvidenceFile> candidates) {
        List<EvidenceFile> whole = candidates.stream()
                .filter(file -> ProtocolXml.read(file).isWhole())
                .toList();
        return whole.isEmpty() ? candidates : whole;
    }

    private static int shared(String a, String b) {
        int mismatch = Arrays.mismatch(a.toCharArray(), b.toCharArray());
        return mismatch < 0 ? a.length() : a.lastIndexOf('/', mismatch - 1) + 1;
    }
}
