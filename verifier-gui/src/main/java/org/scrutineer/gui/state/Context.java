package org.scrutineer.gui.state;

import org.scrutineer.gui.look.Words;

/** What every view is built from. */
public record Context(Session session, Choosers choosers, Words words) {
    public void chooseFolder() {
        session.add(choosers.folder(words.say("choose.title")));
    }

    public void chooseFiles() {
        session.add(choosers.files(words.say("choose.title")));
    }
}
