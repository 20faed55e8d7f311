package org.scrutineer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scrutineer.model.Exhibit;
import org.scrutineer.model.Explanation;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Message;
import org.scrutineer.model.Severity;
import org.scrutineer.system.zeus.Documents;
import org.scrutineer.testing.Sample;

/** What a check refuses may be a vote, so nothing that depends on it is shown unless it is asked for. */
class RefusedValuesTest {
    @TempDir
    Path folder;

    @Test
    void aPlaintextThatIsNoElement() {
        Sample sample = Sample.copy("verificatum-mix", folder).edit("Plaintexts.bt", bytes -> {
            bytes[16] = 1;
            return bytes;
        });

        assertThat(shownOnlyIfAsked(sample))
                .anyMatch(value ->
                        HexFormat.of().formatHex(sample.bytes("Plaintexts.bt")).contains(value));
    }

    @Test
    void aCiphertextWithoutRandomness() {
        Sample sample = Sample.copy("ballot-proofs", folder);
        String line = new String(sample.bytes("ballots.jsonl"), UTF_8)
                .lines()
                .findFirst()
                .orElseThrow();
        ObjectNode ballot = (ObjectNode) Sample.parsing(() -> new ObjectMapper().readTree(line));
        String algorithm = HexFormat.of()
                .formatHex(Base64.getDecoder().decode(ballot.get("ciphertext").asText()), 4, 17);
        // The DER of (1, 2^105).
        String open = "3022" + algorithm + "3013020101020e"
                + HexFormat.of().formatHex(BigInteger.TWO.pow(105).toByteArray());
        sample.write("ballots.jsonl", ballot.put("ciphertext", HexFormat.of().parseHex(open)) + "\n");

        assertThat(shownOnlyIfAsked(sample)).contains(open);
    }

    @Test
    void anElementInJsonThatIsOutOfRange() {
        Sample sample = Documents.change(
                Sample.copy("zeus-short", folder), json -> ((ArrayNode) json.at("/mixes/0/mixed_ciphers/0")).set(0, 0));

        assertThat(shownOnlyIfAsked(sample)).contains("0");
    }

    /** The values that explain the first failure to one who asks for personal data. */
    private static List<String> shownOnlyIfAsked(Sample sample) {
        Finding failure = sample.verify().findings().stream()
                .filter(finding -> finding.severity() == Severity.FAILURE)
                .findFirst()
                .orElseThrow();
        Explanation open = explain(sample, failure, false);

        assertThat(open.answer()).isEqualTo(Explanation.Answer.FAILS);
        assertThat(open.notes()).extracting(Message::key).contains("explain.withheld.refused");
        assertThat(values(open)).containsOnly("…");
        return values(explain(sample, failure, true));
    }

    private static Explanation explain(Sample sample, Finding failure, boolean personal) {
        return Verifier.builder()
                .showPersonalData(personal)
                .build()
                .explain(List.of(sample.root()), CheckCase.of(failure));
    }

    private static List<String> values(Explanation explanation) {
        return explanation.exhibit().readings().stream()
                .flatMap(reading -> reading.values().stream())
                .filter(side -> !side.origin().key().equals("explain.from.rule"))
                .map(Exhibit.Side::value)
                .toList();
    }
}
