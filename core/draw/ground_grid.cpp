#include "core/draw/ground_grid.h"

namespace hitscope {

double roundNumberBelow(double limit) {
    const double power = std::pow(10, std::floor(std::log10(limit)));
    for (const double digit : {5.0, 2.0}) {
        if (digit * power <= limit) {
            return digit * power;
        }
    }
    return power;
}

double gridSpacing(const Camera& camera) {
    return roundNumberBelow(camera.span / 4);
}

DrawLayer groundGrid(const Camera& camera, UpAxis up) {
    const double spacing = gridSpacing(camera);
    const double radius = 1.25 * camera.span;
    const int vertical = static_cast<int>(up);
    Vec3 middle = camera.target;
    middle[vertical] =
        std::abs(middle[vertical]) < camera.span ? 0 : std::floor(middle[vertical] / spacing - 1) * spacing;
    const Vec3 snapped = (middle / spacing).array().round() * spacing;
    const int count = static_cast<int>(radius / spacing) + 1;

    DrawLayer grid;
    for (const int along : {(vertical + 1) % 3, (vertical + 2) % 3}) {
        const int across = 3 - vertical - along;
        for (int line = -count; line <= count; ++line) {
            for (int cell = -count; cell < count; ++cell) {
                const Vec3 from = snapped + spacing * (line * Vec3::Unit(across) + cell * Vec3::Unit(along));
                const Vec3 to = from + spacing * Vec3::Unit(along);
                const double strength = 1 - ((from + to) / 2 - middle).squaredNorm() / (radius * radius);
                if (strength > 0) {
                    grid.lines.push_back({from, to, {Role::Grid, strength}, 1});
                }
            }
        }
    }
    return grid;
}

} // namespace hitscope
