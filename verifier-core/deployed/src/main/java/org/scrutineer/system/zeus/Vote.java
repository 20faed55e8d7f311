package org.scrutineer.system.zeus;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.HashTape;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.Equation;
import org.scrutineer.model.Message;
import org.scrutineer.system.shared.Decoder;

/** A record of the list {@code votes}: a cast vote or an audit ballot, in either of its two layouts. */
record Vote(JsonTree json) {
    private static final List<String> NUMBERS = List.of("alpha", "beta", "commitment", "challenge", "response");

    /** An encrypted ballot, and the equations of its proof unless that is false on its face. */
    record Ballot(Cipher<BigInteger> cipher, HashTape.Recording<Optional<List<Equation<BigInteger>>>> proof) {}

    String fingerprint() {
        return json.string("fingerprint");
    }

    Optional<BigInteger> index() {
        return json.find("index").map(JsonTree::integer);
    }

    String previous() {
        return json.find("previous").map(JsonTree::string).orElse("");
    }

    Optional<String> voter() {
        return json.find("voter").map(JsonTree::string);
    }

    private Stream<BigInteger> numbers() {
        return NUMBERS.stream().map(key -> json.integer("encrypted_ballot", key));
    }

    /** What the fingerprint should be. */
    String hash(Setup setup) {
        return Hex.hash(
                Stream.concat(Stream.of(setup.group().modulus(), setup.system().g()), numbers())
                        .toList());
    }

    /** What its receipt should state. */
    private String statement(String pollLines) {
        JsonTree ballot = json.get("encrypted_ballot");
        List<String> lines = new ArrayList<>(List.of(
                Receipt.FINGERPRINT + fingerprint(),
                "INDEX: " + index().map(BigInteger::toString).orElse("NONE"),
                "PREVIOUS VOTE: " + previous(),
                pollLines));
        NUMBERS.forEach(key -> lines.add(key.toUpperCase(Locale.ROOT) + ": " + Hex.of(ballot.integer(key))));
        return String.join("\n", lines);
    }

    /** Writes down what {@link #fits} goes by. */
    void showFit(Worksheet sheet, Place place, Receipt receipt, Setup setup, String pollLines) {
        JsonTree ballot = json.get("encrypted_ballot");
        sheet.differ(
                place,
                receipt.statement().lines().toList(),
                statement(pollLines).lines().toList());
        json.find("status")
                .ifPresent(status -> sheet.compare(
                        Message.of("explain.what.field", "status"),
                        Focus.in(place, status.written()),
                        Focus.from(receipt.status(), "explain.from.signature")));
        setup.parameters()
                .forEach((key, due) -> ballot.find(key)
                        .ifPresent(stated -> sheet.compare(
                                Message.of("explain.what.field", key),
                                Focus.in(place, stated.written()),
                                Focus.derived(due.toString()))));
    }

    /** Whether the receipt is about this very record, and the record repeats the poll's parameters rightly. */
    boolean fits(Receipt receipt, Setup setup, String pollLines) {
        JsonTree ballot = json.get("encrypted_ballot");
        return receipt.statement().equals(statement(pollLines))
                && json.find("status")
                        .map(JsonTree::string)
                        .orElse(receipt.status())
                        .equals(receipt.status())
                && ballot.integer("public").equals(setup.key())
                && setup.parameters().entrySet().stream()
                        .allMatch(known -> ballot.find(known.getKey())
                                .map(JsonTree::integer)
                                .orElse(known.getValue())
                                .equals(known.getValue()));
    }

    Ballot ballot(Setup setup, Decoder<BigInteger> decoder) {
        List<JsonTree> values =
                NUMBERS.stream().map(key -> json.get("encrypted_ballot", key)).toList();
        Cipher<BigInteger> cipher = decoder.cipher(values.get(0), values.get(1));
        Cryptosystem.Proof proof = setup.system().voterProof(decoder, setup.rule(), values.subList(2, 5));
        return new Ballot(
                cipher,
                setup.audit()
                        .focus()
                        .recording(() -> setup.system().knowledge(cipher.alpha(), proof, List.of(cipher.beta()))));
    }
}
