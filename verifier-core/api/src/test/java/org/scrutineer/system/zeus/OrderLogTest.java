package org.scrutineer.system.zeus;

import static java.math.BigInteger.ONE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.Verifier;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Status;
import org.scrutineer.model.Table;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.Edits;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Sweep;
import org.scrutineer.testing.Tampering;

/** The sample has two mixes, so its orders are: authority, configuration, activation, closing, mix, mix, decryption. */
@Tag("slow")
class OrderLogTest {
    private static final String SAMPLE = "zeus-short";
    private static final String LOG = "trustee";
    private static final String OTHER = "0".repeat(64);
    private static final String SECRET = "never-to-be-quoted";

    @TempDir
    Path folder;

    private static Sample log(Sample sample, Consumer<List<Logs.Draft>> change) {
        Logs logs = new Logs(sample);
        change.accept(logs.orders);
        return logs.write(LOG);
    }

    private Sample log(Consumer<List<Logs.Draft>> change) {
        return log(Sample.copy(SAMPLE, folder), change);
    }

    private static Verifier.Builder pinned() {
        return Verifier.builder().expectSigner(Logs.id(Logs.TRUSTEE));
    }

    private static Tampering in(String check, String what, Consumer<List<Logs.Draft>> change) {
        return Tampering.of("zeus." + check, SAMPLE, what, sample -> log(sample, change));
    }

    private static Tampering hash(String check, int order, String field) {
        return in(check, field, orders -> orders.get(order).body.put(field, OTHER));
    }

    private static Tampering filed(String what, String field, String value) {
        return Tampering.of(
                "zeus.decryption.orders",
                SAMPLE,
                what,
                sample -> log(sample, orders -> {})
                        .json(
                                LOG,
                                state -> Edits.set(
                                                "/consensus/"
                                                        + state.get("decryption")
                                                                .asText() + field,
                                                value)
                                        .accept(state)));
    }

    static List<Tampering> tamperings() {
        return List.of(
                hash("setup.log", 0, "signing_cryptosystem"),
                hash("setup.log", 0, "trustees"),
                hash("setup.log", 1, "election_cryptosystem"),
                hash("setup.log", 1, "key_holders"),
                hash("setup.log", 2, "candidates"),
                hash("setup.log", 2, "voters_hash"),
                hash("processing.log", 2, "excluded_voters_hash"),
                hash("ballot-box.log", 3, "votes_hash"),
                hash("processing.log", 3, "mix_data_hash"),
                hash("shuffle.log", 5, "mix_data_hash"),
                in("shuffle.log", "a mix without an order", orders -> orders.remove(5)),
                in("shuffle.log", "an order without a mix", orders -> orders.set(6, orders.get(5))),
                in("decryption.log", "no factors", orders -> orders.get(6).body.put(Order.FACTORS, List.of())),
                in("setup.orders", "nobody signed", orders -> orders.get(2).signers = List.of()),
                in("setup.orders", "r = s = 0", orders -> orders.get(0).signature = old -> new byte[old.length]),
                in(
                        "setup.orders",
                        "a padded signature",
                        orders -> orders.get(1).signature = old -> ByteBuffer.allocate(65)
                                .put(old, 0, 32)
                                .put((byte) 0)
                                .put(old, 32, 32)
                                .array()),
                in("ballot-box.orders", "declined", orders -> orders.get(3).accept = 0),
                in("ballot-box.orders", "a step left out", orders -> orders.get(3).linkDistance = 2),
                in(
                        "shuffle.orders",
                        "another signature",
                        orders -> orders.get(4).signature = old -> Sample.flipped(old, 1)),
                in("shuffle.orders", "a borrowed id", orders -> orders.get(4).keyId = old -> Logs.id(Logs.STRANGER)),
                in("shuffle.orders", "a point off the curve", orders -> {
                    byte[] key = Sample.flipped(Logs.TRUSTEE.getPublic().getEncoded(), 1);
                    orders.get(4).key = old -> key;
                    orders.get(4).keyId =
                            old -> Digest.of(Bytes.of(key).tail(64)).hex();
                }),
                in(
                        "decryption.orders",
                        "one signer twice",
                        orders -> orders.get(6).signers = List.of(Logs.TRUSTEE, Logs.TRUSTEE)),
                filed("another time", "/timestamp", "2026-01-02T03:04:04"),
                Tampering.of(
                        "zeus.decryption.orders",
                        SAMPLE,
                        "filed under another id",
                        sample -> log(sample, orders -> {})
                                .json(
                                        LOG,
                                        state -> Edits.copy(
                                                        "/consensus/"
                                                                + state.get("decryption")
                                                                        .asText(),
                                                        "/consensus/" + OTHER)
                                                .andThen(Edits.set("/decryption", OTHER))
                                                .accept(state))));
    }

    @ParameterizedTest
    @MethodSource("tamperings")
    void catches(Tampering tampering) {
        tampering.assertCaught(folder, false);
    }

    @Test
    void theMakersLogAgreesWithItsDocumentOnThreeCurves() {
        Sample.copy("zeus-scores", folder);
        Report report = Sample.copy("panoramix", folder).verify();

        Reports.assertVerdict(report, Verdict.VERIFIED, "anyone can make a log", "SHA-1", "P-192", "secp256k1");
        assertThat(Reports.checks(report, Status.PASSED))
                .filteredOn(id -> id.matches(".*\\.(orders|log)"))
                .hasSize(9);
        assertThat(report.tables())
                .filteredOn(table -> table.id().equals("orders"))
                .flatMap(Table::rows)
                .hasSize(18);
    }

    @Test
    void aDocumentInJsonHasTheHashesOfItsValues() {
        Report report = Documents.change(log(orders -> {}), json -> {}).verify(pinned());

        Reports.assertVerdict(report, Verdict.INCOMPLETE);
        assertThat(Reports.checks(report, Status.INCOMPLETE)).containsExactly("zeus.shuffle.rounds");
        assertThat(Reports.checks(report, Status.PASSED))
                .contains("pin.signer", "zeus.shuffle.log", "zeus.decryption.log");
        assertThat(Reports.words(report)).doesNotContain("anyone can make a log");
    }

    @Test
    void theClosingOrderIsNotTakenToAgreeWithVotesThatCannotBeWorkedOut() {
        Sample sample = Documents.change(log(orders -> {}), Edits.drop("/votes/0/encrypted_ballot"));
        assertThat(Reports.words(sample.verify())).contains("The closing order was not compared");
    }

    @Test
    void aShortLogMattersOnlyToOneWhoPinnedItsSigner() {
        Sample sample = log(orders -> orders.subList(5, 7).clear());

        assertThat(Reports.stages(sample.verify())).containsEntry(Stage.DECRYPTION, Status.PASSED);
        assertThat(Reports.labels(sample.verify(pinned())))
                .contains("setup zeus.log.short")
                .filteredOn(label -> label.endsWith("unordered"))
                .containsExactly("shuffle zeus.log.unordered", "decryption zeus.log.unordered");
        assertThat(Reports.stages(sample.write(LOG, "{\"ROLE\": \"ADMIN\"}").verify(pinned())))
                .containsEntry(Stage.SETUP, Status.INCOMPLETE)
                .containsEntry(Stage.BALLOT_BOX, Status.INCOMPLETE)
                .containsEntry(Stage.PROCESSING, Status.INCOMPLETE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"voters", "votes", "excluded_voters", "trustee_factors"})
    void whatAPinnedKeySignedMayNotBeTakenOut(String part) {
        Sample sample = log(orders -> {});
        Documents.change(sample, Edits.drop("/" + part));
        Set<Stage> scope = Set.of(part.equals("trustee_factors") ? Stage.TALLY : Stage.SHUFFLE);

        assertThat(Reports.labels(sample.verify(pinned().only(scope)))).contains("setup zeus.log.not-as-signed");
        assertThat(Reports.labels(sample.verify(Verifier.builder().only(scope))))
                .doesNotContain("setup zeus.log.not-as-signed");
    }

    @Test
    void aPinHoldsForTheEarlierStagesThatAreLeftOut() {
        Set<Stage> tally = Set.of(Stage.TALLY);
        Sample sample = log(orders -> {});
        assertThat(Reports.stages(sample.verify(pinned().only(tally)))).containsEntry(Stage.SETUP, Status.PASSED);

        log(sample, orders -> orders.get(5).body.put("mix_data_hash", OTHER));
        assertThat(Reports.labels(sample.verify(pinned().only(tally)))).contains("setup zeus.log.not-as-signed");
        assertThat(Reports.stages(sample.verify(Verifier.builder().only(tally))))
                .containsEntry(Stage.SETUP, Status.PASSED);
        assertThat(Reports.stages(sample.verify(pinned().only(Set.of(Stage.BALLOT_BOX)))))
                .containsEntry(Stage.SETUP, Status.PASSED);

        log(sample, orders -> orders.subList(5, 7).clear());
        assertThat(Reports.labels(sample.verify(pinned().only(tally)))).contains("setup zeus.log.unordered");

        log(sample, orders -> orders.get(5).accept = 0);
        assertThat(Reports.labels(sample.verify(pinned().only(tally)))).contains("setup zeus.log.declined");
    }

    @Test
    void aStrangersOrderFailsOnlyUnderAPin() {
        Sample sample = log(orders -> orders.get(6).signers = List.of(Logs.STRANGER));

        Reports.assertVerdict(sample.verify(), Verdict.INCOMPLETE, "not all signed by the same keys");
        assertThat(Reports.checks(sample.verify(pinned()), Status.FAILED)).containsExactly("pin.signer");
        Reports.assertVerdict(
                sample.verify(pinned().expectSigner(Logs.id(Logs.STRANGER))),
                Verdict.INCOMPLETE,
                "did not sign every order");
    }

    @Test
    void aPinnedKeyCountsOnlyWithAValidSignature() {
        Sample sample = log(orders -> orders.get(6).signature = old -> Sample.flipped(old, 1));

        Reports.assertVerdict(sample.verify(pinned().only(Set.of(Stage.SETUP))), Verdict.FAILED, "no valid signature");
    }

    @Test
    void aPinNeedsALogAndTheIdOfAKey() {
        Sample sample = log(orders -> {});

        Reports.assertVerdict(sample.verify(pinned().expectSigner("SURNAME,GIVEN")), Verdict.UNREADABLE, "id of a key");
        Reports.assertVerdict(sample.remove(LOG).verify(pinned()), Verdict.UNREADABLE, "cannot be applied");
    }

    @Test
    void aLogAloneEstablishesNothing() {
        Report report = log(orders -> {}).remove("proofs.zip").verify(pinned());

        assertThat(Reports.stages(report).values()).containsOnly(Status.INCOMPLETE);
    }

    @Test
    void leftoversAndOtherChainsAreToldOf() {
        Sample sample = log(orders -> orders.removeLast()).move(LOG, "admin");
        log(sample, orders -> {}).json(LOG, Edits.set("/consensus/old", 1).andThen(Edits.set("/closing", 1))::accept);

        Reports.assertVerdict(sample.verify(), Verdict.INCOMPLETE, "another chain", "were not checked: 1");
    }

    @Test
    void thePrivateKeyIsWarnedOfAndNeverQuoted() {
        Sample sample = log(orders -> {}).replace(LOG, "\\{", "{\"SECRET_KEY\": \"" + SECRET + "\",");
        assertThat(Reports.words(sample.verify()))
                .contains("private signing key")
                .doesNotContain(SECRET);

        Report garbled =
                sample.replace(LOG, "\"TRUSTEE\"", "$0, \"a\": " + SECRET).verify();
        Reports.assertVerdict(garbled, Verdict.UNREADABLE, "private signing key");
        assertThat(Reports.words(garbled)).doesNotContain("never");
    }

    private static Arguments refusal(String words, Consumer<List<Logs.Draft>> change) {
        return Arguments.of(words, change);
    }

    static List<Arguments> refusals() {
        return List.of(
                refusal("exactly these fields", orders -> orders.get(3).body.put("more", "")),
                refusal("exactly these fields", orders -> orders.get(2).body.remove("poll_name")),
                refusal(
                        "exactly these fields",
                        orders -> orders.get(2).text = text -> text.replace("01101", "01101,\n011_z: null")),
                refusal("a text was expected", orders -> orders.get(2).body.put("poll_name", ONE)),
                refusal("type of the order", orders -> orders.get(3).body.put("type", "result")),
                refusal("Zeus's encoding", orders -> orders.get(3).text = text -> text.replace("_body", "_zzzz")),
                refusal("Zeus's encoding", orders -> orders.get(3).text = text -> text + "\n"),
                refusal("named curves", orders -> orders.get(3).key = key -> Sample.flipped(key, 69)),
                refusal("named curves", orders -> orders.get(3).key = key -> Sample.flipped(key, 65)),
                refusal("named curves", orders -> orders.get(3).key = key -> Sample.flipped(key, 79)),
                refusal("more than 100 orders", orders -> orders.addAll(5, Collections.nCopies(94, orders.get(4)))));
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void refuses(String words, Consumer<List<Logs.Draft>> change) {
        Reports.assertVerdict(log(change).remove("proofs.zip").verify(), Verdict.UNREADABLE, words);
    }

    @Test
    void refusesAFileThatIsTooLargeOrNamesWhatItLacks() {
        Sample sample = log(orders -> {}).remove("proofs.zip");

        Reports.assertVerdict(
                sample.json(LOG, Edits.copy("/closing", "/decryption")::accept).verify(),
                Verdict.UNREADABLE,
                "no record");
        Reports.assertVerdict(
                sample.json(LOG, Edits.set("/decryption", OTHER)::accept).verify(), Verdict.UNREADABLE, "no record");
        Reports.assertVerdict(
                sample.write(LOG, "{\"ROLE\": \"ADMIN\"}" + " ".repeat(OrderChain.MOST_BYTES))
                        .verify(),
                Verdict.UNREADABLE,
                "8,388,608");
    }

    @Test
    void whatIsWrittenReadsBackAndIsWrittenAlike() {
        Random random = new Random(1);
        for (int i = 0; i < 200; i++) {
            byte[] written = CanonicalWriter.encode(anyValue(random, 4));
            assertThat(CanonicalReader.<byte[]>read("a", Bytes.of(written), CanonicalWriter::encode))
                    .isEqualTo(written);
        }
        // In UTF-16 these two keys have the other order.
        assertThat(new String(CanonicalWriter.encode(Map.of("😀", List.of(), "ﬁ", BigInteger.valueOf(255))), UTF_8))
                .isEqualTo("{\n013_ﬁ: 0120ff,\n014_😀: [\n]\n}\n");
    }

    private static Object anyValue(Random random, int depth) {
        Supplier<Stream<Object>> some =
                () -> Stream.generate(() -> anyValue(random, depth - 1)).limit(random.nextInt(4));
        return switch (random.nextInt(depth == 0 ? 2 : 4)) {
            case 0 -> new BigInteger(random.nextInt(200), random);
            case 1 -> "ä,\n]".repeat(random.nextInt(70));
            case 2 -> some.get().toList();
            default -> some.get().collect(Collectors.toMap(value -> Long.toString(random.nextLong()), value -> value));
        };
    }

    @Test
    void noChangeOfMeaningGoesUnnoticed() {
        Sweep.run(
                "zeus-ordered",
                folder,
                (sample, random) -> {
                    List<String> what = new ArrayList<>();
                    sample.json(LOG, json -> what.add(Edits.anything(json, random)));
                    return what.getFirst();
                },
                "\\w+ /(ROLE|authority|configuration|activation|closing|mixing(/\\d)?)|drop /decryption");
    }
}
