package org.scrutineer.math.fast;

import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.scrutineer.math.Curve;
import org.scrutineer.math.Edwards25519;
import org.scrutineer.math.Group;
import org.scrutineer.math.ModularGroup;
import org.scrutineer.parallel.Workers;

/** Whether one run uses the vector kernel, and whether it has. Thread-safe. */
public final class VectorChoice {
    private final Optional<VectorKernels> provider;
    private final boolean forced;
    private final Map<Group<?>, Optional<Challenger<?>>> challengers = new ConcurrentHashMap<>();
    private final Map<Object, KernelBenchmark<?>> trials = new ConcurrentHashMap<>();
    private volatile boolean used;

    VectorChoice(Optional<VectorKernels> provider, boolean forced) {
        this.provider = provider;
        this.forced = forced;
    }

    /** For large work, if the kernel is there and wins a timed {@link KernelBenchmark}. */
    public static VectorChoice byTrial() {
        return new VectorChoice(Installed.PROVIDER, false);
    }

    public static VectorChoice never() {
        return new VectorChoice(Optional.empty(), false);
    }

    /** For all work, however small, if the kernel is there. */
    public static VectorChoice always() {
        return new VectorChoice(Installed.PROVIDER, true);
    }

    public static boolean isAvailable() {
        return Installed.PROVIDER.isPresent();
    }

    /** The name of the kernel in reports, by what has been used so far. */
    public String kernelName() {
        if (used) {
            return "vector";
        }
        return MontgomeryKernel.isAvailable() ? "intrinsic" : "barrett";
    }

    /** The vector kernel, if it is to do a piece of work of about so many multiplications. */
    @SuppressWarnings("unchecked") // A group's kernel is for that group's elements.
    <E> Optional<Kernel<E, ?>> kernel(Group<E> group, long multiplications, Workers workers) {
        Optional<Kernel<E, ?>> chosen = challengers
                .computeIfAbsent(group, this::challenger)
                .map(challenger -> (Challenger<E>) challenger)
                .filter(challenger -> forced || trial(group, challenger).favoursChallenger(multiplications, workers))
                .map(Challenger::get);
        if (chosen.isPresent()) {
            used = true;
        }
        return chosen;
    }

    private Optional<Challenger<?>> challenger(Group<?> group) {
        return provider.flatMap(kernels -> switch (group) {
            case ModularGroup modular -> Optional.of(new Challenger<>(() -> kernels.modulo(modular.modulus())));
            case Curve curve -> kernels.on(curve).map(kernel -> new Challenger<>(() -> kernel));
            case Edwards25519 edwards -> Optional.empty();
        });
    }

    /** All curves run the same code, so their work adds up to one trial, which the first of them holds. */
    private <E> KernelBenchmark<?> trial(Group<E> group, Challenger<E> challenger) {
        return trials.computeIfAbsent(
                group instanceof Curve ? Curve.class : group,
                first -> new KernelBenchmark<>(group, challenger, Kernels.quickest(group), System::nanoTime));
    }

    /** A vector kernel is made when it is first needed, since its classes are slow to load. */
    private static final class Challenger<E> implements Supplier<Kernel<E, ?>> {
        private final Supplier<Kernel<E, ?>> make;
        private @Nullable Kernel<E, ?> made;

        Challenger(Supplier<Kernel<E, ?>> make) {
            this.make = make;
        }

        @Override
        public synchronized Kernel<E, ?> get() {
            if (made == null) {
                made = make.get();
            }
            return made;
        }
    }

    private static final class Installed {
        static final Optional<VectorKernels> PROVIDER = ServiceLoader.load(
                        VectorKernels.class, VectorKernels.class.getClassLoader())
                .findFirst()
                .filter(VectorKernels::isAvailable);
    }
}
