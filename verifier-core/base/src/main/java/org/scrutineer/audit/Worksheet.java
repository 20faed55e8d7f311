package org.scrutineer.audit;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.scrutineer.math.Equation;
import org.scrutineer.math.Group;
import org.scrutineer.math.Term;
import org.scrutineer.model.Exhibit;
import org.scrutineer.model.Message;

/**
 * Where a voting system writes down the values of one case. Whether an equation holds is worked out here, with plain
 * arithmetic, from the very terms that are shown.
 */
public final class Worksheet {
    /** A challenge, a hash or an element, whose digits may by chance look like an ID code. */
    private static final Pattern NUMBER = Pattern.compile("[0-9a-f]{24,}");

    private final boolean showsPersonalData;
    private final List<Exhibit.Hash> hashes = new ArrayList<>();
    private final List<Exhibit.Value> values = new ArrayList<>();
    private final List<Exhibit.Equation> equations = new ArrayList<>();
    private final List<Exhibit.Comparison> comparisons = new ArrayList<>();
    private final List<Exhibit.Reading> readings = new ArrayList<>();
    private final List<Exhibit.Source> sources = new ArrayList<>();
    private final List<Message> notes = new ArrayList<>();
    private String label = "";
    private boolean hidesHashes;
    private boolean hidesAll;
    private boolean judged;
    private boolean refuted;

    Worksheet(boolean showsPersonalData) {
        this.showsPersonalData = showsPersonalData;
    }

    /** Tells this case from others at the same place. */
    public Worksheet label(String label) {
        this.label = label;
        return this;
    }

    /** Runs work that derives challenges, and shows what it hashes. */
    public <T> T hashing(Supplier<T> work) {
        HashTape.Recording<T> recording = HashTape.record(work);
        hashes(recording);
        return recording.result();
    }

    public Worksheet hashes(HashTape.Recording<?> recording) {
        hashes.addAll(recording.hashes());
        if (recording.hashes().isEmpty()) {
            note(Message.of("explain.no-hashes"));
        }
        if (recording.hashes().stream().anyMatch(hash -> hash.input().isEmpty())) {
            note(Message.of("explain.long-input", HashTape.LONGEST_INPUT));
        }
        return this;
    }

    public Worksheet value(String name, BigInteger value) {
        values.add(new Exhibit.Value(name, GroupText.hex(value)));
        return this;
    }

    public Worksheet source(String symbols, String file) {
        sources.add(new Exhibit.Source(symbols, file));
        return this;
    }

    /** Every base must be a member. An exponent that is far longer than the order is shown reduced, with its sign. */
    public <E> Worksheet equation(Group<E> group, Equation<E> equation) {
        BigInteger q = group.order();
        List<Term<E>> terms = equation.terms().stream()
                .map(term -> term.exponent().bitLength() > q.bitLength() + 1
                        ? new Term<>(term.base(), term.exponent().remainder(q))
                        : term)
                .toList();
        List<Exhibit.Term> shown = IntStream.range(0, terms.size())
                .mapToObj(i -> new Exhibit.Term(
                        equation.legend().base().apply(i),
                        GroupText.element(group, terms.get(i).base()),
                        GroupText.hex(terms.get(i).exponent())))
                .toList();
        boolean holds = new Equation<>(terms).holdsIn(group);
        return equation(new Exhibit.Equation(equation.legend().formula(), GroupText.of(group), holds, shown));
    }

    /** For an equation in no {@link Group}. The caller has worked it out with plain arithmetic. */
    public Worksheet equation(Exhibit.Equation equation) {
        equations.add(equation);
        return this;
    }

    /**
     * Works out a commitment that a proof does not publish, and shows the equation with it. It belongs at {@code position},
     * on the right side, where the equation has the identity.
     */
    public <E> E commitment(Group<E> group, Equation<E> equation, int position) {
        List<Term<E>> terms = new ArrayList<>(equation.terms());
        E value = terms.stream().map(term -> term.in(group)).reduce(group.identity(), group::multiply);
        terms.set(position, new Term<>(value, ONE.negate()));
        equation(group, new Equation<>(terms, equation.legend()));
        note(Message.of("explain.commitments"));
        return value;
    }

    public Worksheet compare(Message what, Exhibit.Side first, Exhibit.Side second) {
        comparisons.add(new Exhibit.Comparison(what, first, second));
        return this;
    }

    /** The same, with the key of the words for what is compared. */
    public Worksheet compare(String what, Exhibit.Side first, Exhibit.Side second) {
        return compare(Message.of(what), first, second);
    }

    /** Compares two sets by the first entries that only one of them has. */
    public Worksheet compare(
            String what, Collection<?> first, Message firstOrigin, Collection<?> second, Message secondOrigin) {
        return compare(
                Message.of("explain.only", Message.of(what)),
                new Exhibit.Side(beyond(first, second), firstOrigin),
                new Exhibit.Side(beyond(second, first), secondOrigin));
    }

    /** Shows a value that the file at this place states beside the one that is due; of two lists or sets, where they differ. */
    public Worksheet differ(Place place, Object stated, Object due) {
        if (stated instanceof List<?> first && due instanceof List<?> second) {
            int both = Math.min(first.size(), second.size());
            return IntStream.range(0, both)
                    .filter(i -> !first.get(i).equals(second.get(i)))
                    .boxed()
                    .findFirst()
                    .map(i -> compare(
                            Message.of("explain.what.entry", i),
                            Focus.in(place, first.get(i)),
                            Focus.derived(second.get(i))))
                    .orElseGet(() ->
                            compare("explain.what.count", Focus.in(place, first.size()), Focus.derived(second.size())));
        }
        if (stated instanceof Map<?, ?> first && due instanceof Map<?, ?> second) {
            return differ(place, first.entrySet(), second.entrySet());
        }
        if (stated instanceof Set<?> first && due instanceof Set<?> second) {
            return compare(
                    "explain.what.entries",
                    first,
                    Focus.in(place, "").origin(),
                    second,
                    Message.of("explain.from.derived"));
        }
        return compare("explain.what.value", Focus.in(place, stated), Focus.derived(due));
    }

    private static String beyond(Collection<?> entries, Collection<?> others) {
        List<?> left = new ArrayList<>(entries);
        Map<Object, Integer> spare = new HashMap<>();
        others.forEach(entry -> spare.merge(entry, 1, Integer::sum));
        left.removeIf(entry -> spare.merge(entry, -1, Integer::sum) >= 0);
        return Focus.listed(left);
    }

    /** Shows values that the rule is about, and that decide nothing by being the same. */
    public Worksheet read(Message what, Exhibit.Side... values) {
        readings.add(new Exhibit.Reading(what, List.of(values)));
        return this;
    }

    public Worksheet read(String what, Exhibit.Side... values) {
        return read(Message.of(what), values);
    }

    /** Records the check's own decision, for a case whose values alone do not give it. */
    public Worksheet judged(boolean holds) {
        judged = true;
        refuted |= !holds;
        return this;
    }

    /** Shows values that tell who a person is, or when they voted. Unless those were asked for, it only says what they are. */
    public Worksheet personal(Consumer<Worksheet> values) {
        if (showsPersonalData) {
            values.accept(this);
            return this;
        }
        Worksheet withheld = new Worksheet(true);
        values.accept(withheld);
        withheld.comparisons.stream()
                .filter(comparison -> !comparison.holds())
                .forEach(comparison -> note(Message.of("explain.withheld.differs", comparison.what())));
        return note(Message.of("explain.withheld.personal"));
    }

    /**
     * Shows values that were refused. Those may be a plaintext, or whatever a voter wrote, so unless personal data was asked
     * for, only their names, their origins and what the rule requires are shown. A hash or a length would not do in their place:
     * there are few choices, and each can be tried against it.
     */
    public Worksheet refused(Consumer<Worksheet> values) {
        if (showsPersonalData) {
            values.accept(this);
            return this;
        }
        Worksheet withheld = new Worksheet(true);
        values.accept(withheld);
        refuted |= !withheld.holds();
        withheld.comparisons.forEach(one -> read(one.what(), masked(one.first()), masked(one.second())));
        withheld.readings.forEach(one ->
                read(one.what(), one.values().stream().map(Worksheet::masked).toArray(Exhibit.Side[]::new)));
        return note(Message.of("explain.withheld.refused"));
    }

    private static Exhibit.Side masked(Exhibit.Side side) {
        return side.equals(Focus.due(side.value())) ? side : new Exhibit.Side("…", side.origin());
    }

    /** Compares the challenge that the hashes give with the one that the proof states. */
    public Worksheet challenge(BigInteger hashed, BigInteger stated) {
        return compare(
                Message.of("explain.what.challenge"),
                new Exhibit.Side(GroupText.hex(hashed), Message.of("explain.from.hash")),
                new Exhibit.Side(GroupText.hex(stated), Message.of("explain.from.proof")));
    }

    public Worksheet note(Message note) {
        notes.add(note);
        return this;
    }

    /** What was hashed names a voter, so it is shown only to one who asked for personal data. */
    public Worksheet hashesNameVoter() {
        hidesHashes = !showsPersonalData;
        return hidesHashes ? note(Message.of("explain.withheld.hashes")) : this;
    }

    /** The plaintext may be anything that a voter wrote. The other values would give it away, so they go with it. */
    public Worksheet revealsPlaintext() {
        hidesAll = !showsPersonalData;
        return hidesAll ? note(Message.of("explain.withheld.all")) : this;
    }

    boolean holds() {
        return !refuted
                && equations.stream().allMatch(Exhibit.Equation::holds)
                && comparisons.stream().allMatch(Exhibit.Comparison::holds);
    }

    /** Whether it has anything that could hold or fail. */
    boolean decides() {
        return judged || !equations.isEmpty() || !comparisons.isEmpty();
    }

    /** What may be shown of several sheets. What they have in common is shown once. */
    static Exhibit exhibit(List<Worksheet> all, Screen screen) {
        List<Worksheet> sheets = all.stream().filter(sheet -> !sheet.hidesAll).toList();
        return new Exhibit(
                gather(
                        sheets,
                        sheet -> sheet.hidesHashes ? List.of() : sheet.hashes,
                        (hash, label) -> HashTape.renamed(hash, hash.name() + label)),
                gather(
                        sheets,
                        sheet -> sheet.values,
                        (value, label) -> new Exhibit.Value(value.name() + label, value.value())),
                sheets.stream()
                        .flatMap(sheet -> sheet.equations.stream()
                                .map(one -> new Exhibit.Equation(
                                        one.name() + sheet.suffix(sheets), one.group(), one.holds(), one.terms())))
                        .toList(),
                sheets.stream()
                        .flatMap(sheet -> sheet.comparisons.stream()
                                .map(one -> new Exhibit.Comparison(
                                        screen.message(
                                                Message.of("explain.labelled", one.what(), sheet.suffix(sheets))),
                                        screened(one.first(), screen),
                                        screened(one.second(), screen))))
                        .distinct()
                        .toList(),
                sheets.stream()
                        .flatMap(sheet -> sheet.readings.stream()
                                .map(one -> new Exhibit.Reading(
                                        screen.message(
                                                Message.of("explain.labelled", one.what(), sheet.suffix(sheets))),
                                        one.values().stream()
                                                .map(side -> screened(side, screen))
                                                .toList())))
                        .distinct()
                        .toList(),
                sheets.stream()
                        .flatMap(sheet -> sheet.sources.stream())
                        .distinct()
                        .map(source -> new Exhibit.Source(source.symbols(), screen.text(source.file())))
                        .toList());
    }

    /** Of a sheet that is withheld, they say which equations are false. */
    List<Message> notes() {
        List<Message> all = new ArrayList<>(notes);
        if (!hashes.isEmpty()) {
            all.removeIf(Message.of("explain.no-hashes")::equals);
        }
        if (hidesAll) {
            all.retainAll(List.of(Message.of("explain.withheld.all")));
            equations.stream()
                    .filter(equation -> !equation.holds())
                    .forEach(equation -> all.add(Message.of("explain.withheld.false", equation.name())));
        }
        return all;
    }

    private static <T> List<T> gather(
            List<Worksheet> sheets, Function<Worksheet, Collection<T>> part, BiFunction<T, String, T> labelled) {
        if (sheets.stream().map(part).distinct().count() == 1) {
            return List.copyOf(part.apply(sheets.getFirst()));
        }
        return sheets.stream()
                .flatMap(sheet -> part.apply(sheet).stream().map(item -> labelled.apply(item, sheet.suffix(sheets))))
                .toList();
    }

    private String suffix(List<Worksheet> among) {
        return label.isEmpty() || among.size() == 1 ? "" : " [" + label + "]";
    }

    private static Exhibit.Side screened(Exhibit.Side side, Screen screen) {
        String value = NUMBER.matcher(side.value()).matches() ? side.value() : screen.text(side.value());
        return new Exhibit.Side(value, screen.message(side.origin()));
    }
}
