package org.scrutineer.model;

import java.util.Optional;

/**
 * What a reader of the recount must know, and the figures do not tell.
 *
 * @param question the {@link Result#question} that it is about; empty for all
 * @param doubtsNames whether the names may not be the choices' own, so that each must be shown with its id
 */
public record ResultNote(Optional<String> question, Message text, boolean doubtsNames) {
    public static ResultNote onNames(Message text) {
        return new ResultNote(Optional.empty(), text, true);
    }

    public static ResultNote onQuestion(String question, Message text) {
        return new ResultNote(Optional.of(question), text, false);
    }

    public boolean isAbout(String other) {
        return question.map(other::equals).orElse(true);
    }
}
