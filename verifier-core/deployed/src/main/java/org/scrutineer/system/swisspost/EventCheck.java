package org.scrutineer.system.swisspost;

import org.scrutineer.audit.Check;
import org.scrutineer.audit.Fallout;

/** The checks of a whole election, beside those of its mix. Each claim gives the specification's number. */
enum EventCheck implements Check {
    SETUP_SIGNED_CONFIGURATION("swiss-post.setup.signed-configuration"),
    SETUP_SIGNED_KEYS("swiss-post.setup.signed-keys"),
    SETUP_SIGNED_NODE_KEYS("swiss-post.setup.signed-node-keys"),
    SETUP_SIGNED_CARDS("swiss-post.setup.signed-cards"),
    SETUP_SIGNED_CONTEXT("swiss-post.setup.signed-context"),
    SETUP_NODES("swiss-post.setup.nodes"),
    SETUP_CARD_SETS("swiss-post.setup.card-sets"),
    SETUP_CARDS("swiss-post.setup.cards"),
    SETUP_NODE_RETURN_CODE_KEY("swiss-post.setup.node-return-code-key"),
    SETUP_NODE_ELECTION_KEY("swiss-post.setup.node-election-key"),
    SETUP_NODE_PROOFS("swiss-post.setup.node-proofs"),
    SETUP_RETURN_CODE_KEY("swiss-post.setup.return-code-key"),
    SETUP_TABLES("swiss-post.setup.tables"),
    SETUP_OPTIONS("swiss-post.setup.options"),
    SETUP_VOTERS("swiss-post.setup.voters"),
    SETUP_CONTEXT("swiss-post.setup.context"),
    SETUP_KEY_LENGTHS("swiss-post.setup.key-lengths"),
    SETUP_CARD_KEYS("swiss-post.setup.card-keys"),
    SETUP_AUTHORIZATIONS("swiss-post.setup.authorizations"),
    SETUP_SEED("swiss-post.setup.seed"),
    SETUP_SMALL_PRIMES("swiss-post.setup.small-primes"),
    SETUP_OPTION_PRIMES("swiss-post.setup.option-primes"),
    SETUP_KEY_PROOFS("swiss-post.setup.key-proofs"),
    BOX_SIGNED("swiss-post.ballot-box.signed"),
    BOX_NODES("swiss-post.ballot-box.nodes"),
    BOX_KNOWN("swiss-post.ballot-box.known"),
    BOX_CARDS("swiss-post.ballot-box.cards"),
    BOX_ONE_VOTE("swiss-post.ballot-box.one-vote"),
    BOX_AGREEMENT("swiss-post.ballot-box.agreement"),
    BOX_VOTE_IDS("swiss-post.ballot-box.vote-ids"),
    PROOFS_ELEMENTS("swiss-post.ballot-proofs.elements"),
    PROOFS_LENGTHS("swiss-post.ballot-proofs.lengths"),
    PROOFS_EXPONENTIATION("swiss-post.ballot-proofs.exponentiation"),
    PROOFS_EQUALITY("swiss-post.ballot-proofs.equality"),
    SHUFFLE_SIGNED_STEPS("swiss-post.shuffle.signed-steps"),
    SHUFFLE_SIGNED_LAST_STEP("swiss-post.shuffle.signed-last-step"),
    SHUFFLE_KNOWN("swiss-post.shuffle.known"),
    SHUFFLE_WIDTH("swiss-post.shuffle.width"),
    DECRYPTION_WIDTH("swiss-post.decryption.width"),
    TALLY_SIGNED_VOTES("swiss-post.tally.signed-votes"),
    TALLY_SIGNED_RESULT("swiss-post.tally.signed-result"),
    TALLY_KNOWN("swiss-post.tally.known"),
    TALLY_ONCE("swiss-post.tally.once"),
    TALLY_SELECTIONS("swiss-post.tally.selections"),
    TALLY_NUMBER("swiss-post.tally.number"),
    TALLY_DECODED("swiss-post.tally.decoded"),
    TALLY_CIRCLES("swiss-post.tally.circles"),
    TALLY_CARDS("swiss-post.tally.cards"),
    TALLY_RECORDS("swiss-post.tally.records");

    private final String id;

    EventCheck(String id) {
        this.id = id;
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public Fallout fallout() {
        return switch (this) {
            case BOX_CARDS, BOX_VOTE_IDS, TALLY_SELECTIONS -> Fallout.touching(Fallout.Extent.RECORD);
            default -> Check.super.fallout();
        };
    }
}
