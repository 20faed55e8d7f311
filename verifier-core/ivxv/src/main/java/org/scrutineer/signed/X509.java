package org.scrutineer.signed;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1String;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Certificate;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extensions;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.scrutineer.evidence.Digest;

/** An X.509 certificate. Everything that is asked of it later is read at once, so no later question can fail. */
public final class X509 {
    private static final String PERSON_PREFIX = "PNOEE-";
    private static final Pattern ID_CODE = Pattern.compile("[, ]?(?:" + PERSON_PREFIX + ")?\\d{11,}");

    private final byte[] der;
    private final Digest fingerprint;
    private final byte[] signed;
    private final byte[] signature;
    private final Certificate fields;
    private final SignatureKey key;
    private final Instant from;
    private final Instant until;
    private final Set<Use> uses = EnumSet.noneOf(Use.class);
    private final String commonName;
    private final Optional<String> serialNumber;
    private final boolean isForeign;

    /** What a certificate may be for. */
    public enum Use {
        AUTHORITY,
        SIGNING,
        STATUS,
        TIMESTAMPS
    }

    private X509(byte[] der) throws IOException, GeneralSecurityException {
        this.der = der;
        this.fingerprint = Digest.of(der);
        this.fields = Certificate.getInstance(Asn1.whole(der));
        this.signed = fields.getTBSCertificate().getEncoded(ASN1Encoding.DL);
        this.signature = fields.getSignature().getOctets();
        this.key = new SignatureKey(fields.getSubjectPublicKeyInfo());
        this.from = fields.getStartDate().getDate().toInstant();
        this.until = fields.getEndDate().getDate().toInstant();
        this.commonName = attribute(BCStyle.CN).orElse("");
        this.serialNumber = attribute(BCStyle.SERIALNUMBER);
        this.isForeign = !attribute(BCStyle.C).orElse("EE").equalsIgnoreCase("EE");
        Extensions extensions = fields.getTBSCertificate().getExtensions();
        BasicConstraints constraints = BasicConstraints.fromExtensions(extensions);
        KeyUsage usage = KeyUsage.fromExtensions(extensions);
        ExtendedKeyUsage purposes = ExtendedKeyUsage.fromExtensions(extensions);
        allow(Use.AUTHORITY, constraints != null && constraints.isCA());
        allow(Use.SIGNING, usage != null && usage.hasUsages(KeyUsage.nonRepudiation));
        allow(Use.STATUS, purposes != null && purposes.hasKeyPurposeId(KeyPurposeId.id_kp_OCSPSigning));
        allow(Use.TIMESTAMPS, purposes != null && purposes.hasKeyPurposeId(KeyPurposeId.id_kp_timeStamping));
    }

    static X509 parse(byte[] der) throws Defect {
        return Defect.parsing(Defect.Part.FORM, "signed.certificate.garbled", () -> new X509(der));
    }

    private void allow(Use use, boolean allowed) {
        if (allowed) {
            uses.add(use);
        }
    }

    private Optional<String> attribute(ASN1ObjectIdentifier type) {
        return Stream.of(fields.getSubject().getRDNs())
                .flatMap(name -> Stream.of(name.getTypesAndValues()))
                .filter(pair -> pair.getType().equals(type))
                .map(pair -> ((ASN1String) pair.getValue()).getString())
                .findFirst();
    }

    public Digest fingerprint() {
        return fingerprint;
    }

    public String commonName() {
        return commonName;
    }

    /** The common name without the ID code that a person's has in it. */
    public String holder() {
        return ID_CODE.matcher(commonName).replaceAll("");
    }

    /**
     * The holder's ID code: the subject's serial number, or else the third part of SURNAME,GIVEN,CODE. Other countries' codes have
     * the same form, so in a certificate of theirs only the prefix makes one Estonian.
     */
    public Optional<String> personalCode() {
        return serialNumber
                .filter(code -> code.startsWith(PERSON_PREFIX))
                .map(code -> code.substring(PERSON_PREFIX.length()))
                .or(() -> serialNumber
                        .or(() -> Stream.of(commonName.split(",", -1)).skip(2).findFirst())
                        .filter(code -> !isForeign));
    }

    public boolean hasWeakKey() {
        return key.isWeak();
    }

    byte[] der() {
        return der;
    }

    Certificate fields() {
        return fields;
    }

    SignatureKey key() {
        return key;
    }

    boolean isFor(Use use) {
        return uses.contains(use);
    }

    boolean isValidAt(Instant time) {
        return !time.isBefore(from) && !time.isAfter(until);
    }

    boolean isIssuedBy(X509 authority) {
        return isIssuedBy(authority, Ecdsa.AT_ONCE);
    }

    boolean isIssuedBy(X509 authority, Ecdsa.Decider decider) {
        return namesAsIssuer(authority)
                && authority.key.decidedBy(decider).hasIssued(fields.getSignatureAlgorithm(), signed, signature);
    }

    boolean namesAsIssuer(X509 authority) {
        return fields.getIssuer().equals(authority.fields.getSubject());
    }
}
