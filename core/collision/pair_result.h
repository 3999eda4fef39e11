#pragma once

#include "core/base/fixed_list.h"
#include "core/collision/axis.h"
#include "core/geometry/vector.h"

namespace hitscope {

enum class Verdict : std::uint8_t { Separated, Touching, Overlapping };

// The triangle edges and box faces that a point lies on. Two triangle edges name a vertex; two box faces name a box
// edge, and three a corner.
class Features {
public:
    Features() = default; // Left unset, so that a list of contacts costs nothing to make. Features{} is none.
    static constexpr Features triangleEdge(int edge) { return Features(1U << edge); }
    static constexpr Features triangleVertex(int vertex) {
        return triangleEdge(vertex) | triangleEdge((vertex + 2) % 3);
    }
    static constexpr Features boxFace(int axis, bool positive) {
        return Features(8U << (2 * axis + static_cast<int>(positive)));
    }

    [[nodiscard]] constexpr bool has(Features other) const { return (bits_ & other.bits_) == other.bits_; }
    constexpr Features operator|(Features other) const { return Features(bits_ | other.bits_); }
    constexpr Features operator&(Features other) const { return Features(bits_ & other.bits_); }
    bool operator==(const Features&) const = default;

private:
    explicit constexpr Features(unsigned bits) : bits_(bits) {}
    unsigned bits_;
};

struct Contact {
    Vec3 onBox;      // World space.
    Vec3 onTriangle; // onBox + depth * normal.
    double depth;    // Not negative.
    Features features;
};

// Six planes leave at most ten corners of a quadrilateral; the rest is room for rounding.
inline constexpr std::size_t maxPolygonSize = 12;
using ContactList = FixedList<Contact, maxPolygonSize + 1>;

// A contact in the box's own frame. Its point on the triangle is its depth away, along the normal.
struct BoxContact {
    Vec3 onBox;
    double depth;
    Features features;
};
using BoxContacts = FixedList<BoxContact, ContactList::capacity>;

// What the 13 axes say of a pair.
struct Overlap {
    Verdict verdict = Verdict::Separated;
    Axis axis = Axis::None;     // The winner, or the lowest that separates. None if the options leave no usable axis.
    double depth = 0;           // The overlap along `axis`; minus the gap when separated.
    Vec3 normal = Vec3::Zero(); // Unit length, world space; moving the box this way frees it.

    [[nodiscard]] bool hit() const { return verdict != Verdict::Separated; }
};

struct PairResult : Overlap {
    ContactList contacts;
};

} // namespace hitscope
