package org.scrutineer.system.ivxv.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Roles;

/** The processor's boxes, logs and lists of voters that the package has. A log's step and question are in its name. */
public final class Outputs {
    /** The types of the boxes after steps 1, 2 and 3. */
    public static final List<String> BOX_TYPES =
            List.of("INTEGRITY_CONTROLLED", "INVALID_CIPHERTEXTS_REMOVED", "DOUBLE_VOTERS_REMOVED");

    private static final Pattern BOX_NAME = Pattern.compile(".*-bb-([123])\\.json");
    private static final Pattern LOG_NAME =
            Pattern.compile("(.*)\\.(check\\.log1|squash\\.log2|revoke\\.log2|anonymize\\.log3)");
    private static final Pattern LOG_NAME_2023 = Pattern.compile("(.*)\\.log([123])");
    private static final Pattern CHECKSUM_NAME = Pattern.compile("(.*(?:-bb-[123]\\.json|\\.zip))\\.sha256sum");
    private static final Pattern REPORT_NAME = Pattern.compile(
            "(ballotbox|voterlist)_errors\\.txt|invalid_votes\\.txt|(?<election>.*)-(revocation-report\\.csv(\\.anonymous)?|ivoterlist\\.pdf)");

    private static final String ERROR_REPORT = "ballotbox_errors.txt";

    private static final Pattern LOG_START = Pattern.compile("1\r?\n.+\r?\n[123]\r?\n\\d{14}\t");
    private static final int LOG_START_BYTES = 256;

    private final Roles<Kind> roles;
    private final Map<EvidenceFile, Integer> boxes;
    private final List<Log> logs;
    private final List<EvidenceFile> errorReports;

    private enum Kind {
        BOX,
        LOG,
        VOTERS,
        CHECKSUM
    }

    /** The log of a step, 1 to 4, for the question whose name begins its own. */
    public record Log(EvidenceFile file, int step, String stem) {}

    private Outputs(
            Roles<Kind> roles, Map<EvidenceFile, Integer> boxes, List<Log> logs, List<EvidenceFile> errorReports) {
        this.roles = roles;
        this.boxes = boxes;
        this.logs = logs;
        this.errorReports = errorReports;
    }

    /** Gives them their roles, and warns of each log whose step cannot be told. */
    static Outputs survey(Evidence evidence, Companions companions, Audit audit) {
        Map<EvidenceFile, Integer> boxes = boxesIn(evidence);
        Map<String, Set<Integer>> laterSteps = new HashMap<>();
        for (EvidenceFile file : evidence.files()) {
            int step = file.name().endsWith("-bb-4.json") ? 3 : boxes.getOrDefault(file, 0);
            if (step > 1) {
                laterSteps
                        .computeIfAbsent(file.folder(), first -> new HashSet<>())
                        .add(step);
            }
        }
        List<Log> logs = new ArrayList<>();
        Roles<Kind> roles = new Roles<>("export", evidence, file -> {
            if (boxes.containsKey(file)) {
                return Optional.of(Kind.BOX);
            }
            if (JsonKeys.glance(file).containsKey("onlinevoters") || file.name().endsWith("-ivoterlist.json")) {
                return Optional.of(Kind.VOTERS);
            }
            Optional<Log> log = log(file, laterSteps.getOrDefault(file.folder(), Set.of()));
            if (log.isPresent()) {
                logs.add(log.get());
                return Optional.of(Kind.LOG);
            }
            Matcher checksum = CHECKSUM_NAME.matcher(file.name());
            if (checksum.matches() && companions.liesBeside(file, checksum.group(1))) {
                return Optional.of(Kind.CHECKSUM);
            }
            if (isReport(file, audit.facts().election())) {
                audit.facts().companion(file);
            } else if (LOG_NAME_2023.matcher(file.name()).matches()
                    || LOG_START
                            .matcher(new String(file.head(LOG_START_BYTES), ISO_8859_1))
                            .lookingAt()) {
                audit.warn(Stage.SETUP, Place.of(file), Message.of("export.log.unnamed"));
            }
            return Optional.empty();
        });
        roles.register(audit);
        return new Outputs(roles, boxes, List.copyOf(logs), companions.named(ERROR_REPORT));
    }

    /** The processor names some of its reports after the election. */
    private static boolean isReport(EvidenceFile file, Optional<String> election) {
        Matcher name = REPORT_NAME.matcher(file.name());
        return name.matches()
                && Optional.ofNullable(name.group("election")).stream()
                        .allMatch(prefix -> election.equals(Optional.of(prefix)));
    }

    /** The boxes that still name the voters, each with the step, 1 to 3, that wrote it. */
    static Map<EvidenceFile, Integer> boxesIn(Evidence evidence) {
        Map<EvidenceFile, Integer> boxes = new LinkedHashMap<>();
        for (EvidenceFile file : evidence.files()) {
            Matcher name = BOX_NAME.matcher(file.name());
            int step = name.matches()
                    ? Integer.parseInt(name.group(1))
                    : 1 + BOX_TYPES.indexOf(JsonKeys.glance(file).getOrDefault("type", ""));
            if (step > 0) {
                boxes.put(file, step);
            }
        }
        return boxes;
    }

    /** Steps 2 and 3 both write a log 2, and in 2023 only the box beside it tells which did. */
    private static Optional<Log> log(EvidenceFile file, Set<Integer> stepsBeside) {
        Matcher name = LOG_NAME.matcher(file.name());
        if (name.matches()) {
            String tool = name.group(2).split("\\.", 2)[0];
            return Optional.of(new Log(file, 1 + ProcessorPlan.TOOLS.indexOf(tool), name.group(1)));
        }
        Matcher old = LOG_NAME_2023.matcher(file.name());
        if (!old.matches()) {
            return Optional.empty();
        }
        Set<Integer> steps =
                old.group(2).equals("2") ? stepsBeside : Set.of(old.group(2).equals("1") ? 1 : 4);
        return steps.stream()
                .findFirst()
                .filter(only -> steps.size() == 1)
                .map(step -> new Log(file, step, old.group(1)));
    }

    /** The signed parameters say which step's box a file is, whatever its name or content. */
    Outputs withBoxes(Map<Integer, EvidenceFile> named) {
        Map<EvidenceFile, Integer> all = new LinkedHashMap<>(boxes);
        named.forEach((step, file) -> all.put(file, step));
        return new Outputs(roles, all, logs, errorReports);
    }

    Set<Integer> steps() {
        return Set.copyOf(boxes.values());
    }

    public List<EvidenceFile> boxes(int step) {
        return boxes.keySet().stream()
                .filter(file -> boxes.getOrDefault(file, 0) == step)
                .toList();
    }

    public List<Log> logs(int step) {
        return logs.stream().filter(log -> log.step() == step).toList();
    }

    /** The first step's reports of errors. The last step writes one too, always empty, which does not say that there were none. */
    public List<EvidenceFile> errorReports() {
        List<String> first = Stream.concat(boxes(1).stream(), logs(1).stream().map(Log::file))
                .map(EvidenceFile::folder)
                .toList();
        return errorReports.stream()
                .filter(file -> file.size() > 0 || first.contains(file.folder()))
                .toList();
    }

    /** The lists of those who voted over the internet. */
    public List<EvidenceFile> voterLists() {
        return roles.all(Kind.VOTERS);
    }
}
