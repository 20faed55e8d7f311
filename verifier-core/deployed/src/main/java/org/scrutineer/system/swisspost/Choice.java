package org.scrutineer.system.swisspost;

/** The ids under which the recount lists what was chosen. */
final class Choice {
    private Choice() {}

    static String answer(String question, String answer) {
        return question + "|" + answer;
    }

    static String list(String election, String list) {
        return election + "|list|" + list;
    }

    static String candidate(String election, String candidate) {
        return election + "|candidate|" + candidate;
    }

    static String empty(String election) {
        return election + "|empty";
    }

    static String writeIn(String election) {
        return election + "|write-in";
    }
}
