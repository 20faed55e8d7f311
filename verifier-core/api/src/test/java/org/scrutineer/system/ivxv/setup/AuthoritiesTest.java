package org.scrutineer.system.ivxv.setup;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.scrutineer.evidence.Digest;
import org.scrutineer.signed.Anchor;
import org.scrutineer.signed.TrustRoot;
import org.scrutineer.signed.X509;
import org.scrutineer.testing.Sample;
import org.scrutineer.testing.Zips;

class AuthoritiesTest {
    @Test
    void theStatesCertificatesCountInTheirOwnUseAndItsRootsInNone() {
        Authorities authorities = new Authorities(testRoot(), Set.of(), false);
        Digest cards = Digest.parse("c45ae81ac8b5ed5d8065213fd3dc250c7b3277368a3e97bd8299effaf8b65e31")
                .orElseThrow();
        Digest root = Digest.parse("f164abe507407408292af1fa368842b7482dd0d346d79ee8ecb94467d57579a0")
                .orElseThrow();
        assertThat(authorities.accept(new Anchor(X509.Use.AUTHORITY, cards, "ESTEID2018")))
                .isTrue();
        assertThat(authorities.accept(new Anchor(X509.Use.TIMESTAMPS, cards, "ESTEID2018")))
                .isFalse();
        assertThat(authorities.accept(new Anchor(X509.Use.AUTHORITY, root, "ESTEID2018")))
                .isFalse();
    }

    private static TrustRoot testRoot() {
        return Sample.parsing(() -> TrustRoot.of(
                Zips.unpack(Sample.read(Sample.original("rejections").resolve("conf.bdoc")))));
    }
}
