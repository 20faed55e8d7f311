package org.scrutineer.system.electionguard;

import java.math.BigInteger;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.proof.sigma.Reply;
import org.scrutineer.system.shared.Decoder;

/** A Chaum–Pedersen proof as a record has it: both commitments, the challenge and the response. */
record Transcript(BigInteger a, BigInteger b, Reply reply) {
    static Transcript read(JsonTree json, Decoder<BigInteger> decoder) {
        return new Transcript(decoder.element(json.get("pad")), decoder.element(json.get("data")), decoder.reply(json));
    }
}
