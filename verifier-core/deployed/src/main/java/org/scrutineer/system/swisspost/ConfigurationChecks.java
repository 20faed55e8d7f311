package org.scrutineer.system.swisspost;

import static org.scrutineer.system.swisspost.EventCheck.SETUP_AUTHORIZATIONS;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_OPTIONS;
import static org.scrutineer.system.swisspost.EventCheck.SETUP_VOTERS;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.scrutineer.audit.Audit;
import org.scrutineer.audit.Focus;
import org.scrutineer.audit.Place;

/** Compares the context, which the setup component made, with the configuration that the canton signed. */
record ConfigurationChecks(Audit audit, Context context, Configuration configuration) {
    void verify() {
        Place place = context.place();
        same(context.alias(), configuration.contest(), "electionEventAlias");
        same(
                context.sets().stream().map(CardSet::alias).sorted().toList(),
                configuration.authorizations().stream()
                        .map(Configuration.Authorization::alias)
                        .sorted()
                        .toList(),
                "verificationCardSetAlias");
        Map<String, Configuration.Authorization> byAlias = configuration.byAlias();
        same(configuration.authorizations().size(), byAlias.size(), "verificationCardSetAlias");
        int paired = 0;
        for (CardSet set : context.sets()) {
            Configuration.Authorization authorization = byAlias.get(set.alias());
            if (authorization != null) {
                paired++;
                same(set.description(), authorization.name(), "verificationCardSetDescription");
                same(set.isTest(), authorization.isTest(), "testBallotBox");
                same(set.domains(), authorization.domains(), "domainsOfInfluence");
                verifyOptions(set, authorization);
                long listed = configuration.voters().getOrDefault(authorization.id(), 0L);
                audit.expectSame((long) set.voters(), listed, SETUP_VOTERS, place, set.voters(), listed);
            }
        }
        long cards = context.sets().stream().mapToLong(CardSet::voters).sum();
        long listed = configuration.voters().values().stream()
                .mapToLong(Long::longValue)
                .sum();
        audit.expectSame(cards, listed, SETUP_VOTERS, place, cards, listed);
        audit.expectSame(cards, configuration.voterTotal(), SETUP_VOTERS, place, cards, configuration.voterTotal());
        audit.finish(SETUP_AUTHORIZATIONS);
        if (paired == context.sets().size()) {
            audit.finish(SETUP_OPTIONS, SETUP_VOTERS);
        }
    }

    private void same(Object stated, Object due, String member) {
        audit.expectSame(stated, due, SETUP_AUTHORIZATIONS, context.place(), member);
    }

    private void verifyOptions(CardSet set, Configuration.Authorization authorization) {
        List<List<String>> stated =
                sorted(set.table().stream().map(entry -> List.of(entry.option(), entry.meaning(), entry.question())));
        // One more than the table has is enough to tell them apart.
        List<List<String>> due = sorted(authorization
                .options()
                .limit(stated.size() + 1L)
                .map(option -> List.of(option.id(), option.meaning(), option.question())));
        configuration.expect(
                audit,
                stated.equals(due),
                SETUP_OPTIONS,
                context.place(),
                SETUP_OPTIONS.failure(set.id(), authorization.name()),
                sheet -> sheet.compare(
                        "explain.what.choices",
                        stated,
                        Focus.in(context.place(), "").origin(),
                        due,
                        Focus.in(configuration.file(), "").origin()));
    }

    private static List<List<String>> sorted(Stream<List<String>> options) {
        return options.sorted(Comparator.comparing(List::getFirst)).toList();
    }
}
