package org.scrutineer.generator.ivxv.box;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.generator.io.Json;
import org.scrutineer.generator.ivxv.pki.Container;
import org.scrutineer.generator.ivxv.pki.Official;
import org.scrutineer.generator.ivxv.plan.Choice;
import org.scrutineer.generator.ivxv.plan.District;
import org.scrutineer.generator.ivxv.plan.Electorate;
import org.scrutineer.generator.ivxv.plan.Fault;
import org.scrutineer.generator.ivxv.plan.Plan;
import org.scrutineer.generator.ivxv.plan.Schedule;
import org.scrutineer.generator.ivxv.plan.Station;
import org.scrutineer.generator.ivxv.plan.Voter;
import org.scrutineer.generator.ivxv.vote.Election;
import org.scrutineer.generator.ivxv.vote.Names;

/** The signed lists of districts, choices, revocations and restorations. */
public record Lists(Election<?> election) {
    public void write() {
        writeDistricts();
        writeChoices();
        Electorate electorate = new Electorate(election.plan());
        writePersons(
                Names.REVOCATIONS,
                "revoke",
                Stream.concat(electorate.restored().stream(), electorate.revoked().stream()));
        writePersons(Names.RESTORATIONS, "restore", electorate.restored().stream());
    }

    private void writeDistricts() {
        SortedMap<String, byte[]> signed = districts("Synthetic district ");
        SortedMap<String, byte[]> packed =
                election.has(Fault.DISTRICTS_ALTERED) ? districts("Renamed district ") : signed;
        election.output()
                .bytes(
                        Names.DISTRICTS,
                        Container.pack(packed, election.official().signature(signed, Schedule.PREPARATION)));
    }

    private SortedMap<String, byte[]> districts(String namePrefix) {
        List<String> parishes = election.plan().country().districts().stream()
                .flatMap(district -> district.stations().stream())
                .map(Station::code)
                .filter(code -> !code.equals(Station.ABROAD))
                .skip(election.has(Fault.STATION_WITHOUT_REGION) ? 1 : 0)
                .toList();
        Json.Members districts = Json.objectOf(
                election.plan().country().districts(),
                District::id,
                district -> Json.object(
                        "name",
                        namePrefix + district.number(),
                        "parish",
                        district.stations().stream().map(Station::code)));
        Json.Members regions = Json.objectOf(
                Stream.concat(Stream.of(Station.ABROAD), parishes.stream()).toList(), code -> code, Lists::region);
        byte[] json = Json.bytes(Json.object(
                "election",
                Plan.ELECTION,
                "districts",
                districts,
                "regions",
                regions,
                "counties",
                Json.object("0001", parishes.stream())));
        return new TreeMap<>(Map.of(Plan.ELECTION + ".districts.json", json));
    }

    private static Json.Members region(String code) {
        return code.equals(Station.ABROAD)
                ? Json.object("state", "Abroad")
                : Json.object(
                        "state", "Synthetic state", "county", "Synthetic county", "parish", "Synthetic parish " + code);
    }

    private void writeChoices() {
        Plan plan = election.plan();
        byte[] json = Json.bytes(Json.object(
                "election", plan.electionUnless(Fault.CHOICES_OF_ANOTHER_ELECTION),
                "choices", Json.objectOf(election.plan().country().districts(), District::id, this::parties)));
        Official signer = plan.has(Fault.CHOICES_SIGNER_UNTRUSTED)
                ? new Official(plan, election.pki(), election.pki().rogueAuthority())
                : election.official();
        String name = Plan.ELECTION + ".choices";
        election.output().bytes(name + ".bdoc", signer.sign(name + ".json", json, Schedule.PREPARATION));
    }

    private Json.Members parties(District district) {
        List<Choice> choices = new ArrayList<>(district.choices());
        if (election.has(Fault.CHOICE_ID_REPEATED) && district.number() == 1) {
            choices.add(district.next().choices().getLast());
        }
        Map<String, List<Choice>> parties =
                choices.stream().collect(Collectors.groupingBy(Choice::party, TreeMap::new, Collectors.toList()));
        return Json.objectOf(
                parties.entrySet(),
                Map.Entry::getKey,
                party -> Json.objectOf(party.getValue(), Choice::id, Choice::name));
    }

    private void writePersons(String name, String type, Stream<Voter> persons) {
        byte[] json =
                Json.bytes(Json.object("election", Plan.ELECTION, "type", type, "persons", persons.map(Voter::code)));
        election.output().bytes(name, election.official().sign(name.replace(".bdoc", ".json"), json, Schedule.COUNT));
    }
}
