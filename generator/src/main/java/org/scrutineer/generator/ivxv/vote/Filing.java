package org.scrutineer.generator.ivxv.vote;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.scrutineer.generator.io.Json;
import org.scrutineer.generator.ivxv.plan.District;
import org.scrutineer.generator.ivxv.plan.Station;

/** Items by district and station, as IVXV's files nest them. */
public final class Filing<T> {
    private final Map<Station, List<T>> byStation;

    public Filing(List<T> items, Function<T, Station> station) {
        this.byStation = items.stream().collect(Collectors.groupingBy(station));
    }

    public List<T> at(Station station) {
        return byStation.getOrDefault(station, List.of());
    }

    /** All items, in the order of {@link #json}. */
    public List<T> inOrder() {
        return districts().stream().flatMap(district -> in(district).stream()).toList();
    }

    public List<T> in(District district) {
        return district.stations().stream()
                .flatMap(station -> at(station).stream())
                .toList();
    }

    /** {district: {station: value}}, for the stations that have items. */
    public Json.Members json(Function<List<T>, ?> value) {
        return Json.objectOf(
                districts(),
                District::id,
                district -> Json.objectOf(occupied(district), Station::code, station -> value.apply(at(station))));
    }

    private List<District> districts() {
        return byStation.keySet().stream()
                .map(Station::district)
                .distinct()
                .sorted(Comparator.comparingInt(District::number))
                .toList();
    }

    private List<Station> occupied(District district) {
        return district.stations().stream().filter(byStation::containsKey).toList();
    }
}
