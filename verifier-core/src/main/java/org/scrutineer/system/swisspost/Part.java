package org.scrutineer.system.swisspost;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;

/** A JSON value that is not read until it is asked for, so that members can be taken in any order and lists streamed. */
final class Part {
    static final int MOST_MEMBERS = 1_000;

    private final String path;
    private final String name;
    private final Bytes bytes;
    private Optional<Map<String, Bytes>> members = Optional.empty();

    private Part(String path, String name, Bytes bytes) {
        this.path = path;
        this.name = name;
        this.bytes = bytes;
    }

    static Part of(EvidenceFile file) {
        return new Part(file.path(), "", file.content().buffered());
    }

    /** The keys that lead here, such as {@code /verifiableShuffle/shuffleArgument}. */
    String name() {
        return name.isEmpty() ? "/" : name;
    }

    Place place() {
        return Place.of(path);
    }

    /** Whether the member is there, and not null. */
    boolean has(String key) {
        return members().containsKey(key);
    }

    Part get(String key) {
        Bytes member = members().get(key);
        if (member == null) {
            throw problem(Message.of("encoding.json.member-missing", key));
        }
        return new Part(path, name + "/" + key, member);
    }

    /** A small member, whole. */
    JsonTree tree(String key) {
        Part member = get(key);
        return JsonReader.read(path, member.bytes, json -> JsonTree.read(json, member.name));
    }

    /** What {@code reader} makes of this list. */
    <T> T list(Function<JsonReader, T> reader) {
        return JsonReader.read(path, bytes, json -> {
            if (!json.isArray()) {
                throw problem(Message.of("encoding.json.array"));
            }
            return reader.apply(json);
        });
    }

    Optional<JsonTree> firstEntry() {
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

    UnreadableException problem(Message what) {
        return new UnreadableException(path, Message.of("encoding.json.within", name(), what));
    }

    private Map<String, Bytes> members() {
        if (members.isEmpty()) {
            members = Optional.of(JsonReader.read(path, bytes, this::locate));
        }
        return members.get();
    }

    private Map<String, Bytes> locate(JsonReader json) {
        if (!json.isObject()) {
            throw problem(Message.of("encoding.json.object"));
        }
        Map<String, Bytes> found = new HashMap<>();
        AtomicInteger count = new AtomicInteger();
        json.object(key -> {
            if (count.incrementAndGet() > MOST_MEMBERS) {
                throw problem(Message.of("swiss-post-mix.too-many-members", MOST_MEMBERS));
            }
            if (!json.isNull()) {
                found.put(key, json.span(json::skip));
            }
        });
        return found;
    }
}
