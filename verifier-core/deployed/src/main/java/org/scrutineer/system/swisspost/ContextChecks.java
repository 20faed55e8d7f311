package org.scrutineer.system.swisspost;

import static java.math.BigInteger.ONE;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_CONTEXT;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_OPTION_PRIMES;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_SEED;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_SMALL_PRIMES;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_TABLES;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.parallel.Workers;

/** Checks the context by itself: its sizes, its tables and its primes, and that the group is the seed's. */
record ContextChecks(Audit audit, Context context) {
    private static final Pattern SEED = Pattern.compile("[A-Z]{2}_[0-9]{8}_(TT|TP|PP)[0-9]{2}");
    private static final int MOST_SELECTIONS = 150;
    private static final int MOST_ELEMENTS = 31;

    /** Whether the context is sound enough for the later checks to go by. */
    boolean verifyForm() {
        List<CardSet> sets = context.sets();
        Context.Sizes greatest = new Context.Sizes(
                greatest(set -> set.table().size()), greatest(CardSet::psi), greatest(CardSet::delta));
        require(SEED.matcher(context.seed()).matches(), "seed", context.seed());
        List<Boolean> rules = List.of(
                require(
                        greatest.equals(context.maxima()),
                        "maxima",
                        List.of(greatest.n(), greatest.psi(), greatest.delta())),
                require(!sets.isEmpty() && areDistinct(CardSet::id) && areDistinct(CardSet::box), "ids", sets.size()),
                require(
                        greatest.psi() <= MOST_SELECTIONS
                                && greatest.delta() <= MOST_ELEMENTS
                                && sets.stream().allMatch(set -> set.psi() >= 1 && set.delta() - 1 <= set.psi()),
                        "sizes",
                        sets.stream()
                                .map(set -> set.psi() + "/" + set.delta())
                                .distinct()
                                .toList()));
        audit.finish(SETUP_CONTEXT);
        return !rules.contains(false);
    }

    private boolean require(boolean holds, String rule, Object value) {
        return audit.showing(sheet -> sheet.read("explain.what.value", Focus.in(context.place(), value)))
                .require(holds, SETUP_CONTEXT, context.place(), Message.of("swiss-post.setup.context." + rule));
    }

    private int greatest(ToIntFunction<CardSet> size) {
        return context.sets().stream().mapToInt(size).max().orElse(0);
    }

    private boolean areDistinct(Function<CardSet, String> id) {
        return context.sets().stream().map(id).distinct().count()
                == context.sets().size();
    }

    /** An option has one prime and one meaning in all sets, and stands in a table once. */
    void verifyTables() {
        Map<String, CardSet.Entry> byOption = new HashMap<>();
        Map<Integer, CardSet.Entry> byPrime = new HashMap<>();
        for (CardSet set : context.sets()) {
            Set<String> own = new HashSet<>();
            for (CardSet.Entry entry : set.table()) {
                CardSet.Entry ofOption = byOption.computeIfAbsent(entry.option(), first -> entry);
                CardSet.Entry ofPrime = byPrime.computeIfAbsent(entry.prime(), first -> entry);
                audit.showing(sheet -> sheet.read(
                                "explain.what.entries",
                                Focus.in(context.place(), entry),
                                Focus.in(context.place(), entry.equals(ofOption) ? ofPrime : ofOption)))
                        .expect(
                                own.add(entry.option()) && entry.equals(ofOption) && entry.equals(ofPrime),
                                SETUP_TABLES,
                                context.place(),
                                entry.option(),
                                set.id());
            }
        }
        audit.finish(SETUP_TABLES);
    }

    /** For a context whose group is known to be a safe prime's. */
    void verifyPrimes() {
        ModularGroup group = context.payload().group();
        List<BigInteger> small = context.smallPrimes();
        audit.expectSame(small, SeededGroup.smallPrimes(group), SETUP_SMALL_PRIMES, context.place());

        List<BigInteger> used = context.sets().stream()
                .flatMap(set -> set.table().stream())
                .map(CardSet.Entry::prime)
                .distinct()
                .sorted()
                .map(BigInteger::valueOf)
                .toList();
        audit.expectSame(used, small.stream().limit(used.size()).toList(), SETUP_OPTION_PRIMES, context.place());
        // A group for tests has no room for the most that the specification allows, and needs it only for its own
        // votes.
        int selections =
                Setting.isStandard(group) ? MOST_SELECTIONS : Math.min(MOST_SELECTIONS, greatest(CardSet::psi));
        BigInteger product = small.reversed().stream().limit(selections).reduce(ONE, BigInteger::multiply);
        audit.showing(sheet -> sheet.read("explain.what.value", Focus.derived(product))
                        .read("explain.what.modulus", Focus.in(context.place(), group.modulus())))
                .require(
                        product.compareTo(group.modulus()) < 0,
                        SETUP_OPTION_PRIMES,
                        context.place(),
                        Message.of("swiss-post.setup.option-primes.overflow", selections));
        audit.finish(SETUP_SMALL_PRIMES, SETUP_OPTION_PRIMES);
    }

    /** For a context whose group is known to be a safe prime's. It may take minutes. */
    void verifySeed(Workers workers) {
        ModularGroup group = context.payload().group();
        BigInteger start = SeededGroup.start(context.seed(), group.elementBytes());
        OptionalInt steps = SeededGroup.steps(start, group.order());
        Optional<BigInteger> earlier = Optional.empty();
        if (steps.isPresent()) {
            audit.begin(Stage.SETUP, 0, steps.getAsInt());
            earlier = SeededGroup.firstOrder(start, steps.getAsInt(), workers);
        }
        ModularGroup due = SeededGroup.ofOrder(earlier.orElse(group.order()));
        audit.showing(sheet -> sheet.read(Message.of("explain.what.field", "q_0"), Focus.derived(start))
                        .read(
                                Message.of("explain.what.field", "p, q, g"),
                                Focus.in(context.place(), Numerals.numbers(group)),
                                Focus.derived(steps.isPresent() ? Numerals.numbers(due) : List.of())))
                .expect(steps.isPresent() && due.equals(group), SETUP_SEED, context.place(), context.seed());
        audit.finish(SETUP_SEED);
    }
}
