package org.scrutineer.system.zeus;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.testing.Sample;

/** Writes a PANORAMIX log for a sample's document. Its times have no microseconds, so its ids are quick to check. */
final class Logs {
    static final KeyPair TRUSTEE = key();
    static final KeyPair STRANGER = key();

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String TIME = "2026-01-02T03:04:05";

    private final Sample sample;

    /** Oldest first. Each gets its link when the log is written, unless it has one. */
    final List<Draft> orders = new ArrayList<>();

    static final class Draft {
        final OrderType type;
        final Map<String, Object> body = new HashMap<>();
        List<KeyPair> signers = List.of(TRUSTEE);
        int accept = 1;
        int linkDistance = 1;
        UnaryOperator<String> text = UnaryOperator.identity();
        UnaryOperator<byte[]> key = UnaryOperator.identity();
        UnaryOperator<byte[]> signature = UnaryOperator.identity();
        UnaryOperator<String> keyId = UnaryOperator.identity();

        Draft(OrderType type, Map<String, Object> hashes) {
            this.type = type;
            type.fields.forEach(field -> body.put(field, field));
            body.putAll(hashes);
            body.put("type", type.id());
        }
    }

    Logs(Sample sample) {
        this.sample = sample;
        ObjectNode document = Documents.read(sample);
        Function<String, Object> hash = key -> hash(document.get(key));
        ObjectNode input = document.at("/mixes/0")
                .<ObjectNode>deepCopy()
                .retain("generator", "modulus", "order", "public", Mix.INPUT);
        input.set(Mix.OUTPUT, input.get(Mix.INPUT));
        add(
                OrderType.AUTHORITY,
                Map.of("signing_cryptosystem", hash.apply("cryptosystem"), "trustees", hash.apply("trustees")));
        add(
                OrderType.CONFIGURATION,
                Map.of("election_cryptosystem", hash.apply("cryptosystem"), "key_holders", hash.apply("trustees")));
        add(
                OrderType.ACTIVATION,
                Map.of(
                        "candidates",
                        hash.apply("candidates"),
                        "voters_hash",
                        hash.apply("voters"),
                        "excluded_voters_hash",
                        hash.apply("excluded_voters")));
        add(OrderType.CLOSING, Map.of("votes_hash", hash.apply("votes"), "mix_data_hash", hash(input)));
        document.get("mixes").forEach(mix -> add(OrderType.MIX, Map.of("mix_data_hash", hash(mix))));
        add(
                OrderType.DECRYPTION,
                Map.of(
                        Order.FACTORS,
                        document.get("trustee_factors")
                                .valueStream()
                                .map(Logs::hash)
                                .toList()
                                .reversed()));
    }

    private void add(OrderType type, Map<String, Object> hashes) {
        orders.add(new Draft(type, hashes));
    }

    private static String hash(JsonNode value) {
        return JsonReader.readLong("", Bytes.of(value.toString().getBytes(UTF_8)), 1 << 20, CanonicalWriter::hash);
    }

    private static KeyPair key() {
        KeyPairGenerator generator = Sample.parsing(() -> KeyPairGenerator.getInstance("EC"));
        generator.initialize(256);
        return generator.generateKeyPair();
    }

    static String id(KeyPair signer) {
        return Digest.of(Bytes.of(signer.getPublic().getEncoded()).tail(64)).hex();
    }

    Sample write(String name) {
        ObjectNode state = JSON.createObjectNode().put("ROLE", "TRUSTEE");
        List<String> ids = new ArrayList<>();
        for (Draft order : orders) {
            if (!ids.isEmpty()) {
                order.body.put(order.type.link, ids.get(ids.size() - order.linkDistance));
            }
            ObjectNode record = file(order);
            String id = record.get("id").asText();
            ids.add(id);
            state.withObjectProperty("consensus").set(id, record);
            if (order.type == OrderType.MIX) {
                state.withArrayProperty(order.type.stateKey).add(id);
            } else {
                state.put(order.type.stateKey, id);
            }
        }
        return sample.add(name, state.toPrettyString());
    }

    private static ObjectNode file(Draft order) {
        String text = order.text.apply(
                encode(Map.of("body", order.body, "meta", Map.of("accept", BigInteger.valueOf(order.accept)))));
        Map<String, Object> record = new TreeMap<>(Map.of("negotiation_id", "n", "text", text, "timestamp", TIME));
        List<Map<String, String>> signings = order.signers.stream()
                .map(signer ->
                        Map.of("signer_key_id", order.keyId.apply(id(signer)), "signature", sign(order, text, signer)))
                .toList();
        Map<String, String> byKey = new HashMap<>();
        signings.forEach(signing -> byKey.put(signing.get("signer_key_id"), signing.get("signature")));
        record.put("signings", byKey);
        record.put("id", CanonicalWriter.hash(record));
        record.put("signings", signings);
        return JSON.valueToTree(record);
    }

    private static String sign(Draft order, String text, KeyPair signer) {
        byte[] signature = Sample.parsing(() -> {
            Signature ecdsa = Signature.getInstance("SHA1withECDSAinP1363Format");
            ecdsa.initSign(signer.getPrivate());
            ecdsa.update(text.getBytes(UTF_8));
            return ecdsa.sign();
        });
        Base64.Encoder base64 = Base64.getEncoder();
        String key = base64.encodeToString(order.key.apply(signer.getPublic().getEncoded()));
        return encode(Map.of(
                "public",
                "-----BEGIN PUBLIC KEY-----\n" + key + "\n-----END PUBLIC KEY-----\n",
                "sig",
                base64.encodeToString(order.signature.apply(signature))));
    }

    private static String encode(Object value) {
        return new String(CanonicalWriter.encode(value), UTF_8);
    }
}
