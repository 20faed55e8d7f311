package org.scrutineer.encoding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;

/**
 * Reads JSON as a stream, by expected shape. A repeated key, a value of another type, a lone surrogate or anything after
 * the end makes the file unreadable. Messages give the line and column, never the content.
 *
 * <p>Every method starts on a value and reads it to its end.
 */
public final class JsonReader implements ValueReader {
    public static final int DEEPEST = 32;
    public static final int LONGEST_STRING = 1 << 16;
    public static final int LONGEST_NUMBER = 1_000;

    public static final int LONGEST_ROOMY_STRING = 64 << 20;

    private static final String LIMIT = "encoding.json.limit";
    private static final JsonFactory FACTORY = factory(LONGEST_STRING, LONGEST_NUMBER);

    private static final JsonFactory ROOMY = factory(LONGEST_ROOMY_STRING, 10 * LONGEST_NUMBER);
    private static final JsonFactory SKIMMING = FACTORY.rebuild()
            .disable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(1 << 20)
                    .maxNumberLength(1 << 20)
                    .build())
            .build();

    private final String path;
    private final Bytes bytes;
    private final JsonParser parser;
    private final @Nullable HeldKeys held;

    private interface Step<T extends @Nullable Object> {
        T take() throws IOException;
    }

    private JsonReader(String path, Bytes bytes, JsonParser parser, @Nullable HeldKeys held) {
        this.held = held;
        this.bytes = bytes;
        this.path = path;
        this.parser = parser;
    }

    private static JsonFactory factory(int longestString, int longestNumber) {
        return JsonFactory.builder()
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(DEEPEST)
                        .maxStringLength(longestString)
                        .maxNameLength(LONGEST_STRING)
                        .maxNumberLength(longestNumber)
                        .build())
                .build();
    }

    /** What {@code shape} makes of the file's one value. */
    public static <T> T read(EvidenceFile file, Function<JsonReader, T> shape) {
        return read(file.path(), file.content(), shape);
    }

    /** What {@code shape} makes of the one value in {@code bytes}, which come from the file at {@code path}. */
    public static <T> T read(String path, Bytes bytes, Function<JsonReader, T> shape) {
        return read(FACTORY, path, bytes, shape);
    }

    /**
     * With wider limits, for JSON that has long texts, long numbers, or a key for each voter.
     *
     * @param longestString in characters, each of which takes about six bytes while it is read
     */
    public static <T> T readLong(String path, Bytes bytes, int longestString, Function<JsonReader, T> shape) {
        return read(factory(longestString, 10 * LONGEST_NUMBER), path, bytes, shape);
    }

    /** With the widest limits, for JSON whose values come from voters: what is too long must fail as a ballot, not as a file. */
    public static <T> T readRoomy(String path, Bytes bytes, Function<JsonReader, T> shape) {
        return read(ROOMY, path, bytes, shape);
    }

    /**
     * For finding a file's role in {@code part} of it: passes over more, and does not look for repeated keys, which takes
     * memory for each. A file that meets a limit even so may be good JSON, and is marked as partly seen.
     */
    public static <T> T skim(EvidenceFile file, Bytes part, Function<JsonReader, T> shape) {
        try {
            return read(SKIMMING, file.path(), part, shape);
        } catch (UnreadableException stop) {
            if (stop.reason().arguments().stream()
                    .anyMatch(
                            cause -> cause instanceof Message what && what.key().equals(LIMIT))) {
                file.markPartlySeen();
            }
            throw stop;
        }
    }

    private static <T> T read(JsonFactory factory, String path, Bytes bytes, Function<JsonReader, T> shape) {
        // Jackson would take a zero byte here for a sign of UTF-16.
        if (new String(bytes.head(4), ISO_8859_1).contains("\0")) {
            throw new UnreadableException(path, Message.of("evidence.not-text"));
        }
        // A factory keeps thousands of the keys that it has met, however long they are.
        try (JsonParser parser = factory.copy().createParser(bytes.cursor())) {
            JsonReader reader = new JsonReader(path, bytes, parser, factory.equals(FACTORY) ? new HeldKeys() : null);
            if (reader.next() == null) {
                throw new UnreadableException(path, Message.of("encoding.json.empty"));
            }
            T value = shape.apply(reader);
            if (reader.next() != null) {
                throw reader.problem(Message.of("encoding.json.trailing"));
            }
            return value;
        } catch (IOException e) {
            throw new UnreadableException(path, Message.of("evidence.not-text"));
        }
    }

    @Override
    public void object(Consumer<String> member) {
        expect(JsonToken.START_OBJECT, "encoding.json.object");
        while (next() != JsonToken.END_OBJECT) {
            String key = wellFormed(attempt(parser::currentName));
            next();
            member.accept(key);
        }
    }

    @Override
    public void array(Runnable entry) {
        expect(JsonToken.START_ARRAY, "encoding.json.array");
        while (next() != JsonToken.END_ARRAY) {
            entry.run();
        }
    }

    /** Names a member of the object that {@link #members} will read. */
    public static <T> Member<T> member(String key, Supplier<T> value) {
        return new Member<>(key, value);
    }

    /** The same, for a member whose reader keeps what it reads. */
    public static Member<?> visit(String key, Runnable reader) {
        return new Member<>(key, () -> {
            reader.run();
            return key;
        });
    }

    /** Reads an object that has all of these members, in any order. Others are passed over. */
    public void members(Member<?>... members) {
        members(List.of(members), other -> {});
    }

    /** Like {@link #members(Member...)}, but {@code others} hears of each other key before it is passed over. */
    public void members(List<Member<?>> members, Consumer<String> others) {
        object(key -> members.stream()
                .filter(member -> member.key.equals(key))
                .findFirst()
                .ifPresentOrElse(Member::read, () -> {
                    others.accept(key);
                    skip();
                }));
        for (Member<?> member : members) {
            if (member.value == null) {
                throw problem(Message.of("encoding.json.member-missing", member.key));
            }
        }
    }

    @Override
    public String string() {
        expect(JsonToken.VALUE_STRING, "encoding.json.string");
        return wellFormed(attempt(parser::getText));
    }

    public byte[] base64() {
        expect(JsonToken.VALUE_STRING, "encoding.json.string");
        try {
            return Pem.base64(attempt(parser::getText));
        } catch (MalformedException e) {
            throw problem(Message.of("encoding.json.base64"));
        }
    }

    /** The first {@code most} bytes of a text in Base64. It may be of any length, and is tested to its end. */
    public byte[] base64(int most) {
        expect(JsonToken.VALUE_STRING, "encoding.json.string");
        long start = parser.currentTokenLocation().getByteOffset() + 1;
        try {
            return Base64Text.head(bytes.slice(start, bytes.size() - start).cursor(), most);
        } catch (MalformedException e) {
            throw problem(e.what());
        }
    }

    @Override
    public BigInteger integer() {
        expect(JsonToken.VALUE_NUMBER_INT, "encoding.json.integer");
        return attempt(parser::getBigIntegerValue);
    }

    @Override
    public boolean isObject() {
        return parser.currentToken() == JsonToken.START_OBJECT;
    }

    @Override
    public boolean isArray() {
        return parser.currentToken() == JsonToken.START_ARRAY;
    }

    @Override
    public boolean isInteger() {
        return parser.currentToken() == JsonToken.VALUE_NUMBER_INT;
    }

    @Override
    public boolean isString() {
        return parser.currentToken() == JsonToken.VALUE_STRING;
    }

    @Override
    public void skip() {
        int depth = parser.currentToken().isStructStart() ? 1 : 0;
        while (depth > 0) {
            JsonToken token = requireNonNull(next());
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        }
    }

    @Override
    public boolean isNull() {
        return parser.currentToken() == JsonToken.VALUE_NULL;
    }

    @Override
    public Optional<Boolean> truth() {
        return parser.currentToken().isBoolean()
                ? Optional.of(parser.currentToken() == JsonToken.VALUE_TRUE)
                : Optional.empty();
    }

    /** The text of a value that is no object and no array. */
    String scalar() {
        return wellFormed(attempt(parser::getText));
    }

    @Override
    public Bytes span(Runnable reading) {
        long start = parser.currentTokenLocation().getByteOffset();
        reading.run();
        if (isString()) {
            attempt(parser::getTextLength);
        }
        return bytes.slice(start, parser.currentLocation().getByteOffset() - start);
    }

    @Override
    public String path() {
        return path;
    }

    @Override
    public UnreadableException problem(Message what) {
        JsonLocation at = parser.currentLocation();
        return new UnreadableException(path, Message.of("encoding.json.at", at.getLineNr(), at.getColumnNr(), what));
    }

    private @Nullable JsonToken next() {
        JsonToken token = this.<@Nullable JsonToken>attempt(parser::nextToken);
        if (held != null) {
            if (token == JsonToken.START_OBJECT) {
                held.open();
            } else if (token == JsonToken.END_OBJECT) {
                held.close();
            } else if (token == JsonToken.FIELD_NAME && !held.add(attempt(parser::currentName))) {
                throw problem(Message.of("encoding.json.too-many-keys", HeldKeys.MOST_WEIGHT >> 20));
            }
        }
        return token;
    }

    private void expect(JsonToken token, String key) {
        if (parser.currentToken() != token) {
            throw problem(Message.of(key));
        }
    }

    /** A lone surrogate has no UTF-8, so two different names could be hashed or encoded alike. */
    private String wellFormed(String text) {
        for (int i = 0; i < text.length(); ) {
            int point = text.codePointAt(i);
            if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                throw problem(Message.of("encoding.json.surrogate"));
            }
            i += Character.charCount(point);
        }
        return text;
    }

    private <T extends @Nullable Object> T attempt(Step<T> step) {
        try {
            return step.take();
        } catch (StreamConstraintsException e) {
            StreamReadConstraints limits = parser.streamReadConstraints();
            throw problem(Message.of(LIMIT, DEEPEST, limits.getMaxStringLength(), limits.getMaxNumberLength()));
        } catch (IOException e) {
            // Jackson tells these causes apart only by its words, which may quote the file and are not passed on.
            String words = String.valueOf(e.getMessage());
            if (words.startsWith("Duplicate field")) {
                String key = String.valueOf(parser.getParsingContext().getCurrentName());
                throw problem(Message.of("encoding.json.repeated", shown(key)));
            }
            throw problem(Message.of(
                    words.startsWith("Unexpected end-of-input") ? "encoding.json.cut-short" : "encoding.json.syntax"));
        }
    }

    /** A key as a message's argument. In the processor's boxes, the keys are voters' ID codes; in Zeus, their UUIDs. */
    public static Object shown(String key) {
        return key.matches("(?s).*(\\d{6}|[0-9a-f-]{16}).*") ? new Message.Personal(key) : key;
    }

    /** A required member of an object, and its value once the object has been read. */
    public static final class Member<T> {
        private final String key;
        private final Supplier<T> reader;
        private @Nullable T value;

        private Member(String key, Supplier<T> reader) {
            this.key = key;
            this.reader = reader;
        }

        private void read() {
            value = reader.get();
        }

        public T get() {
            return requireNonNull(value);
        }
    }
}
