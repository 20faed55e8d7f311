package org.scrutineer.system.zeus;

import static org.scrutineer.system.zeus.ZeusCheck.BALLOT_BOX_LOG;
import static org.scrutineer.system.zeus.ZeusCheck.DECRYPTION_LOG;
import static org.scrutineer.system.zeus.ZeusCheck.PROCESSING_LOG;
import static org.scrutineer.system.zeus.ZeusCheck.SETUP_LOG;
import static org.scrutineer.system.zeus.ZeusCheck.SHUFFLE_LOG;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.math.Cipher;
import org.scrutineer.math.Column;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.system.shared.Exhibits;

/** Compares the hashes in a log's orders with those of the document. Each part is hashed once, however many logs there are. */
final class OrderHashes {
    /**
     * Weights can make the first mix's input far longer than the document. One that holds that list takes more than this for
     * each ciphertext.
     */
    private static final int LEAST_CIPHERTEXT_BYTES = 256;

    private static final int CIPHERTEXTS_IN_ANY_POLL = 100_000;

    private final Audit audit;
    private final Document document;
    private final Optional<MixInput> input;
    private final Consumer<Check> compared;
    private final Predicate<Stage> isPinned;
    private final Map<String, List<String>> known = new HashMap<>();

    /** The votes that count, and the parameters that a mix repeats. */
    record MixInput(Map<String, BigInteger> parameters, Column<Cipher<BigInteger>> ciphertexts) {
        /** PANORAMIX writes it as a mix that changes nothing. */
        String hash() {
            Iterable<List<BigInteger>> list = () -> IntStream.range(0, ciphertexts.size())
                    .mapToObj(i -> ciphertexts.get(i).parts())
                    .iterator();
            Map<String, Object> mix = new HashMap<>(parameters);
            mix.put(Mix.INPUT, list);
            mix.put(Mix.OUTPUT, list);
            return CanonicalWriter.hash(mix);
        }
    }

    /**
     * Prepares the comparisons.
     *
     * @param compared hears of each case
     * @param isPinned whether a stage's parts must be as they were signed, even if the stage is left out
     */
    OrderHashes(
            Audit audit,
            Document document,
            Optional<MixInput> input,
            Consumer<Check> compared,
            Predicate<Stage> isPinned) {
        this.isPinned = isPinned;
        this.audit = audit;
        this.document = document;
        this.input = input;
        this.compared = compared;
    }

    void verify(OrderChain chain) {
        for (Order order : chain.orders()) {
            Fields fields = new Fields(chain.place(), order);
            switch (order.type()) {
                case AUTHORITY -> {
                    fields.compare(SETUP_LOG, "signing_cryptosystem", "cryptosystem");
                    fields.compare(SETUP_LOG, "trustees", "trustees");
                }
                case CONFIGURATION -> {
                    fields.compare(SETUP_LOG, "election_cryptosystem", "cryptosystem");
                    fields.compare(SETUP_LOG, "key_holders", "trustees");
                }
                case ACTIVATION -> {
                    fields.compare(SETUP_LOG, "candidates", "candidates");
                    fields.compare(SETUP_LOG, "voters_hash", "voters");
                    fields.compare(PROCESSING_LOG, "excluded_voters_hash", "excluded_voters");
                }
                case CLOSING -> {
                    fields.compare(BALLOT_BOX_LOG, "votes_hash", "votes");
                    fields.compareMixInput();
                }
                case MIX -> {}
                case DECRYPTION -> fields.compareFactors();
            }
        }
        // Only a chain that leads back to the closing tells which mix an order is for.
        if (chain.has(OrderType.CLOSING)
                && chain.has(OrderType.MIX)
                && (has(SHUFFLE_LOG, "mixes") || isOnlyPinned(SHUFFLE_LOG))) {
            compareMixes(chain);
        }
    }

    private void compareMixes(OrderChain chain) {
        List<Order> orders = chain.all(OrderType.MIX);
        List<Document.Part> mixes = document.mixes();
        boolean holds = audit.showing(Exhibits.length(chain.place(), orders.size(), mixes.size()))
                .require(
                        chain.has(OrderType.DECRYPTION) ? orders.size() == mixes.size() : orders.size() <= mixes.size(),
                        SHUFFLE_LOG,
                        chain.place(),
                        Message.of("zeus.log.mixes", orders.size(), mixes.size()));
        end(SHUFFLE_LOG, holds, chain.place());
        for (int i = 0; i < Math.min(orders.size(), mixes.size()); i++) {
            Document.Part mix = mixes.get(i);
            new Fields(chain.place(), orders.get(i))
                    .compare(SHUFFLE_LOG, "mix_data_hash", mix.name(), () -> List.of(mix.hash()));
        }
    }

    /** The export of an unfinished poll lacks some parts. */
    private boolean has(Check check, String key) {
        return (audit.covers(check.stage()) || isOnlyPinned(check))
                && document.top().has(List.of(key));
    }

    private boolean isOnlyPinned(Check check) {
        return !audit.covers(check.stage()) && isPinned.test(check.stage());
    }

    private void end(Check check, boolean holds, Place place) {
        compared.accept(check);
        if (!holds && !audit.isAsked(check.stage())) {
            audit.doubt(Stage.SETUP, place, Message.of("zeus.log.not-as-signed", check.stage()));
        }
    }

    private final class Fields {
        private final Place place;
        private final Order order;

        Fields(Place place, Order order) {
            this.place = place;
            this.order = order;
        }

        void compare(Check check, String field, String key) {
            if (has(check, key)) {
                compare(
                        check,
                        field,
                        "/" + key,
                        () -> List.of(CanonicalWriter.hash(document.top().encoded(key))));
            } else {
                requirePresent(check, key);
            }
        }

        void compareMixInput() {
            if (audit.covers(Stage.PROCESSING) && Register.KEYS.stream().allMatch(key -> has(PROCESSING_LOG, key))) {
                long most = Math.max(CIPHERTEXTS_IN_ANY_POLL, document.file().size() / LEAST_CIPHERTEXT_BYTES);
                input.filter(votes -> votes.ciphertexts().size() <= most)
                        .ifPresentOrElse(
                                votes -> compare(
                                        PROCESSING_LOG,
                                        "mix_data_hash",
                                        Message.of("zeus.log.mix-input"),
                                        () -> List.of(votes.hash())),
                                () -> audit.doubt(PROCESSING_LOG, place, Message.of("zeus.log.no-mix-input")));
            }
        }

        void compareFactors() {
            String key = "trustee_factors";
            if (has(DECRYPTION_LOG, key)) {
                compare(DECRYPTION_LOG, Order.FACTORS, "/" + key, () -> {
                    List<String> hashes = new ArrayList<>();
                    document.top().stream(
                            key,
                            list -> list.array(() -> hashes.add(document.part("/" + key, Members.FACTORS, list)
                                    .hash())));
                    return hashes.stream().sorted().toList();
                });
            } else {
                requirePresent(DECRYPTION_LOG, key);
            }
        }

        /** What a pinned key has signed must be there, even if no stage of this run reads it. */
        private void requirePresent(Check check, String key) {
            if (isPinned.test(check.stage()) && !document.top().has(List.of(key))) {
                audit.doubt(
                        audit.firstCovered(check.stage(), Stage.SETUP),
                        place,
                        Message.of("zeus.log.not-as-signed", check.stage()));
            }
        }

        /** The field holds one hash, or a list of them in any order. {@code hashing} gives the document's, sorted. */
        void compare(Check check, String field, Object part, Supplier<List<String>> hashing) {
            JsonTree value = order.body().get(field);
            List<String> stated = (value.isArray() ? value.list() : List.of(value))
                    .stream().map(JsonTree::string).sorted().toList();
            List<String> due = known.computeIfAbsent(part.toString(), first -> hashing.get());
            boolean holds = stated.equals(due);
            audit.focus()
                    .offer(
                            check,
                            place,
                            holds,
                            sheet -> sheet.judged(holds)
                                    .compare(
                                            Message.of("explain.what.field", field),
                                            Focus.in(place, stated),
                                            Focus.derived(due)));
            audit.expect(holds, check, place, order.name(), part);
            end(check, holds, place);
        }
    }
}
