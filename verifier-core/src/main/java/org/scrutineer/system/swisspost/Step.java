package org.scrutineer.system.swisspost;

import java.math.BigInteger;
import java.util.Optional;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.system.shared.Rows;

/** The payload of one step, with its shuffled ciphertexts read. There are at least two of them. */
record Step(Payload payload, Part json, Rows<BigInteger> output) {
    static Step read(Payload payload, Lists lists) {
        Part json = Part.of(payload.file());
        Part list = json.get("verifiableShuffle").get("shuffledCiphertexts");
        Optional<JsonTree> first = list.firstEntry();
        lists.insist(first.isPresent(), list.place(), list);
        Rows<BigInteger> output = lists.ciphertexts(list, lists.width(list, first.orElseThrow()));
        lists.insist(output.size() >= 2, list.place(), list);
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

    Part decryption() {
        return json.get(isLast() ? Payload.FINAL : Payload.PARTIAL);
    }

    /** For each output, its plaintext if this is the last step, and otherwise a ciphertext under the remaining keys. */
    Rows<BigInteger> results(Lists lists) {
        Part list = decryption().get(isLast() ? "decryptedVotes" : "ciphertexts");
        Rows<BigInteger> results = isLast()
                ? lists.rows(list, width(), (decoder, vote) -> decoder.elements(vote.get("message")))
                : lists.ciphertexts(list, width());
        lists.insist(results.size() == output.size(), list.place(), list);
        return results;
    }
}
