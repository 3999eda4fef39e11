#pragma once

#include "core/collision/pair_query.h"
#include "core/collision/pair_trace.h"
#include "core/mesh/mesh.h"

namespace hitscope {

struct MeshQuery {
    Box box;
    PairOptions options = {}; // The contact cap holds for each direction of push.
    bool handleSeams = true;
    // Where a moving box's center last was free. A thin box that has passed halfway is pushed back there, not through.
    std::optional<Vec3> cameFrom = {};
};

struct MeshContact : Contact {
    Vec3 normal; // Unit length, world space; moving the box this way frees it.
    TriangleId triangle;
    Axis axis;  // The one that gave the normal: 1 if it was corrected.
    bool ghost; // Its normal comes from a seam. Only with seam handling off.
};

struct MeshResult {
    Verdict verdict = Verdict::Separated;
    std::vector<MeshContact> contacts;

    [[nodiscard]] const MeshContact* deepest() const {
        return contacts.empty() ? nullptr : &*std::ranges::max_element(contacts, {}, &Contact::depth);
    }
};

// The pair query that a mesh query makes of one triangle.
struct CandidateStep {
    TriangleId triangle;
    PairQuery query;
    Verdict verdict;
    Axis axis;
    double depth;
    Vec3 normal;
};

enum class SeamOutcome : std::uint8_t {
    FaceNormal,      // Kept: it is the triangle's own normal.
    RealFeature,     // Kept: no neighbor reaches further along it, so this is a ridge, a corner or a rim.
    Ghost,           // Kept only because seam handling is off.
    Straightened,    // Corrected: it was within a degree or so of the triangle's own normal.
    OwnNormal,       // Corrected to the triangle's own normal: a neighbor is in the way.
    NeighborsNormal, // Corrected to the normal of a neighbor that offers a shorter way out.
    Buried,          // Dropped: all of it lies under a neighbor's surface.
};

struct SeamStep {
    TriangleId triangle;
    SeamOutcome outcome;
    std::optional<TriangleId> neighbor;
    Vec3 point; // The deepest contact along `normalBefore`. A straightened triangle has only that along `normal`.
    Vec3 normalBefore;
    Axis axis;
    Vec3 normal;
    double depth;
};

struct MergeStep {
    std::vector<MeshContact> contacts;
    std::vector<ContactFate> fates;
};

struct MeshSearchStep {
    Bounds3 area;
    std::size_t nodesOpened;
    std::vector<TriangleId> candidates;
};

struct MeshVerdictStep {};

using MeshStep = std::variant<MeshSearchStep, CandidateStep, SeamStep, MergeStep, MeshVerdictStep>;
using MeshTrace = std::vector<MeshStep>;

} // namespace hitscope
