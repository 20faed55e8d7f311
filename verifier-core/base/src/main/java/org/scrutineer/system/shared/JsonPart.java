package org.scrutineer.system.shared;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Refuted;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.parallel.Workers;

/**
 * A JSON value that stays in its file, so that members can be taken in any order and lists need not fit memory. Its syntax
 * has been checked: a file that is cut short is unreadable before anything in it is judged. For one thread.
 */
public final class JsonPart {
    public static final int MOST_ENTRIES = 10_000_000;

    public static final int MOST_MEMBERS = 1_000;

    private static final int DECODED_AT_ONCE = 256;
    private static final int MOST_WEIGHT_AT_ONCE = 4 << 20;
    private static final int NO_LIST = -1;

    private final String path;
    private final String name;
    private final Bytes bytes;
    private final int size;
    private @Nullable Map<String, JsonPart> members;

    private JsonPart(String path, String name, Bytes bytes, int size) {
        this.path = path;
        this.name = name;
        this.bytes = bytes;
        this.size = size;
    }

    public static JsonPart of(EvidenceFile file) {
        Bytes bytes = file.content().buffered();
        return JsonReader.read(file.path(), bytes, json -> {
            if (!json.isObject()) {
                return skim(json, "");
            }
            JsonPart object = new JsonPart(file.path(), "", bytes, NO_LIST);
            object.members = object.locate(json);
            return object;
        });
    }

    private static JsonPart skim(JsonReader json, String name) {
        if (!json.isArray()) {
            return new JsonPart(json.path(), name, json.span(json::skip), NO_LIST);
        }
        AtomicInteger size = new AtomicInteger();
        Bytes bytes = json.span(() -> json.array(() -> {
            if (size.incrementAndGet() > MOST_ENTRIES) {
                throw json.problem(Message.of("shared.too-long", MOST_ENTRIES));
            }
            json.skip();
        }));
        return new JsonPart(json.path(), name, bytes, size.get());
    }

    private Map<String, JsonPart> locate(JsonReader json) {
        if (!json.isObject()) {
            throw problem(Message.of("encoding.json.object"));
        }
        Map<String, JsonPart> found = new HashMap<>();
        json.object(key -> {
            if (found.size() == MOST_MEMBERS) {
                throw problem(Message.of("shared.too-many-members", MOST_MEMBERS));
            }
            found.put(key, skim(json, name + "/" + key));
        });
        return found;
    }

    public Place place() {
        return Place.of(path);
    }

    /** The keys that lead here, such as {@code /g1/P}. */
    public String name() {
        return name.isEmpty() ? "/" : name;
    }

    /** Whether the member is there, and not null. */
    public boolean has(String key) {
        return find(key).filter(member -> member.bytes.head(1)[0] != 'n').isPresent();
    }

    public Optional<JsonPart> find(String key) {
        if (members == null) {
            members = JsonReader.read(path, bytes, this::locate);
        }
        return Optional.ofNullable(members.get(key));
    }

    public JsonPart get(String key) {
        return find(key).orElseThrow(() -> problem(Message.of("encoding.json.member-missing", key)));
    }

    /** The file is unreadable unless the member is this very text. */
    public void expect(String key, String text) {
        if (!get(key).tree().string().equals(text)) {
            throw new UnreadableException(path, Message.of("shared.unsupported", key, text));
        }
    }

    /** For a value that is small. */
    public JsonTree tree() {
        return JsonReader.read(path, bytes, json -> JsonTree.read(json, name));
    }

    public boolean isList() {
        return size != NO_LIST;
    }

    /** The length of this list. */
    public int size() {
        if (size == NO_LIST) {
            throw problem(Message.of("encoding.json.array"));
        }
        return size;
    }

    /** What {@code reader} makes of this list. */
    public <T> T list(Function<JsonReader, T> reader) {
        size();
        return JsonReader.read(path, bytes, reader);
    }

    public Optional<JsonTree> firstEntry() {
        return list(json -> {
            List<JsonTree> first = new ArrayList<>();
            json.array(() -> {
                if (first.isEmpty()) {
                    first.add(JsonTree.read(json, name + "/0"));
                } else {
                    json.skip();
                }
            });
            return first.stream().findFirst();
        });
    }

    /** Goes through this list, and gives each entry with its place. */
    public void forEach(BiConsumer<JsonTree, Place> action) {
        AtomicInteger position = new AtomicInteger();
        list(json -> {
            json.array(() -> {
                int index = position.getAndIncrement();
                action.accept(JsonTree.read(json, name + "/" + index), place().at(index));
            });
            return this;
        });
    }

    /**
     * Decodes the entries of this list on all cores, a chunk at a time. They go on in order, on the caller's thread, up to
     * the first that {@code reader} refuses.
     */
    public <T> void decode(Workers workers, BiFunction<JsonTree, Place, T> reader, Consumer<T> onward) {
        List<Supplier<T>> waiting = new ArrayList<>();
        AtomicInteger weight = new AtomicInteger();
        Runnable flush = () -> {
            List<Supplier<T>> outcomes = workers.map(waiting.size(), i -> outcome(waiting.get(i)));
            waiting.clear();
            weight.set(0);
            outcomes.forEach(outcome -> onward.accept(outcome.get()));
        };
        try {
            forEach((entry, place) -> {
                waiting.add(() -> reader.apply(entry, place));
                if (weight.addAndGet((int) entry.weight()) >= MOST_WEIGHT_AT_ONCE
                        || waiting.size() >= DECODED_AT_ONCE) {
                    flush.run();
                }
            });
        } catch (UnreadableException e) {
            // What stands before an entry that is past a limit is still judged.
            flush.run();
            throw e;
        }
        flush.run();
    }

    /** Reads now. What comes of it, a value or a refusal, is given or thrown when it is asked for. */
    public static <T> Supplier<T> outcome(Supplier<T> reading) {
        try {
            T value = reading.get();
            return () -> value;
        } catch (Refuted | UnreadableException e) {
            return () -> {
                throw e;
            };
        }
    }

    public UnreadableException problem(Message what) {
        return new UnreadableException(path, Message.of("encoding.json.within", name(), what));
    }
}
