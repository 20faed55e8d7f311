package org.scrutineer.signed;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.bouncycastle.asn1.ocsp.OCSPResponse;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.ocsp.BasicOCSPResp;
import org.bouncycastle.cert.ocsp.CertificateStatus;
import org.bouncycastle.cert.ocsp.OCSPResp;
import org.bouncycastle.cert.ocsp.RevokedStatus;
import org.bouncycastle.cert.ocsp.SingleResp;
import org.bouncycastle.operator.bc.BcDigestCalculatorProvider;
import org.scrutineer.model.Message;

/**
 * The finding that a signer's certificate was trusted, valid and not revoked (by OCSP) at the time of a verified
 * timestamp.
 *
 * @param anchors the certificates of the trust root that this rests on
 * @param doubts what is doubtful about a signature that is not plainly bad
 */
public record Qualification(X509 signer, List<Anchor> anchors, List<Message> doubts) {
    private static final Defect.Part PART = Defect.Part.STATUS;
    private static final Duration LATEST = Duration.ofHours(24);
    private static final Duration USUAL = Duration.ofMinutes(15);

    /**
     * How long before the timestamp an OCSP response may be dated. The two services have separate clocks, and IVXV's
     * processor of 2023 counts a ballot whose response is slightly earlier.
     */
    private static final Duration EARLIEST = Duration.ofMinutes(1);

    /** {@code anchor} is the signer's authority if the responder was its delegate at the time, and else the listed responder. */
    private record Status(Anchor issuer, Anchor anchor, List<Message> doubts) {}

    private interface Attempt<C, T> {
        T with(C candidate) throws Defect;
    }

    /** Whether these are a timestamp and an OCSP response with a status, whatever they say. */
    public static boolean haveTheirForms(byte[] token, byte[] status) {
        try {
            var unusedTimestamp = Timestamp.parse(token);
            return Defect.parsing(
                    PART,
                    "signed.status.garbled",
                    () -> new OCSPResp(OCSPResponse.getInstance(Asn1.whole(status))).getStatus()
                            == OCSPResp.SUCCESSFUL);
        } catch (Defect e) {
            return false;
        }
    }

    /** For a vote, whose timestamp and OCSP response come as separate files. */
    public static Qualification verify(XmlSignature signature, byte[] token, byte[] status, TrustRoot trust)
            throws Defect {
        Timestamp timestamp = Timestamp.parse(token);
        return verify(signature, timestamp, timestamp.verify(trust), status, trust, Ecdsa.AT_ONCE);
    }

    /** The same, where {@code unit} is the timestamp authority that {@link Timestamp#verify} gave. */
    public static Qualification verify(
            XmlSignature signature,
            Timestamp timestamp,
            Anchor unit,
            byte[] status,
            TrustRoot trust,
            Ecdsa.Decider decider)
            throws Defect {
        requireStamped(signature.canonicalValue(), timestamp);
        return qualify(signature.signer(), timestamp, unit, status, trust, decider);
    }

    /** The timestamp must be of this signature value, whoever made the timestamp. */
    public static void requireStamped(byte[] value, Timestamp timestamp) throws Defect {
        Defect.unlessKnown(timestamp.stamped().hash().isPresent());
        Defect.unless(timestamp.isOf(value), Defect.Part.TIMESTAMP, "signed.timestamp.other");
    }

    private static Qualification qualify(
            X509 signer, Timestamp timestamp, Anchor unit, byte[] status, TrustRoot trust, Ecdsa.Decider decider)
            throws Defect {
        Instant time = timestamp.time().truncatedTo(ChronoUnit.SECONDS);
        Status said = firstThatHolds(
                trust.issuersOf(signer, time, decider),
                issuer -> Defect.parsing(
                        PART,
                        "signed.status.garbled",
                        () -> verifyStatus(status, signer, issuer, time, trust, decider)));
        List<Message> doubts = new ArrayList<>(said.doubts());
        if (signer.hasWeakKey()) {
            doubts.add(Message.of("signed.doubt.weak-key"));
        }
        return new Qualification(signer, List.of(said.issuer(), said.anchor(), unit), doubts);
    }

    private static Status verifyStatus(
            byte[] der, X509 signer, X509 issuer, Instant time, TrustRoot trust, Ecdsa.Decider decider)
            throws Exception {
        OCSPResp response = new OCSPResp(OCSPResponse.getInstance(Asn1.whole(der)));
        Defect.unless(response.getStatus() == OCSPResp.SUCCESSFUL, PART, "signed.status.garbled");
        BasicOCSPResp basic = (BasicOCSPResp) response.getResponseObject();
        Defect.unless(basic.getResponses().length == 1, PART, "signed.status.garbled");
        SingleResp answer = basic.getResponses()[0];
        Defect.unless(
                answer.getCertID()
                                .getSerialNumber()
                                .equals(signer.fields().getSerialNumber().getValue())
                        && answer.getCertID()
                                .matchesIssuer(
                                        new X509CertificateHolder(issuer.fields()), new BcDigestCalculatorProvider()),
                PART,
                "signed.status.other");

        Instant produced = basic.getProducedAt().toInstant();
        List<X509> responders = new ArrayList<>();
        for (X509CertificateHolder carried : basic.getCerts()) {
            trust.delegate(carried.getEncoded(), issuer, produced).ifPresent(responders::add);
        }
        responders.addAll(trust.anchors(X509.Use.STATUS));
        Defect.unlessKnown(SignatureKey.isKnown(basic.getSignatureAlgorithmID()));
        byte[] signed = basic.getTBSResponseData();
        X509 responder = responders.stream()
                .filter(candidate -> candidate
                        .key()
                        .decidedBy(decider)
                        .verifies(basic.getSignatureAlgorithmID(), signed, basic.getSignature()))
                .findFirst()
                .orElseThrow(() -> new Defect(PART, "signed.status.untrusted"));
        Anchor anchor = trust.isDelegate(responder, issuer, produced)
                ? Anchor.of(X509.Use.AUTHORITY, issuer)
                : Anchor.of(X509.Use.STATUS, responder);
        List<Message> doubts = new ArrayList<>();
        if (answer.getCertStatus() instanceof RevokedStatus revoked
                && revoked.getRevocationTime().toInstant().isAfter(time)) {
            doubts.add(Message.of("signed.doubt.revoked-later"));
        } else {
            Defect.unless(
                    Objects.equals(answer.getCertStatus(), CertificateStatus.GOOD), PART, "signed.status.not-good");
        }
        Defect.unless(
                !produced.isBefore(time.minus(EARLIEST)) && !produced.isAfter(time.plus(LATEST)),
                PART,
                "signed.status.untimely");
        if (produced.isBefore(time)) {
            doubts.add(Message.of("signed.doubt.early-status"));
        } else if (produced.isAfter(time.plus(USUAL))) {
            doubts.add(Message.of("signed.doubt.late-status"));
        }
        return new Status(Anchor.of(X509.Use.AUTHORITY, issuer), anchor, doubts);
    }

    /** For a signature with no timestamp and no status: only its certificate is judged, by the signer's own clock. */
    public static Qualification verifyCertificate(XmlSignature signature, TrustRoot trust) throws Defect {
        X509 issuer = trust.issuerOf(signature.signer(), signature.claimedTime());
        return new Qualification(signature.signer(), List.of(Anchor.of(X509.Use.AUTHORITY, issuer)), List.of());
    }

    /** For a signature that carries its own timestamp and status response. */
    public static Qualification verifyEmbedded(XmlSignature signature, TrustRoot trust) throws Defect {
        Timestamp timestamp = Timestamp.parseEmbedded(signature.embeddedTimestamp());
        Anchor unit = timestamp.verify(trust);
        requireStamped(signature.valueAsStamped(), timestamp);
        return firstThatHolds(
                signature.embeddedStatuses(),
                status -> qualify(signature.signer(), timestamp, unit, status, trust, Ecdsa.AT_ONCE));
    }

    /** If none holds, the defect is the first one's. */
    private static <C, T> T firstThatHolds(List<C> candidates, Attempt<C, T> attempt) throws Defect {
        Defect first = null;
        for (C candidate : candidates) {
            try {
                return attempt.with(candidate);
            } catch (Defect e) {
                first = first == null ? e : first;
            }
        }
        throw first == null ? new Defect(PART, "signed.status.absent") : first;
    }
}
