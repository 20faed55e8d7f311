package org.scrutineer.encoding.xml;

import java.util.List;
import java.util.Map;
import org.scrutineer.encoding.MalformedException;
import org.scrutineer.encoding.Pem;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Message;

/**
 * An XML signature of the one shape that is read: RSASSA-PSS over one reference, which is the whole document less the
 * signature. The digest leaves out all that is inside the signature, so nothing else may stand there.
 *
 * @param element the {@code ds:Signature}; the caller says where it may stand
 * @param stated the digest that the signature states
 * @param digest the SHA-256 of the document less the signature, in inclusive canonical form
 * @param signedInfo the bytes that are signed, in exclusive canonical form
 */
public record EnvelopedSignature(XmlElement element, Bytes stated, Digest digest, Bytes signedInfo, Bytes value) {
    static final String NAMESPACE = "http://www.w3.org/2000/09/xmldsig#";

    private static final Map<String, List<String>> CHILDREN = Map.of(
            "Signature", List.of("SignedInfo", "SignatureValue"),
            "SignedInfo", List.of("CanonicalizationMethod", "SignatureMethod", "Reference"),
            "Reference", List.of("Transforms", "DigestMethod", "DigestValue"),
            "Transforms", List.of("Transform"));
    private static final Map<String, Map<String, String>> ATTRIBUTES = Map.of(
            "CanonicalizationMethod", Map.of("Algorithm", "http://www.w3.org/2001/10/xml-exc-c14n#"),
            "SignatureMethod", Map.of("Algorithm", "http://www.w3.org/2007/05/xmldsig-more#rsa-pss"),
            "Reference", Map.of("URI", ""),
            "Transform", Map.of("Algorithm", NAMESPACE + "enveloped-signature"),
            "DigestMethod", Map.of("Algorithm", "http://www.w3.org/2001/04/xmlenc#sha256"));

    static EnvelopedSignature of(XmlElement signature, Digest digest, byte[] signedInfo) {
        signature.withDescendants().forEach(EnvelopedSignature::requireShape);
        return new EnvelopedSignature(
                signature,
                base64(signature.only("SignedInfo", "Reference", "DigestValue")),
                digest,
                Bytes.of(signedInfo),
                base64(signature.only("SignatureValue")));
    }

    private static void requireShape(XmlElement element) {
        String name = element.name();
        if (!element.namespace().equals(NAMESPACE)
                || !element.attributes().equals(ATTRIBUTES.getOrDefault(name, Map.of()))
                || !element.children().stream()
                        .map(XmlElement::name)
                        .toList()
                        .equals(CHILDREN.getOrDefault(name, List.of()))
                || (element.hasText() && !name.endsWith("Value"))) {
            throw element.problem(Message.of("xml.signature.shape"));
        }
    }

    private static Bytes base64(XmlElement element) {
        try {
            return Bytes.of(Pem.base64(element.text().replace(" ", "")));
        } catch (MalformedException e) {
            throw element.problem(e.what());
        }
    }
}
