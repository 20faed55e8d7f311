package org.scrutineer.system.ivxv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scrutineer.Verifier;
import org.scrutineer.model.Report;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Tars;
import org.scrutineer.testing.Zips;

/** What lies among the records of an export is a file of the package, which was not checked. */
@Tag("slow")
class ExportStraysTest {
    private static final String TALLY = "RK_LIFTED.question-1.tally";
    private static final byte[] TEXT = "Mari has won".getBytes(UTF_8);

    @TempDir
    Path folder;

    private Sample with(String entry, byte[] content) {
        return Sample.copy("ivxv-full", folder).zip("votes.zip", files -> files.put(entry, content));
    }

    private static Report count(Sample sample) {
        return sample.verify(Verifier.builder().only(List.of(Stage.TALLY)));
    }

    @ParameterizedTest
    @CsvSource({
        "results.zip, INCOMPLETE",
        "results, INCOMPLETE",
        "results/final.bdoc, INCOMPLETE",
        "votes/47101010033/notes.zip, INCOMPLETE",
        "votes/47101010033/label.bdoc, VERIFIED",
        "votes/nobody/20260601120000000+0300.bdoc, VERIFIED",
        "2027-03-07.bdoc, INCOMPLETE",
        "results/2027-03-07.bdoc, INCOMPLETE",
        "any.request, UNREADABLE"
    })
    void onlyARecordsFileMayBeAnArchive(String entry, Verdict verdict) {
        Reports.assertVerdict(count(with(entry, Zips.pack(Map.of("a", TEXT)))), verdict);
    }

    @Test
    void aNoteIsListedAndIsAStrangerBesideARenamedResult() {
        Sample sample = with("README", TEXT);
        Report report = count(sample);
        Reports.assertVerdict(report, Verdict.VERIFIED);
        assertThat(report.ignored()).contains("RK_LIFTED.votes.zip/README");

        sample.move(TALLY + ".signature", "a.json.signature").move(TALLY, "a.json");
        assertThat(Reports.labels(count(sample))).contains(" audit.result.unusual-name");
    }

    @Test
    void anUnreadExportIsACompanionOnlyUnderItsUsualName() {
        Sample sample = Sample.copy("ivxv-observer", folder)
                .remove(".tally.signature")
                .move(".tally", "outcome.dat")
                .add("RESULTS.zip", Zips.pack(Map.of("RESULTS.request", TEXT)));

        assertThat(Reports.labels(count(sample))).contains(" audit.result.unusual-name");
    }

    private static Sample addMember(Sample sample, String name, byte[] content) {
        String end = "</manifest:manifest>";
        String entry =
                "<manifest:file-entry manifest:full-path=\"%s\" manifest:media-type=\"text/plain\"/>".formatted(name);
        return sample.zip("revoke_1.bdoc", files -> {
            files.put(name, content);
            files.computeIfPresent(
                    "META-INF/manifest.xml",
                    (path, old) ->
                            new String(old, UTF_8).replace(end, entry + end).getBytes(UTF_8));
        });
    }

    @Test
    void theMembersOfAContainerAreListedUnlessItsSignatureWasVerified() {
        Sample sample = addMember(Sample.copy("ivxv-full", folder), "RESULTS.txt", TEXT);
        assertThat(count(sample).ignored()).contains("RK_LIFTED.revoke_1.bdoc/RESULTS.txt");

        addMember(sample, "key.der", sample.bytes("-pub.der"));
        assertThat(count(sample).ignored()).contains("RK_LIFTED.revoke_1.bdoc/RESULTS.txt");
    }

    @Test
    void noTwoHaveOneName() {
        Sample sample = with("README", TEXT).zip("votes.zip", files -> files.put("./README", TEXT));

        assertThat(Reports.labels(count(sample))).contains(" evidence.archive.twice");
    }

    @Test
    void anExportIsNamedAsAnArchive() {
        Sample sample = Sample.copy("ivxv-full", folder).move("votes.zip", "results.txt");

        assertThat(Reports.labels(count(sample))).contains(" evidence.archive.disguised");
    }

    @Test
    void aHiddenGzipInAnExportMayNotUnpackOverTheResult() {
        assertThat(Reports.labels(count(with(".d/" + TALLY + ".gz", Tars.gzip(TEXT)))))
                .contains(" audit.replacement");
    }

    @Test
    void anExportInAZipIsGuardedAgainstAGuessedName() throws IOException {
        Sample sample = Sample.copy("ivxv-full", folder.resolve("plain"));
        Map<String, byte[]> files = new TreeMap<>(Map.of("RK_LIFTED.votes.z\u0558p", TEXT));
        sample.files().forEach(file -> files.put(sample.root().relativize(file).toString(), Sample.read(file)));
        Path zip = Files.write(folder.resolve("e.zip"), Zips.pack(files));
        assertThat(Reports.labels(
                        Verifier.builder().only(List.of(Stage.TALLY)).build().verify(List.of(zip))))
                .contains(" audit.replacement");
    }

    @ParameterizedTest
    @CsvSource({"RK_LIFTED.revoke_1.json, INCOMPLETE", "META-INF/manifest.xml, VERIFIED", "mimetype, VERIFIED"})
    void unpackingReplacesNoSignedFileOfAContainer(String entry, Verdict due) {
        Sample sample = Sample.copy("ivxv-full", folder).add("notes.zip", Zips.pack(Map.of(entry, TEXT)));
        Reports.assertVerdict(sample.verify(), due);
    }

    @Test
    void norDoesAContainerThatIsLeftOut() {
        Sample sample = addMember(Sample.copy("ivxv-full", folder), "RK_LIFTED.election.yaml", TEXT);
        assertThat(Reports.labels(count(sample))).contains(" audit.replacement");
    }
}
