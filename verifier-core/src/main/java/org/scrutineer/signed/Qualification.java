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

/** Establishes that a signer's certificate was trusted, valid and not revoked at the time of a verified timestamp. */
public final class Qualification {
    private static final Defect.Part PART = Defect.Part.STATUS;
    private static final Duration LATEST = Duration.ofHours(24);
    private static final Duration USUAL = Duration.ofMinutes(15);

    private Qualification() {}

    /** Gives what is doubtful about a signature that is not plainly bad. */
    public static List<Message> verify(XmlSignature signature, Timestamp timestamp, byte[] status, TrustRoot trust)
            throws Defect {
        Defect.unless(timestamp.isOf(signature.canonicalValue()), Defect.Part.TIMESTAMP, "signed.timestamp.other");
        Instant time = timestamp.time().truncatedTo(ChronoUnit.SECONDS);
        X509 signer = signature.signer();
        X509 issuer = trust.issuerOf(signer, time);
        List<Message> doubts =
                Defect.parsing(PART, "signed.status.garbled", () -> verifyStatus(status, signer, issuer, time, trust));
        if (signer.hasWeakKey()) {
            doubts.add(Message.of("signed.doubt.weak-key"));
        }
        return doubts;
    }

    private static List<Message> verifyStatus(byte[] der, X509 signer, X509 issuer, Instant time, TrustRoot trust)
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
            trust.delegate(carried.getEncoded(), issuer)
                    .filter(delegate -> delegate.isValidAt(produced))
                    .ifPresent(responders::add);
        }
        responders.addAll(trust.anchors(X509.Use.STATUS));
        byte[] signed = basic.getTBSResponseData();
        Defect.unless(
                responders.stream()
                        .anyMatch(responder -> responder
                                .key()
                                .verifies(basic.getSignatureAlgorithmID(), signed, basic.getSignature())),
                PART,
                "signed.status.untrusted");

        List<Message> doubts = new ArrayList<>();
        if (answer.getCertStatus() instanceof RevokedStatus revoked
                && revoked.getRevocationTime().toInstant().isAfter(time)) {
            doubts.add(Message.of("signed.doubt.revoked-later"));
        } else {
            Defect.unless(
                    Objects.equals(answer.getCertStatus(), CertificateStatus.GOOD), PART, "signed.status.not-good");
        }
        Defect.unless(!produced.isBefore(time) && !produced.isAfter(time.plus(LATEST)), PART, "signed.status.untimely");
        if (produced.isAfter(time.plus(USUAL))) {
            doubts.add(Message.of("signed.doubt.late-status"));
        }
        return doubts;
    }

    /** For a signature that carries its own timestamp and status response. */
    public static List<Message> verifyEmbedded(XmlSignature signature, TrustRoot trust) throws Defect {
        Timestamp timestamp = Timestamp.parse(signature.embeddedTimestamp());
        timestamp.verify(trust);
        Defect first = null;
        for (byte[] status : signature.embeddedStatuses()) {
            try {
                return verify(signature, timestamp, status, trust);
            } catch (Defect e) {
                first = first == null ? e : first;
            }
        }
        throw first == null ? new Defect(PART, "signed.status.absent") : first;
    }
}
