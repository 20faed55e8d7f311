package org.scrutineer.gui;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Session;

/** What stays above every view: the name, the language, the theme, the view's buttons, and the latest notice. */
final class Header {
    private final VBox node = new VBox();
    private final HBox tools = Widgets.row(8);
    private final Session session;
    private final ObjectProperty<Words> words;

    Header(Session session, ObjectProperty<Words> words, BooleanProperty dark) {
        this.session = session;
        this.words = words;

        ComboBox<Words> language = Widgets.choice("language", "", Words.ALL, Words::ownName);
        language.valueProperty().bindBidirectional(words);
        language.accessibleTextProperty().bind(words.map(chosen -> chosen.say("language")));
        CheckBox theme = new CheckBox();
        theme.setId("dark");
        theme.textProperty().bind(words.map(chosen -> chosen.say("dark")));
        theme.selectedProperty().bindBidirectional(dark);
        Label tagline = Widgets.line("", "muted");
        tagline.textProperty().bind(words.map(chosen -> chosen.say("tagline")));

        Stream.of(theme, language).forEach(Widgets::whole);
        node.getChildren()
                .add(Widgets.styled(
                        Widgets.row(
                                14,
                                Widgets.whole(Widgets.line("Scrutineer", "brand")),
                                tagline,
                                Widgets.spacer(),
                                tools,
                                theme,
                                language),
                        "top"));
        session.notice().subscribe(this::showNotice);
        words.subscribe(this::showNotice);
    }

    Node node() {
        return node;
    }

    /** Shows a view's own buttons. */
    void offer(List<Node> buttons) {
        tools.getChildren().setAll(buttons);
    }

    private void showNotice() {
        node.getChildren().remove(1, node.getChildren().size());
        session.notice().get().ifPresent(notice -> {
            Label text = Widgets.text(notice.text().apply(words.get()));
            text.setId("notice");
            Button close = Widgets.button("dismiss", words.get().say("dismiss"), session::dismiss, Styles.SMALL);
            node.getChildren()
                    .add(Widgets.styled(
                            Widgets.row(12, Widgets.grown(text), close),
                            "notice",
                            notice.isTrouble() ? "damaged" : "open"));
        });
    }
}
