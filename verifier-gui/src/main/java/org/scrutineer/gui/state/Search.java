package org.scrutineer.gui.state;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Searches away from the JavaFX thread. One that a later one has overtaken does not start, and shows nothing. */
public final class Search {
    private final AtomicInteger latest = new AtomicInteger();
    private final Session session;

    public Search(Session session) {
        this.session = session;
    }

    public <T> void start(Supplier<T> search, Consumer<T> show) {
        int mine = latest.incrementAndGet();
        session.inBackground(
                () -> latest.get() == mine ? Optional.of(search.get()) : Optional.<T>empty(),
                found -> found.filter(result -> latest.get() == mine).ifPresent(show));
    }
}
