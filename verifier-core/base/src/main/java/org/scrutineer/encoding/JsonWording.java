package org.scrutineer.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Map;
import java.util.TreeMap;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;

/**
 * A digest of a JSON file's content that ignores white space, line ends, escapes, the order of members and a byte order
 * mark, so that a copy saved by another program equals its original. A file that is no JSON is equal only to the same bytes.
 */
public record JsonWording(boolean isJson, Digest digest) {
    public static JsonWording of(EvidenceFile file) {
        try {
            return new JsonWording(true, JsonReader.read(file, JsonWording::hash));
        } catch (UnreadableException e) {
            return new JsonWording(false, file.sha256());
        }
    }

    public static boolean areSame(EvidenceFile one, EvidenceFile other) {
        return one.hasSameBytesAs(other) || of(one).equals(of(other));
    }

    private static Digest hash(JsonReader json) {
        MessageDigest hasher = Digest.hasher("SHA-256");
        if (json.isObject()) {
            Map<String, Digest> members = new TreeMap<>();
            json.object(key -> members.put(key, hash(json)));
            hasher.update((byte) '{');
            members.forEach((key, value) -> {
                hasher.update(Digest.of(key.getBytes(UTF_8)).bytes());
                hasher.update(value.bytes());
            });
        } else if (json.isArray()) {
            hasher.update((byte) '[');
            json.array(() -> hasher.update(hash(json).bytes()));
        } else {
            hasher.update((byte) (json.isString() ? '"' : '='));
            hasher.update(json.scalar().getBytes(UTF_8));
        }
        return Digest.wrap(hasher.digest());
    }
}
