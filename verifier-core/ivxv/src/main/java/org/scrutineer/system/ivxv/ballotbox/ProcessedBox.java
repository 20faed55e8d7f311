package org.scrutineer.system.ivxv.ballotbox;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.system.ivxv.files.Documents;
import org.scrutineer.system.ivxv.files.Outputs;
import org.scrutineer.system.ivxv.setup.FileBinding;
import org.scrutineer.system.ivxv.setup.VerifiedSetup;

/**
 * One of the processor's boxes that still name the voters.
 *
 * @param misfiled the entries that have no ballot, stand under another voter than they name, or are out of order
 */
public record ProcessedBox(
        EvidenceFile file, String election, String type, List<ListedBallot> ballots, List<Misfiled> misfiled) {
    /** A voter's entry, which stands under {@code key} and names {@code voter}. {@code position} is that of its first ballot. */
    public record Misfiled(int position, String key, String voter, List<Instant> times) {
        /** How many ballots an entry has tells whether its voter voted again, unless it has none. */
        void show(Worksheet sheet, Place box) {
            if (times.isEmpty()) {
                sheet.read("explain.what.ballots", Focus.in(box, 0), Focus.due("≥ 1"));
            }
            sheet.personal(own -> own.compare("explain.what.voter", Focus.in(box, voter), Focus.due(key))
                    .compare(
                            "explain.what.time",
                            Focus.in(box, times),
                            Focus.due(times.stream().sorted().toList())));
        }
    }

    static ProcessedBox read(EvidenceFile file) {
        List<ListedBallot> ballots = new ArrayList<>();
        List<Misfiled> misfiled = new ArrayList<>();
        Map<String, String> shared = new HashMap<>();
        UnaryOperator<String> share = text -> shared.computeIfAbsent(text, first -> first);
        return JsonReader.readRoomy(file.path(), file.content(), json -> {
            var type = JsonReader.member("type", json::string);
            String election = Documents.read(json, type, JsonReader.member("ballots", () -> {
                json.object(voter -> {
                    var id = JsonReader.member("voterId", json::string);
                    var own = JsonReader.member("ballots", () -> json.list(() -> ballot(json, voter, share)));
                    json.members(id, own);
                    List<Instant> times =
                            own.get().stream().map(ListedBallot::time).toList();
                    if (!id.get().equals(voter)
                            || times.isEmpty()
                            || !times.equals(times.stream().sorted().toList())) {
                        misfiled.add(new Misfiled(ballots.size(), voter, id.get(), times));
                    }
                    ballots.addAll(own.get());
                });
                return true;
            }));
            return new ProcessedBox(file, election, type.get(), ballots, misfiled);
        });
    }

    /** {@code share} gives one copy of a text that many ballots repeat. */
    private static ListedBallot ballot(JsonReader json, String voter, UnaryOperator<String> share) {
        var id = JsonReader.member("id", json::string);
        var time = JsonReader.member("time", () -> time(json));
        var version = JsonReader.member("version", () -> share.apply(json.string()));
        var name = JsonReader.member("name", json::string);
        var district = JsonReader.member("districtId", () -> share.apply(json.string()));
        var parish = JsonReader.member("parish", () -> share.apply(json.string()));
        var votes = JsonReader.member("votes", () -> Map.copyOf(json.map(() -> Digest.of(json.base64()))));
        json.members(id, time, version, name, district, parish, votes);
        return new ListedBallot(
                voter, id.get(), time.get(), version.get(), name.get(), district.get(), parish.get(), votes.get());
    }

    private static Instant time(JsonReader json) {
        try {
            return OffsetDateTime.parse(json.string()).toInstant();
        } catch (DateTimeParseException e) {
            throw json.problem(Message.of("encoding.yaml.time"));
        }
    }

    /**
     * Fails the check wherever the box is not the expected records, field by field.
     *
     * @param unexpected hears of each listed ballot that is not one of them, with its place
     */
    public void compare(
            Audit audit,
            VerifiedSetup setup,
            int step,
            Expected expected,
            Check check,
            BiConsumer<ListedBallot, Place> unexpected) {
        Place place = Place.of(file);
        String ofStep = Outputs.BOX_TYPES.get(step - 1);
        FileBinding.requireElection(audit, check, place, election, setup.election());
        audit.showing(sheet -> sheet.compare(
                        Message.of("explain.what.field", "type"), Focus.in(file, type), Focus.due(ofStep)))
                .require(type.equals(ofStep), check, place, Message.of("export.box.type", type, ofStep));
        misfiled.forEach(entry -> audit.showing(sheet -> entry.show(sheet, place))
                .fail(check, place.at(entry.position()), Message.of("export.box.misfiled")));

        Map<String, CastRecord> left = new LinkedHashMap<>();
        setup.workers().each(expected.all()).forEach(record -> left.put(record.key(), record));
        int position = 0;
        for (ListedBallot ballot : setup.workers().each(ballots)) {
            CastRecord record = left.remove(ballot.key());
            if (record == null) {
                unexpected.accept(ballot, place.at(position));
            } else if (!ballot.differences(record).isEmpty()) {
                Message reason = Message.of("export.box.differs", ballot.differences(record), record.describe());
                audit.showing(sheet -> ballot.showDifferences(sheet, place, record))
                        .fail(check, place.at(position), reason);
            }
            position++;
        }
        expected.optional().forEach(record -> left.remove(record.key()));
        setup.workers()
                .each(left.values())
                .forEach(record -> audit.showing(sheet -> record.showLacking(sheet, place))
                        .fail(check, place, Message.of("export.box.lacks." + step, record.describe())));
    }
}
