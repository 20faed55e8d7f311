package org.scrutineer;

import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.target;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the layers of docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/"))
            .importPackages("org.scrutineer");

    @Test
    void eachLayerUsesOnlyThoseBelowIt() {
        var layers = layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("api")
                .definedBy("org.scrutineer", "org.scrutineer.ballot");
        for (String name : List.of(
                "model", "parallel", "math", "proof", "evidence", "encoding", "signed", "audit", "system", "report")) {
            layers = layers.layer(name).definedBy("org.scrutineer." + name + "..");
        }
        layers.whereLayer("model")
                .mayNotAccessAnyLayer()
                .whereLayer("parallel")
                .mayNotAccessAnyLayer()
                .whereLayer("math")
                .mayOnlyAccessLayers("parallel")
                .whereLayer("proof")
                .mayOnlyAccessLayers("math", "parallel")
                .whereLayer("evidence")
                .mayOnlyAccessLayers("model")
                .whereLayer("encoding")
                .mayOnlyAccessLayers("model", "evidence", "math")
                .whereLayer("signed")
                .mayOnlyAccessLayers("model", "evidence", "encoding", "math", "parallel")
                .whereLayer("audit")
                .mayOnlyAccessLayers("model", "evidence", "math", "parallel")
                .whereLayer("report")
                .mayOnlyAccessLayers("model")
                .whereLayer("system")
                .mayOnlyBeAccessedByLayers("api")
                .check(CLASSES);
    }

    @Test
    void votingSystemsDoNotDependOnEachOtherInACircle() {
        slices().matching("org.scrutineer.system.(*)..")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
    }

    @Test
    void ivxvStagesDoNotDependOnEachOtherInACircle() {
        slices().matching("org.scrutineer.system.ivxv.(*)")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
    }

    @Test
    void onlyIvxvsDriverDealsWithTheScopeAndWithMissingEvidence() {
        noClasses()
                .that()
                .resideInAPackage("org.scrutineer.system.ivxv.*")
                .should()
                .accessTargetWhere(target(name("covers").or(name("missing"))))
                .check(CLASSES);
    }

    @Test
    void proofsAndSystemsDoNotKnowTheFastEngine() {
        noClasses()
                .that()
                .resideOutsideOfPackages("org.scrutineer", "org.scrutineer.math", "org.scrutineer.math.fast")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.scrutineer.math.fast")
                .check(CLASSES);
    }

    @Test
    void onlyTheArithmeticMakesPointsThatNoCurveHasChecked() {
        noClasses()
                .that()
                .resideOutsideOfPackages("org.scrutineer.math", "org.scrutineer.math.fast")
                .should()
                .accessTargetWhere(target(name("fromLibrary").or(name("uncheckedPoint"))))
                .check(CLASSES);
    }

    @Test
    void nothingUsesTheNetworkOrALog() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.net..", "javax.net..", "java.rmi..", "java.util.logging..")
                .orShould()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .check(CLASSES);
    }

    @Test
    void arithmeticAndProofsReadNoFiles() {
        noClasses()
                .that()
                .resideInAnyPackage("..scrutineer.math..", "..scrutineer.proof..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.nio.file..")
                .check(CLASSES);
    }
}
