package org.scrutineer.system.swisspost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.scrutineer.evidence.CannotFinishException;

class DatasetTest {
    @Test
    void tooSmallAHeapIsNamedBeforeAnyOfItIsTaken() {
        assertThatThrownBy(() -> Dataset.derive("password", new byte[Dataset.SALT_BYTES], 2L << 30))
                .isInstanceOfSatisfying(
                        CannotFinishException.class,
                        e -> assertThat(e.reason().render(Locale.ENGLISH)).contains("2 GiB", "2,048 MB", "-Xmx3g"));
    }
}
