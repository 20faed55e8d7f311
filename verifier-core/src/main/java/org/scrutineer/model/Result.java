package org.scrutineer.model;

import java.util.OptionalLong;

/**
 * One line of the recount.
 *
 * @param name the candidate or answer; empty if the choices list has none for this id
 * @param published the organiser's figure; empty if none was given
 */
public record Result(
        String question, String district, String choice, String name, long count, OptionalLong published) {}
