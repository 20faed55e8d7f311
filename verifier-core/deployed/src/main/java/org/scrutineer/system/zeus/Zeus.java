package org.scrutineer.system.zeus;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.VotingSystem;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.system.shared.Roles;

/** The proofs document of a Zeus poll, with any voters' receipts and PANORAMIX logs beside it. */
public final class Zeus implements VotingSystem {
    private static final int OPENING_BYTES = 64;
    private static final Pattern CANONICAL =
            Pattern.compile("(?s).{0,3}\\{\r?\n0[12][0-9a-f]{1,2}_(audit_publications|audit_requests|candidates): .*");
    static final List<String> USUAL_ENDINGS = List.of("_proofs.txt", ".zeus");

    enum Role {
        DOCUMENT,
        RECEIPT,
        LOG
    }

    @Override
    public String id() {
        return "zeus";
    }

    @Override
    public List<Check> checks() {
        return List.of(ZeusCheck.values());
    }

    @Override
    public Optional<Election> recognise(Evidence evidence) {

        return Roles.ofJson(id(), evidence, (file, keys) -> role(file, keys).isPresent(), Zeus::role)
                .map(files -> new Poll(files, evidence.scratch()));
    }

    @Override
    public Optional<Digest> tracker(EvidenceFile file) {
        return role(file, JsonKeys.FIRST)
                .filter(Role.RECEIPT::equals)
                .flatMap(role -> Receipt.fingerprintIn(file.smallText()));
    }

    @Override
    public boolean checksReceipts() {
        return true;
    }

    /** The keys are sorted, and those that say most can come after gigabytes. */
    private static Optional<Role> role(EvidenceFile file, JsonKeys keys) {
        String opening = new String(file.head(OPENING_BYTES), ISO_8859_1);
        if (Receipt.startsLikeOne(opening)) {
            return Optional.of(Role.RECEIPT);
        }
        boolean isDocument = CANONICAL.matcher(opening).matches()
                || JsonKeys.FIRST.has(file, "audit_publications")
                || JsonKeys.FIRST.has(file, "cryptosystem", "candidates");
        if (!isDocument && OrderChain.isStateFile(file, keys)) {
            return Optional.of(Role.LOG);
        }
        return isDocument || USUAL_ENDINGS.stream().anyMatch(file.name().toLowerCase(Locale.ROOT)::endsWith)
                ? Optional.of(Role.DOCUMENT)
                : Optional.empty();
    }
}
