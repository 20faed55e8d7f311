package org.scrutineer.system.swisspost;

import java.security.GeneralSecurityException;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.X509Certificate;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;

/** A signer's certificate, and the file that holds it. Signatures carry no time, so its period is shown and not checked. */
record Certificate(Signer signer, EvidenceFile file, X509Certificate x509, Digest fingerprint) {
    private static final PSSParameterSpec PSS =
            new PSSParameterSpec("SHA-256", "MGF1", MGF1ParameterSpec.SHA256, 32, PSSParameterSpec.TRAILER_FIELD_BC);

    /** The file is unreadable unless the certificate has a key for RSASSA-PSS with SHA-256. */
    static Certificate of(Signer signer, EvidenceFile file, X509Certificate x509) {
        try {
            verifier(x509);
            return new Certificate(signer, file, x509, Digest.of(x509.getEncoded()));
        } catch (GeneralSecurityException e) {
            throw file.unreadable(Message.of("swiss-post.certificate.key", signer.id()));
        }
    }

    int bits() {
        return ((RSAPublicKey) x509.getPublicKey()).getModulus().bitLength();
    }

    boolean hasSigned(byte[] message, byte[] signature) {
        try {
            Signature verifier = verifier(x509);
            verifier.update(message);
            return verifier.verify(signature);
        } catch (SignatureException e) {
            // The JDK refuses so a signature of another length than the key's.
            return false;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Signature verifier(X509Certificate x509) throws GeneralSecurityException {
        Signature verifier = Signature.getInstance("RSASSA-PSS");
        verifier.setParameter(PSS);
        verifier.initVerify(x509.getPublicKey());
        return verifier;
    }
}
