package org.scrutineer.math;

import java.math.BigInteger;

/** A base to a power. The exponent may be negative, and need not be reduced. */
public record Term<E>(E base, BigInteger exponent) {}
