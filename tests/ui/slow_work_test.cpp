#include "tests/support/map_builder.h"
#include "tests/support/suite.h"
#include "tests/support/window/window_rig.h"

#ifdef HITSCOPE_HAS_ODE
#include "core/engines/adapters/ode_support.h"
#endif

#include <QApplication>
#include <QComboBox>
#include <QProgressDialog>
#include <QTabBar>

namespace hitscope::test {

// What the window does while an answer is not ready. Holding ODE's lock keeps it so, for as long as a test needs.
class SlowWorkTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 60'000;
    Scratch scratch_;

    static QString tabTitles(WindowRig& rig) {
        QString titles;
        const QTabBar* bar = rig.find<QTabWidget>("pages")->tabBar();
        for (int index = 0; index < bar->count(); ++index) {
            titles += bar->isTabVisible(index) ? bar->tabText(index) + " " : "";
        }
        return titles;
    }

private Q_SLOTS:
#ifdef HITSCOPE_HAS_ODE
    void aPendingAnswerReadsWorkingAndTheLastEditWins() {
        WindowRig rig(galleryScene("motion-03-seam-snag"));
        rig.key(Qt::Key_Home, Qt::ShiftModifier);
        rig.settle();
        rig.hasty = true;
        const QImage before = rig.picture(ViewId::ThreeD);
        auto held = lockOde();
        for (const char* height : {"3", "0.1", "2"}) {
            rig.type("Center2", height);
        }
        QTRY_COMPARE_WITH_TIMEOUT(rig.text("verdict"), "Working…", patience);
        QCOMPARE(rig.text("sentence"), "Working…");
        VERIFY_CONTAINS(tabTitles(rig), "Events (…)");
        QCOMPARE(rig.bodies().boxes[0].shape.center.z(), 2);
        QTRY_VERIFY_WITH_TIMEOUT(rig.window.stage().catchUp(), patience);
        QVERIFY(rig.canvas(ViewId::ThreeD).grab().toImage() != before);
        rig.key(Qt::Key_Z, Qt::ControlModifier);
        rig.key(Qt::Key_Y, Qt::ControlModifier);

        held.unlock();
        rig.settle();
        QVERIFY(rig.text("verdict").startsWith("Separated") && rig.analysis().boxes[0].center.z() == 2);
        QVERIFY(!tabTitles(rig).contains("…"));
    }

    void anExportWaitsAndCanBeCanceled() {
        WindowRig rig(galleryScene("motion-03-seam-snag"));
        rig.hasty = true;
        for (const bool cancel : {true, false}) {
            auto held = lockOde();
            rig.type("Center2", cancel ? "3" : "4");
            QTimer user;
            connect(&user, &QTimer::timeout, [&] {
                if (auto* progress = qobject_cast<QProgressDialog*>(QApplication::activeModalWidget())) {
                    user.stop();
                    cancel ? pressButton("Cancel")(*progress) : held.unlock();
                }
            });
            user.start(10);
            whenAsked({pressButton("Save"), chooseFile(scratch_.path("waited"))});
            rig.key(Qt::Key_E, Qt::ControlModifier);
            QVERIFY(!user.isActive());
            QCOMPARE(QImage(scratch_.path("waited.png").c_str()).size(), cancel ? QSize(0, 0) : QSize(1600, 1000));
        }
        QVERIFY(rig.document().study().scene == rig.document().scene());
    }
#endif

    void aDragThatOutrunsItsAnalysisEndsWhereItWasLetGo() {
        WindowRig rig(scratch_.write("city.wad", wadOf(lumpsOf(cityMap(50), MapFormat::Udmf))));
        rig.key(Qt::Key_R);
        const Point2 corner = rig.map().map->vertices[4];
        const QPoint from = rig.pixelOf(ViewId::TwoD, lifted(corner));
        const QPoint to = rig.pixelOf(ViewId::TwoD, lifted(corner + Point2{0, -30}));
        rig.moveTo(ViewId::TwoD, from, Qt::NoButton);
        rig.hasty = true;
        rig.drag(ViewId::TwoD, from, to);
        rig.settle();
        QCOMPARE(rig.document().undoStack().count(), 1);
        VERIFY_NEAR(rig.mapAnalysis().level().map.vertices[4].y, corner.y - 30, 2);

        rig.key(Qt::Key_E);
        const Point2 start = rig.map().movers[0].position;
        rig.drag(ViewId::TwoD, lifted(start), lifted(start + Point2{-200, 0}));
        rig.settle();
        QVERIFY(rig.document().undoStack().count() == 2 && !rig.document().inGesture());
        QCOMPARE(rig.map().movers[0].position.x, start.x - 24);
        VERIFY_CONTAINS(rig.text("verdict"), "Blocked");
    }

    void anEditThatCannotBeAnalyzedIsTakenBack() {
        // Each long line ends on the same vertex, so moving that draws them all across the short ones.
        MapBuilder builder;
        const SectorId room = builder.room({{-4000, -4000}, {4000, 4000}});
        for (int i = 0; i < 240; ++i) {
            builder.line({100.0 + i, 100}, {0, 0}, room, room);
            builder.line({-3000, 200.0 + i}, {3000, 200.0 + i}, room, room);
        }
        WindowRig rig(scratch_.write("fan.wad", wadOf(lumpsOf(builder.map, MapFormat::Udmf))));
        const VertexId hub = builder.map.linedefs[4].to;
        editContent<MapScene>(rig.document(), "Move", [&](MapScene& scene) { scene.edits.vertices[hub] = {0, 900}; });
        QTRY_VERIFY_WITH_TIMEOUT(rig.text("error").contains("cross more than"), patience);
        rig.settle();
        QVERIFY(rig.map().edits.size() == 0 && !rig.window.isWindowModified() && rig.text("verdict") != "Working…");
    }
};

REGISTER_SUITE(SlowWorkTest);

} // namespace hitscope::test

#include "slow_work_test.moc"
