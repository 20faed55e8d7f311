package org.scrutineer.math.fast;

import java.math.BigInteger;
import java.util.Optional;
import java.util.function.LongFunction;
import org.bouncycastle.math.ec.ECPoint;
import org.scrutineer.math.Curve;
import org.scrutineer.math.Edwards25519;
import org.scrutineer.math.Edwards25519.Projective;
import org.scrutineer.math.Group;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.parallel.Workers;

/** Which kernel multiplies in which group. */
@SuppressWarnings("unchecked") // Each kind of group fixes the type of its elements.
final class Kernels {
    private Kernels() {}

    /** The kernel for a piece of work of about so many multiplications. */
    static <E> LongFunction<Kernel<E, ?>> byWork(Group<E> group, VectorChoice vector, Workers workers) {
        Kernel<E, ?> usual = quickest(group);
        return multiplications -> vector.kernel(group, multiplications, workers).orElse(usual);
    }

    /** The quickest kernel that needs neither warm-up nor trial. */
    static <E> Kernel<E, ?> quickest(Group<E> group) {
        Kernel<?, ?> kernel = switch ((Group<?>) group) {
            case ModularGroup modular -> modulo(modular.modulus());
            case Curve curve -> new AffineKernel<>(curve, quickestField(curve));
            case Edwards25519 edwards -> new EdwardsKernel();
        };
        return (Kernel<E, ?>) kernel;
    }

    /** A kernel made of library arithmetic alone, to confirm what the quickest one finds. */
    static <E> Kernel<E, ?> reference(Group<E> group) {
        Kernel<?, ?> kernel = switch ((Group<?>) group) {
            case ModularGroup modular -> new BarrettKernel(modular.modulus());
            case Curve curve -> Kernel.of(curve::toLibrary, Curve::fromLibrary, ECPoint::add);
            case Edwards25519 edwards ->
                Kernel.<Edwards25519.Affine, Projective>of(Projective::new, Projective::affine, Projective::plus);
        };
        return (Kernel<E, ?>) kernel;
    }

    /** The quickest kernel that needs no trial, for any odd modulus. */
    static Kernel<BigInteger, ?> modulo(BigInteger modulus) {
        return MontgomeryKernel.isAvailable() ? new MontgomeryKernel(modulus) : new BarrettKernel(modulus);
    }

    private static Field<?> quickestField(Curve curve) {
        BigInteger prime = curve.fieldPrime();
        Optional<SparseField> sparse = SparseField.of(prime);
        if (sparse.isPresent()) {
            return sparse.get();
        }
        return MontgomeryKernel.isAvailable() && prime.bitLength() > Curve.SMALL_FIELD_BITS
                ? new MontgomeryField(prime)
                : new Field.Library(curve.library());
    }
}
