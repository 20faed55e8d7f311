package org.scrutineer.system.ivxv.ballotbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_CONTENT;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_PERIOD;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_REGISTERED;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_SIGNER;
import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_WHOLE;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.scrutineer.audit.Check;
import org.scrutineer.evidence.Bytes;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Message;
import org.scrutineer.signed.Anchor;
import org.scrutineer.signed.Container;
import org.scrutineer.signed.Defect;
import org.scrutineer.signed.Ecdsa;
import org.scrutineer.signed.Qualification;
import org.scrutineer.signed.Timestamp;
import org.scrutineer.signed.Vote;
import org.scrutineer.signed.XmlSignature;
import org.scrutineer.signed.XmlTools;
import org.scrutineer.system.ivxv.files.CollectorNonce;
import org.scrutineer.system.ivxv.files.ExportCheck;
import org.scrutineer.system.ivxv.setup.VoterLists;

/** Applies to one record the rules that need no other record. Whatever a voter sent spoils only that record. Thread-safe. */
public final class RecordJudge {
    public static final String BALLOT = ".ballot";
    public static final String PROOF = ".proof";

    /** A session that was open when the service stopped may still be getting its timestamp. */
    private static final Duration GRACE = Duration.ofMinutes(1);

    private final BallotRules rules;
    private final Export export;
    private final XmlTools xml;

    /** Records rest on a few combinations of anchors and answer a few questions, and share one copy of each. */
    private final Map<List<Anchor>, List<Anchor>> sharedAnchors = new ConcurrentHashMap<>();

    private final Map<String, String> sharedQuestions = new ConcurrentHashMap<>();

    /** A record, and the data files of its container if the record may be good. */
    record Judged(CastRecord record, Map<String, Bytes> files) {}

    /** A timestamp, with the unit that signed it if there is a trust root. */
    private record Token(Timestamp timestamp, Optional<Anchor> unit) {}

    private interface Step<T> {
        T take() throws Defect;
    }

    RecordJudge(BallotRules rules, Export export, XmlTools xml) {
        this.rules = rules;
        this.export = export;
        this.xml = xml;
    }

    Judged judge(Export.Files files, Ecdsa.Decider decider) {
        return new Case(files, decider).judge();
    }

    /** The findings on one record, while they are gathered. */
    private final class Case {
        private final Export.Files files;
        private final Ecdsa.Decider decider;
        private final List<CastRecord.Flaw> flaws = new ArrayList<>();
        private final List<Message> doubts = new ArrayList<>();

        Case(Export.Files files, Ecdsa.Decider decider) {
            this.decider = decider;
            this.files = files;
        }

        Judged judge() {
            require(files.isWhole(), BALLOT_BOX_WHOLE, "export.flaw.not-whole");
            CastRecord.Eligibility eligibility = findVoter();
            Optional<byte[]> zip = export.read(files, Export.Type.BDOC);
            Optional<Container> container = attempt(() -> readContainer(zip.orElse(new byte[0])));
            Optional<Timestamp> timestamp = attempt(() -> Timestamp.parse(read(Export.Type.TSPREG)));
            Optional<Token> token = timestamp.flatMap(parsed -> attempt(() -> verify(parsed)));
            Optional<String> nonceFlaw = token.flatMap(valid -> rules.collector()
                    .flatMap(nonces -> nonces.flaw(valid.timestamp().stamped())));
            byte[] status = read(Export.Type.OCSP);

            CastRecord.Signed signed = null;
            CastRecord.Content content = CastRecord.Content.NONE;
            if (container.isPresent() && token.isPresent()) {
                signed = attempt(() -> verifySignature(container.get(), token.get(), status))
                        .orElse(null);
                if (signed != null) {
                    nonceFlaw.ifPresent(key -> flaws.add(CastRecord.Flaw.of(BALLOT_BOX_REGISTERED, key)));
                    require(signed.otherSigner() == null, BALLOT_BOX_SIGNER, "export.flaw.other-signer");
                    content = readVotes(container.get().files());
                    checkTime(token.get().timestamp().time());
                }
            }

            CastRecord record = new CastRecord(
                    new CastRecord.Origin(
                            files.voter,
                            files.id,
                            files.ordinal,
                            zip.map(Digest::of).orElse(null)),
                    new CastRecord.Stamp(
                            token.map(valid -> valid.timestamp().time()).orElse(null),
                            timestamp
                                    .flatMap(parsed -> CollectorNonce.imprint(parsed.stamped()))
                                    .orElse(null),
                            container
                                    .map(read -> Digest.of(
                                            read.signatures().getFirst().canonicalValue()))
                                    .orElse(null),
                            token.isPresent() && rules.collector().isPresent() && nonceFlaw.isEmpty(),
                            false),
                    signed,
                    eligibility,
                    content,
                    List.copyOf(flaws),
                    List.copyOf(doubts));
            return new Judged(
                    record,
                    record.mustBeRejected() ? Map.of() : container.orElseThrow().files());
        }

        private byte[] read(Export.Type type) {
            return export.read(files, type).orElse(new byte[0]);
        }

        private CastRecord.Eligibility findVoter() {
            String text = new String(read(Export.Type.VERSION), ISO_8859_1);
            int version = VoterLists.NUMBER.matcher(text).matches() ? Integer.parseInt(text) : -1;
            return rules.rolls()
                    .map(rolls -> rolls.eligibility(files.voter, version, flaws::add))
                    .orElse(new CastRecord.Eligibility(version, null, false));
        }

        private Container readContainer(byte[] zip) throws Defect {
            Vote vote = Vote.read(zip, xml);
            doubts.addAll(vote.doubts());
            if (zip.length > rules.largestContainer()) {
                doubts.add(Message.of("export.doubt.oversized"));
            }
            return vote.container();
        }

        private Token verify(Timestamp timestamp) throws Defect {
            return new Token(
                    timestamp,
                    rules.trustRoot().isPresent()
                            ? Optional.of(timestamp.verify(rules.trustRoot().get(), decider))
                            : Optional.empty());
        }

        /** Of several signatures, the one that was registered is the vote. */
        private CastRecord.Signed verifySignature(Container container, Token token, byte[] status) throws Defect {
            XmlSignature signature = container.signatures().stream()
                    .filter(candidate -> token.timestamp().isOf(candidate.canonicalValue()))
                    .findFirst()
                    .orElse(container.signatures().getFirst());
            signature.verify(container.files(), decider);
            List<Anchor> anchors = List.of();
            if (token.unit().isPresent()) {
                Qualification qualified = Qualification.verify(
                        signature,
                        token.timestamp(),
                        token.unit().get(),
                        status,
                        rules.trustRoot().orElseThrow(),
                        decider);
                doubts.addAll(qualified.doubts());
                anchors = sharedAnchors.computeIfAbsent(qualified.anchors(), first -> first);
            } else {
                Qualification.requireStamped(signature.canonicalValue(), token.timestamp());
            }
            Optional<String> signer = signature.signer().personalCode();
            return new CastRecord.Signed(
                    signature.statement(), anchors, signer.equals(Optional.of(files.voter)) ? null : signer.orElse(""));
        }

        private CastRecord.Content readVotes(Map<String, Bytes> data) {
            Map<String, Digest> votes = new HashMap<>();
            int proofs = 0;
            for (Map.Entry<String, Bytes> file : data.entrySet()) {
                question(file.getKey(), BALLOT).ifPresent(question -> votes.put(question, Digest.of(file.getValue())));
                proofs += question(file.getKey(), PROOF).isPresent() ? 1 : 0;
            }
            require(votes.size() + proofs == data.size(), BALLOT_BOX_CONTENT, "export.flaw.other-file");
            return new CastRecord.Content(Map.copyOf(votes), CastRecord.Form.UNKNOWN, proofs > 0, false);
        }

        /** The question that a file of this name is for. Where the questions are not known, any of this election will do. */
        private Optional<String> question(String name, String suffix) {
            return Optional.of(name)
                    .filter(any -> name.endsWith(suffix))
                    .map(any -> name.substring(0, name.length() - suffix.length()))
                    .filter(question -> rules.questions()
                            .map(all -> all.contains(question))
                            .orElse(question.startsWith(rules.election() + ".")))
                    .map(question -> sharedQuestions.computeIfAbsent(question, first -> first));
        }

        private void checkTime(Instant time) {
            rules.start()
                    .ifPresent(start -> require(!time.isBefore(start), BALLOT_BOX_PERIOD, "export.flaw.too-early"));
            rules.stop()
                    .ifPresent(stop ->
                            require(!time.isAfter(stop.plus(GRACE)), BALLOT_BOX_PERIOD, "export.flaw.too-late"));
        }

        private void require(boolean holds, Check check, String otherwise) {
            if (!holds) {
                flaws.add(CastRecord.Flaw.of(check, otherwise));
            }
        }

        private <T> Optional<T> attempt(Step<T> step) {
            try {
                return Optional.of(step.take());
            } catch (Defect e) {
                flaws.add(new CastRecord.Flaw(
                        ExportCheck.answeringFor(e),
                        e.reason(),
                        e.lacksAnchor() ? CastRecord.Ground.ABSENT_ANCHOR : CastRecord.Ground.EVIDENCE));
                return Optional.empty();
            }
        }
    }
}
