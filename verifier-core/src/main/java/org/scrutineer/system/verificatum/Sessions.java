package org.scrutineer.system.verificatum;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
            Map<EvidenceFile, Protocol> read = new LinkedHashMap<>();
            for (EvidenceFile file : protocols) {
                audit.dossier().role(file, role);
                audit.attempt(stage, () -> read.put(file, Protocol.of(file, ProtocolXml.read(file))));
            }
            List<EvidenceFile> files = List.copyOf(read.keySet());
            return Copies.merge(files, role, file -> requireNonNull(read.get(file)), Protocol::equals)
                    .filter(protocol -> whole)
                    .map(protocol -> new Session(directory, files.getFirst(), protocol));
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

    /** Whether the file is named as a result, yet is no session's result. */
    boolean isStrayResult(EvidenceFile file) {
        try {
            return Set.of(ProofDirectory.OUTPUT, ProofDirectory.PLAINTEXTS).contains(file.name())
                    && directories.stream()
                            .flatMap(directory -> directory.find(file.name()).stream())
                            .noneMatch(file::hasSameBytesAs);
        } catch (UnreadableException e) {
            return true;
        }
    }

    /** Exact copies of a session count once. */
    public List<Found> distinct() {
        List<Found> distinct = new ArrayList<>();
        Iterator<List<EvidenceFile>> serving = protocols
                .serving(directories.stream().map(ProofDirectory::folder).toList())
                .iterator();
        for (ProofDirectory directory : directories) {
            Found found = new Found(directory, serving.next());
            distinct.stream()
                    .filter(found::isCopyOf)
                    .findFirst()
                    .ifPresentOrElse(first -> first.copies.addAll(directory.files()), () -> distinct.add(found));
        }
        return distinct;
    }
}
