#include "core/draw/picking.h"

namespace hitscope {
namespace {

constexpr double pickSlop = 4;

class NearestPick {
public:
    NearestPick(const Viewport& viewport, const Vec2& pixel)
        : viewport_(viewport), pixel_(pixel), ray_(viewport.rayThrough(pixel)) {}

    [[nodiscard]] const std::optional<Pick>& best() const { return best_; }

    void markers(const DrawLayer& layer) {
        for (const Marker& marker : layer.markers) {
            const auto at = marker.item ? viewport_.project(marker.at) : std::nullopt;
            if (at && (*at - pixel_).norm() <= marker.radius + pickSlop / 2) {
                offer((*at - pixel_).norm(), marker.item, marker.at);
            }
        }
    }

    // In their order, those that the tree finds near the pointer's ray.
    template <class Primitive>
    [[nodiscard]] std::vector<Primitive> near(const std::vector<Primitive>& all, const Bvh& tree, double pixels) const {
        double reach = 0;
        for (int corner = 0; corner < 8 && !all.empty(); ++corner) {
            reach = std::max(reach, pixels * viewport_.unitsPerPixelAt(
                                                 tree.bounds().corner(static_cast<Bounds3::CornerType>(corner))));
        }
        std::vector<std::uint32_t> ids;
        tree.query(ray_, std::numeric_limits<double>::infinity(), Vec3::Constant(reach),
                   [&](std::uint32_t id) { ids.push_back(id); });
        std::ranges::sort(ids);
        std::vector<Primitive> found;
        std::ranges::transform(ids, std::back_inserter(found), [&](std::uint32_t id) { return all[id]; });
        return found;
    }

    void lines(std::span<const Line> lines) {
        for (const Line& line : lines) {
            const double distance = line.item ? pixelsToSegment(viewport_, line.from, line.to, pixel_) : 2 * pickSlop;
            if (distance <= pickSlop) {
                const Ray along{line.from, (line.to - line.from).normalized()};
                offer(distance, line.item,
                      along.at(std::clamp(closestAlong(along, ray_).value_or(0), 0.0, (line.to - line.from).norm())));
            }
        }
    }

    void faces(std::span<const Face> faces, bool frontsOnly) {
        for (const Face& face : faces) {
            const Triangle triangle{face.corners};
            if (!face.item || (frontsOnly && triangle.edge(0).cross(triangle.edge(1)).dot(ray_.direction) >= 0)) {
                continue;
            }
            if (const auto distance = hitTriangle(ray_, triangle)) {
                // A box is what people reach for, even through a triangle.
                const bool body = face.item.kind == ItemKind::Box || face.item.kind == ItemKind::Mover;
                offer(body ? -1 / (1 + *distance) : *distance, face.item, ray_.at(*distance));
            }
        }
    }

private:
    // Of equals, the later is drawn on top.
    void offer(double score, Item item, const Vec3& point) {
        if (!best_ || score <= score_ + 1e-9 * std::abs(score_)) {
            best_ = {item, point};
            score_ = score;
        }
    }

    const Viewport& viewport_;
    Vec2 pixel_;
    Ray ray_;
    std::optional<Pick> best_;
    double score_ = 0;
};

template <class Primitive>
void copyMatching(const std::vector<Primitive>& from, Item item, std::vector<Primitive>& to) {
    std::ranges::copy_if(from, std::back_inserter(to), [&](const Primitive& primitive) {
        const Item own = primitive.item;
        return own == item ||
               (item.kind == ItemKind::Sector && own.kind == ItemKind::SectorTriangle && own.part == item.index);
    });
}

} // namespace

double pixelsToSegment(const Viewport& viewport, const Vec3& from, const Vec3& to, const Vec2& pixel) {
    const auto ends = viewport.project(from, to);
    if (!ends) {
        return std::numeric_limits<double>::infinity();
    }
    const auto flat = [](const Vec2& point) { return Point2{point.x(), point.y()}; };
    return length(closestOnSegment(flat(pixel), flat((*ends)[0]), flat((*ends)[1])) - flat(pixel));
}

std::optional<Pick> pickItem(const DrawList& list, const Viewport& viewport, const Vec2& pixel) {
    NearestPick nearest(viewport, pixel);
    const auto found = [&] { return nearest.best().has_value(); };
    nearest.markers(list.overlay);
    if (!found()) {
        nearest.faces(list.bodies.faces, false);
    }
    if (!found()) {
        nearest.lines(list.bodies.lines);
    }
    if (!found()) {
        nearest.lines(list.overlay.lines);
    }
    if (!found() && list.backdrop) {
        nearest.lines(nearest.near(list.backdrop->lines, list.backdrop->lineTree, pickSlop));
    }
    if (!found() && list.backdrop) {
        nearest.faces(nearest.near(list.backdrop->faces, list.backdrop->faceTree, 0), true);
    }
    return nearest.best();
}

DrawLayer primitivesOf(const DrawList& list, Item item) {
    DrawLayer found;
    for (const DrawLayer* layer : std::array<const DrawLayer*, 3>{list.backdrop.get(), &list.bodies, &list.overlay}) {
        if (layer != nullptr && item) {
            copyMatching(layer->faces, item, found.faces);
            copyMatching(layer->lines, item, found.lines);
            copyMatching(layer->markers, item, found.markers);
        }
    }
    return found;
}

} // namespace hitscope
