#pragma once

#include "core/base/shared_list.h"
#include "core/engines/diagnosis/answer.h"
#include "core/map/map_edits.h"
#include "core/map/map_file.h"
#include "core/map/walk.h"
#include "core/motion/path.h"
#include "core/motion/simulation_setup.h"
#include "core/scene/view_state.h"

#include <filesystem>
#include <variant>

namespace hitscope {

enum class UpAxis : std::uint8_t { X, Y, Z };

inline Vec3 directionOf(UpAxis up) {
    return Vec3::Unit(static_cast<int>(up));
}

struct BoxBody {
    std::string name;
    PosedBox shape;
    Vec3 velocity = Vec3::Zero();
    Vec3 spin = Vec3::Zero();
    std::optional<Pose> end = {}; // Where its path leads.

    [[nodiscard]] std::optional<BoxPath> path() const {
        return end ? std::optional(BoxPath{shape, *end}) : std::nullopt;
    }
    bool operator==(const BoxBody&) const = default;
};

struct TriangleBody {
    std::string name;
    Triangle shape;

    bool operator==(const TriangleBody&) const = default;
};

// A mesh is scaled along its own axes, then turned, then moved.
struct MeshPlacement {
    Vec3 scale = Vec3::Ones();
    Quat rotation = Quat::Identity();
    Vec3 position = Vec3::Zero();

    [[nodiscard]] Eigen::Affine3d transform() const;
    bool operator==(const MeshPlacement&) const = default;
};

struct MeshBody {
    std::filesystem::path file;       // Absolute.
    std::shared_ptr<const Mesh> mesh; // As the file has it.
    MeshPlacement placement = {};

    bool operator==(const MeshBody&) const = default;
};

struct SimulationSettings {
    std::optional<Vec3> gravity; // By default 9.81, against the up axis.
    double timeStep = 0.004;
    double friction = 0.5;
    double duration = 4; // Seconds on the window's timeline.
    ContactSource source = ContactSource::ThirteenAxes;
    std::optional<ContactSource> compareWith;

    [[nodiscard]] int frames() const;
    bool operator==(const SimulationSettings&) const = default;
};

// Boxes against triangles and meshes.
struct BodyScene {
    UpAxis up = UpAxis::Z;
    std::vector<BoxBody> boxes;
    SharedList<TriangleBody> triangles;
    std::vector<MeshBody> meshes;
    StatedOptions options;
    bool handleSeams = true;
    SimulationSettings simulation;
    std::optional<Answer> answer; // Someone else's, for the first box and the first triangle.

    [[nodiscard]] Vec3 gravity() const { return simulation.gravity.value_or(-9.81 * directionOf(up) + Vec3::Zero()); }
    [[nodiscard]] std::string boxName(std::size_t index) const;
    // Loose triangles come first in the surface, then each mesh's.
    [[nodiscard]] std::string triangleName(TriangleId id) const;
    // Throws InputError if the meshes are past the limits, or a placement flattens one.
    void checkMeshes() const;
    [[nodiscard]] SimulationSetup simulationSetup(Surface surface, ContactSource source) const;
    bool operator==(const BodyScene&) const = default;
};

struct Mover {
    std::string name;
    Point2 position;
    std::optional<double> z = {}; // By default the floor under its center.
    MoverBody body = {};
    std::optional<ThingId> thing = {}; // The thing that it is, lifted from the map.
    SharedList<TrailPoint> trail = {};

    bool operator==(const Mover&) const = default;
};

// Movers in a Doom map.
struct MapScene {
    std::string bareName; // Set when the file was found by its name alone, so that it is saved that way too.
    std::shared_ptr<const MapFile> file;
    std::shared_ptr<const Map> map;
    std::vector<Mover> movers;
    Rules rules = Rules::Doom;
    bool things = true;
    // With no margin, the view shows every cell that the box overlaps, and small leaves are easy to read.
    QuadtreeSettings quadtree{.leafSize = 16, .margin = 0};
    MapEdits edits;

    [[nodiscard]] std::string moverName(std::size_t index) const;
    [[nodiscard]] PositionQuery queryFor(std::size_t mover) const;
    bool operator==(const MapScene&) const = default;
};

// All that is saved and undone. Maps, meshes, triangles and trails are shared, so it is cheap to copy.
struct Scene {
    std::string title;
    std::string notes;
    std::variant<BodyScene, MapScene> content;
    std::string expect = {}; // A JSON object, or empty.

    bool operator==(const Scene&) const = default;
};

struct ViewedScene {
    Scene scene;
    ViewState view = {};
};

} // namespace hitscope
