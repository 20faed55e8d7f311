package org.scrutineer.system.belenios;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.scrutineer.testing.Edits.anything;
import static org.scrutineer.testing.Edits.bump;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scrutineer.Verifier;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.Bel;
import org.scrutineer.testing.Edits;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Sweep;

@Tag("slow")
class BeleniosPackageTest {
    private static final String MEANINGLESS =
            "(bump|drop) .*/name|bump /owner|drop .*/(signatures?|credentials_certificate)|(bump|drop|swap) /\\d+";

    @TempDir
    Path folder;

    private Sample changed(String name, Consumer<Bel> change) {
        Sample sample = Sample.copy(name, folder);
        Bel.change(sample, change);
        return sample;
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "belenios-small; false; 3; 2.blank; 5",
                "belenios-lists; true; 2; 1.2.2; 1",
                "belenios-threshold; false; 2; 1.2; 2",
                "belenios-2.0; true; 3; 1.1; 2",
                "belenios-shuffle; true; 3; 1:2,1,3; 1",
                "belenios-rfc; false; 2; 1:2,3,1; 1"
            })
    void anHonestArchiveIsVerifiedAndCounted(String name, boolean plain, long ballots, String choice, long votes) {
        Report report = Sample.copy(name, folder).verify(Verifier.builder().plain(plain));
        Reports.assertVerdict(report, Verdict.VERIFIED, "whoever cast the last ballot");
        assertThat(report.ballots()).hasValue(ballots);
        assertThat(report.tally()).containsEntry(choice, votes);
        assertThat(Reports.words(report).contains("before Belenios 3.0")).isEqualTo(name.equals("belenios-2.0"));
    }

    @ParameterizedTest
    @CsvSource({
        "12, INCOMPLETE, the encrypted tally",
        "19, INCOMPLETE, the shuffles",
        "26, INCOMPLETE, enough partial",
        "29, INCOMPLETE, the result",
        "30, UNREADABLE, ends before"
    })
    void anArchiveThatStopsEarlyAccusesNobody(int members, Verdict verdict, String words) {
        Reports.assertVerdict(
                changed("belenios-shuffle", bel -> bel.cut(members, bel.size())).verify(), verdict, words);
    }

    @Test
    void decryptingWithoutAShuffleIsIncomplete() {
        Report report = Sample.copy("belenios-unshuffled", folder).verify();
        Reports.assertVerdict(report, Verdict.INCOMPLETE, "traced to its credential");
        assertThat(Reports.stages(report)).containsEntry(Stage.TALLY, Status.PASSED);
    }

    @Test
    void damageIsNotFraud() {
        Reports.assertVerdict(
                changed(
                                "belenios-small",
                                bel -> bel.rewrite(8, ballot -> ballot.replaceFirst("\\[", "("))
                                        .unlinked())
                        .verify(),
                Verdict.UNREADABLE);
        Sample sample = Sample.copy("belenios-small", folder);
        Reports.assertVerdict(
                sample.edit(".bel", bytes -> Arrays.copyOf(bytes, 9000)).verify(), Verdict.UNREADABLE, "cut short");
        Reports.assertVerdict(
                changed("belenios-small", bel -> bel.edit(1, bump("/version"))).verify(),
                Verdict.UNREADABLE,
                "of version 2");
    }

    @Test
    void aBrokenChainPassesNoStageThatIsAskedFor() {
        Sample sample = changed("belenios-small", bel -> bel.cut(6, 8).unlinked());
        Reports.assertVerdict(
                sample.verify(Verifier.builder().only(Set.of(Stage.TALLY))), Verdict.INCOMPLETE, "not one chain");
    }

    @Test
    void anEarlierCopyIsContinuedAndAnotherElectionIsRefused() {
        Sample sample = Sample.copy("belenios-small", folder);
        Report report = sample.add(
                        "a", new Bel(sample.bytes(".bel")).cut(10, 26).toBytes())
                .verify();
        Reports.assertVerdict(report, Verdict.VERIFIED);
        assertThat(Reports.checks(report, Status.PASSED)).contains("belenios.ballot-box.earlier-copy");
        Reports.assertVerdict(
                Sample.copy("belenios-lists", folder).verify(),
                Verdict.UNREADABLE,
                "iYrUu4ak94bCnY.bel",
                "C32XQrciKkFB4P.bel");
    }

    @Test
    void aFalseCopyHoldsTheVerdictWhereTheBallotBoxIsLeftOut() {
        Sample sample = Sample.copy("belenios-small", folder);
        byte[] archive = sample.bytes(".bel");
        String text = new String(archive, ISO_8859_1);
        byte[] changed = archive.clone();
        changed[text.lastIndexOf("{\"result\":[[") + 12] = '9';

        for (byte[] copy : List.of(changed, new Bel(archive).cut(6, 8).toBytes())) {
            Report report = sample.add("zz.bel", copy).verify(Verifier.builder().only(Set.of(Stage.TALLY)));
            Reports.assertVerdict(report, Verdict.INCOMPLETE, "is no copy");
        }
    }

    @Test
    void theFingerprintPinsTheElectionAndTrackersAreFound() {
        Sample sample = Sample.copy("belenios-small", folder);
        Bel bel = new Bel(sample.bytes(".bel"));
        Report report = sample.verify(Verifier.builder().expectElection("6rOQQg2YZsuDazvCwOrnYpA1204YGbQiXYNcXYil/gI"));
        Reports.assertVerdict(report, Verdict.VERIFIED);
        assertThat(IntStream.of(6, 8, 10, 12, 24)
                        .mapToObj(member -> report
                                .ballotSearch()
                                .orElseThrow()
                                .find(Suite.base64(Digest.of(bel.body(member).getBytes(ISO_8859_1))))
                                .stream()
                                .map(sighting -> sighting.what().key())
                                .collect(Collectors.joining())))
                .containsExactly(
                        "belenios.ballot.replaced",
                        "belenios.ballot.counted",
                        "belenios.ballot.counted",
                        "belenios.ballot.counted",
                        "");
        Reports.assertVerdict(sample.verify(Verifier.builder().expectKey("0".repeat(64))), Verdict.FAILED);
    }

    @Test
    void anIdThatReadsAsTheRealFingerprintSatisfiesNoPin() {
        String real = "6rOQQg2YZsuDazvCwOrnYpA1204YGbQiXYNcXYil/gI";
        Report report = changed("belenios-lists", bel -> bel.edit(1, Edits.set("/uuid", real)))
                .verify(Verifier.builder().expectElection(real));
        assertThat(Reports.checks(report, Status.FAILED)).contains("pin.election");
    }

    /** The hashes are made right again, as by a server that writes another archive. */
    @ParameterizedTest
    @ValueSource(strings = {"belenios-lists", "belenios-threshold", "belenios-shuffle"})
    void noChangeOfMeaningIsVerified(String name) {
        Sweep.run(
                name,
                folder,
                (sample, random) -> {
                    List<String> what = new ArrayList<>();
                    Bel.change(
                            sample,
                            bel -> bel.edit(
                                    random.ints(1, bel.size())
                                            .filter(member -> !bel.isEvent(member))
                                            .findFirst()
                                            .orElseThrow(),
                                    json -> what.add(anything(json, random))));
                    return what.getFirst();
                },
                MEANINGLESS);
    }
}
