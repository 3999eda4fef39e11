#include "app/commands.h"
#include "core/analysis/placed_surface.h"
#include "core/io/json/result_json.h"
#include "core/io/open_file.h"
#include "core/motion/simulator.h"

#include <fmt/format.h>

#include <utility>

namespace hitscope {

Exit runSimulate(const std::string& scene, int frames) {
    const ViewedScene viewed = openFileAsScene(scene);
    return atPlace(scene, [&] {
        const auto* bodies = std::get_if<BodyScene>(&viewed.scene.content);
        if (bodies == nullptr || bodies->boxes.empty()) {
            throw InputError("there is no box to simulate");
        }
        const Simulator simulator(
            bodies->simulationSetup(PlacedSurface::of(*bodies).surface, bodies->simulation.source));
        for (Frame frame = simulator.setup().start; frame.index < frames;) {
            const Frame before = std::exchange(frame, simulator.next(frame));
            JsonWriter out;
            out.object([&] {
                out.field("frame", frame.index);
                out.key("boxes").objects(frame.bodies, [&](const BodyState& body) { writeBodyState(out, body); });
                if (const auto incidents = incidentsOf(simulator, before, frame); !incidents.empty()) {
                    writeIncidents(out, incidents);
                }
            });
            fmt::print("{}\n", out.text());
        }
        return Exit::Done;
    });
}

} // namespace hitscope
