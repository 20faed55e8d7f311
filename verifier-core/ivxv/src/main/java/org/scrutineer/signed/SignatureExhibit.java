package org.scrutineer.signed;

import static org.scrutineer.signed.XmlTools.base64;
import static org.scrutineer.signed.XmlTools.children;
import static org.scrutineer.signed.XmlTools.only;

import java.io.IOException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ocsp.OCSPResponse;
import org.bouncycastle.asn1.ocsp.ResponderID;
import org.bouncycastle.cert.ocsp.BasicOCSPResp;
import org.bouncycastle.cert.ocsp.OCSPResp;
import org.bouncycastle.cert.ocsp.RevokedStatus;
import org.bouncycastle.cert.ocsp.SingleResp;
import org.bouncycastle.cms.CMSSignedData;
import org.bouncycastle.cms.SignerId;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Exhibit;
import org.scrutineer.model.Message;
import org.scrutineer.signed.XmlTools.Canonicalisation;
import org.w3c.dom.Element;

/**
 * Writes down what a signature, its certificate, its timestamp and its status were judged by. It decides nothing, and shows as much as
 * can be read. Whatever can be traced to the signer is personal data, and so is a signature's value, which gives away its key.
 */
public record SignatureExhibit(SignatureExhibit.Sheet sheet, XmlTools xml, Optional<TrustRoot> trust) {
    /** Where the values go. A {@code what} or an {@code origin} is the key of its words. */
    public interface Sheet {
        Exhibit.Side from(Object value, String origin);

        Sheet read(Message what, Exhibit.Side... values);

        default Sheet read(String what, Exhibit.Side... values) {
            return read(Message.of(what), values);
        }

        Sheet compare(Message what, Exhibit.Side first, Exhibit.Side second);

        default Sheet compare(String what, Exhibit.Side first, Exhibit.Side second) {
            return compare(Message.of(what), first, second);
        }

        void hash(String name, String algorithm, byte[] input);

        void personal(Consumer<Sheet> values);

        void note(Message note);
    }

    private interface Step {
        void take() throws Exception;
    }

    /** For a container whose signatures carry their timestamps and statuses. */
    public void container(Container container, Defect.Part part) {
        for (XmlSignature signature : container.signatures()) {
            attempt(() -> {
                switch (part) {
                    case FORM, SIGNATURE -> signature(signature, container.files());
                    case CERTIFICATE -> certificate(signature.signer(), signature.embeddedTime());
                    case TIMESTAMP -> timestamp(signature.embeddedTimestamp(), signature.valueAsStamped());
                    case STATUS ->
                        signature
                                .embeddedStatuses()
                                .forEach(status -> status(status, signature.signer(), signature.embeddedTime()));
                }
            });
        }
    }

    public void signature(XmlSignature signature, Map<String, Bytes> files) {
        attempt(() -> {
            Element info = only(signature.element(), "ds:SignedInfo");
            Element properties =
                    only(signature.element(), "ds:Object", "xades:QualifyingProperties", "xades:SignedProperties");
            List<String> signed = new ArrayList<>();
            for (Element reference : children(info, "ds:Reference")) {
                if (reference.getAttribute("Type").isEmpty()) {
                    String name = XmlSignature.percentDecoded(reference.getAttribute("URI"));
                    signed.add(name);
                    Bytes file = files.get(name);
                    if (file != null) {
                        digest(sheet, shown(name), reference, file);
                    }
                } else {
                    Canonicalisation how = children(reference, "ds:Transforms").isEmpty()
                            ? Canonicalisation.DEFAULT
                            : Canonicalisation.namedBy(only(reference, "ds:Transforms", "ds:Transform"));
                    Bytes canonical = Bytes.of(xml.canonical(properties, how));
                    sheet.personal(own -> attempt(() -> digest(own, "SignedProperties", reference, canonical)));
                }
            }
            sheet.personal(own -> attempt(() -> {
                own.compare(
                        "explain.what.files",
                        sheet.from(new TreeSet<>(signed), "explain.from.signature"),
                        sheet.from(new TreeSet<>(files.keySet()), "explain.from.container"));
                certificateReference(own, properties, signature.signer());
                value(own, signature, info);
            }));
        });
    }

    /** A voter chooses the names in a container, so only its ending tells a file. */
    private static Object shown(String name) {
        Matcher ending = Pattern.compile("\\.(ballot|proof|json|yaml|pem|properties|sha256sum)\\z")
                .matcher(name);
        return ending.find()
                ? Message.of(
                        "explain.labelled", new Message.Personal(name.substring(0, ending.start())), ending.group())
                : new Message.Personal(name);
    }

    private void certificateReference(Sheet own, Element properties, X509 signer) throws Defect {
        Element signed = only(properties, "xades:SignedSignatureProperties");
        for (String version : List.of("xades:SigningCertificate", "xades:SigningCertificateV2")) {
            for (Element list : children(signed, version)) {
                digest(
                        own,
                        "X509Certificate",
                        only(children(list, "xades:Cert").getFirst(), "xades:CertDigest"),
                        Bytes.of(signer.der()));
            }
        }
    }

    /** The bytes that were signed, the method, the key and the value: all that another program needs. */
    private void value(Sheet own, XmlSignature signature, Element info) throws Defect, IOException {
        String method = only(info, "ds:SignatureMethod").getAttribute("Algorithm");
        byte[] canonical = xml.canonical(info, Canonicalisation.namedBy(only(info, "ds:CanonicalizationMethod")));
        own.hash("SignedInfo", hashIn(method), canonical);
        own.read(Message.of("explain.what.field", "SignatureMethod"), sheet.from(method, "explain.from.signature"))
                .read(
                        "explain.what.signature",
                        sheet.from(base64(only(signature.element(), "ds:SignatureValue")), "explain.from.signature"))
                .read(
                        "explain.what.key",
                        sheet.from(
                                signature
                                        .signer()
                                        .fields()
                                        .getSubjectPublicKeyInfo()
                                        .getEncoded(),
                                "explain.from.certificate"));
    }

    private static void digest(Sheet sheet, Object of, Element holder, Bytes content) throws Defect {
        MessageDigest hasher =
                Digest.hasher(hashIn(only(holder, "ds:DigestMethod").getAttribute("Algorithm")));
        content.forEachBlock(hasher::update);
        sheet.compare(
                Message.of("explain.what.hash-of", of),
                sheet.from(base64(only(holder, "ds:DigestValue")), "explain.from.signature"),
                sheet.from(hasher.digest(), "explain.from.container"));
    }

    private static String hashIn(String method) throws Defect {
        Optional<String> bits = Stream.of("256", "384", "512")
                .filter(length -> method.contains("sha" + length))
                .findFirst();
        Defect.unlessKnown(bits.isPresent());
        return "SHA-" + bits.orElseThrow();
    }

    /** {@code time} is that of the signature's timestamp. */
    public void certificate(X509 signer, Optional<Instant> time) {
        sheet.read(
                        "explain.what.for-signing",
                        sheet.from(signer.isFor(X509.Use.SIGNING), "explain.from.certificate"),
                        sheet.from(true, "explain.from.rule"))
                .personal(own -> {
                    own.read(
                                    "explain.what.issuer",
                                    sheet.from(signer.fields().getIssuer(), "explain.from.certificate"),
                                    anchors(X509.Use.AUTHORITY))
                            .read(
                                    "explain.what.period",
                                    sheet.from(
                                            List.of(
                                                    signer.fields()
                                                            .getStartDate()
                                                            .getDate()
                                                            .toInstant(),
                                                    signer.fields()
                                                            .getEndDate()
                                                            .getDate()
                                                            .toInstant()),
                                            "explain.from.certificate"));
                    time.ifPresent(known -> own.read("explain.what.time", sheet.from(known, "explain.from.timestamp")));
                    own.read("explain.what.certificate", sheet.from(signer.der(), "explain.from.signature"));
                });
    }

    /** {@code stamped} is the canonical element SignatureValue. */
    public void timestamp(byte[] token, byte[] stamped) {
        attempt(() -> {
            Timestamp timestamp = Timestamp.parseEmbedded(token);
            SignerId unit =
                    new CMSSignedData(token).getSignerInfos().iterator().next().getSID();
            sheet.read(
                    "explain.what.unit",
                    sheet.from(unit.getIssuer() + ", " + unit.getSerialNumber(), "explain.from.timestamp"),
                    anchors(X509.Use.TIMESTAMPS));
            timestamp
                    .stamped()
                    .hash()
                    .ifPresent(hash -> sheet.compare(
                            "explain.what.imprint",
                            sheet.from(timestamp.stamped().imprint(), "explain.from.timestamp"),
                            sheet.from(Digest.hasher(hash).digest(stamped), "explain.from.container")));
            sheet.personal(own -> own.read("explain.what.time", sheet.from(timestamp.time(), "explain.from.timestamp"))
                    .read("explain.what.bytes", sheet.from(token, "explain.from.timestamp")));
        });
    }

    public void status(byte[] der, X509 signer, Optional<Instant> time) {
        attempt(() -> {
            BasicOCSPResp response =
                    (BasicOCSPResp) new OCSPResp(OCSPResponse.getInstance(Asn1.whole(der))).getResponseObject();
            SingleResp answer = response.getResponses()[0];
            ResponderID responder = response.getResponderId().toASN1Primitive();
            String status = answer.getCertStatus() == null
                    ? "good"
                    : answer.getCertStatus() instanceof RevokedStatus ? "revoked" : "unknown";
            sheet.read(
                            "explain.what.status",
                            sheet.from(status, "explain.from.status"),
                            sheet.from("good", "explain.from.rule"))
                    .personal(own -> {
                        own.compare(
                                        "explain.what.serial",
                                        sheet.from(answer.getCertID().getSerialNumber(), "explain.from.status"),
                                        sheet.from(
                                                signer.fields()
                                                        .getSerialNumber()
                                                        .getValue(),
                                                "explain.from.certificate"))
                                .read(
                                        "explain.what.responder",
                                        sheet.from(
                                                responder.getName() == null
                                                        ? responder.getKeyHash()
                                                        : responder.getName(),
                                                "explain.from.status"),
                                        anchors(X509.Use.STATUS));
                        time.ifPresent(known -> own.read(
                                "explain.what.time",
                                sheet.from(response.getProducedAt().toInstant(), "explain.from.status"),
                                sheet.from(known, "explain.from.timestamp")));
                        own.read("explain.what.bytes", sheet.from(der, "explain.from.status"));
                    });
        });
    }

    private Exhibit.Side anchors(X509.Use use) {
        return sheet.from(
                trust.stream()
                        .flatMap(root -> root.anchors(use).stream())
                        .map(anchor ->
                                anchor.holder() + " " + anchor.fingerprint().hex())
                        .toList(),
                "explain.from.trust");
    }

    private void attempt(Step step) {
        try {
            var unused = Defect.parsing(Defect.Part.FORM, "signed.garbled", () -> {
                step.take();
                return true;
            });
        } catch (Defect e) {
            sheet.note(Message.of("explain.unread", e.reason()));
        }
    }
}
