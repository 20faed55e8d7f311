package org.scrutineer.gui;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.io.File;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.input.DragEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.stage.Screen;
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
    private static final double ROOM_FOR_FRAME = 40;
    private static final PseudoClass DROPPING = PseudoClass.getPseudoClass("dropping");

    private final javafx.stage.Stage window;
    private final Session session;
    private final Choosers choosers;
    private final BorderPane root = new BorderPane();
    private final ObjectProperty<Words> words;
    private final BooleanProperty dark = new SimpleBooleanProperty();
    private final Header header;
    private @Nullable PackageView files;

    MainWindow(javafx.stage.Stage window, Session session, Choosers choosers, Words language) {
        this.window = window;
        this.session = session;
        this.choosers = choosers;
        this.words = new SimpleObjectProperty<>(language);
        this.header = new Header(session, words, dark);
    }

    void show() {
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        Scene scene = new Scene(
                root, Math.min(WIDTH, screen.getWidth()), Math.min(HEIGHT, screen.getHeight() - ROOM_FOR_FRAME));
        scene.getStylesheets().add(Widgets.stylesheet());
        scene.setOnDragOver(this::offerDrop);
        scene.setOnDragExited(event -> root.pseudoClassStateChanged(DROPPING, false));
        scene.setOnDragDropped(this::drop);
        root.setTop(header.node());

        dark.subscribe(on -> Application.setUserAgentStylesheet(
                (on ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet()));
        words.subscribe(language -> draw(false));
        session.phase().addListener((phase, before, after) -> {
            if (before instanceof Phase.Opened && after instanceof Phase.Opened opened && files != null) {
                files.show(opened);
            } else {
                draw(true);
            }
        });

        window.setScene(scene);
        window.setMinWidth(Math.min(1000, screen.getWidth()));
        window.setMinHeight(Math.min(600, screen.getHeight()));
        window.getIcons().add(Icon.VERIFIED.picture());
        window.show();
        draw(true);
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
        root.setCenter(view.node());
        window.setTitle(view.title().isEmpty() ? "Scrutineer" : view.title() + " – Scrutineer");
        if (root.getScene() != null) {
            root.getScene().getAccelerators().clear();
            // Later, since an action may draw another view, and JavaFX is still going through the shortcuts.
            view.shortcuts()
                    .forEach((keys, action) ->
                            root.getScene().getAccelerators().put(keys, () -> Platform.runLater(action)));
        }
        if (moveFocus) {
            view.first().requestFocus();
        }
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
