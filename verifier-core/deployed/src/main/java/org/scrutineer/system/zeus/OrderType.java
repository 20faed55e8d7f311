package org.scrutineer.system.zeus;

import static org.scrutineer.system.zeus.ZeusCheck.BALLOT_BOX_ORDERS;
import static org.scrutineer.system.zeus.ZeusCheck.DECRYPTION_ORDERS;
import static org.scrutineer.system.zeus.ZeusCheck.SETUP_ORDERS;
import static org.scrutineer.system.zeus.ZeusCheck.SHUFFLE_ORDERS;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The kinds of order in a PANORAMIX log, in the sequence of a poll, with all the fields of each one's body. */
enum OrderType {
    AUTHORITY("authority", SETUP_ORDERS, "", "signing_cryptosystem", "trustees"),
    CONFIGURATION(
            "configuration",
            SETUP_ORDERS,
            "authority_consensus_id",
            "election_cryptosystem",
            "key_holders",
            "election_name",
            "election_admin"),
    ACTIVATION(
            "activation",
            SETUP_ORDERS,
            "configuration_consensus_id",
            "candidates",
            "voters_hash",
            "excluded_voters_hash",
            "poll_name",
            "poll_type",
            "opens_at",
            "closes_at"),
    CLOSING("closing", BALLOT_BOX_ORDERS, "activation_consensus_id", "votes_hash", "mix_data_hash"),
    MIX("mixing", SHUFFLE_ORDERS, "prev_mix_consensus_id", "mix_data_hash"),
    DECRYPTION("decryption", DECRYPTION_ORDERS, "last_mix_consensus_id", Order.FACTORS);

    /** The key under which a state file names its order of this type. */
    final String stateKey;

    final ZeusCheck check;

    /** The field with the id of the order before; empty for the first. */
    final String link;

    @SuppressWarnings("ImmutableEnumChecker")
    final Set<String> fields;

    OrderType(String stateKey, ZeusCheck check, String link, String... others) {
        this.stateKey = stateKey;
        this.check = check;
        this.link = link;
        this.fields = Stream.concat(Stream.of("type", link), Stream.of(others))
                .filter(field -> !field.isEmpty())
                .collect(Collectors.toUnmodifiableSet());
    }

    /** As the field {@code type} has it. */
    String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean mayFollow(OrderType before) {
        return switch (this) {
            case AUTHORITY -> false;
            case CONFIGURATION -> before == AUTHORITY;
            case ACTIVATION -> before == CONFIGURATION;
            case CLOSING -> before == ACTIVATION;
            case MIX -> before == CLOSING || before == MIX;
            case DECRYPTION -> before == MIX;
        };
    }
}
