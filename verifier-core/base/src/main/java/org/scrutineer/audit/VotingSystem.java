package org.scrutineer.audit;

import java.util.List;
import java.util.Optional;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Encrypted;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Keyring;

/** One voting system: how to recognise its files, and what is checked in them. */
public interface VotingSystem extends Evidence.Policy {
    /** Such as {@code ivxv}. */
    String id();

    /** Every check that an election of this system can have, in order. */
    List<Check> checks();

    /** The election that the files belong to, if any of them is of this system. */
    Optional<Election> recognise(Evidence evidence);

    /** Whether that system's files can be part of an election of this one. If not, a package of both is refused. */
    default boolean contains(VotingSystem other) {
        return false;
    }

    /** The way to decrypt the file with the user's password, if it is an archive that this system has encrypted. */
    default Optional<Encrypted> encrypted(EvidenceFile file, Keyring keyring) {
        return Optional.empty();
    }

    /** Where the chain may be cut between an earlier report and this run. */
    default Joints joints() {
        return new Joints() {};
    }

    /** The hash by which the search finds a ballot, if the file is a voter's receipt or saved vote of this system. */
    default Optional<Digest> tracker(EvidenceFile file) {
        return Optional.empty();
    }

    /** Whether a receipt that lies among the election's files is itself checked. */
    default boolean checksReceipts() {
        return false;
    }

    /** Whether a file's name, or another text, tells who voted or when. */
    default boolean isPersonal(String text) {
        return false;
    }
}
