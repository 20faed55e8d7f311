package org.scrutineer.model;

import java.util.List;

/** Facts that only some voting systems have, in a form that any front end can show. */
public record Table(String id, Message title, List<Message> columns, List<List<String>> rows) {
    public Table {
        columns = List.copyOf(columns);
        rows = rows.stream().map(List::copyOf).toList();
    }
}
