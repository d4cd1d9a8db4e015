package dev.crimp.it;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.crimp");

    @Test
    void modulesDependOnlyAlongTheArrows() {
        layeredArchitecture()
                .consideringAllDependencies()
                .layer("gateway")
                .definedBy("dev.crimp.gateway..")
                .layer("storage")
                .definedBy("dev.crimp.storage..")
                .layer("keyservice")
                .definedBy("dev.crimp.keyservice..")
                .layer("reduction-core")
                .definedBy("dev.crimp.reduction..")
                .whereLayer("gateway")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("storage")
                .mayOnlyBeAccessedByLayers("gateway")
                .whereLayer("keyservice")
                .mayOnlyBeAccessedByLayers("gateway")
                .ensureAllClassesAreContainedInArchitecture()
                .check(PRODUCT);
    }

    @Test
    void reductionKnowsNothingOfFilesTheNetworkOrS3() {
        forbid(
                "dev.crimp.reduction..",
                "(java\\.nio\\.(file|channels)|java\\.net|io\\.netty|software\\.amazon|org\\.rocksdb)\\..*"
                        + "|java\\.io\\.(RandomAccess)?File.*");
    }

    @Test
    void storageSpeaksS3OnlyToKeepBlobs() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.crimp.storage..", "dev.crimp.keyservice..")
                .and()
                .resideOutsideOfPackage("dev.crimp.storage.blob")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("software.amazon..")
                .check(PRODUCT);
    }

    @Test
    void theGatewayKnowsNothingOfContainersOrWhatIsInThem() {
        forbid(
                "dev.crimp.gateway..",
                "(dev\\.crimp\\.storage\\.(container|index|log)|dev\\.crimp\\.reduction\\.(delta|frame)|org\\.rocksdb)\\..*");
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.crimp.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    private static void forbid(String module, String classNames) {
        noClasses()
                .that()
                .resideInAPackage(module)
                .should()
                .dependOnClassesThat()
                .haveNameMatching(classNames)
                .check(PRODUCT);
    }
}
