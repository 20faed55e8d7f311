package org.scrutineer.generator.ivxv.pki;

import org.scrutineer.generator.Keys;

/** A private key whose signatures are the same on every run. */
public sealed interface SigningKey permits EcKey, RsaKey {
    /** The content of the BIT STRING in its SubjectPublicKeyInfo. */
    byte[] publicBits();

    /** Its SubjectPublicKeyInfo. */
    byte[] publicInfo();

    /** The AlgorithmIdentifier of {@link #sign}. */
    byte[] algorithm();

    /** A signature as X.509, CMS and OCSP have it. */
    byte[] sign(byte[] data);

    /** The name of {@link #signForXml} among XML's signature methods. */
    String xmlMethod();

    /** A signature with SHA-256, as XML has it. {@code negated} asks for its other valid form, if it has one. */
    byte[] signForXml(byte[] data, boolean negated);

    default String publicPem() {
        return Keys.pem("PUBLIC KEY", publicInfo());
    }
}
