package org.scrutineer.gui.state;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.scrutineer.CheckCase;
import org.scrutineer.LedgerRows;
import org.scrutineer.Receipt;
import org.scrutineer.Verifier;
import org.scrutineer.gui.look.Words;
import org.scrutineer.model.Explanation;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Progress;
import org.scrutineer.model.Report;
import org.scrutineer.model.Verdict;
import org.scrutineer.report.ReportFormat;

/** The user's way from files to a verdict. It is used on the JavaFX thread alone, and does all slow work elsewhere. */
public final class Session implements AutoCloseable {
    private final ObjectProperty<Phase> phase = new SimpleObjectProperty<>(new Phase.Start());
    private final ObjectProperty<Optional<Notice>> notice = new SimpleObjectProperty<>(Optional.empty());
    private final Options options = new Options();
    private final Questions questions = new Questions();
    private final Consumer<Progress> watcher;
    private final Workshop workshop = new Workshop(thrown -> {
        if (phase.get() instanceof Phase.Running) {
            back();
        }
        fault(thrown);
    });

    private Future<?> inspecting = CompletableFuture.completedFuture(true);
    private int latestInspection;

    /** The {@code watcher} hears of all progress, on the verifier's threads. */
    public Session(Consumer<Progress> watcher) {
        this.watcher = watcher;
        options.ignore().text().addListener((text, before, after) -> {
            if (phase.get() instanceof Phase.Opened opened) {
                inspect(opened);
            }
        });
        questions.published().subscribe(() -> {
            if (phase.get() instanceof Phase.Answered answered) {
                go(answer(answered.from(), answered.run()));
            }
        });
    }

    public ReadOnlyObjectProperty<Phase> phase() {
        return phase;
    }

    public ReadOnlyObjectProperty<Optional<Notice>> notice() {
        return notice;
    }

    public Options options() {
        return options;
    }

    public Questions questions() {
        return questions;
    }

    public boolean acceptsFiles() {
        return !(phase.get() instanceof Phase.Running);
    }

    /** A voter's receipt asks for its ballot. Any other drop is an election's files. */
    public void drop(List<Path> paths) {
        if (paths.size() == 1) {
            readReceipt(paths.getFirst(), Receipt::read, () -> dropFiles(paths));
        } else {
            dropFiles(paths);
        }
    }

    /** For a file that the user calls a receipt. */
    public void askByReceipt(List<Path> paths) {
        paths.stream()
                .findFirst()
                .ifPresent(path ->
                        readReceipt(path, Receipt::readAnyText, () -> tell(words -> words.say("receipt.none"), true)));
    }

    private void readReceipt(Path path, Function<Path, Optional<Receipt>> reader, Runnable otherwise) {
        inBackground(
                () -> reader.apply(path),
                read -> read.ifPresentOrElse(
                        receipt -> {
                            dismiss();
                            questions.ask(receipt, path);
                            if (receipt.isEvidence() && phase.get() instanceof Phase.Opened) {
                                add(List.of(path));
                            }
                        },
                        otherwise));
    }

    /** Files dropped on an answer are more of that election if it lacks some, and otherwise take its place. */
    private void dropFiles(List<Path> paths) {
        if (!(phase.get() instanceof Phase.Answered answered) || paths.isEmpty()) {
            add(paths);
        } else if (answered.report().missing().isEmpty()) {
            open(paths);
            tell(words -> words.say("drop.replaced"), false);
        } else {
            add(paths);
            tell(words -> words.say("drop.added"), false);
        }
    }

    public void add(List<Path> more) {
        if (acceptsFiles() && !more.isEmpty()) {
            open(Stream.concat(paths().stream(), more.stream().map(path -> path.toAbsolutePath()))
                    .distinct()
                    .toList());
        }
    }

    /** Looks at the files again with the password of their archives. It is kept until a reset, and in memory alone. */
    public void unlock(String password) {
        options.password(password);
        open(paths());
    }

    public void remove(Path path) {
        open(paths().stream().filter(other -> !other.equals(path)).toList());
    }

    public void open(Sample sample) {
        Phase asked = phase.get();
        inBackground(sample::unpack, folder -> {
            if (isStill(asked)) {
                open(List.of(folder));
                options.testCertificates().set(sample.hasTestCertificates());
            }
        });
    }

    /** Only this clears what the user gave: a fresh copy of forged files must meet the same fingerprint. */
    public void reset() {
        open(List.of());
        options.clear();
        questions.clear();
    }

    private List<Path> paths() {
        return switch (phase.get()) {
            case Phase.Start start -> List.of();
            case Phase.Opened opened -> opened.paths();
            case Phase.Running running -> running.from().paths();
            case Phase.Answered answered -> answered.from().paths();
        };
    }

    private void open(List<Path> paths) {
        options.forgetFiles();
        if (paths.isEmpty()) {
            stopInspecting();
            go(new Phase.Start());
            return;
        }
        Phase.Opened looking = new Phase.Opened(paths, Optional.empty());
        go(looking);
        inspect(looking);
    }

    private void inspect(Phase.Opened opened) {
        stopInspecting();
        int mine = latestInspection;
        Verifier inspector = options.inspector();
        inspecting = workshop.run(() -> inspector.inspect(opened.paths()), inspection -> {
            if (latestInspection == mine) {
                phase.set(new Phase.Opened(opened.paths(), Optional.of(inspection)));
            }
        });
    }

    /** A wrong folder can be huge, and must not keep the right one waiting. */
    private void stopInspecting() {
        inspecting.cancel(true);
        latestInspection++;
    }

    public void verify() {
        if (phase.get() instanceof Phase.Opened opened
                && !options.garbled().get()
                && opened.inspection().filter(questions::enter).isPresent()) {
            start(
                    opened,
                    report -> Page.first(report, !questions.tracker().get().isBlank()));
        }
    }

    /** Verifies the files of the answer again, with other options, and opens the new answer at that page unless it fails. */
    public void verifyAgain(Consumer<Options> change, Page page) {
        if (phase.get() instanceof Phase.Answered answered) {
            change.accept(options);
            start(answered.from(), report -> report.verdict() == Verdict.FAILED ? Page.first(report, false) : page);
        }
    }

    private void start(Phase.Opened opened, Function<Report, Page> firstPage) {
        stopInspecting();
        Inspection inspection = opened.inspection().orElseThrow();
        Verifier verifier = options.verifier(inspection.chain());
        List<Path> inputs =
                Stream.concat(opened.paths().stream(), options.files()).toList();
        Run run = new Run(inspection, stage -> options.stage(stage).get(), System::nanoTime);
        go(new Phase.Running(opened, run));
        LedgerRows ledger = new LedgerRows();
        var unused = workshop.run(
                () -> verifier.verify(opened.paths(), ledger, watcher.andThen(run::hear), run::isCancelled), report -> {
                    if (!run.isCancelled()) {
                        Phase.Answered answer = answer(opened, new Phase.Finished(verifier, report, ledger, inputs));
                        questions.page().set(firstPage.apply(answer.report()));
                        go(answer);
                    } else if (report.verdict() == Verdict.FAILED && isStill(opened)) {
                        tell(words -> words.say("cancelled.failed"), true);
                    }
                });
    }

    private Phase.Answered answer(Phase.Opened opened, Phase.Finished run) {
        return new Phase.Answered(
                opened, run, run.unpinned().expecting(questions.published().get()));
    }

    /** Reads the files again for the values behind a finding. The result stops that. */
    public Runnable explain(Phase.Answered answer, Finding finding, Consumer<Explanation> then) {
        Future<?> work =
                workshop.run(() -> answer.run().verifier().explain(answer.from().paths(), CheckCase.of(finding)), then);
        return () -> work.cancel(true);
    }

    /** Goes back to the files at once. A verification that was running ends by itself, and gives no verdict. */
    public void back() {
        if (phase.get() instanceof Phase.Running running) {
            running.run().cancel();
            go(running.from());
            tell(words -> words.say("cancelled"), false);
        } else if (phase.get() instanceof Phase.Answered answered) {
            go(answered.from());
        }
    }

    public void save(Phase.Answered answer, List<ReportFormat> formats, Path path, Locale locale) {
        tell(words -> words.say("saving"), false);
        inBackground(() -> Saving.save(answer, formats, path, locale), outcome -> {
            if (isStill(answer) || outcome.isTrouble()) {
                notice.set(Optional.of(outcome));
            }
        });
    }

    /** Does the work on another thread, and hands its result to the JavaFX thread, in the order of the calls. */
    public <T> void inBackground(Supplier<T> work, Consumer<T> then) {
        workshop.errand(work, then);
    }

    /** An exception's own words may quote the evidence, so only its kind is shown. */
    public void fault(Throwable thrown) {
        tell(words -> words.say("fault", thrown.getClass().getSimpleName()), true);
    }

    public void dismiss() {
        notice.set(Optional.empty());
    }

    private void tell(Function<Words, String> text, boolean isTrouble) {
        notice.set(Optional.of(new Notice(text, isTrouble)));
    }

    private void go(Phase next) {
        dismiss();
        phase.set(next);
    }

    /** Two phases can be equal and yet be different visits. */
    @SuppressWarnings("ReferenceEquality")
    private boolean isStill(Phase earlier) {
        return phase.get() == earlier;
    }

    @Override
    public void close() {
        workshop.close();
    }
}
