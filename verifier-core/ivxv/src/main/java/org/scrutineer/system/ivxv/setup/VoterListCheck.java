package org.scrutineer.system.ivxv.setup;

import static java.util.Objects.requireNonNull;
import static org.scrutineer.system.ivxv.files.ExportCheck.SETUP_VOTER_LISTS;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.encoding.DerReader;
import org.scrutineer.encoding.MalformedException;
import org.scrutineer.encoding.Yaml;
import org.scrutineer.evidence.Digest;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.model.Stage;
import org.scrutineer.signed.SignatureKey;
import org.scrutineer.system.ivxv.files.Configuration;
import org.scrutineer.system.ivxv.files.ExportFiles;
import org.scrutineer.system.ivxv.files.IvxvFiles;
import org.scrutineer.system.ivxv.files.Need;
import org.scrutineer.system.ivxv.files.ProcessorPlan;
import org.scrutineer.system.ivxv.files.SignatureKeys;
import org.scrutineer.system.ivxv.files.SignedInput;
import org.scrutineer.system.ivxv.files.SignedInputs;
import org.scrutineer.system.ivxv.files.VoterListFiles;

/**
 * Checks the signature, the election and the number of every voter list, also of those that no parameters name: leaving
 * a list out turns the ballots that name it into rejections.
 */
final class VoterListCheck {
    private final Audit audit;
    private final SignedInputs inputs;
    private final VoterListFiles files;
    private final SignatureKey key;
    private final String election;

    private VoterListCheck(Audit audit, IvxvFiles files, SignatureKey key, String election) {
        this.audit = audit;
        this.inputs = files.inputs();
        this.files = files.exportFiles().listFiles();
        this.key = key;
        this.election = election;
    }

    /** Empty if there are no lists, or no key for them. */
    static Optional<VoterLists> verify(
            Audit audit, IvxvFiles files, String election, Optional<Configuration> configuration, Need.Listener needs) {
        ExportFiles found = files.exportFiles();
        Optional<SignatureKey> key =
                found.registerKey().map(SignatureKeys::read).or(() -> configuration.map(Configuration::register));
        if (key.isEmpty()) {
            if (!found.listFiles().lists().isEmpty()) {
                needs.lacks(Need.KEY_OF_VOTER_LISTS, Message.of("export.missing.register-key"));
            }
            audit.skip(SETUP_VOTER_LISTS);
            return Optional.empty();
        }
        if (configuration.isEmpty()) {
            Message unsigned = Message.of("export.register-key.unsigned");
            if (audit.pins().signers().expectsPersons()) {
                audit.doubt(SETUP_VOTER_LISTS, Place.NOWHERE, unsigned);
            } else {
                audit.assume(Stage.SETUP, unsigned);
            }
        }
        VoterListCheck check = new VoterListCheck(audit, files, key.get(), election);
        VoterLists lists = found.check()
                .map(given -> check.verifyNamed(given, found.namedVoterLists()))
                .orElseGet(check::verifyByContent);
        return Optional.of(lists).filter(VoterLists::hasFirstRoll);
    }

    /** The lists are those that the processor was given, in its order. */
    private VoterLists verifyNamed(ProcessorPlan.Check given, List<Optional<ExportFiles.VoterList>> named) {
        List<VoterLists.Changes> lists = new ArrayList<>();
        Set<Digest> seen = new HashSet<>();
        int unbroken = (int) named.stream().takeWhile(Optional::isPresent).count();
        for (ExportFiles.VoterList list :
                named.stream().flatMap(Optional::stream).toList()) {
            Place place = Place.of(list.file());
            VoterLists.Header header = list.signature().isPresent()
                    ? VoterLists.scan(list.file(), row -> {})
                    : header(inputs.as(SignedInput.Kind.SKIP_ORDER, list.file()));
            list.signature().ifPresent(signature -> verifySignature(list.file(), signature));
            FileBinding.requireElection(audit, SETUP_VOTER_LISTS, place, header.election(), election);
            boolean inOrder = lists.isEmpty()
                    ? header.number() == 0 || unbroken == 0
                    : header.number() > lists.getLast().number();
            audit.showing(sheet -> sheet.read(
                            "explain.what.voter-list",
                            Focus.in(place, header.number()),
                            Focus.due(
                                    lists.isEmpty()
                                            ? "0"
                                            : "> " + lists.getLast().number())))
                    .require(inOrder, SETUP_VOTER_LISTS, place, Message.of("export.voters.order", header.number()));
            lists.add(new VoterLists.Changes(header.number(), list.signature().map(signature -> list.file())));
            seen.add(list.file().sha256());
        }
        verifyOthers(given, lists, seen);
        audit.completeOrSkip(SETUP_VOTER_LISTS, lists.size());
        return new VoterLists(lists.subList(0, unbroken), unbroken == named.size(), Optional.of(given.parishAbroad()));
    }

    /** Every list that the register signed for this election must be among those that the parameters name. */
    private void verifyOthers(ProcessorPlan.Check given, List<VoterLists.Changes> lists, Set<Digest> seen) {
        boolean allPresent = given.voterLists().size() == lists.size();
        int absent = given.voterLists().size() - lists.size();
        for (VoterListFiles.Found list : files.lists()) {
            boolean skipped = lists.contains(new VoterLists.Changes(list.number(), Optional.empty()));
            if (skipped || !seen.add(list.file().sha256())) {
                continue;
            }
            Place place = Place.of(list.file());
            boolean ours = list.election().equals(election);
            boolean numberTaken = lists.stream().anyMatch(one -> one.number() == list.number());
            if (ours && hasValidSignature(list)) {
                // It may be, under another name, a list that the parameters name and that is reported as missing.
                if (absent > 0 && !numberTaken) {
                    absent--;
                } else {
                    audit.showing(sheet -> sheet.read(
                                    "explain.what.voter-list",
                                    Focus.in(place, list.number()),
                                    Focus.from(
                                            lists.stream()
                                                    .map(VoterLists.Changes::number)
                                                    .toList(),
                                            "explain.from.configuration")))
                            .fail(SETUP_VOTER_LISTS, place, Message.of("export.list.not-applied"));
                }
            } else if (!ours || numberTaken) {
                audit.warn(Stage.SETUP, place, Message.of("export.voters.unused"));
            } else if (allPresent) {
                audit.doubt(SETUP_VOTER_LISTS, place, Message.of("export.voters.unused-unsigned"));
            }
        }
        Set<String> names = given.voterLists().stream()
                .map(named -> named.list().path().replaceFirst(".*[/\\\\]", ""))
                .collect(Collectors.toSet());
        files.misshapen().stream().filter(file -> !names.contains(file.name())).forEach(this::refuse);
    }

    /** With no parameters, the lists are those that the register signed, unless a signed order skips one. */
    private VoterLists verifyByContent() {
        Map<Integer, VoterLists.Changes> byNumber = new HashMap<>();
        inputs.all(SignedInput.Kind.SKIP_ORDER).stream()
                .map(VoterListCheck::header)
                .filter(order -> order.election().equals(election))
                .forEach(order ->
                        byNumber.put(order.number(), new VoterLists.Changes(order.number(), Optional.empty())));
        Set<Integer> skipped = Set.copyOf(byNumber.keySet());
        Set<Integer> ambiguous = new HashSet<>();
        for (VoterListFiles.Found list : files.lists()) {
            Place place = Place.of(list.file());
            if (!list.election().equals(election)) {
                audit.doubt(SETUP_VOTER_LISTS, place, Message.of("ivxv.other-election", list.election(), election));
            } else if (!skipped.contains(list.number()) && verifySignature(list)) {
                VoterLists.Changes first = byNumber.computeIfAbsent(
                        list.number(), number -> new VoterLists.Changes(number, Optional.of(list.file())));
                if (!first.file().orElseThrow().hasSameBytesAs(list.file())) {
                    ambiguous.add(list.number());
                    audit.doubt(SETUP_VOTER_LISTS, place, Message.of("export.voters.same-number", list.number()));
                }
            }
        }
        files.lists().stream()
                .findFirst()
                .filter(first -> first.number() != 0)
                .ifPresent(first -> audit.doubt(
                        SETUP_VOTER_LISTS, Place.of(first.file()), Message.of("export.voters.order", first.number())));
        files.misshapen().forEach(this::refuse);
        audit.completeOrSkip(SETUP_VOTER_LISTS, files.lists().size());
        // A container that cannot be read may be an order to skip any list after the first.
        int most = inputs.damage().isEmpty() ? byNumber.size() : 1;
        List<VoterLists.Changes> unbroken = IntStream.range(0, most)
                .takeWhile(number -> byNumber.containsKey(number) && !ambiguous.contains(number))
                .mapToObj(number -> requireNonNull(byNumber.get(number)))
                .toList();
        return new VoterLists(unbroken, false, Optional.empty());
    }

    /** A file that has a voter list's name and not its form may be what is left of a list that was kept back. */
    private void refuse(EvidenceFile misshapen) {
        audit.unreadable(Stage.SETUP, misshapen.unreadable(Message.of("export.voters.header")));
    }

    private static VoterLists.Header header(SignedInput skipOrder) {
        Yaml order = skipOrder.yaml();
        return new VoterLists.Header(
                order.get("election").text(), order.get("changeset").number());
    }

    private boolean verifySignature(VoterListFiles.Found list) {
        VoterLists.scan(list.file(), row -> {});
        if (hasValidSignature(list)) {
            return true;
        }
        files.signatureBeside(list.file())
                .ifPresentOrElse(
                        signature -> verifySignature(list.file(), signature),
                        () -> audit.doubt(
                                SETUP_VOTER_LISTS, Place.of(list.file()), Message.of("export.voters.no-signature")));
        return false;
    }

    private void verifySignature(EvidenceFile list, EvidenceFile signature) {
        byte[] der = signature.smallContent();
        try {
            DerReader.sequence(der);
        } catch (MalformedException e) {
            throw signature.unreadable(Message.of("export.voters.garbled-signature"));
        }
        if (!VoterListFiles.isSigned(list.sha256(), der, key)) {
            if (list.content().read(list.size() - 1, 1)[0] != '\n') {
                throw list.unreadable(Message.of("export.voters.cut-short"));
            }
            audit.showing(sheet -> sheet.read(
                                    "explain.what.sha256", Focus.from(list.sha256(), "explain.from.bytes", list.path()))
                            .read("explain.what.signature", Focus.in(signature, der)))
                    .fail(
                            SETUP_VOTER_LISTS,
                            Place.of(list),
                            Message.of("evidence.resaved", Message.of("export.voters.not-signed")));
        }
    }

    private boolean hasValidSignature(VoterListFiles.Found list) {
        Optional<EvidenceFile> signature = files.validSignature(list.file(), key);
        signature.ifPresent(file -> {
            VoterListFiles.assignRole(audit.facts(), file);
            audit.facts().readings().add(file);
        });
        return signature.isPresent();
    }
}
