package org.scrutineer.generator.ivxv.box;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.scrutineer.generator.io.Output;
import org.scrutineer.generator.ivxv.pki.Official;
import org.scrutineer.generator.ivxv.pki.Pki;
import org.scrutineer.generator.ivxv.plan.Fault;
import org.scrutineer.generator.ivxv.plan.Plan;
import org.scrutineer.generator.ivxv.plan.Schedule;
import org.scrutineer.generator.ivxv.vote.Election;
import org.scrutineer.generator.ivxv.vote.Names;
import org.scrutineer.generator.ivxv.vote.Proofs;

/** The trust root, the collector's configuration and the processor's parameters. */
public record Configuration(Election<?> election) {
    public void write(Optional<Proofs> proofs) {
        Output output = election.output();
        Official official = election.official();
        Set<String> authorities = election.pki().authorityCertificates().keySet();
        SortedMap<String, byte[]> trust = certificates();
        trust.put("ivxv.properties", properties(authorities).getBytes(UTF_8));
        output.bytes("conf.bdoc", official.sign(trust, Schedule.PREPARATION));

        SortedMap<String, byte[]> collector = certificates();
        collector.put(Plan.ELECTION + ".election.yaml", collector(authorities).getBytes(UTF_8));
        collector.put(
                "register.key",
                VoterLists.registerKey(election.plan()).publicPem().getBytes(UTF_8));
        output.bytes(Plan.ELECTION + ".election.bdoc", official.sign(collector, Schedule.PREPARATION));
        output.text(Names.COLLECTOR_KEY, election.pki().collectorKey().publicPem());

        proofs.ifPresent(present -> output.bytes(
                Names.PROOF_PARAMETERS,
                official.sign("ballot-proofs.json", present.parameters(), Schedule.PREPARATION)));
        output.bytes(
                "processor.yaml.bdoc",
                official.sign("processor.yaml", processor().getBytes(UTF_8), Schedule.COUNT));
    }

    private SortedMap<String, byte[]> certificates() {
        Pki pki = election.pki();
        SortedMap<String, byte[]> files = new TreeMap<>();
        files.put("root-ca.pem", pki.root().pem().getBytes(UTF_8));
        files.put("tsa.pem", pki.timestampUnit().pem().getBytes(UTF_8));
        pki.authorityCertificates()
                .forEach((name, authority) -> files.put(name, authority.pem().getBytes(UTF_8)));
        return files;
    }

    private static String properties(Set<String> authorities) {
        return """
                ca = root-ca.pem, %s
                tsa = tsa.pem
                """.formatted(String.join(", ", authorities));
    }

    /** Without the sections on authentication services, which no audit reads. */
    private static String collector(Set<String> authorities) {
        return """
                identifier: %s
                questions:
                  - %s

                period:
                  servicestart: %s
                  electionstart: %s
                  electionstop: %s
                  servicestop: %s

                voterlist:
                  key: !container register.key

                identity: pnoee

                vote:
                  bdoc:
                    bdocsize: 32768
                    filesize: 32768
                    roots:
                      - !container root-ca.pem
                    intermediates:
                %s
                    profile: BES

                qualification:
                  - protocol: tspreg
                    conf:
                      url: http://tsa.invalid/
                      signers:
                        - !container tsa.pem
                  - protocol: ocsp
                    conf:
                      url: http://ocsp.invalid/
                """.formatted(
                Plan.ELECTION,
                Plan.QUESTION_ID,
                Schedule.withOffset(Schedule.SERVICE_START),
                Schedule.withOffset(Schedule.START),
                Schedule.withOffset(Schedule.STOP),
                Schedule.withOffset(Schedule.SERVICE_STOP),
                authorities.stream().map(name -> "      - !container " + name).collect(Collectors.joining("\n")));
    }

    private String processor() {
        String districts = "districts: " + Names.DISTRICTS;
        String key = "enckey: " + Names.KEY;
        List<String> revoke = new ArrayList<>(List.of(districts, "revocationlists:", "  - " + Names.REVOCATIONS));
        if (!election.has(Fault.RESTORATION_LIST_LEFT_OUT)) {
            revoke.add("  - " + Names.RESTORATIONS);
        }
        List<String> check = new ArrayList<>(List.of(
                districts,
                "registrationlist: " + Names.REGISTRATION,
                "registrationlist_checksum: " + Names.checksum(Names.REGISTRATION),
                "tskey: " + Names.COLLECTOR_KEY,
                "vlkey: " + Names.REGISTER_KEY,
                "voterlists_dir: " + Names.VOTER_LISTS,
                "voterlists:"));
        for (int list : List.of(0, 1)) {
            check.addAll(
                    List.of("  - path: " + Names.voterList(list), "    signature: " + Names.voterListSignature(list)));
        }
        Instant start =
                election.has(Fault.START_TIME_DIFFERS) ? Schedule.START.minus(Duration.ofMinutes(5)) : Schedule.START;
        check.add("election_start: " + Schedule.withOffset(start));
        if (election.plan().ballotProofs()) {
            check.addAll(List.of("ballotproofs: " + Names.PROOF_PARAMETERS, key));
        }
        return String.join(
                "\n",
                tool("check", 1, check),
                tool("squash", 2, List.of(districts, key)),
                tool("revoke", 3, revoke),
                tool("anonymize", 4, List.of()));
    }

    private static String tool(String name, int step, List<String> settings) {
        String input = step == 1 ? Names.EXPORT : Names.box(step - 1);
        List<String> lines =
                new ArrayList<>(List.of("ballotbox: " + input, "ballotbox_checksum: " + Names.checksum(input)));
        lines.addAll(settings);
        lines.add("out: " + Names.step(step));
        return name + ":\n" + String.join("\n", lines).indent(2);
    }
}
