package org.scrutineer.system.guard;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.encoding.JsonWording;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.parallel.Workers;

/** Orders the files of a role that has one file for each id, such as the ballots. */
public final class FilesById {
    private FilesById() {}

    /**
     * In the order of the text under {@code key}, less the copies that were only saved again. Files that differ and have one id
     * all stay. One that cannot be read comes first, and says so when its turn comes.
     */
    public static List<EvidenceFile> sorted(
            List<EvidenceFile> files, String key, Comparator<String> order, Workers workers) {
        List<String> ids = workers.map(files.size(), i -> id(files.get(i), key));
        Map<String, List<EvidenceFile>> namesakes = new TreeMap<>(order);
        for (int i = 0; i < files.size(); i++) {
            namesakes.computeIfAbsent(ids.get(i), id -> new ArrayList<>(1)).add(files.get(i));
        }
        Set<JsonWording> seen = new HashSet<>();
        List<EvidenceFile> ordered = new ArrayList<>();
        for (List<EvidenceFile> same : namesakes.values()) {
            same.stream()
                    .filter(file -> same.size() == 1 || seen.add(JsonWording.of(file)))
                    .forEach(ordered::add);
        }
        return ordered;
    }

    private static String id(EvidenceFile file, String key) {
        try {
            return JsonReader.read(file.path(), file.peek(), json -> {
                var id = JsonReader.member(key, json::string);
                json.members(id);
                return id.get();
            });
        } catch (UnreadableException e) {
            return "";
        }
    }
}
