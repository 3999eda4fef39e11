#include "ui/tools/map_forms.h"

#include "core/base/input_error.h"
#include "core/present/common/words.h"
#include "core/scene/starting_scenes.h"
#include "ui/tools/form_builder.h"

namespace hitscope {
namespace {

using MapForm = FormBuilder<MapScene>;
constexpr double mapLimit = limits::mapCoordinate;

struct MoverPreset {
    std::string name;
    MoverBody body;
};

const std::vector<MoverPreset>& moverPresets() {
    static const std::vector<MoverPreset> presets = [] {
        std::vector<MoverPreset> all;
        for (const ThingType& type : doomThingTypes()) {
            if (type.isMonster()) {
                all.push_back({std::string(type.name), bodyOf(type)});
            }
        }
        std::ranges::sort(all, {}, &MoverPreset::name);
        all.insert(all.begin(), {"Player", {}});
        return all;
    }();
    return presets;
}

void addMoverFields(MapForm& form, std::uint32_t i, double floor) {
    const Mover& mover = form.copy().movers[i];
    const std::vector<MoverPreset>& presets = moverPresets();
    QStringList names;
    for (const MoverPreset& preset : presets) {
        names.append(toQt(preset.name));
    }
    auto preset = std::ranges::find_if(
        presets, [&](const MoverPreset& known) { return known.body == mover.body && known.name == mover.name; });
    if (preset == presets.end() && mover.name != "Custom") {
        preset = std::ranges::find(presets, mover.body, &MoverPreset::body);
    }
    form.choose("Mover", {}, names << "Custom", static_cast<int>(preset - presets.begin()),
                [i, &presets](MapScene& scene, int index) {
                    scene.movers[i].name = index < std::ssize(presets) ? presets[index].name : "Custom";
                    if (index < std::ssize(presets)) {
                        scene.movers[i].body = presets[index].body;
                    }
                });
    form.numbers(
        "X, Y and height of its feet", "Typing X or Y puts it on the floor there",
        {mover.position.x, mover.position.y, mover.z.value_or(floor)},
        [i](MapScene& scene, int index, double value) {
            Mover& edited = scene.movers[i];
            edited.z = index == 2 ? std::optional(value) : std::nullopt;
            if (index < 2) {
                (index == 0 ? edited.position.x : edited.position.y) = value;
            }
        },
        -mapLimit, mapLimit);
    form.number(
        "Radius", "Half the side of its box", [i](MapScene& scene) -> auto& { return scene.movers[i].body.radius; },
        limits::smallestRadius, limits::largestRadius);
    form.number("Height", {}, [i](MapScene& scene) -> auto& { return scene.movers[i].body.height; }, 0, mapLimit);
    form.number(
        "Step", "The highest floor that it climbs", [i](MapScene& scene) -> auto& { return scene.movers[i].body.step; },
        0, mapLimit);
    form.choice("Moves as", "Monsters obey monster-blocking lines, and walking ones refuse drop-offs",
                {"Player", "Walking monster", "Floating monster"},
                [i](MapScene& scene) -> auto& { return scene.movers[i].body.kind; });
    if (!mover.trail.empty()) {
        form.button("Clear the trail", {}, [i](MapScene& scene) { scene.movers[i].trail = {}; });
    }
}

// An edit that restores the file's own value is no edit.
template <class Edits, class Value>
void setEdit(Edits& edits, std::uint32_t id, const Value& value, const Value& original) {
    edits[id] = value;
    if (value == original) {
        edits.erase(id);
    }
}

template <class Edits, class Value>
Value asEdited(const Edits& edits, std::uint32_t id, const Value& original) {
    return edits.contains(id) ? edits.at(id) : original;
}

void addSectorFields(MapForm& form, const Map& map, SectorId id) {
    const Sector sector = asEdited(form.copy().edits.sectors, id, map.sectors[id]);
    form.heading(QString("Sector %1").arg(id));
    for (const auto& [label, member] : {std::pair("Floor", &Sector::floor), {"Ceiling", &Sector::ceiling}}) {
        form.numbers(
            label, {}, {sector.*member},
            [id, member = member, sector](MapScene& scene, int, double value) {
                Sector edited = sector;
                edited.*member = value;
                setEdit(scene.edits.sectors, id, edited, scene.map->sectors[id]);
            },
            -mapLimit, mapLimit);
    }
}

void addLinedefFields(MapForm& form, const Map& map, LinedefId id) {
    const Linedef& line = map.linedefs[id];
    const Blocking blocks = asEdited(form.copy().edits.linedefs, id, line.blocks);
    form.heading(QString("Linedef %1").arg(id) +
                 (line.twoSided() ? QString(", sectors %1 | %2").arg(line.front).arg(line.back) : ", one-sided"));
    for (const auto& [label, member] : {std::pair("Impassable", &Blocking::everyone),
                                        {"Blocks monsters", &Blocking::monsters},
                                        {"Blocks walking monsters", &Blocking::walkingMonsters},
                                        {"Blocks players", &Blocking::players}}) {
        form.flag(label, {}, blocks.*member, [id, member = member, blocks](MapScene& scene, bool on) {
            Blocking edited = blocks;
            edited.*member = on;
            setEdit(scene.edits.linedefs, id, edited, scene.map->linedefs[id].blocks);
        });
    }
}

void addVertexFields(MapForm& form, const Map& map, VertexId id) {
    const Point2 vertex = asEdited(form.copy().edits.vertices, id, map.vertices[id]);
    form.heading(QString("Vertex %1").arg(id));
    form.numbers(
        "X and Y", {}, {vertex.x, vertex.y},
        [=](MapScene& scene, int index, double value) {
            setEdit(scene.edits.vertices, id, index == 0 ? Point2{value, vertex.y} : Point2{vertex.x, value},
                    scene.map->vertices[id]);
        },
        -mapLimit, mapLimit);
}

} // namespace

Form mapProperties(Document& document) {
    MapForm form(document);
    const auto& analysis = std::get<MapAnalysis>(*document.study().analysis);
    const Map& map = *form.copy().map;
    const Item item = document.view().selected;
    if (item.kind == ItemKind::Sector && item.index < map.sectors.size()) {
        addSectorFields(form, map, item.index);
    } else if (item.kind == ItemKind::Linedef && item.index < map.linedefs.size()) {
        addLinedefFields(form, map, item.index);
    } else if (item.kind == ItemKind::Vertex && item.index < map.vertices.size()) {
        addVertexFields(form, map, item.index);
    } else if (item.kind == ItemKind::Thing && item.index < map.things.size()) {
        form.heading(QString("Thing %1: %2").arg(item.index).arg(toQt(nameOf(map, map.things[item.index]))));
    } else if (!form.copy().movers.empty()) {
        const std::uint32_t mover = document.view().focus.bodyAmong(form.copy().movers.size());
        addMoverFields(form, mover, mover < analysis.results.size() ? analysis.results[mover].z : 0);
    }
    if (form.copy().edits.size() > 0) {
        form.button("Undo all what-if edits", "Back to the map as it is in the file",
                    [](MapScene& scene) { scene.edits = {}; });
    }
    form.append(sceneFields(document));
    return form.take();
}

Form mapOptions(Document& document) {
    MapForm form(document);
    form.choice("Rules", "Basic asks only that each hit linedef has two sides and that neither floor is too high",
                {"Doom", "Basic"}, [](MapScene& scene) -> auto& { return scene.rules; });
    form.toggle("Things are solid", "Those of single play on skill 4, and the other movers",
                [](MapScene& scene) -> auto& { return scene.things; });
    form.heading("Quadtree");
    form.number(
        "Leaf size", "A cell with more elements splits. The Search table shows what a query costs",
        [](MapScene& scene) -> auto& { return scene.quadtree.leafSize; }, 1, limits::mapRecords);
    form.number(
        "Depth", "No cell is deeper than this", [](MapScene& scene) -> auto& { return scene.quadtree.maxDepth; }, 0,
        QuadtreeSettings::deepest);
    return form.take();
}

Form mapLayers(Document& document) {
    using enum LegendEntry::Swatch;
    const auto marker = [](Role role, MarkerShape shape) { return LegendEntry::ofMarker("", role, shape); };
    return {layerField(document, Layer::WhereItStands, "Where can it stand?",
                       "Shades every position that is blocked for this mover, by reason",
                       {{"", {Role::Bad, 0.6}}, {"", {Role::Triangle, 0.6}}, {"", {Role::Box, 0.6}}}),
            layerField(document, Layer::Sectors, "Sectors", "Shaded by floor height, from low to high",
                       {{"", {Role::Floor, 1, -0.5}}, {"", Role::Floor}, {"", {Role::Floor, 1, 0.15}}}),
            layerField(document, Layer::Linedefs, "Linedefs",
                       "One-sided, two-sided, and flagged to block. The tick is on the front",
                       {{"", Role::OneSided, Line}, {"", Role::TwoSided, Line}, {"", Role::Rival, Line}}),
            layerField(document, Layer::Things, "Things",
                       "Monsters, obstacles and player starts. Hollow ones do not block",
                       {{"", Role::Edge}, {"", Role::TwoSided}, {"", Role::Good}}),
            layerField(document, Layer::Triangles, "Triangles", "The tessellation of every sector",
                       {{"", Role::Wire, Line}}),
            layerField(document, Layer::AllCells, "All quadtree cells", {}, {{"", {Role::Cell, 0.6}, Line}}),
            layerField(document, Layer::VisitedCells, "Visited cells", "The leaves that the box meets",
                       {{"", Role::Cell, DashedLine}}),
            layerField(document, Layer::Candidates, "Candidates", "Triangles and linedefs whose bounds the box meets",
                       {{"", {Role::Triangle, 0.7}, Line}}),
            layerField(document, Layer::Hits, "Hits", "Recorded triangles, and linedefs that pass or block",
                       {{"", {Role::Triangle, 0.5}}, {"", Role::Good, Line}, {"", Role::Bad, Line}}),
            layerField(document, Layer::Centers, "Centers", "The box's, and the triangles' inside and outside the box",
                       {marker(Role::Box, MarkerShape::Dot), marker(Role::Triangle, MarkerShape::Diamond),
                        marker(Role::Triangle, MarkerShape::Ring)}),
            layerField(document, Layer::Trail, "Trail", "Allowed and refused moves. Click one to have it explained",
                       {marker(Role::Box, MarkerShape::Ring), marker(Role::Bad, MarkerShape::Cross)}),
            layerField(document, Layer::Labels, "Labels", {}),
            layerField(document, Layer::Map3d, "3D view", {})};
}

Field mapPicker(Document& document, const std::function<void(ViewedScene)>& show) {
    const auto& scene = std::get<MapScene>(document.scene().content);
    const auto pick = [&document, show](int index) {
        const MapScene before = std::get<MapScene>(document.scene().content);
        try {
            ViewedScene picked{sceneOfMap(before.file, before.file->entries[index].name),
                               {.layers = document.view().layers}};
            auto& after = std::get<MapScene>(picked.scene.content);
            std::tie(after.bareName, after.rules, after.things) =
                std::tie(before.bareName, before.rules, before.things);
            show(std::move(picked));
        } catch (const InputError& error) {
            Q_EMIT document.failed(toQt(error.what()));
        }
    };
    ChoiceField picker{{}, 0, pick};
    for (const MapFile::Entry& entry : scene.file->entries) {
        if (entry.map == scene.map) {
            picker.current = static_cast<int>(picker.choices.size());
        }
        const std::string counts = entry.map ? counted(entry.map->linedefs.size(), "linedef") + ", " +
                                                   counted(entry.map->sectors.size(), "sector") + ", " +
                                                   counted(entry.map->things.size(), "thing")
                                             : "damaged";
        picker.choices.append(toQt(entry.name + "   " + counts));
    }
    return {"Map", "The maps of this file", picker};
}

} // namespace hitscope
