package org.scrutineer.signed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.scrutineer.signed.XmlTools.base64;
import static org.scrutineer.signed.XmlTools.children;
import static org.scrutineer.signed.XmlTools.only;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bouncycastle.asn1.x509.IssuerSerial;
import org.scrutineer.encoding.Utf8;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.signed.XmlTools.Canonicalisation;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/**
 * One XAdES signature of a container. Every element is taken from its place in the tree, never by searching for an id,
 * so nothing can be signed in one place and read in another.
 */
public final class XmlSignature {
    private static final Defect.Part PART = Defect.Part.SIGNATURE;
    private static final String PROPERTIES_TYPE = "http://uri.etsi.org/01903#SignedProperties";
    private static final Pattern METHOD =
            Pattern.compile("http://www\\.w3\\.org/2001/04/xmldsig-more#(rsa|ecdsa)-sha(256|384|512)");
    private static final Pattern PSS_METHOD =
            Pattern.compile("http://www\\.w3\\.org/2007/05/xmldsig-more#sha(256|384|512)-rsa-MGF1");
    private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");
    private static final Map<String, String> DIGESTS = Map.of(
            "http://www.w3.org/2001/04/xmlenc#sha256", "SHA-256",
            "http://www.w3.org/2001/04/xmldsig-more#sha384", "SHA-384",
            "http://www.w3.org/2001/04/xmlenc#sha512", "SHA-512");

    private final XmlTools xml;
    private final Element signature;
    private final Element signedInfo;
    private final Element qualifying;
    private final Element properties;
    private final X509 signer;
    private final byte[] canonicalInfo;
    private final byte[] canonicalValue;

    XmlSignature(byte[] file, XmlTools xml) throws Defect {
        Element root = xml.parse(file);
        Defect.unless(XmlTools.is(root, "asic:XAdESSignatures"), Defect.Part.FORM, "signed.xml.shape");
        this.xml = xml;
        this.signature = only(root, "ds:Signature");
        this.signedInfo = only(signature, "ds:SignedInfo");
        this.qualifying = only(signature, "ds:Object", "xades:QualifyingProperties");
        this.properties = only(qualifying, "xades:SignedProperties");
        this.signer = X509.parse(base64(first(only(signature, "ds:KeyInfo", "ds:X509Data"), "ds:X509Certificate")));
        this.canonicalInfo = canonicalInfo(signedInfo, xml);
        this.canonicalValue = xml.canonical(only(signature, "ds:SignatureValue"));
    }

    /**
     * The canonical bytes of SignedInfo. Under an unknown canonicalisation any bytes will do, since {@link #verify}
     * then refuses the signature.
     */
    private static byte[] canonicalInfo(Element signedInfo, XmlTools xml) throws Defect {
        Canonicalisation how;
        try {
            how = Canonicalisation.namedBy(only(signedInfo, "ds:CanonicalizationMethod"));
        } catch (Defect e) {
            how = Canonicalisation.USUAL;
        }
        return xml.canonical(signedInfo, how);
    }

    /** Where certificates are listed, the signer's comes first, and those of its chain may follow. */
    private static Element first(Element parent, String name) throws Defect {
        List<Element> found = children(parent, name);
        Defect.unless(!found.isEmpty(), Defect.Part.FORM, "signed.xml.shape");
        return found.getFirst();
    }

    /** The certificate that the signature names as its signer's. */
    public X509 signer() {
        return signer;
    }

    /** A digest of what the signer signed. It stays the same however the signature's value is written. */
    public Digest statement() {
        return Digest.of(canonicalInfo);
    }

    /** The canonical element SignatureValue, tags included: the bytes that a vote's timestamp covers. */
    public byte[] canonicalValue() {
        return canonicalValue.clone();
    }

    /** Whether the signer's key signed exactly these files. Nothing is said yet about the certificate. */
    public void verify(Map<String, Bytes> files) throws Defect {
        verify(files, Ecdsa.AT_ONCE);
    }

    public void verify(Map<String, Bytes> files, Ecdsa.Decider decider) throws Defect {
        requireUniqueIds();
        Element signed = only(properties, "xades:SignedSignatureProperties");
        // A time-mark signature may be good, so it is refused for its form and never called false.
        Defect.unless(
                children(signed, "xades:SignaturePolicyIdentifier").isEmpty(),
                Defect.Part.FORM,
                "signed.signature.policy");
        Defect.unless(pointsTo(qualifying.getAttribute("Target"), signature), PART, "signed.signature.properties");
        verifyReferences(files);
        verifyCertificateReference(signed);
        Defect.unless(valueHolds(signer.key().decidedBy(decider)), PART, "signed.signature.false");
    }

    /**
     * Requires that the signed properties name the signer's certificate by its digest. SigningCertificateV2 may leave
     * out the serial number.
     */
    private void verifyCertificateReference(Element signed) throws Defect {
        boolean second = !children(signed, "xades:SigningCertificateV2").isEmpty();
        Defect.unless(
                !second || children(signed, "xades:SigningCertificate").isEmpty(),
                Defect.Part.FORM,
                "signed.xml.shape");
        Element named =
                first(only(signed, second ? "xades:SigningCertificateV2" : "xades:SigningCertificate"), "xades:Cert");
        BigInteger serial = signer.fields().getSerialNumber().getValue();
        boolean sameSerial;
        if (second) {
            sameSerial = children(named, "xades:IssuerSerialV2").isEmpty()
                    || serial.equals(serialIn(base64(only(named, "xades:IssuerSerialV2"))));
        } else {
            String text =
                    only(named, "xades:IssuerSerial", "ds:X509SerialNumber").getTextContent();
            sameSerial = text.strip().equals(serial.toString());
        }
        Defect.unless(
                hasDigestOf(only(named, "xades:CertDigest"), Bytes.of(signer.der())) && sameSerial,
                PART,
                "signed.signature.other-certificate");
    }

    private static BigInteger serialIn(byte[] issuerSerial) throws Defect {
        return Defect.parsing(
                Defect.Part.FORM,
                "signed.xml.garbled",
                () -> IssuerSerial.getInstance(Asn1.whole(issuerSerial))
                        .getSerial()
                        .getValue());
    }

    private boolean valueHolds(SignatureKey key) throws Defect {
        var unused = Canonicalisation.namedBy(only(signedInfo, "ds:CanonicalizationMethod"));
        String name = algorithm(only(signedInfo, "ds:SignatureMethod"));
        byte[] value = base64(only(signature, "ds:SignatureValue"));
        Matcher pss = PSS_METHOD.matcher(name);
        if (pss.matches()) {
            return key.verifiesPss("SHA-" + pss.group(1), canonicalInfo, value);
        }
        Matcher method = METHOD.matcher(name);
        Defect.unlessKnown(method.matches());
        var how = new SignatureKey.Method(method.group(1).equals("rsa"), "SHA-" + method.group(2));
        return key.verifiesInXml(how, Digest.hasher(how.hash()).digest(canonicalInfo), value);
    }

    private void requireUniqueIds() throws Defect {
        Set<String> ids = new HashSet<>();
        NodeList all = signature.getOwnerDocument().getElementsByTagName("*");
        int count = all.getLength();
        for (int i = 0; i < count; i++) {
            Element element = (Element) all.item(i);
            Defect.unless(
                    !element.hasAttribute("Id") || ids.add(element.getAttribute("Id")), PART, "signed.signature.ids");
        }
    }

    private void verifyReferences(Map<String, Bytes> files) throws Defect {
        Set<String> unsigned = new HashSet<>(files.keySet());
        int ofProperties = 0;
        for (Element reference : children(signedInfo, "ds:Reference")) {
            if (!reference.getAttribute("Type").isEmpty()) {
                verifyPropertiesReference(reference);
                ofProperties++;
            } else {
                String name = percentDecoded(reference.getAttribute("URI"));
                // Old tools write a space as a plus. Which of the two names was signed cannot be told.
                Defect.unless(
                        files.containsKey(name) || !files.containsKey(name.replace('+', ' ')),
                        Defect.Part.FORM,
                        "signed.signature.plus");
                Defect.unless(
                        unsigned.remove(name)
                                && children(reference, "ds:Transforms").isEmpty(),
                        PART,
                        "signed.signature.other-files");
                Defect.unless(
                        hasDigestOf(reference, requireNonNull(files.get(name))), PART, "signed.signature.file-changed");
            }
        }
        Defect.unless(unsigned.isEmpty(), PART, "signed.signature.other-files");
        Defect.unless(ofProperties == 1, PART, "signed.signature.properties");
    }

    private void verifyPropertiesReference(Element reference) throws Defect {
        Canonicalisation how = children(reference, "ds:Transforms").isEmpty()
                ? Canonicalisation.DEFAULT
                : Canonicalisation.namedBy(only(reference, "ds:Transforms", "ds:Transform"));
        Defect.unless(
                reference.getAttribute("Type").equals(PROPERTIES_TYPE)
                        && pointsTo(reference.getAttribute("URI"), properties)
                        && hasDigestOf(reference, Bytes.of(xml.canonical(properties, how))),
                PART,
                "signed.signature.properties");
    }

    private static boolean hasDigestOf(Element holder, Bytes content) throws Defect {
        String hash = DIGESTS.get(algorithm(only(holder, "ds:DigestMethod")));
        Defect.unlessKnown(hash != null);
        MessageDigest hasher = Digest.hasher(requireNonNull(hash));
        content.forEachBlock(hasher::update);
        return Arrays.equals(hasher.digest(), base64(only(holder, "ds:DigestValue")));
    }

    private static boolean pointsTo(String uri, Element element) {
        return element.hasAttribute("Id") && uri.equals("#" + element.getAttribute("Id"));
    }

    private static String algorithm(Element element) {
        return element.getAttribute("Algorithm");
    }

    static String percentDecoded(String uri) throws Defect {
        return Defect.parsing(PART, "signed.signature.other-files", () -> {
            String bytes = ESCAPE.matcher(new String(uri.getBytes(UTF_8), ISO_8859_1))
                    .replaceAll(escape ->
                            Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(escape.group(1)))));
            return Utf8.decode(bytes.getBytes(ISO_8859_1)).orElseThrow();
        });
    }

    /** The signing time that the signer claims. It proves nothing. */
    public Instant claimedTime() throws Defect {
        String text = only(properties, "xades:SignedSignatureProperties", "xades:SigningTime")
                .getTextContent();
        return Defect.parsing(
                Defect.Part.FORM,
                "signed.xml.garbled",
                () -> OffsetDateTime.parse(text.strip()).toInstant());
    }

    public boolean hasEmbeddedTimestamp() {
        return !unsigned("xades:SignatureTimeStamp").isEmpty();
    }

    /** The time that its own timestamp states, if it has one that can be read. */
    public Optional<Instant> embeddedTime() {
        try {
            return Optional.of(Timestamp.parseEmbedded(embeddedTimestamp()).time());
        } catch (Defect e) {
            return Optional.empty();
        }
    }

    byte[] embeddedTimestamp() throws Defect {
        List<Element> tokens = unsigned("xades:SignatureTimeStamp", "xades:EncapsulatedTimeStamp");
        Defect.unless(!tokens.isEmpty(), Defect.Part.TIMESTAMP, "signed.timestamp.absent");
        return base64(tokens.getFirst());
    }

    /** The element SignatureValue, in the canonical form that its own timestamp names. */
    byte[] valueAsStamped() throws Defect {
        Element stamp = (Element) unsigned("xades:SignatureTimeStamp", "xades:EncapsulatedTimeStamp")
                .getFirst()
                .getParentNode();
        Canonicalisation how = children(stamp, "ds:CanonicalizationMethod").isEmpty()
                ? Canonicalisation.DEFAULT
                : Canonicalisation.namedBy(only(stamp, "ds:CanonicalizationMethod"));
        return xml.canonical(only(signature, "ds:SignatureValue"), how);
    }

    Element element() {
        return signature;
    }

    List<byte[]> embeddedStatuses() throws Defect {
        List<byte[]> responses = new ArrayList<>();
        for (Element response : unsigned("xades:RevocationValues", "xades:OCSPValues", "xades:EncapsulatedOCSPValue")) {
            responses.add(base64(response));
        }
        return responses;
    }

    private List<Element> unsigned(String... path) {
        List<Element> found = List.of(qualifying);
        for (String name : Stream.concat(
                        Stream.of("xades:UnsignedProperties", "xades:UnsignedSignatureProperties"), Stream.of(path))
                .toList()) {
            found = found.stream()
                    .flatMap(parent -> children(parent, name).stream())
                    .toList();
        }
        return found;
    }
}
