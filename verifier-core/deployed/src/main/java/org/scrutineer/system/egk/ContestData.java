package org.scrutineer.system.egk;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Digest;
import org.scrutineer.proof.sigma.ChallengeProof;
import org.scrutineer.proof.sigma.ChaumPedersen;
import org.scrutineer.proof.sigma.Reply;
import org.scrutineer.system.shared.Decoder;

/**
 * A contest's write-ins, overvotes and status, under hashed ElGamal.
 *
 * @param c1 in upper-case hex, as it is hashed in the proof
 */
record ContestData<E>(E c0, String c1, Digest c2, int length) {
    /** What the data is said to hold, with the shared secret β = c0^x and its proof. */
    record Opening<E>(ContestData<E> sealed, E beta, Reply reply, Content content) {
        static <E> Opening<E> read(JsonTree json, Decoder<E> decoder) {
            JsonTree content = json.get("contest_data");
            return new Opening<>(
                    ContestData.read(json.get("encrypted_contest_data"), decoder),
                    decoder.element(json.get("beta")),
                    decoder.reply(json.get("proof")),
                    new Content(
                            content.each("over_votes", JsonTree::smallInteger),
                            content.each("write_ins", JsonTree::string),
                            content.string("status")));
        }

        ChallengeProof<E> proof(Setup<E> setup) {
            return ChaumPedersen.decrypts(setup.group().generator(), setup.key(), sealed.c0, beta)
                    .proof(
                            reply,
                            commitments -> setup.hash(0x31)
                                    .element(setup.key())
                                    .element(sealed.c0)
                                    .text(sealed.c1)
                                    .hash(sealed.c2)
                                    .elements(commitments)
                                    .element(beta)
                                    .scalar());
        }

        /** Whether the data, opened with β, is authentic and says what is published. */
        boolean isTrue(Setup<E> setup, String contest) {
            byte[] text = HexFormat.of().parseHex(sealed.c1);
            if (sealed.length < 0 || sealed.length > text.length) {
                return false;
            }
            Digest secret = setup.hash(0x22)
                    .element(setup.key())
                    .element(sealed.c0)
                    .element(beta)
                    .digest();
            IntFunction<Digest> keys = i -> setup.hashes()
                    .keyed(secret)
                    .number(i)
                    .text("share_enc_keys")
                    .octet(0)
                    .text("contest_data")
                    .text(contest)
                    .number(Byte.SIZE * sealed.length)
                    .digest();
            Digest tag = setup.hashes()
                    .keyed(keys.apply(0))
                    .element(sealed.c0)
                    .bytes(text)
                    .digest();
            for (int start = 0; start < sealed.length; start += Suite.SCALAR_BYTES) {
                byte[] key = keys.apply(1 + start / Suite.SCALAR_BYTES).bytes();
                for (int i = 0; i < key.length && start + i < sealed.length; i++) {
                    text[start + i] ^= key[i];
                }
            }
            byte[] claimed = content.encode();
            return tag.equals(sealed.c2)
                    && claimed.length <= sealed.length
                    && Arrays.equals(Arrays.copyOf(text, sealed.length), Arrays.copyOf(claimed, sealed.length));
        }
    }

    record Content(List<Integer> overVotes, List<String> writeIns, String status) {
        /** With numbers in unsigned LEB128. Zeros fill the rest of the plaintext. */
        byte[] encode() {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            number(out, overVotes.size());
            overVotes.forEach(vote -> number(out, vote));
            number(out, writeIns.size());
            Stream.concat(writeIns.stream(), Stream.of(status))
                    .map(text -> text.getBytes(UTF_8))
                    .forEach(bytes -> {
                        number(out, bytes.length);
                        out.writeBytes(bytes);
                    });
            return out.toByteArray();
        }

        private static void number(ByteArrayOutputStream out, int value) {
            int rest = value;
            while (rest >>> 7 != 0) {
                out.write(rest | 0x80);
                rest >>>= 7;
            }
            out.write(rest);
        }
    }

    List<Object> parts() {
        return List.of(c0, c1, c2, length);
    }

    static <E> ContestData<E> read(JsonTree json, Decoder<E> decoder) {
        return new ContestData<>(
                decoder.element(json.get("c0")),
                HexFormat.of().withUpperCase().formatHex(json.base64("c1")),
                Suite.hash(json, "c2"),
                json.smallInteger("numBytes"));
    }
}
