package org.scrutineer.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class DecodingTest {
    private static final List<String> PIECES = List.of("a", "B", "i", "1", ".", ";", " ", "-", "\u00d5", "\u00d5");
    private static final List<String> STAND_INS = List.of("", "i", "-", "+", "_", "=", "?", "#U00d5", "\u0131");

    @Test
    void noStandInForALetterChangesTheSkeleton() {
        Random random = new Random(1);
        for (int round = 0; round < 5000; round++) {
            String name = random.ints(6, 0, PIECES.size()).mapToObj(PIECES::get).collect(Collectors.joining());
            String written = name.replace("\u00d5", STAND_INS.get(random.nextInt(STAND_INS.size())));
            assertThat(Decoding.skeleton(written)).as("%s as %s", name, written).isEqualTo(Decoding.skeleton(name));
        }
    }

    @Test
    void theSkeletonKeepsWhatEveryProgramKeeps() {
        assertThat(Decoding.skeleton(".T\u00f5end-1.JSON. .::$DATA")).isEqualTo(".tend1.json");
    }
}
