package org.scrutineer.audit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.model.BallotSearch;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Input;
import org.scrutineer.model.Message;
import org.scrutineer.model.Missing;
import org.scrutineer.model.Standing;
import org.scrutineer.model.Table;

/**
 * Keeps personal data out of a report, unless it was asked for. Every path and sentence passes here on its way into one.
 * A name that identifies a voter gives way to a number, so that two files can still be told apart.
 */
final class Screen {
    /** A hash, a group element or a random id, in which any digits may occur. One UUID in a few thousand has those of an ID code. */
    private static final Pattern HASH =
            Pattern.compile("(?<!\\p{XDigit})(\\p{XDigit}{40}|\\p{XDigit}{64}|\\p{XDigit}{96,}"
                    + "|(?!\\d{32})\\p{XDigit}{32}|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12})(?!\\p{XDigit})");

    private static final Pattern EXTENSION = Pattern.compile("\\.[a-z][a-z0-9]{0,9}\\z");

    private static final String STAND_IN = "[personal-";
    private static final Pattern REWRITTEN =
            Pattern.compile("(?i)" + Pattern.quote(STAND_IN) + "|\\\\u[0-9a-f]{4}|…[^/]{50}[. ]*\\z");

    private final boolean showPersonalData;
    private final Predicate<String> isPersonal;
    private final Map<String, Integer> numbers = new HashMap<>();

    /** {@code isPersonal} says whether a name or a text tells who voted, or when. */
    Screen(boolean showPersonalData, Predicate<String> isPersonal) {
        this.showPersonalData = showPersonalData;
        this.isPersonal = isPersonal;
    }

    /** A path, or a text that may be one. */
    synchronized String text(String path) {
        return showPersonalData || !isPersonal.test(path)
                ? path
                : Stream.of(path.split("/", -1)).map(this::name).collect(Collectors.joining("/"));
    }

    /** Whether a report could show another path in the same words: withheld, with an escape, or without its middle. */
    static boolean mayStandForAnother(String path) {
        return REWRITTEN.matcher(path).find();
    }

    /** Whether this is a text that is withheld, or one that stands in for such. */
    boolean hides(String path) {
        return path.contains(STAND_IN)
                || (!showPersonalData && isPersonal.test(HASH.matcher(path).replaceAll("-")));
    }

    private String name(String name) {
        if (!isPersonal.test(HASH.matcher(name).replaceAll("-"))) {
            return name;
        }
        Matcher extension = EXTENSION.matcher(name);
        int number = numbers.computeIfAbsent(name, first -> numbers.size() + 1);
        return STAND_IN + number + "]" + (extension.find() ? extension.group() : "");
    }

    Message message(Message message) {
        return showPersonalData
                ? message
                : new Message(
                        message.key(),
                        message.arguments().stream().map(this::argument).toList());
    }

    private Object argument(Object argument) {
        return switch (argument) {
            case Message.Personal personal -> Message.of("audit.withheld");
            case Message message -> message(message);
            case List<?> list -> list.stream().map(this::argument).toList();
            case String text -> text(text);
            default -> argument;
        };
    }

    Input input(Input input) {
        return new Input(text(input.path()), message(input.role()), input.bytes(), input.sha256());
    }

    Fingerprint fingerprint(Fingerprint print) {
        return new Fingerprint(print.id(), message(print.name()), print.sha256(), print.pinned());
    }

    Missing missing(Missing missing) {
        return new Missing(missing.stage(), message(missing.what()), missing.holder());
    }

    Table table(Table table) {
        return new Table(
                table.id(),
                message(table.title()),
                table.columns(),
                table.rows().stream()
                        .map(row -> row.stream().map(this::text).toList())
                        .toList());
    }

    Standing standing(Standing standing) {
        return new Standing(
                standing.fate(),
                standing.provisional(),
                standing.check(),
                standing.reason().map(this::message));
    }

    BallotSearch search(BallotSearch search) {
        return new Search(search, this);
    }

    private record Search(BallotSearch unscreened, Screen screen) implements BallotSearch {
        @Override
        public List<Sighting> find(String sha256) {
            return unscreened.find(sha256).stream()
                    .map(found -> new Sighting(
                            screen.text(found.file()),
                            found.index(),
                            screen.message(found.what()),
                            found.standing().map(screen::standing)))
                    .toList();
        }

        @Override
        public boolean isWhole() {
            return unscreened.isWhole();
        }

        @Override
        public String toString() {
            return unscreened.toString();
        }
    }
}
