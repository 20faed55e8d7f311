package org.scrutineer.model;

/**
 * How a check ended.
 *
 * @param count how many records, files or equations it covered
 */
public record CheckResult(String id, Status status, long count) {}
