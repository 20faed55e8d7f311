package org.scrutineer;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Auditors;
import org.scrutineer.audit.EarlierAudit;
import org.scrutineer.audit.SavedReport;
import org.scrutineer.audit.SignerPins;
import org.scrutineer.audit.VotingSystem;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.system.ivxv.Ivxv;
import org.scrutineer.system.ivxv.container.SignedReport;
import org.scrutineer.system.ivxv.container.SingleContainer;

/** A saved report on disk: JSON, or a container around it. */
record ReportSource(EvidenceFile file, SavedReport report, Optional<SignedReport> container) implements EarlierAudit {
    /** Throws {@link org.scrutineer.evidence.UnreadableException} if it is neither. */
    static ReportSource open(Path path) {
        // No path within a package starts with a dot or a slash of its own, so this is none of those.
        EvidenceFile file =
                Evidence.file(path.startsWith(".") ? path : Path.of(".").resolve(path));
        Optional<SignedReport> container =
                Optional.of(file).filter(SingleContainer::looksLikeOne).map(SignedReport::new);
        Bytes json = container.map(SignedReport::json).orElseGet(file::content);
        return new ReportSource(file, ReportReader.read(file.path(), json), container);
    }

    @Override
    public List<Digest> digests() {
        return Stream.concat(Stream.of(file.sha256()), container.stream().flatMap(SignedReport::digests))
                .toList();
    }

    @Override
    public boolean isSigned() {
        return container.isPresent();
    }

    @Override
    public List<SignerPins.Person> verifySigners(
            Audit audit, Auditors auditors, VotingSystem system, Evidence evidence) {
        return container
                .orElseThrow()
                .verify(audit, auditors, Optional.of(evidence).filter(files -> system instanceof Ivxv));
    }
}
