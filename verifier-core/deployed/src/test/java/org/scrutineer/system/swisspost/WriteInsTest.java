package org.scrutineer.system.swisspost;

import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.math.Rfc3526;

class WriteInsTest {
    private static final ModularGroup GROUP = ModularGroup.squares(Rfc3526.prime(3072), TWO);

    private static BigInteger element(String text) {
        return text.chars()
                .mapToObj(letter -> BigInteger.valueOf(WriteIns.ALPHABET.indexOf(letter)))
                .reduce(
                        ZERO,
                        (high, digit) -> high.multiply(BigInteger.valueOf(141)).add(digit))
                .modPow(TWO, GROUP.modulus());
    }

    @Test
    void aTextComesBackCutToItsFirst400Characters() {
        assertThat(WriteIns.ALPHABET.chars().distinct()).hasSize(141);
        Random random = new Random(1);
        for (int length : List.of(1, 2, 57, 399, 400, 420)) {
            String text = random.ints(length, 1, 141)
                    .mapToObj(i -> WriteIns.ALPHABET.substring(i, i + 1))
                    .collect(Collectors.joining());
            assertThat(WriteIns.text(GROUP, element(text))).isEqualTo(text.substring(0, Math.min(400, length)));
        }
    }

    @Test
    void theTextsComeFromTheFirstElementsWhicheverPositionsWereChosen() {
        List<CardSet.Entry> table = List.of(
                new CardSet.Entry("e|e1", 5, "BLANK", "C|e"),
                new CardSet.Entry("e|w1", 7, "WRITE_IN", "C|e"),
                new CardSet.Entry("e|w2", 11, "WRITE_IN", "C|e"));
        CardSet set = new CardSet("", "", "", "", false, 1, table, Set.of(), List.of("C|e"), 3);
        Selection selection = Selection.of(GROUP, set, List.of(BigInteger.valueOf(11), element("A"), element("B")))
                .orElseThrow();
        assertThat(selection.isProper()).isTrue();
        assertThat(selection.byOption()).isEqualTo(Map.of("e|w2", "A"));
    }

    @ParameterizedTest
    @CsvSource({"' A  B ', A B", "' ', -"})
    void theResultHasAWriteInCollapsed(String text, String written) {
        Paper.Race race =
                new Paper.Race("e", 0, List.of(new Paper.Option("e|w1", "WRITE_IN", "C|e", "", "", "")), Map.of());
        assertThat(race.record(Map.of("e|w1", text))).contains("(" + RawData.leaf("writeIn", written) + ")");
    }
}
