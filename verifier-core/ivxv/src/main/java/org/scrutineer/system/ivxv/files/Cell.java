package org.scrutineer.system.ivxv.files;

import java.util.Comparator;
import org.scrutineer.model.Message;

/** The labels of a ballot. The mix hides a ballot only among those of its cell. */
public record Cell(String district, String station, String question) implements Comparable<Cell> {
    private static final Comparator<Cell> ORDER =
            Comparator.comparing(Cell::question).thenComparing(Cell::district).thenComparing(Cell::station);

    @Override
    public int compareTo(Cell other) {
        return ORDER.compare(this, other);
    }

    public Message describe() {
        return Message.of("ivxv.cell", district, station, question);
    }

    /** As an explanation writes it. */
    public String written() {
        return String.join(" ", district, station, question);
    }
}
