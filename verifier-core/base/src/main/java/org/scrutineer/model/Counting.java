package org.scrutineer.model;

/**
 * A kind of poll that fits an election whose files do not state theirs.
 *
 * @param id as {@code --count-as} takes it
 */
public record Counting(String id, Message name) {}
