package org.scrutineer.system.belenios;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.scrutineer.system.belenios.BeleniosChecksTest.inside;
import static org.scrutineer.testing.Edits.bump;
import static org.scrutineer.testing.Edits.drop;
import static org.scrutineer.testing.Edits.set;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.Verifier;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.Bel;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;

/** Rules that another would hide if they were lost, so each is known by its own words. */
class BeleniosGuardsTest {
    private static final String SMALL = "belenios-small";
    private static final String SET = "belenios-threshold";
    private static final int BLOCK = 512;
    private static final int CHECKSUM = 148;

    @TempDir
    Path folder;

    private Report edited(String election, int member, Consumer<JsonNode> edit) {
        Sample sample = Sample.copy(election, folder.resolve(election));
        Bel.change(sample, bel -> bel.edit(member, edit));
        return sample.verify();
    }

    /** The first member has its header in block 0 and its body in block 1. The checksum is kept right, unless it is the byte. */
    @ParameterizedTest(name = "{0}")
    @CsvSource({"the first name, 0", "a checksum, 153", "a type, 156", "padding, 1023", "a later name, 1089"})
    void aDamagedArchiveIsRefused(String what, int position) {
        Sample sample = Sample.copy(SMALL, folder).edit(".bel", bytes -> {
            int header = position - position % (2 * BLOCK);
            bytes[position] ^= 1;
            if (position != CHECKSUM + 5) {
                Arrays.fill(bytes, header + CHECKSUM, header + CHECKSUM + 8, (byte) ' ');
                int sum = IntStream.range(header, header + BLOCK)
                        .map(i -> bytes[i])
                        .sum();
                ByteBuffer.wrap(bytes)
                        .put(
                                header + CHECKSUM,
                                String.format(Locale.ROOT, "%06o\0", sum).getBytes(UTF_8));
            }
            return bytes;
        });
        Reports.assertVerdict(sample.verify(), Verdict.UNREADABLE, "damaged or cut short");
    }

    @Test
    void aPieceOfAHeaderIsRefused() {
        Sample sample = Sample.copy(SMALL, folder).edit(".bel", bytes -> Arrays.copyOf(bytes, bytes.length + 1));
        Reports.assertVerdict(sample.verify(), Verdict.UNREADABLE, "damaged or cut short");
    }

    @Test
    void whatIsNotKnownIsRefused() {
        Reports.assertVerdict(edited(SMALL, 0, bump("/version")), Verdict.UNREADABLE, "of version 2");
        Reports.assertVerdict(edited(SMALL, 0, set("/result", "9")), Verdict.UNREADABLE);
        Reports.assertVerdict(edited(SMALL, 0, set("/timestamp", "Mari has won")), Verdict.UNREADABLE);
        Reports.assertVerdict(edited(SMALL, 1, set("/group", "P-256")), Verdict.UNREADABLE, "P-256 is not supported");
        Reports.assertVerdict(edited(SET, 2, set("/1/0", "Other")), Verdict.UNREADABLE, "not known");
    }

    @ParameterizedTest
    @ValueSource(strings = {"group", "size", "threshold", "index"})
    void eachPartOfATrusteesContextIsCompared(String part) {
        Report report = edited(SET, 2, inside("/1/1/certs/0/message", bump("/context/" + part)));
        Reports.assertVerdict(report, Verdict.FAILED, "trustee 2 under context", "trustee 2 under certs");
    }

    @Test
    void anyTraceOfTheLaterCeremonyDemandsAllOfIt() {
        Consumer<JsonNode> unsigned = root -> IntStream.range(0, 3)
                .forEach(i -> drop("/1/1/verification_keys/" + i + "/signature").accept(root));
        Reports.assertVerdict(
                edited(SET, 2, unsigned.andThen(drop("/1/1/signatures"))), Verdict.FAILED, "under signatures");
        Consumer<JsonNode> noContext = root -> IntStream.range(0, 3)
                .forEach(i ->
                        inside("/1/1/certs/" + i + "/message", drop("/context")).accept(root));
        Reports.assertVerdict(edited(SET, 2, unsigned.andThen(noContext)), Verdict.FAILED, "under context");
    }

    @Test
    void noResultIsShownThatIsNotOfTheBallots() {
        assertThat(edited(SMALL, 16, bump("/num_tallied")).results()).isEmpty();
        Sample mixed = Sample.copy("belenios-shuffle", folder.resolve("mixed"));
        Bel.change(mixed, bel -> bel.edit(19, bump("/proofs/0/1/0")));
        assertThat(mixed.verify().results()).isEmpty();
    }

    @Test
    void decryptionAloneStillChecksItsProofs() {
        Sample sample = Sample.copy(SMALL, folder);
        Bel.change(sample, bel -> bel.edit(21, bump("/decryption_proofs/0/0/response")));
        Reports.assertVerdict(sample.verify(Verifier.builder().only(Set.of(Stage.DECRYPTION))), Verdict.FAILED);
    }
}
