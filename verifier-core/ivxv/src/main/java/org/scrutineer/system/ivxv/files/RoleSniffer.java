package org.scrutineer.system.ivxv.files;

import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.encoding.MalformedException;
import org.scrutineer.encoding.Pem;
import org.scrutineer.encoding.elgamal.ElGamalKey;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.evidence.UnreadableException;

/** What a file tells at a glance: its role, and the election that it names. */
public final class RoleSniffer {
    private static final Set<String> ROLE_KEYS =
            Set.of("proofs", "invalid", "choices", "regions", "counties", "districts", "byparish", "bydistrict");

    private @Nullable Role role;
    private @Nullable String election;
    private boolean hasResults;

    public static RoleSniffer atStart(EvidenceFile file) {
        return new RoleSniffer(file, () -> Bytes.of(file.head(Limits.HEAD_BYTES)));
    }

    /** Reads a long file to its end unless its start tells both its role and its election. */
    static RoleSniffer thorough(EvidenceFile file) {
        RoleSniffer start = atStart(file);
        if (file.size() <= Limits.HEAD_BYTES
                || (start.role != null && start.election != null)
                || Collections.disjoint(JsonKeys.ALL.keys(file), ROLE_KEYS)) {
            return start;
        }
        return new RoleSniffer(file, file::peek);
    }

    private RoleSniffer(EvidenceFile file, Supplier<Bytes> extent) {
        boolean seenWhole = file.size() <= Limits.HEAD_BYTES;
        try {
            Set<String> keys = JsonKeys.glance(file).keySet();
            if (!seenWhole || keys.contains("election") || !Collections.disjoint(keys, ROLE_KEYS)) {
                JsonReader.skim(file, extent.get(), json -> {
                    json.object(key -> member(json, key));
                    return this;
                });
                seenWhole = true;
            }
        } catch (UnreadableException e) {
            // The head of a long file ends in mid-air, and a garbled file is reported when it is read.
        }
        if (hasResults && role == null) {
            role = Role.PLAIN.isUsualName(file.name()) ? Role.PLAIN : Role.TALLY;
        }
        if (election == null && seenWhole) {
            role = role == null && JsonKeys.glance(file).isEmpty()
                    ? keyOrCertificate(file.head(Limits.HEAD_BYTES))
                    : null;
        }
    }

    Optional<Role> role() {
        return Optional.ofNullable(role);
    }

    Optional<String> election() {
        return Optional.ofNullable(election);
    }

    private void member(JsonReader json, String key) {
        if (key.equals("election") && json.isString()) {
            election = json.string();
        } else if (json.isArray() && (key.equals("proofs") || key.equals("invalid"))) {
            role = key.equals("proofs") ? Role.RECORDS : Role.INVALID_LIST;
            json.skip();
        } else if (json.isObject()) {
            object(json, key);
        } else {
            json.skip();
        }
    }

    private void object(JsonReader json, String key) {
        switch (key) {
            case "choices", "regions", "counties" -> {
                role = key.equals("choices") ? Role.CHOICES : Role.DISTRICTS;
                json.skip();
            }
            case "districts" -> {
                role = role == null ? Role.BOX : role;
                descend(json, 2, () -> role = json.isObject() ? role : Role.DISTRICTS);
            }
            case "byparish", "bydistrict" -> {
                hasResults = true;
                descend(json, key.equals("byparish") ? 2 : 1, () -> role = json.isArray() ? Role.PLAIN : Role.TALLY);
            }
            default -> json.skip();
        }
    }

    /** Looks at each value that lies so many objects deep. */
    private static void descend(JsonReader json, int depth, Runnable look) {
        if (depth > 0 && json.isObject()) {
            json.object(key -> descend(json, depth - 1, look));
            return;
        }
        if (depth == 0) {
            look.run();
        }
        json.skip();
    }

    private static @Nullable Role keyOrCertificate(byte[] content) {
        try {
            byte[] der = Pem.der(content);
            if (ElGamalKey.beginsAsOne(der)) {
                return Role.KEY;
            }
            Certificate certificate = Certificate.parse(der);
            if (ElGamalKey.beginsAsOne(certificate.subjectKey())) {
                return Role.KEY_CERTIFICATE;
            }
            return certificate.isSelfIssuedWithPss() ? Role.SIGNING_CERTIFICATE : null;
        } catch (MalformedException e) {
            return null;
        }
    }
}
