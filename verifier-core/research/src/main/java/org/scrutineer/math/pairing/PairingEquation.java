package org.scrutineer.math.pairing;

import java.util.ArrayList;
import java.util.List;
import org.scrutineer.math.Column;

/**
 * Two products of pairings that must be equal. Either may be too long for memory. As a column it is the factors of left
 * over right, whose product must be 1.
 */
public record PairingEquation(List<Column<Factor>> left, List<Column<Factor>> right, String formula)
        implements Column<Factor> {
    public PairingEquation(List<Column<Factor>> left, List<Column<Factor>> right) {
        this(left, right, "∏ L_i = ∏ R_i");
    }

    public static PairingEquation of(List<Factor> left, List<Factor> right) {
        return new PairingEquation(List.of(Column.of(left)), List.of(Column.of(right)));
    }

    /** The same, as it reads on paper. No engine looks at that. */
    public PairingEquation as(String written) {
        return new PairingEquation(left, right, written);
    }

    public int sizeOfLeft() {
        return size(left);
    }

    @Override
    public int size() {
        return size(left) + size(right);
    }

    @Override
    public List<Factor> read(int from, int to) {
        List<Factor> factors = read(left, from, to);
        int before = size(left);
        read(right, from - before, to - before).forEach(factor -> factors.add(factor.inverse()));
        return factors;
    }

    private static int size(List<Column<Factor>> side) {
        return side.stream().mapToInt(Column::size).sum();
    }

    /** What the side has in this range, which may reach past either end. */
    private static List<Factor> read(List<Column<Factor>> side, int from, int to) {
        List<Factor> factors = new ArrayList<>();
        int start = 0;
        for (Column<Factor> part : side) {
            factors.addAll(part.read(Math.clamp(from - start, 0, part.size()), Math.clamp(to - start, 0, part.size())));
            start += part.size();
        }
        return factors;
    }
}
