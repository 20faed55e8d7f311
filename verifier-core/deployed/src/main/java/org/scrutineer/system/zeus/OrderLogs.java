package org.scrutineer.system.zeus;

import static java.math.BigInteger.ONE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.scrutineer.system.zeus.ZeusCheck.BALLOT_BOX_LOG;
import static org.scrutineer.system.zeus.ZeusCheck.BALLOT_BOX_ORDERS;
import static org.scrutineer.system.zeus.ZeusCheck.DECRYPTION_LOG;
import static org.scrutineer.system.zeus.ZeusCheck.DECRYPTION_ORDERS;
import static org.scrutineer.system.zeus.ZeusCheck.PROCESSING_LOG;
import static org.scrutineer.system.zeus.ZeusCheck.SETUP_LOG;
import static org.scrutineer.system.zeus.ZeusCheck.SETUP_ORDERS;
import static org.scrutineer.system.zeus.ZeusCheck.SHUFFLE_LOG;
import static org.scrutineer.system.zeus.ZeusCheck.SHUFFLE_ORDERS;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.model.Table;
import org.scrutineer.parallel.Workers;

/**
 * Checks the PANORAMIX state files beside a document, each by itself. The result does not rest on them, so one that is short or
 * absent lowers the verdict only if a signer is pinned.
 */
final class OrderLogs {
    /** An id takes up to a million hashes to check. */
    static final int MOST_RECORDS = 1_000;

    private static final List<Check> CHECKS = List.of(
            SETUP_ORDERS,
            SETUP_LOG,
            BALLOT_BOX_ORDERS,
            BALLOT_BOX_LOG,
            PROCESSING_LOG,
            SHUFFLE_ORDERS,
            SHUFFLE_LOG,
            DECRYPTION_ORDERS,
            DECRYPTION_LOG);

    private final Audit audit;
    private final Set<Digest> pinned;
    private final Map<Check, Long> cases = new HashMap<>();
    private final Map<List<Digest>, Boolean> ids = new ConcurrentHashMap<>();
    private final Set<List<String>> chains = new HashSet<>();
    private final Set<Stage> ordered = EnumSet.noneOf(Stage.class);
    private final List<List<String>> signatures = new ArrayList<>();

    /** Says what the files are taken on trust for, and whose keys they name. */
    OrderLogs(Audit audit, List<EvidenceFile> files) {
        this.audit = audit;
        this.pinned = files.isEmpty() ? Set.of() : audit.pins().signers().takeKeys();
        files.forEach(this::survey);
    }

    private void survey(EvidenceFile file) {
        if (pinned.isEmpty()) {
            audit.assume(Stage.SETUP, Message.of("zeus.log.assumed.keys"));
        }
        Stream.of("zeus.log.assumed.consensus", "zeus.log.weak", "zeus.log.assumed.time", "zeus.log.assumed.rest")
                .forEach(key -> audit.assume(Stage.SETUP, Message.of(key)));
        audit.warn(Stage.SETUP, Place.NOWHERE, Message.of("zeus.log.weak"));
        if (JsonKeys.ALL.isText(file, "SECRET_KEY")) {
            audit.warn(Stage.SETUP, Place.of(file), Message.of("zeus.log.secret"));
        }
        audit.attempt(
                Stage.SETUP,
                () -> OrderChain.read(file).orders().stream()
                        .flatMap(order -> order.signings().stream())
                        .forEach(signing -> audit.facts()
                                .fingerprint(new Fingerprint(
                                        "signing-key",
                                        Message.of("zeus.log.signing-key", signing.curve()),
                                        signing.keyId().hex(),
                                        pinned.contains(signing.keyId())))));
    }

    /** {@code files} are distinct. They are read again, so that only one is in memory. */
    void verify(
            List<EvidenceFile> files,
            Optional<Document> document,
            Optional<OrderHashes.MixInput> input,
            Workers workers) {
        Optional<OrderHashes> hashes =
                document.map(found -> new OrderHashes(audit, found, input, this::count, this::isPinned));
        int mixes = document.map(found -> found.mixes().size()).orElse(Integer.MAX_VALUE);
        for (EvidenceFile file : files) {
            audit.attempt(Stage.SETUP, () -> {
                OrderChain chain = OrderChain.read(file);
                checkOrders(chain, file, workers);
                hashes.ifPresent(due -> due.verify(chain));
                describe(chain, mixes);
            });
        }
        CHECKS.forEach(check -> audit.completeOrSkip(check, cases.getOrDefault(check, 0L)));
        if (!pinned.isEmpty()) {
            // A stage that is taken from an earlier report cannot answer for a pin of this run.
            CHECKS.stream()
                    .map(Check::stage)
                    .filter(stage -> isPinned(stage) && !ordered.contains(stage))
                    .forEach(stage -> audit.doubt(
                            audit.firstCovered(stage, Stage.SETUP),
                            Place.NOWHERE,
                            Message.of("zeus.log.unordered", stage)));
        }
        if (!signatures.isEmpty()) {
            List<Message> columns = Stream.of(
                            "zeus.log.table.file", "zeus.log.table.order", "zeus.log.table.key", "zeus.log.table.curve")
                    .map(Message::of)
                    .toList();
            audit.facts().table(new Table("orders", Message.of("zeus.log.table"), columns, signatures));
        }
    }

    /** A pin holds for all that the verdict rests on: the stages that were asked for, and those before them. */
    private boolean isPinned(Stage stage) {
        return !pinned.isEmpty() && EnumSet.range(stage, Stage.TALLY).stream().anyMatch(audit::isAsked);
    }

    private void count(Check check) {
        cases.merge(check, 1L, Long::sum);
    }

    private void checkOrders(OrderChain chain, EvidenceFile file, Workers workers) {
        List<Order> orders = chain.orders();
        if (orders.stream()
                        .map(OrderLogs::record)
                        .distinct()
                        .filter(record -> !ids.containsKey(record))
                        .count()
                > MOST_RECORDS - ids.size()) {
            throw file.unreadable(Message.of("zeus.log.too-many", MOST_RECORDS));
        }
        List<Boolean> hashed = workers.map(
                orders.size(),
                i -> ids.computeIfAbsent(
                        record(orders.get(i)), first -> orders.get(i).hashesToItsId()));
        Set<Set<Digest>> signerSets = new HashSet<>();
        for (int i = 0; i < orders.size(); i++) {
            Order order = orders.get(i);
            Set<Digest> signers = checkSignings(order, file, workers);
            require(order.accept().equals(ONE), chain.place(), order, "zeus.log.declined", "accept", order.accept());
            require(
                    hashed.get(i) && order.id().equals(order.key()),
                    chain.place(),
                    order,
                    "zeus.log.id",
                    "id",
                    order.id());
            require(
                    i > 0 || order.link().isEmpty(),
                    chain.place(),
                    order,
                    "zeus.log.link",
                    order.type().link,
                    order.link());
            count(order.type().check);
            if (!pinned.isEmpty()) {
                audit.pins().signers().keys(chain.place(), signers, Message.of("zeus.log.stranger", order.name()));
            }
            signerSets.add(signers);
        }
        if (signerSets.size() > 1) {
            audit.warn(Stage.SETUP, chain.place(), Message.of("zeus.log.signers-differ"));
        }
        pinned.stream()
                .filter(key -> !signerSets.stream().allMatch(signers -> signers.contains(key)))
                .forEach(key -> audit.warn(Stage.SETUP, chain.place(), Message.of("zeus.log.absent", key.hex())));
    }

    /** All that decides whether an order has its id. The actors' files hold the same records, and each is tried once. */
    private static List<Digest> record(Order order) {
        return List.of(
                Digest.of(order.filedAt(order.timestamp())),
                Digest.of(order.id().getBytes(UTF_8)));
    }

    /** Gives the keys whose signatures hold. */
    private Set<Digest> checkSignings(Order order, EvidenceFile file, Workers workers) {
        Place place = Place.of(file);
        List<Signing> signings = order.signings();
        List<String> stated = signings.stream().map(Signing::statedKeyId).toList();
        boolean distinct = !stated.isEmpty() && Set.copyOf(stated).size() == stated.size();
        require(distinct, place, order, "zeus.log.signers", "signer_key_id", stated);
        List<Boolean> holds = workers.map(signings.size(), i -> signings.get(i).signs(order.text()));
        Set<Digest> signers = new TreeSet<>();
        for (int i = 0; i < signings.size(); i++) {
            Signing signing = signings.get(i);
            require(holds.get(i), place, order, "zeus.log.signature", "signature", signing.encoded());
            if (holds.get(i) && signers.add(signing.keyId())) {
                signatures.add(
                        List.of(file.path(), order.type().id(), signing.keyId().hex(), signing.curve()));
            }
        }
        return signers;
    }

    private void require(boolean holds, Place place, Order order, String complaint, String field, Object value) {
        audit.showing(sheet -> sheet.read(Message.of("explain.what.field", field), Focus.in(place, value))
                        .read(Message.of("explain.what.field", "text"), Focus.in(place, order.text())))
                .require(holds, order.type().check, place, Message.of(complaint, order.name()));
        Stage stage = order.type().check.stage();
        if (!holds && isPinned(stage) && !audit.isAsked(stage)) {
            audit.doubt(Stage.SETUP, place, Message.of(complaint, order.name()));
        }
    }

    private void describe(OrderChain chain, int mixes) {
        if (!chain.has(OrderType.DECRYPTION)) {
            audit.warn(Stage.SETUP, chain.place(), Message.of("zeus.log.short"));
        }
        if (chain.strays() > 0) {
            audit.warn(Stage.SETUP, chain.place(), Message.of("zeus.log.strays", chain.strays()));
        }
        if (chains.add(chain.orders().stream().map(Order::key).toList()) && chains.size() > 1) {
            audit.warn(Stage.SETUP, chain.place(), Message.of("zeus.log.chains-differ"));
        }
        if (chain.has(OrderType.AUTHORITY)) {
            Map.of(
                            Stage.SETUP, chain.has(OrderType.ACTIVATION),
                            Stage.BALLOT_BOX, chain.has(OrderType.CLOSING),
                            Stage.PROCESSING, chain.has(OrderType.CLOSING),
                            Stage.SHUFFLE,
                                    chain.has(OrderType.MIX)
                                            && chain.all(OrderType.MIX).size() >= mixes,
                            Stage.DECRYPTION, chain.has(OrderType.DECRYPTION))
                    .forEach((stage, inFull) -> {
                        if (inFull) {
                            ordered.add(stage);
                        }
                    });
        }
    }
}
