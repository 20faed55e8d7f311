package org.scrutineer.math;

import java.math.BigInteger;
import java.util.List;

/** A kernel's quick way to raise many elements of a curve's field to one power. Thread-safe, and not taken on trust. */
public interface FieldPowers {
    /** The values are reduced, and the exponent is positive. */
    List<BigInteger> raise(List<BigInteger> values, BigInteger exponent);
}
