import org.jspecify.annotations.NullMarked;

/** The election verifier as a library. Start at {@link org.scrutineer.Verifier}. */
@NullMarked
module org.scrutineer.core {
    requires com.fasterxml.jackson.core;
    requires java.xml;
    requires org.bouncycastle.provider;
    requires static transitive org.jspecify;

    exports org.scrutineer;
    exports org.scrutineer.model;
    exports org.scrutineer.report;
}
