#include "core/io/maps/map_reader.h"
#include "tests/bench/interfaces/measure.h"
#include "tests/bench/pacing.h"
#include "tests/support/dice.h"
#include "tests/support/map_builder.h"
#include "tests/support/surfaces.h"
#include "tests/support/window/window_rig.h"
#include "ui/view2d/picture2d.h"

#include <QScopedValueRollback>
#include <fmt/format.h>

namespace hitscope::test {
namespace {

constexpr int moves = 201;

QPoint swayAt(int move) {
    return QPointF(25 * std::cos(move * 0.3), 25 * std::sin(move * 0.3)).toPoint();
}

void reportMoves(std::string_view work, MoveTime time, std::string_view baseline, MoveTime theirs) {
    report(work, time.median, baseline, theirs.median);
    report("    the mean", time.mean, "the same", theirs.mean);
}

// A move of a body is timed until its answer is in that view. A pan need only have slid the last picture.
MoveTime dragTime(WindowRig& rig, ViewId view, QPoint from, Qt::MouseButton button = Qt::LeftButton) {
    rig.press(view, from, button);
    const QScopedValueRollback hasty(rig.hasty, true);
    const MoveTime time = timeMoves(moves, [&](int move) {
        rig.moveTo(view, from + swayAt(move), button);
        while (button == Qt::LeftButton && (rig.document().working() || !rig.canvas(view).catchUp())) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
    });
    rig.release(view, from + swayAt(moves), button);
    return time;
}

MoveTime dragBodyTime(WindowRig& rig, ViewId view, const Vec3& body) {
    const int edits = rig.document().undoStack().index();
    const MoveTime time = dragTime(rig, view, rig.pixelOf(view, body));
    if (rig.document().undoStack().index() == edits) {
        qFatal("The drag moved nothing.");
    }
    rig.document().undoStack().undo();
    return time;
}

MoveTime dragBoxTime(WindowRig& rig) {
    return dragBodyTime(rig, ViewId::ThreeD, rig.bodies().boxes[0].shape.center);
}

MoveTime emptyFrameTime(QSize size) {
    const Scratch scratch;
    costOf({BARE_QT3D, QString::number(size.width()), QString::number(size.height())}, 1, scratch.path("time"));
    MoveTime time{};
    std::ifstream(scratch.path("time")) >> time.median >> time.mean;
    return time;
}

void timeMap(MoveTime pair) {
    WindowRig rig(locateMapFile("freedoom2.wad", {}));
    rig.window.files().open(QString::fromStdString(rig.map().file->path), "MAP12");
    rig.settle();
    const auto mover = [&] { return lifted(rig.map().movers[0].position); };
    reportMoves("drag in MAP12, 3D",
                dragBodyTime(rig, ViewId::ThreeD, rig.document().drawList(ViewId::ThreeD).subject.center()), "the pair",
                pair);

    rig.document().changeView([](ViewState& view) {
        for (std::size_t layer = 0; layer < layerCount; ++layer) {
            view.layers.set(static_cast<Layer>(layer), true);
        }
    });
    Canvas& plan = rig.canvas(ViewId::TwoD);
    rig.document().setCamera(ViewId::TwoD, Camera{.target = mover(), .span = 3000});
    QTest::qWait(100);
    rig.settle();
    const double full = milliseconds(21, [&](int) {
        QImage image(plan.size(), QImage::Format_RGB32);
        QPainter painter(&image);
        Picture2d().paint(painter, rig.document().drawList(ViewId::TwoD), plan.viewport());
    });
    const auto reportInPlan = [&](std::string_view work, MoveTime time) {
        reportMoves(work, time, "a full repaint of that view", {full, full});
    };
    reportInPlan("drag in MAP12, 2D, all layers", dragBodyTime(rig, ViewId::TwoD, mover()));
    reportInPlan("pan there", dragTime(rig, ViewId::TwoD, {40, 40}, Qt::MiddleButton));
    rig.hasty = true;
    reportInPlan("zoom there",
                 timeMoves(moves, [&](int move) { rig.wheel(ViewId::TwoD, plan.rect().center(), swayAt(move).x()); }));
}

} // namespace

void timeWindow() {
    MoveTime pair{};
    {
        WindowRig rig(galleryScene("pair-01-edge-axis-wins"));
        pair = dragBoxTime(rig);
        reportMoves("drag a pair", pair, "an empty Qt3D frame of the 3D view's size",
                    emptyFrameTime(rig.canvas(ViewId::ThreeD).size()));

        const Scratch scratch;
        rig.open(scratch.write("ground.stl", binaryStl(heightField(708, rollingHeight))));
        reportMoves("drag on a million triangles", dragBoxTime(rig), "the pair", pair);

        rig.open(scratch.write("city.wad", wadOf(lumpsOf(cityMap(142), MapFormat::Udmf))));
        reportMoves("drag in a map of 20,000 rooms, 2D",
                    dragBodyTime(rig, ViewId::TwoD, lifted(rig.map().movers[0].position)), "the pair", pair);
    }
#ifdef HITSCOPE_HAS_ODE
    {
        WindowRig rig(galleryScene("motion-03-seam-snag"));
        const auto scrub = [&](double seconds) {
            rig.document().edit(
                "Duration", [&](Scene& scene) { std::get<BodyScene>(scene.content).simulation.duration = seconds; });
            rig.settle();
            Dice dice(1);
            return Cost{milliseconds(moves,
                                     [&](int) {
                                         rig.window.stage().timeline().goTo(
                                             dice.below(rig.bodies().simulation.frames()));
                                         rig.catchUp();
                                     }),
                        0};
        };
        reportGrowth("scrub 20 s of two simulations", scrub(2), scrub(20));
    }
#endif
    timeMap(pair);
}

} // namespace hitscope::test
