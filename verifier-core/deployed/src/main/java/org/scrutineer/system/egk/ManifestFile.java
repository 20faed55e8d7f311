package org.scrutineer.system.egk;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.system.guard.Manifest;

/** Reads a manifest as egk writes it. */
final class ManifestFile {
    private ManifestFile() {}

    static Manifest read(JsonTree json) {
        Map<String, String> names = new HashMap<>();
        json.find("candidates")
                .map(JsonTree::list)
                .orElse(List.of())
                .forEach(candidate -> candidate
                        .find("name")
                        .filter(JsonTree::isString)
                        .ifPresent(name -> names.putIfAbsent(candidate.string("object_id"), name.string())));
        List<JsonTree> styles = json.list("ballot_styles");
        return new Manifest(
                json.string("election_scope_id"),
                json.each("contests", contest -> contest(contest, names)).stream()
                        .sorted(Comparator.comparingInt(Manifest.Contest::order))
                        .toList(),
                IntStream.range(0, styles.size())
                        .mapToObj(i -> new Manifest.Style(
                                styles.get(i).string("object_id"),
                                i,
                                Set.copyOf(styles.get(i).each("geopolitical_unit_ids", JsonTree::string))))
                        .toList());
    }

    private static Manifest.Contest contest(JsonTree json, Map<String, String> names) {
        List<Manifest.Selection> selections = json.each(
                "ballot_selections",
                selection -> new Manifest.Selection(
                        selection.string("object_id"),
                        selection.smallInteger("sequence_order"),
                        names.getOrDefault(selection.string("candidate_id"), "")));
        return new Manifest.Contest(
                json.string("object_id"),
                json.find("name")
                        .filter(JsonTree::isString)
                        .map(JsonTree::string)
                        .orElse(json.string("object_id")),
                json.smallInteger("sequence_order"),
                json.string("electoral_district_id"),
                json.smallInteger("votes_allowed"),
                json.find("option_selection_limit").map(JsonTree::smallInteger).orElse(1),
                selections.stream()
                        .sorted(Comparator.comparingInt(Manifest.Selection::order))
                        .toList());
    }
}
