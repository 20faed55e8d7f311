package org.scrutineer.system.swisspost;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import org.scrutineer.math.ModularGroup;

/** The text that a group element stands for. Every element stands for some text, so no write-in can fail a check. */
public final class WriteIns {
    /** The digits of base 141. */
    public static final String ALPHABET =
            "# '(),-./0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz¢ŠšŽžŒœŸ"
                    + "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿ";

    private static final BigInteger BASE = BigInteger.valueOf(ALPHABET.length());
    private static final int LONGEST = 400;

    private WriteIns() {}

    /** The digits of the element's smaller square root, the highest first, and no more than 400 of them. */
    static String text(ModularGroup group, BigInteger element) {
        BigInteger p = group.modulus();
        BigInteger root = group.power(element, p.add(ONE).shiftRight(2));
        StringBuilder digits = new StringBuilder();
        for (BigInteger x = root.min(p.subtract(root)); x.signum() > 0; x = x.divide(BASE)) {
            digits.append(ALPHABET.charAt(x.mod(BASE).intValue()));
        }
        return digits.reverse().substring(0, Math.min(LONGEST, digits.length()));
    }
}
