#pragma once

#include "core/draw/role.h"
#include "core/geometry/planar.h"
#include "core/mesh/edge_kinds.h"
#include "core/scene/scene.h"

#include <span>
#include <string>

// What a view shows. A 2D view is a 3D one seen from above, so both take the same primitives.
namespace hitscope {

struct Face {
    std::array<Vec3, 3> corners;
    Paint paint;
    Item item = {};
    std::array<bool, 3> edged = {}; // Which edges a 3D backdrop outlines. They vanish with the face when it is culled.

    bool operator==(const Face&) const = default;
};

enum class LineStyle : std::uint8_t {
    Solid,
    Dashed,
    Arrow,
    Measure,
    Ticked, // With a tick on its right, which is a linedef's front.
};

struct Line {
    Vec3 from, to;
    Paint paint;
    double width = 1.5;                 // Logical pixels.
    LineStyle style = LineStyle::Solid; // In 3D, only an overlay draws other styles.
    Item item = {};

    bool operator==(const Line&) const = default;
};

enum class MarkerShape : std::uint8_t { Dot, Ring, Cross, Square, Diamond };

struct Marker {
    Vec3 at;
    Paint paint;
    MarkerShape shape = MarkerShape::Dot;
    double radius = 4; // Logical pixels.
    Item item = {};

    bool operator==(const Marker&) const = default;
};

// Labels are placed in order, each where it covers no earlier one, or not at all.
struct Label {
    Vec3 at;
    std::string text;
    Role role = Role::Text;
    bool centered = false; // On its point, not beside it.

    bool operator==(const Label&) const = default;
};

// A mesh is drawn from its own arrays: a million faces would only be a copy.
struct MeshShape {
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const std::vector<std::array<EdgeKind, 3>>> edges; // Null for a plain wireframe.

    bool operator==(const MeshShape&) const = default;
};

struct Raster {
    Rect area;
    int columns;
    int rows;
    std::vector<Paint> palette;
    std::vector<std::uint8_t> cells; // Indexes into the palette; rows run from the area's low side.
};

struct DrawLayer {
    std::vector<Face> faces;
    std::vector<Line> lines;
    std::vector<Marker> markers;
    std::vector<Label> labels;
    std::vector<MeshShape> meshes;

    void fill(std::span<const Vec3> convexPolygon, Paint paint, Item item = {});
    void outline(std::span<const Vec3> polygon, Paint paint, double width, LineStyle style = LineStyle::Solid,
                 Item item = {});
    void fill(const Box& box, Paint paint, Item item = {});
    void outline(const Box& box, Paint paint, double width, LineStyle style = LineStyle::Solid, Item item = {});
    bool operator==(const DrawLayer&) const = default;
};

// A layer that may be large, with trees to find what is under the pointer.
struct Backdrop : DrawLayer {
    explicit Backdrop(DrawLayer layer);

    Bvh faceTree;
    Bvh lineTree;
};

struct LegendEntry {
    enum class Swatch : std::uint8_t { Fill, Line, DashedLine, Marker };

    std::string text;
    Paint paint;
    Swatch swatch = Swatch::Fill;
    MarkerShape shape = MarkerShape::Dot;

    static LegendEntry ofMarker(std::string text, Paint paint, MarkerShape shape) {
        return {std::move(text), paint, Swatch::Marker, shape};
    }
};

// Unless one with that text is there.
void addOnce(std::vector<LegendEntry>& legend, const LegendEntry& entry);

struct DrawList {
    // These two change rarely. A view keeps their picture until the pointer or the camera changes.
    std::shared_ptr<const Backdrop> backdrop;
    std::shared_ptr<const Raster> raster;
    DrawLayer bodies;  // Translucent, and in 3D hidden by what is in front.
    DrawLayer overlay; // Always on top.

    std::vector<Vec3> keepClear;        // No label covers these, or what lies between them.
    std::optional<double> cutawaySpans; // In 3D, the backdrop is cut off this far above the camera's target.
    std::string caption;
    std::vector<LegendEntry> legend;
    Bounds3 subject; // What to frame.
    Bounds3 whole;
    Bounds3 overview;     // What to frame at first, if that is more than the subject.
    Bounds3 spotlight;    // The view pulls back for as long as it takes to show this, without moving its camera.
    bool diagram = false; // It always shows its subject whole, and has no camera of its own.
    bool grid = false;
    bool followed = false; // The camera keeps a moving subject in view.
    UpAxis up = UpAxis::Z;
    Camera usualCamera; // The angle from which to frame it.
};

constexpr Role roleOf(EdgeKind kind) {
    return std::array{Role::Bad, Role::Triangle, Role::Edge, Role::Wire}[static_cast<std::size_t>(kind)];
}

inline Vec3 lifted(Point2 point, double z = 0) {
    return {point.x, point.y, z};
}
std::array<Vec3, 4> cornersOf(const Rect& rect, double z = 0);

} // namespace hitscope
