package org.scrutineer.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scrutineer.model.BallotSearch;
import org.scrutineer.model.CheckDescription;
import org.scrutineer.model.Difference;
import org.scrutineer.model.Explanation;
import org.scrutineer.model.Finding;
import org.scrutineer.model.Input;
import org.scrutineer.model.Inspection;
import org.scrutineer.model.Message;
import org.scrutineer.model.ReliedReport;
import org.scrutineer.model.Report;
import org.scrutineer.model.Result;
import org.scrutineer.model.ResultNote;
import org.scrutineer.model.Stage;
import org.scrutineer.model.StageResult;
import org.scrutineer.model.Standing;
import org.scrutineer.model.Table;

/** Writes JSON for scripts. It is all ASCII, so that no text from a package can act on a terminal. */
public final class JsonReport {
    private static final int SCHEMA = 1;
    private static final int DELETE = 0x7f;
    private static final JsonFactory FACTORY =
            JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private final Locale locale;
    private final boolean indented;

    private JsonReport(Locale locale, boolean indented) {
        this.locale = locale;
        this.indented = indented;
    }

    public static JsonReport indented(Locale locale) {
        return new JsonReport(locale, true);
    }

    /** One line for each document. */
    public static JsonReport compact(Locale locale) {
        return new JsonReport(locale, false);
    }

    public String render(Report report) {
        return write(new Members()
                .put("schema", SCHEMA)
                .put(
                        "verifier",
                        new Members().put("version", report.verifierVersion()).put("engine", report.engine()))
                .put("verdict", report.verdict().id())
                .put("partial", report.isPartial())
                .put("testElection", report.isTestElection())
                .put("headline", report.headline())
                .put("tie", report.tie().id())
                .put("subject", report.subject().stream().map(JsonReport::subject))
                .put("notices", report.notices())
                .put("reliedOn", report.reliedOn().stream().map(JsonReport::relied))
                .put(
                        "run",
                        new Members()
                                .put("arguments", report.run().arguments())
                                .put("inputsSha256", report.run().inputsSha256()))
                .putRequest(report)
                .put("system", report.system())
                .put("election", report.election())
                .put("scope", report.scope())
                .put("ballots", report.ballots())
                .put("stages", report.stages().stream().map(JsonReport::stage))
                .put("findings", diagnosed(report.findings()))
                .put("assumptions", report.assumptions())
                .put("results", report.results().stream().map(JsonReport::result))
                .put(
                        "resultNotes",
                        report.resultNotes().stream().map(ResultNote::text).toList())
                .put("tally", report.tally())
                .put("tables", report.tables().stream().map(JsonReport::table))
                .putFiles(report));
    }

    public String render(Inspection inspection) {
        return write(new Members()
                .put("schema", SCHEMA)
                .putRequest(inspection)
                .put("system", inspection.system())
                .put("election", inspection.election())
                .put("findings", inspection.findings().stream().map(JsonReport::finding))
                .putFiles(inspection));
    }

    public String render(List<CheckDescription> checks) {
        return write(new Members()
                .put("schema", SCHEMA)
                .put(
                        "checks",
                        checks.stream()
                                .map(check -> new Members()
                                        .put("id", check.id())
                                        .put("stage", check.stage())
                                        .put("systems", check.systems())
                                        .put("claim", check.claim())
                                        .put("rule", check.rule()))));
    }

    public String render(BallotAnswer answer) {
        return write(new Members()
                .put("schema", SCHEMA)
                .put("answer", answer.outcome().id())
                .put("sightings", answer.sightings().stream().map(JsonReport::sighting))
                .put("remarks", answer.remarks())
                .put("verdict", answer.report().verdict().id())
                .put("partial", answer.report().isPartial())
                .put("testElection", answer.report().isTestElection())
                .put("confidential", answer.report().isConfidential()));
    }

    private static Members sighting(BallotSearch.Sighting found) {
        return new Members()
                .put("file", found.file())
                .put("index", found.index())
                .put("message", found.what())
                .put("fate", found.standing().map(standing -> standing.fate().id()))
                .put("provisional", found.standing().map(Standing::provisional))
                .put("check", found.standing().flatMap(Standing::check))
                .put("reason", found.standing().flatMap(Standing::reason));
    }

    public String render(Explanation explanation) {
        return write(ExplanationJson.of(new Members().put("schema", SCHEMA), explanation));
    }

    /** The outcome of a comparison of two reports. */
    public String renderDifferences(List<Difference> differences) {
        return write(new Members()
                .put("schema", SCHEMA)
                .put("same", differences.isEmpty())
                .put(
                        "differences",
                        differences.stream()
                                .map(difference -> new Members()
                                        .put("kind", difference.kind().id())
                                        .put("what", difference.what())
                                        .put("old", difference.before())
                                        .put("new", difference.after()))));
    }

    private static Members relied(ReliedReport report) {
        return new Members()
                .put("path", report.path())
                .put("sha256", report.sha256())
                .put("stages", report.stages())
                .put("signers", report.signers());
    }

    private static Members subject(Input file) {
        return new Members().put("path", file.path()).put("sha256", file.sha256());
    }

    private static Members stage(StageResult stage) {
        return new Members()
                .put("id", stage.stage())
                .put("status", stage.status().id())
                .put(
                        "checks",
                        stage.checks().stream()
                                .map(check -> new Members()
                                        .put("id", check.id())
                                        .put("status", check.status().id())
                                        .put("count", check.count())));
    }

    private static Stream<Members> diagnosed(List<Finding> findings) {
        IdentityHashMap<Finding, Integer> positions = new IdentityHashMap<>();
        findings.forEach(finding -> positions.put(finding, positions.size()));
        return findings.stream().map(finding -> {
            Members members = finding(finding);
            if (finding.isFirstCause()) {
                members.put("firstCause", true);
            }
            finding.cause().map(positions::get).ifPresent(position -> members.put("followsFrom", position));
            finding.ballots().ifPresent(ballots -> members.put("ballots", ballots));
            Causes.commandLine(finding).ifPresent(command -> members.put("explain", command));
            return members;
        });
    }

    static Members finding(Finding finding) {
        Members members = new Members();
        finding.stage().ifPresent(stage -> members.put("stage", stage));
        finding.check().ifPresent(check -> members.put("check", check));
        members.put("severity", finding.severity().id());
        finding.file().ifPresent(file -> members.put("file", file));
        finding.index().ifPresent(index -> members.put("index", index));
        return members.put("message", finding.message());
    }

    private static Members result(Result result) {
        return new Members()
                .put("question", result.question())
                .put("district", result.district())
                .put("choice", result.choice())
                .put("name", result.name())
                .put("count", result.count())
                .put("published", result.published());
    }

    private static Members table(Table table) {
        return new Members()
                .put("id", table.id())
                .put("title", table.title())
                .put("columns", table.columns())
                .put("rows", table.rows());
    }

    private String write(Members document) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(text)) {
            if (indented) {
                DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
                json.setPrettyPrinter(
                        new DefaultPrettyPrinter().withObjectIndenter(indenter).withArrayIndenter(indenter));
            }
            json.setHighestNonEscapedChar(DELETE);
            write(json, document);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString().replace(Character.toString(DELETE), "\\u007F") + "\n";
    }

    private void write(JsonGenerator json, @Nullable Object value) throws IOException {
        switch (value) {
            case null -> json.writeNull();
            case Optional<?> optional -> write(json, optional.orElse(null));
            case OptionalLong optional -> write(json, optional.isPresent() ? optional.getAsLong() : null);
            case Message message -> json.writeString(message.render(locale));
            case Stage stage -> json.writeString(stage.id());
            case Number number -> json.writeNumber(number.longValue());
            case Boolean flag -> json.writeBoolean(flag);
            case Members members -> write(json, members.values);
            case Stream<?> stream -> write(json, stream.toList());
            case List<?> list -> {
                json.writeStartArray();
                for (Object entry : list) {
                    write(json, entry);
                }
                json.writeEndArray();
            }
            case Map<?, ?> map -> {
                json.writeStartObject();
                for (Map.Entry<?, ?> entry : map.entrySet()) {
                    json.writeFieldName(String.valueOf(entry.getKey()));
                    write(json, entry.getValue());
                }
                json.writeEndObject();
            }
            default -> json.writeString(value.toString());
        }
    }

    /** The members of an object, in order. */
    static final class Members {
        private final Map<String, Object> values = new LinkedHashMap<>();

        Members put(String name, Object value) {
            values.put(name, value);
            return this;
        }

        /** What was asked for, and how much that left unchecked. */
        Members putRequest(Inspection inspection) {
            return put("confidential", inspection.isConfidential())
                    .put("path", inspection.paths().stream().findFirst())
                    .put("paths", inspection.paths())
                    .put("ignorePatterns", inspection.ignorePatterns())
                    .put("unchecked", inspection.ignored().size());
        }

        Members putFiles(Inspection inspection) {
            return put(
                            "fingerprints",
                            inspection.fingerprints().stream()
                                    .map(fingerprint -> new Members()
                                            .put("id", fingerprint.id())
                                            .put("name", fingerprint.name())
                                            .put("sha256", fingerprint.sha256())
                                            .put("pinned", fingerprint.pinned())))
                    .put(
                            "missing",
                            inspection.missing().stream()
                                    .map(missing -> new Members()
                                            .put("stage", missing.stage())
                                            .put("what", missing.what())
                                            .put("holder", missing.holder())))
                    .put(
                            "inputs",
                            inspection.inputs().stream()
                                    .map(input -> new Members()
                                            .put("path", input.path())
                                            .put("role", input.role())
                                            .put("bytes", input.bytes())
                                            .put("sha256", input.sha256())))
                    .put("ignored", inspection.ignored());
        }
    }
}
