#pragma once

#include "core/collision/pair_query.h"
#include "core/collision/pair_trace.h"
#include "core/mesh/mesh.h"

namespace hitscope {

// Limits for the search for a way out, in triangles looked at and planes solved for. Only a box that is deep in a fine
// mesh comes near them.
inline constexpr std::size_t quickWorkLimit = 1'500'000; // Some 30 ms, for where someone is waiting on each answer.
inline constexpr std::size_t thoroughWorkLimit = 100'000'000; // A few seconds.

struct MeshQuery {
    Box box;
    PairOptions options = {}; // The contact cap holds for each direction of push.
    bool handleSeams = true;
    std::size_t workLimit = thoroughWorkLimit;
};

struct MeshContact : Contact {
    Vec3 normal; // Unit length, world space; moving the box this way frees it.
    TriangleId triangle;
    Axis axis;  // The one that gave the normal, which may be a neighboring triangle's.
    bool ghost; // Its normal comes from a seam. Only with seam handling off.
};

struct MeshResult {
    Verdict verdict = Verdict::Separated;
    std::vector<MeshContact> contacts;
    // The shortest translation that frees the box from every triangle; zero for a touch. There is none when the box is
    // separated, when no move within its diagonal frees it, or when `wayOutUnknown`.
    std::optional<Vec3> wayOut = {};
    bool wayOutUnknown = false; // The search reached its limit of work.

    [[nodiscard]] const MeshContact* deepest() const {
        return contacts.empty() ? nullptr : &*std::ranges::max_element(contacts, {}, &Contact::depth);
    }
};

inline constexpr std::size_t exitCount = std::size_t{2} * axisCount;

// One of the 26 ways past a triangle: an axis and a side. Any move that goes `distance` along `normal` takes it.
struct TriangleExit {
    TriangleId triangle;
    Axis axis;
    Vec3 normal;
    double distance; // From where the box is now. Negative if it has room to spare.
};

// What the query decided, in order.

struct MeshSearchStep {
    Bounds3 area;
    std::size_t nodesOpened;
    std::vector<TriangleId> candidates;
};

// The pair query that a mesh query makes of one triangle.
struct CandidateStep : Overlap {
    TriangleId triangle;
    PairQuery query;
};

// A move that the search for the way out tried: the shortest that takes all of `exits`.
struct MoveStep {
    Vec3 move;
    std::vector<TriangleExit> exits;
    std::optional<TriangleId> blocker; // The triangle that the moved box overlaps most. None if it is free.
    double overlap;
    bool facesOnly; // It is from the second search that an edge bias asks for.
};

// There is no short way out, so a smaller box that fits stands in for the freed one.
struct ShrinkStep {
    Box standIn;
};

// Why a triangle gets the normal that it does, in the order in which the rules are tried.
enum class NormalRule : std::uint8_t {
    UnderFace,    // It lies under the face that the freed box rests on, so it takes that face's normal.
    ClearOfPlane, // The freed box is clear of its whole plane, so it takes its own normal.
    BehindExit,   // It lies behind the ridge, peak or rim that the freed box rests on, and takes that normal.
    SmoothGround, // The freed box is nearly clear of its plane, which is nearly the one that it rests on.
    WidestGap,    // It takes the axis on which the freed box clears it most.
    Imposed,      // The options force an axis or a method.
};

enum class SeamOutcome : std::uint8_t {
    Kept,      // The normal is the one that the triangle gives alone.
    Ghost,     // It is not, but seam handling is off.
    Corrected, // It is not, so the contacts are made along the right one.
    Dropped,   // Along the right normal, the triangle is not under the box.
};

struct SeamStep {
    TriangleId triangle;
    NormalRule rule;
    SeamOutcome outcome;
    std::optional<TriangleId> neighbor; // The triangle whose normal it takes, if that is another's.
    Vec3 normalBefore;
    Vec3 normal;
    Vec3 point; // The deepest contact, on the triangle.
    double depth;
    bool byStandIn; // The rule was held against the smaller box of a ShrinkStep.
};

// The contacts so far would not free the box, so one is taken from where the freed box touches the surface.
struct SupportStep {
    MeshContact contact;
};

struct MergeStep {
    std::vector<MeshContact> contacts;
    std::vector<ContactFate> fates;
};

struct MeshVerdictStep {};

using MeshStep = std::variant<MeshSearchStep, CandidateStep, MoveStep, ShrinkStep, SeamStep, SupportStep, MergeStep,
                              MeshVerdictStep>;
using MeshTrace = std::vector<MeshStep>;

} // namespace hitscope
