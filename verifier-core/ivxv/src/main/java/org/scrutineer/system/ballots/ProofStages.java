package org.scrutineer.system.ballots;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.encoding.DerReader;
import org.scrutineer.encoding.MalformedException;
import org.scrutineer.encoding.Pem;
import org.scrutineer.evidence.EvidenceFile;
import org.scrutineer.model.Fingerprint;
import org.scrutineer.model.Message;

/** Runs the checks of ballot proofs inside an audit, for any system that has such proofs. */
public final class ProofStages {
    private final Audit audit;
    private long undecoded;

    /** Declares the checks. */
    public ProofStages(Audit audit) {
        this.audit = audit;
        audit.declare(BallotCheck.ofSetup());
        audit.declare(BallotCheck.ofBallots());
    }

    /** The content of a PEM block, or one whole DER value. Whether it is a key is for the setup to say. */
    public static byte[] keyDer(EvidenceFile file) {
        try {
            byte[] content = file.smallContent();
            byte[] der = Pem.der(content);
            if (Arrays.equals(der, content)) {
                DerReader.sequence(der);
            }
            return der;
        } catch (MalformedException e) {
            throw file.unreadable(Message.of("ballot-proofs.key-garbled", e.what()));
        }
    }

    public static ParameterFile parameters(EvidenceFile file) {
        return ParameterFile.read(file.path(), file.content());
    }

    /** Gives the parameter file its role, and shows its fingerprint. */
    public void show(EvidenceFile parameters) {
        Message role = Message.of("ballot-proofs.role.parameters");
        audit.facts().role(parameters, role);
        audit.facts()
                .fingerprint(
                        new Fingerprint("parameters", role, parameters.sha256().hex(), false));
    }

    /** The setup, if it passes its checks. */
    public Optional<Setup<?>> verifySetup(
            EvidenceFile parameterFile, ParameterFile parameters, EvidenceFile keyFile, byte[] key) {
        Optional<Setup<?>> setup = Setup.of(parameters, key, fault -> {
            boolean ofKey = fault.check().compareTo(BallotCheck.SETUP_KEY_FORM) >= 0;
            Place place = Place.of(ofKey ? keyFile : parameterFile);
            audit.showing(sheet -> {
                        if (ofKey) {
                            sheet.read("explain.what.key", Focus.in(place, key));
                        }
                        show(sheet, parameterFile, parameters);
                    })
                    .fail(fault.check(), place, fault.reason());
        });
        setup.ifPresent(sound -> BallotCheck.ofSetup()
                .forEach(check -> audit.completeOrSkip(
                        check,
                        switch (check) {
                            case SETUP_LIST_RANGE, SETUP_LIST_MAP ->
                                parameters.lists().size();
                            case SETUP_KEY_LIFTED -> sound.suite().isCrossGroup() ? 0 : 1;
                            default -> 1;
                        })));
        return setup;
    }

    private static void show(Worksheet sheet, EvidenceFile file, ParameterFile parameters) {
        sheet.read("explain.what.election", Focus.in(file, parameters.election()))
                .read("explain.what.questions", Focus.in(file, parameters.questions()))
                .read(
                        Message.of(
                                "explain.what.field",
                                "mode, encoding, encryptionGroup, proofGroup, valueBits, challengeBits, abortBits"),
                        Focus.in(
                                file,
                                List.of(
                                        parameters.mode(),
                                        parameters.encoding(),
                                        parameters.encryptionGroup(),
                                        parameters.proofGroup(),
                                        parameters.valueBits(),
                                        parameters.challengeBits(),
                                        parameters.abortBits())))
                .read(
                        Message.of("explain.what.field", "lists"),
                        Focus.in(
                                file,
                                parameters.lists().entrySet().stream()
                                        .map(list -> list.getKey() + ": "
                                                + list.getValue().min() + " … "
                                                + list.getValue().max() + " ("
                                                + list.getValue().choices().size() + ")")
                                        .toList()));
    }

    /** Fails the checks that one ballot fails. */
    public void fail(Place place, List<Fault> faults) {
        if (faults.stream().anyMatch(fault -> fault.check().isBeforeEquations())) {
            undecoded++;
        }
        faults.forEach(fault -> audit.fail(fault.check(), place, fault.reason()));
    }

    /** So many ballots have been through the checks of their encoding, each up to its first fault of form. */
    public void complete(Setup<?> setup, long ballots) {
        if (undecoded > 0 && undecoded == ballots) {
            return;
        }
        for (BallotCheck check : BallotCheck.ofBallots()) {
            boolean applies = switch (check) {
                case BALLOT_S1, BALLOT_S2, BALLOT_S3, BALLOT_S4 -> !setup.isCompact();
                case BALLOT_CHALLENGE -> setup.isCompact();
                default -> true;
            };
            audit.completeOrSkip(check, !applies ? 0 : check.isBeforeEquations() ? ballots : ballots - undecoded);
        }
    }
}
