package org.scrutineer.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scrutineer.Verifier;
import org.scrutineer.model.Report;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Verdict;
import org.scrutineer.testing.Bel;
import org.scrutineer.testing.Edits;
import org.scrutineer.testing.Reports;
import org.scrutineer.testing.Sample;

/** A version or a form that is not read is named, and called neither garbled nor no election. */
class OtherVersionsTest {
    @TempDir
    Path folder;

    private void assertNamed(String words) {
        Report report = Verifier.builder().build().verify(List.of(folder));
        Reports.assertVerdict(report, Verdict.UNREADABLE);
        assertThat(report.findings())
                .filteredOn(finding -> finding.severity() == Severity.UNREADABLE)
                .singleElement()
                .satisfies(finding ->
                        assertThat(finding.message().render(Locale.ENGLISH)).contains(words));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            BELENIOS; {'version':1,'timestamp':'1'}; has been unpacked
            0000000000000000000000000000000000000000000000000000000000000000.event.json; {}; has been unpacked
            election.json; {'name':'a','public_key':{'y':'2'},'questions':[],'uuid':'a'}; Belenios 1.x
            election.json; {'name':'a','public_key':{'y':'2'},'questions':[],'cast_url':'a'}; known
            constants.json; {'large_prime':'17','small_prime':'0B'}; ElectionGuard record
            a.json; {'object_id':'a','style_id':'a','manifest_hash':'AB'}; ElectionGuard record
            hashes.json; {'h_p':'AB','h_m':'AB','h_b':'AB'}; 2.0 or later
            election_parameters.json; {'fixed_parameters':{},'varying_parameters':{}}; 2.0 or later
            electionConfig.protobuf; a; ElectionGuard record
            """)
    void aFileTellsItsSystem(String name, String content, String words) throws IOException {
        Files.writeString(folder.resolve(name), content.replace('\'', '"'));
        assertNamed(words);
    }

    @Test
    void hashesInHexAreAnOlderDialect() {
        Sample sample = Sample.copy("egk-styles", folder).add("old/constants", "{\"large_prime\":1,\"small_prime\":1}");
        Reports.assertVerdict(sample.verify(), Verdict.VERIFIED);
        sample.json("election_config.json", json -> json.put("parameter_base_hash", "AB".repeat(32)));
        assertNamed("ElectionGuard record");
    }

    @Test
    void beleniosFourIsNamedWhateverItsEvents() {
        Bel.change(
                Sample.copy("belenios-small", folder),
                bel -> bel.edit(1, Edits.bump("/version")).edit(bel.size() - 1, Edits.set("/type", "Another")));
        assertNamed("Belenios 4");
    }

    @Test
    void anOldVerificatumIsNamedWhateverItsFields() {
        Sample.copy("precomputed", folder)
                .replace("protInfo.xml", "<version>[0-9.]+", "<version>0.1")
                .replace("protInfo.xml", "<statdist>\\d+</statdist>", "");
        assertNamed("version \"0.1\" of Verificatum");
    }
}
