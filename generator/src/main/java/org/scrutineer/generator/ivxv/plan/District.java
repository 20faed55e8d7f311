package org.scrutineer.generator.ivxv.plan;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An electoral district. Ten of them form an administrative unit, through which the candidates are numbered from 101.
 *
 * @param number from 1, through the whole election
 */
public record District(Country country, int number) {
    private static final int PER_UNIT = 10;
    private static final int FIRST_CANDIDATE = 101;

    public String unit() {
        return code((number - 1) / PER_UNIT);
    }

    public String id() {
        return unit() + "." + number;
    }

    public int firstChoice() {
        return FIRST_CANDIDATE + (number - 1) % PER_UNIT * country.candidatesPerDistrict();
    }

    /** The choice of that number in this district's unit, whether or not it is on the list. */
    public Choice choice(int candidate) {
        return new Choice(unit(), candidate);
    }

    public List<Choice> choices() {
        return IntStream.range(0, country.candidatesPerDistrict())
                .mapToObj(i -> choice(firstChoice() + i))
                .toList();
    }

    /** A choice of this district other than the given one. */
    public Choice otherThan(Choice choice) {
        return choice(choice.number() == firstChoice() ? firstChoice() + 1 : firstChoice());
    }

    /** Voters abroad form a station in every district. */
    public List<Station> stations() {
        return Stream.of(Station.ABROAD, code(100 * number + 1), code(100 * number + 2))
                .map(code -> new Station(this, code))
                .toList();
    }

    public District next() {
        return country.district(number);
    }

    /** Four digits. */
    private static String code(int value) {
        return Integer.toString(10_000 + value).substring(1);
    }
}
