#include "core/analysis/study.h"
#include "core/io/scenes/scene_json.h"
#include "tests/support/grounds.h"
#include "tests/support/move_oracle.h"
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

    // For each unit of mass.
    static double energyOf(const BodyState& body) {
        const Vec3 squares = body.box.halfExtents.cwiseAbs2();
        const Vec3 inertia = (Vec3::Constant(squares.sum()) - squares) / 3;
        const Vec3 spin = body.box.box().axes.transpose() * body.spin;
        return 9.81 * body.box.center.z() + (body.velocity.squaredNorm() + inertia.dot(spin.cwiseAbs2())) / 2;
    }
    static std::vector<Triangle> wallAt(double x) { return sheet({x, -50, -50}, {0, 100, 0}, {0, 0, 100}, 5, 5); }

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
        const PathRequest request{{surface, 0, {}, true}, {{{0.7, 0, 0.4}}, {{1.7, 0, 0.4}}}};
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
        PathRequest request{{ground(), {}, {}, true}, {{{0.1, 0.2, 0.45}}, {{3.1, 0.9, 0.45}}}};
        QCOMPARE(runSurveys({.path = request}, {}).path->result.jumps.size(), 0U);
        request.obstacle.handleSeams = false;
        QVERIFY(runSurveys({.path = request}, {}).path->result.jumps.size() >= 6);
    }

    void pathMissesNoCrossing() {
        const Surface walls = surfaceOf({wallAt(10.012), wallAt(10.06), wallAt(20.03)});
        for (const double length : {30.0, 1e5}) {
            for (const Quat& end : {Quat::Identity(), Quat(1, 0.3, 0, 0)}) {
                const PathRequest request{{walls, {}, {}, true},
                                          {{{0, 1, 2}, {0.02, 0.005, 0.005}}, {{length, 1, 2}, end}}};
                std::vector<double> changes;
                for (const PathJump& jump : PathSurvey(runSurveys({.path = request}, {}).path->result).jumps) {
                    if (jump.before.hit != jump.after.hit) {
                        changes.push_back(length * (jump.after.hit ? jump.before : jump.after).fraction);
                    }
                }
                const std::vector expected{9.992, 10.032, 10.04, 10.08, 20.01, 20.05};
                QCOMPARE(changes.size(), expected.size());
                for (std::size_t i = 0; i < changes.size(); ++i) {
                    VERIFY_NEAR(changes[i], expected[i], 2e-9 * length);
                }
            }
        }
    }

    void pathThatAllButTouchesHasOnlyItsEvenSamples() {
        const PathRequest request{{ground(), {}, {}, true},
                                  {{{-9, 0.3, 0.005 + 3e-13}, Vec3::Constant(0.005)}, {{9, 0.3, 0.005 + 3e-13}}}};
        QCOMPARE(runSurveys({.path = request}, {}).path->result.samples.size(), 401U);
    }

    void pathFindsAWallWhileItSlidesOnAFloor() {
        const Surface surface = surfaceOf({sheet({-16, -16, 0}, {32, 0, 0}, {0, 32, 0}, 32, 32), wallAt(10.012)});
        const PathRequest request{{surface, {}, {}, true},
                                  {{{-15, 0.3, 0.004}, {0.01, 0.005, 0.005}}, {{15, 0.3, 0.004}}}};
        const PathSurvey survey = runSurveys({.path = request}, {}).path->result;
        QVERIFY(survey.complete);
        VERIFY_NEAR(30 * survey.jumps.at(0).before.fraction - 15, 10.002, 1e-7);
    }

    void aDroppedBoxGainsNoEnergyAndStaysOut_data() {
        QTest::addColumn<QString>("name");
        for (const auto& [name, triangles] : grounds()) {
            QTest::newRow(name.c_str()) << name.c_str();
        }
    }

    // HITSCOPE_DROPS asks for a longer run.
    void aDroppedBoxGainsNoEnergyAndStaysOut() {
        QFETCH(const QString, name);
        Dice dice(name.size());
        for (int i = 0; i < std::max(4, qEnvironmentVariableIntValue("HITSCOPE_DROPS")); ++i) {
            const std::vector<Triangle> triangles = shuffledAt(grounds().at(name.toStdString()), Vec3::Zero(), dice);
            const Surface surface = surfaceOf({triangles});
            PosedBox box{{dice.between(-0.3, -0.1), dice.between(-0.3, -0.1), 9}, boxShapes[i % 4], anyAttitude(dice)};
            const auto landing = sweep(surface, {box, {box.center - Vec3(0, 0, 12), box.rotation}});
            box.center.z() += 0.1 - 12 * (landing ? landing->time : 0.75);
            const Simulator simulator(setupOf(surface, {{"", box}}));
            const double start = energyOf(simulator.setup().start.bodies[0]);
            for (Frame frame = simulator.setup().start; frame.index < 300;) {
                frame = simulator.next(frame);
                const Box now = frame.bodies[0].box.box();
                QVERIFY2(energyOf(frame.bodies[0]) <= start,
                         qPrintable(QString("drop %1, frame %2").arg(i).arg(frame.index)));
                const auto enters = [&](const Triangle& triangle) {
                    return triangle.bounds().intersects(now.bounds()) &&
                           reachesInto(now, triangle, 0.55 * now.halfExtents.minCoeff());
                };
                QVERIFY2(std::ranges::none_of(triangles, enters),
                         qPrintable(QString("drop %1, frame %2").arg(i).arg(frame.index)));
            }
        }
    }

    void aPlankLiesStillOnTwoRidges() {
        const Simulator simulator(
            setupOf(surfaceOf({grounds().at("two ridges")}), {{"", {{0, 0, 0.1}, boxShapes[1]}}}));
        for (Frame frame = simulator.setup().start; frame.index < 500; frame = simulator.next(frame)) {
            VERIFY_NEAR((frame.bodies[0].box.center - Vec3(0, 0, 0.1)).norm(), 0, 0.003);
        }
    }

    void noBoxPassesAWallAtAnySpeed() {
        Dice dice(3);
        for (int i = 0; i < 60; ++i) {
            const Vec3 half =
                i % 6 < 4 ? boxShapes[i % 6] : (i % 6 == 4 ? Vec3(0.02, 0.005, 0.005) : Vec3(0.3, 0.3, 0));
            const double speed = dice.magnitude(1, 5);
            const Vec3 spin = i % 2 == 0 ? Vec3::Zero() : dice.vector(-50, 50);
            const Simulator simulator(
                setupOf(surfaceOf({shuffledAt(wallAt(2), Vec3::Zero(), dice)}),
                        {{"", {{0, 0, 0}, half, anyAttitude(dice)}, {speed, dice.between(-5, 5), 0}, spin}}));
            double nearest = 2;
            for (Frame frame = simulator.setup().start; frame.index < 80;) {
                frame = simulator.next(frame);
                const Vec3& center = frame.bodies[0].box.center;
                if (center.tail<2>().norm() > 45) {
                    break;
                }
                QVERIFY2(center.x() < 2, qPrintable(QString("throw %1, frame %2").arg(i).arg(frame.index)));
                nearest = std::min(nearest, 2 - center.x());
            }
            QVERIFY(nearest <= half.norm());
        }
    }

    void aFastTiltedBoxDoesNotHangOnAWall() {
        Dice dice(4);
        for (int i = 0; i < 16; ++i) {
            const Vec3 half =
                std::array{Vec3(0.5, 0.1, 0.02), Vec3(0.5, 0.005, 0.005), boxShapes[2], boxShapes[3]}[i % 4];
            const Simulator simulator(
                setupOf(surfaceOf({wallAt(2)}), {{"", {{0, 0, 0}, half, dice.rotation()}, {600, 0, 0}}}));
            const Frame settled = advance(simulator, simulator.setup().start, 150);
            const BodyState& body = settled.bodies[0];
            // By now it flies or slides freely, so it goes as far as its speed says.
            const BodyState next = simulator.next(settled).bodies[0];
            VERIFY_NEAR((next.box.center - body.box.center - 0.004 * next.velocity).norm(), 0, 1e-9);
        }
    }

    void aSpinningBladeDoesNotHangOnAFence() {
        std::vector<Triangle> fence = sheet({-16, -16, 0}, {32, 0, 0}, {0, 32, 0}, 2, 2);
        for (int post = -6; post <= 6; ++post) {
            const auto slat = sheet({2, 0.3 * post, 0}, {0, 0.05, 0}, {0, 0, 2}, 1, 1);
            fence.insert(fence.end(), slat.begin(), slat.end());
        }
        Dice dice(5);
        for (int i = 0; i < 12; ++i) {
            const BoxBody blade{"",
                                {{0, 0, 1}, {0.4, 0.05, dice.magnitude(-2.7, -1.7)}, dice.rotation()},
                                {dice.between(8, 30), 0, 0},
                                dice.vector(-40, 40)};
            const Simulator simulator(setupOf(surfaceOf({fence}), {blade}));
            int held = 0;
            for (Frame frame = simulator.setup().start; frame.index < 250;) {
                const BodyState before = frame.bodies[0];
                frame = simulator.next(frame);
                const double moved = (frame.bodies[0].box.center - before.box.center).norm();
                held = moved < 0.01 * 0.004 * (before.velocity.norm() - 0.5) ? held + 1 : 0;
                QVERIFY(held < 10);
            }
        }
    }

    void aSqueezedBoxKeepsStill() {
        const BodyState body =
            after(setupOf(surfaceOf({wallAt(-0.48), wallAt(0.48), sheet({-2, -2, 0}, {4, 0, 0}, {0, 4, 0}, 1, 1)}),
                          {{"", {{0, 0.3, 0.7}}}}),
                  400);
        QVERIFY(body.velocity.norm() + body.spin.norm() < 0.01 && body.box.center.z() <= 0.7);
    }

    void aWallStopsAPointAndABoxThatIsPlacedInTheFloor() {
        const Surface room = surfaceOf({sheet({-16, -16, 0}, {32, 0, 0}, {0, 32, 0}, 32, 32), wallAt(5)});
        for (const PosedBox& box :
             {PosedBox{{0.2, 0.3, 0}, {0.3, 0.3, 0}}, {{0.2, 0.3, 0.01}}, {{0.2, 0.3, 1}, Vec3::Zero()}}) {
            const double reached = after(setupOf(room, {{"", box, {600, 0, 0}}}), 12).box.center.x();
            QVERIFY(reached > 3 && reached < 5);
        }
    }

    void aStoppedBoxIsNotMovedToTheBackOfAOneSidedFloor() {
        // Its center is behind the floor when it meets the wall's front, so down would be the shorter way out.
        SimulationSetup setup = setupOf(surfaceOf({sheet({-16, -16, 0}, {32, 0, 0}, {0, 32, 0}, 1, 1), wallAt(-2)}),
                                        {{"", {{0, 0.3, -0.2}}, {-600, 0, 0}}});
        setup.options.others.oneSided = true;
        setup.gravity = Vec3::Zero();
        setup.friction = 0;
        const Vec3 stopped = after(setup, 1).box.center;
        QVERIFY(stopped.x() > -2 && stopped.x() < -1.4);
        QVERIFY2(stopped.z() >= -0.2, qPrintable(QString::number(stopped.z())));
    }

    void aRunNamesItsTunnelsAndGhosts() {
        const auto incidentsWith = [](ContactSource source, const Surface& surface, const BoxBody& body) {
            SimulationSetup setup = setupOf(surface, {body}, source);
            setup.friction = 0;
            return History(std::make_shared<const Simulator>(setup), 100, {}).incidents();
        };
        // It moves 0.4 a frame, so it is at 2 in frame 5, and at 2.4 in frame 6.
        const BoxBody bullet{"", {{0, 1, 2}, Vec3::Constant(0.05)}, {100, 0, 0}};
        for (const ContactSource source : {ContactSource::Ode, ContactSource::FourAxes}) {
            const std::vector<Incident> found = incidentsWith(source, surfaceOf({wallAt(2.2)}), bullet);
            QCOMPARE(found.size(), 1U);
            QVERIFY(found[0].kind == IncidentKind::Tunnel && found[0].frame == 6 && found[0].lastFrame == 6);
        }
        // Its front is 0.0005 past the seam at x = 1 in frame 10.
        const BoxBody slider{"", {{0.4205, 0.3, 0.499}}, {2, 0, 0}};
        const Incident ghost = incidentsWith(ContactSource::SeamsOff, ground(), slider).at(0);
        QVERIFY(ghost.kind == IncidentKind::Ghost && ghost.frame == 10);
        QVERIFY(incidentsWith(ContactSource::ThirteenAxes, ground(), slider).empty());
    }

    void statedOptionsAreObeyedAndSaved() {
        const auto inForce = [](const std::string& options) {
            const ViewedScene read = readScene(
                R"({"hitscope":1,"boxes":[{"center":[0,0,0],"size":[2,2,2]}],"options":)" + options + "}", {});
            const auto scene = std::get<BodyScene>(readScene(writeScene(read, {}), {}).scene.content);
            const SimulationSetup setup = scene.simulationSetup({}, ContactSource::ThirteenAxes);
            return setup.queryFor(setup.start.bodies[0]).options;
        };
        QVERIFY(inForce("{}") == (PairOptions{.edgeBias = {1.05, 0.002}, .maxContacts = 4}));
        QVERIFY(inForce(R"({"edge_bias":1,"edge_slack":0,"max_contacts":0})") == PairOptions{});
        QVERIFY(inForce(R"({"edge_bias":1})") == PairOptions{.maxContacts = 4});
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
