import org.jspecify.annotations.NullMarked;

/** The election verifier as a library. Start at {@link org.scrutineer.Verifier}. */
@NullMarked
@SuppressWarnings("module") // The modules that it opens its internals to are built after it.
module org.scrutineer.core {
    requires com.fasterxml.jackson.core;
    requires java.xml;
    requires java.xml.crypto;
    requires org.apache.commons.compress;
    requires org.bouncycastle.pkix;
    requires org.bouncycastle.provider;
    requires org.bouncycastle.util;
    requires org.snakeyaml.engine;
    requires static transitive org.jspecify;

    exports org.scrutineer;
    exports org.scrutineer.ballot;
    exports org.scrutineer.model;
    exports org.scrutineer.report;
    exports org.scrutineer.spi to
            org.scrutineer.cli,
            org.scrutineer.pdf,
            org.scrutineer.samples;
    exports org.scrutineer.encoding to
            org.scrutineer.samples;
    exports org.scrutineer.encoding.elgamal to
            org.scrutineer.samples;
    exports org.scrutineer.evidence to
            org.scrutineer.samples;
    exports org.scrutineer.math to
            org.scrutineer.samples,
            org.scrutineer.vector;
    exports org.scrutineer.parallel to
            org.scrutineer.samples;
    exports org.scrutineer.proof.link to
            org.scrutineer.samples;
    exports org.scrutineer.proof.range to
            org.scrutineer.samples;
    exports org.scrutineer.proof.shuffle to
            org.scrutineer.samples;
    exports org.scrutineer.system.ballots to
            org.scrutineer.samples;
    exports org.scrutineer.system.ivxv to
            org.scrutineer.samples;
    exports org.scrutineer.system.verificatum to
            org.scrutineer.samples;

    uses org.scrutineer.math.VectorKernels;
    uses org.scrutineer.spi.Typesetter;
}
