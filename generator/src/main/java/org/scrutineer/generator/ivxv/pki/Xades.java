package org.scrutineer.generator.ivxv.pki;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.IntStream;
import javax.security.auth.x500.X500Principal;

/**
 * An XAdES signature in the voting client's layout: each element that is hashed declares every namespace itself. Those
 * elements are written in their canonical form, so their text is what is hashed. File names must need no escaping.
 */
public final class Xades {
    private static final String ASIC = "xmlns:asic=\"http://uri.etsi.org/02918/v1.2.1#\"";
    private static final String DS = "xmlns:ds=\"http://www.w3.org/2000/09/xmldsig#\"";
    private static final String XADES = "xmlns:xades=\"http://uri.etsi.org/01903/v1.3.2#\"";
    private static final String NAMESPACES = ASIC + " " + DS + " " + XADES;
    private static final String CANONICALISATION =
            element("ds:CanonicalizationMethod Algorithm=\"http://www.w3.org/2006/12/xml-c14n11\"");

    private final Identity<?> signer;
    private final String properties;
    private final String signedInfo;
    private final String signatureValue;

    /** {@code negated} gives the other valid form of the same ECDSA signature. */
    public Xades(SortedMap<String, byte[]> files, Identity<?> signer, Instant time, boolean negated) {
        this.signer = signer;
        this.properties = properties(files.size(), signer, time);
        this.signedInfo = signedInfo(files, properties, signer.key());
        this.signatureValue = element(
                "ds:SignatureValue " + NAMESPACES + " Id=\"S0-SIG\"",
                base64(signer.key().signForXml(signedInfo.getBytes(UTF_8), negated)));
    }

    /** What a timestamp is taken over. */
    public byte[] signatureValue() {
        return signatureValue.getBytes(UTF_8);
    }

    /** The signature file of a vote, whose timestamp and OCSP response are kept beside the container. */
    public byte[] bare() {
        return document("");
    }

    /** The signature file with the timestamp and the OCSP response inside. */
    public byte[] qualified(byte[] token, byte[] ocsp) {
        return document(element(
                "xades:UnsignedProperties",
                element(
                        "xades:UnsignedSignatureProperties",
                        element(
                                "xades:SignatureTimeStamp Id=\"S0-T0\"",
                                CANONICALISATION,
                                element("xades:EncapsulatedTimeStamp", base64(token))),
                        element(
                                "xades:RevocationValues",
                                element("xades:OCSPValues", element("xades:EncapsulatedOCSPValue", base64(ocsp)))))));
    }

    private byte[] document(String unsigned) {
        String signature = element(
                "ds:Signature " + DS + " Id=\"S0\"",
                signedInfo,
                signatureValue,
                element(
                        "ds:KeyInfo",
                        element("ds:X509Data", element("ds:X509Certificate", base64(signer.certificate())))),
                element(
                        "ds:Object",
                        element("xades:QualifyingProperties " + XADES + " Target=\"#S0\"", properties, unsigned)));
        return (Container.XML_DECLARATION + element("asic:XAdESSignatures " + ASIC, signature)).getBytes(UTF_8);
    }

    private static String properties(int files, Identity<?> signer, Instant time) {
        String certificate = element(
                "xades:Cert",
                element("xades:CertDigest", digest(signer.certificate())),
                element(
                        "xades:IssuerSerial",
                        element(
                                "ds:X509IssuerName",
                                new X500Principal(signer.issuer().subject().name()).getName()),
                        element("ds:X509SerialNumber", signer.serial().toString())));
        String[] formats = IntStream.range(0, files)
                .mapToObj(i -> element(
                        "xades:DataObjectFormat ObjectReference=\"#S0-RefId" + i + "\"",
                        element("xades:MimeType", Container.MEDIA_TYPE)))
                .toArray(String[]::new);
        return element(
                "xades:SignedProperties " + NAMESPACES + " Id=\"S0-SignedProperties\"",
                element(
                        "xades:SignedSignatureProperties",
                        element("xades:SigningTime", time.toString()),
                        element("xades:SigningCertificate", certificate)),
                element("xades:SignedDataObjectProperties", formats));
    }

    private static String signedInfo(SortedMap<String, byte[]> files, String properties, SigningKey key) {
        List<String> references = new ArrayList<>();
        files.forEach((name, content) -> references.add(element(
                "ds:Reference Id=\"S0-RefId" + references.size() + "\" URI=\"" + name + "\"", digest(content))));
        return element(
                "ds:SignedInfo " + NAMESPACES,
                CANONICALISATION,
                element("ds:SignatureMethod Algorithm=\"http://www.w3.org/2001/04/xmldsig-more#" + key.xmlMethod()
                        + "\""),
                String.join("", references),
                element(
                        "ds:Reference Type=\"http://uri.etsi.org/01903#SignedProperties\" URI=\"#S0-SignedProperties\"",
                        digest(properties.getBytes(UTF_8))));
    }

    private static String digest(byte[] content) {
        return element("ds:DigestMethod Algorithm=\"http://www.w3.org/2001/04/xmlenc#sha256\"")
                + element("ds:DigestValue", base64(Asn1.hash("SHA-256", content)));
    }

    /** {@code start} is the name, and then the attributes in their canonical order. */
    private static String element(String start, String... content) {
        return "<" + start + ">" + String.join("", content) + "</" + start.split(" ", 2)[0] + ">";
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
