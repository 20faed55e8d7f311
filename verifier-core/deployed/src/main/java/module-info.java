import org.jspecify.annotations.NullMarked;

/** The other systems that real elections use: ElectionGuard, egk, Belenios, Zeus and Swiss Post. None of it is API. */
@NullMarked
@SuppressWarnings("module") // The modules that it opens its internals to are built after it.
module org.scrutineer.deployed {
    requires com.fasterxml.jackson.core;
    requires java.xml;
    requires org.bouncycastle.provider;
    requires org.scrutineer.base;

    exports org.scrutineer.proof.bayergroth to
            org.scrutineer.generator;
    exports org.scrutineer.system.belenios to
            org.scrutineer.core;
    exports org.scrutineer.system.egk to
            org.scrutineer.core;
    exports org.scrutineer.system.electionguard to
            org.scrutineer.core;
    exports org.scrutineer.system.swisspost to
            org.scrutineer.core,
            org.scrutineer.generator;
    exports org.scrutineer.system.zeus to
            org.scrutineer.core;
}
