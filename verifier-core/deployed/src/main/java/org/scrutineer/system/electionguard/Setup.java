package org.scrutineer.system.electionguard;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.math.Engine;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.math.Numbers;
import org.scrutineer.system.guard.Manifest;
import org.scrutineer.system.shared.RecordAdmission;

/**
 * What the later stages stand on. The election key is in the group, and the manifest has no flaw.
 *
 * @param guardians by id; empty unless all n are there and well formed
 */
record Setup(
        Audit audit,
        Dialect dialect,
        Formulas formulas,
        Engine<BigInteger> engine,
        Context context,
        ManifestFile manifest,
        Optional<Map<String, Guardian>> guardians) {
    ModularGroup group() {
        return dialect.group();
    }

    List<Manifest.Contest> contests() {
        return manifest.manifest().contests();
    }

    RecordAdmission<BigInteger> admission() {
        return new RecordAdmission<>(audit, dialect, engine);
    }

    /** T = G^t, for a t from 0 that is far below the order. */
    boolean isCount(Counts.Plaintext plaintext) {
        return Numbers.asCount(plaintext.count()).isPresent()
                && group().power(formulas.messageBase(), plaintext.count()).equals(plaintext.element());
    }
}
