package org.scrutineer.system.swisspost;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** What one counting circle has, in the result file or by the decrypted votes. */
final class Records {
    /** How often each record is there. */
    final Map<RawData.Key, Integer> records = new HashMap<>();

    /** The votes for each {@link Choice}. */
    final Map<String, Long> choices = new HashMap<>();

    void add(RawData.Key record, int times) {
        records.merge(record, times, Integer::sum);
    }

    void count(String choice) {
        choices.merge(choice, 1L, Long::sum);
    }

    /** The records that are here more often than in {@code other}, and by how much. */
    Map<RawData.Key, Integer> beyond(Records other) {
        Map<RawData.Key, Integer> surplus = new TreeMap<>();
        records.forEach((record, times) -> surplus.put(record, times - other.records.getOrDefault(record, 0)));
        surplus.values().removeIf(times -> times <= 0);
        return surplus;
    }
}
