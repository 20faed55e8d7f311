package org.scrutineer.audit;

import java.util.List;
import java.util.function.Predicate;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;

/** A file that the user relies on: a report, bare or in a signed container. */
public interface EarlierAudit {
    EvidenceFile file();

    SavedReport report();

    boolean isSigned();

    /**
     * Verifies the container of a signed report, and ends {@link RelyCheck#SIGNATURE} and {@link RelyCheck#AUTHORITIES}.
     *
     * @param evidence the package, whose trust root serves unless the user gave one
     * @param needsNoAuthority whether the user has named this signer by the certificate's hash
     * @param trustConfirms whether the authorities of {@code --trust} count, and not only the state's
     * @return the signers, if all of their signatures are established; else none, and a finding says why
     */
    List<SignerPins.Person> verifySigners(
            Audit audit, Evidence evidence, Predicate<SignerPins.Person> needsNoAuthority, boolean trustConfirms);
}
