#include "ui/tools/map_editor.h"

#include "core/base/input_error.h"
#include "core/map/probe.h"
#include "core/scene/starting_scenes.h"
#include "ui/tools/map_forms.h"

namespace hitscope {
namespace {

constexpr double coarseGrid = 8;

MapScene& mapOf(Scene& scene) {
    return std::get<MapScene>(scene.content);
}

// Whole units, as maps are drawn in, unless the view is close enough to tell finer ones apart.
Point2 onGrid(Point2 point, const Pointer& pointer) {
    const double unitsPerPixel =
        pointer.viewport.unitsPerPixelAt(pointer.viewport.camera().target) * (pointer.fine ? 0.1 : 1);
    const double step =
        pointer.snap ? coarseGrid : std::clamp(std::exp2(std::ceil(std::log2(2 * unitsPerPixel))), 1.0 / 64, 1.0);
    const auto snap = [step](double value) {
        return std::clamp(std::round(value / step) * step, -limits::mapCoordinate, limits::mapCoordinate) + 0.0;
    };
    return {snap(point.x), snap(point.y)};
}

std::optional<Point2> pointAtHeight(const Pointer& pointer, double z) {
    const auto point = pointOnPlane(pointer, {0, 0, z}, Vec3::UnitZ());
    return point ? std::optional(Point2{point->x(), point->y()}) : std::nullopt;
}

// Points close together are thinned, but never the first of a blocked stretch.
void extendTrail(std::vector<TrailPoint>& trail, const std::vector<TrailPoint>& points, double radius) {
    for (const TrailPoint& point : points) {
        // The newest point is provisional: it gives way to the next unless it is far enough from the one before.
        if (const std::size_t size = trail.size();
            size >= 2 && trail[size - 1].blocked() == trail[size - 2].blocked() &&
            length(trail[size - 1].reached - trail[size - 2].reached) < 0.75 * radius) {
            trail.pop_back();
        }
        trail.push_back(point);
    }
    if (trail.size() > limits::trailPoints) {
        trail.erase(trail.begin(), trail.end() - limits::trailPoints);
    }
}

// When a walk has been stopped, the move that was refused is the one to explain.
void moveMover(MapScene& scene, Focus& focus, std::uint32_t index, const Level& level, Point2 target, bool walking,
               const std::stop_token& stop) {
    Mover& mover = scene.movers[index];
    const PositionQuery start = scene.queryFor(index);
    focus.trailPoint.reset();
    if (target == mover.position) {
        return;
    }
    const Walk walked =
        walking ? walk(level, start, target, stop) : Walk{target, carriedHeight(level, start, target, stop), {}};
    mover.position = walked.position;
    mover.trail.edit([&](auto& trail) { extendTrail(trail, walked.trail, mover.body.radius); });
    // On the floor under its center it needs no height of its own, and so it stays on that floor if that is moved.
    const PositionResult standing = probe(level, {walked.position});
    mover.z = standing.hasHeights() && standing.z == walked.z ? std::nullopt : std::optional(walked.z);
    if (!walked.trail.empty() && walked.trail.back().blocked()) {
        focus.trailPoint = static_cast<std::uint32_t>(mover.trail.size() - 1);
    }
}

void appendMover(MapScene& scene, Mover mover) {
    if (scene.movers.size() >= limits::movers) {
        throw InputError("A scene holds at most " + std::to_string(limits::movers) + " movers.");
    }
    scene.movers.push_back(std::move(mover));
}

void focusMover(ViewState& view, std::uint32_t index) {
    view.selected = {ItemKind::Mover, index};
    view.focus.body = index;
    view.focus.trailPoint.reset();
}

} // namespace

std::optional<std::uint32_t> MapEditor::focusedMover() const {
    const std::size_t count = scene().movers.size();
    return count > 0 ? std::optional(document().view().focus.bodyAmong(count)) : std::nullopt;
}

QString MapEditor::hint() const {
    if (tool() == Tool::Reshape) {
        return "Drag a vertex or a triangle  ·  Click a sector or a linedef to change it in Properties  ·  Right "
               "button: pan  ·  The WAD is never written";
    }
    const QString drag = tool() == Tool::Walk ? "Drag the box: it stops at walls and slides along them"
                                              : "Drag the box, or a corner to resize it";
    return drag + "  ·  Arrow keys: walk  ·  Double-click: put it there  ·  Click a monster: become it  ·  Drag "
                  "elsewhere: pan  ·  Wheel: zoom";
}

std::optional<Pick> MapEditor::pick(const Pointer& pointer) const {
    constexpr double vertexPixels = 7;
    // Until a deletion is shown, the picture numbers the movers differently.
    if (!showsThisMap() || analysis().results.size() > scene().movers.size()) {
        return std::nullopt;
    }
    auto found = pickItem(document().drawList(pointer.view), pointer.viewport, pointer.pixel);
    const auto place = pointAtHeight(pointer, 0);
    const Map& map = analysis().level().map;
    if (tool() != Tool::Reshape || pointer.view != ViewId::TwoD || !place || map.vertices.empty()) {
        const bool floor = found && found->item.kind == ItemKind::SectorTriangle;
        return floor ? Pick{{ItemKind::Sector, found->item.part}, found->point} : found;
    }
    const auto nearest = std::ranges::min_element(map.vertices, {},
                                                  [&](Point2 vertex) { return dot(vertex - *place, vertex - *place); });
    if (length(*nearest - *place) > vertexPixels * pointer.viewport.unitsPerPixelAt(lifted(*place))) {
        return found;
    }
    return Pick{{ItemKind::Vertex, static_cast<VertexId>(nearest - map.vertices.begin())}, lifted(*nearest)};
}

std::vector<Handle> MapEditor::handles(ViewId view, const Viewport& viewport) const {
    std::vector<Handle> found;
    const Map& map = analysis().level().map;
    if (const Item hovered = document().hovered(); hovered.kind == ItemKind::Vertex &&
                                                   hovered.index < map.vertices.size() && showsThisMap() &&
                                                   view == ViewId::TwoD) {
        const Pick pick{hovered, lifted(map.vertices[hovered.index])};
        found.push_back(
            {{}, [this, pick](const Pointer&) { return vertexDrag({{pick.point.x(), pick.point.y()}}, pick); }});
        found.back().look.markers.push_back({pick.point, Role::Rival, MarkerShape::Square, 4});
    }
    const auto index = focusedMover();
    if (view != ViewId::TwoD || !index || tool() != Tool::Carry) {
        return found;
    }
    const Mover& mover = scene().movers[*index];
    // On a box of a few pixels, handles would leave nothing to drag it by.
    if (mover.body.radius < 12 * viewport.unitsPerPixelAt(lifted(mover.position))) {
        return found;
    }
    const Drag resize{"Resize mover", [index = *index](Scene& scene, const Pointer& pointer) {
                          Mover& resized = mapOf(scene).movers[index];
                          const Point2 reach =
                              onGrid(pointAtHeight(pointer, 0).value_or(resized.position) - resized.position, pointer);
                          resized.body.radius =
                              std::clamp(std::max(std::abs(reach.x), std::abs(reach.y)), 1.0, limits::largestRadius);
                      }};
    for (const Vec3& corner : cornersOf(Rect::around(mover.position, mover.body.radius))) {
        found.push_back({{}, [resize](const Pointer&) { return Drag(resize); }});
        found.back().look.markers.push_back({corner, Role::Box, MarkerShape::Square, 3});
    }
    return found;
}

Drag MapEditor::moverDrag(std::uint32_t index, const Pick& pick) const {
    const Point2 offset = scene().movers[index].position - Point2{pick.point.x(), pick.point.y()};
    const bool walking = tool() == Tool::Walk;
    return {.name = walking ? "Walk" : "Move mover",
            .search = [=, known = analysis().edited](Scene& scene, Focus& focus, const Pointer& pointer,
                                                     const std::stop_token& stop) {
                if (const auto held = pointAtHeight(pointer, pick.point.z())) {
                    moveMover(mapOf(scene), focus, index, levelOf(mapOf(scene), known, stop)->level,
                              onGrid(*held + offset, pointer), walking, stop);
                }
            }};
}

// Vertices that share a place move together, or the lines that meet there would come apart.
Drag MapEditor::vertexDrag(const std::vector<Point2>& corners, const Pick& pick) const {
    std::map<VertexId, Point2> starts;
    const std::vector<Point2>& vertices = analysis().level().map.vertices;
    for (VertexId id = 0; id < vertices.size(); ++id) {
        if (std::ranges::count(corners, vertices[id]) > 0) {
            starts[id] = vertices[id];
        }
    }
    const Point2 anchor = corners[0];
    return {corners.size() == 1 ? "Move vertex" : "Move triangle", [=](Scene& scene, const Pointer& pointer) {
                const auto held = pointAtHeight(pointer, pick.point.z());
                if (!held) {
                    return;
                }
                const Point2 shift = onGrid(anchor + *held - Point2{pick.point.x(), pick.point.y()}, pointer) - anchor;
                MapScene& map = mapOf(scene);
                for (const auto& [id, start] : starts) {
                    map.edits.vertices[id] = start + shift;
                    if (start + shift == map.map->vertices[id]) {
                        map.edits.vertices.erase(id);
                    }
                }
            }};
}

std::optional<Drag> MapEditor::grab(const Pick& pick, const Pointer& /*pointer*/) {
    const Item item = pick.item;
    const Level& level = analysis().level();
    if (item.kind == ItemKind::Mover && item.index < scene().movers.size()) {
        selectMover(item.index);
        return moverDrag(item.index, pick);
    }
    // The end of a trail lies under the mover.
    if (const auto mover = focusedMover();
        item.kind == ItemKind::TrailPoint && mover &&
        scene().queryFor(*mover).bounds().contains({pick.point.x(), pick.point.y()})) {
        return moverDrag(*mover, pick);
    }
    if (tool() != Tool::Reshape) {
        return std::nullopt;
    }
    if (item.kind == ItemKind::Vertex) {
        return vertexDrag({level.map.vertices[item.index]}, pick);
    }
    if (item.kind == ItemKind::Linedef) {
        return vertexDrag(
            {level.map.start(level.map.linedefs[item.index]), level.map.end(level.map.linedefs[item.index])}, pick);
    }
    if (item.kind != ItemKind::SectorTriangle) {
        return std::nullopt;
    }
    const auto& corners = level.tessellation.triangles[item.index].corners;
    return vertexDrag({corners.begin(), corners.end()}, pick);
}

void MapEditor::selectMover(std::uint32_t index) {
    document().changeView([&](ViewState& view) { focusMover(view, index); });
}

// A mover of the user's own is kept. One that is only an earlier thing, or already stands there, makes way.
void MapEditor::become(ThingId thing) {
    const std::vector<Mover>& movers = scene().movers;
    const Mover lifted = moverOfThing(*scene().map, thing);
    auto replaced = std::ranges::find(movers, thing, &Mover::thing);
    if (replaced == movers.end()) {
        replaced = std::ranges::find_if(movers, [&](const Mover& mover) {
            const bool untouched = mover.thing && *mover.thing < scene().map->things.size() &&
                                   mover == moverOfThing(*scene().map, *mover.thing);
            return untouched || (mover.position == lifted.position && mover.body == lifted.body);
        });
    }
    const auto index = static_cast<std::uint32_t>(replaced - movers.begin());
    editContent<MapScene>(document(), "Become a thing", [&](MapScene& edited) {
        if (index == edited.movers.size()) {
            appendMover(edited, lifted);
        }
        edited.movers[index] = lifted;
    });
    selectMover(index);
}

void MapEditor::flyTo(Point2 position) {
    constexpr double closeSpan = 320;
    const double floor = probe(analysis().level(), {position}).z;
    Camera relief = document().view().camera3d.value_or(Camera::threeQuarter());
    relief.target = lifted(position, floor + 24);
    relief.span = std::min(std::max(relief.span, closeSpan / 2), closeSpan);
    document().setCamera(ViewId::TwoD, Camera{lifted(position), closeSpan});
    document().setCamera(ViewId::ThreeD, relief);
}

void MapEditor::choose(Item item) {
    if (!showsThisMap()) {
        return;
    }
    const std::shared_ptr<const EditedLevel> edited = analysis().edited;
    const Map& map = edited->level.map;
    const ThingType* type = item.kind == ItemKind::Thing ? typeOf(map, map.things[item.index]) : nullptr;
    if (item.kind == ItemKind::Mover) {
        selectMover(item.index);
    } else if (item.kind == ItemKind::StuckThing || (type != nullptr && type->moves())) {
        become(item.index);
        if (item.kind == ItemKind::StuckThing) {
            flyTo(map.things[item.index].position);
        }
    } else if (item.kind == ItemKind::TrailPoint) {
        document().changeView([&](ViewState& view) { view.focus.trailPoint = item.index; });
    } else {
        document().changeView([&](ViewState& view) {
            view.selected = item.kind == ItemKind::SectorTriangle ? Item{ItemKind::Sector, item.part} : item;
        });
        if (const auto place = item.kind == ItemKind::Problem ? edited->problems[item.index].position : std::nullopt) {
            flyTo(*place);
        }
    }
}

void MapEditor::doubleClick(const Pointer& pointer) {
    const auto index = focusedMover();
    const auto found = pick(pointer);
    const auto place = pointAtHeight(pointer, found ? found->point.z() : 0);
    if (!index || !place || (found && (found->item.kind == ItemKind::Mover || found->item.kind == ItemKind::Thing))) {
        return;
    }
    editContent<MapScene>(document(), "Place mover", [&](MapScene& edited) {
        edited.movers[*index].position = onGrid(*place, pointer);
        edited.movers[*index].z.reset();
    });
    selectMover(*index);
}

void MapEditor::stepOut() {
    document().changeView([&](ViewState& view) {
        if (!view.focus.trailPoint) {
            view.step = {};
        }
        focusMover(view, focusedMover().value_or(0));
    });
}

void MapEditor::nudge(const Vec2& direction, Pace pace, const Viewport& viewport) {
    const auto index = focusedMover();
    if (!index) {
        return;
    }
    // The map direction nearest to that way on the screen, in eighths of a turn.
    const Vec3 ahead = Vec3::UnitZ().cross(viewport.right());
    const Vec3 wanted = (direction.x() * viewport.right() + direction.y() * ahead).normalized();
    const Point2 way = Point2{std::round(wanted.x() * 0.7 / wanted.cwiseAbs().maxCoeff()),
                              std::round(wanted.y() * 0.7 / wanted.cwiseAbs().maxCoeff())};
    const double distance = std::array{1.0, coarseGrid, 4 * coarseGrid}[static_cast<std::size_t>(pace)];
    document().editSlowly(
        "Walk",
        [=, known = analysis().edited](Scene& edited, Focus& focus, const std::stop_token& stop) {
            MapScene& map = mapOf(edited);
            moveMover(map, focus, *index, levelOf(map, known, stop)->level,
                      map.movers[*index].position + way * distance, true, stop);
        },
        Undo::JoinsRepeat);
}

bool MapEditor::canRemove() const {
    return document().view().selected.kind == ItemKind::Mover &&
           document().view().selected.index < scene().movers.size();
}

void MapEditor::duplicate() {
    if (!canRemove()) {
        return;
    }
    const Mover source = scene().movers[document().view().selected.index];
    editContent<MapScene>(document(), "Duplicate mover", [&](MapScene& edited) {
        appendMover(edited,
                    {source.name, source.position + Point2{2 * source.body.radius + coarseGrid, 0}, {}, source.body});
    });
    selectMover(static_cast<std::uint32_t>(scene().movers.size() - 1));
}

void MapEditor::remove() {
    if (!canRemove()) {
        return;
    }
    editContent<MapScene>(document(), "Delete mover", [&](MapScene& edited) {
        edited.movers.erase(edited.movers.begin() + document().view().selected.index);
    });
    selectMover(0);
}

Table MapEditor::objects() const {
    Table table{Page::Why, "Objects", {{"", 0.66}, {"", 0.34}}, {}};
    const bool known = !document().overdue() && analysis().results.size() == scene().movers.size();
    for (std::uint32_t i = 0; i < scene().movers.size(); ++i) {
        if (!known) {
            table.rows.push_back({{scene().moverName(i), "working"}, {ItemKind::Mover, i}, Role::Muted});
            continue;
        }
        const bool allowed = analysis().results[i].allowed();
        table.rows.push_back({{scene().moverName(i), allowed ? "allowed" : "blocked"},
                              {ItemKind::Mover, i},
                              allowed ? Role::Good : Role::Bad});
    }
    return table;
}

Form MapEditor::properties() {
    return mapProperties(document());
}
Form MapEditor::options() {
    return mapOptions(document());
}
Form MapEditor::layers() {
    return mapLayers(document());
}

void addMover(Document& document) {
    const Vec3 middle = document.view().camera2d.value_or(Camera{}).target;
    editContent<MapScene>(document, "Add mover", [&](MapScene& scene) {
        appendMover(scene, {{}, {std::round(middle.x()) + 48, std::round(middle.y())}});
    });
    document.changeView([&](ViewState& view) {
        focusMover(view, static_cast<std::uint32_t>(std::get<MapScene>(document.scene().content).movers.size() - 1));
    });
}

} // namespace hitscope
