#include "core/mesh/collide_mesh.h"
#include "core/mesh/neighborhood.h"
#include "core/mesh/sweep_mesh.h"
#include "tests/support/grounds.h"
#include "tests/support/move_oracle.h"
#include "tests/support/suite.h"
#include "tests/support/surfaces.h"

#include <fmt/format.h>

#include <set>

namespace hitscope::test {

class WayOutTest : public QObject {
    Q_OBJECT

    // Lowers a box onto the surface, and most often lets it slide on into whatever it meets next.
    static std::optional<PosedBox> touchingBox(const Surface& surface, const Vec3& place, Dice& dice) {
        PosedBox box{place + Vec3(dice.between(-0.7, 0.1), dice.between(-0.7, 0.1), 7), boxShapes[dice.below(4)],
                     anyAttitude(dice)};
        Vec3 move(0, 0, -9);
        for (int leg = 0, legs = 1 + dice.below(3); leg < legs; ++leg) {
            const auto impact = sweep(surface, {box, {box.center + move, box.rotation}});
            if (!impact) {
                return leg > 0 ? std::optional(box) : std::nullopt;
            }
            box.center += impact->time * move + 1e-7 * impact->normal;
            move = 2 * impact->normal.cross(dice.direction()).normalized();
        }
        return box;
    }

    // The first way in which the answer is wrong for a box that was free, and has been pushed `pushed` far.
    static std::string faultIn(const Box& box, std::span<const Triangle> triangles, double pushed,
                               const MeshResult& result) {
        constexpr double exact = 1e-9;
        const MoveOracle oracle(box, triangles, pushed + exact);
        if (!result.wayOut || oracle.overlapAfter(*result.wayOut) > exact) {
            return "the way out does not free the box";
        }
        if (const double least = oracle.shortestFreeMove().value().norm(); result.wayOut->norm() > least + 10 * exact) {
            return fmt::format("the way out is {}, where {} frees it", result.wayOut->norm(), least);
        }
        std::vector<HalfSpace> demands;
        for (const MeshContact& contact : result.contacts) {
            demands.push_back({contact.normal, contact.depth});
            if (std::abs((box.toLocal(contact.onBox).cwiseAbs() - box.halfExtents).maxCoeff()) > exact ||
                (contact.onBox + contact.depth * contact.normal - contact.onTriangle).norm() > exact) {
                return "a contact is off the box, or its points are not its depth apart";
            }
            if (contact.depth > contact.normal.dot(*result.wayOut) + exact) {
                return fmt::format("the way out does not obey a contact of depth {}", contact.depth);
            }
        }
        if (result.contacts.empty() || result.deepest()->depth <= 0 || result.deepest()->depth > pushed + exact) {
            return "the deepest contact has no depth, or too much";
        }
        const auto obeying = shortestMoveInAll(demands, pushed + exact);
        if (!obeying || oracle.overlapAfter(*obeying) > weldDistance(box)) {
            return fmt::format("the move that the contacts ask for leaves it {} deep",
                               oracle.overlapAfter(obeying.value_or(Vec3::Zero())));
        }
        return {};
    }

    static std::vector<Triangle> wallAt(double x, int cells) {
        return sheet({x, -3, 0}, {0, 6, 0}, {0, 0, 4}, cells, cells);
    }
    static std::vector<Triangle> floorOf(int cells) { return sheet({-3, -3, 0}, {6, 0, 0}, {0, 6, 0}, cells, cells); }

    static double depthAlong(const MeshResult& result, const Vec3& normal) {
        double depth = -1;
        for (const MeshContact& contact : result.contacts) {
            depth = (contact.normal - normal).norm() < 1e-9 ? std::max(depth, contact.depth) : depth;
        }
        return depth;
    }

private Q_SLOTS:
    void matchesTheOracle_data() {
        QTest::addColumn<QString>("ground");
        for (const auto& [name, triangles] : grounds()) {
            QTest::newRow(name.c_str()) << name.c_str();
        }
    }

    // HITSCOPE_POSES asks for a longer run.
    void matchesTheOracle() {
        QFETCH(const QString, ground);
        const int count = std::max(60, qEnvironmentVariableIntValue("HITSCOPE_POSES"));
        Dice dice(ground.size());
        int overlaps = 0;
        for (int i = 0; i < count; ++i) {
            const Vec3 place = i % 2 == 0 ? Vec3::Zero() : Vec3(dice.magnitude(0, 3) * dice.direction());
            const std::vector<Triangle> triangles = shuffledAt(grounds().at(ground.toStdString()), place, dice);
            const Surface surface = surfaceOf({triangles});
            const std::optional<PosedBox> free = touchingBox(surface, place, dice);
            if (!free || MoveOracle(free->box(), triangles, 0).overlapAfter(Vec3::Zero()) > 0) {
                continue;
            }
            const double pushed =
                free->halfExtents.minCoeff() * (dice.chance() ? dice.between(0.05, 0.5) : dice.magnitude(-3, -1));
            const Vec3 way = dice.chance(0.3) ? Vec3(0, 0, -1) : Vec3(dice.direction() - Vec3(0, 0, 0.8)).normalized();
            const Box box = free->box().movedBy(pushed * way);
            MeshTrace trace;
            const MeshResult result = collide(surface, {box}, trace);
            if (result.verdict != Verdict::Overlapping) {
                QVERIFY(MoveOracle(box, triangles, 0).overlapAfter(Vec3::Zero()) < 1e-9);
                continue;
            }
            ++overlaps;
            const std::string fault = faultIn(box, triangles, pushed, result);
            QVERIFY2(fault.empty(), fmt::format("pose {}: {}", i, fault).c_str());
            QVERIFY(collide(surface, {box}).wayOut == result.wayOut);
            noteCases(trace);
        }
        QVERIFY(overlaps > count / 4);
    }

    void theSampleReachedEveryCase() {
        QCOMPARE(exitCounts_.count(1) + exitCounts_.count(2) + exitCounts_.count(3), 3U);
        QCOMPARE(rules_.size(), 5U);
        QVERIFY(supportsAdded_ > 0);
    }

    void aDeepBoxGetsTheShortestWayOutOrNone() {
        Dice dice(1);
        for (const char* name : {"corner", "groove", "spike", "valley of 60", "thin plate", "ridge of 90"}) {
            const std::vector<Triangle>& triangles = grounds().at(name);
            for (int i = 0; i < 12; ++i) {
                // On a lattice, where planes coincide and moves tie.
                const auto quarters = [&] { return 0.25 * (dice.below(5) - 2); };
                const Box box = i % 2 == 0
                                    ? Box{{quarters(), quarters(), quarters()}}
                                    : PosedBox{dice.vector(-0.5, 0.5), boxShapes[i / 2 % 4], dice.rotation()}.box();
                const MeshResult result = collide(surfaceOf({triangles}), {box});
                if (result.verdict == Verdict::Overlapping) {
                    const double reach = result.wayOut ? result.wayOut->norm() + 1e-9 : 2 * box.halfExtents.norm();
                    const auto least = MoveOracle(box, triangles, reach).shortestFreeMove();
                    QCOMPARE(result.wayOut.has_value(), least.has_value());
                    VERIFY_NEAR(result.wayOut.value_or(Vec3::Zero()).norm(), least.value_or(Vec3::Zero()).norm(), 1e-8);
                    QVERIFY(!result.contacts.empty() && !result.wayOutUnknown);
                }
            }
        }
    }

    void aTouchHasAWayOutOfZeroAndAMissHasNone() {
        const Surface floor = surfaceOf({floorOf(6)});
        const MeshResult touch = collide(floor, {{{0.5, 0.5, 0.5}}});
        QVERIFY(touch.verdict == Verdict::Touching && touch.wayOut == Vec3::Zero());
        QCOMPARE(touch.contacts.size(), 4U);
        QVERIFY(!collide(floor, {{{0.5, 0.5, 0.501}}}).wayOut);
    }

    void aSqueezedBoxGetsBothWalls() {
        Dice dice(2);
        for (int i = 0; i < 200; ++i) {
            const int cells = 1 + dice.below(9);
            const Vec3& half = boxShapes[i % 4];
            const double left = half.x() * dice.magnitude(-3, -0.4), right = half.x() * dice.magnitude(-3, -0.4);
            const Surface slot =
                surfaceOf({wallAt(left - half.x(), cells), wallAt(half.x() - right, cells), floorOf(cells)});
            const MeshResult result = collide(slot, {{{0, dice.between(-1, 1), 0.9 * half.z()}, half}});
            VERIFY_NEAR(depthAlong(result, Vec3::UnitX()), left, 1e-12);
            VERIFY_NEAR(depthAlong(result, -Vec3::UnitX()), right, 1e-12);
            VERIFY_NEAR(depthAlong(result, Vec3::UnitZ()), 0.1 * half.z(), 1e-12);
            for (const MeshContact& contact : result.contacts) {
                QVERIFY(std::abs(contact.normal.x()) > 0.999999 || contact.normal.z() > 0.999999);
            }
        }
    }

    void aBoxAmongCloseWallsHasNoWayOut() {
        std::vector<Triangle> walls;
        for (int i = -4; i <= 4; ++i) {
            const auto wall = sheet({0.9 * i + 0.45, -9, -9}, {0, 18, 0}, {0, 0, 18}, 2, 2);
            walls.insert(walls.end(), wall.begin(), wall.end());
        }
        const MeshResult result = collide(surfaceOf({walls}), {Box{}});
        QVERIFY(!result.wayOut && !result.wayOutUnknown);
        VERIFY_NEAR(depthAlong(result, Vec3::UnitX()), 0.05, 1e-12);
    }

    // Every move to the side that is shorter than the way out must be ruled out, triangle by triangle.
    void aRodThroughAFloorGoesUpOrIsUnknown() {
        const Box rod{{0.03, 0.01, 0.2}, {0.02, 0.02, 1}};
        const MeshResult coarse = collide(surfaceOf({floorOf(40)}), {rod});
        VERIFY_NEAR((coarse.wayOut.value() - Vec3(0, 0, 0.8)).norm(), 0, 1e-12);
        const MeshResult fine = collide(surfaceOf({sheet({-1, -1, 0}, {2, 0, 0}, {0, 2, 0}, 200, 200)}),
                                        {.box = {rod.center, {0.002, 0.002, 1}}, .workLimit = quickWorkLimit});
        QVERIFY(fine.wayOutUnknown && !fine.wayOut);
        for (const MeshResult& result : {coarse, fine}) {
            VERIFY_NEAR(depthAlong(result, Vec3::UnitZ()), 0.8, 1e-12);
            QCOMPARE(result.contacts.size(), 4U);
        }
    }

    void aThinBoxDeepInAFineFloorAnswersAsOnOneTriangle() {
        Dice dice(3);
        const Surface fine = surfaceOf({floorOf(25)});
        for (int i = 0; i < 80; ++i) {
            const Vec3 half = std::array{boxShapes[1], boxShapes[2], Vec3(0, 0, 0.5), Vec3(0, 0.5, 0.5)}[i % 4];
            Box box = PosedBox{dice.vector(-0.5, 0.5), half, i % 8 < 4 ? Quat::Identity() : dice.rotation()}.box();
            const double depth = dice.between(0.1, 0.9) * box.reachAlong(Vec3::UnitZ());
            box.center.z() = box.reachAlong(Vec3::UnitZ()) - depth;
            const MeshResult result = collide(fine, {box});
            VERIFY_NEAR((result.wayOut.value() - Vec3(0, 0, depth)).norm(), 0, 1e-8);
            VERIFY_NEAR(result.deepest()->depth, depth, 1e-8);
            for (const MeshContact& contact : result.contacts) {
                VERIFY_NEAR(contact.normal.z(), 1, 1e-12);
            }
        }
    }

    void aOneSidedFloorPushesOnlyUp() {
        for (const double height : {0.4, -0.1, -0.45}) {
            const MeshResult result = collide(surfaceOf({floorOf(7)}), {{{0.1, 0.2, height}}, {.oneSided = true}});
            VERIFY_NEAR((result.wayOut.value() - Vec3(0, 0, 0.5 - height)).norm(), 0, 1e-12);
            for (const MeshContact& contact : result.contacts) {
                VERIFY_NEAR(contact.normal.z(), 1, 1e-12);
            }
            VERIFY_NEAR(result.deepest()->depth, 0.5 - height, 1e-12);
        }
    }

    void aPlankOnTheFloorAndARidgeIsHeldByEachInItsOwnWay() {
        // The floor is the deeper, so only it decides the way out.
        const Quat lean(Eigen::AngleAxisd(-30 * degree, Vec3::UnitY()));
        Box plank = PosedBox{Vec3::Zero(), {1, 0.3, 0.1}, lean}.box();
        plank.center.z() = -plank.bounds().min().z() - 0.02;
        const Vec3 rim = plank.toWorld({0.4, 0, -0.095});
        const Surface step = surfaceOf({floorOf(30), sheet({rim.x(), -3, 0}, {0, 6, 0}, {0, 0, rim.z()}, 30, 8),
                                        sheet({rim.x(), -3, rim.z()}, {2, 0, 0}, {0, 6, 0}, 20, 30)});
        const MeshResult result = collide(step, {plank});
        VERIFY_NEAR(depthAlong(result, Vec3::UnitZ()), 0.02, 1e-12);
        VERIFY_NEAR(depthAlong(result, plank.axes.col(2)), 0.005, 1e-12);
        for (const MeshContact& contact : result.contacts) {
            VERIFY_NEAR((contact.normal - (contact.onBox.x() < 0 ? Vec3::UnitZ() : Vec3(plank.axes.col(2)))).norm(), 0,
                        1e-9);
        }
    }

private:
    void noteCases(const MeshTrace& trace) {
        for (const MeshStep& any : trace) {
            if (const auto* move = std::get_if<MoveStep>(&any); move != nullptr && !move->blocker) {
                exitCounts_.insert(move->exits.size());
            } else if (const auto* seam = std::get_if<SeamStep>(&any)) {
                rules_.insert(seam->rule);
            }
            supportsAdded_ += std::holds_alternative<SupportStep>(any) ? 1 : 0;
        }
    }

    std::set<std::size_t> exitCounts_;
    std::set<NormalRule> rules_;
    int supportsAdded_ = 0;
};

REGISTER_SUITE(WayOutTest);

} // namespace hitscope::test

#include "way_out_test.moc"
