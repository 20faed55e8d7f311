package org.scrutineer.system.swisspost;

import java.math.BigInteger;
import org.scrutineer.system.shared.JsonPart;
import org.scrutineer.system.shared.Rows;

/** The payload of one step, with its shuffled ciphertexts read. There are at least two of them. */
record Step(Payload payload, JsonPart json, Rows<BigInteger> output) {
    static Step read(Payload payload, Lists lists) {
        JsonPart json = payload.json();
        JsonPart list = json.get("verifiableShuffle").get("shuffledCiphertexts");
        lists.insist(list.size() >= 2, list.place(), list, list.size(), "≥ 2");
        Rows<BigInteger> output =
                lists.ciphertexts(list, lists.width(list, list.firstEntry().orElseThrow()));
        return new Step(payload, json, output);
    }

    int number() {
        return payload.node();
    }

    boolean isLast() {
        return payload.kind() == Payload.Kind.FINAL;
    }

    /** δ. */
    int width() {
        return output.width() - 1;
    }

    JsonPart decryption() {
        return json.get(isLast() ? Payload.FINAL : Payload.PARTIAL);
    }

    /** For each output, its plaintext if this is the last step, and otherwise a ciphertext under the remaining keys. */
    Rows<BigInteger> results(Lists lists) {
        JsonPart list = lists.ofLength(decryption().get(isLast() ? "decryptedVotes" : "ciphertexts"), output.size());
        return isLast()
                ? lists.rows(list, width(), (decoder, vote) -> decoder.elements(vote.get("message")))
                : lists.ciphertexts(list, width());
    }
}
