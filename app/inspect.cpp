#include "app/commands.h"
#include "core/base/input_error.h"
#include "core/io/json/result_json.h"
#include "core/io/maps/map_reader.h"
#include "core/present/common/words.h"
#include "core/present/map/map_story.h"
#include "core/scene/ids.h"

#include <fmt/format.h>

namespace hitscope {
namespace {

void writeInspection(JsonWriter& out, const Level& level, const std::vector<StuckThing>& stuck) {
    const Map& map = level.map;
    const auto writePlace = [&](Point2 place) {
        out.field("x", place.x);
        out.field("y", place.y);
    };
    out.field("name", map.name);
    out.field("format", idOf(map.format));
    out.field("linedefs", map.linedefs.size());
    out.field("sectors", map.sectors.size());
    out.field("things", map.things.size());
    out.field("triangles", level.tessellation.triangles.size());
    out.key("sector_areas").list(level.sectorAreas());
    out.key("problems").objects(level.problems(), [&](const MapProblem& problem) {
        out.field("kind", idOf(problem.kind));
        out.field("message", problem.message);
        if (problem.linedef) {
            out.field("linedef", *problem.linedef);
        }
        if (problem.sector) {
            out.field("sector", *problem.sector);
        }
        if (problem.position) {
            writePlace(*problem.position);
        }
    });
    out.key("stuck").objects(stuck, [&](const StuckThing& one) {
        const Thing& thing = map.things[one.thing];
        out.field("thing", one.thing);
        out.field("type", thing.type);
        out.field("name", nameOf(map, thing));
        writePlace(thing.position);
        out.field("reason", idOf(mainBlocker(one.blockers).reason));
        out.field("message", blockerSentence(mainBlocker(one.blockers), map));
        writeBlockers(out, one.blockers);
    });
}

void printInspection(const Level& level, const std::vector<StuckThing>& stuck) {
    const Map& map = level.map;
    fmt::print("{} ({}): {}, {}, {}, {}\n", map.name, idOf(map.format), counted(map.linedefs.size(), "linedef"),
               counted(map.sectors.size(), "sector"), counted(map.things.size(), "thing"),
               counted(level.tessellation.triangles.size(), "triangle"));
    for (const MapProblem& problem : level.problems()) {
        fmt::print("  {}: {}\n", problem.isNote() ? "note" : "problem", problem.message);
    }
    for (const StuckThing& one : stuck) {
        const Thing& thing = map.things[one.thing];
        const Blocker& blocker = mainBlocker(one.blockers);
        fmt::print("  stuck: thing {} ({}) at ({}, {}) is {}. {}\n", one.thing, nameOf(map, thing), thing.position.x,
                   thing.position.y, stuckPhrase(blocker.reason),
                   blocker.reason == BlockReason::OutsideMap ? "" : blockerSentence(blocker, map));
    }
}

} // namespace

Exit runInspect(const Subject& subject, const InspectOptions& options) {
    const auto file = readMapFile(locateMapFile(subject.file, {}));
    const auto only = subject.map.empty() ? nullptr : file->find(subject.map);
    Exit status = Exit::Done;
    JsonWriter out;
    const auto inspect = [&](const MapFile::Entry& entry) {
        if (only && entry.map != only) {
            return;
        }
        try {
            if (!entry.map) {
                throw InputError(entry.error);
            }
            const Level level(*entry.map);
            const std::vector<StuckThing> stuck = findStuckThings(level);
            if (options.strict && (!stuck.empty() || !std::ranges::all_of(level.problems(), &MapProblem::isNote))) {
                status = std::max(status, Exit::CheckFailed);
            }
            if (options.json) {
                out.object([&] { writeInspection(out, level, stuck); });
            } else {
                printInspection(level, stuck);
            }
        } catch (const InputError& error) {
            fmt::print(stderr, "hitscope: {}: {}\n", file->path, error.what());
            status = Exit::BadInput;
        }
    };
    out.object([&] { out.key("maps").list(file->entries, inspect); });
    if (options.json) {
        fmt::print("{}\n", out.text());
    }
    return status;
}

} // namespace hitscope
