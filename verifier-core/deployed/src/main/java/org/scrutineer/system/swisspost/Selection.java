package org.scrutineer.system.swisspost;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.scrutineer.math.ModularGroup;

/**
 * What a plaintext M says: M_0 is the product of the chosen options' primes, and the elements after it hold the write-ins.
 *
 * @param chosen the entries whose primes divide M_0, in the table's order
 * @param isProper whether they make up M_0, and are one for each blank entry of the table
 * @param writeIns a text for each chosen write-in position, from M_1 on, whichever positions those are
 */
record Selection(List<CardSet.Entry> chosen, boolean isProper, List<String> writeIns) {
    /** Empty for the plaintext of all ones, with which a box of fewer than two votes is padded. */
    static Optional<Selection> of(ModularGroup group, CardSet set, List<BigInteger> plaintext) {
        if (plaintext.size() != set.delta() || !plaintext.stream().allMatch(group::inRange)) {
            return Optional.of(new Selection(List.of(), false, List.of()));
        }
        if (plaintext.stream().allMatch(ONE::equals)) {
            return Optional.empty();
        }
        BigInteger product = plaintext.getFirst();
        List<CardSet.Entry> chosen = set.table().stream()
                .filter(entry -> entry.prime() > 1 && product.mod(prime(entry)).signum() == 0)
                .toList();
        boolean isProper = chosen.stream().map(CardSet.Entry::question).toList().equals(set.blanks())
                && chosen.stream()
                        .map(Selection::prime)
                        .reduce(ONE, BigInteger::multiply)
                        .equals(product);
        List<String> writeIns = plaintext.stream()
                .skip(1)
                .limit(chosen.stream().filter(CardSet.Entry::isWriteIn).count())
                .map(element -> WriteIns.text(group, element))
                .toList();
        return Optional.of(new Selection(chosen, isProper, writeIns));
    }

    private static BigInteger prime(CardSet.Entry entry) {
        return BigInteger.valueOf(entry.prime());
    }

    /** What the three lists of the decoded votes must have for it: the primes, the options' ids and the texts. */
    List<List<?>> decoded() {
        return List.of(
                chosen.stream().map(Selection::prime).toList(),
                chosen.stream().map(CardSet.Entry::option).toList(),
                writeIns);
    }

    /** v of each chosen option, with the text if it is a write-in. */
    Map<String, String> byOption() {
        Iterator<String> texts = writeIns.iterator();
        Map<String, String> options = new HashMap<>();
        chosen.forEach(entry -> options.put(entry.option(), entry.isWriteIn() ? texts.next() : ""));
        return options;
    }
}
