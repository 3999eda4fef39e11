#pragma once

#include "core/collision/axis.h"
#include "core/geometry/vector.h"

#include <bitset>
#include <optional>

namespace hitscope {

struct Camera {
    Vec3 target = Vec3::Zero();
    double span = 4;   // World units across the view's shorter side, at the target.
    double yaw = 0;    // Degrees about the up axis; at 0, X points right.
    double pitch = 90; // Degrees above the horizon.
    bool orthographic = true;

    // The default camera looks straight down, as a map view does.
    static Camera threeQuarter() { return {.yaw = 32, .pitch = 28, .orthographic = false}; }
    bool operator==(const Camera&) const = default;
};

// The stages of each story, in order.
enum class StepPhase : std::uint8_t {
    Axis,
    Method,
    Clip,
    Edges,
    Witness,
    Contact, // A pair.
    Search,
    Candidate,
    Move,
    Shrink,
    Seam,
    Support,
    Merge, // A surface.
    Advance,
    Entry,
    Impact, // A sweep.
    Cell,
    Gather,
    Center,
    Linedef,
    Thing,
    Height, // A map.
    Verdict,
};

// Names a step by what it is about, so that the cursor stays on it while a drag changes the steps around it.
struct StepKey {
    StepPhase phase = StepPhase::Verdict;
    std::uint32_t id = 0;

    auto operator<=>(const StepKey&) const = default;
};

enum class ItemKind : std::uint8_t {
    None,
    Box,
    EndPose,
    Triangle,
    Mesh,
    Axis,
    Contact,
    Engine,
    Jump,
    Impact,
    Incident,
    Move,
    OtherRun,
    Mover,
    Linedef,
    Sector,
    SectorTriangle,
    Vertex,
    Thing,
    TrailPoint,
    Problem,
    StuckThing,
};

// Anything that can be pointed at. The same item lights up in every view and table.
struct Item {
    ItemKind kind = ItemKind::None;
    std::uint32_t index = 0;
    std::uint32_t part = 0; // A contact's box; a sector triangle's sector; a jump's side; an incident's run.

    explicit operator bool() const { return kind != ItemKind::None; }
    bool operator==(const Item&) const = default;
};

enum class Layer : std::uint8_t {
    Sectors,
    Triangles,
    Linedefs,
    AllCells,
    VisitedCells,
    Candidates,
    Hits,
    Centers,
    Things,
    Trail,
    WhereItStands,
    Map3d,
    Grid,
    Labels,
    MeshEdges,
    AxisMap,
    Engines,
};
inline constexpr std::size_t layerCount = static_cast<std::size_t>(Layer::Engines) + 1;

class LayerSet {
public:
    LayerSet() = default;
    LayerSet(std::initializer_list<Layer> layers) {
        for (const Layer layer : layers) {
            set(layer, true);
        }
    }
    static LayerSet usual() {
        using enum Layer;
        return {Sectors, Linedefs, VisitedCells, Candidates, Hits, Centers, Things, Trail, Map3d, Grid, Labels};
    }

    [[nodiscard]] bool has(Layer layer) const { return bits_[static_cast<std::size_t>(layer)]; }
    void set(Layer layer, bool shown) { bits_[static_cast<std::size_t>(layer)] = shown; }
    bool operator==(const LayerSet&) const = default;

private:
    std::bitset<layerCount> bits_;
};

enum class WorldPlane : std::uint8_t { Yz, Xz, Xy }; // The value is the axis that it lacks.

enum class Motion : std::uint8_t { Still, Path, Simulation };

// Which question is being explained. Changing it runs the analysis again.
struct Focus {
    std::uint32_t body = 0;                  // A box or a mover.
    std::optional<std::uint32_t> triangle;   // Step into this pair, not the whole surface.
    std::optional<std::uint32_t> trailPoint; // Explain that move, not where the mover is now.
    Motion motion = Motion::Still;
    double pathFraction = 0;
    int frame = 0;
    bool onCompared = false; // Explain the run that the simulation is compared with.
    bool onSweep = false;    // On a path, explain its first touch, not the pose.

    // The first stands in for one that is gone.
    [[nodiscard]] std::uint32_t bodyAmong(std::size_t count) const { return body < count ? body : 0; }
    bool operator==(const Focus&) const = default;
};

// How a scene is being looked at. It is saved with the scene, but is no part of undo.
struct ViewState {
    std::optional<Camera> camera3d; // Unset until the user moves it: the view then frames the scene itself.
    std::optional<Camera> camera2d;
    Focus focus;
    StepKey step;
    Axis axis = Axis::None; // The row chosen in the axis table.
    LayerSet layers = LayerSet::usual();
    WorldPlane axisMapPlane = WorldPlane::Xz;
    Item selected; // Not saved.

    bool operator==(const ViewState&) const = default;
};

} // namespace hitscope
