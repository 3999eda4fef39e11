#pragma once

#include "core/collision/axis.h"
#include "core/geometry/box.h"
#include "core/geometry/triangle.h"

namespace hitscope {

enum class AxisChoice : std::uint8_t { Thirteen, FourFaces };

enum class ContactPolicy : std::uint8_t {
    Automatic,          // The winning axis's family chooses the method.
    AlwaysClipTriangle, // ODE's two older methods, each with the triangle's normal.
    AlwaysClipBox,
};

// An edge axis beats a face axis only when overlap * factor + slack is still less.
struct EdgeBias {
    double factor = 1;
    double slack = 0;

    // What an overlap on this axis counts as when the axes compete. A gap gains nothing by it.
    [[nodiscard]] double scoreOf(Axis axis, double overlap) const {
        return familyOf(axis) == AxisFamily::Edge ? std::max(overlap, overlap * factor + slack) : overlap;
    }
    bool operator==(const EdgeBias&) const = default;
};

// The defaults give the exact least translation.
struct PairOptions {
    AxisChoice axes = AxisChoice::Thirteen;
    AxisSet disabled;
    Axis forced = Axis::None; // Is always tested, and wins whenever the shapes meet.
    ContactPolicy policy = ContactPolicy::Automatic;
    EdgeBias edgeBias;
    bool oneSided = false; // Never push the box toward the triangle's back.
    int maxContacts = 0;   // 0 keeps all.

    [[nodiscard]] AxisSet tested() const {
        const AxisSet offered = AxisSet::upTo(axes == AxisChoice::Thirteen ? Axis::Edge2Z : Axis::BoxZ);
        return AxisSet::ofBits((offered.bits() & ~disabled.bits()) | (1U << numberOf(forced) & ~1U));
    }
    [[nodiscard]] bool tests(Axis axis) const { return tested().contains(axis); }
    [[nodiscard]] bool imposesAnAxis() const { return forced != Axis::None || policy != ContactPolicy::Automatic; }
    bool operator==(const PairOptions&) const = default;
};

struct PairQuery {
    Box box;
    Triangle triangle;
    PairOptions options;
};

} // namespace hitscope
