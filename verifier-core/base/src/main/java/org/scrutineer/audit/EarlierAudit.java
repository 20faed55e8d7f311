package org.scrutineer.audit;

import java.util.List;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;

/** A file that the user relies on: a report, bare or in a signed container. */
public interface EarlierAudit {
    EvidenceFile file();

    SavedReport report();

    boolean isSigned();

    /** The SHA-256 of the file, and of each file in its container. */
    List<Digest> digests();

    /**
     * Verifies the container of a signed report, and ends {@link RelyCheck#SIGNATURE} and {@link RelyCheck#AUTHORITIES}.
     *
     * @param evidence the package, whose trust root can serve if the user gave none for the auditors
     * @return the signers, if all of their signatures are established; else none, and a finding says why
     */
    List<SignerPins.Person> verifySigners(Audit audit, Auditors auditors, VotingSystem system, Evidence evidence);
}
