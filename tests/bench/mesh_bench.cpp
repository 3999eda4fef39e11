#include "core/engines/adapters/ode_support.h"
#include "core/mesh/collide_mesh.h"
#include "core/scene/starting_scenes.h"
#include "tests/bench/contest.h"
#include "tests/support/dice.h"
#include "tests/support/surfaces.h"

namespace hitscope::test {
namespace {

// The same rolling ground, cut into 100,352 triangles with cells of this side.
std::shared_ptr<const Mesh> groundOf(double cell) {
    const Mesh unit = heightField(224, [&](double x, double y) { return rollingHeight(cell * x, cell * y); });
    std::vector<Vec3> vertices = unit.vertices();
    for (Vec3& vertex : vertices) {
        vertex.head<2>() *= cell;
    }
    return std::make_shared<const Mesh>(std::move(vertices), unit.faces());
}

// Unit boxes that lie along the slope, sunk 0.02 to 0.03.
std::vector<MeshQuery> restingBoxes(const Surface& surface, std::size_t count) {
    const double reach = surface.bounds().max().x() - 2;
    std::vector<MeshQuery> queries;
    Dice dice(1);
    while (queries.size() < count) {
        const Ray down{{dice.between(-reach, reach), dice.between(-reach, reach), 50}, -Vec3::UnitZ()};
        const Vec3 slope = surface.triangle(surface.firstHit(down).value().triangle).normal();
        PosedBox box{.rotation = Quat::FromTwoVectors(Vec3::UnitZ(), slope) *
                                 Quat(Eigen::AngleAxisd(dice.between(0, 6.3), Vec3::UnitZ()))};
        box.center = restingCenter(surface, box, down).value() - dice.between(0, 0.01) * slope;
        queries.push_back({box.box()});
    }
    return queries;
}

// `depthOf` gives a query's greatest depth, if it has a contact.
template <class Query, class DepthOf>
Pass timeQueries(const std::vector<Query>& queries, const DepthOf& depthOf) {
    Pass pass;
    pass.time([&] {
        return std::ranges::count_if(queries, [&](const Query& query) {
            const std::optional<double> depth = depthOf(query);
            pass.depths += depth.value_or(0);
            return depth.has_value();
        });
    });
    return pass;
}

void enterOurs(const std::string& name, const Surface& surface, const std::vector<MeshQuery>& queries) {
    enter(name + "/hitscope", queries.size(), 15, [=] {
        return timeQueries(queries, [&](const MeshQuery& query) {
            const MeshResult result = collide(surface, query);
            return result.contacts.empty() ? std::nullopt : std::optional(result.deepest()->depth);
        });
    });
}

void enterGround(const std::string& name, double cell, std::size_t boxCount) {
    const auto ground = groundOf(cell);
    const Surface surface({ground});
    const std::vector<MeshQuery> queries = restingBoxes(surface, boxCount);
    enterOurs(name, surface, queries);
    enter(name + "/ode", boxCount, 15, [=] {
        const auto lock = lockOde();
        const OdeMesh mesh(ground->vertices(), ground->faces());
        std::vector<OdeGeom> boxes;
        boxes.reserve(queries.size());
        for (const MeshQuery& query : queries) {
            boxes.push_back(makeOdeBox(query.box));
        }
        std::array<dContactGeom, 64> contacts{};
        return timeQueries(boxes, [&](const OdeGeom& box) {
            const auto found = std::span(contacts).first(mesh.collide(box.get(), contacts));
            return found.empty() ? std::nullopt
                                 : std::optional(std::ranges::max(found, {}, &dContactGeom::depth).depth);
        });
    });
}

// A box pressed onto the tip of a low cone, so that it meets every triangle.
void enterFan(int count) {
    Dice dice(2);
    std::vector<MeshQuery> queries(100'000 / count);
    for (MeshQuery& query : queries) {
        query.box = PosedBox{.center = {dice.between(-0.2, 0.2), 0, 0.48}, .rotation = dice.turn(0.02)}.box();
    }
    enterOurs("fan/" + std::to_string(count), surfaceOf({fan(count, 2, -0.4)}), queries);
}

} // namespace

void enterMeshes() {
    enterGround("mesh/coarse", 2, 16'384);
    enterGround("mesh/medium", 0.5, 8'192);
    enterGround("mesh/fine", 0.1, 1'024);
    enterFan(1'000);
    enterFan(10'000);
}

} // namespace hitscope::test
