package org.scrutineer.system.ivxv.setup;

import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Place;
import org.scrutineer.model.Message;
import org.scrutineer.signed.Anchor;
import org.scrutineer.signed.StateCertificates;
import org.scrutineer.signed.TrustRoot;

/**
 * Decides whose word it is that a person signed, and when. Whoever makes a trust root can list an authority of their own
 * and sign as anyone, so being listed is not enough: a certificate must be the state's, or one that the user confirms.
 */
public final class Authorities {
    private final TrustRoot root;
    private final Set<Anchor> confirmed;
    private final boolean testCertificates;

    public Authorities(TrustRoot root, Set<Anchor> confirmed, boolean testCertificates) {
        this.root = root;
        this.confirmed = confirmed;
        this.testCertificates = testCertificates;
    }

    public TrustRoot root() {
        return root;
    }

    public boolean accept(Anchor anchor) {
        return testCertificates || confirmed.contains(anchor) || StateCertificates.include(anchor);
    }

    /** Ends the check. Each of the anchors that is not accepted leaves it incomplete. */
    public void verify(Audit audit, Check check, Stream<Anchor> anchors) {
        verify(audit, check, anchors, Message.of("export.unknown.remedy"));
    }

    /** The same, with other advice on such an anchor. */
    public void verify(Audit audit, Check check, Stream<Anchor> anchors, Message remedy) {
        SortedSet<Anchor> used = anchors.collect(Collectors.toCollection(TreeSet::new));
        for (Anchor anchor : used) {
            if (!accept(anchor)) {
                Message use = Message.of("export.use." + anchor.use().name().toLowerCase(Locale.ROOT));
                audit.doubt(
                        check,
                        Place.NOWHERE,
                        Message.of(
                                "export.unknown." + check.stage().id(),
                                use,
                                anchor.holder(),
                                anchor.certificate().hex(),
                                remedy));
            } else if (!confirmed.contains(anchor) && StateCertificates.include(anchor)) {
                audit.assume(check.stage(), Message.of("export.assumed.state"));
            }
        }
        audit.completeOrSkip(check, used.size());
    }
}
