#include "core/collision/collide.h"
#include "core/mesh/collide_mesh.h"
#include "core/mesh/edge_kinds.h"
#include "core/scene/starting_scenes.h"
#include "tests/support/dice.h"
#include "tests/support/suite.h"
#include "tests/support/surfaces.h"

namespace hitscope::test {

class MeshTest : public QObject {
    Q_OBJECT

    static std::vector<Triangle> level(double from, double to, int cells, double z = 0) {
        return sheet({from, -2, z}, {to - from, 0, 0}, {0, 4, 0}, cells, cells);
    }
    // It faces -X.
    static std::vector<Triangle> upright(double x, double bottom, double top, int cells) {
        return sheet({x, -2, bottom}, {0, 0, top - bottom}, {0, 4, 0}, cells, cells);
    }

    static Surface floorNamed(const QString& name) {
        if (name == "welded") {
            return Surface({std::make_shared<const Mesh>(heightField(8, [](double, double) { return 0.0; }))});
        }
        if (name == "closed blocks") {
            std::vector<Triangle> faces;
            for (int block = 0; block < 16 * 6; ++block) {
                const int row = block / 24;
                const auto face = Box{{block / 6 % 4 - 1.5, row - 1.5, -0.5}}.face(block % 6 / 2, block % 2 == 0);
                faces.insert(faces.end(), {{{face[0], face[1], face[2]}}, {{face[0], face[2], face[3]}}});
            }
            return surfaceOf({faces});
        }
        if (name == "T-junctions") {
            return surfaceOf({level(-2, 0, 3), level(0, 2, 7)});
        }
        if (name == "much finer than the box") {
            return surfaceOf({level(-2, 2, 150)});
        }
        std::vector<Triangle> triangles = level(-2, 2, 5);
        for (std::size_t i = 0; i < triangles.size() && name == "mixed winding"; i += 3) {
            triangles[i] = triangles[i].flipped();
        }
        for (std::size_t i = 0; i < triangles.size() && name == "cracks"; ++i) {
            triangles[i][0].x() += 1e-6;
        }
        if (name == "collapsed triangles") {
            triangles.push_back({{Vec3(-2, 0.4, 0), Vec3(2, 0.4, 0), Vec3(0, 0.4, 0)}});
        }
        return surfaceOf({triangles});
    }

    static double depthAlong(const MeshResult& result, const Vec3& normal) {
        double depth = -1;
        for (const MeshContact& contact : result.contacts) {
            depth = degreesBetween(contact.normal, normal) < 1e-4 ? std::max(depth, contact.depth) : depth;
        }
        return depth;
    }

private Q_SLOTS:
    void theTreeFindsWhatAScanFinds() {
        Dice dice(1);
        std::vector<Triangle> triangles(3000);
        for (Triangle& triangle : triangles) {
            const Vec3 place = dice.vector(-20, 20) * (dice.chance() ? 1 : 1e-3) + Vec3(1e6, 0, 0);
            triangle = dice.triangle(dice.magnitude(-3, 1));
            for (Vec3& vertex : triangle.vertices) {
                vertex += place;
            }
        }
        triangles.insert(triangles.end(), 100, triangles[0]);
        const Surface surface = surfaceOf({triangles});
        for (int i = 0; i < 200; ++i) {
            const Vec3 corner = triangles[dice.below(3000)][0];
            const Bounds3 area(corner, corner + dice.vector(0, 2));
            std::vector<Candidate> found;
            surface.query(area, found);
            std::vector<TriangleId> touching;
            const Ray ray{corner + 50 * dice.direction(), Vec3::Zero()};
            const Ray aimed{ray.origin, (corner - ray.origin).normalized()};
            double nearest = 1e9;
            for (TriangleId id = 0; id < triangles.size(); ++id) {
                if (triangles[id].bounds().intersects(area)) {
                    touching.push_back(id);
                }
                nearest = std::min(nearest, hitTriangle(aimed, triangles[id]).value_or(1e9));
            }
            std::ranges::sort(found, {}, &Candidate::id);
            QVERIFY(std::ranges::equal(found, touching, {}, &Candidate::id));
            QCOMPARE(surface.firstHit(aimed).value_or(SurfaceHit{0, 1e9}).distance, nearest);
        }
    }

    void aFlatFloorGivesOnlyItsNormal_data() {
        QTest::addColumn<QString>("floor");
        for (const char* name : {"welded", "unwelded", "T-junctions", "much finer than the box", "mixed winding",
                                 "cracks", "collapsed triangles", "closed blocks"}) {
            QTest::newRow(name) << name;
        }
    }

    void aFlatFloorGivesOnlyItsNormal() {
        QFETCH(const QString, floor);
        const Surface surface = floorNamed(floor);
        Dice dice(2);
        int ghosts = 0;
        for (int i = 0; i < (surface.size() > 1000 ? 120 : 1500); ++i) {
            PosedBox posed{dice.vector(-0.7, 0.7), dice.vector(0.2, 0.6),
                           i % 3 == 0 ? Quat::Identity() : dice.turn(dice.magnitude(-8, 0.5))};
            if (i % 6 == 0) {
                posed.center.x() = dice.between(0, 0.01) - posed.halfExtents.x() +
                                   (floor == "welded" || floor == "closed blocks" || floor == "T-junctions" ? 0 : 0.4);
            }
            const double depth = dice.magnitude(-3, -1);
            posed.center.z() -= posed.box().bounds().min().z() + depth;
            const MeshResult result =
                collide(surface, {posed.box(), {.edgeBias = i % 2 == 0 ? EdgeBias{} : EdgeBias{1.5, 1e-3}}});
            QVERIFY(!result.contacts.empty() && result.contacts.size() <= 8);
            for (const MeshContact& contact : result.contacts) {
                VERIFY_NEAR((contact.normal - Vec3::UnitZ()).norm(), 0, 1e-9);
                VERIFY_NEAR(contact.depth, -contact.onBox.z(), 1e-9);
            }
            VERIFY_NEAR(result.deepest()->depth, depth, floor == "cracks" ? 1e-5 : 1e-9);
            if (i % 3 == 0) {
                QCOMPARE(result.contacts.size(), 4U);
            }
            ghosts += std::ranges::any_of(collide(surface, {.box = posed.box(), .handleSeams = false}).contacts,
                                          &MeshContact::ghost)
                          ? 1
                          : 0;
        }
        QVERIFY(ghosts > 10);
    }

    void aSlopedFloorOfFloatsGivesOnlyItsNormal() {
        Dice dice(3);
        const Quat slope = dice.turn(0.5);
        std::vector<Triangle> triangles = level(-2, 2, 9);
        for (Triangle& triangle : triangles) {
            for (Vec3& vertex : triangle.vertices) {
                vertex = (slope * vertex + Vec3(100, 0, 0)).unaryExpr([](double part) {
                    return std::round(part * 0x1p17) / 0x1p17;
                });
            }
        }
        const Surface surface = surfaceOf({triangles});
        for (int i = 0; i < 500; ++i) {
            const Vec3 local{dice.between(-1, 1), dice.between(-1, 1), 0.49};
            const MeshResult result =
                collide(surface, {PosedBox{slope * local + Vec3(100, 0, 0), Vec3::Constant(0.5), slope}.box()});
            for (const MeshContact& contact : result.contacts) {
                QVERIFY(degreesBetween(contact.normal, slope * Vec3::UnitZ()) < 0.01);
            }
            VERIFY_NEAR(result.deepest()->depth, 0.01, 1e-4);
        }
    }

    void aWallAndAFloorBothHold() {
        for (const int cells : {1, 7, 60}) {
            const MeshResult result =
                collide(surfaceOf({level(-2, 0, cells), upright(0, 0, 2, cells)}), {{{-0.497, 0.1, 0.49}}});
            VERIFY_NEAR(depthAlong(result, Vec3::UnitZ()), 0.01, 1e-12);
            VERIFY_NEAR(depthAlong(result, -Vec3::UnitX()), 0.003, 1e-12);
            for (const MeshContact& contact : result.contacts) {
                QVERIFY(contact.normal.z() > 0.999 || contact.normal.x() < -0.999);
            }
        }
    }

    void aLowStepStopsTheBox() {
        const MeshResult result = collide(surfaceOf({level(-2, 0, 2), upright(0, 0, 0.05, 2), level(0, 2, 2, 0.05)}),
                                          {{{-0.497, 0.1, 0.49}}});
        VERIFY_NEAR(depthAlong(result, -Vec3::UnitX()), 0.003, 1e-12);
        VERIFY_NEAR(result.deepest()->depth, 0.01, 1e-12);
    }

    void aRiserDoesNotDeepenTheFloor() {
        const Surface step = surfaceOf({level(-2, 0, 1), upright(0, 0, 0.2, 1), level(0, 2, 1, 0.2)});
        for (int i = -14; i <= 14; ++i) {
            const MeshResult result = collide(step, {{{-0.4, 0.1 * i, 0.45}}});
            VERIFY_NEAR(depthAlong(result, Vec3::UnitZ()), 0.05, 1e-9);
            VERIFY_NEAR(depthAlong(result, -Vec3::UnitX()), 0.1, 1e-9);
        }
    }

    void mergingKeepsTheDeepestOfContactsBehindOneAnother() {
        const Surface step = surfaceOf({level(-2, 0, 2), upright(0, 0, 0.6, 2), level(0, 1, 2, 0.6)});
        Dice dice(6);
        int behindOneAnother = 0;
        for (int i = 0; i < 4000; ++i) {
            const auto quarters = [&](int least, int most) { return 0.25 * (least + dice.below(most - least + 1)); };
            const Box box{{quarters(-2, 2), quarters(-3, 3), quarters(0, 3)},
                          {quarters(1, 4), quarters(1, 4), quarters(1, 4)}};
            MeshTrace trace;
            const MeshResult result = collide(step, {box}, trace);
            for (const MeshContact& kept : result.contacts) {
                for (const MeshContact& other : std::get<MergeStep>(trace[trace.size() - 2]).contacts) {
                    if (other.normal == kept.normal && other.triangle != kept.triangle &&
                        (other.onBox - kept.onBox).cross(kept.normal).norm() < 1e-9) {
                        QVERIFY(other.depth < kept.depth + 1e-9);
                        behindOneAnother += other.depth < kept.depth - 1e-9 ? 1 : 0;
                    }
                }
            }
        }
        QVERIFY(behindOneAnother > 10);
    }

    void theSideOfATableDoesNotPushABoxOnItsTop() {
        Dice dice(4);
        for (const int cells : {1, 9, 120}) {
            const Surface table = surfaceOf({level(0, 2, cells), upright(0, -1, 0, cells)});
            for (int i = 0; i < 60; ++i) {
                const PosedBox box{{dice.between(-0.3, 0.3), dice.between(-1, 1), 0.48},
                                   Vec3::Constant(0.5),
                                   dice.turn(dice.between(0, 0.015)) * Quat(1, 0, 0, dice.between(0, 1))};
                const MeshResult result = collide(table, {box.box()});
                for (const MeshContact& contact : result.contacts) {
                    QVERIFY(contact.normal.z() > 0.999 && contact.depth < 0.035);
                }
                QVERIFY(result.deepest()->depth > 0.008);
            }
        }
    }

    void aRidgeAndAPeakKeepTheBoxsNormal() {
        const Surface roof = surfaceOf(
            {sheet({0, -2, 0}, {2, 0, -2}, {0, 4, 0}, 3, 5), sheet({-2, -2, -2}, {2, 0, 2}, {0, 4, 0}, 3, 5)});
        const Surface pyramid({std::make_shared<const Mesh>(
            heightField(6, [](double x, double y) { return -std::max(std::abs(x), std::abs(y)); }))});
        const PosedBox tilted{Quat(1, 0, 0.1, 0).normalized() * Vec3(0, 0, 0.49), Vec3::Constant(0.5), {1, 0, 0.1, 0}};
        for (const Surface& surface : {roof, pyramid}) {
            const MeshResult result = collide(surface, {tilted.box()});
            VERIFY_NEAR(depthAlong(result, tilted.box().axes.col(2)), 0.01, 1e-12);
            VERIFY_NEAR(result.deepest()->depth, 0.01, 1e-12);
        }
    }

    void aRidgeStaysRealUnderAnEdgeBias() {
        const Quat tipped = Quat(1, 0, -0.3, 0).normalized() * Quat(1, 0.0002, 0, 0);
        const Box box = PosedBox{tipped.normalized() * Vec3(0, 0, 0.49), Vec3::Constant(0.5), tipped}.box();
        const MeshResult result =
            collide(surfaceOf({level(0, 2, 1), upright(0, -1, 0, 1)}), {box, {.edgeBias = {1.05, 1e-3}}});
        QVERIFY(!result.contacts.empty());
        for (const MeshContact& contact : result.contacts) {
            QVERIFY(degreesBetween(contact.normal, box.axes.col(2)) < 0.1);
        }
    }

    void rollingGroundGivesNoSidewaysNormal() {
        const Surface ground({std::make_shared<const Mesh>(heightField(60, rollingHeight))});
        Dice dice(5);
        int strayWithoutHandling = 0;
        for (int i = 0; i < 2000; ++i) {
            PosedBox box = dice.box();
            box.center = restingCenter(ground, box, {box.center * 25 + Vec3(0, 0, 50), -Vec3::UnitZ()}).value();
            const auto strays = [&](const MeshContact& contact) {
                return degreesBetween(contact.normal, ground.triangle(contact.triangle).normal()) > 15;
            };
            MeshTrace trace;
            const MeshResult result = collide(ground, {box.box()});
            const MeshResult traced = collide(ground, {box.box()}, trace);
            QVERIFY(!result.contacts.empty() && std::ranges::none_of(result.contacts, strays));
            QVERIFY(
                std::ranges::equal(result.contacts, traced.contacts, [](const MeshContact& a, const MeshContact& b) {
                    return a.onBox == b.onBox && a.normal == b.normal && a.depth == b.depth;
                }));
            strayWithoutHandling +=
                std::ranges::any_of(collide(ground, {.box = box.box(), .handleSeams = false}).contacts, strays) ? 1 : 0;
        }
        QVERIFY(strayWithoutHandling > 50);
    }

    // A user who steps into a triangle runs it alone.
    void eachCandidateHasTheAnswerOfItsOwnPair() {
        const Surface ground({std::make_shared<const Mesh>(heightField(40, rollingHeight))});
        Dice dice(7);
        std::size_t mostCandidates = 0;
        for (int i = 0; i < 400; ++i) {
            PosedBox box = dice.box();
            box.halfExtents *= dice.between(0.5, 4);
            box.center = {10 * box.center.x(), 10 * box.center.y(), 0};
            box.center.z() = rollingHeight(box.center.x(), box.center.y()) + dice.between(-0.5, 1);
            const PairOptions options{.axes = dice.chance(0.2) ? AxisChoice::FourFaces : AxisChoice::Thirteen,
                                      .forced = dice.chance(0.2) ? axisNumbered(1 + dice.below(13)) : Axis::None,
                                      .edgeBias = dice.chance() ? EdgeBias{} : EdgeBias{1.5, 1e-3},
                                      .oneSided = dice.chance(0.2)};
            MeshTrace trace;
            collide(ground, {box.box(), options}, trace);
            mostCandidates = std::max(mostCandidates, std::get<MeshSearchStep>(trace[0]).candidates.size());
            for (const MeshStep& any : trace) {
                if (const auto* step = std::get_if<CandidateStep>(&any)) {
                    const PairResult alone = collide(step->query);
                    QVERIFY(step->verdict == alone.verdict && step->axis == alone.axis && step->depth == alone.depth &&
                            step->normal == alone.normal);
                }
            }
        }
        QVERIFY(mostCandidates > 100);
    }

    void edgesAreClassedByPosition() {
        std::vector<Triangle> triangles = level(-2, 0, 1);
        for (const auto& more : {upright(0, 0, 1, 1), level(0, 2, 3, 1)}) {
            triangles.insert(triangles.end(), more.begin(), more.end());
        }
        const auto kinds = classifyEdges(Mesh::ofTriangles(triangles));
        QCOMPARE(kinds[0], (std::array{EdgeKind::Boundary, EdgeKind::Concave, EdgeKind::Flat}));
        QCOMPARE(kinds[2][1], EdgeKind::Convex); // Across T-junctions.
    }
};

REGISTER_SUITE(MeshTest);

} // namespace hitscope::test

#include "mesh_test.moc"
