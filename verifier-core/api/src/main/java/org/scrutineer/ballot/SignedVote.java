package org.scrutineer.ballot;

import java.util.Locale;
import java.util.Optional;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.system.ivxv.container.ReceivedVote;

/**
 * An IVXV vote as the collector stores it: the voter's signed container, with its timestamp and its status response. Immutable.
 *
 * <pre>{@code
 * SignedVote vote = SignedVote.of(container).timestamp(tspreg).status(ocsp).castBy(voter).onList(list);
 * }</pre>
 */
public final class SignedVote {
    private final ReceivedVote parts;

    private SignedVote(ReceivedVote parts) {
        this.parts = parts;
    }

    /** Starts with the ASiC-E container, as the voter sent it. It still needs its {@link #timestamp} and its {@link #status}. */
    public static SignedVote of(byte[] container) {
        return new SignedVote(new ReceivedVote(
                Bytes.of(container.clone()), Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty()));
    }

    /**
     * Reads all three from the JSON that IVXV's verification service gives a voter.
     *
     * @throws IllegalArgumentException if it is no such response, or the service answered with an error
     */
    public static SignedVote ofResponse(byte[] json) {
        try {
            return new SignedVote(ReceivedVote.read("", Bytes.of(json))
                    .orElseThrow(() -> new UnreadableException("", Message.of("export.response.no-vote"))));
        } catch (UnreadableException e) {
            throw new IllegalArgumentException(e.reason().render(Locale.ENGLISH), e);
        }
    }

    /** The DER of the registration service's timestamp, which IVXV calls {@code tspreg}. */
    public SignedVote timestamp(byte[] der) {
        return new SignedVote(new ReceivedVote(
                parts.container(), Optional.of(Bytes.of(der.clone())), parts.status(), parts.voter(), parts.list()));
    }

    /** The DER of the OCSP response for the voter's certificate. */
    public SignedVote status(byte[] der) {
        return new SignedVote(new ReceivedVote(
                parts.container(), parts.timestamp(), Optional.of(Bytes.of(der.clone())), parts.voter(), parts.list()));
    }

    /** The ID code of the one who must have signed it. Without this, any holder of a trusted certificate may have. */
    public SignedVote castBy(String voter) {
        return new SignedVote(new ReceivedVote(
                parts.container(), parts.timestamp(), parts.status(), Optional.of(voter), parts.list()));
    }

    /** The voter's choice list, for the proofs. It may be left out if the election has only one. */
    public SignedVote onList(String list) {
        return new SignedVote(new ReceivedVote(
                parts.container(), parts.timestamp(), parts.status(), parts.voter(), Optional.of(list)));
    }

    ReceivedVote parts() {
        return parts;
    }
}
