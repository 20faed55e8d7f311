package org.scrutineer.gui.state;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.scrutineer.Verifier;
import org.scrutineer.gui.look.Words;
import org.scrutineer.model.Progress;
import org.scrutineer.model.Remedy;
import org.scrutineer.model.Verdict;
import org.scrutineer.report.ReportFile;
import org.scrutineer.report.ReportFormat;

/** The user's way from files to a verdict. It is used on the JavaFX thread alone, and does all slow work elsewhere. */
public final class Session implements AutoCloseable {
    private static final int SECONDS_TO_CLEAN_UP = 3;

    private final ObjectProperty<Phase> phase = new SimpleObjectProperty<>(new Phase.Start());
    private final ObjectProperty<Optional<Notice>> notice = new SimpleObjectProperty<>(Optional.empty());
    private final Options options = new Options();
    private final Consumer<Progress> watcher;

    /** One job at a time, so that a cancelled run has given back its memory before the next one starts. */
    private final ExecutorService verifying =
            Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());

    private final ExecutorService errands =
            Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());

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

    public boolean acceptsFiles() {
        return !(phase.get() instanceof Phase.Running);
    }

    /** Files dropped on an answer are more of that election if it lacks some, and otherwise take its place. */
    public void drop(List<Path> paths) {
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

    public void remove(Path path) {
        open(paths().stream().filter(other -> !other.equals(path)).toList());
    }

    public void open(Sample sample) {
        Phase asked = phase.get();
        inBackground(sample::unpack, folder -> {
            if (isStill(asked)) {
                open(List.of(folder));
                options.testCertificates().set(true);
            }
        });
    }

    /** Only this clears what the user gave: a fresh copy of forged files must meet the same fingerprint. */
    public void reset() {
        options.clear();
        open(List.of());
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
        // That some files are a test says nothing of others.
        options.testCertificates().set(false);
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
        inspecting = submit(verifying, () -> inspector.inspect(opened.paths()), inspection -> {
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
        if (!(phase.get() instanceof Phase.Opened opened)
                || opened.inspection().isEmpty()
                || options.garbled().get()) {
            return;
        }
        stopInspecting();
        Verifier verifier = options.verifier();
        List<Path> inputs = Stream.concat(opened.paths().stream(), options.trust().get().stream())
                .toList();
        Run run = new Run(opened.inspection().get(), System::nanoTime);
        go(new Phase.Running(opened, run));
        var unused = submit(
                verifying,
                () -> verifier.verify(opened.paths(), watcher.andThen(run::hear), run::isCancelled),
                report -> {
                    if (!run.isCancelled()) {
                        go(new Phase.Answered(opened, report, inputs));
                    } else if (report.verdict() == Verdict.FAILED && isStill(opened)) {
                        tell(words -> words.say("cancelled.failed"), true);
                    }
                });
    }

    /** Verifies the files of the answer again, with the option that one of its findings offers. */
    public void verifyWith(Remedy remedy) {
        if (phase.get() instanceof Phase.Answered) {
            options.adopt(remedy);
            back();
            verify();
        }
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

    public void save(Phase.Answered answer, ReportFormat format, Path path, Locale locale) {
        Supplier<Notice> writing = () -> {
            try {
                ReportFile.at(path, answer.inputs()).write(format.render(answer.report(), locale));
                return new Notice(words -> words.say("saved", path.toString()), false);
            } catch (ReportFile.Refusal e) {
                return new Notice(words -> words.say("not-saved", words.say(e.reason())), true);
            }
        };
        tell(words -> words.say("saving"), false);
        inBackground(writing, outcome -> {
            if (isStill(answer) || outcome.isTrouble()) {
                notice.set(Optional.of(outcome));
            }
        });
    }

    /** Does the work on another thread, and hands its result to the JavaFX thread, in the order of the calls. */
    public <T> void inBackground(Supplier<T> work, Consumer<T> then) {
        var unused = submit(errands, work, then);
    }

    private <T> Future<?> submit(ExecutorService executor, Supplier<T> work, Consumer<T> then) {
        return executor.submit(() -> {
            try {
                T result = work.get();
                Platform.runLater(() -> then.accept(result));
            } catch (RuntimeException | Error e) {
                Platform.runLater(() -> {
                    if (phase.get() instanceof Phase.Running) {
                        back();
                    }
                    fault(e);
                });
            }
        });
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

    /** Stops a verification, and gives it time to remove its temporary files, and a report time to be written. */
    @Override
    public void close() {
        verifying.shutdownNow();
        errands.shutdown();
        try {
            verifying.awaitTermination(SECONDS_TO_CLEAN_UP, TimeUnit.SECONDS);
            errands.awaitTermination(1, TimeUnit.MINUTES);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
