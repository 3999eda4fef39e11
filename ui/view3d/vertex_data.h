#pragma once

#include "core/draw/draw_list.h"
#include "ui/paint/theme.h"

#include <QByteArray>

namespace hitscope {

using PackedColor = std::array<std::uint8_t, 4>;

struct FaceVertex {
    std::array<float, 3> position;
    PackedColor color;
    std::array<PackedColor, 3> edges; // Transparent for no wireframe.
};

struct LineVertex {
    std::array<float, 3> position;
    std::array<float, 3> end;
    PackedColor color;
    float width;
};

// Vertices hold (point - origin) / unit, so floats serve a scene of any size, anywhere.
struct VertexFrame {
    Vec3 origin = Vec3::Zero();
    double unit = 1;

    static VertexFrame around(const DrawLayer& layer);
    [[nodiscard]] std::array<float, 3> pack(const Vec3& point) const;
};

QByteArray packFaces(const DrawLayer& layer, const VertexFrame& frame, Theme theme);
QByteArray packLines(const DrawLayer& layer, const VertexFrame& frame, Theme theme);

} // namespace hitscope
