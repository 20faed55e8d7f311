package org.scrutineer.system.ivxv.ballotbox;

import static org.scrutineer.system.ivxv.files.ExportCheck.BALLOT_BOX_ELIGIBLE;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.evidence.Digest;
import org.scrutineer.model.Exhibit;
import org.scrutineer.model.Message;
import org.scrutineer.signed.Container;
import org.scrutineer.signed.Defect;
import org.scrutineer.signed.SignatureExhibit;
import org.scrutineer.signed.Timestamp;
import org.scrutineer.signed.Vote;
import org.scrutineer.signed.XmlSignature;
import org.scrutineer.signed.XmlTools;
import org.scrutineer.system.ivxv.files.Configuration;
import org.scrutineer.system.ivxv.files.ExportCheck;
import org.scrutineer.system.ivxv.files.SignatureKeys;
import org.scrutineer.system.ivxv.setup.Authorities;
import org.scrutineer.system.ivxv.setup.SignatureSheet;
import org.scrutineer.system.ivxv.setup.VerifiedSetup;
import org.scrutineer.system.ivxv.setup.VoterLists;

/** Writes down what one record of the export was judged by, under one rule. A run keeps no record's files, so it reads them again. */
record RecordExplainer(VerifiedSetup setup, JudgedRecords judged) {
    /** Offers each record that breaks the rule in focus, or that is known to keep every rule. */
    void offerAll(Focus focus) {
        ExportCheck.ofRecords().stream().filter(focus::isOn).forEach(rule -> {
            for (CastRecord record : setup.workers().each(judged.all())) {
                List<CastRecord.Flaw> flaws = record.flaws().stream()
                        .filter(flaw -> flaw.check() == rule
                                && flaw.ground() != CastRecord.Ground.ABSENT_FILE
                                && (flaw.ground() == CastRecord.Ground.EVIDENCE
                                        || !judged.unapplied().contains(rule)))
                        .toList();
                boolean holds = record.isGood()
                        && !judged.unapplied().contains(rule)
                        && (rule != BALLOT_BOX_ELIGIBLE || record.eligibility().isCertain());
                if (holds || !flaws.isEmpty()) {
                    focus.offer(rule, judged.place(record), holds, sheet -> {
                        flaws.forEach(flaw -> sheet.note(Message.of("export.explain.breaks", flaw.reason())));
                        write(sheet.label("").judged(holds), rule, record);
                    });
                }
            }
        });
    }

    void write(Worksheet sheet, Check rule, CastRecord record) {
        Export export = new Export(judged.export());
        Export.Files files = export.records().stream()
                .filter(one -> one.ordinal == record.ordinal())
                .findFirst()
                .orElseThrow();
        Map<Export.Type, byte[]> parts = new TreeMap<>();
        Stream.of(Export.Type.values())
                .forEach(type -> export.read(files, type).ifPresent(bytes -> parts.put(type, bytes)));
        sheet.read("explain.what.record", of(record, record.ordinal()));
        try {
            switch ((ExportCheck) rule) {
                case BALLOT_BOX_WHOLE ->
                    sheet.compare(
                            "explain.what.files", of(record, parts.keySet()), Focus.due(List.of(Export.Type.values())));
                case BALLOT_BOX_ELIGIBLE -> eligibility(sheet, record);
                case BALLOT_BOX_PERIOD ->
                    sheet.read(
                                    "explain.what.period",
                                    Focus.from(
                                            Stream.concat(
                                                            setup.start().stream(),
                                                            setup.configuration().map(Configuration::stop).stream())
                                                    .toList(),
                                            "explain.from.configuration"))
                            .personal(own ->
                                    own.read("explain.what.time", Focus.from(record.time(), "explain.from.timestamp")));
                case BALLOT_BOX_REGISTERED ->
                    registration(
                            sheet,
                            Timestamp.parse(part(parts, Export.Type.TSPREG)).stamped());
                case BALLOT_BOX_REPLAY -> repetition(sheet, record);
                default -> container(sheet, (ExportCheck) rule, record, parts);
            }
        } catch (Defect e) {
            sheet.note(Message.of("explain.unread", e.reason()));
        }
    }

    private void container(Worksheet sheet, ExportCheck rule, CastRecord record, Map<Export.Type, byte[]> parts)
            throws Defect {
        XmlTools xml = setup.files().inputs().xml();
        Container container = Vote.read(part(parts, Export.Type.BDOC), xml).container();
        XmlSignature signature = registered(container, part(parts, Export.Type.TSPREG));
        SignatureExhibit exhibit = exhibit(sheet);
        Optional<Instant> time = Optional.ofNullable(record.stamp().time());
        switch (rule) {
            // The signed hashes are those of the ciphertexts, by which a ballot is known.
            case BALLOT_BOX_SIGNATURE -> sheet.personal(own -> exhibit(own).signature(signature, container.files()));
            case BALLOT_BOX_CERTIFICATE -> exhibit.certificate(signature.signer(), time);
            case BALLOT_BOX_TIMESTAMP -> exhibit.timestamp(part(parts, Export.Type.TSPREG), signature.canonicalValue());
            case BALLOT_BOX_STATUS -> exhibit.status(part(parts, Export.Type.OCSP), signature.signer(), time);
            case BALLOT_BOX_SIGNER ->
                sheet.personal(own -> own.compare(
                        "explain.what.voter",
                        of(record, record.voter()),
                        Focus.from(signature.signer().personalCode().orElse("–"), "explain.from.certificate")));
            default ->
                sheet.read(
                                "explain.what.questions",
                                Focus.from(
                                        setup.configuration()
                                                .map(known -> known.fullNames(setup.election()))
                                                .orElse(List.of()),
                                        "explain.from.configuration"))
                        .personal(own -> own.read(
                                "explain.what.files",
                                of(record, container.files().keySet())));
        }
    }

    private SignatureExhibit exhibit(Worksheet sheet) {
        return new SignatureExhibit(
                new SignatureSheet(sheet),
                setup.files().inputs().xml(),
                setup.containers().authorities().map(Authorities::root));
    }

    /** Of several signatures, the one that was registered is the vote. */
    private static XmlSignature registered(Container container, byte[] token) {
        XmlSignature first = container.signatures().getFirst();
        try {
            Timestamp timestamp = Timestamp.parse(token);
            return container.signatures().stream()
                    .filter(one -> timestamp.isOf(one.canonicalValue()))
                    .findFirst()
                    .orElse(first);
        } catch (Defect e) {
            return first;
        }
    }

    private void eligibility(Worksheet sheet, CastRecord record) {
        List<Integer> numbers = setup.voterLists().stream()
                .flatMap(lists -> lists.lists().stream())
                .map(VoterLists.Changes::number)
                .toList();
        sheet.read(
                        "explain.what.voter-list",
                        of(record, record.eligibility().version()),
                        Focus.from(numbers, "explain.from.package"))
                .personal(own -> {
                    own.read("explain.what.voter", of(record, record.voter()));
                    setup.voterLists().stream()
                            .flatMap(lists -> lists.lists().stream())
                            .flatMap(list -> list.file().stream())
                            .forEach(list -> VoterLists.scan(list, row -> {
                                if (row.get(1).equals(record.voter())) {
                                    own.read("explain.what.entries", Focus.in(list, row));
                                }
                            }));
                });
    }

    private void registration(Worksheet sheet, Timestamp.Stamped stamped) {
        sheet.read("explain.what.imprint", Focus.from(stamped.imprint(), "explain.from.timestamp"))
                .read("explain.what.nonce", Focus.from(stamped.nonce().orElse(new byte[0]), "explain.from.timestamp"));
        setup.files()
                .exportFiles()
                .collectorKey()
                .ifPresent(key ->
                        sheet.read("explain.what.key", Focus.in(key, SignatureKeys.der(key, key.smallContent()))));
    }

    private void repetition(Worksheet sheet, CastRecord record) {
        List<CastRecord> byTime = CastRecord.byTime(judged.all(), setup.workers());
        repetition(
                sheet,
                "explain.what.statement",
                record,
                byTime,
                one -> Optional.ofNullable(one.signed()).map(CastRecord.Signed::statement));
        repetition(
                sheet,
                "explain.what.imprint",
                record,
                byTime,
                one -> Optional.ofNullable(one.stamp().claimed()));
    }

    /** Shows the record's value beside that of the earliest other record that has it. */
    private static void repetition(
            Worksheet sheet,
            String what,
            CastRecord record,
            List<CastRecord> byTime,
            Function<CastRecord, Optional<Digest>> value) {
        value.apply(record)
                .ifPresent(own -> sheet.read(
                        what,
                        Stream.concat(
                                        Stream.of(record),
                                        byTime.stream()
                                                .filter(other -> other.ordinal() != record.ordinal()
                                                        && value.apply(other).equals(Optional.of(own)))
                                                .limit(1))
                                .map(one -> of(one, own))
                                .toArray(Exhibit.Side[]::new)));
    }

    private static byte[] part(Map<Export.Type, byte[]> parts, Export.Type type) {
        return parts.getOrDefault(type, new byte[0]);
    }

    static Exhibit.Side of(CastRecord record, Object value) {
        return Focus.from(value, "explain.from.record", record.ordinal());
    }
}
