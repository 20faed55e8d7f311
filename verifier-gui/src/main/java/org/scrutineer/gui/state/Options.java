package org.scrutineer.gui.state;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableBooleanValue;
import org.scrutineer.Password;
import org.scrutineer.Verifier;
import org.scrutineer.model.Remedy;
import org.scrutineer.model.Stage;

/** What the user asks of a run. */
public final class Options {
    private final Entry signers = new Entry("signers", Verifier.Builder::expectSigner);
    private final Entry auditors = new Entry("auditors", Verifier.Builder::expectAuditor);
    private final Entry ignore = new Entry("ignore", Verifier.Builder::ignore);
    private final List<Entry> entries = List.of(signers, auditors, ignore);
    private final Chosen trust = new Chosen();
    private final Chosen auditorTrust = new Chosen();
    private final Chosen reports = new Chosen();
    private final BooleanProperty testCertificates = new SimpleBooleanProperty();
    private final BooleanProperty personalData = new SimpleBooleanProperty();
    private final StringProperty counting = new SimpleStringProperty("");
    private final Map<Stage, BooleanProperty> stages = new EnumMap<>(Stage.class);
    private final BooleanBinding garbled = Bindings.createBooleanBinding(
            () -> entries.stream().anyMatch(Entry::isGarbled), signers.text(), auditors.text(), ignore.text());

    private List<Stage> rechecked = List.of();
    private Optional<Password> password = Optional.empty();

    Options() {
        reports.paths().subscribe(paths -> {
            if (paths.isEmpty()) {
                rechecked = List.of();
            }
        });
    }

    public Entry signers() {
        return signers;
    }

    public Entry auditors() {
        return auditors;
    }

    public Entry ignore() {
        return ignore;
    }

    public Chosen trust() {
        return trust;
    }

    public Chosen auditorTrust() {
        return auditorTrust;
    }

    /** The earlier reports to rely on. */
    public Chosen reports() {
        return reports;
    }

    /** Keeps these stages checked here, until the reports are cleared. */
    public void recheck(List<Stage> own) {
        rechecked = List.copyOf(own);
    }

    public BooleanProperty testCertificates() {
        return testCertificates;
    }

    public BooleanProperty personalData() {
        return personalData;
    }

    /** The id of the kind of poll; empty to let the files tell. */
    public StringProperty counting() {
        return counting;
    }

    /** Whether the stage is to be checked. */
    public BooleanProperty stage(Stage stage) {
        return stages.computeIfAbsent(stage, first -> new SimpleBooleanProperty(true));
    }

    /** Whether any entry is. */
    public ObservableBooleanValue garbled() {
        return garbled;
    }

    Verifier verifier(List<Stage> chain) {
        Verifier.Builder builder =
                Verifier.builder().showPersonalData(personalData.get()).testCertificates(testCertificates.get());
        entries.forEach(entry -> entry.applyTo(builder));
        trust.paths().get().forEach(builder::trust);
        reports.paths().get().forEach(builder::relyOn);
        auditorTrust.paths().get().forEach(builder::auditorTrust);
        builder.recheck(rechecked);
        password.ifPresent(builder::password);
        if (!counting.get().isEmpty()) {
            builder.countAs(counting.get());
        }
        List<Stage> wanted = chain.stream().filter(stage -> stage(stage).get()).toList();
        return (wanted.equals(chain) ? builder : builder.only(wanted)).build();
    }

    /** For a first look at the files, which only the password and the patterns to ignore bear on. */
    Verifier inspector() {
        Verifier.Builder builder = Verifier.builder();
        password.ifPresent(builder::password);
        return (ignore.isGarbled() ? builder : ignore.applyTo(builder)).build();
    }

    void password(String text) {
        password = Optional.of(Password.of(text));
    }

    /** The files besides the election's that a run reads. */
    Stream<Path> files() {
        return Stream.of(trust, reports, auditorTrust).flatMap(chosen -> chosen.paths().get().stream());
    }

    public void adopt(Remedy remedy) {
        BooleanProperty option = switch (remedy) {
            case TEST_CERTIFICATES -> testCertificates;
        };
        option.set(true);
    }

    /** That some files are a test, or a poll of some kind, says nothing of others. */
    void forgetFiles() {
        testCertificates.set(false);
        counting.set("");
        stages.values().forEach(wanted -> wanted.set(true));
    }

    void clear() {
        forgetFiles();
        entries.forEach(entry -> entry.text().set(""));
        trust.clear();
        reports.clear();
        auditorTrust.clear();
        personalData.set(false);
        password = Optional.empty();
    }
}
