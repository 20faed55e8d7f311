package org.scrutineer.audit;

import java.util.Optional;
import org.scrutineer.evidence.Digest;

/**
 * One who is expected to sign. The form of the value decides, once, what it is compared with: whoever makes a certificate
 * chooses its name, and could choose one that reads like a hash or an ID code.
 */
public sealed interface SignerPin {
    /** The SHA-256 of a certificate, or of the file that holds the result signer's. */
    record Hash(Digest value) implements SignerPin {}

    /** A person's ID code. */
    record Code(String value) implements SignerPin {}

    /** A common name, with the ID code that ends it or without. */
    record Name(String value) implements SignerPin {}

    /** A name has no other digits than those of an ID code, so that a hash or a code with a slip in it is refused. */
    static SignerPin parse(String text) {
        String value = text.strip();
        Optional<Digest> hash = Digest.parsePasted(value);
        if (hash.isPresent()) {
            return new Hash(hash.get());
        }
        if (value.matches("(PNOEE-)?\\d{11}")) {
            return new Code(value.replace("PNOEE-", ""));
        }
        if (value.matches("\\D+(,\\d{11})?")) {
            return new Name(value);
        }
        throw new IllegalArgumentException(
                "a signer is a SHA-256 of 64 hex digits, an ID code of 11 digits, or a name such as SURNAME,GIVEN");
    }
}
