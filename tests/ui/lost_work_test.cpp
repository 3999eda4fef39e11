#include "core/io/scenes/scene_json.h"
#include "core/io/text/pair_text.h"
#include "tests/support/dice.h"
#include "tests/support/map_builder.h"
#include "tests/support/suite.h"
#include "tests/support/window/window_rig.h"

#include <QApplication>
#include <QClipboard>
#include <QStandardPaths>
#include <QTableView>

namespace hitscope::test {

// Each way in which the user's work, or someone else's, could be lost or go stale.
class LostWorkTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 60'000;
    Scratch scratch_;

    static std::string pairScene(const std::string& height) {
        return R"({"hitscope":1,"boxes":[{"center":[0,0,)" + height +
               R"(],"size":[1,1,1]}],"triangles":[{"vertices":[[-5,-5,0],[5,-5,0],[0,5,0]]}]})";
    }
    static std::string floorAt(const std::string& z) {
        return "v -5 -5 " + z + "\nv 5 -5 " + z + "\nv 0 5 " + z + "\nf 1 2 3\n";
    }
    std::string meshScene(const std::string& name) {
        scratch_.write(name + "/floor.obj", floorAt("0"));
        return scratch_.write(
            name + "/scene.json",
            R"({"hitscope":1,"boxes":[{"center":[0,0,0.4],"size":[1,1,1]}],"meshes":[{"file":"floor.obj"}]})");
    }
    static void save(WindowRig& rig) { rig.key(Qt::Key_S, Qt::ControlModifier); }
    Scene onDisk(const std::string& name) { return openFileAsScene(scratch_.path(name)).scene; }

    static std::function<void(QDialog&)> keepMyEdits(bool& asked) {
        return [&asked](QDialog& dialog) {
            asked = true;
            pressButton("Keep my edits")(dialog);
        };
    }

    // The files that a crash would leave now, under a name that no running program holds.
    static void crash(WindowRig& rig) {
        QTRY_VERIFY_WITH_TIMEOUT(!rig.window.files().recovery()->writing(), patience);
        const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved");
        QVERIFY(!Recovery::findAbandoned());
        for (const QFileInfo& file : folder.entryInfoList({"*.json", "*.origin"})) {
            QVERIFY(QFile::copy(file.filePath(), folder.filePath("crashed." + file.completeSuffix())));
        }
    }
    static void recover(WindowRig& rig,
                        const std::vector<std::function<void(QDialog&)>>& answers = {pressButton("Restore")}) {
        whenAsked(answers);
        rig.window.files().startRecovery();
        rig.settle();
        QTRY_VERIFY_WITH_TIMEOUT(!Recovery::findAbandoned(), patience);
    }

private Q_SLOTS:
    void aSceneWithNoEditsFollowsItsFile() {
        WindowRig rig(scratch_.write("followed.json", pairScene("0.4")));
        rig.drag(ViewId::ThreeD, QPoint(10, 10), QPoint(47, 23));
        const auto camera = rig.document().view().camera3d;
        scratch_.write("followed.json", "{\"hitscope\":1,");
        QTRY_VERIFY_WITH_TIMEOUT(rig.text("error").contains("followed.json: column 15"), patience);
        std::filesystem::rename(scratch_.write("new.tmp", pairScene("0.25")), scratch_.path("followed.json"));
        QTRY_COMPARE_WITH_TIMEOUT(rig.text("verdict"), "Overlapping by 0.25", patience);
        QVERIFY(rig.document().view().camera3d == camera && !rig.window.isWindowModified() &&
                rig.text("error").isEmpty());

        // Our own save is no news, and keeps the undo history.
        rig.key(Qt::Key_Up);
        save(rig);
        QTest::qWait(700);
        QVERIFY(rig.document().undoStack().canUndo() && onDisk("followed.json") == rig.document().scene());
    }

    void withEditsTheUserIsAskedAndNeitherSideIsLost() {
        WindowRig rig(scratch_.write("both.json", pairScene("0.4")));
        rig.key(Qt::Key_Up);
        const Scene mine = rig.document().scene();
        bool asked = false;
        whenAsked({keepMyEdits(asked)});
        scratch_.write("both.json", pairScene("0.125"));
        QTRY_VERIFY_WITH_TIMEOUT(asked, patience);
        whenAsked({pressButton("Cancel")});
        save(rig);
        QVERIFY(scratch_.read("both.json") == pairScene("0.125") && rig.document().scene() == mine);
        whenAsked({pressButton("Overwrite")});
        save(rig);
        QVERIFY(onDisk("both.json") == mine && !rig.window.isWindowModified());

        rig.key(Qt::Key_Up);
        whenAsked({pressButton("Reload")});
        scratch_.write("both.json", pairScene("0.25"));
        QTRY_COMPARE_WITH_TIMEOUT(rig.text("verdict"), "Overlapping by 0.25", patience);
    }

    void aSaveThatComesBeforeTheNewsStillAsks() {
        WindowRig rig(scratch_.write("race.json", pairScene("0.4")));
        rig.key(Qt::Key_Up);
        whenAsked({pressButton("Save as"), chooseFile(scratch_.path("race mine"))});
        scratch_.write("race.json", pairScene("0.125"));
        rig.window.files().saver().save();
        QVERIFY(scratch_.read("race.json") == pairScene("0.125") && onDisk("race mine.json") == rig.document().scene());
    }

    void aSceneWhoseFileIsDeletedIsUnsaved() {
        WindowRig rig(scratch_.write("deleted.json", pairScene("0.4")));
        std::filesystem::remove(scratch_.path("deleted.json"));
        QTRY_VERIFY_WITH_TIMEOUT(rig.window.isWindowModified(), patience);
        whenAsked({pressButton("Discard|without")});
        rig.open(galleryScene("pair-03-box-axis-wins"));
        QVERIFY(!rig.window.isWindowModified());
    }

    void aSecondWindowsSaveIsSeen() {
        WindowRig first(scratch_.write("two.json", pairScene("0.4")));
        WindowRig second(scratch_.path("two.json"));
        second.type("Title", "from the second");
        save(second);
        QTRY_COMPARE_WITH_TIMEOUT(first.document().scene().title, "from the second", patience);
    }

    void aChangedMeshIsNoEditAndUndoKeepsIt() {
        WindowRig rig(meshScene("mesh"));
        rig.type("Title", "edited");
        std::filesystem::remove(scratch_.path("mesh/floor.obj"));
        QTRY_VERIFY_WITH_TIMEOUT(rig.text("error").contains("floor.obj: cannot open"), patience);
        scratch_.write("mesh/floor.obj", floorAt("0.25"));
        QTRY_COMPARE_WITH_TIMEOUT(rig.text("verdict"), "Overlapping by 0.35", patience);
        QCOMPARE(rig.document().scene().title, "edited");
        rig.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(rig.text("verdict") == "Overlapping by 0.35" && !rig.window.isWindowModified());
    }

    void aBrokenMeshDoesNotHoldBackAnother() {
        scratch_.write("pair/a.obj", floorAt("-5"));
        scratch_.write("pair/b.obj", floorAt("-6"));
        WindowRig rig(scratch_.write(
            "pair/s.json",
            R"({"hitscope":1,"boxes":[{"center":[0,0,0.4],"size":[1,1,1]}],"meshes":[{"file":"a.obj"},{"file":"b.obj"}]})"));
        scratch_.write("pair/a.obj", "v 0 0");
        scratch_.write("pair/b.obj", floorAt("0"));
        QTRY_COMPARE_WITH_TIMEOUT(rig.text("verdict"), "Overlapping by 0.1", patience);
        VERIFY_CONTAINS(rig.text("error"), "a.obj");
    }

    void saveWaitsForMovesThatAreUnderWay() {
        WindowRig rig(scratch_.write("late.json", pairScene("0.4")));
        std::promise<void> go;
        for (int press = 0; press < 5; ++press) {
            rig.document().editSlowly(
                "Type",
                [ready = press == 0 ? go.get_future().share() : std::shared_future<void>()](Scene& scene, Focus&,
                                                                                            const std::stop_token&) {
                    if (ready.valid()) {
                        ready.wait();
                    }
                    scene.title += "x";
                },
                Undo::JoinsRepeat);
        }
        QTimer::singleShot(100, &rig.window, [&] { go.set_value(); });
        save(rig);
        QCOMPARE(onDisk("late.json").title, "xxxxx");
    }

    void aMeshIsPlacedInPropertiesAndSavedSo() {
        WindowRig rig(meshScene("placed"));
        rig.clickRow("Objects", 1);
        rig.type("Position2", "0.125");
        QCOMPARE(rig.text("verdict"), "Overlapping by 0.225");
        rig.type("Scale0", "0");
        VERIFY_CONTAINS(rig.text("error"), "scale cannot be 0");
        save(rig);
        QVERIFY(std::get<BodyScene>(onDisk("placed/scene.json").content).meshes[0].placement ==
                (MeshPlacement{.position = {0, 0, 0.125}}));
    }

    void aMoverFollowsItsThing() {
        Map map = stairsMap();
        WindowRig rig(scratch_.write("things.wad", wadOf(lumpsOf(map, MapFormat::Doom))));
        rig.click(ViewId::TwoD, lifted(map.things[1].position) + Vec3(6, 6, 0));
        QVERIFY(rig.map().movers.back().thing == 1U);
        map.things[0].position = {40, 90};
        map.things[1].position = {200, 8};
        map.things.insert(map.things.begin(), {{300, 64}, 2011, {}});
        scratch_.write("things.wad", wadOf(lumpsOf(map, MapFormat::Doom)));
        QTRY_VERIFY_WITH_TIMEOUT(rig.text("verdict").startsWith("Blocked"), patience);
        QVERIFY(rig.map().movers.back().position == (Point2{200, 8}) && rig.map().movers.back().thing == 2U);
        QVERIFY(rig.map().movers[0].position == (Point2{40, 90}));
    }

    void aCaptureThatIsWrittenAnewIsDiagnosedAnew() {
        const auto record = [](double height, double upward) {
            return pairAsJson({{{0, 0, height}},
                               {{Vec3(-5, -5, 0), Vec3(5, -5, 0), Vec3(0, 5, 0)}},
                               Answer{true, Vec3(0, 0, upward), 0.5 - height}});
        };
        // The two runs end alike, and are equally long.
        WindowRig rig(scratch_.write("run.jsonl", record(0.125, -1) + record(0.25, 1)));
        QTRY_VERIFY_WITH_TIMEOUT(rig.text("captureSummary").contains("normal-reversed"), patience);
        scratch_.write("run.jsonl", " " + record(0.375, 1) + record(0.25, 1));
        QTRY_COMPARE_WITH_TIMEOUT(rig.text("verdict"), "Overlapping by 0.125", patience);
        QVERIFY(!rig.text("captureSummary").contains("normal-reversed") && rig.text("error").isEmpty());
    }

    void aSceneAtTheLimitIsSavedAndRecoveredUnderItsName() {
        Dice dice(1);
        std::vector<TriangleBody> triangles(limits::triangles);
        for (TriangleBody& body : triangles) {
            const Vec3 place = dice.vector(10, 500);
            body.shape = {{place, place + dice.direction(), place + dice.direction()}};
        }
        const BodyScene bodies{.boxes = {{"box", {}}}, .triangles = triangles};
        const std::string path = scratch_.write("many.json", writeScene({{.content = bodies}}, {}));
        Scene edited;
        {
            WindowRig rig(path);
            rig.window.files().startRecovery();
            rig.key(Qt::Key_Up);
            edited = rig.document().scene();
            crash(rig);
        }
        WindowRig rig(galleryScene("pair-03-box-axis-wins"));
        recover(rig);
        QVERIFY(rig.document().scene() == edited && rig.window.isWindowModified());
        VERIFY_CONTAINS(rig.window.windowTitle(), "many.json");
        save(rig);
        QVERIFY(onDisk("many.json") == edited && !rig.window.isWindowModified());
    }

    void recoveredEditsDoNotOverwriteALaterFile() {
        {
            WindowRig rig(scratch_.write("later.json", pairScene("0.4")));
            rig.window.files().startRecovery();
            rig.key(Qt::Key_Up);
            crash(rig);
        }
        scratch_.write("later.json", pairScene("0.125"));
        WindowRig rig(galleryScene("pair-03-box-axis-wins"));
        bool asked = false;
        recover(rig, {pressButton("Restore"), keepMyEdits(asked)});
        QTRY_VERIFY_WITH_TIMEOUT(asked, patience);
        whenAsked({pressButton("Cancel")});
        save(rig);
        QCOMPARE(scratch_.read("later.json"), pairScene("0.125"));
    }

    void savingThroughALinkWritesPathsThatWork() {
        WindowRig rig(meshScene("linked"));
        scratch_.write("far/away/old.json", "{}");
        std::filesystem::create_directory_symlink(scratch_.path("far/away"), scratch_.path("shortcut"));
        std::filesystem::create_symlink(scratch_.path("far/away/old.json"), scratch_.path("link.json"));
        whenAsked({chooseFile(scratch_.path("shortcut/new"))});
        rig.key(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        whenAsked({chooseFile(scratch_.path("link.json")), pressButton("Yes")});
        rig.key(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        for (const char* name : {"shortcut/new.json", "far/away/new.json", "link.json", "far/away/old.json"}) {
            QCOMPARE(std::get<BodyScene>(onDisk(name).content).meshes.at(0).file, rig.bodies().meshes[0].file);
        }
    }

    void aCopiedTableKeepsItsShapeAndItsNamesStayText() {
        ViewedScene viewed = readScene(pairScene("0"), {});
        std::get<BodyScene>(viewed.scene.content).boxes = {{"=1+1", {}}, {"a\tb\nc", {}}, {"\"open", {}}, {"-2.5", {}}};
        WindowRig rig(scratch_.write("names.json", writeScene(viewed, {})));
        rig.find<QTableView>("Boxes")->setFocus();
        rig.key(Qt::Key_C, Qt::ControlModifier);
        const QStringList rows = QApplication::clipboard()->text().chopped(1).split('\n');
        QStringList names;
        for (const QString& row : rows.mid(1)) {
            QCOMPARE(row.count('\t'), rows[0].count('\t'));
            names.append(row.section('\t', 0, 0));
        }
        QCOMPARE(names, (QStringList{"'=1+1", "a b c", "'\"open", "-2.5"}));
    }
};

REGISTER_SUITE(LostWorkTest);

} // namespace hitscope::test

#include "lost_work_test.moc"
