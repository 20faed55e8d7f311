package org.scrutineer.gui;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.io.File;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.DragEvent;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.stage.Screen;
import javafx.util.Duration;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.scrutineer.gui.answer.AnswerView;
import org.scrutineer.gui.look.Icon;
import org.scrutineer.gui.look.View;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.open.PackageView;
import org.scrutineer.gui.open.StartView;
import org.scrutineer.gui.run.RunningView;
import org.scrutineer.gui.state.Choosers;
import org.scrutineer.gui.state.Context;
import org.scrutineer.gui.state.Phase;
import org.scrutineer.gui.state.Session;

/** The one window: a header, a notice if there is one, and the view of the session's phase. */
final class MainWindow {
    private static final double WIDTH = 1240;
    private static final double HEIGHT = 800;
    private static final double MARGIN = 40;
    private static final Duration OPENING = Duration.seconds(2);
    private static final PseudoClass DROPPING = PseudoClass.getPseudoClass("dropping");

    private final javafx.stage.Stage window;
    private final Session session;
    private final Choosers choosers;
    private final Remembered remembered;
    private final BorderPane root = new BorderPane();
    private final ObjectProperty<Words> words;
    private final BooleanProperty dark = new SimpleBooleanProperty();
    private final Header header;
    private @Nullable PackageView files;
    private Map<KeyCombination, Runnable> shortcuts = Map.of();

    MainWindow(javafx.stage.Stage window, Session session, Choosers choosers, Remembered remembered, String language) {
        this.window = window;
        this.session = session;
        this.choosers = choosers;
        this.remembered = remembered;
        this.words = new SimpleObjectProperty<>(Words.closestTo(
                language.isEmpty()
                        ? remembered.get("language").orElse(Locale.getDefault().getLanguage())
                        : language));
        this.dark.set(remembered.get("dark").equals(Optional.of("true")));
        this.header = new Header(session, words, dark);
    }

    void show() {
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        Scene scene = new Scene(root);
        scene.getStylesheets().add(Widgets.stylesheet());
        scene.setOnDragOver(this::offerDrop);
        scene.setOnDragExited(event -> root.pseudoClassStateChanged(DROPPING, false));
        scene.setOnDragDropped(this::drop);
        scene.setOnKeyPressed(this::press);
        root.setTop(header.node());

        dark.subscribe(on -> Application.setUserAgentStylesheet(
                (on ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet()));
        dark.subscribe(() -> remembered.put("dark", dark.get()));
        words.subscribe(() -> {
            remembered.put("language", words.get().locale().getLanguage());
            draw(false);
        });
        window.setOnHiding(event -> {
            remembered.put("width", Math.round(window.getWidth()));
            remembered.put("height", Math.round(window.getHeight()));
        });
        session.phase().addListener((phase, before, after) -> {
            if (before instanceof Phase.Opened && after instanceof Phase.Opened opened && files != null) {
                files.show(opened);
            } else if (before instanceof Phase.Answered && after instanceof Phase.Answered) {
                // Only a published value has changed, so the user is still at its box.
                draw(false);
                Optional.ofNullable(root.lookup("#published")).ifPresent(Node::requestFocus);
            } else {
                draw(true);
            }
        });

        window.setScene(scene);
        window.setMinWidth(Math.min(1000, screen.getWidth()));
        window.setMinHeight(Math.min(600, screen.getHeight()));
        window.getIcons().add(Icon.VERIFIED.picture());
        showAt(
                Math.min(remembered.size("width", WIDTH), screen.getWidth()),
                Math.min(remembered.size("height", HEIGHT), screen.getHeight() - MARGIN));
        draw(true);
    }

    /** Under some window managers GTK shrinks a new window as it gets its frame, so that is undone while it opens. */
    private void showAt(double width, double height) {
        Runnable size = () -> {
            window.setWidth(width);
            window.setHeight(height);
        };
        size.run();
        Subscription framed = window.widthProperty().subscribe((before, now) -> {
            if (now.doubleValue() <= window.getMinWidth()) {
                Platform.runLater(size);
            }
        });
        PauseTransition opening = new PauseTransition(OPENING);
        opening.setOnFinished(event -> framed.unsubscribe());
        window.show();
        Platform.runLater(opening::play);
    }

    /** A change of language leaves the focus on the control that changed it. */
    private void draw(boolean moveFocus) {
        Context context = new Context(session, choosers, words.get());
        View view = switch (session.phase().get()) {
            case Phase.Start start -> new StartView(context).view();
            case Phase.Opened opened -> {
                files = new PackageView(context);
                files.show(opened);
                yield files.view();
            }
            case Phase.Running running -> new RunningView(context, running.run()).view();
            case Phase.Answered answered -> new AnswerView(context, answered).view();
        };
        shortcuts = view.shortcuts();
        root.setCenter(view.node());
        header.offer(view.tools());
        root.applyCss();
        window.setTitle(view.title().isEmpty() ? "Scrutineer" : view.title() + " – Scrutineer");
        if (moveFocus) {
            view.first().requestFocus();
        }
    }

    /** Not through the scene's accelerators, which the default and cancel buttons keep their own keys in. */
    private void press(KeyEvent event) {
        shortcuts.forEach((keys, action) -> {
            if (keys.match(event)) {
                event.consume();
                Platform.runLater(action);
            }
        });
    }

    private void offerDrop(DragEvent event) {
        if (event.getDragboard().hasFiles() && session.acceptsFiles()) {
            event.acceptTransferModes(TransferMode.COPY, TransferMode.LINK);
            root.pseudoClassStateChanged(DROPPING, true);
        }
    }

    private void drop(DragEvent event) {
        root.pseudoClassStateChanged(DROPPING, false);
        event.setDropCompleted(true);
        session.drop(event.getDragboard().getFiles().stream().map(File::toPath).toList());
    }
}
