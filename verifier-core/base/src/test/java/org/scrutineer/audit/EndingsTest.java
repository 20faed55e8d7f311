package org.scrutineer.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Evidence;

/** The names that pass for a result whose usual name is only an ending. */
class EndingsTest {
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
    @CsvSource({"t\u0430ll\u0443.\u0458\u0455\u043en, true", "\u0438\u0442\u043e\u0433\u0438.json, false"})
    void theExtensionOfAWholeNameMayBeInAnotherScript(String name, boolean isLike) {
        assertThat(Likeness.of(name).mayPassFor(Likeness.of("tally.json"))).isEqualTo(isLike);
    }

    @Test
    void besideTooManyUsualNamesAnyNameIsLikeOne() {
        ReportFacts facts = new ReportFacts();
        Bytes content = Bytes.of(new byte[1]);
        facts.subject(
                IntStream.range(0, 2000)
                        .mapToObj(i -> Evidence.file(content, i + ".bel"))
                        .toList(),
                List.of(".bel"));
        assertThat(facts.subject().namedLike("notes.txt")).isPresent();
    }
}
