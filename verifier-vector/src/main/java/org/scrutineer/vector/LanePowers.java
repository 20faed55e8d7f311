package org.scrutineer.vector;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.scrutineer.math.FieldPowers;

/**
 * Powers in vector lanes, for the exponents of square roots. Those are mostly long runs of ones, so the table holds
 * x^(2^k − 1) for runs of k = 1, 2, 4 … 32 ones.
 */
record LanePowers(FieldLanes.Shape shape) implements FieldPowers {
    private static final int RUNS = 6;

    @Override
    public List<BigInteger> raise(List<BigInteger> values, BigInteger exponent) {
        FieldLanes field = new FieldLanes(shape);
        double[][] ofRun = Stream.generate(field::newRow).limit(RUNS).toArray(double[][]::new);
        List<BigInteger> powers = new ArrayList<>(values.size());
        for (int first = 0; first < values.size(); first += Lanes.COUNT) {
            BigInteger[] lanes = new BigInteger[Lanes.COUNT];
            for (int lane = 0; lane < lanes.length; lane++) {
                lanes[lane] = values.get(Math.min(first + lane, values.size() - 1));
            }
            field.fill(ofRun[0], lanes);
            for (int k = 1; k < RUNS; k++) {
                System.arraycopy(ofRun[k - 1], 0, ofRun[k], 0, ofRun[k].length);
                appendRun(field, ofRun[k], ofRun, k - 1);
            }
            List<BigInteger> raised = Arrays.asList(field.elements(raise(field, ofRun, exponent)));
            powers.addAll(raised.subList(0, Math.min(lanes.length, values.size() - first)));
        }
        return powers;
    }

    private static double[] raise(FieldLanes field, double[][] ofRun, BigInteger exponent) {
        double[] power = ofRun[0].clone();
        int bit = exponent.bitLength() - 2;
        while (bit >= 0) {
            int ones = 0;
            while (ones <= bit && ones < 1 << (RUNS - 1) && exponent.testBit(bit - ones)) {
                ones++;
            }
            if (ones == 0) {
                field.multiply(power, power, power);
                bit--;
            } else {
                int k = Integer.numberOfTrailingZeros(Integer.highestOneBit(ones));
                appendRun(field, power, ofRun, k);
                bit -= 1 << k;
            }
        }
        return power;
    }

    /** Appends 2^k ones to the exponent of a power. */
    private static void appendRun(FieldLanes field, double[] power, double[][] ofRun, int k) {
        for (int i = 0; i < 1 << k; i++) {
            field.multiply(power, power, power);
        }
        field.multiply(power, ofRun[k], power);
    }
}
