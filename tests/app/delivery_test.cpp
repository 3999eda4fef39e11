#include "core/io/text/pair_text.h"
#include "tests/app/process.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

namespace hitscope::test {

// What other people's programs build against.
class DeliveryTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    void buildConsumer(const std::string& name, const std::vector<std::string>& options) {
        std::vector<std::string> configure{"-S",      SOURCE_FOLDER "/tests/consumer",     "-B", scratch_.path(name),
                                           "-GNinja", "-DCMAKE_CXX_COMPILER=" CXX_COMPILER};
        configure.insert(configure.end(), options.begin(), options.end());
        for (const char* package : {"Qt6", "CGAL", "PkgConfig", "assimp", "fmt"}) {
            configure.push_back(std::string("-DCMAKE_DISABLE_FIND_PACKAGE_") + package + "=ON");
        }
        VERIFY_RUNS(runProgram(CMAKE_PROGRAM, configure));
        VERIFY_RUNS(runProgram(CMAKE_PROGRAM, {"--build", scratch_.path(name), "--parallel", "2"}));
        QCOMPARE(runProgram(scratch_.path(name + "/consumer"), {}).output,
                 "axis 1, depth 0.05, 4 contacts; on the mesh 4\nway out 0.05, first touch at 0.25\n");
    }

private Q_SLOTS:
    void anInstallWorksAwayFromTheCheckout() {
        VERIFY_RUNS(runProgram(CMAKE_PROGRAM, {"--install", BUILD_FOLDER, "--prefix", scratch_.path("usr")}));
        for (const std::string file :
             {"include/hitscope_capture.h", "share/man/man1/hitscope.1", "share/applications/hitscope.desktop",
              "share/icons/hicolor/scalable/apps/hitscope.svg"}) {
            QVERIFY2(!scratch_.read("usr/" + file).empty(), file.c_str());
        }
        QVERIFY(QDir(scratch_.path("usr/share/hitscope/scenes").c_str()).entryList({"*.json"}).size() >= 20);
        VERIFY_RUNS(runProgram(
            scratch_.path("usr/bin/hitscope"),
            {"render", scratch_.path("usr/share/hitscope/scenes/mesh-04-terrain.json"), "-o", scratch_.path("a.png")}));
        buildConsumer("found", {"-DCMAKE_PREFIX_PATH=" + scratch_.path("usr")});
    }

    void theLibraryCanBeFetched() { buildConsumer("fetched", {"-DHITSCOPE_SOURCE=" SOURCE_FOLDER}); }

    void theExampleLogsOdeInCAndCpp() {
#ifndef HITSCOPE_HAS_ODE
        QSKIP("This build has no ODE.");
#endif
        const auto build = [&](const std::string& compiler, std::vector<std::string> options) {
            options.insert(options.end(),
                           {"-Wall", "-Wextra", "-pedantic", "-Werror", SOURCE_FOLDER "/core/capture/ode_example.c",
                            "-lode", "-lm", "-o", scratch_.path("example")});
            VERIFY_RUNS(runProgram(compiler, options));
        };
        build(C_COMPILER, {"-std=c99"});
        VERIFY_RUNS(runProgram(scratch_.path("example"), {scratch_.path("off.jsonl")}));
        QVERIFY(!std::filesystem::exists(scratch_.path("off.jsonl")));
        build(C_COMPILER, {"-std=c99", "-DHITSCOPE_CAPTURE"});
        VERIFY_RUNS(runProgram(scratch_.path("example"), {scratch_.path("c.jsonl")}));
        build(CXX_COMPILER, {"-xc++", "-std=c++11", "-DHITSCOPE_CAPTURE"});
        VERIFY_RUNS(runProgram(scratch_.path("example"), {scratch_.path("cpp.jsonl")}));
        QCOMPARE(scratch_.read("c.jsonl"), scratch_.read("cpp.jsonl"));
        const Outcome judged = runHitscope({"compare", scratch_.path("c.jsonl")});
        QCOMPARE(judged.status, 1);
        VERIFY_CONTAINS(judged.errors, "21 of 200 disagree; face-axes-only or edge-bias explains 21");
    }

    void aCopiedTestCompiles() {
        const ReportedPair pair{{{0.1, 0, 0.25}}, {{Vec3(-5, -5, 0), Vec3(5, -5, 0), Vec3(0, 5, 0)}}};
        const std::string source =
            scratch_.write("case.cpp", pairAsCpp(pair, "\"; */ \\\n#error é") +
                                           "using namespace hitscope_case;\nstatic_assert(expected_hit && "
                                           "expected_depth == 0.25 && center[0] == 0.1 && name[0] == '\"');\n");
        VERIFY_RUNS(runProgram(CXX_COMPILER, {"-fsyntax-only", "-Wall", "-Werror", source}));
    }
};

REGISTER_SUITE(DeliveryTest);

} // namespace hitscope::test

#include "delivery_test.moc"
