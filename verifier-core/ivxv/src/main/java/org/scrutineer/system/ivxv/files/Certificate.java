package org.scrutineer.system.ivxv.files;

import java.io.IOException;
import java.util.Arrays;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.cert.X509CertificateHolder;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.encoding.MalformedException;
import org.scrutineer.encoding.Pem;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Exhaustion;
import org.scrutineer.model.Message;

/**
 * What is asked of an X.509 certificate of the key application. Its key stays undecoded, as it may be an ElGamal key. The
 * dates do not count: real ones run out after three weeks.
 */
public final class Certificate {
    private final byte[] der;
    private final byte[] signed;
    private final byte[] signature;
    private final byte[] subjectKey;
    private final boolean selfIssuedWithPss;

    private Certificate(byte[] der) throws IOException {
        X509CertificateHolder holder = new X509CertificateHolder(der);
        // The parts are encoded anew below, and must be the bytes of the file.
        if (!Arrays.equals(holder.toASN1Structure().getEncoded(ASN1Encoding.DL), der)) {
            throw new IOException("not DER");
        }
        this.der = der;
        this.signed = holder.toASN1Structure().getTBSCertificate().getEncoded(ASN1Encoding.DL);
        this.signature = holder.getSignature();
        this.subjectKey = holder.getSubjectPublicKeyInfo().getEncoded(ASN1Encoding.DL);
        this.selfIssuedWithPss = holder.getIssuer().equals(holder.getSubject())
                && holder.getSignatureAlgorithm().getAlgorithm().equals(PKCSObjectIdentifiers.id_RSASSA_PSS);
    }

    static Certificate parse(byte[] der) throws MalformedException {
        try {
            return new Certificate(der);
        } catch (IOException | RuntimeException | StackOverflowError e) {
            Exhaustion.rethrow(e);
            throw new MalformedException("encoding.der.certificate");
        }
    }

    static Certificate read(EvidenceFile file) {
        try {
            return parse(Pem.der(file.smallContent()));
        } catch (MalformedException e) {
            throw file.unreadable(Message.of("ivxv.certificate.garbled", e.what()));
        }
    }

    Digest fingerprint() {
        return Digest.of(der);
    }

    /** The DER of its SubjectPublicKeyInfo. */
    byte[] subjectKey() {
        return subjectKey.clone();
    }

    boolean isSelfIssuedWithPss() {
        return selfIssuedWithPss;
    }

    public boolean isSignedBy(ResultSigner signer) {
        return signer.hasSigned(Bytes.of(signed), signature);
    }

    public void showSignature(Worksheet sheet, EvidenceFile file, ResultSigner signer) {
        signer.show(sheet, Focus.from(Digest.of(signed), "explain.from.bytes", file.path()), Focus.in(file, signature));
    }
}
