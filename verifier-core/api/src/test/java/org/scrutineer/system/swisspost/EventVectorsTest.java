package org.scrutineer.system.swisspost;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.scrutineer.math.Arithmetic;
import org.scrutineer.math.Engine;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.parallel.Workers;
import org.scrutineer.proof.sigma.ChallengeProof;
import org.scrutineer.proof.sigma.Reply;
import org.scrutineer.testing.Edits;
import org.scrutineer.testing.Sample;

/** Swiss Post's published test values for a whole event, if the conformance corpus lies beside the project. */
class EventVectorsTest {
    private static final Path VECTORS =
            Path.of(System.getProperty("project.root"), "../shared/corpus/swiss-post/vectors");

    private static Stream<JsonNode> vectors(String name) {
        assumeTrue(Files.isDirectory(VECTORS));
        JsonNode all = Edits.parse(new String(Sample.read(VECTORS.resolve(name + ".json")), UTF_8));
        assertThat(all).isNotEmpty();
        return all.valueStream();
    }

    private static BigInteger number(JsonNode json, String pointer) {
        return SwissChecksTest.number(json.requiredAt(pointer));
    }

    private static List<BigInteger> numbers(JsonNode json, String pointer) {
        return json.requiredAt(pointer)
                .valueStream()
                .map(SwissChecksTest::number)
                .toList();
    }

    private static List<String> texts(JsonNode json, String pointer) {
        return json.requiredAt(pointer).valueStream().map(JsonNode::asText).toList();
    }

    private static ModularGroup group(JsonNode json, String pointer) {
        return new ModularGroup(
                number(json, pointer + "/p"), number(json, pointer + "/q"), number(json, pointer + "/g"));
    }

    private static void assertHolds(String name, BiFunction<Proofs, JsonNode, ChallengeProof<BigInteger>> proof) {
        vectors(name).forEach(vector -> {
            ModularGroup group = group(vector, "/context");
            Engine<BigInteger> engine =
                    new Arithmetic(true, Workers.callerOnly(), Arithmetic.defaultMemory()).engine(group);
            assertThat(ChallengeProof.failures(engine, List.of(proof.apply(new Proofs(group), vector.get("input")))))
                    .isEmpty();
        });
    }

    private static Reply reply(JsonNode input) {
        return new Reply(number(input, "/proof/e"), number(input, "/proof/z"));
    }

    @Test
    void theProofsHold() {
        assertHolds(
                "verify-schnorr",
                (proofs, input) -> proofs.schnorr(
                        number(input, "/statement"), reply(input), texts(input, "/additional_information")));
        assertHolds(
                "verify-exponentiation",
                (proofs, input) -> proofs.exponentiation(
                        numbers(input, "/bases"),
                        numbers(input, "/statement"),
                        reply(input),
                        texts(input, "/additional_information")));
        assertHolds(
                "verify-plaintext-equality",
                (proofs, input) -> proofs.equality(
                        new Proofs.Equality(
                                List.of(number(input, "/upper_c/gamma"), number(input, "/upper_c/phis/0")),
                                List.of(number(input, "/upper_c_prime/gamma"), number(input, "/upper_c_prime/phis/0")),
                                List.of(number(input, "/h"), number(input, "/h_prime"))),
                        number(input, "/proof/e"),
                        numbers(input, "/proof/z"),
                        texts(input, "/i_aux")));
    }

    @Test
    void theSeedLeadsToTheGroup() {
        vectors("get-encryption-parameters").forEach(vector -> {
            ModularGroup group = group(vector, "/output");
            assertThat(SeededGroup.steps(
                            SeededGroup.start(vector.at("/input/seed").asText(), 384), group.order()))
                    .hasValue(88_190);
            assertThat(SeededGroup.ofOrder(group.order())).isEqualTo(group);
        });
    }

    @Test
    void elementsStandForTheseWriteIns() {
        vectors("quadratic-residue-to-write-in")
                .forEach(vector -> assertThat(WriteIns.text(group(vector, "/context"), number(vector, "/input/y")))
                        .isEqualTo(vector.at("/output/output").asText()));
    }

    @Tag("slow")
    @Test
    void thePasswordLeadsToTheKeyOfThisCiphertext() {
        assumeTrue(Runtime.getRuntime().maxMemory() > 3L << 30);
        vectors("get-stream-plaintext").forEach(vector -> {
            Function<String, byte[]> bytes =
                    pointer -> Base64.getDecoder().decode(vector.at(pointer).asText());
            byte[] key =
                    Dataset.derive(vector.at("/input/password").asText(), bytes.apply("/input/salt"), Long.MAX_VALUE);
            assertThat(Sample.parsing(() -> {
                        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
                        cipher.init(
                                Cipher.DECRYPT_MODE,
                                new SecretKeySpec(key, "AES"),
                                new GCMParameterSpec(128, bytes.apply("/input/nonce")));
                        cipher.updateAAD(bytes.apply("/input/associated"));
                        return cipher.doFinal(bytes.apply("/input/C"));
                    }))
                    .isEqualTo(bytes.apply("/output/P"));
        });
    }
}
