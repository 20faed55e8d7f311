import org.jspecify.annotations.NullMarked;

/** The desktop application. It exports nothing, and sees only the library's public packages. */
@NullMarked
module org.scrutineer.gui {
    requires atlantafx.base;
    requires javafx.controls;
    requires org.scrutineer.core;

    provides java.util.spi.ToolProvider with
            org.scrutineer.gui.Desktop;
}
