package org.scrutineer.system.electionguard;

import java.math.BigInteger;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.EvidenceFile;

/**
 * What {@code context.json} states.
 *
 * @param guardians n
 * @param quorum k
 * @param key K, which is not yet known to be in the group
 * @param manifestHash H_M
 * @param commitmentHash H_C
 * @param baseHash Q
 * @param extendedHash Q′, which every challenge of a ballot or a decryption covers
 */
record Context(
        Place place,
        int guardians,
        int quorum,
        BigInteger key,
        BigInteger manifestHash,
        BigInteger commitmentHash,
        BigInteger baseHash,
        BigInteger extendedHash) {
    static final String KEY = "elgamal_public_key";

    static Context read(EvidenceFile file) {
        JsonTree json = JsonTree.read(file);
        return new Context(
                Place.of(file),
                json.smallInteger("number_of_guardians"),
                json.smallInteger("quorum"),
                Dialect.parse(json.get(KEY)),
                Dialect.parse(json.get("manifest_hash")),
                Dialect.parse(json.get("commitment_hash")),
                Dialect.parse(json.get("crypto_base_hash")),
                Dialect.parse(json.get("crypto_extended_base_hash")));
    }
}
