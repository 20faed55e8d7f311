package org.scrutineer.system.guard;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;

import java.math.BigInteger;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.scrutineer.math.ModularGroup;

/** ElectionGuard's standard groups. Each has a modulus p of 4096 bits, the order q = 2^256 − 189, and g = 2^((p − 1)/q). */
public final class Groups {
    /** Of the specifications 0.95 to 1.1. Its digits come from the Euler–Mascheroni constant. */
    public static final BigInteger FIRST_MODULUS = parse("""
            ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff
            93c467e37db0c7a4d1be3f810152cb56a1cecc3af65cc0190c03df34709affbd
            8e4b59fa03a9f0eed0649ccb621057d11056ae9132135a08e43b4673d74bafea
            58deb878cc86d733dbe7bf38154b36cf8a96d1567899aaae0c09d4c8b6b7b86f
            d2a1ea1de62ff8643ec7c271827977225e6ac2f0bd61c746961542a3ce3bea5d
            b54fe70e63e6d09f8fc28658e80567a47cfde60ee741e5d85a7bd46931ced822
            0365594964b839896fcaabccc9b31959c083f22ad3ee591c32fab2c7448f2a05
            7db2db49ee52e0182741e53865f004cc8e704b7c5c40bf304c4d8c4f13edf604
            7c555302d2238d8ce11df2424f1b66c2c5d238d0744db679af2890487031f9c0
            aea1c4bb6fe9554ee528fdf1b05e5b256223b2f09215f3719f9c7ccc69ddf172
            d0d6234217fcc0037f18b93ef5389130b7a661e5c26e54214068bbcafea32a67
            818bd3075ad1f5c7e9cc3d1737fb28171baf84dbb6612b7881c1a48e439cd03a
            92bf52225a2b38e6542e9f722bce15a381b5753ea842763381ccae83512b3051
            1b32e5e8d80362149ad030aaba5f3a5798bb22aa7ec1b6d0f17903f4e22d8407
            34aa85973f79a93ffb82a75c47c03d43d2f9ca02d03199baceddd4533a52566a
            ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff
            """);

    /** Of 1.91 and 2.0. Its digits come from ln 2. */
    public static final BigInteger SECOND_MODULUS = parse("""
            ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff
            b17217f7d1cf79abc9e3b39803f2f6af40f343267298b62d8a0d175b8baafa2b
            e7b876206debac98559552fb4afa1b10ed2eae35c138214427573b291169b825
            3e96ca16224ae8c51acbda11317c387eb9ea9bc3b136603b256fa0ec7657f74b
            72ce87b19d6548caf5dfa6bd38303248655fa1872f20e3a2da2d97c50f3fd5c6
            07f4ca11fb5bfb90610d30f88fe551a2ee569d6dfc1efa157d2e23de1400b396
            17460775db8990e5c943e732b479cd33cccc4e659393514c4c1a1e0bd1d6095d
            25669b333564a3376a9c7f8a5e148e82074db6015cfe7aa30c480a5417350d2c
            955d5179b1e17b9dae313cdb6c606cb1078f735d1b2db31b5f50b5185064c18b
            4d162db3b365853d7598a1951ae273ee5570b6c68f96983496d4e6d330af889b
            44a02554731cdc8ea17293d1228a4ef98d6f5177fbcf0755268a5c1f9538b982
            61affd446b1ca3cf5e9222b88c66d3c5422183edc99421090bbb16faf3d949f2
            36e02b20cee886b905c128d53d0bd2f9621363196af503020060e49908391a0c
            57339ba2beba7d052ac5b61cc4e9207cef2f0ce2d7373958d762265890445744
            fb5f2da4b751005892d356890defe9cad9b9d4b713e06162a2d8fdd0df2fd608
            ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff
            """);

    private static final BigInteger ORDER = ONE.shiftLeft(256).subtract(BigInteger.valueOf(189));
    private static final Map<BigInteger, ModularGroup> KNOWN = new ConcurrentHashMap<>();

    private Groups() {}

    private static BigInteger parse(String lines) {
        return new BigInteger(lines.replace("\n", ""), 16);
    }

    /** The group of one of the two moduli. */
    public static ModularGroup of(BigInteger modulus) {
        return KNOWN.computeIfAbsent(modulus, p -> new ModularGroup(p, ORDER, TWO.modPow(cofactor(p), p)));
    }

    public static BigInteger cofactor(BigInteger modulus) {
        return modulus.divide(ORDER);
    }
}
