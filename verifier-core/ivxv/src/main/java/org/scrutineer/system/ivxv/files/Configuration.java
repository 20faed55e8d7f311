package org.scrutineer.system.ivxv.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.List;
import org.scrutineer.encoding.Yaml;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.signed.SignatureKey;

/** What the collector's signed configuration says about the election. */
public record Configuration(
        EvidenceFile file, String election, List<String> questions, Instant start, Instant stop, Bytes registerKey) {

    public static Configuration read(SignedInput input) {
        Yaml yaml = input.yaml();
        Yaml key = yaml.get("voterlist").get("key");
        Bytes pem = key.hasTag("!container")
                ? input.container().files().get(key.text())
                : Bytes.of(key.text().getBytes(UTF_8));
        if (pem == null) {
            throw key.problem("export.not-in-container");
        }
        return new Configuration(
                input.file(),
                yaml.get("identifier").text(),
                yaml.get("questions").list().stream().map(Yaml::text).toList(),
                yaml.get("period").get("electionstart").time(),
                yaml.get("period").get("servicestop").time(),
                Bytes.of(SignatureKeys.der(input.file(), input.file().smallPart(pem))));
    }

    /** The key that signs the voter lists. */
    public SignatureKey register() {
        return SignatureKeys.parse(file, registerKey.head(Limits.SMALL_FILE_BYTES));
    }

    /** Whether the file holds that key. A file that holds no key at all is unreadable. */
    public boolean hasRegisterKey(EvidenceFile key) {
        SignatureKeys.read(key);
        return Digest.of(SignatureKeys.der(key, key.smallContent())).equals(Digest.of(registerKey));
    }

    /** The questions as the files name them: the election's id, a dot, and their own. */
    public List<String> fullNames(String ofElection) {
        return questions.stream().map(question -> ofElection + "." + question).toList();
    }
}
