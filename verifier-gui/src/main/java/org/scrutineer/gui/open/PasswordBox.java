package org.scrutineer.gui.open;

import atlantafx.base.theme.Styles;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.PasswordField;
import org.scrutineer.gui.look.Icon;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.look.Words;
import org.scrutineer.gui.state.Context;

/** Asks for the password of encrypted archives. */
final class PasswordBox {
    private PasswordBox() {}

    static Node of(Context context) {
        Words words = context.words();
        PasswordField field = new PasswordField();
        field.setId("password");
        field.setAccessibleText(words.say("password"));
        Button open = Widgets.button(
                "unlock", words.say("password.open"), () -> context.session().unlock(field.getText()), Styles.ACCENT);
        open.disableProperty().bind(field.textProperty().isEmpty());
        field.setOnAction(event -> {
            event.consume();
            open.fire();
        });
        return Widgets.signed(
                Icon.LOCKED,
                Widgets.text(words.say("password"), "strong"),
                Widgets.row(6, Widgets.grown(field), Widgets.whole(open)),
                Widgets.text(words.say("password.about"), "muted"));
    }
}
