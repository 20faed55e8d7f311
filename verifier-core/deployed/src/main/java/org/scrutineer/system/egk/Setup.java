package org.scrutineer.system.egk;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import org.scrutineer.audit.Audit;
import org.scrutineer.evidence.Digest;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.Engine;
import org.scrutineer.math.Group;
import org.scrutineer.math.Numbers;
import org.scrutineer.proof.sigma.ChallengeProof;
import org.scrutineer.proof.sigma.ChaumPedersen;
import org.scrutineer.proof.sigma.Disjunction;
import org.scrutineer.proof.sigma.Reply;
import org.scrutineer.system.guard.Manifest;
import org.scrutineer.system.shared.RecordAdmission;

/**
 * What the later stages stand on.
 *
 * @param parameterHash H_P
 * @param id H_E, which every other file calls {@code election_id}
 * @param key K, which is the base of the messages too
 */
record Setup<E>(
        Audit audit,
        Hashes<E> hashes,
        Engine<E> engine,
        Manifest manifest,
        Config config,
        Digest parameterHash,
        Digest id,
        E key) {

    Group<E> group() {
        return engine.group();
    }

    RecordAdmission<E> admission() {
        return new RecordAdmission<>(audit, hashes.suite(), engine);
    }

    /** H(H_E; domain, …) */
    Hashes<E>.Input hash(int domain) {
        return hashes.keyed(id, domain);
    }

    /** K^m */
    E message(BigInteger m) {
        return group().power(key, m);
    }

    /** T = K^t, for a t from 0 that is far below the order. */
    boolean isCount(Counts.Opening<E> opening) {
        return Numbers.asCount(opening.count()).isPresent()
                && message(opening.count()).equals(opening.element());
    }

    /** The proof that the ciphertext holds K^m for some m from 0 to one less than there are replies. */
    ChallengeProof<E> rangeProof(Cipher<E> cipher, List<Reply> replies) {
        List<ChaumPedersen<E>> claims = IntStream.range(0, replies.size())
                .mapToObj(m -> ChaumPedersen.encrypts(group().generator(), key, cipher, key, m))
                .toList();
        return Disjunction.proof(
                claims,
                replies,
                group().order(),
                commitments -> hash(0x21)
                        .element(key)
                        .elements(cipher.parts())
                        .elements(commitments)
                        .scalar());
    }

    /** The proof that the ciphertext decrypts to this element. */
    ChallengeProof<E> decryptionProof(Cipher<E> cipher, E plaintext, Reply reply) {
        E factor = group().multiply(cipher.beta(), group().inverse(plaintext));
        return ChaumPedersen.decrypts(group().generator(), key, cipher.alpha(), factor)
                .proof(
                        reply,
                        commitments -> hash(0x30)
                                .element(key)
                                .elements(cipher.parts())
                                .elements(commitments)
                                .element(factor)
                                .scalar());
    }
}
