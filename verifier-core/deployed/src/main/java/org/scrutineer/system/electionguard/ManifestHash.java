package org.scrutineer.system.electionguard;

import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.model.Message;

/** Hashes a manifest by its fields, with each list in the order of the file. The list {@code candidates} is under no hash. */
record ManifestHash(Dialect dialect) {
    private static final DateTimeFormatter WRITTEN = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .optionalStart()
            .parseLenient()
            .appendOffset("+HH", "Z")
            .toFormatter(Locale.ROOT);
    private static final DateTimeFormatter HASHED =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss'Z'", Locale.ROOT);

    BigInteger manifest(JsonTree json) {
        return dialect.hash(
                json.string("election_scope_id"),
                string(json, "type"),
                json.find("start_date").map(ManifestHash::date),
                json.find("end_date").map(ManifestHash::date),
                json.find("name").map(this::text),
                json.find("contact_information").map(this::contact),
                each(json, "geopolitical_units", this::unit),
                each(json, "parties", this::party),
                each(json, "contests", this::contest),
                each(json, "ballot_styles", this::style));
    }

    BigInteger contest(JsonTree json) {
        return dialect.hash(
                json.string("object_id"),
                json.smallInteger("sequence_order"),
                json.string("electoral_district_id"),
                string(json, "vote_variation"),
                json.find("ballot_title").map(this::text),
                json.find("ballot_subtitle").map(this::text),
                string(json, "name"),
                json.smallInteger("number_elected"),
                json.find("votes_allowed").map(JsonTree::smallInteger),
                each(json, "ballot_selections", this::selection));
    }

    BigInteger selection(JsonTree json) {
        return selection(json.string("object_id"), json.smallInteger("sequence_order"), json.string("candidate_id"));
    }

    BigInteger selection(String id, long order, String candidate) {
        return dialect.hash(id, order, candidate);
    }

    private BigInteger unit(JsonTree json) {
        return dialect.hash(
                json.string("object_id"),
                string(json, "name"),
                string(json, "type"),
                json.find("contact_information").map(this::contact));
    }

    private BigInteger party(JsonTree json) {
        return dialect.hash(
                json.string("object_id"),
                json.find("name").map(this::text),
                string(json, "abbreviation"),
                string(json, "color"),
                string(json, "logo_uri"));
    }

    private BigInteger style(JsonTree json) {
        return dialect.hash(
                json.string("object_id"),
                each(json, "geopolitical_unit_ids", ManifestHash::unitId),
                each(json, "party_ids", JsonTree::string),
                string(json, "image_uri"));
    }

    /** H joins values by bars, so a style with the one unit "a|b" would pass for that with "a" and "b". */
    private static String unitId(JsonTree json) {
        if (json.string().contains("|")) {
            throw json.problem(Message.of("electionguard.bar"));
        }
        return json.string();
    }

    private BigInteger contact(JsonTree json) {
        Function<JsonTree, BigInteger> annotated = one -> dialect.hash(string(one, "annotation"), string(one, "value"));
        return dialect.hash(
                string(json, "name"),
                each(json, "address_line", JsonTree::string),
                each(json, "email", annotated),
                each(json, "phone", annotated));
    }

    private BigInteger text(JsonTree json) {
        return dialect.hash(each(json, "text", one -> dialect.hash(string(one, "value"), string(one, "language"))));
    }

    /** In UTC, without fractions. A time that has no offset is taken as it is. */
    private static String date(JsonTree json) {
        try {
            TemporalAccessor time = WRITTEN.parseBest(json.string(), OffsetDateTime::from, LocalDateTime::from);
            return HASHED.format(
                    time instanceof OffsetDateTime zoned ? zoned.withOffsetSameInstant(ZoneOffset.UTC) : time);
        } catch (DateTimeException e) {
            throw json.problem(Message.of("electionguard.not-a-time"));
        }
    }

    private static Optional<String> string(JsonTree json, String key) {
        return json.find(key).map(JsonTree::string);
    }

    /** A list that is absent or null is an empty one. */
    static <T> List<T> each(JsonTree json, String key, Function<JsonTree, T> reader) {
        return json.find(key).isPresent() ? json.each(key, reader) : List.of();
    }
}
