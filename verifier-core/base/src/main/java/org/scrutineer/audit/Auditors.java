package org.scrutineer.audit;

import java.nio.file.Path;
import java.util.List;
import org.scrutineer.model.Message;

/**
 * What the user says of those who sign the reports that are relied on.
 *
 * @param pins who may have signed; empty if anyone may, or nobody need have
 * @param trust the authorities that say who a signer is. They are apart from {@code --trust}, which can give the certificates of
 *     those who are audited.
 */
public record Auditors(List<SignerPin> pins, List<Path> trust) {
    /** The role of the files of {@link #trust}. */
    public static final Message TRUST_ROOT = Message.of("rely.role.trust");

    static final Auditors ANY = new Auditors(List.of(), List.of());

    /** Whether the user has said anything that only a signature can meet. */
    boolean needSignature() {
        return !equals(ANY);
    }

    boolean include(SignerPins.Person person) {
        return pins.stream().anyMatch(person::is);
    }

    /** Whether the user has named this signer by the certificate's hash, which needs no authority's word. */
    public boolean includeByHash(SignerPins.Person person) {
        return pins.stream().anyMatch(pin -> pin instanceof SignerPin.Hash && person.is(pin));
    }
}
