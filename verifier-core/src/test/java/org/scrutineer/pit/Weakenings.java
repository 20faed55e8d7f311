package org.scrutineer.pit;

import java.util.Collection;
import java.util.regex.Pattern;
import org.pitest.bytecode.analysis.ClassTree;
import org.pitest.mutationtest.build.InterceptorParameters;
import org.pitest.mutationtest.build.InterceptorType;
import org.pitest.mutationtest.build.MutationInterceptor;
import org.pitest.mutationtest.build.MutationInterceptorFactory;
import org.pitest.mutationtest.engine.Mutater;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.plugin.Feature;

/**
 * Keeps those of PIT's mutants that may weaken a check: it drops the removal of a call that only reports, or that gives a
 * value. The property {@code mutants} narrows them further, as a pattern to find in {@code class:line description}.
 */
public final class Weakenings implements MutationInterceptorFactory, MutationInterceptor {
    /** The one check that gives a value. */
    private static final String REQUIRE = "audit/Audit::require";

    /** Without {@code complete} or {@code skip} a stage cannot pass, so their removal weakens nothing. */
    private static final Pattern HARMLESS = Pattern.compile("(Dossier|Meter|BallotIndex|Workers|MessageDigest)::"
            + "|Audit::(begin|note|warn|assume|complete|completeOrSkip|skip)$");

    private final Pattern chosen = Pattern.compile(System.getProperty("mutants", ""));

    @Override
    public Collection<MutationDetails> intercept(Collection<MutationDetails> mutants, Mutater mutater) {
        return mutants.stream()
                .filter(mutant -> mutant.getMutator().contains("NonVoid")
                        ? mutant.getDescription().endsWith(REQUIRE)
                        : !HARMLESS.matcher(mutant.getDescription()).find())
                .filter(mutant -> chosen.matcher(
                                mutant.getClassName() + ":" + mutant.getLineNumber() + " " + mutant.getDescription())
                        .find())
                .toList();
    }

    @Override
    public MutationInterceptor createInterceptor(InterceptorParameters parameters) {
        return this;
    }

    @Override
    public Feature provides() {
        return Feature.named("weakenings").withOnByDefault(true).withDescription(description());
    }

    @Override
    public String description() {
        return "Mutants that may weaken a check";
    }

    @Override
    public InterceptorType type() {
        return InterceptorType.FILTER;
    }

    @Override
    public void begin(ClassTree type) {}

    @Override
    public void end() {}
}
