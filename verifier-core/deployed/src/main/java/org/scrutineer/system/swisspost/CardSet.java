package org.scrutineer.system.swisspost;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.scrutineer.encoding.JsonTree;
import org.scrutineer.model.Message;

/**
 * A set of voting cards, with its ballot box and its table of options.
 *
 * @param blanks τ of each blank entry, in order. A vote makes one selection for each.
 * @param delta 1 + the number of write-in positions: how many elements a vote has
 */
record CardSet(
        String id,
        String alias,
        String description,
        String box,
        boolean isTest,
        int voters,
        List<Entry> table,
        Set<String> domains,
        List<String> blanks,
        int delta) {

    /**
     * One option.
     *
     * @param option v, its id
     * @param meaning σ, its kind and its texts
     * @param question τ, which tells the options apart that a voter chooses among
     */
    record Entry(String option, int prime, String meaning, String question) {
        static final Comparator<Entry> ORDER = Comparator.comparing(Entry::option)
                .thenComparingInt(Entry::prime)
                .thenComparing(Entry::meaning)
                .thenComparing(Entry::question);

        boolean isBlank() {
            return meaning.startsWith("BLANK");
        }

        boolean isWriteIn() {
            return meaning.startsWith("WRITE_IN");
        }

        /** The id under which the recount has it. */
        String choice() {
            String election = question.substring(Math.min(2, question.length()));
            String own = option.substring(option.indexOf('|') + 1).replaceFirst("\\|\\d++\\z", "");
            if (question.startsWith("L|")) {
                return Choice.list(election, own);
            }
            if (question.startsWith("C|")) {
                return isBlank()
                        ? Choice.empty(election)
                        : isWriteIn() ? Choice.writeIn(election) : Choice.candidate(election, own);
            }
            return option;
        }
    }

    static CardSet read(JsonTree set, UnaryOperator<Entry> shared) {
        List<Entry> table = set.get("primesMappingTable")
                .each(
                        "pTable",
                        entry -> shared.apply(new Entry(
                                entry.string("actualVotingOption"),
                                entry.smallInteger("encodedVotingOption"),
                                entry.string("semanticInformation"),
                                entry.string("correctnessInformation"))));
        table.stream().filter(entry -> entry.prime() < 0).findFirst().ifPresent(entry -> {
            throw set.problem(Message.of("swiss-post.negative"));
        });
        return new CardSet(
                Payload.id(set.get("verificationCardSetId")),
                set.string("verificationCardSetAlias"),
                set.string("verificationCardSetDescription"),
                Payload.id(set.get("ballotBoxId")),
                set.truth("testBallotBox"),
                set.smallInteger("numberOfEligibleVoters"),
                table,
                new TreeSet<>(SignedValues.texts(set.get("domainsOfInfluence"))),
                table.stream().filter(Entry::isBlank).map(Entry::question).toList(),
                1 + (int) table.stream().filter(Entry::isWriteIn).count());
    }

    /** ψ: how many selections a vote makes. */
    int psi() {
        return blanks.size();
    }
}
