package org.scrutineer.gui.answer;

import java.util.Locale;
import javafx.scene.control.Button;
import org.scrutineer.gui.look.Widgets;
import org.scrutineer.gui.state.Context;
import org.scrutineer.gui.state.Page;
import org.scrutineer.model.Remedy;

/** Verifies again with the option that answers a finding. */
final class RemedyButton {
    private RemedyButton() {}

    static Button of(String id, Context context, Remedy remedy) {
        String name = remedy.name().toLowerCase(Locale.ROOT).replace('_', '-');
        return Widgets.button(
                id,
                context.words().say("remedy." + name),
                () -> context.session().verifyAgain(options -> options.adopt(remedy), Page.OVERVIEW));
    }
}
