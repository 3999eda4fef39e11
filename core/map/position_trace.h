#pragma once

#include "core/map/position_query.h"
#include "core/spatial/quadtree.h"

#include <variant>

// What the position query decided, in order.
namespace hitscope {

struct CellStep {
    QuadtreeCell cell;
    bool entered;
};

struct CandidatesStep {
    std::vector<Element> elements;
};

enum class CenterTest : std::uint8_t { BoxCenterInTriangle, TriangleCenterInBox };

struct CenterStep {
    std::uint32_t triangle;
    CenterTest test;
    bool inside;
};

enum class LineContact : std::uint8_t { BoundsOnlyTouch, CornersOnOneSide, Hit };

struct LineHitStep {
    LinedefId linedef;
    LineContact contact;
};

struct LineRuleStep {
    LinedefId linedef;
    std::optional<Blocker> blocker;
};

struct ThingStep {
    Blocker candidate; // Names the thing or the mover.
    Rect bounds;
    bool blocks;
};

struct HeightStep {
    Blocker rule;
    bool blocks;
};

struct PositionVerdictStep {};

using PositionStep = std::variant<CellStep, CandidatesStep, CenterStep, LineHitStep, LineRuleStep, ThingStep,
                                  HeightStep, PositionVerdictStep>;
using PositionTrace = std::vector<PositionStep>;

} // namespace hitscope
