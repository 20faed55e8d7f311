package org.scrutineer.system.shared;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.scrutineer.audit.Check;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.GroupText;
import org.scrutineer.audit.Place;
import org.scrutineer.audit.Worksheet;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.math.ColumnEquation;
import org.scrutineer.math.Engine;
import org.scrutineer.math.Equation;
import org.scrutineer.math.Group;
import org.scrutineer.math.Legend;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.math.Term;
import org.scrutineer.model.Message;
import org.scrutineer.proof.shuffle.TereliusWikstrom;
import org.scrutineer.proof.sigma.ChallengeProof;

/** Writes down the kinds of claim that several systems make. */
public final class Exhibits {
    private Exhibits() {}

    /** The commitments as they are worked out, what is hashed with them, and the two challenges. */
    public static <E> void proof(Worksheet sheet, Group<E> group, ChallengeProof<E> proof) {
        List<E> commitments = new ArrayList<>();
        for (int i = 0; i < proof.commitments().size(); i++) {
            Legend legend = proof.legends().get(i % proof.legends().size());
            String name = "t_" + i;
            List<Term<E>> terms = new ArrayList<>(proof.commitments().get(i));
            int last = terms.size();
            terms.add(new Term<>(group.identity(), BigInteger.ONE.negate()));
            Legend named = new Legend(
                    legend.formula() + " = " + name,
                    j -> j == last ? name : legend.base().apply(j));
            commitments.add(sheet.commitment(group, new Equation<>(terms, named), last));
        }
        sheet.challenge(sheet.hashing(() -> proof.hash().apply(commitments)), proof.challenge());
    }

    /** The challenges of a proof about a list. */
    public static Worksheet challenges(Worksheet sheet, TereliusWikstrom.Challenges challenges) {
        int n = challenges.e().size();
        sheet.value("v", challenges.v()).note(Message.of("explain.products", n));
        return n == 0 ? sheet : sheet.value("e_0", challenges.e().get(0));
    }

    /** An equation between long products, whose factors have no symbols of their own. */
    public static <E> void columns(Worksheet sheet, Engine<E> engine, String name, ColumnEquation<E> equation) {
        sheet.equation(engine.group(), equation.workedOut(engine, name))
                .note(Message.of("explain.sides"))
                .note(Message.of("explain.no-hashes"));
    }

    /** A text or a number that is refused, as its file has it. */
    public static Consumer<Worksheet> value(Place place, JsonTree value) {
        return sheet -> sheet.refused(
                own -> own.read(Message.of("explain.what.field", value.place()), Focus.in(place, value.written())));
    }

    /** The first of these elements that is not in the group. */
    public static <E> Consumer<Worksheet> outsider(Place place, Group<E> group, List<E> elements) {
        return sheet -> elements.stream()
                .filter(element -> !group.contains(element))
                .findFirst()
                .ifPresent(element -> sheet.refused(own -> own.read(
                                "explain.what.element", Focus.in(place, GroupText.element(group, element)))
                        .read("explain.what.order", Focus.due(GroupText.hex(group.order())))));
    }

    /** The numbers of a group that is refused. */
    public static Consumer<Worksheet> group(Place place, ModularGroup group) {
        return sheet -> sheet.read("explain.what.modulus", Focus.in(place, group.modulus()))
                .read("explain.what.order", Focus.in(place, group.order()))
                .read("explain.what.element", Focus.in(place, group.generator()));
    }

    /** A list's length beside the one that it should have. */
    public static Consumer<Worksheet> length(Place place, long length, long due) {
        return sheet -> sheet.compare("explain.what.count", Focus.in(place, length), Focus.derived(due));
    }

    /** Offers a published count beside the recount. Either is empty if it is no count that the ballots allow. */
    public static void count(
            Focus focus,
            Check check,
            Place place,
            String choice,
            boolean right,
            OptionalLong published,
            OptionalLong recounted) {
        if (published.isPresent() && recounted.isPresent()) {
            focus.compare(
                    check,
                    place,
                    Message.of("explain.what.votes", choice),
                    Focus.from(published.getAsLong(), "explain.from.package"),
                    Focus.from(recounted.getAsLong(), "explain.from.recount"));
        } else if (!right) {
            focus.refute(
                    check,
                    place,
                    sheet -> sheet.read(
                            Message.of("explain.what.votes", choice),
                            Focus.from(published.stream().boxed().toList(), "explain.from.package"),
                            Focus.from(recounted.stream().boxed().toList(), "explain.from.recount")));
        }
    }
}
