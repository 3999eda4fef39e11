#include "core/engines/adapters/engine.h"
#include "tests/app/process.h"
#include "tests/support/map_builder.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <QImage>

namespace hitscope::test {

class CommandsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    const std::string box_ = R"("box":{"center":[0,0,0.25],"half_extents":[0.5,0.5,0.5]})";
    const std::string pair_ = box_ + R"(,"triangle":[[-5,-5,0],[5,-5,0],[0,5,0]])";
    const std::string stairs_ = scratch_.write("stairs.wad", wadOf(lumpsOf(stairsMap(), MapFormat::Doom)));

    static int bluePixels(const QImage& image) {
        int count = 0;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                count += qBlue(image.pixel(x, y)) > qRed(image.pixel(x, y)) + 30 ? 1 : 0;
            }
        }
        return count;
    }

private Q_SLOTS:
    void usageErrorsExitWith2() {
        for (const std::string command :
             {"explain", "check", "render", "collide", "probe", "inspect", "simulate", "compare"}) {
            VERIFY_CONTAINS(runHitscope({command, "--help"}).output, QString("Usage: hitscope ") + command.c_str());
            QCOMPARE(runHitscope({command, "--nonsense"}).status, 2);
        }
        VERIFY_CONTAINS(runHitscope({}).errors, "no display");
        QCOMPARE(runHitscope({}, {}, {"DISPLAY=:64999"}).status, 2);
        const Outcome missing = runHitscope({"collide", "none.jsonl"});
        QVERIFY(missing.status == 2 && missing.errors.contains("none.jsonl: cannot open"));
    }

    void collideAnswersEachLineInOrder() {
        const Outcome outcome =
            runHitscope({"collide", "--axes"},
                        "\xEF\xBB\xBF{\"extra\":1," + pair_ + "}\r\n\r\n{" + box_ + "}\n// A note.\n" +
                            R"({"box":{"min":[0,0,1],"max":[1,1,2]},"triangle":[[0,0,0.1],[1,0,0.1],[0,1,0.1]]})");
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.output,
                        R"({"verdict":"overlapping","axis":1,"depth":0.25,"normal":[0,0,1],"contacts":[{"on_box":[)");
        QCOMPARE(outcome.line(0)["axes"].toArray().size(), 13);
        QCOMPARE(outcome.line(1), QJsonObject({{"line", 3}, {"error", "\"triangle\" is missing"}}));
        VERIFY_CONTAINS(outcome.errors, "standard input: line 3:");
        VERIFY_NEAR(outcome.line(2)["gap"].toDouble(), 0.9, 1e-15);
    }

    // Enough lines for several threads.
    void manyLinesKeepTheirOrderAndTheirNumbers() {
        constexpr int count = 20'000;
        constexpr int badEvery = 701;
        std::string input;
        for (int i = 1; i <= count; ++i) {
            input += i % badEvery == 0 ? "{}\n"
                                       : R"({"box":{"min":[0,0,)" + std::to_string(i) +
                                             R"(],"max":[1,1,30000]},"triangle":[[0,0,0],[1,0,0],[0,1,0]]})"
                                             "\n";
        }
        const Outcome outcome = runHitscope({"collide", scratch_.write("many.jsonl", input)});
        const QStringList lines = outcome.output.split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), count);
        for (int i = 1; i <= count; ++i) {
            QCOMPARE(QJsonDocument::fromJson(lines[i - 1].toUtf8())[i % badEvery == 0 ? "line" : "gap"].toDouble(), i);
        }
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.errors.split('\n')[19], "line 14020:");
        VERIFY_CONTAINS(outcome.errors, "8 more bad lines");
    }

    void collideAnswersBeforeItsInputEnds() {
        QProcess process;
        process.start(PROGRAM, {"collide", "--mesh", SOURCE_FOLDER "/scenes/meshes/floor.stl"});
        process.write(("{" + box_ + "}\n").c_str());
        QVERIFY(process.waitForReadyRead(60'000));
        const QJsonArray contacts = QJsonDocument::fromJson(process.readLine())["contacts"].toArray();
        QCOMPARE(contacts.size(), 4);
        QCOMPARE(contacts[0]["normal"].toArray(), QJsonArray({0, 0, 1}));
        QVERIFY(contacts[0]["triangle"].isDouble());
        process.closeWriteChannel();
        QVERIFY(process.waitForFinished());
    }

    void collideGivesTheWayOutAndTheImpact() {
        const auto boxAt = [](const std::string& center, const std::string& more) {
            return R"({"triangle":[[-5,-5,0],[5,-5,0],[0,5,0]],"box":{"size":[1,1,1],"center":)" + center + more +
                   "}}\n";
        };
        const std::string input = boxAt("[0,0,0.25]", R"(,"end":{"center":[1,0,0]})") + boxAt("[0,0,0.5]", "") +
                                  boxAt("[0,0,1.5]", R"(,"End":{"center":[0,0,-2.5]})") +
                                  boxAt("[0,0,0.6]", R"(,"end":{"quaternion_wxyz":[1,1,0,0]})") +
                                  boxAt("[0,0,1.5]", R"(,"end":{"center":[9,0,1.5]})") +
                                  boxAt("[0,0,1]", R"(,"end":{"centre":[0,0,0]})");
        const Outcome pair = runHitscope({"collide"}, input);
        const Outcome mesh = runHitscope({"collide", "--mesh", SOURCE_FOLDER "/scenes/meshes/floor.stl"}, input);
        for (const Outcome& outcome : {pair, mesh}) {
            QCOMPARE(outcome.line(0).value("impact")["time"], 0);
            QVERIFY(!outcome.line(1).contains("impact") && outcome.line(4)["impact"].isNull());
            VERIFY_CONTAINS(outcome.output, R"("impact":{"time":0.25,"axis":1,"normal":[0,0,1],"point":[)");
            // An edge is 0.707 from the center, and swings down from 45° to where it is 0.6 below.
            VERIFY_NEAR(outcome.line(3).value("impact")["time"].toDouble(),
                        (std::asin(0.6 / std::sqrt(0.5)) / degree - 45) / 90, 1e-5);
            VERIFY_CONTAINS(outcome.line(5)["error"].toString(), "centre");
        }
        QVERIFY(mesh.line(2).value("impact")["triangle"].isDouble() &&
                pair.line(2).value("impact")["triangle"].isUndefined());
        QCOMPARE(mesh.line(0)["way_out"].toArray(), QJsonArray({0, 0, 0.25}));
        QCOMPARE(mesh.line(1)["way_out"].toArray(), QJsonArray({0, 0, 0}));
        QVERIFY(mesh.line(2)["way_out"].isNull());
    }

    void probeGivesVerdicts() {
        const std::string positions = "{\"x\":380,\"y\":64}\n{\"x\":510,\"y\":64}\n{\"x\":-99,\"y\":0}\n{\"x\":190,"
                                      "\"y\":100,\"things\":false,\"mover\":\"Monster\"}\n";
        const Outcome doom = runHitscope({"probe", stairs_}, positions);
        QCOMPARE(doom.status, 0);
        const Outcome brief = runHitscope({"probe", stairs_, "--verdict"}, positions);
        QCOMPARE(brief.line(0), QJsonObject({{"allowed", false}, {"reason", "step-too-high"}}));
        QCOMPARE(brief.line(3), QJsonObject({{"allowed", true}}));
        VERIFY_CONTAINS(
            doom.output,
            R"({"allowed":false,"floor":96,"ceiling":200,"sectors":[2,3],"sectors_by_center":[2],"linedefs":[8],"blockers":[{"reason":"step-too-high","linedef":8,"sector":3}]})");
        QVERIFY(!doom.line(1)["allowed"].toBool() && doom.line(2)["blockers"][0]["reason"] == "outside-map" &&
                doom.line(3)["allowed"].toBool());
        QVERIFY(
            runHitscope({"probe", stairs_, scratch_.write("in.jsonl", positions), "--rules", "BASIC", "--map", "map01"})
                .line(1)["allowed"]
                .toBool());
    }

    void inspectIsStrictOnlyWhenAsked() {
        QCOMPARE(runHitscope({"inspect", stairs_, "--strict"}).status, 0);
        Map map = stairsMap();
        map.things.push_back({{10, 64}, 3001, {}});
        const std::string path = scratch_.write("stuck.wad", wadOf(lumpsOf(map, MapFormat::Udmf)));
        const Outcome json = runHitscope({"inspect", path, "--json"});
        const QJsonValue first = json.line(0)["maps"].toArray().first();
        QVERIFY(json.status == 0 && first["format"] == "udmf" && first["sector_areas"][4] == 16384 &&
                first["stuck"][0]["thing"] == 2);
        const Outcome strict = runHitscope({"inspect", path, "--strict"});
        QVERIFY(strict.status == 1 && strict.output.contains("thing 2 (Imp) at (10, 64) is in a wall"));
    }

    void explainAndCheckReadScenes() {
        VERIFY_CONTAINS(runHitscope({"explain", galleryScene("pair-07-false-hit-of-four-axes")}).output,
                        "A false hit: axis 6, which is not tested, separates them by 0.07118.");
        VERIFY_CONTAINS(runHitscope({"explain", galleryScene("motion-01-find-the-flip")}).output,
                        "In contact from the start.");
        const std::string wrong =
            scratch_.write("wrong.json", R"({"hitscope":1,"map":{"file":"stairs.wad"},"expect":{"allowed":false}})");
        const Outcome failed = runHitscope({"check", galleryScene("pair-10-exact-touch"), wrong});
        QVERIFY(failed.status == 1 && failed.output.contains("allowed: expected false, got true"));
        QCOMPARE(runHitscope({"check", wrong, "none.json"}).status, 2);
    }

    void simulateFallsFreely() {
#ifndef HITSCOPE_HAS_ODE
        QSKIP("This build has no ODE.");
#endif
        const Outcome outcome = runHitscope(
            {"simulate",
             scratch_.write("fall.json", R"({"hitscope":1,"up":"y","boxes":[{"center":[0,9,0],"size":[1,1,1]}]})"),
             "--frames", "250"});
        QCOMPARE(outcome.output.count('\n'), 250);
        const QJsonValue last = outcome.line(249);
        QCOMPARE(last["frame"], 250);
        VERIFY_NEAR(last["boxes"][0]["velocity"][1].toDouble(), -9.81, 1e-9);
    }

    void compareExitsWith1OnADisagreement() {
        const auto answer = [&](const std::string& upward) {
            return "{" + pair_ + R"(,"answer":{"hit":true,"depth":0.25,"normal":[0,0,)" + upward + "]}}\n";
        };
        QCOMPARE(runHitscope({"compare"}, answer("1")).status, 0);
        const Outcome outcome = runHitscope({"compare"}, answer("1") + answer("-1") + answer("NaN"));
        QCOMPARE(outcome.status, 1);
        const QJsonValue reversed = outcome.line(1);
        QVERIFY(reversed["causes"][0] == "normal-reversed" && reversed["reference"]["depth"] == 0.25 &&
                outcome.line(2)["causes"].toArray() == QJsonArray{"not-finite"});
        QCOMPARE(reversed["engines"].toObject().size(), std::ssize(engines()));
        VERIFY_CONTAINS(outcome.errors, "2 of 3 disagree");
    }

    void renderNeedsNoDisplay_data() {
        QTest::addColumn<QStringList>("settings");
        QTest::newRow("no display") << QStringList();
        QTest::newRow("a display that is gone") << QStringList{"DISPLAY=:64999"};
    }

    void renderNeedsNoDisplay() {
        QFETCH(const QStringList, settings);
        for (const auto& [view, least] : {std::pair("3d", 15'000), {"2d", 4000}, {"window", 6000}}) {
            VERIFY_RUNS(runHitscope({"render", galleryScene("mesh-03-real-edges"), "-o", scratch_.path("out.png"),
                                     "--view", view, "--size", "1120x700", "--step", "3"},
                                    {}, settings));
            const QImage image(scratch_.path("out.png").c_str());
            QCOMPARE(image.size(), QSize(1120, 700));
            QVERIFY2(bluePixels(image.copy(250, 100, 440, 300)) > least / 3, view);
        }
    }

    void aSmallPictureOfTheWindowShowsAllOfIt() {
        const auto shrunk = [&](const char* size) {
            runHitscope({"render", galleryScene("pair-01-edge-axis-wins"), "-o", scratch_.path(size) + ".png", "--view",
                         "window", "--size", size});
            return QImage((scratch_.path(size) + ".png").c_str())
                .scaled(32, 20, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        };
        const QImage usual = shrunk("1280x800");
        const QImage small = shrunk("640x400");
        QVERIFY(!usual.isNull() && !small.isNull());
        for (int y = 0; y < usual.height(); ++y) {
            for (int x = 0; x < usual.width(); ++x) {
                QVERIFY(std::abs(qGray(usual.pixel(x, y)) - qGray(small.pixel(x, y))) <= 4);
            }
        }
    }

    void withNoOpenGlTheRestWorks() {
        const QStringList none{"__EGL_VENDOR_LIBRARY_FILENAMES=/nowhere.json"};
        const std::string scene = galleryScene("pair-01-edge-axis-wins");
        const Outcome refused = runHitscope({"render", scene, "-o", scratch_.path("none.png")}, {}, none);
        QVERIFY(refused.status == 2 && refused.errors.contains("needs OpenGL"));
        VERIFY_RUNS(runHitscope({"render", scene, "-o", scratch_.path("none.png"), "--view", "window"}, {}, none));
        const QImage window(scratch_.path("none.png").c_str());
        QVERIFY(bluePixels(window.copy(260, 130, 600, 380)) < 600 &&
                bluePixels(window.copy(260, 540, 600, 180)) > 1500);
    }

    void renderRefusesWhatItCannotDo() {
        const std::string before = scratch_.read("stairs.wad");
        for (const auto& [option, value, cause] :
             {std::tuple<std::string, std::string, QString>("--size", "99999x9", "limit"),
              {"--step", "0", "steps run from 1"},
              {"--map", "E1M1", "no map"}}) {
            const Outcome outcome = runHitscope({"render", stairs_, "-o", scratch_.path("x.svg"), option, value});
            QVERIFY2(outcome.status == 2 && outcome.errors.contains(cause), qPrintable(outcome.errors));
        }
        QCOMPARE(runHitscope({"render", stairs_, "-o", stairs_}).status, 2);
        QCOMPARE(scratch_.read("stairs.wad"), before);
    }
};

REGISTER_SUITE(CommandsTest);

} // namespace hitscope::test

#include "commands_test.moc"
