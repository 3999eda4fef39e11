#include "core/collision/collide.h"
#include "tests/support/suite.h"
#include "tests/support/window/window_rig.h"
#include "ui/panels/timeline_charts.h"

#include <QCheckBox>
#include <QLineEdit>

namespace hitscope::test {

class MotionWindowTest : public QObject {
    Q_OBJECT

    static const BodyAnalysis& analysisOf(WindowRig& rig) { return rig.analysis(); }

    static void clickTimeline(WindowRig& rig, double fraction, int pixels = 0) {
        QWidget* timeline = rig.find("timeline");
        const QRectF plots = plotArea(timeline->rect());
        QTest::mouseClick(timeline, Qt::LeftButton, {},
                          QPoint(qRound(plots.left() + fraction * plots.width()) + pixels, timeline->height() - 20));
    }

private Q_SLOTS:
    void aGhostIsSteppedIntoAndSwitchedOff() {
        WindowRig rig(galleryScene("mesh-01-ghost-contacts"));
        QVERIFY(pixelsOf(rig.picture(ViewId::ThreeD), Role::Bad) > 200);
        const MeshContact ghost = *std::ranges::find(analysisOf(rig).results[0].contacts, true, &MeshContact::ghost);

        rig.clickRow("Contacts", static_cast<int>(analysisOf(rig).results[0].contacts.size()) - 1);
        QCOMPARE(analysisOf(rig).pair.value().triangle, ghost.triangle);
        QCOMPARE(rig.text("verdict"), "Overlapping by 0.02");
        QTest::mouseClick(rig.find("stepOut"), Qt::LeftButton);
        QCOMPARE(rig.text("verdict"), "Overlapping by 0.06");
        rig.showTab("settings", "Options");
        QTest::mouseClick(rig.find<QCheckBox>("Handle seams"), Qt::LeftButton, {}, {6, 8});
        QCOMPARE(pixelsOf(rig.picture(ViewId::ThreeD), Role::Bad), 0);
    }

    void aBoxIsPlacedOnAMeshAndDraggedOverIt() {
        WindowRig rig(galleryScene("mesh-04-terrain"));
        const int backdrops = rig.backdropsDrawn();
        const auto center = [&] { return rig.bodies().boxes[0].shape.center; };
        for (int move = 0; move < 2; ++move) {
            const Vec3 before = center();
            if (move == 0) {
                rig.click(ViewId::ThreeD, {-1.4, -1, 0});
            } else {
                rig.drag(ViewId::ThreeD, rig.pixelOf(ViewId::ThreeD, before) + QPoint(-30, -10), QPoint(420, 200));
            }
            QVERIFY((center() - before).norm() > 1);
            QVERIFY(!analysisOf(rig).results[0].contacts.empty() && analysisOf(rig).results[0].deepest()->depth < 0.02);
        }
        QCOMPARE(rig.backdropsDrawn(), backdrops);
    }

    void aClickGoesToEitherSideOfAJump() {
        WindowRig rig(galleryScene("motion-01-find-the-flip"));
        const PathJump jump = rig.document().study().surveys.path->result.jumps.at(1);
        QVERIFY(jump.before.axis != jump.after.axis);
        clickTimeline(rig, jump.before.fraction, 3);
        QCOMPARE(analysisOf(rig).pair.value().result.axis, jump.after.axis);
        rig.key(Qt::Key_BracketLeft);
        QCOMPARE(analysisOf(rig).pair.value().result.axis, jump.before.axis);
        QCOMPARE(rig.document().view().focus.pathFraction, jump.before.fraction);
    }

    void theWayOutIsDrawnAndItsMovesAreSteps() {
        WindowRig rig(galleryScene("mesh-05-the-way-out"));
        const auto isFreedBoxAt = [&](const Vec3& move) {
            const Box freed = rig.bodies().boxes[0].shape.box().movedBy(move);
            const QPoint edge = rig.pixelOf(ViewId::ThreeD, (freed.corner(4) + freed.corner(6)) / 2);
            return pixelsOf(rig.picture(ViewId::ThreeD).copy(edge.x() - 8, edge.y() - 8, 16, 16), Role::Good) > 0;
        };
        QCOMPARE(rig.text("verdict"), "Overlapping by 0.1");
        QVERIFY(isFreedBoxAt({-0.08, 0, 0.06}));
        rig.clickRow("Moves", 0);
        const Presentation& shown = rig.document().presentation();
        VERIFY_CONTAINS(shown.story.sentence(shown.cursor).c_str(), "That leaves it 0.06 deep");
        QVERIFY(!isFreedBoxAt({-0.08, 0, 0.06}) && pixelsOf(rig.picture(ViewId::ThreeD), Role::Bad) > 100);
    }

    void aPathsFirstTouchIsShownAndSteppedInto() {
        WindowRig rig(galleryScene("motion-08-bullet-against-a-wall"));
        QTest::mouseClick(rig.find("stepOut"), Qt::LeftButton);
        VERIFY_CONTAINS(rig.text("verdict"), "Separated");
        QVERIFY(pixelsOf(rig.picture(ViewId::ThreeD), Role::Contact) > 50);
        QVERIFY(pixelsOf(rig.find("timeline")->grab().toImage(), Role::Contact) > 10);
        rig.clickRow("Sweep", 0);
        QCOMPARE(rig.text("verdict"), "First touch at 52.07%");
        QCOMPARE(analysisOf(rig).pair.value().result.verdict, Verdict::Touching);
        rig.key(Qt::Key_Home);
        const Presentation& shown = rig.document().presentation();
        VERIFY_CONTAINS(shown.story.sentence(shown.cursor).c_str(), "the shadows meet at 52.07% and part at 64.59%");
        rig.key(Qt::Key_Escape);
        QCOMPARE(rig.text("verdict"), "Touching");
    }

    void aTunnelIsMarkedAndOptionsShowWhatIsInForce() {
#ifndef HITSCOPE_HAS_ODE
        QSKIP("This build has no ODE.");
#endif
        WindowRig rig(galleryScene("motion-09-tunneling"));
        QCOMPARE(rig.document().presentation().timeline.value().marks.at(0).span.low, 4.0);
        rig.showTab("pages", "Events (1)");
        rig.clickRow("Events", 0);
        rig.settle();
        QVERIFY(analysisOf(rig).lanes[0].simulator->setup().source == ContactSource::Ode);
        QCOMPARE(rig.document().presentation().timeline.value().caption, "Frame 4, 0.016 s: through wall");
        QVERIFY(pixelsOf(rig.find("timeline")->grab().toImage(), Role::Bad) > 10);

        rig.showTab("settings", "Options");
        QCOMPARE(rig.find<QLineEdit>("Edge bias0")->text(), "1.05");
        rig.type("Edge bias0", "1");
        QVERIFY(analysisOf(rig).query.options.edgeBias == (EdgeBias{1, 0.002 * 0.12}));
    }

    void theAxisMapForetellsTheWinner() {
        WindowRig rig(galleryScene("motion-02-axis-map"));
        const std::vector<Label> regions = rig.document().presentation().view2d.overlay.labels;
        QVERIFY(regions.size() >= 5);
        for (const Label& region : regions) {
            const Vec3 center = rig.bodies().boxes[0].shape.center;
            rig.drag(ViewId::TwoD, Vec3(center.x(), center.z(), 0), region.at);
            QCOMPARE(std::to_string(numberOf(analysisOf(rig).pair.value().result.axis)), region.text);
        }
    }

    void aSimulationIsPlayedScrubbedAndSaved() {
#ifndef HITSCOPE_HAS_ODE
        QSKIP("This build has no ODE.");
#endif
        const Scratch scratch;
        WindowRig rig(galleryScene("motion-03-seam-snag"));
        const Frame opened = analysisOf(rig).lanes[0].frame;
        QVERIFY(pixelsOf(rig.find("timeline")->grab().toImage(), Role::Rival) > 50);
        clickTimeline(rig, 0.1);
        QVERIFY(std::abs(analysisOf(rig).lanes[0].frame.index - 40) <= 1);
        rig.key(Qt::Key_Space);
        QTRY_VERIFY(analysisOf(rig).lanes[0].frame.index > 70);
        rig.key(Qt::Key_Space);
        rig.window.stage().timeline().goTo(opened.index - 1);
        rig.key(Qt::Key_BracketRight);
        QVERIFY(analysisOf(rig).lanes[0].frame == opened);

        const auto ghosts = [&] {
            return std::ranges::count(analysisOf(rig).results[0].contacts, true, &MeshContact::ghost);
        };
        QCOMPARE(ghosts(), 2);
        rig.clickRow("Runs", 1);
        QCOMPARE(ghosts(), 0);
        rig.clickRow("Runs", 1);
        const double depth = analysisOf(rig).results[0].deepest()->depth;
        whenAsked({chooseFile(scratch.path("moment"))});
        rig.window.actionSet()["saveMoment"]->trigger();
        rig.open(scratch.path("moment.json"));
        QVERIFY(rig.bodies().boxes[0].shape == opened.bodies[0].box && analysisOf(rig).lanes.empty());
        QCOMPARE(analysisOf(rig).results[0].deepest()->depth, depth);
    }
};

REGISTER_SUITE(MotionWindowTest);

} // namespace hitscope::test

#include "motion_window_test.moc"
