#include "core/collision/collide.h"
#include "core/mesh/collide_mesh.h"
#include "core/mesh/sweep_mesh.h"

#include <cstdio>

int main() {
    using namespace hitscope;
    const Box box{.center = {0, 0, 0.45}, .halfExtents = {0.5, 0.5, 0.5}};
    const Triangle left{{Vec3(0, -5, 0), Vec3(0, 5, 0), Vec3(-5, 0, 0)}};
    const Triangle right{{Vec3(0, 5, 0), Vec3(0, -5, 0), Vec3(5, 0, 0)}};

    const PairResult pair = collide(PairQuery{box, left, {}});
    const Surface floor({std::make_shared<const Mesh>(Mesh::ofTriangles({left, right}))});
    const MeshResult mesh = collide(floor, MeshQuery{box});
    std::printf("axis %d, depth %g, %zu contacts; on the mesh %zu\n", numberOf(pair.axis), pair.depth,
                pair.contacts.size(), mesh.contacts.size());

    const std::optional<MeshImpact> impact =
        sweep(floor, BoxPath{.start = {.center = {0, 0, 1.5}}, .end = {.center = {0, 0, -2.5}}});
    std::printf("way out %g, first touch at %g\n", mesh.wayOut.value().z(), impact.value().time);
}
