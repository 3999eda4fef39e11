#include "core/collision/collide.h"
#include "core/mesh/sweep_mesh.h"
#include "tests/support/grounds.h"
#include "tests/support/move_oracle.h"
#include "tests/support/suite.h"
#include "tests/support/surfaces.h"

#include <set>

namespace hitscope::test {

class SweepTest : public QObject {
    Q_OBJECT

    const Triangle wall_{{Vec3(10.012, -5, 0), Vec3(10.012, 5, 0), Vec3(10.012, 0, 6)}};

    // By Eigen's own interpolation.
    static Box poseAt(const BoxPath& path, double time) {
        return PosedBox{path.start.center + time * (path.end.center - path.start.center), path.start.halfExtents,
                        path.start.rotation.normalized().slerp(time, path.end.rotation.normalized())}
            .box();
    }

    static bool isOnBoth(const Vec3& point, const Box& box, const Triangle& triangle, double tolerance) {
        return (box.toLocal(point).cwiseAbs() - box.halfExtents).maxCoeff() <= tolerance &&
               triangle.isWithin(tolerance, point);
    }

    static BoxPath passingPath(Dice& dice) {
        const Vec3 from = dice.between(1, 5) * dice.direction();
        const PosedBox box{from, boxShapes[dice.below(4)], anyAttitude(dice)};
        return {box, {dice.vector(-1.5, 1.5) - dice.between(0, 1) * from, box.rotation}};
    }

private Q_SLOTS:
    void aSlideIsExact() {
        Dice dice(1);
        std::set<Axis> lastIn;
        std::set<SweepOutcome> outcomes;
        for (int i = 0; i < 1500; ++i) {
            BoxPath path = passingPath(dice);
            Triangle triangle = dice.triangle(dice.between(0.3, 3));
            // On a lattice, boxes graze, and slide along what they touch.
            for (Vec3* point : {&path.start.center, &path.end.center, &triangle[0], &triangle[1], &triangle[2]}) {
                *point = i % 3 == 0 ? Vec3((2 * point->array()).round() / 2) : *point;
            }
            const Vec3 move = path.end.center - path.start.center;
            const auto expected = MoveOracle(path.start.box(), std::span(&triangle, 1), 99).firstTouch(move);
            SweepTrace trace;
            const std::optional<Impact> impact = sweep(path, triangle, trace);
            QCOMPARE(impact.has_value(), expected.has_value());
            for (const SweepStep& any : trace.steps) {
                if (const auto* step = std::get_if<SweepAxisStep>(&any)) {
                    outcomes.insert(step->outcome);
                }
            }
            if (!impact) {
                continue;
            }
            VERIFY_NEAR(impact->time, *expected, 1e-9);
            QCOMPARE(sweep(path, triangle).value().time, impact->time);
            QVERIFY(isOnBoth(impact->point, poseAt(path, impact->time), triangle, 1e-9));
            if (impact->time > 0) {
                VERIFY_NEAR(overlapAlong(poseAt(path, impact->time), triangle, impact->normal), 0, 1e-9);
                QVERIFY(impact->normal.dot(move) < 0);
                QCOMPARE(std::get<SweepAxisStep>(trace.steps[axisCount - 1]).lastIn, impact->axis);
                lastIn.insert(impact->axis);
            }
        }
        QCOMPARE(lastIn.size(), 13U);
        QCOMPARE(outcomes.size(), 6U);
    }

    void aTurningBoxIsNeverLateAndNearlyTouches() {
        Dice dice(2);
        int hits = 0;
        for (int i = 0; i < 400; ++i) {
            BoxPath path = passingPath(dice);
            path.end.rotation =
                Quat(dice.between(-3, 3) * (dice.turn(dice.between(0, 3.14)) * path.start.rotation).coeffs());
            if (i % 4 == 0) {
                path.start.center = path.end.center = dice.between(0.8, 1.5) * dice.direction();
            }
            const Triangle triangle = dice.triangle(dice.between(0.1, 2));
            const std::optional<Impact> impact = sweep(path, triangle);
            const double until = impact ? impact->time : 1;
            for (int k = 0; k <= 300 && until > 0; ++k) {
                QVERIFY(!reachesInto(poseAt(path, until * k / 300), triangle, 1e-12));
            }
            if (impact) {
                const double tolerance = 1e-5 * path.start.halfExtents.maxCoeff();
                QVERIFY(isOnBoth(impact->point, poseAt(path, until), triangle, tolerance));
                QVERIFY(until == 0 ||
                        std::abs(overlapAlong(poseAt(path, until), triangle, impact->normal)) < tolerance);
                ++hits;
            }
        }
        QVERIFY(hits > 100 && hits < 350);
    }

    void aBoxThatSpinsJustOverAFloorNeedsNoAdvance() {
        const Triangle floor{{Vec3(-9, -9, 0), Vec3(9, -9, 0), Vec3(0, 9, 0)}};
        SweepTrace trace;
        QVERIFY(!sweep({{{0, 0, 0.500001}}, {{1, 0, 0.500001}, {0.1, 0, 0, 1}}}, floor, trace));
        QCOMPARE(trace.advances, 0U);
    }

    void aBulletMeetsAWallAtAnySpeedAndPlace() {
        for (const double length : {10.0, 30.0, 1e4, 1e11}) {
            for (const Vec3& half : {Vec3(0.02, 0.005, 0.005), Vec3(0.02, 0, 0)}) {
                const Impact impact = sweep({{{0, 0, 1}, half}, {{length, 0, 1}}}, wall_).value();
                VERIFY_NEAR(impact.time * length, 9.992, 1e-12);
                QVERIFY(impact.axis == Axis::TriangleNormal && impact.normal == -Vec3::UnitX());
                VERIFY_NEAR((impact.point - Vec3(10.012, 0, 1)).norm(), 0, 1e-12);
            }
        }
        QVERIFY(!sweep({{{0, 0, 1}, {0.02, 0.005, 0.005}}, {{9.991, 0, 1}}}, wall_));
        VERIFY_NEAR(sweep({{{0, 0, 1}, {0.02, 0.005, 0.005}}, {{9.992, 0, 1}}}, wall_).value().time, 1, 1e-15);
    }

    void aBoxThatStartsOverlappedHasTimeZero() {
        const Impact impact = sweep({{{9.6, 0, 1}}, {{0, 0, 1}}}, wall_).value();
        QVERIFY(impact.time == 0 && impact.normal == -Vec3::UnitX());
        // Just past a seam, where the next triangle alone would push it back.
        const Surface floor = surfaceOf({sheet({-2, -2, 0}, {4, 0, 0}, {0, 4, 0}, 4, 4)});
        const MeshImpact onFloor = sweep(floor, {{{0.51, 0.5, 0.45}}, {{3, 0, 0.45}}}).value();
        QVERIFY(onFloor.time == 0 && onFloor.normal == Vec3::UnitZ());
    }

    void aSurfaceGivesItsEarliestTriangle() {
        Dice dice(3);
        for (const auto& [name, triangles] : grounds()) {
            const Vec3 place = 100 * dice.direction();
            const std::vector<Triangle> placed = shuffledAt(triangles, place, dice);
            const Surface surface = surfaceOf({placed});
            for (int i = 0; i < 12; ++i) {
                BoxPath path{{place + Vec3(0, 0, 7) + dice.vector(-3, 1), boxShapes[i % 4], anyAttitude(dice)}, {}};
                path.end = {place + dice.vector(-2, 1), i % 2 == 0 ? path.start.rotation : dice.rotation()};
                double earliest = 2;
                for (const Triangle& triangle : placed) {
                    const std::optional<Impact> alone = sweep(path, triangle);
                    earliest = alone ? std::min(earliest, alone->time) : earliest;
                }
                const std::optional<MeshImpact> impact = sweep(surface, path);
                VERIFY_NEAR(impact ? impact->time : 2, earliest, 1e-12);
                QVERIFY(!impact || placed[impact->triangle].isWithin(1e-5, impact->point));
            }
        }
    }

    void aWallOfManyTrianglesGivesItsOwnNormal() {
        const Surface wall = surfaceOf({sheet({3, -2, -2}, {0, 4, 0}, {0, 0, 4}, 8, 8)});
        Dice dice(4);
        for (int i = 0; i < 200; ++i) {
            const PosedBox box{{0, 0.5 * dice.below(2), 0}, Vec3::Constant(0.5), anyAttitude(dice)};
            const MeshImpact impact =
                sweep(wall, {box, {box.center + Vec3(5, 0.5 * dice.below(2), 0), box.rotation}}).value();
            QCOMPARE(impact.axis, Axis::TriangleNormal);
            VERIFY_NEAR(impact.normal.x(), -1, 1e-12);
        }
    }
};

REGISTER_SUITE(SweepTest);

} // namespace hitscope::test

#include "sweep_test.moc"
