package org.scrutineer;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.audit.SavedReport;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.model.Result;
import org.scrutineer.model.Severity;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Status;
import org.scrutineer.model.Verdict;

/** Reads a JSON report of schema 1. Members that it does not know are passed over, and those of later releases may be absent. */
final class ReportReader {
    private static final int LONGEST_TEXT = 1 << 20;
    private static final int MOST_FINDINGS_OF_A_KIND = 1_000;
    private static final List<String> REQUIRED = List.of(
            "schema",
            "verdict",
            "system",
            "election",
            "ballots",
            "stages",
            "findings",
            "assumptions",
            "results",
            "fingerprints",
            "tables",
            "inputs");

    private final JsonReader json;
    private final Set<String> present = new HashSet<>();
    private final Map<String, JsonTree> small = new HashMap<>();
    private final Map<Stage, Status> stages = new EnumMap<>(Stage.class);
    private final Map<String, Status> checks = new LinkedHashMap<>();
    private final List<SavedReport.File> inputs = new ArrayList<>();
    private final List<SavedReport.Remark> findings = new ArrayList<>();
    private final Map<List<Object>, Integer> findingsByKind = new HashMap<>();
    private final List<Result> results = new ArrayList<>();
    private final List<JsonTree> signers = new ArrayList<>();
    private final List<JsonTree> anchors = new ArrayList<>();

    private ReportReader(JsonReader json) {
        this.json = json;
    }

    static SavedReport read(String path, Bytes bytes) {
        return JsonReader.readLong(path, bytes, LONGEST_TEXT, json -> new ReportReader(json).report());
    }

    private SavedReport report() {
        json.object(this::member);
        for (String key : REQUIRED) {
            if (!present.contains(key)) {
                throw new UnreadableException(json.path(), Message.of("rely.no-report", key));
            }
        }
        return new SavedReport(
                named(
                        value("verdict").orElseThrow(() -> json.problem(Message.of("rely.no-report", "verdict"))),
                        Verdict.values(),
                        Verdict::id),
                value("system").map(JsonTree::string),
                value("election").map(JsonTree::string),
                list("fingerprints")
                        .filter(print -> print.string("id").equals("key"))
                        .map(print -> print.string("sha256"))
                        .findFirst(),
                stages,
                checks,
                inputs,
                findings,
                new SavedReport.Caveats(
                        flag("partial"),
                        flag("testElection"),
                        flag("confidential"),
                        texts("assumptions"),
                        texts("notices"),
                        texts("ignorePatterns")),
                signing(),
                number(value("ballots")),
                results);
    }

    /** The lists that grow with an election are read entry by entry. */
    private void member(String key) {
        present.add(key);
        switch (key) {
            case "schema" -> {
                BigInteger schema = json.integer();
                if (!schema.equals(BigInteger.ONE)) {
                    throw new UnreadableException(json.path(), Message.of("rely.other-schema", schema.toString()));
                }
            }
            case "stages" -> each(key, this::stage);
            case "findings" -> each(key, this::finding);
            case "inputs" ->
                each(
                        key,
                        input -> inputs.add(new SavedReport.File(
                                input.string("path"),
                                input.string("role"),
                                input.find("sha256").map(JsonTree::string))));
            case "results" -> each(key, this::result);
            case "tables" -> each(key, this::table);
            case "verdict",
                    "run",
                    "system",
                    "election",
                    "ballots",
                    "fingerprints",
                    "assumptions",
                    "notices",
                    "ignorePatterns",
                    "partial",
                    "testElection",
                    "confidential" -> small.put(key, JsonTree.read(json, "/" + key));
            default -> json.skip();
        }
    }

    private void each(String key, Consumer<JsonTree> entry) {
        json.array(() -> entry.accept(JsonTree.read(json, "/" + key)));
    }

    private void stage(JsonTree stage) {
        if (stages.put(named(stage.get("id"), Stage.values(), Stage::id), status(stage)) != null) {
            throw stage.problem(Message.of("encoding.json.repeated", stage.string("id")));
        }
        stage.list("checks").forEach(check -> checks.put(check.string("id"), status(check)));
    }

    private void finding(JsonTree finding) {
        Severity severity = named(finding.get("severity"), Severity.values(), Severity::id);
        Optional<Stage> stage = finding.find("stage").map(id -> named(id, Stage.values(), Stage::id));
        if (findingsByKind.merge(List.of(severity, stage), 1, Integer::sum) <= MOST_FINDINGS_OF_A_KIND) {
            findings.add(new SavedReport.Remark(severity, stage, finding.string("message")));
        }
    }

    private void result(JsonTree result) {
        results.add(new Result(
                result.string("question"),
                result.string("district"),
                result.string("choice"),
                result.string("name"),
                number(Optional.of(result.get("count"))).orElseThrow(),
                number(result.find("published"))));
    }

    private void table(JsonTree table) {
        switch (table.string("id")) {
            case "signers" -> signers.addAll(table.list("rows"));
            case "trust-root" -> anchors.addAll(table.list("rows"));
            default -> {}
        }
    }

    /** A confidential report, and one of the first release, ends a signer's name with the ID code. */
    private SavedReport.Signing signing() {
        Set<String> pinned = list("fingerprints")
                .filter(print -> print.string("id").equals("person")
                        && print.get("pinned").truth())
                .map(print -> print.string("sha256"))
                .collect(Collectors.toSet());
        Map<SavedReport.Container, List<SavedReport.Signer>> containers = new LinkedHashMap<>();
        Map<String, Long> timesShown =
                inputs.stream().collect(Collectors.groupingBy(SavedReport.File::path, Collectors.counting()));
        for (JsonTree row : signers) {
            // A file may be named as another's stand-in is. Then no signer can be taken to have signed beside another.
            SavedReport.Container container = new SavedReport.Container(
                    cell(row, 0), timesShown.getOrDefault(cell(row, 0), 1L) == 1 ? 0 : 1 + containers.size());
            containers
                    .computeIfAbsent(container, first -> new ArrayList<>())
                    .add(new SavedReport.Signer(
                            cell(row, 1).replaceAll("[, ]?(PNOEE-)?\\d{11,}", ""),
                            cell(row, 2),
                            pinned.contains(cell(row, 2)),
                            pinned.contains(cell(row, 2)) && checkedAuthorityOf(cell(row, 2))));
        }
        return new SavedReport.Signing(
                containers,
                anchors.stream()
                        .map(row -> new SavedReport.Anchor(cell(row, 0), cell(row, 2)))
                        .toList());
    }

    /** A run checks the authority of each signer whom it expects, unless one of its arguments pins the certificate by its hash. */
    private boolean checkedAuthorityOf(String certificate) {
        return value("system")
                        .filter(system -> checks.get(system.string() + ".setup.authorities") == Status.PASSED)
                        .isPresent()
                && value("run")
                        .filter(run -> run.list("arguments").stream()
                                .noneMatch(word -> word.string().endsWith(certificate)))
                        .isPresent();
    }

    private static String cell(JsonTree row, int column) {
        return row.list().stream()
                .skip(column)
                .findFirst()
                .orElseThrow(() -> row.problem(Message.of("rely.unknown-value")))
                .string();
    }

    private static Status status(JsonTree of) {
        return named(of.get("status"), Status.values(), Status::id);
    }

    private static <T> T named(JsonTree text, T[] values, Function<T, String> id) {
        return Stream.of(values)
                .filter(value -> id.apply(value).equals(text.string()))
                .findFirst()
                .orElseThrow(() -> text.problem(Message.of("rely.unknown-value")));
    }

    private static OptionalLong number(Optional<JsonTree> value) {
        if (value.isPresent() && value.get().integer().bitLength() >= Long.SIZE) {
            throw value.get().problem(Message.of("rely.unknown-value"));
        }
        return value.stream().mapToLong(number -> number.integer().longValue()).findFirst();
    }

    private Optional<JsonTree> value(String key) {
        return Optional.ofNullable(small.get(key)).filter(value -> !value.isNull());
    }

    private Stream<JsonTree> list(String key) {
        return value(key).stream().flatMap(list -> list.list().stream());
    }

    private List<String> texts(String key) {
        return list(key).map(JsonTree::string).toList();
    }

    private boolean flag(String key) {
        return value(key).map(JsonTree::truth).orElse(false);
    }
}
