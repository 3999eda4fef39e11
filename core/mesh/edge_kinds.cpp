#include "core/mesh/edge_kinds.h"

namespace hitscope {
namespace {

// A fold under this sine is the rounding of float coordinates.
constexpr double flatSine = 1e-4;
constexpr double sameEdgeRatio = 1e-5;

EdgeKind kindOfEdge(const Mesh& mesh, TriangleId id, int edge) {
    const Triangle own = mesh.triangle(id);
    // Off the middle, which is where a T-junction usually has its vertex.
    const Vec3 sample = own[edge] + 0.437 * own.edge(edge);
    const Vec3 along = own.edge(edge).normalized();
    const double reach =
        sameEdgeRatio * own.edge(edge).norm() + std::numeric_limits<float>::epsilon() * sample.cwiseAbs().maxCoeff();
    EdgeKind kind = EdgeKind::Boundary;
    mesh.bvh().query(Bounds3(sample.array() - reach, sample.array() + reach), [&](TriangleId otherId) {
        if (otherId == id || kind == EdgeKind::Concave) {
            return;
        }
        const Triangle other = mesh.triangle(otherId);
        if (!other.isWithin(reach, sample)) {
            return;
        }
        const Vec3 toward = other.centroid() - sample;
        const double sine = (toward - toward.dot(along) * along).normalized().dot(own.normal());
        if (std::abs(sine) <= flatSine) {
            kind = EdgeKind::Flat;
        } else if (sine > 0 || kind == EdgeKind::Boundary) {
            kind = sine > 0 ? EdgeKind::Concave : EdgeKind::Convex;
        }
    });
    return kind;
}

} // namespace

std::vector<std::array<EdgeKind, 3>> classifyEdges(const Mesh& mesh, const std::stop_token& stop) {
    std::vector<std::array<EdgeKind, 3>> kinds(mesh.size());
    for (TriangleId id = 0; id < mesh.size() && !stop.stop_requested(); ++id) {
        kinds[id] = {kindOfEdge(mesh, id, 0), kindOfEdge(mesh, id, 1), kindOfEdge(mesh, id, 2)};
    }
    return kinds;
}

} // namespace hitscope
