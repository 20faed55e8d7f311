package org.scrutineer.gui.state;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.scrutineer.Verifier;

/** What the user knows from outside the package. */
public final class Options {
    private final StringProperty key = new SimpleStringProperty("");
    private final StringProperty signers = new SimpleStringProperty("");
    private final ObjectProperty<List<Path>> trust = new SimpleObjectProperty<>(List.of());
    private final BooleanProperty personalData = new SimpleBooleanProperty();

    public StringProperty key() {
        return key;
    }

    /** Parted by semicolons, since a name has commas. */
    public StringProperty signers() {
        return signers;
    }

    public ObjectProperty<List<Path>> trust() {
        return trust;
    }

    public BooleanProperty personalData() {
        return personalData;
    }

    /** A fingerprint that cannot be read must stop the run. Passed over, it would seem to have been compared. */
    public boolean isKeyGarbled() {
        try {
            verifier();
            return false;
        } catch (IllegalArgumentException e) {
            return true;
        }
    }

    Verifier verifier() {
        Verifier.Builder builder = Verifier.builder().showPersonalData(personalData.get());
        if (!key.get().isBlank()) {
            builder.expectKey(key.get());
        }
        Stream.of(signers.get().split(";")).filter(signer -> !signer.isBlank()).forEach(builder::expectSigner);
        trust.get().forEach(builder::trust);
        return builder.build();
    }

    public void addTrust(List<Path> paths) {
        trust.set(Stream.concat(trust.get().stream(), paths.stream()).distinct().toList());
    }

    void clear() {
        key.set("");
        signers.set("");
        trust.set(List.of());
        personalData.set(false);
    }
}
