package org.scrutineer.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;

/** The names that pass for a result. */
class LikenessTest {
    @ParameterizedTest
    @CsvSource({
        "other_proofs.txt, true",
        "other_pr\u043e\u043efs.txt, true",
        "other_PR00FS.txt, true",
        "other_\u0440r\u043e\u043ef\u0455.t\u0445t, true",
        "other_\u202etxt.sfoorp, true",
        "other_pr\u200aoofs.txt\u2800, true",
        "\u0440rize-proofs.txt, true",
        "how-to-check-proofs.txt, false",
        "check_bel, false",
        "other.be|, true",
        "other_pr\ua74ffs.txt, true",
        "other\u2017proofs.txt, true",
        "other\u02cdproofs.txt\u2800, true",
        "\u041f\u0440\u043e\u0442\u043e\u043a\u043e\u043b1, false",
        "\u0391\u03c1\u03c7\u03b5\u03af\u03bf bel, false",
        "\u200f\u05e4\u05e8.txt, false",
        "2027_\u039a\u03ac\u03bb\u03c0\u03b5\u03c2.txt, false",
        "other_pro\u200b\u00f3fs.txt, true",
        "other.b\u0435l, true",
        "prizeproofs.txt, true",
        "waterproofs.txt, false",
        "label, false",
        "\u200f\u200fnotes - \u05e2\u05d5\u05ea\u05e7.txt, false",
        "\u2068Marie Dupont\u2069 - lettre.pdf, false",
        "\u200f\u200f\u05e4\u05e8\u05d5\u05d8\u05d5\u05e7\u05d5\u05dc.pdf, false",
        "\u9009\u4e3e\u7ed3\u679c1, false",
        "el, false",
        "\u03a0\u03c1\u03b1\u03ba\u03c4\u03b9\u03ba\u03ac.txt, false"
    })
    void aLookAlikeOfTheEndingOrOfAnyCopyIsNamedLikeTheResult(String name, boolean isLike) {
        ReportFacts facts = new ReportFacts();
        Bytes content = Bytes.of(new byte[1]);
        facts.subject(
                List.of(Evidence.file(content, "a/a_proofs.txt"), Evidence.file(content, "prize_proofs.txt")),
                List.of("_proofs.txt", ".bel"));
        assertThat(facts.subject().namedLike(name).isPresent()).isEqualTo(isLike);
    }

    @ParameterizedTest
    @CsvSource({
        "tally.json, t\u0430ll\u0443.\u0458\u0455\u043en, true",
        "tally.json, t\u0430\u04cf\u04cf\u0443.json, true",
        "tally.json, \u0438\u0442\u043e\u0433\u0438.json, false",
        "tally.json, t\u00f6\u00f6.json, false",
        "tally.json, tally.js\u0d02n, true",
        "tally.json, \u05d7\u05e1tally.js, true",
        "tally.json, \u03c4\u043011\u0443.json, true",
        "\u0412\u042b\u0411\u041e\u0420\u042b.\u0410.tally, \u0412\u042b\u0411\u041e\u0420\u042b.\u0410.t\u0430lly, true",
        "E.K\u00e6r.tally, E.Kaer.TaIly, true",
        "E.K\u00fcsimus.tally, E.Kuesimus.TaIly, true",
        "E.K\u00fcsimus.tally, E.K_simus.tally, true",
        "E.K\u00fcsimus-1.tally, E.K\u00fcsimus-2.tally, false",
        "E.Ku\u0308simus.tally, E.Kuesimus.TaIly, true",
        "\u00e4\\tally.json, \u00e4\\encrypted_tally.json, false",
        "101.1.tally, lOl.l.t\u0430lly, true",
        "\u0395\u03ba\u03bb\u03bf\u03b3\u03ad\u03c2_proofs.txt, \u0395\u03ba\u03b8\u03ad\u03c3\u03b5\u03b9\u03c2.txt, false",
        "tally.json, \u202en\u03bf\u0455\u0458.\u0443ll\u0430t, true",
        "tally.json, \u200f\u05e4\u05e8.txt, false",
        "tally.json, Tal-ly json, true",
        "tally.json, tally2.json, false",
        "tally.json, \uff54\uff41\uff4c\uff4c\uff59\uff0e\uff4a\uff53\uff4f\uff4e, true",
        "RK_LIFTED.question-1.tally, RK_LIFTED.question-1\ua4f8t\u0430lly, true",
        "R\u041a.q.tally, RK.q.tally, true",
        "pkg\\tally.json, pkg\\\u0438\u0442\u043e\u0433\u0438.json, false",
        "\u0395\u03ba\u03bb\u03bf\u03b3\u03ad\u03c2 2026-06-01_proofs.txt, \u03a0\u03c1\u03b1\u03ba\u03c4\u03b9\u03ba\u03ac 2026-06-01.txt, false",
        "zeus-poll1_proofs.txt, zeus-poll1_\u03c3\u03b7\u03bc\u03b5\u03b9\u03ce\u03c3\u03b5\u03b9\u03c2.txt, false",
        "\u0412\u044b\u0431\u043e\u0440\u044b 2026.bel, \u041f\u0440\u043e\u0442\u043e\u043a\u043e\u043b 2026, false",
        "\u0412\u044b\u0431\u043e\u0440\u044b 2026.bel, \u0412\u044b\u0431\u043e\u0440\u044b 2026.\u042c\u0435\u04cf, true",
        "\u0395\u03ba\u03bb\u03bf\u03b3\u03ad\u03c2.bel, \u03a0\u03c1\u03b1\u03ba\u03c4\u03b9\u03ba\u03ac 1, false"
    })
    void aWholeNameIsComparedPlaceByPlace(String usual, String name, boolean isLike) {
        assertThat(isLike(usual, name)).isEqualTo(isLike);
    }

    @Test
    void aNameStaysLikeItselfWhileOneLetterOfItsStemShows() {
        Random random = new Random(1);
        List<String> blanks = List.of("", "", "", "\u200b", "\u0301", "\u3164", " ");
        for (String usual : List.of("tally.json", "E_1.question.tally", "Plaintexts.bt")) {
            for (int round = 0; round < 500; round++) {
                int kept = usual.lastIndexOf('.') - 1 - random.nextInt(5);
                StringBuilder name = new StringBuilder();
                for (int i = 0; i < usual.length(); i++) {
                    char own = usual.charAt(i);
                    char foreign = (char) ((Character.isLetterOrDigit(own) ? 0x430 : 0xa4d0) + random.nextInt(32));
                    name.append(i == kept || random.nextBoolean() ? own : foreign);
                    name.append(blanks.get(random.nextInt(blanks.size())));
                }
                assertThat(isLike(usual, name.toString())).as("%s", name).isTrue();
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"E.q-1\u200b0.tally, true", "E.q-1 0.tally, true", "E.q-1 (2).tally, false", "e.q-1.tally, false"})
    void aCopyOfOneResultMayNotBeNamedLikeAnother(String name, boolean isLike) {
        ReportFacts facts = new ReportFacts();
        EvidenceFile copy = Evidence.file(Bytes.of(new byte[1]), name);
        facts.subject(List.of(copy), "E.q-1.tally");
        facts.subject(List.of(Evidence.file(Bytes.of(new byte[2]), "E.q-10.tally")), "E.q-10.tally");
        assertThat(facts.subject().otherNamedLike(copy, name).isPresent()).isEqualTo(isLike);
    }

    @ParameterizedTest
    @CsvSource({
        "Plaintexts.bt, plaintexts.bt, Plaintexts.bt, Plaintexts.bt",
        "E.q-1.tally, E.q-1\u200b0_final.tally, E.q-10.tally, E.q-10_final.tally"
    })
    void norLikeOneOfItsOwnUsualNameOrLikeTheNameThatAnotherHas(
            String usual, String name, String otherUsual, String otherName) {
        ReportFacts facts = new ReportFacts();
        EvidenceFile copy = Evidence.file(Bytes.of(new byte[1]), name);
        EvidenceFile other = Evidence.file(Bytes.of(new byte[2]), "logs/" + otherName);
        facts.subject(List.of(copy), usual);
        facts.subject(List.of(other), otherUsual);
        assertThat(facts.subject().otherNamedLike(copy, name)).contains(other);
    }

    @Test
    void anothersCopyCountsThoughThatResultHasItsUsualNameToo() {
        ReportFacts facts = new ReportFacts();
        EvidenceFile copy = Evidence.file(Bytes.of(new byte[1]), "a.bt");
        EvidenceFile other = Evidence.file(Bytes.of(new byte[2]), "logs/a.bt");
        facts.subject(List.of(copy), "Plaintexts.bt");
        facts.subject(List.of(Evidence.file(Bytes.of(new byte[2]), "Plaintexts.bt"), other), "Plaintexts.bt");
        assertThat(facts.subject().otherNamedLike(copy, "a.bt")).contains(other);
    }

    @Test
    void aUsualNameIsGuardedThoughNoFileHasIt() {
        ReportFacts facts = new ReportFacts();
        facts.subject(List.of(Evidence.file(Bytes.of(new byte[1]), "a|1.tally")), "a|1.tally", "a_1.tally");
        assertThat(facts.subject().namedLike("a_1.t\u0430lly")).isPresent();
    }

    @ParameterizedTest
    @CsvSource({"1200, 1", "1000, 1000"})
    void pastALimitNoNameIsCleared(int names, int length) {
        LookAlikes<Integer> results = new LookAlikes<>();
        IntStream.range(0, 100).forEach(i -> results.add(Likeness.ofName("a".repeat(900) + i), i));
        assertThat(results.find("-", any -> true)).isEmpty();
        IntStream.range(100, names).forEach(i -> results.add(Likeness.ofName("a".repeat(900) + i), i));
        assertThatThrownBy(() -> results.find("-".repeat(length), any -> true)).isInstanceOf(UnreadableException.class);
    }

    private static boolean isLike(String usual, String name) {
        LookAlikes<String> results = new LookAlikes<>();
        results.add(Likeness.ofName(usual), usual);
        return results.find(name, any -> true).isPresent();
    }
}
