package org.scrutineer.audit;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.Edwards25519;
import org.scrutineer.math.Point;
import org.scrutineer.model.Exhibit;
import org.scrutineer.model.Message;

/**
 * The one case that a run is to explain. Checks {@link #offer} their cases, and it keeps those of one place: the first that
 * fails, or else the first. In a run that verifies it is {@link #NONE}, which wants nothing and passes over nothing.
 *
 * <p>A run with a focus leaves out work, so it never gives a report. Only the thread that runs the audit may offer.
 */
public final class Focus {
    public static final Focus NONE = new Focus(null, Place.NOWHERE, false);

    /** How many cases of one place are shown, of those that hold and of those that fail. */
    private static final int MOST_CASES = 16;

    private static final int MOST_ENTRIES = 20;

    private final @Nullable String check;
    private final Place asked;
    private final boolean showPersonalData;
    private final List<Worksheet> sheets = new ArrayList<>();
    private final Set<String> files = new LinkedHashSet<>();
    private @Nullable Place chosen;
    private int holding;
    private int failing;

    /** Ends a run that has nothing more to find. */
    static final class Found extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private Focus(@Nullable String check, Place asked, boolean showPersonalData) {
        this.check = check;
        this.asked = asked;
        this.showPersonalData = showPersonalData;
    }

    /** What {@code place} leaves open may be anything. */
    public static Focus on(String check, Place place, boolean showPersonalData) {
        return new Focus(check, place, showPersonalData);
    }

    /** Whether the run explains, and does not verify. */
    public boolean isOn() {
        return check != null;
    }

    public boolean isOn(Check one) {
        return check != null && check.equals(one.id());
    }

    /** The record that was asked for. */
    public OptionalLong index() {
        return asked.index();
    }

    /** Whether work that serves only these checks may be left out. */
    public boolean passesOver(Check... checks) {
        return isOn() && Arrays.stream(checks).noneMatch(this::isOn);
    }

    /** Whether work that serves only this record may be left out. */
    public boolean passesOver(Place record) {
        return asked.index().isPresent() && record.index().isPresent() && !admits(record);
    }

    public boolean wants(Check one, Place place) {
        return isOn(one) && admits(place);
    }

    /** Runs work that derives challenges, and keeps what it hashes if the run explains. */
    public <T> HashTape.Recording<T> recording(Supplier<T> work) {
        return isOn() ? HashTape.record(work) : HashTape.unrecorded(work.get());
    }

    /** Offers a case that has been decided. {@code values} runs at once if the case is kept, and otherwise never. */
    public void offer(Check one, Place place, boolean holds, Consumer<Worksheet> values) {
        if (!wants(one, place)) {
            return;
        }
        if (files.size() < MOST_CASES) {
            place.file().ifPresent(files::add);
        }
        // No index can ask for the failure of a file as a whole, so that goes before those of its records.
        if (chosen == null
                || (!holds
                        && !place.equals(chosen)
                        && (failing == 0
                                || (place.index().isEmpty() && chosen.index().isPresent())))) {
            chosen = place;
            sheets.clear();
            holding = 0;
            failing = 0;
        }
        if (!place.equals(chosen)) {
            return;
        }
        int ofItsKind = holds ? ++holding : ++failing;
        if (ofItsKind <= MOST_CASES) {
            Worksheet sheet = new Worksheet(showPersonalData).label("#" + (holding + failing));
            values.accept(sheet);
            sheets.add(sheet);
        }
    }

    /** Offers a case that the check has found false. Its values need not show that by themselves. */
    public void refute(Check one, Place place, Consumer<Worksheet> values) {
        offer(one, place, false, sheet -> values.accept(sheet.label("").judged(false)));
    }

    /** Offers a case that holds if two values are the same. */
    public void compare(Check one, Place place, Message what, Exhibit.Side first, Exhibit.Side second) {
        offer(
                one,
                place,
                first.value().equals(second.value()),
                sheet -> sheet.label("").compare(what, first, second));
    }

    /** Offers a ciphertext, by its hash, for which another file has no counterpart left. */
    public void lacks(Check one, Place place, Digest ciphertext, String other) {
        if (wants(one, place)) {
            compare(
                    one,
                    place,
                    Message.of("explain.what.ciphertext"),
                    in(place.file().orElseThrow(), ciphertext.hex()),
                    from("–", "explain.from.no-counterpart", other));
        }
    }

    /** A value as this file has it. */
    public static Exhibit.Side in(String path, Object value) {
        return from(value, "explain.from.file", path);
    }

    public static Exhibit.Side in(EvidenceFile file, Object value) {
        return in(file.path(), value);
    }

    /** A value as the file of this place has it. */
    public static Exhibit.Side in(Place place, Object value) {
        return place.file().map(path -> in(path, value)).orElseGet(() -> from(value, "explain.from.package"));
    }

    /** A value that the rule lays down. */
    public static Exhibit.Side due(Object value) {
        return from(value, "explain.from.rule");
    }

    /** A value that follows from other evidence. */
    public static Exhibit.Side derived(Object value) {
        return from(value, "explain.from.derived");
    }

    /** A value, and the key and arguments of the words for where it came from. */
    public static Exhibit.Side from(Object value, String origin, Object... arguments) {
        return new Exhibit.Side(text(value), Message.of(origin, arguments));
    }

    private static String text(Object value) {
        return switch (value) {
            case byte[] bytes -> HexFormat.of().formatHex(bytes);
            case Digest digest -> digest.hex();
            case BigInteger number when number.bitLength() >= Long.SIZE -> GroupText.hex(number);
            case Point point -> point.isInfinity() ? "00" : coordinates(point.x(), point.y());
            case Edwards25519.Affine point -> coordinates(point.x(), point.y());
            case Cipher<?> cipher -> "(" + listed(cipher.parts()) + ")";
            case Map.Entry<?, ?> entry -> text(entry.getKey()) + ": " + text(entry.getValue());
            case Optional<?> maybe -> maybe.map(Focus::text).orElse("–");
            case Collection<?> entries -> listed(entries);
            default -> value.toString();
        };
    }

    private static String coordinates(BigInteger x, BigInteger y) {
        return "(" + GroupText.hex(x) + ", " + GroupText.hex(y) + ")";
    }

    static String listed(Collection<?> entries) {
        String first = entries.stream().limit(MOST_ENTRIES).map(Focus::text).collect(Collectors.joining(", "));
        return entries.isEmpty() ? "–" : entries.size() > MOST_ENTRIES ? first + ", … (" + entries.size() + ")" : first;
    }

    /** Ends the run if the record that was asked for has been offered. The caller has no more records of that index. */
    public void stopIfFoundAtIndex() {
        if (chosen != null && asked.index().isPresent()) {
            throw new Found();
        }
    }

    boolean admits(Place place) {
        return (asked.index().isEmpty() || asked.index().equals(place.index()))
                && (asked.file().isEmpty() || asked.file().equals(place.file()));
    }

    Place asked() {
        return asked;
    }

    Optional<Place> chosen() {
        return Optional.ofNullable(chosen);
    }

    /** Where a few cases fail among many, those that hold would only hide them. */
    List<Worksheet> sheets() {
        return failing > 0 && holding > MOST_CASES
                ? sheets.stream().filter(sheet -> !sheet.holds()).toList()
                : List.copyOf(sheets);
    }

    /** How many cases the chosen place has. */
    int cases() {
        return holding + failing;
    }

    /** Some other files in which the check has such a case. */
    List<String> otherFiles() {
        return files.stream()
                .filter(file -> !chosen().flatMap(Place::file).equals(Optional.of(file)))
                .toList();
    }
}
