#include "core/io/scenes/map_json.h"

namespace hitscope {
namespace {

double mapNumber(const JsonNode& node) {
    return node.numberIn(-limits::mapCoordinate, limits::mapCoordinate);
}
Point2 readPoint(const JsonNode& node) {
    return {mapNumber(node["x"]), mapNumber(node["y"])};
}

Mover readMover(const JsonNode& node) {
    node.allowKeys({"name", "x", "y", "z", "radius", "height", "step", "mover", "thing", "trail"});
    Mover mover = readPosition(node);
    node.read("name", mover.name, &JsonNode::text);
    node.read("thing", mover.thing, &JsonNode::index, limits::mapRecords, 0);
    std::vector<TrailPoint> trail;
    node.forEach("trail", limits::trailPoints, [&](const JsonNode& point) {
        point.expectList(5, "numbers: x and y reached, x and y attempted, z");
        const auto at = [&](std::size_t index) { return point.at(index).number(); };
        trail.push_back({{at(0), at(1)}, {at(2), at(3)}, at(4)});
    });
    mover.trail = std::move(trail);
    return mover;
}

constexpr auto blockingKeys = std::to_array<std::pair<std::string_view, bool Blocking::*>>(
    {{"impassable", &Blocking::everyone},
     {"blocks_monsters", &Blocking::monsters},
     {"blocks_walking_monsters", &Blocking::walkingMonsters},
     {"blocks_players", &Blocking::players}});

MapEdits readEdits(const JsonNode& node) {
    node.allowKeys({"vertices", "sectors", "linedefs"});
    MapEdits edits;
    node.forEach("vertices", limits::mapRecords, [&](const JsonNode& edit) {
        edit.allowKeys({"id", "x", "y"});
        edits.vertices[edit["id"].index()] = readPoint(edit);
    });
    node.forEach("sectors", limits::mapRecords, [&](const JsonNode& edit) {
        edit.allowKeys({"id", "floor", "ceiling"});
        edits.sectors[edit["id"].index()] = {mapNumber(edit["floor"]), mapNumber(edit["ceiling"])};
    });
    node.forEach("linedefs", limits::mapRecords, [&](const JsonNode& edit) {
        edit.allowKeys(
            {"id", blockingKeys[0].first, blockingKeys[1].first, blockingKeys[2].first, blockingKeys[3].first});
        Blocking& blocks = edits.linedefs[edit["id"].index()];
        for (const auto& [key, member] : blockingKeys) {
            edit.read(key, blocks.*member, &JsonNode::flag);
        }
    });
    return edits;
}

void writePoint(JsonWriter& out, Point2 point) {
    out.field("x", point.x);
    out.field("y", point.y);
}

void writeMover(JsonWriter& out, const Mover& mover) {
    if (!mover.name.empty()) {
        out.field("name", mover.name);
    }
    writePoint(out, mover.position);
    if (mover.z) {
        out.field("z", *mover.z);
    }
    if (mover.body != MoverBody{}) {
        out.field("mover", idOf(mover.body.kind));
        out.field("radius", mover.body.radius);
        out.field("height", mover.body.height);
        out.field("step", mover.body.step);
    }
    if (mover.thing) {
        out.field("thing", *mover.thing);
    }
    if (!mover.trail.empty()) {
        out.key("trail").list(mover.trail, [&](const TrailPoint& point) {
            out.list(std::array{point.reached.x, point.reached.y, point.attempted.x, point.attempted.y, point.z});
        });
    }
}

void writeEdits(JsonWriter& out, const MapEdits& edits) {
    const auto write = [&](std::string_view key, const auto& changes, const auto& writeChange) {
        if (changes.empty()) {
            return;
        }
        out.key(key).objects(changes, [&](const auto& change) {
            out.field("id", change.first);
            writeChange(change.second);
        });
    };
    write("vertices", edits.vertices, [&](Point2 point) { writePoint(out, point); });
    write("sectors", edits.sectors, [&](const Sector& sector) {
        out.field("floor", sector.floor);
        out.field("ceiling", sector.ceiling);
    });
    write("linedefs", edits.linedefs, [&](const Blocking& blocks) {
        for (const auto& [key, member] : blockingKeys) {
            if (blocks.*member) {
                out.field(key, true);
            }
        }
    });
}

} // namespace

Mover readPosition(const JsonNode& node) {
    Mover mover{{}, readPoint(node)};
    node.read("z", mover.z, mapNumber);
    node.read("radius", mover.body.radius, &JsonNode::numberIn, limits::smallestRadius, limits::largestRadius);
    node.read("height", mover.body.height, &JsonNode::numberIn, 0, limits::mapCoordinate);
    node.read("step", mover.body.step, &JsonNode::numberIn, 0, limits::mapCoordinate);
    node.read("mover", mover.body.kind, &JsonNode::choice<MoverKind>);
    return mover;
}

void readMapContent(const JsonNode& root, MapScene& scene) {
    root.forEach("movers", limits::movers, [&](const JsonNode& node) { scene.movers.push_back(readMover(node)); });
    root.read("edits", scene.edits, readEdits);
    if (const auto options = root.find("options")) {
        options->allowKeys({"rules", "things", "leaf_size", "max_depth"});
        options->read("rules", scene.rules, &JsonNode::choice<Rules>);
        options->read("things", scene.things, &JsonNode::flag);
        options->read("leaf_size", scene.quadtree.leafSize, &JsonNode::index, limits::mapRecords, 1);
        options->read("max_depth", scene.quadtree.maxDepth, &JsonNode::index, QuadtreeSettings::deepest, 0);
    }
}

void writeMapContent(JsonWriter& out, const MapScene& scene) {
    out.key("movers").objects(scene.movers, [&](const Mover& mover) { writeMover(out, mover); });
    if (scene.edits.size() > 0) {
        out.key("edits").object([&] { writeEdits(out, scene.edits); });
    }
    out.key("options").object([&] {
        out.field("rules", idOf(scene.rules));
        out.field("things", scene.things);
        if (scene.quadtree != MapScene{}.quadtree) {
            out.field("leaf_size", scene.quadtree.leafSize);
            out.field("max_depth", scene.quadtree.maxDepth);
        }
    });
}

} // namespace hitscope
