package org.scrutineer.system.swisspost;

import org.scrutineer.encoding.KnownMembers;

/** The members of the tally component's payloads, which state the plaintexts and the decoded votes. */
final class TallyMembers {
    private static final KnownMembers CIPHERTEXT = KnownMembers.of("gamma", "phis");
    private static final KnownMembers ZERO =
            KnownMembers.of("c_A_0", "c_B_m", "c_d", "a_prime", "b_prime", "r_prime", "s_prime", "t_prime");
    private static final KnownMembers SINGLE_VALUE =
            KnownMembers.of("c_d", "c_delta", "c_Delta", "a_tilde", "b_tilde", "r_tilde", "s_tilde");
    private static final KnownMembers PRODUCT = KnownMembers.of("c_b")
            .and(KnownMembers.of("c_b").and(ZERO, "zeroArgument"), "hadamardArgument")
            .and(SINGLE_VALUE, "singleValueProductArgument");
    private static final KnownMembers ARGUMENT = KnownMembers.of("c_A", "c_B")
            .and(PRODUCT, "productArgument")
            .and(
                    KnownMembers.of("c_A_0", "c_B", "a", "r", "b", "s", "tau").and(CIPHERTEXT, "E"),
                    "multiExponentiationArgument");
    private static final KnownMembers SHUFFLE =
            KnownMembers.NONE.and(CIPHERTEXT, "shuffledCiphertexts").and(ARGUMENT, "shuffleArgument");
    private static final KnownMembers DECRYPTION = KnownMembers.NONE
            .and(KnownMembers.of("message"), "decryptedVotes")
            .and(KnownMembers.of("e", "z"), "decryptionProofs");

    private static final KnownMembers COMMON = KnownMembers.of("electionEventId", "ballotBoxId")
            .and(KnownMembers.of("p", "q", "g"), "encryptionGroup")
            .and(KnownMembers.of("signatureContents"), "signature");

    static final KnownMembers LAST_STEP =
            COMMON.and(SHUFFLE, "verifiableShuffle").and(DECRYPTION, Payload.FINAL);
    static final KnownMembers DECODED =
            COMMON.and(KnownMembers.NONE, "decryptedVotes", "decodedVotes", "decodedWriteIns");

    private TallyMembers() {}
}
