package org.scrutineer.system.verificatum;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.scrutineer.audit.Audit;
import org.scrutineer.evidence.Copies;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;

/** The sessions that a package holds, each with the protocol files that may serve it. */
public final class Sessions {
    private final ProtocolFiles protocols;
    private final List<ProofDirectory> directories;

    /** One proof directory, and the files among which its protocol is. */
    public static final class Found {
        private final ProofDirectory directory;
        private final List<EvidenceFile> protocols;
        private final List<EvidenceFile> copies = new ArrayList<>();

        private Found(ProofDirectory directory, List<EvidenceFile> protocols) {
            this.directory = directory;
            this.protocols = protocols;
        }

        /** Any of its files, to name it by. */
        public EvidenceFile anyFile() {
            return directory.files().iterator().next();
        }

        /** Reads its settings. Empty if files are missing, which is reported under {@code stage}. */
        public Optional<Session> open(Audit audit, Stage stage) {
            Message role = Message.of("verificatum.role.protocol");
            copies.forEach(file -> audit.dossier().role(file, Message.of("verificatum.role.copy")));
            boolean whole = directory.claim(audit, stage, "setting", List.of("version", "type", "auxsid", "width"));
            directory.requireUnambiguous();
            if (protocols.isEmpty()) {
                audit.missing(stage, Message.of("verificatum.missing.protocol"), Message.of("verificatum.holder"));
                return Optional.empty();
            }
            List<EvidenceFile> files = ProtocolFiles.withoutStubs(protocols);
            files.forEach(file -> audit.dossier().role(file, role));
            Protocol protocol = Copies.merge(
                            files, role, file -> Protocol.of(file, ProtocolXml.read(file)), Protocol::equals)
                    .orElseThrow();
            return whole ? Optional.of(new Session(directory, files.getFirst(), protocol)) : Optional.empty();
        }

        private boolean isCopyOf(Found other) {
            try {
                return directory.isCopyOf(other.directory) && digests(protocols).equals(digests(other.protocols));
            } catch (UnreadableException e) {
                return false;
            }
        }

        private static Set<Digest> digests(List<EvidenceFile> files) {
            return files.stream().map(EvidenceFile::sha256).collect(Collectors.toSet());
        }
    }

    public Sessions(List<EvidenceFile> files) {
        this.protocols = new ProtocolFiles(files);
        this.directories = ProofDirectory.find(files);
    }

    /** Whether there is neither a proof directory nor a protocol file. */
    boolean isEmpty() {
        return protocols.isEmpty() && directories.isEmpty();
    }

    public boolean haveSid(String sid) {
        return protocols.haveSid(sid);
    }

    /** Exact copies of a session count once. */
    public List<Found> distinct() {
        List<Found> distinct = new ArrayList<>();
        for (ProofDirectory directory : directories) {
            Found found = new Found(directory, protocols.nearest(directory.folder()));
            distinct.stream()
                    .filter(found::isCopyOf)
                    .findFirst()
                    .ifPresentOrElse(first -> first.copies.addAll(directory.files()), () -> distinct.add(found));
        }
        return distinct;
    }
}
