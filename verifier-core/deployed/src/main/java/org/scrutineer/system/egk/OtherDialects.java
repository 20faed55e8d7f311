package org.scrutineer.system.egk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Optional;
import java.util.regex.Pattern;
import org.scrutineer.audit.Election;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.model.Message;
import org.scrutineer.system.shared.Unsupported;

/** Tells the records of egk's forerunners, which share names and keys with egk's, and those of other programs for ElectionGuard 2. */
final class OtherDialects {
    private static final Pattern PROTOBUF = Pattern.compile("election(Config|Initialized)\\.protobuf");
    private static final Pattern HASH_IN_HEX = Pattern.compile("\"parameter_base_hash\"\\s*+:\\s*+\"\\p{XDigit}{64}\"");

    private OtherDialects() {}

    /** Beside egk's own constants, such files are no part of the record. */
    static Optional<Election> recognise(Evidence evidence) {
        return evidence.files().stream().anyMatch(file -> Role.CONSTANTS.fits(file, JsonKeys.FIRST))
                        && evidence.files().stream().noneMatch(OtherDialects::isOlderConfig)
                ? Optional.empty()
                : Unsupported.among(evidence, OtherDialects::isTelling, Message.of("egk.other-dialect"));
    }

    private static boolean isTelling(EvidenceFile file) {
        return JsonKeys.FIRST.has(file, "fixed_parameters", "varying_parameters")
                || JsonKeys.FIRST.has(file, "h_p", "h_b")
                || PROTOBUF.matcher(file.name()).matches()
                || isOlderConfig(file);
    }

    private static boolean isOlderConfig(EvidenceFile file) {
        return Role.CONFIG.fits(file, JsonKeys.FIRST)
                && HASH_IN_HEX
                        .matcher(new String(file.head(Limits.HEAD_BYTES), ISO_8859_1))
                        .find();
    }
}
