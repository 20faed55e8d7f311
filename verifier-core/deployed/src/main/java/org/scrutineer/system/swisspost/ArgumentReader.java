package org.scrutineer.system.swisspost;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.scrutineer.math.Chunk;
import org.scrutineer.proof.bayergroth.BayerGroth;
import org.scrutineer.proof.bayergroth.HadamardProduct;
import org.scrutineer.proof.bayergroth.MultiExponentiation;
import org.scrutineer.proof.bayergroth.ProductArgument;
import org.scrutineer.proof.bayergroth.SingleValueProduct;
import org.scrutineer.proof.bayergroth.ZeroArgument;
import org.scrutineer.system.shared.JsonPart;
import org.scrutineer.system.shared.Rows;

/** Reads a shuffle argument that must fit this shape and this width. */
record ArgumentReader(Lists lists, Shape shape, int width) {
    BayerGroth<BigInteger> shuffle(JsonPart json) {
        return new BayerGroth<>(
                lists.elements(json.get("c_A"), shape.m()),
                lists.elements(json.get("c_B"), shape.m()),
                product(json.get("productArgument")),
                multiExponentiation(json.get("multiExponentiationArgument")));
    }

    private ProductArgument<BigInteger> product(JsonPart json) {
        boolean rows = shape.m() > 1;
        lists.insist(
                json.has("c_b") == rows && json.has("hadamardArgument") == rows,
                json.place(),
                json,
                Stream.of("c_b", "hadamardArgument").filter(json::has).toList(),
                rows ? List.of("c_b", "hadamardArgument") : List.of());
        return new ProductArgument<>(
                rows
                        ? Optional.of(hadamard(lists.element(json, "c_b"), json.get("hadamardArgument")))
                        : Optional.empty(),
                singleValue(json.get("singleValueProductArgument")));
    }

    private HadamardProduct<BigInteger> hadamard(BigInteger cB, JsonPart json) {
        return new HadamardProduct<>(cB, lists.elements(json.get("c_b"), shape.m()), zero(json.get("zeroArgument")));
    }

    private ZeroArgument<BigInteger> zero(JsonPart json) {
        return new ZeroArgument<>(
                lists.element(json, "c_A_0"),
                lists.element(json, "c_B_m"),
                lists.elements(json.get("c_d"), 2 * shape.m() + 1),
                lists.scalars(json.get("a_prime"), shape.n()),
                lists.scalars(json.get("b_prime"), shape.n()),
                lists.scalar(json, "r_prime"),
                lists.scalar(json, "s_prime"),
                lists.scalar(json, "t_prime"));
    }

    private SingleValueProduct<BigInteger> singleValue(JsonPart json) {
        return new SingleValueProduct<>(
                lists.element(json, "c_d"),
                lists.element(json, "c_delta"),
                lists.element(json, "c_Delta"),
                lists.scalars(json.get("a_tilde"), shape.n()),
                lists.scalars(json.get("b_tilde"), shape.n()),
                lists.scalar(json, "r_tilde"),
                lists.scalar(json, "s_tilde"));
    }

    private MultiExponentiation<BigInteger> multiExponentiation(JsonPart json) {
        Rows<BigInteger> e = lists.ciphertexts(lists.ofLength(json.get("E"), 2 * shape.m()), width);
        return new MultiExponentiation<>(
                lists.element(json, "c_A_0"),
                lists.elements(json.get("c_B"), 2 * shape.m()),
                e.read(new Chunk(0, e.size())),
                lists.scalars(json.get("a"), shape.n()),
                lists.scalar(json, "r"),
                lists.scalar(json, "b"),
                lists.scalar(json, "s"),
                lists.scalar(json, "tau"));
    }
}
