#include "core/analysis/study.h"
#include "tests/support/dice.h"
#include "tests/support/suite.h"
#include "tests/support/surfaces.h"

namespace hitscope::test {

// Every simulation here runs under a scene's default settings.
class MotionTest : public QObject {
    Q_OBJECT

    static Surface ground() { return surfaceOf({sheet({-16, -16, 0}, {32, 0, 0}, {0, 32, 0}, 32, 32)}); }
    static Surface table() {
        return surfaceOf(
            {sheet({-4, -2, 0}, {4, 0, 0}, {0, 4, 0}, 4, 4), sheet({0, -2, -3}, {0, 4, 0}, {0, 0, 3}, 4, 3)});
    }

    static SimulationSetup setupOf(const Surface& surface, const std::vector<BoxBody>& boxes,
                                   ContactSource source = ContactSource::ThirteenAxes) {
        return BodyScene{.boxes = boxes}.simulationSetup(surface, source);
    }
    static BodyState after(const SimulationSetup& setup, int frames) {
        return advance(Simulator(setup), setup.start, frames).bodies.back();
    }

private Q_SLOTS:
    void init() {
#ifndef HITSCOPE_HAS_ODE
        if (!QString(QTest::currentTestFunction()).startsWith("path")) {
            QSKIP("This build has no ODE.");
        }
#endif
    }

    void pathJumpsAreLocatedExactly() {
        // Sunk 0.1 and sliding off the rim at x = 1: the side becomes the shorter way out at 1.4, and it is free
        // at 1.5.
        const Surface surface = surfaceOf({{{{Vec3(1, -9, 0), Vec3(1, 9, 0), Vec3(-9, 0, 0)}}}});
        const PathRequest request{{surface, 0, {}, true}, {{0.7, 0, 0.4}}, {{1.7, 0, 0.4}}};
        const PathSurvey survey = runSurveys({.path = request}, {}).path->result;
        QCOMPARE(survey.jumps.size(), 2U);
        QVERIFY(survey.jumps[0].before.axis == Axis::TriangleNormal && survey.jumps[0].after.axis == Axis::BoxX);
        VERIFY_NEAR(survey.jumps[0].before.fraction, 0.7, 1e-8);
        VERIFY_NEAR(survey.jumps[1].after.fraction, 0.8, 1e-8);
        QVERIFY(survey.jumps[1].before.hit && !survey.jumps[1].after.hit);

        const AxisMapRequest plane{request.obstacle, {}, WorldPlane::Xz, {{{1.3, 0.39}, {1.6, 0.41}}, 3, 1}};
        QCOMPARE(runSurveys({.axisMap = plane}, {}).axisMap->result,
                 (std::vector{Axis::TriangleNormal, Axis::BoxX, Axis::None}));
    }

    void pathOverAHandledFloorHasNoJump() {
        PathRequest request{{ground(), {}, {}, true}, {{0.1, 0.2, 0.45}}, {{3.1, 0.9, 0.45}}};
        QCOMPARE(runSurveys({.path = request}, {}).path->result.jumps.size(), 0U);
        request.obstacle.handleSeams = false;
        QVERIFY(runSurveys({.path = request}, {}).path->result.jumps.size() >= 6);
    }

    void aTumblingBoxComesToRest() {
        Dice dice(1);
        for (int run = 0; run < 12; ++run) {
            const Simulator simulator(setupOf(
                ground(),
                {{"", {{0, 0, 2}, Vec3::Constant(0.5), dice.rotation()}, dice.vector(-2, 2), dice.vector(-5, 5)}}));
            for (Frame frame = advance(simulator, simulator.setup().start, 1500); frame.index < 2000;
                 frame = simulator.next(frame)) {
                VERIFY_NEAR(frame.bodies[0].box.center.z(), 0.5, 0.005);
                VERIFY_NEAR(frame.bodies[0].velocity.norm(), 0, 0.005);
            }
        }
    }

    void aFrictionlessBoxCrosses24Seams() {
        for (const double sunk : {0.0, 0.001, 0.01}) {
            SimulationSetup setup = setupOf(ground(), {{"", {{-13.4995, 0.3, 0.5 - sunk}}, {2, 0, 0}}});
            setup.friction = 0;
            const BodyState end = after(setup, 3100);
            QVERIFY(end.box.center.x() > 11 && end.velocity.x() >= 0.997 * 2);
            setup.source = ContactSource::SeamsOff;
            QVERIFY(sunk == 0 || after(setup, 3100).velocity.x() < 1.8);
        }
    }

    void aBoxStaysInsideATablesEdgeAndRollsOffOutside() {
        for (const Surface& surface : {table(), surfaceOf({sheet({-4, -2, 0}, {4, 0, 0}, {0, 4, 0}, 1, 1)})}) {
            const BodyState inside = after(setupOf(surface, {{"", {{-0.15, 0.1, 0.5}}}}), 1500);
            VERIFY_NEAR((inside.box.center - Vec3(-0.15, 0.1, 0.5)).norm(), 0, 0.005);
            const BodyState outside = after(setupOf(surface, {{"", {{0.15, 0.1, 0.5}}}}), 350);
            QVERIFY(outside.box.center.z() < -1 && outside.box.center.x() > 0.7 && outside.spin.y() > 1);
        }
    }

    void aThinSlabDoesNotFallThrough() {
        for (int run = 0; run < 20; ++run) {
            std::vector<Triangle> floor =
                sheet({-20, -20, 0}, {40, 0, 0}, {0, 40, 0}, run % 2 == 0 ? 1 : 40, run % 2 == 0 ? 1 : 40);
            for (Triangle& triangle : floor) {
                triangle = run % 4 < 2 ? triangle : triangle.flipped();
            }
            const PosedBox slab{{0.3, 0.1, 5 + 0.002 * run}, {1, 1, 0.03}, Quat(Eigen::AngleAxisd(0.1, Vec3::UnitX()))};
            VERIFY_NEAR(after(setupOf(surfaceOf({floor}), {{"", slab}}), 1000).box.center.z(), 0.03, 0.005);
        }
    }

    void boxesStackAndEverySourceHoldsOneUp() {
        VERIFY_NEAR(after(setupOf(ground(), {{"", {{0, 0, 0.5}}}, {"", {{0.1, 0, 1.6}}}}), 600).box.center.z(), 1.5,
                    0.01);
        for (const ContactSource source : {ContactSource::FourAxes, ContactSource::AlwaysClipTriangle,
                                           ContactSource::AlwaysClipBox, ContactSource::SeamsOff, ContactSource::Ode}) {
            VERIFY_NEAR(after(setupOf(ground(), {{"", {{0.2, 0.3, 0.6}}}}, source), 400).box.center.z(), 0.5, 0.02);
        }
    }

    void aHistoryKeepsToItsBudgetAndReplaysExactly() {
        Dice dice(2);
        const SimulationSetup setup =
            setupOf(ground(), {{"", {{0, 0, 1}, Vec3::Constant(0.5), dice.rotation()}}, {"", {{0.2, 0, 3}}}});
        const History history(std::make_shared<const Simulator>(setup), 1000, {}, 10'000);
        QVERIFY(history.bytes() <= 10'000 && history.keptAtOrBefore(777).index > 700);
        QVERIFY(advance(*history.simulator(), history.keptAtOrBefore(777), 777) ==
                advance(Simulator(setup), setup.start, 777));
    }
};

REGISTER_SUITE(MotionTest);

} // namespace hitscope::test

#include "motion_test.moc"
