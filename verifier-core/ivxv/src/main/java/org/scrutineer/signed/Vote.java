package org.scrutineer.signed;

import static java.util.Objects.requireNonNull;
import static org.scrutineer.signed.XmlTools.children;
import static org.scrutineer.signed.XmlTools.only;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.bouncycastle.asn1.x500.X500Name;
import org.scrutineer.model.Message;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/**
 * A voter's container. Anyone may write a voting client, and processors differ on forms that the official clients never
 * write. This class describes the usual form; whether a signature holds is no concern of it.
 *
 * @param oddity the first way in which the form is not the usual one
 */
public record Vote(Container container, Optional<Message> oddity) {
    private static final Pattern SIGNATURE_NAME = Pattern.compile("META-INF/signatures\\d+\\.xml");
    private static final Set<String> DIGEST = Set.of("ds:DigestMethod", "ds:DigestValue");

    /** The children that each element may have, with their usual prefixes. Any other element has none. */
    private static final Map<String, Set<String>> CHILDREN = Map.ofEntries(
            Map.entry("asic:XAdESSignatures", Set.of("ds:Signature")),
            Map.entry("ds:Signature", Set.of("ds:SignedInfo", "ds:SignatureValue", "ds:KeyInfo", "ds:Object")),
            Map.entry("ds:SignedInfo", Set.of("ds:CanonicalizationMethod", "ds:SignatureMethod", "ds:Reference")),
            Map.entry("ds:Reference", Set.of("ds:Transforms", "ds:DigestMethod", "ds:DigestValue")),
            Map.entry("ds:Transforms", Set.of("ds:Transform")),
            Map.entry("ds:KeyInfo", Set.of("ds:X509Data")),
            Map.entry("ds:X509Data", Set.of("ds:X509Certificate")),
            Map.entry("ds:Object", Set.of("xades:QualifyingProperties")),
            Map.entry("xades:QualifyingProperties", Set.of("xades:SignedProperties", "xades:UnsignedProperties")),
            Map.entry("xades:UnsignedProperties", Set.of("xades:UnsignedSignatureProperties")),
            Map.entry(
                    "xades:UnsignedSignatureProperties",
                    Set.of("xades:SignatureTimeStamp", "xades:CertificateValues", "xades:RevocationValues")),
            Map.entry("xades:SignatureTimeStamp", Set.of("ds:CanonicalizationMethod", "xades:EncapsulatedTimeStamp")),
            Map.entry("xades:CertificateValues", Set.of("xades:EncapsulatedX509Certificate")),
            Map.entry("xades:RevocationValues", Set.of("xades:OCSPValues")),
            Map.entry("xades:OCSPValues", Set.of("xades:EncapsulatedOCSPValue")),
            Map.entry(
                    "xades:SignedProperties",
                    Set.of("xades:SignedSignatureProperties", "xades:SignedDataObjectProperties")),
            Map.entry("xades:SignedSignatureProperties", Set.of("xades:SigningTime", "xades:SigningCertificate")),
            Map.entry("xades:SigningCertificate", Set.of("xades:Cert")),
            Map.entry("xades:Cert", Set.of("xades:CertDigest", "xades:IssuerSerial")),
            Map.entry("xades:CertDigest", DIGEST),
            Map.entry("xades:IssuerSerial", Set.of("ds:X509IssuerName", "ds:X509SerialNumber")),
            Map.entry("xades:SignedDataObjectProperties", Set.of("xades:DataObjectFormat")),
            Map.entry("xades:DataObjectFormat", Set.of("xades:MimeType")));

    public static Vote read(byte[] zip, XmlTools xml) throws Defect {
        return read(zip, xml, Container.MOST_BYTES);
    }

    /** Refuses a container that unpacks to more than so many bytes. */
    public static Vote read(byte[] zip, XmlTools xml, int mostBytes) throws Defect {
        Map<String, byte[]> entries = Container.entries(zip, mostBytes);
        Container container = Container.of(entries, xml);
        Map<String, String> types =
                xml.manifest(requireNonNull(entries.get(Container.MANIFEST))).mediaTypes();
        Optional<String> oddity = Optional.empty();
        if (!hasUsualNames(entries.keySet()) || !readsTheSameAsAStream(zip, entries)) {
            oddity = Optional.of("signed.doubt.unusual-archive");
        } else if (!Container.MEDIA_TYPE.equals(types.get("/"))) {
            oddity = Optional.of("signed.doubt.unusual-manifest");
        } else if (!container.signatures().stream().allMatch(signature -> isUsual(signature, types))) {
            oddity = Optional.of("signed.doubt.unusual-signature");
        }
        return new Vote(container, oddity.map(key -> Message.of(key)));
    }

    /** What is unusual about it. */
    public List<Message> doubts() {
        return Stream.concat(
                        oddity.stream(),
                        Stream.of(Message.of("signed.doubt.several-signatures"))
                                .filter(several -> container.signatures().size() > 1))
                .toList();
    }

    private static boolean hasUsualNames(Set<String> entries) {
        return entries.stream()
                .filter(name -> name.contains("/") && !name.equals(Container.MANIFEST))
                .allMatch(SIGNATURE_NAME.asMatchPredicate());
    }

    /** The processor reads the archive from its start, and not by its directory. */
    private static boolean readsTheSameAsAStream(byte[] zip, Map<String, byte[]> entries) {
        Map<String, byte[]> left = new HashMap<>(entries);
        try (ZipInputStream stream = new ZipInputStream(new ByteArrayInputStream(zip))) {
            for (ZipEntry entry = stream.getNextEntry(); entry != null; entry = stream.getNextEntry()) {
                byte[] expected = entry.getName().equals("META-INF/") ? new byte[0] : left.remove(entry.getName());
                if (expected == null || !Arrays.equals(expected, stream.readNBytes(expected.length + 1))) {
                    return false;
                }
            }
            return left.isEmpty();
        } catch (IOException | IllegalArgumentException e) {
            return false;
        }
    }

    private static boolean isUsual(XmlSignature read, Map<String, String> types) {
        Element signature = read.element();
        Document document = signature.getOwnerDocument();
        try {
            Element properties = only(signature, "ds:Object", "xades:QualifyingProperties", "xades:SignedProperties");
            var unusedTime = read.claimedTime();
            var unusedSigner = only(signature, "ds:KeyInfo", "ds:X509Data", "ds:X509Certificate");
            return "UTF-8".equalsIgnoreCase(document.getInputEncoding())
                    && (document.getXmlEncoding() == null || "UTF-8".equalsIgnoreCase(document.getXmlEncoding()))
                    && document.getXmlVersion().equals("1.0")
                    && document.getChildNodes().getLength() == 1
                    && hasUsualElements(document.getDocumentElement())
                    && namesTheIssuer(properties, read.signer())
                    && describesEachFile(signature, properties, types)
                    && read.signer()
                            .key()
                            .isUsualLengthInXml(XmlTools.base64(only(signature, "ds:SignatureValue")).length);
        } catch (Defect e) {
            return false;
        }
    }

    private static boolean hasUsualElements(Element element) {
        String name = element.getTagName();
        boolean canonicalises = name.equals("ds:CanonicalizationMethod") || name.equals("ds:Transform");
        if ((canonicalises && !element.getAttribute("Algorithm").equals(XmlTools.C14N_11))
                || (element.hasAttribute("Type") && element.getAttribute("Type").isEmpty())) {
            return false;
        }
        Set<String> allowed = CHILDREN.getOrDefault(name, Set.of());
        for (Node node = element.getFirstChild(); node != null; node = node.getNextSibling()) {
            boolean usual = node instanceof Element child
                    ? allowed.contains(child.getTagName())
                            && XmlTools.is(child, child.getTagName())
                            && hasUsualElements(child)
                    : node.getNodeType() == Node.TEXT_NODE
                            && (allowed.isEmpty() || node.getNodeValue().isBlank());
            if (!usual) {
                return false;
            }
        }
        return true;
    }

    private static boolean namesTheIssuer(Element properties, X509 signer) throws Defect {
        String name = only(
                        properties,
                        "xades:SignedSignatureProperties",
                        "xades:SigningCertificate",
                        "xades:Cert",
                        "xades:IssuerSerial",
                        "ds:X509IssuerName")
                .getTextContent();
        return Defect.parsing(
                Defect.Part.FORM,
                "signed.xml.garbled",
                () -> new X500Name(name.strip()).equals(signer.fields().getIssuer()));
    }

    /** Each file has one signed media type, which is the manifest's. */
    private static boolean describesEachFile(Element signature, Element properties, Map<String, String> types)
            throws Defect {
        Map<String, String> signed = new HashMap<>();
        List<Element> formats =
                children(only(properties, "xades:SignedDataObjectProperties"), "xades:DataObjectFormat");
        for (Element format : formats) {
            signed.put(
                    format.getAttribute("ObjectReference"),
                    only(format, "xades:MimeType").getTextContent());
        }
        int files = 0;
        for (Element reference : children(only(signature, "ds:SignedInfo"), "ds:Reference")) {
            if (!reference.hasAttribute("Type")) {
                String type = signed.get("#" + reference.getAttribute("Id"));
                if (type == null
                        || !type.equals(types.get(XmlSignature.percentDecoded(reference.getAttribute("URI"))))) {
                    return false;
                }
                files++;
            }
        }
        return files == formats.size();
    }
}
