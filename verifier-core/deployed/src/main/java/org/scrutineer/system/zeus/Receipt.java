package org.scrutineer.system.zeus;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.scrutineer.audit.HashTape;
import org.scrutineer.evidence.Digest;
import org.scrutineer.math.Equation;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.system.shared.Decoder;

/**
 * What the server signs for each ballot that it takes.
 *
 * @param message all that is signed
 * @param status its first line
 * @param statement the next fifteen, which give the ballot and the poll
 */
record Receipt(String message, String status, String statement, String e, String r, String s) {
    static final String CAST = "CAST VOTE";
    static final String REQUESTED = "AUDIT REQUEST";
    static final String OPENED = "PUBLIC AUDIT";
    static final String FAILED = "PUBLIC AUDIT FAILED";
    static final String FINGERPRINT = "FINGERPRINT: ";

    static final String BETWEEN_CANDIDATES = " % ";

    private static final int STATEMENT_END = 16;
    private static final String RULE = "-".repeat(17);
    private static final Pattern OPENING = Pattern.compile(
            "(?s).{0,3}(" + String.join("|", CAST, REQUESTED, OPENED, FAILED) + ")\r?\n" + FINGERPRINT + ".*");

    static boolean startsLikeOne(String opening) {
        return OPENING.matcher(opening).matches();
    }

    /** The fingerprint on the second line, which is all that the search needs of a receipt. */
    static Optional<Digest> fingerprintIn(String text) {
        return text.lines()
                .skip(1)
                .findFirst()
                .filter(line -> line.startsWith(FINGERPRINT))
                .flatMap(line -> Digest.parse(line.substring(FINGERPRINT.length())));
    }

    /** The comments may hold anything, so the signature is found from the end. */
    static Optional<Receipt> parse(String text) {
        List<String> tail = new ArrayList<>();
        int end = text.length() - 1;
        while (tail.size() < 4 && end > 0 && text.charAt(end) == '\n') {
            int start = text.lastIndexOf('\n', end - 1);
            tail.addFirst(text.substring(start + 1, end));
            end = start;
        }
        String message = text.substring(0, Math.max(0, end));
        List<String> lines = List.of(message.split("\n", STATEMENT_END + 1));
        if (tail.size() < 4
                || !tail.getFirst().equals(RULE)
                || lines.size() <= STATEMENT_END
                || !lines.getLast().startsWith("COMMENTS: ")) {
            return Optional.empty();
        }
        return Optional.of(new Receipt(
                message,
                lines.getFirst(),
                String.join("\n", lines.subList(1, STATEMENT_END)),
                tail.get(1),
                tail.get(2),
                tail.get(3)));
    }

    /** The lines that are the same in every receipt of the poll. */
    static String linesOf(Setup setup) {
        return String.join(
                "\n",
                "ELECTION PUBLIC: " + Hex.of(setup.key()),
                "ZEUS PUBLIC: " + Hex.of(setup.serverKey()),
                "TRUSTEE PUBLICS: " + setup.trustees().stream().map(Hex::of).collect(Collectors.joining(" ")),
                "CANDIDATES: " + String.join(BETWEEN_CANDIDATES, setup.candidates()),
                "MODULUS: " + Hex.of(setup.group().modulus()),
                "GENERATOR: " + Hex.of(setup.system().g()),
                "ORDER: " + Hex.of(setup.group().order()));
    }

    String fingerprint() {
        String line = statement.substring(0, statement.indexOf('\n'));
        return line.startsWith(FINGERPRINT) ? line.substring(FINGERPRINT.length()) : "";
    }

    /** The equations of the signature under the document's key, whatever key the receipt names. Empty if s is out of range. */
    HashTape.Recording<Optional<List<Equation<BigInteger>>>> signature(Setup setup, Decoder<BigInteger> decoder) {
        ModularGroup group = setup.group();
        BigInteger hashed = decoder.element(Hex.parse(e).filter(group::inRange), () -> "signature/e", () -> e);
        BigInteger nonce = decoder.element(Hex.parse(r).filter(group::inRange), () -> "signature/r", () -> r);
        return setup.audit()
                .focus()
                .recording(() -> Hex.parse(s)
                        .filter(value -> value.signum() > 0 && group.inRange(value.add(ONE)))
                        .map(value -> setup.system().signature(setup.serverKey(), message, hashed, nonce, value)));
    }
}
