package org.scrutineer.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The values with which anyone can redo a check. Numbers and bytes are in hex without a prefix, with {@code -} before a
 * negative number. A point is {@code 04}, x and y, as in SEC 1.
 *
 * @param values the challenges, and other numbers that the terms are made from
 * @param sources the files from which the symbols of the equations were read, where they are several
 */
public record Exhibit(
        List<Hash> hashes,
        List<Value> values,
        List<Equation> equations,
        List<Comparison> comparisons,
        List<Reading> readings,
        List<Source> sources) {

    public Exhibit {
        hashes = List.copyOf(hashes);
        values = List.copyOf(values);
        equations = List.copyOf(equations);
        comparisons = List.copyOf(comparisons);
        readings = List.copyOf(readings);
        sources = List.copyOf(sources);
    }

    /**
     * One use of a hash function.
     *
     * @param key that of an HMAC
     * @param bytes the length of the input
     * @param input empty if it is too long to show
     */
    public record Hash(
            String name, String algorithm, Optional<String> key, long bytes, Optional<String> input, String output) {}

    public record Value(String name, String value) {}

    /**
     * It holds if the product of its terms is the identity. The terms of its right side have their exponents negated.
     *
     * @param group {@code p} and {@code q}, or the name of a {@code curve}
     */
    public record Equation(String name, Map<String, String> group, boolean holds, List<Term> terms) {}

    public record Term(String name, String base, String exponent) {
        private static final String PRODUCT = "∏ ";

        /** What the base is the product of, if it stands for a product over a whole column. */
        public Optional<String> productOf() {
            return name.startsWith(PRODUCT) ? Optional.of(name.substring(PRODUCT.length())) : Optional.empty();
        }
    }

    /** Two values that must be the same. Counts and ids are written as their files have them. */
    public record Comparison(Message what, Side first, Side second) {
        public boolean holds() {
            return first.value().equals(second.value());
        }
    }

    /** Values that a rule is about, where the rule is not that they be the same: a time and its bounds, or a key and a signature. */
    public record Reading(Message what, List<Side> values) {}

    /** A value, and where it came from. */
    public record Side(String value, Message origin) {}

    public record Source(String symbols, String file) {}
}
