package org.scrutineer.generator.swisspost;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.generator.Keys;
import org.scrutineer.generator.SeededRandom;
import org.scrutineer.generator.ivxv.pki.Issuer;
import org.scrutineer.generator.ivxv.pki.RsaKey;
import org.scrutineer.generator.ivxv.pki.Subject;
import org.scrutineer.system.swisspost.SignedValues;

/** The seven throwaway keys of an event, and the files that they sign. */
final class SwissSigners {
    private static final List<String> ROLES = List.of(
            "canton",
            "sdm_config",
            "sdm_tally",
            "control_component_1",
            "control_component_2",
            "control_component_3",
            "control_component_4");
    private static final String DSIG = "http://www.w3.org/2000/09/xmldsig#";

    private final Path folder;
    private final List<RsaKey> keys;

    /** Writes the certificates. */
    SwissSigners(Path folder, int bits) throws IOException {
        this.folder = folder;
        this.keys = ROLES.stream()
                .map(role -> RsaKey.generate(bits, new SeededRandom(1, role, 0)).withPss())
                .toList();
        for (String role : ROLES) {
            Subject subject = Subject.service(role, Subject.Use.AUTHORITY);
            byte[] der =
                    new Issuer(subject, key(role)).certify(subject, key(role).publicInfo());
            Files.writeString(
                    Files.createDirectories(folder.resolve("direct-trust")).resolve(role + ".pem"),
                    Keys.pem("CERTIFICATE", der));
        }
    }

    private RsaKey key(String role) {
        return keys.get(ROLES.indexOf(role));
    }

    /** Writes the payload, reads it as a verifier does, and writes it again with the signature. */
    EvidenceFile json(String role, String path, Map<String, Object> payload) throws IOException {
        Path file = folder.resolve(path);
        SwissMix.write(file, payload);
        String signature = base64(key(role).sign(SignedValues.message(Evidence.file(file))));
        payload.put("signature", SwissMix.object("signatureContents", signature));
        SwissMix.write(file, payload);
        return Evidence.file(file);
    }

    /** The signature goes between two parts of a document, which must be in canonical form. */
    void xml(String role, String path, String before, String after) throws IOException {
        String info = "<ds:SignedInfo xmlns:ds=\"" + DSIG + "\">"
                + method("CanonicalizationMethod", "http://www.w3.org/2001/10/xml-exc-c14n#")
                + method("SignatureMethod", "http://www.w3.org/2007/05/xmldsig-more#rsa-pss")
                + "<ds:Reference URI=\"\">"
                + tag("ds:Transforms", method("Transform", DSIG + "enveloped-signature"))
                + method("DigestMethod", "http://www.w3.org/2001/04/xmlenc#sha256")
                + tag(
                        "ds:DigestValue",
                        base64(Digest.of((before + after).getBytes(UTF_8)).bytes()))
                + "</ds:Reference></ds:SignedInfo>";
        String value = tag("ds:SignatureValue", base64(key(role).sign(info.getBytes(UTF_8))));
        Path file = folder.resolve(path);
        Files.createDirectories(requireNonNull(file.getParent()));
        Files.writeString(
                file, before + "<ds:Signature xmlns:ds=\"" + DSIG + "\">" + info + value + "</ds:Signature>" + after);
    }

    private static String method(String name, String algorithm) {
        return "<ds:" + name + " Algorithm=\"" + algorithm + "\"></ds:" + name + ">";
    }

    /** An element. Its content must need no escaping. */
    static String tag(String name, Object... content) {
        return Stream.of(content)
                .map(Object::toString)
                .collect(Collectors.joining("", "<" + name + ">", "</" + name + ">"));
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
