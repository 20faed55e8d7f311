package org.scrutineer.system.ivxv.export;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.scrutineer.evidence.Copies;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.evidence.Scratch;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.signed.Defect;
import org.scrutineer.signed.TrustRoot;

/** The trust root that the user names: certificates, a folder of them, their list, or a container that has both. */
final class UserTrust {
    private UserTrust() {}

    static TrustRoot load(List<Path> paths) {
        // A list names files that lie beside it.
        List<Path> whole = paths.stream()
                .map(path -> path.endsWith(TrustRoot.PROPERTIES) && Files.exists(path)
                        ? requireNonNull(path.toAbsolutePath().getParent())
                        : path)
                .toList();
        try (Scratch scratch = new Scratch()) {
            Evidence evidence = new Evidence(whole, Evidence.Policy.PLAIN, scratch, () -> {});
            if (!evidence.problems().isEmpty()) {
                throw evidence.problems().getFirst();
            }
            boolean listed =
                    evidence.files().stream().anyMatch(file -> file.name().equals(TrustRoot.PROPERTIES));
            Map<String, EvidenceFile> files = new HashMap<>();
            for (EvidenceFile file : evidence.files()) {
                if (file.size() <= Limits.SMALL_FILE_BYTES && !file.name().endsWith(".xml")) {
                    EvidenceFile first = files.putIfAbsent(listed ? file.name() : file.path(), file);
                    if (first != null && !first.hasSameBytesAs(file)) {
                        throw Copies.conflict(first, file, SignedInput.Kind.TRUST_ROOT.describe());
                    }
                }
            }
            Map<String, byte[]> contents = new HashMap<>();
            files.forEach((name, file) -> contents.put(name, file.smallContent()));
            return TrustRoot.of(contents);
        } catch (Defect e) {
            throw new UnreadableException(paths.getFirst().toString(), Message.of("export.bad-trust", e.reason()));
        }
    }
}
