#include "core/io/meshes/gltf_scene.h"

#include "core/io/meshes/gltf_accessor.h"

#include <fmt/format.h>

#include <numeric>

namespace hitscope {
namespace {

TriangleSoup soupOfPrimitive(const tinygltf::Model& model, const tinygltf::Primitive& primitive) {
    TriangleSoup soup;
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !primitive.attributes.contains("POSITION")) {
        return soup;
    }
    const std::vector<double> positions = readAccessor(model, primitive.attributes.at("POSITION"), 3);
    for (std::size_t i = 0; i < positions.size(); i += 3) {
        soup.vertices.emplace_back(&positions[i]);
    }
    std::vector<std::uint32_t> indexes;
    if (primitive.indices >= 0) {
        std::ranges::transform(readAccessor(model, primitive.indices, 1), std::back_inserter(indexes), wholeIndex);
    } else {
        indexes.resize(soup.vertices.size());
        std::iota(indexes.begin(), indexes.end(), 0);
    }
    if (primitive.mode == TINYGLTF_MODE_TRIANGLES) {
        for (std::size_t i = 0; i + 2 < indexes.size(); i += 3) {
            soup.faces.push_back({indexes[i], indexes[i + 1], indexes[i + 2]});
        }
    } else {
        soup.faces = primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP ? facesOfStrip(indexes) : facesOfFan(indexes);
    }
    for (std::size_t id = 0; id < soup.faces.size(); ++id) {
        checkIndex(id, std::ranges::max(soup.faces[id]), soup.vertices.size());
    }
    return soup;
}

// Lists of three, four and three numbers for each of some placements. An empty list changes nothing.
struct Placements {
    std::vector<double> translations, rotations, scales;

    [[nodiscard]] std::size_t size() const {
        return std::max({translations.size() / 3, rotations.size() / 4, scales.size() / 3});
    }
    [[nodiscard]] Eigen::Affine3d operator[](std::size_t index) const {
        const auto part = [&](const std::vector<double>& list, std::size_t width) {
            if (list.size() < (index + 1) * width) {
                throw InputError("a translation, a rotation or a scale has too few numbers");
            }
            return &list[index * width];
        };
        Eigen::Affine3d transform = Eigen::Affine3d::Identity();
        if (!translations.empty()) {
            transform.translate(Vec3(part(translations, 3)));
        }
        if (!rotations.empty()) {
            transform.rotate(Quat(part(rotations, 4)).normalized());
        }
        if (!scales.empty()) {
            transform.scale(Vec3(part(scales, 3)));
        }
        return transform;
    }
};

Eigen::Affine3d transformOf(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) {
        return Eigen::Affine3d(Eigen::Matrix4d(node.matrix.data()));
    }
    return Placements{node.translation, node.rotation, node.scale}[0];
}

// Empty for a node that is not instanced.
Placements instancesOf(const tinygltf::Model& model, const tinygltf::Node& node) {
    const auto extension = node.extensions.find(gltfInstancing);
    if (extension == node.extensions.end() || !extension->second.Has("attributes")) {
        return {};
    }
    const tinygltf::Value& attributes = extension->second.Get("attributes");
    const auto list = [&](const std::string& name, std::size_t width) {
        return attributes.Has(name) ? readAccessor(model, attributes.Get(name).GetNumberAsInt(), width)
                                    : std::vector<double>();
    };
    return {list("TRANSLATION", 3), list("ROTATION", 4), list("SCALE", 3)};
}

std::vector<int> rootsOf(const tinygltf::Model& model) {
    return model.scenes.empty() ? std::vector<int>()
                                : named(model.scenes, std::max(model.defaultScene, 0), "scene").nodes;
}

} // namespace

TriangleSoup trianglesOfScene(const tinygltf::Model& model, const LoadContext& context) {
    struct Visit {
        int node;
        Eigen::Affine3d parent;
        std::size_t depth;
    };
    std::vector<Visit> waiting;
    const auto visitInOrder = [&](const std::vector<int>& nodes, const Eigen::Affine3d& parent, std::size_t depth) {
        std::for_each(nodes.rbegin(), nodes.rend(), [&](int node) { waiting.push_back({node, parent, depth}); });
    };
    visitInOrder(rootsOf(model), Eigen::Affine3d::Identity(), 0);
    TriangleSoup soup;
    // Nodes should form trees, but some exporters share one between parents. This many visits is never that.
    constexpr std::size_t mostVisits = 10'000'000;
    for (std::size_t visits = 0; !waiting.empty(); ++visits) {
        throwIfCanceled(context.stop);
        const Visit visit = waiting.back();
        waiting.pop_back();
        const tinygltf::Node& node = named(model.nodes, visit.node, "node");
        if (visit.depth > model.nodes.size() || visits > mostVisits) {
            throw InputError(fmt::format("node {} is its own descendant, or is used without end", visit.node));
        }
        const Eigen::Affine3d transform = visit.parent * transformOf(node);
        visitInOrder(node.children, transform, visit.depth + 1);
        if (node.mesh < 0) {
            continue;
        }
        const Placements instances = instancesOf(model, node);
        for (const tinygltf::Primitive& primitive : named(model.meshes, node.mesh, "mesh").primitives) {
            const TriangleSoup part = soupOfPrimitive(model, primitive);
            for (std::size_t i = 0; i < std::max<std::size_t>(instances.size(), 1); ++i) {
                soup.add(part, transform * instances[i]);
            }
        }
    }
    return soup;
}

} // namespace hitscope
