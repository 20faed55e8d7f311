package org.scrutineer.system.ivxv.files;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;
import java.security.spec.RSAKeyGenParameterSpec;
import java.security.spec.RSAPublicKeySpec;
import java.util.stream.IntStream;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.encoding.DerReader;
import org.scrutineer.encoding.MalformedException;
import org.scrutineer.evidence.Blocks;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Exhaustion;
import org.scrutineer.evidence.Form;
import org.scrutineer.math.Numbers;
import org.scrutineer.model.Exhibit;
import org.scrutineer.model.Message;

/** The RSA key that signs the results and the key's certificate, with RSASSA-PSS, SHA-256 and a salt of 32 bytes. */
public record ResultSigner(EvidenceFile file, Certificate certificate, PublicKey key, int signatureBytes) {
    private static final PSSParameterSpec PSS =
            new PSSParameterSpec("SHA-256", "MGF1", MGF1ParameterSpec.SHA256, 32, PSSParameterSpec.TRAILER_FIELD_BC);

    /** A signature may lack leading zeros. More than so many are as likely as guessing 32 bits. */
    private static final int MOST_MISSING_ZEROS = 4;

    static ResultSigner read(EvidenceFile file) {
        Certificate certificate = Certificate.read(file);
        try {
            DerReader info = DerReader.sequence(certificate.subjectKey());
            info.sequence();
            DerReader numbers = DerReader.sequence(info.bitString());
            BigInteger modulus = numbers.integer();
            PublicKey key =
                    KeyFactory.getInstance("RSA").generatePublic(new RSAPublicKeySpec(modulus, numbers.integer()));
            return new ResultSigner(file, certificate, key, Math.ceilDiv(modulus.bitLength(), 8));
        } catch (MalformedException | GeneralSecurityException e) {
            Exhaustion.rethrow(e);
            throw file.unreadable(Message.of("ivxv.certificate.not-rsa"));
        }
    }

    /** Whether a file of this size could be an RSA signature, of this key or of another. If not, it is damaged. */
    public boolean couldBeSignature(long size) {
        return IntStream.of(signatureBytes, 256, 384, 512)
                .anyMatch(full -> size <= full && size >= full - MOST_MISSING_ZEROS);
    }

    /** With the usual exponent nobody can choose the bytes of a signature that holds. With another, a key can be made to fit them. */
    public Form signatureForm() {
        return key instanceof RSAPublicKey rsa && rsa.getPublicExponent().equals(RSAKeyGenParameterSpec.F4)
                ? Form.RANDOM
                : Form.PLAIN;
    }

    public boolean hasSigned(Blocks content, byte[] signature) {
        BigInteger number = new BigInteger(1, signature);
        if (signature.length > signatureBytes) {
            return false;
        }
        try {
            Signature verifier = Signature.getInstance("RSASSA-PSS");
            verifier.setParameter(PSS);
            verifier.initVerify(key);
            content.forEachBlock(block -> update(verifier, block));
            return verifier.verify(Numbers.toBytes(number, signatureBytes));
        } catch (GeneralSecurityException e) {
            Exhaustion.rethrow(e);
            return false;
        }
    }

    /** Writes down a signature, the SHA-256 of what it should cover, and this key. */
    public void show(Worksheet sheet, Exhibit.Side sha256, Exhibit.Side signature) {
        sheet.read("explain.what.sha256", sha256)
                .read("explain.what.signature", signature)
                .read("explain.what.key", Focus.in(file, certificate.subjectKey()));
    }

    private static void update(Signature verifier, byte[] block) {
        try {
            verifier.update(block);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("the verifier was not initialised", e);
        }
    }
}
