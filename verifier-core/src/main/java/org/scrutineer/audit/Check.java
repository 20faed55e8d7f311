package org.scrutineer.audit;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.scrutineer.model.Remedy;
import org.scrutineer.model.Stage;

/** One claim that is checked. Its plain words and its rule are the messages {@code <id>.claim} and {@code <id>.rule}. */
public interface Check {
    /** Such as {@code ivxv.decryption.proof}. Scripts rely on it, so it never changes. */
    String id();

    Stage stage();

    /** What answers this check's finding when that leaves it incomplete. */
    default Optional<Remedy> remedy() {
        return Optional.empty();
    }

    /** The id of the constant {@code DECRYPTION_PROOF} of system {@code ivxv} is {@code ivxv.decryption.proof}. */
    static String idOf(String system, Stage stage, Enum<?> constant) {
        String name = constant.name().substring(stage.name().length() + 1);
        return system + "." + stage.id() + "." + name.toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The stage with whose name the constant's name begins. */
    static Stage stageOf(Enum<?> constant) {
        return Arrays.stream(Stage.values())
                .filter(stage -> constant.name().startsWith(stage.name() + "_"))
                .findFirst()
                .orElseThrow();
    }
}
