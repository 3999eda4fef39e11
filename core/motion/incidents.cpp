#include "core/motion/incidents.h"

#include "core/motion/tunneling.h"

namespace hitscope {

std::vector<Incident> incidentsOf(const Simulator& simulator, const Frame& before, const Frame& after) {
    const SimulationSetup& setup = simulator.setup();
    std::vector<Incident> incidents;
    for (std::uint32_t box = 0; box < after.bodies.size(); ++box) {
        const BodyState& body = after.bodies[box];
        if (before.index != after.index) {
            if (const auto crossed = triangleCrossed(setup.surface, before.bodies[box].box, body.box)) {
                incidents.push_back({IncidentKind::Tunnel, box, *crossed, after.index});
            }
        }
        if (setup.source == ContactSource::Ode || !setup.queryFor(body).handleSeams) {
            const std::vector<MeshContact> contacts = simulator.contactsOf(body).contacts;
            if (const auto ghost = std::ranges::find(contacts, true, &MeshContact::ghost); ghost != contacts.end()) {
                incidents.push_back({IncidentKind::Ghost, box, ghost->triangle, after.index});
            }
        }
    }
    return incidents;
}

} // namespace hitscope
