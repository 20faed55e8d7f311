package org.scrutineer.system.ivxv.files;

import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.scrutineer.model.Message;

/** What a file of an IVXV package is. Content decides; the usual name speaks only for a file that is garbled. */
public enum Role {
    KEY("(.*[-_.])?pub\\.(pem|der)|Publickey\\.pem"),
    SIGNING_CERTIFICATE("(.*[-_.])?sign\\.pem"),
    KEY_CERTIFICATE("(.*[-_.])?enc\\.pem"),
    CHOICES("(.*[._-])?choices\\.(json|bdoc|asice)"),
    DISTRICTS("(.*[._-])?districts\\.(json|bdoc|asice)"),
    BOX("(.*-bb-4|(.*[_-])?shuffled|(Shuffled)?BallotBox)\\.json"),
    RECORDS(".*-proof(-invalid)?"),
    INVALID_LIST(".*-invalid"),
    TALLY(".*\\.tally"),
    PLAIN(".*\\.plain");

    /** The rest of an election's evidence: containers, exports, seals, keys, voter lists, the processor's files and the mix's. */
    private static final Pattern OTHER_EVIDENCE = Pattern.compile(
            ".*\\.(bdoc|asice|sha256sum|sig|signature|key|voters|utf|log[123]|bt)|.*-(bb-[123]|ivoterlist)\\.json"
                    + "|(.*[._-])?(votes|registration(list)?)\\.zip|prot\\.xml|version|type|auxsid|width|activethreshold|maxciph");

    private final Pattern usualName;

    Role(String usualName) {
        this.usualName = Pattern.compile(usualName, Pattern.CASE_INSENSITIVE);
    }

    /** Whether IVXV's tools name any file of evidence so, be it of one of these roles or of another. */
    public static boolean isUsualNameOfEvidence(String name) {
        return Stream.of(values()).anyMatch(role -> role.isUsualName(name))
                || OTHER_EVIDENCE.matcher(name).matches();
    }

    boolean isUsualName(String name) {
        return usualName.matcher(name).matches();
    }

    public Message describe() {
        return Message.of("ivxv.role." + name().toLowerCase(Locale.ROOT).replace('_', '-'));
    }
}
