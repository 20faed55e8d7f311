package org.scrutineer.signed;

import org.scrutineer.evidence.Exhaustion;
import org.scrutineer.model.Message;

/** Why a signature, a certificate, a timestamp or a status does not hold. It never quotes the evidence. */
public final class Defect extends Exception {
    private static final long serialVersionUID = 1L;
    private static final String UNKNOWN_ALGORITHM = "signed.signature.algorithm";

    /** The part of the evidence that is at fault. */
    public enum Part {
        /** The container or its XML is not what such a file looks like, so there is no signature to judge. */
        FORM,
        SIGNATURE,
        CERTIFICATE,
        TIMESTAMP,
        STATUS
    }

    private final Part part;
    private final String key;
    private final String[] arguments;

    interface Parsing<T> {
        T parse() throws Exception;
    }

    Defect(Part part, String key, String... arguments) {
        super(key, null, false, false);
        this.part = part;
        this.key = key;
        this.arguments = arguments.clone();
    }

    static void unless(boolean holds, Part part, String key, String... arguments) throws Defect {
        if (!holds) {
            throw new Defect(part, key, arguments);
        }
    }

    /**
     * Throws a defect of form if the algorithm is unknown. Such a signature may be good, so it is never called false.
     */
    static void unlessKnown(boolean algorithmIsKnown) throws Defect {
        unless(algorithmIsKnown, Part.FORM, UNKNOWN_ALGORITHM);
    }

    /** Runs a library's parser on bytes in memory. Libraries refuse bad input with all kinds of exceptions. */
    static <T> T parsing(Part part, String key, Parsing<T> step) throws Defect {
        try {
            return step.parse();
        } catch (Defect e) {
            throw e;
        } catch (Exception | StackOverflowError e) {
            Exhaustion.rethrow(e);
            throw new Defect(part, key);
        }
    }

    public Part part() {
        return part;
    }

    /**
     * Whether the trust root lacks a certificate by which to judge the evidence. Under a fuller trust root the evidence
     * might hold.
     */
    public boolean lacksAnchor() {
        return key.endsWith(".untrusted");
    }

    public boolean isOfUnknownAlgorithm() {
        return key.equals(UNKNOWN_ALGORITHM);
    }

    public Message reason() {
        return Message.of(key, (Object[]) arguments);
    }
}
