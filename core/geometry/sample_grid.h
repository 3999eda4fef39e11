#pragma once

#include "core/geometry/planar.h"

namespace hitscope {

// A rectangle cut into cells; rows run from its low side.
struct SampleGrid {
    Rect area;
    int columns = 0;
    int rows = 0;

    [[nodiscard]] Point2 pointAt(double column, double row) const {
        return {area.min.x + area.size().x * column / columns, area.min.y + area.size().y * row / rows};
    }
    [[nodiscard]] Point2 centerOf(int column, int row) const { return pointAt(column + 0.5, row + 0.5); }
    bool operator==(const SampleGrid&) const = default;
};

} // namespace hitscope
