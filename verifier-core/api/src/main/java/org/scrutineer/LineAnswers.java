package org.scrutineer;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Locale;
import java.util.Optional;
import org.scrutineer.ballot.Reason;
import org.scrutineer.model.Message;

/** Writes the answers of a stream: one line of JSON, in ASCII, for each line that came. */
final class LineAnswers {
    private static final JsonFactory JSON =
            JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private final Locale locale;
    private long index;

    LineAnswers(Locale locale) {
        this.locale = locale;
    }

    String next(LineQueue.Line line, LineJudge.Ruling ruling) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            json.writeStartObject();
            json.writeNumberField("index", index++);
            Optional<String> id = id(line.bytes());
            if (id.isPresent()) {
                json.writeFieldName("id");
                json.writeRawValue(id.get());
            }
            json.writeBooleanField("accepted", ruling.reasons().isEmpty());
            if (ruling.isError()) {
                json.writeStringField(
                        "error", ruling.reasons().getFirst().message().render(locale));
            }
            json.writeArrayFieldStart("reasons");
            for (Reason reason : ruling.reasons()) {
                json.writeStartObject();
                json.writeStringField("check", reason.check());
                json.writeStringField("message", reason.message().render(locale));
                json.writeEndObject();
            }
            json.writeEndArray();
            if (!ruling.warnings().isEmpty()) {
                json.writeArrayFieldStart("warnings");
                for (Message warning : ruling.warnings()) {
                    json.writeString(warning.render(locale));
                }
                json.writeEndArray();
            }
            json.writeEndObject();
        }
        return text + "\n";
    }

    /** The line's {@code id} as JSON. It is found also in a line that is refused, if it comes before the damage. */
    private static Optional<String> id(byte[] line) {
        // A copy, so that the keys of one line are not kept for the next.
        try (JsonParser parser = JSON.copy().createParser(line)) {
            boolean isObject = parser.nextToken() == JsonToken.START_OBJECT;
            while (isObject && parser.nextToken() == JsonToken.FIELD_NAME) {
                boolean isId = parser.currentName().equals("id");
                parser.nextToken();
                if (isId) {
                    return Optional.of(copy(parser));
                }
                parser.skipChildren();
            }
            return Optional.empty();
        } catch (IOException | NumberFormatException e) {
            return Optional.empty();
        }
    }

    private static String copy(JsonParser parser) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            json.copyCurrentStructureExact(parser);
        }
        return text.toString();
    }
}
