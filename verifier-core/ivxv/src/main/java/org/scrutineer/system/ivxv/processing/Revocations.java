package org.scrutineer.system.ivxv.processing;

import static org.scrutineer.system.ivxv.files.ExportCheck.PROCESSING_LISTS;

import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.JsonReader;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.signed.XmlSignature;
import org.scrutineer.system.ivxv.files.Documents;
import org.scrutineer.system.ivxv.files.ExportFiles;
import org.scrutineer.system.ivxv.files.ProcessorPlan;
import org.scrutineer.system.ivxv.files.SignedInput;
import org.scrutineer.system.ivxv.files.SignedInputs;
import org.scrutineer.system.ivxv.setup.FileBinding;
import org.scrutineer.system.ivxv.setup.VerifiedSetup;

/**
 * The signed lists of voters who also voted on paper, and of those whose internet vote was restored.
 *
 * @param voters those whose ballots are revoked in the end: the last list that names a voter decides
 */
record Revocations(Set<String> voters, Certainty certainty) {
    enum Certainty {
        /** The lists are those that the processor's parameters name, in that order. */
        AS_NAMED,
        /** There are no such parameters. The lists are those in the package, in the order in which they were signed. */
        AS_FOUND,
        /** A list that the parameters name is absent, or is not the one meant. */
        UNKNOWN
    }

    private record Listed(SignedInput input, String election, String type, List<String> persons) {
        static Listed read(SignedInput input) {
            return JsonReader.read(input.file().path(), input.content(), json -> {
                var type = JsonReader.member("type", json::string);
                var persons = JsonReader.member("persons", () -> json.list(json::string));
                return new Listed(input, Documents.read(json, type, persons), type.get(), persons.get());
            });
        }
    }

    static Revocations verify(Audit audit, VerifiedSetup setup) {
        return audit.read(Stage.PROCESSING, () -> Optional.of(read(audit, setup)))
                .orElse(new Revocations(Set.of(), Certainty.UNKNOWN));
    }

    private static Revocations read(Audit audit, VerifiedSetup setup) {
        ExportFiles files = setup.files().exportFiles();
        SignedInputs inputs = setup.files().inputs();
        List<Listed> found = inputs.all(SignedInput.Kind.REVOCATIONS).stream()
                .map(Listed::read)
                .filter(list -> list.election().equals(setup.election()))
                .toList();
        if (files.revocationPaths().isEmpty()) {
            List<Listed> bySigning = found.stream()
                    .sorted(Comparator.comparing(
                            list -> signature(list).embeddedTime().orElse(Instant.MAX)))
                    .toList();
            return new Revocations(
                    apply(audit, setup, bySigning), inputs.damage().isEmpty() ? Certainty.AS_FOUND : Certainty.UNKNOWN);
        }
        List<Listed> named = files.revocationLists().stream()
                .flatMap(Optional::stream)
                .map(file -> Listed.read(inputs.as(SignedInput.Kind.REVOCATIONS, file)))
                .toList();
        Set<String> voters = apply(audit, setup, named);
        List<ProcessorPlan.Named> paths = files.revocationPaths().get();
        if (named.size() < paths.size() || !areInPlace(audit, inputs, named, paths)) {
            return new Revocations(Set.of(), Certainty.UNKNOWN);
        }
        Set<Set<Digest>> applied =
                named.stream().map(list -> list.input().contentDigests()).collect(Collectors.toSet());
        for (Listed list : found) {
            audit.showing(sheet -> sheet.read(
                            "explain.what.files",
                            Focus.from(list.input().file().path(), "explain.from.package"),
                            Focus.from(
                                    named.stream()
                                            .map(one -> one.input().file().path())
                                            .toList(),
                                    "explain.from.configuration")))
                    .require(
                            applied.contains(list.input().contentDigests()),
                            PROCESSING_LISTS,
                            Place.of(list.input().file()),
                            Message.of("export.list.not-applied"));
        }
        audit.completeOrSkip(PROCESSING_LISTS, named.size());
        return new Revocations(voters, Certainty.AS_NAMED);
    }

    private static XmlSignature signature(Listed list) {
        return list.input().container().signatures().getFirst();
    }

    /** Whether each named list is the one that its place in the order is meant for, as far as signatures can tell. */
    private static boolean areInPlace(
            Audit audit, SignedInputs inputs, List<Listed> lists, List<ProcessorPlan.Named> paths) {
        Map<Digest, ProcessorPlan.Named> places = new HashMap<>();
        Instant previous = Instant.MIN;
        for (int i = 0; i < lists.size(); i++) {
            Listed list = lists.get(i);
            Place place = Place.of(list.input().file());
            ProcessorPlan.Named first = places.putIfAbsent(signature(list).statement(), paths.get(i));
            if ((first != null && !first.equals(paths.get(i))) || inputs.isMisplaced(list.input())) {
                audit.doubt(PROCESSING_LISTS, place, Message.of("export.misplaced"));
                return false;
            }
            Instant signed = signature(list).embeddedTime().orElse(previous);
            if (signed.isBefore(previous)) {
                audit.warn(Stage.PROCESSING, place, Message.of("export.list.order"));
            }
            previous = signed;
        }
        return true;
    }

    private static Set<String> apply(Audit audit, VerifiedSetup setup, List<Listed> lists) {
        Set<String> revoked = new HashSet<>();
        for (Listed list : lists) {
            Place place = Place.of(list.input().file());
            audit.showing(sheet -> setup.containers().show(sheet, list.input()))
                    .require(
                            !setup.containers().isRefuted(list.input()),
                            PROCESSING_LISTS,
                            place,
                            Message.of("export.list.not-signed"));
            FileBinding.requireElection(audit, PROCESSING_LISTS, place, list.election(), setup.election());
            switch (list.type()) {
                case "revoke" -> revoked.addAll(list.persons());
                case "restore" -> list.persons().forEach(revoked::remove);
                default ->
                    audit.showing(sheet -> sheet.read(
                                    Message.of("explain.what.field", "type"),
                                    Focus.in(place, list.type()),
                                    Focus.due(List.of("revoke", "restore"))))
                            .fail(PROCESSING_LISTS, place, Message.of("export.list.type", list.type()));
            }
        }
        return Set.copyOf(revoked);
    }
}
