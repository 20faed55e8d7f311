package org.scrutineer.samples.ivxv.vote;

import org.scrutineer.samples.io.Output;
import org.scrutineer.samples.ivxv.pki.Official;
import org.scrutineer.samples.ivxv.pki.Pki;
import org.scrutineer.samples.ivxv.plan.Fault;
import org.scrutineer.samples.ivxv.plan.Plan;
import org.scrutineer.samples.ivxv.plan.Serials;

/** What every step of writing an election works with. */
public record Election<E>(Plan plan, Output output, Pki pki, Official official, Cipher<E> cipher, Serials serials) {
    public boolean has(Fault fault) {
        return plan.has(fault);
    }
}
