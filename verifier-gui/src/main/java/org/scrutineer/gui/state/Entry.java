package org.scrutineer.gui.state;

import java.util.function.BiFunction;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.scrutineer.Verifier;

/** An option that the user types. Several values are parted by semicolons, since a name has commas. */
public final class Entry {
    private final String id;
    private final BiFunction<Verifier.Builder, String, Verifier.Builder> option;
    private final StringProperty text = new SimpleStringProperty("");

    Entry(String id, BiFunction<Verifier.Builder, String, Verifier.Builder> option) {
        this.id = id;
        this.option = option;
    }

    public String id() {
        return id;
    }

    public StringProperty text() {
        return text;
    }

    /** Whether the library refuses a value. That must stop the run: passed over, a pin would seem to have been compared. */
    public boolean isGarbled() {
        try {
            applyTo(Verifier.builder());
            return false;
        } catch (IllegalArgumentException e) {
            return true;
        }
    }

    Verifier.Builder applyTo(Verifier.Builder builder) {
        Verifier.Builder result = builder;
        for (String value : text.get().split(";", -1)) {
            result = value.isBlank() ? result : option.apply(result, value.strip());
        }
        return result;
    }
}
