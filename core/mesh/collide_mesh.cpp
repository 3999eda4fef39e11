#include "core/mesh/collide_mesh.h"

#include "core/mesh/surface_contacts.h"

namespace hitscope {
namespace {

void recordCandidates(const Neighborhood& around, MeshTrace& trace) {
    MeshSearchStep search{around.area(), around.nodesOpened(), {}};
    for (const Neighbor& neighbor : around.neighbors()) {
        search.candidates.push_back(neighbor.id());
    }
    std::ranges::sort(search.candidates);
    trace.emplace_back(std::move(search));
    for (const Neighbor& neighbor : around.neighbors()) {
        trace.emplace_back(
            CandidateStep{neighbor.alone, neighbor.id(), {around.box(), neighbor.triangle(), around.options()}});
    }
}

// Triangles are handled one by one, in whatever order the BVH finds them. They are told in the order of their ids,
// which holds still during a drag.
template <class Step>
void sortByTriangle(MeshTrace& trace) {
    const auto isStep = [](const MeshStep& any) { return std::holds_alternative<Step>(any); };
    const auto first = std::ranges::find_if(trace, isStep);
    std::vector<Step> steps;
    for (auto any = first; any != trace.end() && isStep(*any); ++any) {
        steps.push_back(std::get<Step>(*any));
    }
    std::ranges::sort(steps, {}, &Step::triangle);
    std::ranges::copy(steps, first);
}

MeshResult runMesh(const Surface& surface, const MeshQuery& query, MeshTrace* trace) {
    // Reused from query to query, since a simulation makes millions.
    thread_local Neighborhood around;
    thread_local ContactMerger merger;

    // 1. Find the triangles near the box, and test each alone.
    around.gather(surface, query.box, query.options);
    if (trace != nullptr) {
        recordCandidates(around, *trace);
    }
    MeshResult result{around.verdict(), {}};
    if (result.verdict == Verdict::Separated) {
        return result;
    }

    // 2. Find the shortest move that frees the box from all of them.
    const WayOut way = findWayOut(around, 2 * query.box.halfExtents.norm(), query.workLimit, trace);
    result.wayOut = way.found() ? std::optional(way.move) : std::nullopt;
    result.wayOutUnknown = way.outcome == WayOut::Outcome::TooMuchWork;

    // 3. Give each triangle a normal that agrees with that move, and make its contacts.
    const FreedBox freed = freeTheBox(surface, around, way);
    if (trace != nullptr && freed.isStandIn()) {
        trace->emplace_back(ShrinkStep{freed.box});
    }
    merger.start(query.box);
    makeSurfaceContacts(surface, query, around, freed, merger, trace);

    // 4. Merge those that push the same way.
    MergeStep* step =
        trace != nullptr && !merger.empty() ? &std::get<MergeStep>(trace->emplace_back(MergeStep{})) : nullptr;
    result.contacts = merger.finish(query.options.maxContacts, step);
    return result;
}

} // namespace

MeshResult collide(const Surface& surface, const MeshQuery& query) {
    return runMesh(surface, query, nullptr);
}

MeshResult collide(const Surface& surface, const MeshQuery& query, MeshTrace& trace) {
    trace.clear();
    MeshResult result = runMesh(surface, query, &trace);
    sortByTriangle<CandidateStep>(trace);
    sortByTriangle<SeamStep>(trace);
    trace.emplace_back(MeshVerdictStep{});
    return result;
}

} // namespace hitscope
