#pragma once

#include "core/collision/pair_result.h"

#include <variant>
#include <vector>

// What the test decided, in order. Positions are in world space.
namespace hitscope {

struct Interval {
    double low = 0;
    double high = 0;

    bool operator==(const Interval&) const = default;
};

// Both shapes' shadows on one axis, measured from the box's center.
struct AxisShadows {
    Axis axis = Axis::None;
    bool zeroLength = false;
    Vec3 direction = Vec3::Zero(); // Unit length, the way this axis would push the box.
    Interval box;
    Interval triangle;
    double overlap = 0;                  // How far that push must go; minus the gap when the shadows are apart.
    double overlapOtherWay = 0;          // The same for a push against `direction`.
    std::array<double, 3> vertices = {}; // Where each of the triangle's falls.
};

enum class AxisOutcome : std::uint8_t { Disabled, ZeroLength, Separates, TakesLead, Loses, Ties, HeldBackByBias };

struct AxisStep {
    AxisShadows shadows;
    AxisOutcome outcome;
    Axis leader; // Before this step.
    double leaderOverlap;
    double toBeat; // It takes the lead if its overlap, with any edge bias, is less than this.
};

enum class ContactMethod : std::uint8_t { ClipBox, ClipTriangle, ClosestEdges };
enum class WinReason : std::uint8_t { LeastOverlap, Forced, Policy };

struct MethodStep {
    Axis axis;
    double overlap;
    WinReason reason;
    ContactMethod method;
    Features boxFace;          // The face that clips or is clipped, if there is one.
    std::vector<Vec3> polygon; // What clipping starts from.
};

enum class ClipPlaneKind : std::uint8_t { BoxSide, BoxFace, TriangleEdge, TrianglePlane, SliverEnd };

struct ClipStep {
    ClipPlaneKind kind;
    Features feature;
    Vec3 planePoint;
    Vec3 planeNormal; // Points to the side that is cut away.
    std::vector<Vec3> before, after;
    std::vector<Vec3> kept, cut, made;
    std::vector<double> heights; // How far outside the plane each of `before` is.
};

struct EdgeStep {
    std::array<Vec3, 2> triangleEdge;
    std::array<Vec3, 2> boxEdge;
    Contact closest;
};

// The method missed the deepest point, so it is taken from where the triangle meets the box.
struct WitnessStep {
    Contact contact;
};

enum class ContactFate : std::uint8_t { Kept, Merged, OverCap };

struct ContactStep {
    Contact contact;
    ContactFate fate;
};

struct PairVerdictStep {};

using PairStep = std::variant<AxisStep, MethodStep, ClipStep, EdgeStep, WitnessStep, ContactStep, PairVerdictStep>;

struct PairTrace {
    std::vector<PairStep> steps;
    double tieTolerance = 0;   // Overlaps closer than this are a tie.
    double touchTolerance = 0; // An overlap or gap under this is a touch.
};

} // namespace hitscope
