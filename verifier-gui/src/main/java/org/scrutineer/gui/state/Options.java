package org.scrutineer.gui.state;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableBooleanValue;
import org.scrutineer.Verifier;
import org.scrutineer.model.Remedy;

/** What the user knows from outside the package. */
public final class Options {
    private final Entry key = Entry.ofOne("key", Verifier.Builder::expectKey);
    private final Entry results = Entry.ofMany("results", Verifier.Builder::expectResult);
    private final Entry signers = Entry.ofMany("signers", Verifier.Builder::expectSigner);
    private final Entry ignore = Entry.ofMany("ignore", Verifier.Builder::ignore);
    private final List<Entry> entries = List.of(key, results, signers, ignore);
    private final ObjectProperty<List<Path>> trust = new SimpleObjectProperty<>(List.of());
    private final BooleanProperty testCertificates = new SimpleBooleanProperty();
    private final BooleanProperty personalData = new SimpleBooleanProperty();
    private final BooleanBinding garbled = Bindings.createBooleanBinding(
            () -> entries.stream().anyMatch(Entry::isGarbled),
            key.text(),
            results.text(),
            signers.text(),
            ignore.text());

    public Entry key() {
        return key;
    }

    public Entry results() {
        return results;
    }

    public Entry signers() {
        return signers;
    }

    public Entry ignore() {
        return ignore;
    }

    public ObjectProperty<List<Path>> trust() {
        return trust;
    }

    public BooleanProperty testCertificates() {
        return testCertificates;
    }

    public BooleanProperty personalData() {
        return personalData;
    }

    /** Whether any entry is. */
    public ObservableBooleanValue garbled() {
        return garbled;
    }

    Verifier verifier() {
        Verifier.Builder builder =
                Verifier.builder().showPersonalData(personalData.get()).testCertificates(testCertificates.get());
        entries.forEach(entry -> entry.applyTo(builder));
        trust.get().forEach(builder::trust);
        return builder.build();
    }

    /** For a first look at the files, which only the patterns to ignore bear on. */
    Verifier inspector() {
        return (ignore.isGarbled() ? Verifier.builder() : ignore.applyTo(Verifier.builder())).build();
    }

    public void addTrust(List<Path> paths) {
        trust.set(Stream.concat(trust.get().stream(), paths.stream()).distinct().toList());
    }

    void adopt(Remedy remedy) {
        BooleanProperty option = switch (remedy) {
            case TEST_CERTIFICATES -> testCertificates;
        };
        option.set(true);
    }

    void clear() {
        entries.forEach(entry -> entry.text().set(""));
        trust.set(List.of());
        testCertificates.set(false);
        personalData.set(false);
    }
}
