package org.scrutineer.model;

import java.util.OptionalLong;

/**
 * One line of the recount.
 *
 * @param name the candidate or answer; empty if the choices list has none for this id
 * @param published the organiser's figure; empty if none was given
 */
public record Result(String question, String district, String choice, String name, long count, OptionalLong published) {
    /** Whether a figure was published, and is not the recounted one. */
    public boolean differs() {
        return published.orElse(count) != count;
    }

    /** What to call this line: its name; for the invalid or the blank ballots, words for those; otherwise its id. */
    public Message label() {
        if (!isCandidate()) {
            return Message.of(choice.equals("invalid") ? "report.invalid" : "report.blank");
        }
        return Message.of("report.name", name.isEmpty() ? choice : name);
    }

    /** Whether it is a choice that can win, and not the invalid or the blank ballots. */
    public boolean isCandidate() {
        return !name.isEmpty() || !choice.matches("invalid|[0-9]+\\.blank");
    }
}
