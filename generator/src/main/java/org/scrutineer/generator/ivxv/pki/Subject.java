package org.scrutineer.generator.ivxv.pki;

import java.time.Instant;
import org.bouncycastle.asn1.ASN1Object;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ocsp.OCSPObjectIdentifiers;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.asn1.x509.qualified.ETSIQCObjectIdentifiers;
import org.bouncycastle.util.Arrays;
import org.scrutineer.encoding.Der;
import org.scrutineer.generator.ivxv.plan.Schedule;

/** Whom a certificate is for, for what and for how long. */
@SuppressWarnings("ArrayRecordComponent")
public record Subject(byte[] name, Use use, Instant from, Instant to) {
    /** What a key is certified for. */
    public enum Use {
        AUTHORITY,
        SIGNING,
        AUTHENTICATION,
        OCSP,
        TIMESTAMPS,
        ENCRYPTION
    }

    public static Subject service(String commonName, Use use) {
        return lasting(Der.sequence(part(BCStyle.CN, Asn1.utf8(commonName))), use);
    }

    /** As on an Estonian ID card. */
    public static Subject person(String surname, String givenName, String code, Use use) {
        return lasting(
                Der.sequence(
                        part(BCStyle.C, Asn1.printable("EE")),
                        part(BCStyle.CN, Asn1.utf8(surname + "," + givenName + "," + code)),
                        part(BCStyle.SURNAME, Asn1.utf8(surname)),
                        part(BCStyle.GIVENNAME, Asn1.utf8(givenName)),
                        part(BCStyle.SERIALNUMBER, Asn1.printable("PNOEE-" + code))),
                use);
    }

    public Subject valid(Instant start, Instant end) {
        return new Subject(name, use, start, end);
    }

    private static Subject lasting(byte[] name, Use use) {
        return new Subject(name, use, Schedule.CERTIFICATES_ISSUED, Schedule.CERTIFICATES_EXPIRE);
    }

    private static byte[] part(ASN1ObjectIdentifier type, byte[] value) {
        return Der.encode(Asn1.SET, Der.sequence(Asn1.of(type), value));
    }

    /** The X.509 extensions that state the use, joined. */
    byte[] extensions() {
        byte[] constraints = critical(Extension.basicConstraints, new BasicConstraints(use == Use.AUTHORITY));
        return Arrays.concatenate(
                constraints,
                switch (use) {
                    case AUTHORITY -> usage(KeyUsage.digitalSignature | KeyUsage.keyCertSign);
                    case SIGNING -> Arrays.concatenate(usage(KeyUsage.nonRepudiation), qualified());
                    case AUTHENTICATION -> usage(KeyUsage.digitalSignature);
                    case ENCRYPTION -> usage(KeyUsage.keyEncipherment);
                    case OCSP -> Arrays.concatenate(purpose(KeyPurposeId.id_kp_OCSPSigning), ownStatusUnchecked());
                    case TIMESTAMPS -> purpose(KeyPurposeId.id_kp_timeStamping);
                });
    }

    private static byte[] usage(int bits) {
        return critical(Extension.keyUsage, new KeyUsage(bits));
    }

    private static byte[] purpose(KeyPurposeId purpose) {
        return Arrays.concatenate(
                usage(KeyUsage.digitalSignature), critical(Extension.extendedKeyUsage, new ExtendedKeyUsage(purpose)));
    }

    /** A qualified certificate for signatures, whose key is in a secure device. */
    private static byte[] qualified() {
        return Asn1.extension(
                Extension.qCStatements,
                Der.sequence(
                        Der.sequence(Asn1.of(ETSIQCObjectIdentifiers.id_etsi_qcs_QcCompliance)),
                        Der.sequence(Asn1.of(ETSIQCObjectIdentifiers.id_etsi_qcs_QcSSCD)),
                        Der.sequence(
                                Asn1.of(ETSIQCObjectIdentifiers.id_etsi_qcs_QcType),
                                Der.sequence(Asn1.of(ETSIQCObjectIdentifiers.id_etsi_qct_esign)))));
    }

    /** Without it, the official processor wants the status of the responder's certificate too. */
    private static byte[] ownStatusUnchecked() {
        return Asn1.extension(OCSPObjectIdentifiers.id_pkix_ocsp_nocheck, Asn1.nothing());
    }

    private static byte[] critical(ASN1ObjectIdentifier type, ASN1Object value) {
        return Der.sequence(Asn1.of(type), Asn1.yes(), Asn1.octets(Asn1.of(value)));
    }
}
