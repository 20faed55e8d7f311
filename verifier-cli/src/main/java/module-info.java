import org.jspecify.annotations.NullMarked;

/** The command line. It exports nothing: scripts rely on its commands, not on its classes. */
@NullMarked
module org.scrutineer.cli {
    requires com.fasterxml.jackson.core;
    requires info.picocli;
    requires org.scrutineer.core;

    uses org.scrutineer.spi.Generator;

    opens org.scrutineer.cli to
            info.picocli;
}
