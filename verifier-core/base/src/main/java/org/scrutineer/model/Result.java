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

    /** What to call this line: its name; for invalid or blank ballots, empty positions or write-ins, words for those; otherwise its id. */
    public Message label() {
        if (!isCandidate()) {
            return Message.of(
                    choice.equals("invalid") ? "report.invalid" : "report." + choice.replaceFirst("(?s).*[.|]", ""));
        }
        return Message.of("report.name", name.isEmpty() ? choice : name);
    }

    /** Whether it is a choice that can win, and not invalid or blank ballots, empty positions or all write-ins together. */
    public boolean isCandidate() {
        return !name.isEmpty() || !choice.matches("(?s)invalid|[0-9]+\\.blank|.*\\|(empty|write-in)");
    }
}
