package org.scrutineer.math.fast;

import java.math.BigInteger;
import java.util.Optional;
import org.scrutineer.math.Curve;
import org.scrutineer.math.Point;

/** The service by which the optional module {@code verifier-vector} offers its kernel. */
public interface VectorKernels {
    /** Whether this JVM was started with the Vector API. */
    boolean isAvailable();

    /** A kernel for the numbers from 0 up to, not including, an odd modulus. */
    Kernel<BigInteger, ?> modulo(BigInteger modulus);

    /** A kernel for the points of a curve, if there is one for its field. */
    Optional<Kernel<Point, ?>> on(Curve curve);
}
