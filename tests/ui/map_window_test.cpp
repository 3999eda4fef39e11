#include "tests/support/map_builder.h"
#include "tests/support/suite.h"
#include "tests/support/window/window_rig.h"

#include <QSaveFile>
#include <QScreen>

namespace hitscope::test {

class MapWindowTest : public QObject {
    Q_OBJECT

    static constexpr ViewId plan = ViewId::TwoD;
    Scratch scratch_;

    std::string write(const Map& map) const {
        return scratch_.write("stairs.wad", wadOf(lumpsOf(map, MapFormat::Doom)));
    }
    static const Mover& moverOf(WindowRig& rig) { return rig.map().movers[0]; }
    static void dragMover(WindowRig& rig, Point2 to) { rig.drag(plan, lifted(moverOf(rig).position), lifted(to)); }

private Q_SLOTS:
    void stairsClimbAndALedgeBlocks() {
        WindowRig rig(write(stairsMap()));
        QCOMPARE(rig.text("verdict"), "Allowed");
        const int redBefore = pixelsOf(rig.picture(plan), Role::Bad);
        dragMover(rig, {320, 40});
        QVERIFY(rig.text("verdict") == "Allowed" && rig.mapAnalysis().result.z == 32);
        dragMover(rig, {380, 40});
        QCOMPARE(rig.text("sentence"), "Blocked by linedef 8: its floor is 64 above you, and the step limit is 24.");
        QVERIFY(pixelsOf(rig.picture(plan), Role::Bad) > redBefore + 200);
        QCOMPARE(rig.document().presentation().view3d.overlay.labels.at(0).text, "step 64, limit 24");
        dragMover(rig, {450, 40});
        QCOMPARE(rig.text("verdict"), "Blocked by sector 3");
        rig.key(Qt::Key_Home);
        VERIFY_CONTAINS(rig.text("sentence"), "The root cell");
        for (int i = 0; i < 3; ++i) {
            rig.key(Qt::Key_Z, Qt::ControlModifier);
        }
        QVERIFY(moverOf(rig).position == (Point2{64, 40}) && rig.text("verdict") == "Allowed");
    }

    void theViewHoldsStillWhenAMoverIsDroppedAtItsEdge() {
        WindowRig rig(write(stairsMap()));
        const Camera before = rig.canvas(plan).viewport().camera();
        const QPoint from = rig.pixelOf(plan, lifted(moverOf(rig).position));
        rig.drag(plan, from, QPoint(rig.canvas(plan).width() - 3, from.y()));
        QVERIFY(moverOf(rig).position.x > 100);
        QVERIFY(rig.canvas(plan).viewport().camera() == before);
    }

    void theMoverIsResizedInThePlanAndDraggedInTheRelief() {
        WindowRig rig(write(stairsMap()));
        rig.key(Qt::Key_F);
        rig.drag(plan, Vec3(80, 56, 0), Vec3(112, 60, 0));
        VERIFY_NEAR(moverOf(rig).body.radius, 48, 1);
        QCOMPARE(rig.text("verdict"), "Blocked by linedef 3");
        rig.key(Qt::Key_Z, Qt::ControlModifier);
        rig.drag(ViewId::ThreeD, Vec3(64, 40, 56), Vec3(64, 4, 56));
        QVERIFY(length(moverOf(rig).position - Point2{64, 4}) < 3);
        QCOMPARE(rig.text("verdict"), "Blocked by linedef 3");
    }

    void aWalkStopsAndItsTrailExplains() {
        WindowRig rig(write(stairsMap()));
        rig.key(Qt::Key_E);
        dragMover(rig, {620, 40});
        QCOMPARE(moverOf(rig).position.x, 368);
        QCOMPARE(rig.text("verdict"), "Blocked by linedef 8");
        rig.click(plan, lifted(moverOf(rig).trail[6].reached));
        QVERIFY(rig.document().view().focus.trailPoint == 6U && rig.text("verdict") == "Allowed");
        for (int i = 0; i < 6; ++i) {
            rig.key(Qt::Key_Down);
        }
        QVERIFY(moverOf(rig).position.y == 16 && rig.text("verdict") == "Blocked by linedef 9");
    }

    void whatIfEditsChangeTheVerdictAndNotTheFile() {
        WindowRig rig(write(stairsMap()));
        const std::string bytes = scratch_.read("stairs.wad");
        dragMover(rig, {380, 40});
        rig.key(Qt::Key_R);
        rig.click(plan, {470, 100, 0});
        rig.type("Floor0", "50");
        QCOMPARE(rig.text("verdict"), "Allowed");
        rig.drag(plan, Vec3(384, 0, 0), Vec3(384, 40, 0));
        QCOMPARE(rig.map().edits.vertices.size(), 1U);
        VERIFY_CONTAINS(rig.text("verdict"), "Blocked");
        VERIFY_NEAR(rig.mapAnalysis().level().sectorAreas()[3], 128 * 108, 200);

        whenAsked({chooseFile(scratch_.path("stairs.wad"))});
        rig.key(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(scratch_.read("stairs.wad.json").c_str(), R"("floor": 50)");
        QCOMPARE(scratch_.read("stairs.wad"), bytes);
    }

    void aMonsterIsBecomeByAClickOrFromTheAudit() {
        Map map = stairsMap();
        map.things.push_back({{400, 64}, 3002, {}});
        WindowRig rig(write(map));
        rig.click(plan, {192, 104, 0});
        QVERIFY(rig.map().movers.at(1).name == "Imp" && rig.map().movers[1].body.radius == 20 &&
                rig.text("verdict") == "Allowed");
        rig.showTab("pages", "Problems (1)");
        rig.clickRow("Stuck things", 0);
        VERIFY_CONTAINS(rig.text("sentence"), "drops by 64");
        QVERIFY(rig.canvas(plan).viewport().camera().target == Vec3(400, 64, 0));
        QCOMPARE(rig.map().movers.size(), 2U);
        rig.choose("Mover", "Cacodemon");
        QCOMPARE(rig.text("verdict"), "Allowed");
    }

    void theOverlayShadesWhereItCannotStand() {
        WindowRig rig(write(stairsMap()));
        const auto colorAt = [&](const Vec3& point) { return rig.picture(plan).pixelColor(rig.pixelOf(plan, point)); };
        const QColor open = colorAt({320, 70, 0});
        rig.key(Qt::Key_2, Qt::ControlModifier);
        rig.settle();
        QCOMPARE(colorAt({320, 70, 0}), open);
        QVERIFY(colorAt({320, 8, 0}).red() > open.red() + 60);
        QVERIFY(colorAt({580, 70, 0}).blue() > open.blue() + 50);
    }

    // Frames on the way may be rough, on a map that is slow to paint.
    void aPanAndAZoomEndInTheWholePicture() {
        WindowRig rig(write(cityMap(60)));
        rig.document().setCamera(
            plan, rig.canvas(plan).viewport().framing(Bounds3(Vec3(-2000, -2000, 0), Vec3(4000, 4000, 0))));
        rig.drag(plan, QPoint(30, 30), QPoint(130, 90), Qt::MiddleButton);
        rig.wheel(plan, {200, 100}, -120);
        const auto onScreen = [&] {
            const QRect place(rig.canvas(plan).mapTo(&rig.window, QPoint()), rig.canvas(plan).size());
            return rig.window.screen()->grabWindow(rig.window.winId()).toImage().copy(place);
        };
        QImage whole(rig.canvas(plan).size(), QImage::Format_RGB32);
        QPainter painter(&whole);
        Picture2d().paint(painter, rig.document().drawList(plan), rig.canvas(plan).viewport());
        // Away from the mover's handles and the legend.
        const QRect part(0, 0, whole.width(), whole.height() / 3);
        QVERIFY(pixelsOf(whole.copy(part), Role::Canvas) < part.width() * part.height() - 1000);
        QTRY_COMPARE(onScreen().copy(part), whole.copy(part));
    }

    void aSavedMapIsReloadedAndThePickerSwitches() {
        Map map = stairsMap();
        WindowRig rig(write(map));
        dragMover(rig, {380, 40});
        const ViewState view = rig.document().view();
        scratch_.write("stairs.wad", "PWAD half written");
        QTRY_VERIFY(rig.text("error").contains("earlier one is still shown"));

        map.sectors[2].floor = 90;
        Lumps lumps = lumpsOf(map, MapFormat::Udmf);
        map.name = "MAP02";
        std::ranges::copy(lumpsOf(map, MapFormat::Doom), std::back_inserter(lumps));
        std::filesystem::rename(scratch_.write("new.tmp", wadOf(lumps)), scratch_.path("stairs.wad"));
        QTRY_COMPARE(rig.text("verdict"), "Allowed");
        QVERIFY(std::abs(moverOf(rig).position.x - 380) < 2 && rig.document().view().camera2d == view.camera2d &&
                rig.text("error").isEmpty());
        rig.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(rig.map().map->sectors[2].floor, 90);
        rig.choose("Map", "MAP02   16 linedefs");
        QCOMPARE(rig.map().map->name, "MAP02");
    }
};

REGISTER_SUITE(MapWindowTest);

} // namespace hitscope::test

#include "map_window_test.moc"
