package org.scrutineer.generator.ivxv.box;

import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.evidence.Digest;
import org.scrutineer.generator.io.Json;
import org.scrutineer.generator.io.Output;
import org.scrutineer.generator.ivxv.plan.Cast;
import org.scrutineer.generator.ivxv.plan.Plan;
import org.scrutineer.generator.ivxv.plan.Schedule;
import org.scrutineer.generator.ivxv.plan.Station;
import org.scrutineer.generator.ivxv.plan.Voter;
import org.scrutineer.generator.ivxv.vote.Election;
import org.scrutineer.generator.ivxv.vote.Filing;
import org.scrutineer.generator.ivxv.vote.Names;

/** The formats of the processor's boxes, logs and reports. */
record ProcessorFiles(Election<?> election) {
    /** A row of the revocation report: what was done to a ballot, and who signed the list that says so. */
    record Action(String word, Cast cast, String signer) {}

    void box(int step, String type, List<Cast> casts) {
        Map<Voter, List<Cast>> byVoter =
                casts.stream().collect(Collectors.groupingBy(Cast::voter, LinkedHashMap::new, Collectors.toList()));
        Json.Members ballots = Json.objectOf(
                byVoter.entrySet(),
                voter -> voter.getKey().code(),
                voter -> Json.object(
                        "voterId",
                        voter.getKey().code(),
                        "ballots",
                        voter.getValue().stream().map(this::ballot)));
        Json.write(
                election.output(),
                Names.box(step),
                Json.object("election", Plan.ELECTION, "type", type, "ballots", ballots));
        checksums(Names.box(step));
    }

    private Json.Members ballot(Cast cast) {
        Station station = cast.ballot().station();
        return Json.object(
                "id", cast.id(),
                "time", cast.registered().toString(),
                "version", cast.version(),
                "name", cast.voter().name(),
                "districtId", station.district().id(),
                "parish", station.code(),
                "votes", Json.object(Plan.QUESTION, election.cipher().ciphertext(cast.ballot())));
    }

    void checksums(String box) {
        Output output = election.output();
        byte[] hash = output.sha256(box);
        output.text(box + ".sha256sum", HexFormat.of().formatHex(hash));
        output.bytes(Names.checksum(box), election.official().signChecksum(box, hash));
    }

    /** A log without rows has no header either. */
    void log(int step, String tool, int number, List<Cast> casts) {
        Stream<String> header = casts.isEmpty() ? Stream.of() : Stream.of("1", Plan.ELECTION, Integer.toString(number));
        String name = Names.step(step) + "/" + Plan.QUESTION + "." + tool + ".log" + number;
        election.output().lines(name, Stream.concat(header, casts.stream().map(this::row)));
    }

    private String row(Cast cast) {
        byte[] hash = Digest.hasher("SHA-256").digest(election.cipher().ciphertext(cast.ballot()));
        return String.join(
                "\t",
                Schedule.clock(Schedule.COUNT),
                Base64.getEncoder().encodeToString(hash),
                cast.ballot().station().district().unit(),
                Integer.toString(cast.ballot().station().district().number()),
                cast.voter().code());
    }

    void onlineVoters(int step, List<Cast> casts) {
        Json.Members voters = new Filing<>(casts, cast -> cast.ballot().station())
                .json(filed -> filed.stream().map(cast -> cast.voter().code()).distinct());
        Json.write(
                election.output(),
                Names.step(step) + "/" + Plan.ELECTION + "-ivoterlist.json",
                Json.object("election", Plan.ELECTION, "onlinevoters", voters));
    }

    void report(int step, List<Action> actions) {
        String name = Names.step(step) + "/" + Plan.ELECTION + "-revocation-report.csv";
        report(name, actions, voter -> voter.code() + "\t" + voter.name() + "\t");
        report(name + ".anonymous", actions, voter -> "");
    }

    private void report(String name, List<Action> actions, Function<Voter, String> person) {
        Stream<String> rows = actions.stream()
                .map(action -> String.join(
                        "\t",
                        action.word(),
                        person.apply(action.cast().voter())
                                + Schedule.clock(action.cast().registered()),
                        Schedule.clock(Schedule.COUNT),
                        action.signer()));
        election.output().lines(name, Stream.concat(Stream.of("1", Plan.ELECTION), rows));
    }
}
