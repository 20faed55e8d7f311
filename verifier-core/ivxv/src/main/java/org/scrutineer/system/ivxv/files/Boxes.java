package org.scrutineer.system.ivxv.files;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.BallotIndex;
import org.scrutineer.audit.ReportFacts;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.UnreadableException;
import org.scrutineer.model.Message;
import org.scrutineer.parallel.Workers;

/** The box before the mix and the box after it. Each may be there twice: by itself, and inside the proof of the mix. */
public record Boxes(Pair anonymised, Pair shuffled) {
    /** The files that hold one box, and what keeps them from being relied on. */
    public record Slot(List<Box> copies, List<UnreadableException> damage) {
        public Optional<Box> box() {
            return damage.isEmpty() ? copies.stream().findFirst() : Optional.empty();
        }

        public boolean isEmpty() {
            return copies.isEmpty() && damage.isEmpty();
        }
    }

    public record Pair(Slot own, Slot inProof) {
        /** With no box of its own, a package relies on the copy in the proof. */
        public Slot used() {
            return own.isEmpty() ? inProof : own;
        }
    }

    private record Reading(EvidenceFile file, List<Box> box, List<UnreadableException> damage) {
        static Reading of(EvidenceFile file) {
            try {
                return new Reading(file, List.of(Box.read(file)), List.of());
            } catch (UnreadableException e) {
                return new Reading(file, List.of(), List.of(e));
            }
        }
    }

    static boolean isNamedShuffled(EvidenceFile file) {
        return file.name().toLowerCase(Locale.ROOT).contains("shuffled");
    }

    public static Boxes read(Inventory inventory, Workers workers) {
        List<EvidenceFile> files = inventory.files(Role.BOX);
        List<Reading> all = workers.map(files.size(), i -> Reading.of(files.get(i)));
        Predicate<Reading> inProof = reading -> inventory.isCopyInProof(reading.file());
        Predicate<Reading> named = reading -> isNamedShuffled(reading.file());
        Slot shuffledInProof = slot(all, inProof.and(named));
        // A renamed box is still known by its content, if the proof has a copy of it.
        Predicate<Reading> shuffled = named.or(reading -> !reading.file()
                        .name()
                        .matches("(?i).*bb-4.*|BallotBox\\.json")
                && reading.box().stream()
                        .anyMatch(box ->
                                shuffledInProof.box().filter(box::saysSameAs).isPresent()));
        return new Boxes(
                new Pair(slot(all, inProof.or(shuffled).negate()), slot(all, inProof.and(named.negate()))),
                new Pair(slot(all, inProof.negate().and(shuffled)), shuffledInProof));
    }

    private static Slot slot(List<Reading> all, Predicate<Reading> wanted) {
        List<Box> copies = new ArrayList<>();
        List<UnreadableException> damage = new ArrayList<>();
        all.stream().filter(wanted).forEach(reading -> {
            copies.addAll(reading.box());
            damage.addAll(reading.damage());
        });
        for (Box other : copies) {
            if (!other.saysSameAs(copies.getFirst())) {
                String first = copies.getFirst().file().path();
                damage.add(other.file()
                        .unreadable(
                                Message.of("ivxv.boxes-conflict", other.file().path(), first)));
            }
        }
        return new Slot(copies, damage);
    }

    /** The box that the decryption with proofs must be of. */
    public Slot decrypted() {
        return shuffled.used().isEmpty() ? anonymised.used() : shuffled.used();
    }

    /** Whether each box says the same as its copy in the proof, so that it does not matter which of them is used. */
    public boolean agreeWithTheProof() {
        return all().stream().allMatch(slot -> slot.damage().isEmpty())
                && Stream.of(anonymised, shuffled)
                        .allMatch(pair -> pair.own().box().stream()
                                .allMatch(own -> pair.inProof().box().stream().allMatch(own::saysSameAs)));
    }

    /** Gives the shuffled box its role also where only its content tells it. A later run compares files by their roles. */
    public void correctRoles(ReportFacts facts) {
        shuffled.own().copies().forEach(box -> facts.correctRole(box.file(), Message.of("ivxv.role.shuffled-box")));
    }

    public List<Slot> all() {
        return List.of(anonymised.own(), anonymised.inProof(), shuffled.own(), shuffled.inProof());
    }

    /**
     * Lets each ballot be found by its ciphertext, if the user asked for personal data: being here tells a coercer that
     * the vote was not replaced. What it decrypts to is always left out: without a mix, that is a voter's choice.
     */
    public void index(Audit audit) {
        if (!audit.showsPersonalData()) {
            return;
        }
        BallotIndex index = audit.facts().index();
        anonymised.used().box().ifPresent(box -> box.index(index, Message.of("ivxv.found.anonymised")));
        shuffled.used().box().ifPresent(box -> box.index(index, Message.of("ivxv.found.shuffled")));
    }
}
