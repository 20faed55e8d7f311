package org.scrutineer.system.swisspost;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The recount of one ballot box, and the records that the result file must have for it.
 */
final class Count {
    final CardSet set;
    final Optional<Configuration.Authorization> authorization;
    final Records records = new Records();

    /** For each group of elections, how many of its records have a list with too few candidates. Those are not among the records. */
    final Map<String, Integer> underfilled = new TreeMap<>();

    int votes;

    Count(CardSet set, Optional<Configuration.Authorization> authorization) {
        this.set = set;
        this.authorization = authorization;
    }

    void add(Selection selection) {
        votes++;
        selection.chosen().forEach(entry -> records.count(entry.choice()));
        Map<String, String> chosen = selection.byOption();
        for (Paper paper :
                authorization.map(Configuration.Authorization::papers).orElse(List.of())) {
            RawData.Key record = paper.record(chosen);
            if (paper.isUnderfilled(chosen)) {
                underfilled.merge(record.group().orElseThrow(), 1, Integer::sum);
            } else {
                records.add(record, 1);
            }
        }
    }

    /** Its counting circle; without a configuration, the box itself. */
    String district() {
        return authorization.map(Configuration.Authorization::circle).orElse(set.box());
    }
}
