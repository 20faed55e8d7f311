package org.scrutineer.generator.ivxv.count;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.generator.io.Json;
import org.scrutineer.generator.io.Output;
import org.scrutineer.generator.ivxv.pki.Pki;
import org.scrutineer.generator.ivxv.pki.RsaKey;
import org.scrutineer.generator.ivxv.plan.Ballot;
import org.scrutineer.generator.ivxv.plan.Choice;
import org.scrutineer.generator.ivxv.plan.District;
import org.scrutineer.generator.ivxv.plan.Fault;
import org.scrutineer.generator.ivxv.plan.Plan;
import org.scrutineer.generator.ivxv.plan.Station;
import org.scrutineer.generator.ivxv.vote.Election;
import org.scrutineer.generator.ivxv.vote.Filing;

/** The signed tally, and the signed list of decrypted choices. */
public record Results(Election<?> election) {
    public void write(List<Ballot> decrypted) {
        List<Ballot> counted = new ArrayList<>(decrypted);
        if (election.has(Fault.VOTE_MOVED_TO_ANOTHER_CHOICE)) {
            counted.set(0, counted.getFirst().misread());
        } else if (election.has(Fault.VOTE_MOVED_TO_ANOTHER_STATION)) {
            counted.set(0, counted.getFirst().misfiled());
        } else if (election.has(Fault.INVALID_VOTE_COUNTED)) {
            counted.replaceAll(ballot -> ballot.isValid() ? ballot : ballot.misread());
        }
        writeTally(counted);
        if (election.has(Fault.PLAIN_LIST_DIFFERS)) {
            counted.set(0, counted.getFirst().misread());
        }
        writePlain(new Filing<>(counted, Ballot::station));
    }

    private void writeTally(List<Ballot> counted) {
        Filing<Ballot> stations = new Filing<>(counted, Ballot::station);
        Filing<Ballot> districts = election.has(Fault.DISTRICT_TOTAL_WRONG)
                ? new Filing<>(
                        Stream.concat(counted.stream(), Stream.of(counted.getFirst()))
                                .toList(),
                        Ballot::station)
                : stations;
        Json.Members tally = document(
                election.plan().electionUnless(Fault.TALLY_OF_ANOTHER_ELECTION),
                station -> counts(station.district(), stations.at(station)),
                district -> counts(district, districts.in(district)));
        Pki pki = election.pki();
        writeSigned(
                ".tally",
                tally,
                election.has(Fault.TALLY_SIGNATURE_FORGED) ? pki.wrongKey().withPss() : pki.resultKey());
    }

    private void writePlain(Filing<Ballot> filing) {
        Json.Members plain = document(
                Plan.ELECTION,
                station -> filing.at(station).stream().map(ballot -> id(ballot.choice())),
                district -> filing.in(district).stream().map(ballot -> id(ballot.choice())));
        writeSigned(".plain", plain, election.pki().resultKey());
    }

    private Json.Members document(String id, Function<Station, ?> ofStation, Function<District, ?> ofDistrict) {
        List<District> districts = election.plan().country().districts();
        return Json.object(
                "election", id,
                "byparish",
                        Json.objectOf(
                                districts,
                                District::id,
                                district -> Json.objectOf(district.stations(), Station::code, ofStation)),
                "bydistrict", Json.objectOf(districts, District::id, ofDistrict));
    }

    /** Every choice of the district is listed, with zeros. */
    private static Json.Members counts(District district, List<Ballot> ballots) {
        Map<Choice, Long> counts =
                ballots.stream().collect(Collectors.groupingBy(Ballot::choice, Collectors.counting()));
        List<Choice> choices = Stream.concat(district.choices().stream(), Stream.of(Choice.NOBODY))
                .toList();
        return Json.objectOf(choices, Results::id, choice -> counts.getOrDefault(choice, 0L));
    }

    private static String id(Choice choice) {
        return choice.equals(Choice.NOBODY) ? "invalid" : choice.id();
    }

    private void writeSigned(String suffix, Json.Members document, RsaKey key) {
        Output output = election.output();
        String name = Decryptor.FOLDER + Plan.QUESTION + suffix;
        Json.write(output, name, document);
        output.bytes(name + ".signature", key.signHash(output.sha256(name)));
    }
}
