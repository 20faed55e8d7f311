package org.scrutineer.cli;

import java.util.Locale;

/** How a command other than {@code verify} writes its result. */
enum Format {
    TEXT,
    JSON;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
