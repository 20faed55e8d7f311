package org.scrutineer.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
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
        "other-PR00FS.txt, true",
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
}
