package org.scrutineer.audit;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.scrutineer.evidence.Digest;

/**
 * A value of {@code --expect-signer}. Its form (hash, ID code or name) decides once what it is compared with, because
 * whoever makes a certificate could give it a name that reads like a hash or an ID code.
 */
public sealed interface SignerPin {
    /** Stands for an ID code in a report's arguments. It is refused, or it would fail an honest election as a name. */
    String WITHHELD = "ID-CODE";

    /**
     * Whether a pin names a person or the certificate that signs the results. Only a bare SHA-256 leaves that unstated.
     */
    enum Role {
        PERSON,
        RESULT,
        UNSTATED
    }

    default Role role() {
        return Role.PERSON;
    }

    /** Whether it holds an ID code, or enough of one to tell a date of birth. */
    default boolean hasIdCode() {
        return !(this instanceof Hash) && text().matches("(?s).*\\d{6}.*");
    }

    /** The text that {@link #parse} reads as this pin. It may hold an ID code. */
    default String text() {
        return switch (this) {
            case Code code -> code.value();
            case Name name -> name.value();
            case Hash hash ->
                (role() == Role.UNSTATED ? "" : role().name().toLowerCase(Locale.ROOT) + ":")
                        + hash.value().hex();
        };
    }

    /** The SHA-256 of a certificate, or of the file that holds the result signer's. */
    record Hash(Digest value, Role role) implements SignerPin {}

    /** A person's ID code. */
    record Code(String value) implements SignerPin {}

    /** A common name, with the ID code that ends it or without. */
    record Name(String value) implements SignerPin {}

    /** The prefix {@code person:} or {@code result:} states the role. */
    static SignerPin parse(String text) {
        String value = text.strip();
        for (Role role : new Role[] {Role.PERSON, Role.RESULT}) {
            String prefix = role.name().toLowerCase(Locale.ROOT) + ":";
            if (value.regionMatches(true, 0, prefix, 0, prefix.length())) {
                return parse(value.substring(prefix.length()).strip(), role);
            }
        }
        return parse(value, Role.UNSTATED);
    }

    private static SignerPin parse(String value, Role role) {
        Optional<Digest> hash = Digest.parsePasted(value);
        if (hash.isPresent()) {
            return new Hash(hash.get(), role);
        }
        if (role == Role.RESULT) {
            throw new IllegalArgumentException("the result signer is a SHA-256 of 64 hex digits");
        }
        if (value.matches("(PNOEE-)?\\d{11}")) {
            return new Code(value.replace("PNOEE-", ""));
        }
        if (value.equals(WITHHELD)) {
            throw new IllegalArgumentException("a report holds no ID code: write the signer's in place of " + WITHHELD);
        }
        if (value.isEmpty() || resemblesCode(value) || resemblesHash(value)) {
            throw new IllegalArgumentException(
                    "a signer is a SHA-256 of 64 hex digits, an ID code of 11 digits, or a name such as SURNAME,GIVEN");
        }
        return new Name(value);
    }

    /**
     * Whether the value looks like a mistyped ID code. Read as a name, it would match nobody and fail an honest
     * election.
     */
    private static boolean resemblesCode(String value) {
        String code = value.replaceFirst("(?i)^PNO[A-Z]{2}(?=[-\\s\\d])", "");
        long digits = code.chars().filter(Character::isDigit).count();
        long letters = code.chars().filter(Character::isLetter).count();
        return digits > 0 && (letters == 0 || (digits >= 8 && letters <= 2));
    }

    /** Whether the value looks like a hash that is labelled, cut short, mistyped, or followed by a file's name. */
    private static boolean resemblesHash(String value) {
        return Stream.of(
                        "(?is)sha-?\\d+\\s*[:=].*",
                        "(?s).*\\p{XDigit}{24}.*",
                        "(?s).*(\\p{XDigit}{2}[: ]){8}.*",
                        "(?=.*\\d)(0x)?\\p{XDigit}{8,}[.…]*",
                        "(?=.*[\\d+/=])(?=.*[a-z])[\\w+/-]{40,}=*")
                .anyMatch(value::matches);
    }
}
