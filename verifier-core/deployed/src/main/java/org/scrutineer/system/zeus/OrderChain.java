package org.scrutineer.system.zeus;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;

/**
 * The orders of one PANORAMIX state file that its newest order leads back to, oldest first. The file's other ids are unsigned,
 * and a second run leaves old ones behind, so only signed links are followed.
 *
 * @param strays how many records are off the chain
 */
record OrderChain(Place place, List<Order> orders, int strays) {
    static final int MOST_BYTES = 8 << 20;
    static final int MOST_ORDERS = 100;

    private static final String RECORDS = "consensus";
    private static final Set<String> ACTORS = Set.of("ADMIN", "TRUSTEE");

    /** A state file has no usual name. What was read before a fault still tells. */
    static boolean isStateFile(EvidenceFile file, JsonKeys keys) {
        if (!keys.has(file, "ROLE") && !keys.has(file, RECORDS) && !keys.has(file, "authority")) {
            return false;
        }
        Set<String> telling = new HashSet<>();
        try {
            JsonReader.skim(file, file.peek(), json -> {
                json.object(key -> {
                    if ((key.equals("ROLE") && json.isString() && ACTORS.contains(json.string()))
                            || (key.equals("authority") && json.isString())
                            || (key.equals(RECORDS) && json.isObject())) {
                        telling.add(key);
                    }
                    json.skip();
                });
                return telling;
            });
        } catch (UnreadableException e) {
            // The file's own reader reports the fault.
        }
        return telling.contains("ROLE") || telling.containsAll(List.of("authority", RECORDS));
    }

    /** The file may hold its owner's private key, so no value is decoded but the chain's. */
    static OrderChain read(EvidenceFile file) {
        if (file.size() > MOST_BYTES) {
            throw file.unreadable(Message.of("evidence.too-large", file.size(), MOST_BYTES));
        }
        Map<String, Bytes> members = spans(file, file.content());
        Map<String, Bytes> records = members.containsKey(RECORDS) ? spans(file, members.get(RECORDS)) : Map.of();
        Function<String, Order> byId = id -> Optional.ofNullable(records.get(id))
                .map(record -> Order.read(file.path(), id, tree(file, record, "/consensus/…")))
                .orElseThrow(() -> file.unreadable(Message.of("zeus.log.no-record")));
        List<Order> orders = new ArrayList<>();
        Optional<Order> next = newest(file, members, byId);
        while (next.isPresent()) {
            Order order = next.get();
            if (orders.size() == MOST_ORDERS) {
                throw file.unreadable(Message.of("zeus.log.too-long", MOST_ORDERS));
            }
            orders.addFirst(order);
            next = order.link()
                    .filter(id -> orders.stream().noneMatch(met -> met.key().equals(id)))
                    .map(byId)
                    .filter(before -> order.type().mayFollow(before.type()));
        }
        return new OrderChain(Place.of(file), orders, records.size() - orders.size());
    }

    private static Optional<Order> newest(EvidenceFile file, Map<String, Bytes> members, Function<String, Order> byId) {
        for (OrderType type : List.of(OrderType.values()).reversed()) {
            List<JsonTree> ids = Optional.ofNullable(members.get(type.stateKey))
                    .map(value -> tree(file, value, "/" + type.stateKey))
                    .filter(value -> !value.isNull())
                    .map(value -> type == OrderType.MIX ? value.list() : List.of(value))
                    .orElse(List.of());
            if (!ids.isEmpty()) {
                Order order = byId.apply(ids.getLast().string());
                if (order.type() != type) {
                    throw file.unreadable(Message.of("zeus.log.no-record"));
                }
                return Optional.of(order);
            }
        }
        return Optional.empty();
    }

    private static Map<String, Bytes> spans(EvidenceFile file, Bytes object) {
        return JsonReader.readLong(file.path(), object, MOST_BYTES, json -> json.map(() -> json.span(json::skip)));
    }

    private static JsonTree tree(EvidenceFile file, Bytes value, String name) {
        return JsonReader.readLong(file.path(), value, MOST_BYTES, json -> JsonTree.read(json, name));
    }

    List<Order> all(OrderType type) {
        return orders.stream().filter(order -> order.type() == type).toList();
    }

    boolean has(OrderType type) {
        return !all(type).isEmpty();
    }
}
