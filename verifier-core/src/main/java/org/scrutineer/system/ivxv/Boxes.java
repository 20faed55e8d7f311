package org.scrutineer.system.ivxv;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Message;
import org.scrutineer.parallel.Workers;

/** The box before the mix and the box after it. Each may be there twice: by itself, and inside the proof of the mix. */
record Boxes(Pair anonymised, Pair shuffled) {
    /** With no box of its own, a package relies on the copy in the proof. */
    record Pair(Optional<Box> own, Optional<Box> inProof) {
        Optional<Box> used() {
            return own.or(() -> inProof);
        }

        Stream<Box> all() {
            return Stream.concat(own.stream(), inProof.stream());
        }
    }

    static boolean isNamedShuffled(EvidenceFile file) {
        return file.name().toLowerCase(Locale.ROOT).contains("shuffled");
    }

    private static boolean isInProof(EvidenceFile file) {
        return file.name().matches("(?i)(Shuffled)?BallotBox\\.json");
    }

    static Boxes read(List<EvidenceFile> files, Workers workers) {
        List<Box> boxes = workers.map(files.size(), i -> Box.read(files.get(i)));
        Optional<Box> shuffledInProof = one(boxes, box -> isInProof(box.file()) && isNamedShuffled(box.file()));
        // A renamed box is still known by its content, if the proof has a copy of it.
        Predicate<Box> shuffled = box -> isNamedShuffled(box.file())
                || (!isInProof(box.file())
                        && !box.file().name().contains("bb-4")
                        && shuffledInProof.filter(box::saysSameAs).isPresent());
        return new Boxes(
                new Pair(
                        one(boxes, box -> !isInProof(box.file()) && !shuffled.test(box)),
                        one(boxes, box -> isInProof(box.file()) && !shuffled.test(box))),
                new Pair(one(boxes, box -> !isInProof(box.file()) && shuffled.test(box)), shuffledInProof));
    }

    private static Optional<Box> one(List<Box> boxes, Predicate<Box> wanted) {
        return boxes.stream().filter(wanted).reduce((first, other) -> {
            if (!first.saysSameAs(other)) {
                throw other.file()
                        .unreadable(Message.of(
                                "ivxv.boxes-conflict",
                                other.file().path(),
                                first.file().path()));
            }
            return first;
        });
    }

    /** The box that the decryption with proofs must be of. */
    Optional<Box> decrypted() {
        return shuffled.used().or(anonymised::used);
    }

    Stream<Box> all() {
        return Stream.concat(anonymised.all(), shuffled.all());
    }
}
