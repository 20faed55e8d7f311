package org.scrutineer.system.ivxv.setup;

import static org.scrutineer.system.ivxv.files.IvxvCheck.SETUP_LISTS;
import static org.scrutineer.system.ivxv.files.IvxvCheck.SETUP_STATIONS;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Showing;
import org.scrutineer.evidence.Copies;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.ivxv.files.Box;
import org.scrutineer.system.ivxv.files.Boxes;
import org.scrutineer.system.ivxv.files.Choices;
import org.scrutineer.system.ivxv.files.Districts;
import org.scrutineer.system.ivxv.files.Inventory;
import org.scrutineer.system.ivxv.files.Role;

/** The lists of choices and of districts, checked in themselves and against each other. */
record PublicLists(Optional<Choices> choices, Optional<Districts> districts) {
    static PublicLists verify(Audit audit, Inventory inventory, FileBinding binding) {
        List<EvidenceFile> ofChoices = inventory.files(Role.CHOICES);
        List<EvidenceFile> ofDistricts = inventory.files(Role.DISTRICTS);
        Optional<Choices> choices = audit.read(
                Stage.SETUP,
                () -> Copies.merge(ofChoices, Role.CHOICES.describe(), Choices::read, Choices::saysSameAs));
        Optional<Districts> districts = audit.read(
                Stage.SETUP,
                () -> Copies.merge(ofDistricts, Role.DISTRICTS.describe(), Districts::read, Districts::saysSameAs));
        choices.ifPresent(list -> ofChoices.forEach(file -> binding.check(file, list.election())));
        districts.ifPresent(list -> ofDistricts.forEach(file -> binding.check(file, list.election())));
        binding.finish();
        choices.ifPresent(list -> verifyChoices(audit, list, districts));
        districts.ifPresent(list -> verifyDistricts(audit, list));
        audit.completeOrSkip(
                SETUP_LISTS, choices.stream().count() + districts.stream().count());
        return new PublicLists(choices, districts);
    }

    private static void verifyChoices(Audit audit, Choices choices, Optional<Districts> districts) {
        Place place = Place.of(choices.file());
        Set<String> ids = new HashSet<>(Set.of(Choices.INVALID));
        choices.byDistrict().forEach((district, list) -> {
            boolean known =
                    districts.map(all -> all.stations().containsKey(district)).orElse(true);
            audit.showing(sheet -> sheet.read(
                            "explain.what.districts",
                            Focus.in(place, district),
                            Focus.in(
                                    districts.orElseThrow().file(),
                                    districts.orElseThrow().stations().keySet())))
                    .require(known, SETUP_LISTS, place, Message.of("ivxv.setup.unknown-district", district));
            for (Choices.Choice choice : list) {
                audit.showing(sheet -> sheet.read("explain.what.choices", Focus.in(place, choice.id()))
                                .read(
                                        "explain.what.districts",
                                        Focus.in(
                                                place,
                                                choices.byDistrict().entrySet().stream()
                                                        .filter(one -> one.getValue().stream()
                                                                .anyMatch(other -> other.id()
                                                                        .equals(choice.id())))
                                                        .map(Map.Entry::getKey)
                                                        .toList())))
                        .require(
                                ids.add(choice.id()),
                                SETUP_LISTS,
                                place,
                                Message.of("ivxv.setup.choice-id", choice.id()));
            }
        });
    }

    private static void verifyDistricts(Audit audit, Districts districts) {
        Place place = Place.of(districts.file());
        districts.stations().forEach((district, stations) -> {
            Set<String> seen = new HashSet<>();
            for (String station : stations) {
                Message twice = Message.of("ivxv.setup.station-twice", station, district);
                Showing showing =
                        audit.showing(sheet -> sheet.read("explain.what.stations", Focus.in(place, stations)));
                showing.require(seen.add(station), SETUP_LISTS, place, twice);
                showing.require(
                        districts.hasRegion(station), SETUP_LISTS, place, Message.of("ivxv.setup.no-region", station));
            }
        });
    }

    /** Every station that a box names must be one of its district. */
    void verifyStations(Audit audit, Boxes boxes) {
        if (districts.isEmpty()) {
            audit.skip(SETUP_STATIONS);
            return;
        }
        long count = 0;
        for (Box box :
                boxes.all().stream().flatMap(slot -> slot.copies().stream()).toList()) {
            for (Box.Station station : box.stations()) {
                List<String> own = districts.get().stations().getOrDefault(station.district(), List.of());
                audit.showing(sheet -> sheet.read(
                                "explain.what.stations",
                                Focus.in(box.file(), station.id()),
                                Focus.in(districts.get().file(), own)))
                        .require(
                                own.contains(station.id()),
                                SETUP_STATIONS,
                                Place.of(box.file()),
                                Message.of("ivxv.setup.unknown-station", station.id(), station.district()));
                count++;
            }
        }
        audit.completeOrSkip(SETUP_STATIONS, count);
    }
}
