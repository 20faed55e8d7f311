package org.scrutineer;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.scrutineer.audit.Election;
import org.scrutineer.audit.Recognised;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Evidence;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.evidence.Limits;
import org.scrutineer.model.Message;
import org.scrutineer.system.ballots.BallotProofs;
import org.scrutineer.system.belenios.Belenios;
import org.scrutineer.system.belenios.SingleBallot;
import org.scrutineer.system.ivxv.Ivxv;
import org.scrutineer.system.ivxv.container.ContainedProofs;
import org.scrutineer.system.ivxv.container.ReceivedVote;
import org.scrutineer.system.ivxv.container.SingleContainer;

/**
 * Opens the files of a {@link BallotFile}, and tells which kind of ballot they are.
 *
 * @param content the ballot, unless it is among the files
 * @param files by the names of their options
 * @param context the voter, the list and the question, as far as they are given
 */
record BallotSource(Optional<Bytes> content, Map<String, Path> files, Map<String, String> context) {
    private static final String BALLOT = "ballot";

    Recognised open() {
        EvidenceFile ballot = content.map(bytes -> Evidence.file(bytes, BALLOT))
                .or(() -> find(BALLOT))
                .orElseThrow();
        if (files.containsKey("archive")) {
            return belenios(ballot);
        }
        if (files.containsKey("proof")) {
            return proof(ballot);
        }
        if (SingleContainer.looksLikeOne(ballot)) {
            return container();
        }
        if (SingleBallot.looksLikeOne(ballot)) {
            throw ballot.unreadable(Message.of("belenios.single.needs-archive"));
        }
        Optional<ReceivedVote> vote = ballot.headText(Limits.HEAD_BYTES).strip().startsWith("{")
                ? ReceivedVote.read(ballot.path(), ballot.content())
                : Optional.empty();
        return vote.map(this::response).orElseGet(() -> proof(ballot));
    }

    private Recognised belenios(EvidenceFile ballot) {
        Stream.concat(files.keySet().stream(), context.keySet().stream())
                .filter(name -> !name.equals(BALLOT) && !name.equals("archive"))
                .min(Comparator.naturalOrder())
                .ifPresent(name -> {
                    throw ballot.unreadable(Message.of("belenios.single.options", name));
                });
        return new Recognised(new Belenios().id(), new SingleBallot(ballot, required("archive", ballot)));
    }

    private Recognised proof(EvidenceFile ballot) {
        // A record names its own voter, list and question, so any that are given must be meant for a ciphertext.
        Optional<EvidenceFile> proof = context.isEmpty() ? find("proof") : Optional.of(required("proof", ballot));
        Election election =
                BallotProofs.single(ballot, proof, context, required("key", ballot), required("parameters", ballot));
        return new Recognised(new BallotProofs().id(), election);
    }

    /** A vote's name tells who cast it and when, so the report calls these files by their role. */
    private Recognised container() {
        Path path = files.get(BALLOT);
        if (path == null) {
            return signed(Evidence.file(content.orElseThrow(), "container"), List.of(), Optional.empty());
        }
        String stem = path.getFileName().toString().replaceFirst("\\.[^.]*$", "");
        List<EvidenceFile> beside = Stream.of("tspreg", "ocsp")
                .filter(type -> Files.exists(path.resolveSibling(stem + "." + type)))
                .map(type -> Evidence.file(path.resolveSibling(stem + "." + type), type))
                .toList();
        return signed(Evidence.file(path, "container"), beside.size() == 2 ? beside : List.of(), Optional.empty());
    }

    private Recognised response(ReceivedVote vote) {
        List<EvidenceFile> timeEvidence = Stream.of(
                        vote.timestamp().map(bytes -> Evidence.file(bytes, "tspreg")),
                        vote.status().map(bytes -> Evidence.file(bytes, "ocsp")))
                .flatMap(Optional::stream)
                .toList();
        EvidenceFile container = Evidence.file(vote.container(), "container");
        if (timeEvidence.size() == 1) {
            throw container.unreadable(Message.of("export.vote.unqualified"));
        }
        return signed(container, timeEvidence, Optional.of(vote));
    }

    private Recognised signed(EvidenceFile file, List<EvidenceFile> timeEvidence, Optional<ReceivedVote> response) {
        if (context.containsKey("question")) {
            throw file.unreadable(Message.of("export.single.options"));
        }
        Optional<String> voter = agreed("voter", response.flatMap(ReceivedVote::voter), file);
        if (voter.filter(String::isEmpty).isPresent()) {
            throw file.unreadable(Message.of("ballot-proofs.no-voter"));
        }
        Optional<String> list = agreed("list", response.flatMap(ReceivedVote::list), file);
        Optional<ContainedProofs> proofs =
                list.isPresent() || files.containsKey("key") || files.containsKey("parameters")
                        ? Optional.of(new ContainedProofs(required("key", file), required("parameters", file), list))
                        : Optional.empty();
        return new Recognised(
                new Ivxv().id(),
                new SingleContainer(
                        Optional.ofNullable(files.get(BALLOT)).stream().toList(),
                        file,
                        timeEvidence,
                        response.isPresent() || !timeEvidence.isEmpty(),
                        voter,
                        proofs));
    }

    private Optional<String> agreed(String name, Optional<String> own, EvidenceFile file) {
        Optional<String> given = Optional.ofNullable(context.get(name));
        if (given.isPresent() && own.isPresent() && !given.equals(own)) {
            throw file.unreadable(Message.of("export.response.differs", name));
        }
        return given.or(() -> own);
    }

    private EvidenceFile required(String name, EvidenceFile ballot) {
        return find(name).orElseThrow(() -> ballot.unreadable(Message.of("ballot-proofs.no-context", name)));
    }

    private Optional<EvidenceFile> find(String name) {
        return Optional.ofNullable(files.get(name)).map(Evidence::file);
    }
}
