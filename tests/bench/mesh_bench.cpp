#include "core/engines/adapters/ode_support.h"
#include "core/mesh/collide_mesh.h"
#include "core/scene/starting_scenes.h"
#include "tests/bench/contest.h"
#include "tests/support/dice.h"
#include "tests/support/surfaces.h"

namespace hitscope::test {

// Boxes that lie along the slope of a terrain of 100,352 triangles, sunk so that each meets about six of them.
// The checksum is the number of boxes with a contact.
void enterMeshes() {
    constexpr std::size_t boxCount = 16'384;
    const auto terrain = std::make_shared<const Mesh>(heightField(224, rollingHeight));
    const Surface surface({terrain});
    std::vector<MeshQuery> queries;
    Dice dice(1);
    while (queries.size() < boxCount) {
        const Ray down{{dice.between(-105, 105), dice.between(-105, 105), 50}, -Vec3::UnitZ()};
        const Vec3 slope = surface.triangle(surface.firstHit(down).value().triangle).normal();
        PosedBox box{{},
                     dice.vector(0.25, 1),
                     Quat::FromTwoVectors(Vec3::UnitZ(), slope) *
                         Quat(Eigen::AngleAxisd(dice.between(0, 6.3), Vec3::UnitZ()))};
        box.center = restingCenter(surface, box, down).value() - dice.between(0, 0.01) * slope;
        queries.push_back({box.box()});
    }
    enter("mesh/hitscope", boxCount, 15, [=] {
        Pass pass;
        pass.time([&] {
            return std::ranges::count_if(
                queries, [&](const MeshQuery& query) { return !collide(surface, query).contacts.empty(); });
        });
        return pass;
    });
    enter("mesh/ode", boxCount, 15, [=] {
        const auto lock = lockOde();
        const OdeMesh mesh(terrain->vertices(), terrain->faces());
        std::vector<OdeGeom> boxes;
        boxes.reserve(queries.size());
        for (const MeshQuery& query : queries) {
            boxes.push_back(makeOdeBox(query.box));
        }
        std::array<dContactGeom, 64> contacts{};
        Pass pass;
        pass.time([&] {
            return std::ranges::count_if(boxes,
                                         [&](const OdeGeom& box) { return mesh.collide(box.get(), contacts) > 0; });
        });
        return pass;
    });
}

} // namespace hitscope::test
