package org.scrutineer.system.ivxv.tally;

import static java.math.BigInteger.ZERO;
import static org.scrutineer.system.ivxv.files.IvxvCheck.TALLY_CHECKSUM;
import static org.scrutineer.system.ivxv.files.IvxvCheck.TALLY_DISTRICTS;
import static org.scrutineer.system.ivxv.files.IvxvCheck.TALLY_ELECTION;
import static org.scrutineer.system.ivxv.files.IvxvCheck.TALLY_LIFTED;
import static org.scrutineer.system.ivxv.files.IvxvCheck.TALLY_OTHER_RUN;
import static org.scrutineer.system.ivxv.files.IvxvCheck.TALLY_PLAIN;
import static org.scrutineer.system.ivxv.files.IvxvCheck.TALLY_SIGNATURE;
import static org.scrutineer.system.ivxv.files.IvxvCheck.TALLY_STATIONS;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.model.Message;
import org.scrutineer.model.Result;
import org.scrutineer.model.Stage;
import org.scrutineer.system.ivxv.decryption.Counts;
import org.scrutineer.system.ivxv.decryption.Plaintexts;
import org.scrutineer.system.ivxv.decryption.Recount;
import org.scrutineer.system.ivxv.files.BallotMultiset;
import org.scrutineer.system.ivxv.files.Box;
import org.scrutineer.system.ivxv.files.Cell;
import org.scrutineer.system.ivxv.files.Choices;
import org.scrutineer.system.ivxv.files.Companions;
import org.scrutineer.system.ivxv.files.Districts;
import org.scrutineer.system.ivxv.files.Inventory;
import org.scrutineer.system.ivxv.files.Need;
import org.scrutineer.system.ivxv.files.ResultSigner;
import org.scrutineer.system.ivxv.files.Role;
import org.scrutineer.system.ivxv.setup.FileBinding;
import org.scrutineer.system.ivxv.setup.VerifiedSetup;

/** Compares every published result with the recount, and checks its signature. */
public final class TallyStage {
    private final Audit audit;
    private final VerifiedSetup setup;
    private final Inventory inventory;
    private final Need.Listener needs;
    private final FileBinding binding;
    private final Map<Check, Long> compared = new HashMap<>();

    public TallyStage(Audit audit, VerifiedSetup setup, Need.Listener needs) {
        this.audit = audit;
        this.setup = setup;
        this.inventory = setup.files().inventory();
        this.needs = needs;
        this.binding = setup.binding(audit, TALLY_ELECTION, TALLY_CHECKSUM);
    }

    /** Checks a file that the tally rests on for its election and its checksum. */
    public FileBinding binding() {
        return binding;
    }

    /** Without plaintexts, only the signatures and the form of the results are checked. */
    public void verify(Optional<Plaintexts> plaintexts) {
        audit.begin(Stage.TALLY, 0, 0);
        compareResults(plaintexts);
        binding.finish();
    }

    private void compareResults(Optional<Plaintexts> plaintexts) {
        // One file at a time, so that a thousand copies take the memory of one.
        Map<String, Counts> published = new HashMap<>();
        Map<String, List<EvidenceFile>> tallies = new TreeMap<>();
        for (Role role : List.of(Role.TALLY, Role.PLAIN)) {
            for (EvidenceFile file : inventory.files(role)) {
                audit.attempt(Stage.TALLY, () -> {
                    ResultFile result = ResultFile.read(file, role);
                    binding.check(file, result.election());
                    audit.attempt(Stage.TALLY, () -> verifySignature(file));
                    plaintexts.map(Plaintexts::recount).ifPresent(recount -> {
                        String question = result.question(questions(recount));
                        compare(result, recount.of(question));
                        audit.attempt(Stage.TALLY, () -> requireKnownKeys(result));
                        if (role == Role.TALLY) {
                            tallies.computeIfAbsent(question, first -> new ArrayList<>())
                                    .add(file);
                            if (recount.questions().contains(question)) {
                                published.putIfAbsent(question, result.counts());
                            }
                        }
                    });
                });
            }
        }
        finish(TALLY_SIGNATURE);
        if (plaintexts.isEmpty()) {
            return;
        }
        tallies.forEach((question, files) -> ResultFile.nameSubject(audit.facts(), question, files));

        Recount recount = plaintexts.get().recount();
        for (String question : recount.questions()) {
            Optional<Counts> tally = Optional.ofNullable(published.get(question));
            if (tally.isEmpty() && inventory.has(Role.TALLY)) {
                needs.lacks(Need.TALLY, Message.of("ivxv.missing.question", question));
            }
            listResults(question, recount.of(question), tally);
        }
        recount.flow().ifPresent(audit.facts()::flow);
        if (recount.questions().isEmpty()) {
            audit.doubt(Stage.TALLY, Place.NOWHERE, Message.of("ivxv.record.none"));
        }
        for (Box list : plaintexts.get().otherRuns()) {
            binding.check(list);
            verifyOtherRun(list, recount);
        }
        if (setup.proofs().checker().isPresent()) {
            recount.invalid()
                    .forEach((cell, count) -> audit.showing(sheet -> sheet.compare(
                                    Message.of("explain.what.votes-in", Choices.INVALID, cell.describe()),
                                    Focus.from(count, "explain.from.recount"),
                                    Focus.due(0)))
                            .fail(
                                    TALLY_LIFTED,
                                    Place.of(setup.files()
                                            .proofParameters()
                                            .copies()
                                            .getFirst()),
                                    Message.of("ivxv.tally.lifted-invalid", count, cell.describe())));
            count(TALLY_LIFTED, recount.questions().size());
        }
        List.of(TALLY_STATIONS, TALLY_DISTRICTS, TALLY_PLAIN, TALLY_OTHER_RUN, TALLY_LIFTED)
                .forEach(this::finish);
    }

    /**
     * An entry that counts nothing equals the recount whatever its key, which could be any text or look like a real id. So a key
     * is a number, or is in the lists. One that has votes is the comparison's to judge.
     */
    private void requireKnownKeys(ResultFile result) {
        Set<String> unknown = new TreeSet<>(result.words());
        unknown.remove(Choices.INVALID);
        unknown.remove(Districts.ABROAD);
        setup.districts()
                .ifPresent(list -> list.stations().forEach((district, stations) -> {
                    unknown.remove(district);
                    stations.forEach(unknown::remove);
                }));
        setup.choices()
                .ifPresent(list -> list.byDistrict().forEach((district, choices) -> {
                    unknown.remove(district);
                    choices.forEach(choice -> unknown.remove(choice.id()));
                }));
        Stream.of(result.counts().byStation(), result.counts().byDistrict())
                .flatMap(view -> view.entrySet().stream())
                .filter(entry -> entry.getValue().signum() != 0)
                .map(Map.Entry::getKey)
                .forEach(key ->
                        List.of(key.district(), key.station(), key.choice()).forEach(unknown::remove));
        unknown.stream().findFirst().ifPresent(key -> {
            throw result.file().unreadable(Message.of("ivxv.tally.unknown-key", key));
        });
    }

    /** The questions that have ballots, and those of the configuration that nobody answered. */
    private Set<String> questions(Recount recount) {
        Set<String> questions = new TreeSet<>(recount.questions());
        setup.configuration().ifPresent(known -> questions.addAll(known.fullNames(setup.election())));
        return questions;
    }

    private void verifySignature(EvidenceFile file) {
        List<EvidenceFile> signatures = inventory.companions().of(file, Companions.SIGNATURE);
        if (inventory.companions().isAnsweredByCopy(file, Companions.SIGNATURE)) {
            return;
        }
        if (signatures.isEmpty() || setup.files().keys().signer().isEmpty()) {
            if (audit.pins().signers().expectsCertificate()) {
                audit.doubt(TALLY_SIGNATURE, Place.of(file), Message.of("ivxv.tally.unsigned-but-pinned"));
            } else {
                String key = signatures.isEmpty() ? "ivxv.tally.no-signature" : "ivxv.tally.no-certificate";
                audit.warn(Stage.TALLY, Place.of(file), Message.of(key));
                audit.assume(Stage.TALLY, Message.of("ivxv.assumed.unsigned"));
            }
            return;
        }
        ResultSigner signer = setup.files().keys().signer().get();
        for (EvidenceFile signature : signatures) {
            if (!signer.couldBeSignature(signature.size())) {
                throw signature.unreadable(Message.of("ivxv.tally.signature-size", signature.size()));
            }
            if (!signer.hasSigned(
                    file.content(), signature.content(signer.signatureForm()).head(Limits.SMALL_FILE_BYTES))) {
                Message reason = Message.of("ivxv.not-signed-by", signer.file().path());
                audit.showing(sheet -> signer.show(
                                sheet,
                                Focus.from(file.sha256(), "explain.from.bytes", file.path()),
                                Focus.in(signature, signature.smallContent())))
                        .fail(TALLY_SIGNATURE, Place.of(file), Message.of("evidence.resaved", reason));
            }
            count(TALLY_SIGNATURE, 1);
        }
    }

    private void compare(ResultFile result, Counts recount) {
        boolean plain = result.role() == Role.PLAIN;
        compare(plain ? TALLY_PLAIN : TALLY_STATIONS, result, recount, Counts::byStation);
        compare(plain ? TALLY_PLAIN : TALLY_DISTRICTS, result, recount, Counts::byDistrict);
    }

    private void compare(
            Check check, ResultFile result, Counts recount, Function<Counts, SortedMap<Counts.Key, BigInteger>> view) {
        if (audit.focus().isOn(check)) {
            show(check, result.file(), view.apply(recount), view.apply(result.counts()));
        }
        for (Counts.Difference difference : Counts.differences(view.apply(recount), view.apply(result.counts()))) {
            Counts.Key key = difference.key();
            BigInteger gap = difference.own().subtract(difference.other()).abs();
            audit.fail(
                    check,
                    Place.of(result.file()),
                    Message.of("ivxv.tally.differs", where(key), key.choice(), difference.other(), difference.own()),
                    gap.min(BigInteger.valueOf(Long.MAX_VALUE)).longValue());
        }
        count(
                check,
                Counts.keys(view.apply(recount), view.apply(result.counts())).size());
    }

    private void show(
            Check check,
            EvidenceFile file,
            SortedMap<Counts.Key, BigInteger> own,
            SortedMap<Counts.Key, BigInteger> published) {
        for (Counts.Key key : Counts.keys(own, published)) {
            audit.focus()
                    .compare(
                            check,
                            Place.of(file),
                            Message.of("explain.what.votes-in", key.choice(), where(key)),
                            Focus.in(file.path(), published.getOrDefault(key, ZERO)),
                            Focus.from(own.getOrDefault(key, ZERO), "explain.from.recount"));
        }
    }

    private static Message where(Counts.Key key) {
        return key.station().isEmpty()
                ? Message.of("ivxv.tally.district", key.district())
                : Message.of("ivxv.tally.station", key.district(), key.station());
    }

    /** A run without proofs decrypted the anonymised box, and must have found the same number of invalid ballots. */
    private void verifyOtherRun(Box list, Recount recount) {
        audit.showing(sheet -> sheet.compare(
                        "explain.what.entries",
                        written(list.cells()),
                        Message.of("explain.from.file", list.file().path()),
                        written(recount.invalid()),
                        Message.of("explain.from.recount")))
                .require(
                        list.cells().equals(recount.invalid()),
                        TALLY_OTHER_RUN,
                        Place.of(list.file()),
                        Message.of("ivxv.tally.other-run"));
        setup.boxes().anonymised().used().box().ifPresent(box -> {
            BallotMultiset pool = new BallotMultiset(box);
            for (int i = 0; i < list.size(); i++) {
                Message reason =
                        Message.of("ivxv.account.not-in-box", box.file().path());
                int index = i;
                audit.showing(sheet -> list.showUnmatched(
                                sheet,
                                index,
                                Focus.from(
                                        "–",
                                        "explain.from.no-counterpart",
                                        box.file().path())))
                        .require(pool.take(list.ballots().get(i)), TALLY_OTHER_RUN, Place.of(list.file(), i), reason);
            }
        });
        count(TALLY_OTHER_RUN, 1);
    }

    private static List<String> written(Map<Cell, Long> counts) {
        return counts.entrySet().stream()
                .map(count -> count.getKey().written() + ": " + count.getValue())
                .toList();
    }

    private void listResults(String question, Counts recount, Optional<Counts> published) {
        Map<String, String> names = new HashMap<>();
        setup.choices().map(Choices::byDistrict).orElse(Map.of()).forEach((district, choices) -> {
            recount.addInDistrict(district, Choices.INVALID, ZERO);
            for (Choices.Choice choice : choices) {
                recount.addInDistrict(district, choice.id(), ZERO);
                names.put(choice.id(), choice.name());
            }
        });
        for (Counts.Key key :
                Counts.keys(recount.byDistrict(), published.orElse(recount).byDistrict())) {
            OptionalLong figure = published.stream()
                    .map(tally -> tally.byDistrict().getOrDefault(key, ZERO))
                    .filter(count -> count.bitLength() < Long.SIZE)
                    .mapToLong(BigInteger::longValue)
                    .findFirst();
            long count = recount.byDistrict().getOrDefault(key, ZERO).longValue();
            String name = names.getOrDefault(key.choice(), "");
            audit.facts().result(new Result(question, key.district(), key.choice(), name, count, figure));
        }
    }

    private void count(Check check, long count) {
        compared.merge(check, count, Long::sum);
    }

    private void finish(Check check) {
        audit.completeOrSkip(check, compared.getOrDefault(check, 0L));
    }
}
