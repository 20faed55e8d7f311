package org.scrutineer.system.ivxv.files;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.evidence.EvidenceFile;

/** The districts list: the stations of each district, and the stations that exist. */
public record Districts(EvidenceFile file, String election, Map<String, List<String>> stations, Set<String> regions) {
    public static final String ABROAD = "FOREIGN";

    public static Districts read(EvidenceFile file) {
        return JsonReader.read(file, json -> {
            var districts = JsonReader.member("districts", () -> json.map(() -> stationsOfDistrict(json)));
            var regions = JsonReader.member("regions", () -> keys(json));
            return new Districts(file, Documents.read(json, districts, regions), districts.get(), regions.get());
        });
    }

    private static List<String> stationsOfDistrict(JsonReader json) {
        var stations = JsonReader.member("parish", () -> json.list(json::string));
        json.members(stations);
        return stations.get();
    }

    private static Set<String> keys(JsonReader json) {
        Set<String> keys = new HashSet<>();
        json.object(key -> {
            keys.add(key);
            json.skip();
        });
        return keys;
    }

    /** Voters abroad have the station FOREIGN, which the regions know as 0000. */
    public boolean hasRegion(String station) {
        return regions.contains(station) || (station.equals(ABROAD) && regions.contains("0000"));
    }

    public boolean saysSameAs(Districts other) {
        return election.equals(other.election) && stations.equals(other.stations) && regions.equals(other.regions);
    }
}
