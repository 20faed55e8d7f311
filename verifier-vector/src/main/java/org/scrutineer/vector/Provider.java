package org.scrutineer.vector;

import java.math.BigInteger;
import java.util.Optional;
import org.scrutineer.math.Curve;
import org.scrutineer.math.Point;
import org.scrutineer.math.fast.Kernel;
import org.scrutineer.math.fast.VectorKernels;

/** Offers the kernel to core. It names no class of the Vector API, so it loads in a JVM that lacks that module. */
public final class Provider implements VectorKernels {
    /** Creates the provider; {@code ServiceLoader} calls this. */
    public Provider() {}

    @Override
    public boolean isAvailable() {
        return ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
    }

    @Override
    public Kernel<BigInteger, ?> modulo(BigInteger modulus) {
        return new VectorKernel(modulus);
    }

    @Override
    public Optional<Kernel<Point, ?>> on(Curve curve) {
        return FieldLanes.Shape.of(curve.fieldPrime()).map(shape -> new CurveKernel(curve, shape));
    }
}
