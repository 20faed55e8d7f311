package org.scrutineer.gui;

import atlantafx.base.theme.Styles;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Session;

/** What stays above every view: the name, the language, the theme, and the latest notice. */
final class Header {
    private final VBox node = new VBox();
    private final Session session;
    private final ObjectProperty<Words> words;

    Header(Session session, ObjectProperty<Words> words, BooleanProperty dark) {
        this.session = session;
        this.words = words;

        ComboBox<Words> language = new ComboBox<>(FXCollections.observableArrayList(Words.ALL));
        language.setId("language");
        language.setConverter(Widgets.naming(Words::ownName));
        language.valueProperty().bindBidirectional(words);
        language.accessibleTextProperty().bind(words.map(chosen -> chosen.say("language")));
        CheckBox theme = new CheckBox();
        theme.setId("dark");
        theme.textProperty().bind(words.map(chosen -> chosen.say("dark")));
        theme.selectedProperty().bindBidirectional(dark);
        Label tagline = Widgets.line("", "muted");
        tagline.textProperty().bind(words.map(chosen -> chosen.say("tagline")));

        node.getChildren()
                .add(Widgets.styled(
                        Widgets.row(
                                14, Widgets.line("Scrutineer", "brand"), tagline, Widgets.spacer(), theme, language),
                        "top"));
        session.notice().subscribe(this::showNotice);
        words.subscribe(this::showNotice);
    }

    Node node() {
        return node;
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
