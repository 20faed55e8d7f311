package org.scrutineer.system.shared;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.encoding.JsonKeys;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.encoding.JsonWording;
import org.scrutineer.evidence.Copies;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.parallel.Workers;

/** The files of a package by their roles in one voting system, with identical copies merged. */
public final class Roles<R extends Enum<R>> {
    private final String system;
    private final Map<R, List<EvidenceFile>> files = new LinkedHashMap<>();

    /** A role's name is the message {@code <system>.role.<constant>}. */
    public Roles(String system, Evidence evidence, Function<EvidenceFile, Optional<R>> role) {
        this.system = system;
        for (EvidenceFile file : evidence.files()) {
            role.apply(file)
                    .ifPresent(found -> files.computeIfAbsent(found, first -> new ArrayList<>())
                            .add(file));
        }
    }

    /** For files whose roles the user has stated. */
    public Roles(String system, Map<R, List<EvidenceFile>> stated) {
        this.system = system;
        files.putAll(stated);
    }

    /**
     * For a system of JSON files. It is present if the start of any file is {@code telling}; only then are the files read
     * to their ends for their roles.
     */
    public static <R extends Enum<R>> Optional<Roles<R>> ofJson(
            String system,
            Evidence evidence,
            BiPredicate<EvidenceFile, JsonKeys> telling,
            BiFunction<EvidenceFile, JsonKeys, Optional<R>> role) {

        return evidence.files().stream().anyMatch(file -> telling.test(file, JsonKeys.FIRST))
                ? Optional.of(new Roles<>(system, evidence, file -> role.apply(file, JsonKeys.ALL)))
                : Optional.empty();
    }

    /**
     * Takes the role from files that only share its common name, as a web site's {@code manifest.json} does: whole JSON
     * objects with none of these keys. They lose it only if the real file is there under the usual name. Otherwise they
     * stay, and are reported as garbled. Never for a file that states the result.
     */
    public Roles<R> withoutNamesakes(R role, String usualName, String... ownKeys) {
        return withoutNamesakes(role, file -> file.name().equalsIgnoreCase(usualName), ownKeys);
    }

    /** The same for a role with several usual names. */
    public Roles<R> withoutNamesakes(R role, Predicate<EvidenceFile> hasUsualName, String... ownKeys) {
        if (all(role).size() > 1) {
            List<EvidenceFile> own = all(role).stream()
                    .filter(file ->
                            Stream.of(ownKeys).anyMatch(key -> JsonKeys.ALL.has(file, key)) || !isWholeObject(file))
                    .toList();
            if (own.stream().anyMatch(hasUsualName)) {
                files.put(role, own);
            }
        }
        return this;
    }

    /** Whether the file is good JSON to its end, and an object with members. */
    private static boolean isWholeObject(EvidenceFile file) {
        try {
            return !JsonKeys.glance(file).isEmpty()
                    && JsonKeys.ALL.areAllKnown(file)
                    && JsonReader.read(file, json -> {
                        json.skip();
                        return true;
                    });
        } catch (UnreadableException e) {
            return false;
        }
    }

    public boolean has(R role) {
        return files.containsKey(role);
    }

    public Message name(R role) {
        return Message.of(
                system + ".role." + role.name().toLowerCase(Locale.ROOT).replace('_', '-'));
    }

    public void register(Audit audit) {
        files.forEach((role, found) -> found.forEach(file -> audit.facts().role(file, name(role))));
    }

    /** Names the files of this role, copies included, as those that state the result. */
    public void subject(Audit audit, R role, String usualName) {
        audit.facts().subject(all(role), usualName);
    }

    /** Says that the stage lacks the files of this role, if it does. The holder is the message {@code <system>.holder}. */
    public boolean expect(Audit audit, Stage stage, R role) {
        if (!has(role)) {
            audit.missing(stage, name(role), Message.of(system + ".holder"));
        }
        return has(role);
    }

    /** Copies included. */
    public List<EvidenceFile> all(R role) {
        return files.getOrDefault(role, List.of());
    }

    /** The first of each set of identical files. Reads them all. */
    public List<EvidenceFile> distinct(R role, Workers workers) {
        List<EvidenceFile> all = all(role);
        List<Digest> digests = workers.map(all.size(), i -> all.get(i).sha256());
        Set<Digest> seen = new HashSet<>();
        return IntStream.range(0, all.size())
                .filter(i -> seen.add(digests.get(i)))
                .mapToObj(all::get)
                .toList();
    }

    /** The file of a role that takes one. Two that differ are unreadable. */
    public Optional<EvidenceFile> one(R role) {
        return one(role, all(role));
    }

    public Optional<EvidenceFile> one(R role, List<EvidenceFile> among) {
        return Copies.merge(among, name(role), file -> file, (first, other) -> false);
    }

    /** The same where copies may have been saved again, as the same JSON. */
    public Optional<EvidenceFile> oneJson(R role) {
        return merged(role, file -> file, JsonWording::areSame);
    }

    /** What the one file of a role holds. Copies may differ in their bytes if they read the {@code same}. */
    public <T> Optional<T> merged(R role, Function<EvidenceFile, T> reader, BiPredicate<T, T> same) {
        return Copies.merge(all(role), name(role), reader, same);
    }

    /** Like {@link #one}, for a role without which nothing can be read. */
    public EvidenceFile required(R role, String besides) {
        return one(role).orElseThrow(() -> lacking(role, besides));
    }

    public EvidenceFile requiredJson(R role, String besides) {
        return oneJson(role).orElseThrow(() -> lacking(role, besides));
    }

    private UnreadableException lacking(R role, String besides) {
        return new UnreadableException(besides, Message.of("shared.required", name(role)));
    }
}
