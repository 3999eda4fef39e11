#include "tests/support/grounds.h"

#include "tests/support/surfaces.h"

namespace hitscope::test {
namespace {

using Triangles = std::vector<Triangle>;

Triangles operator+(Triangles first, const Triangles& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

// A line of (x, z) points, drawn out along Y.
Triangles profile(const std::vector<Vec2>& points) {
    Triangles triangles;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec2 side = points[i] - points[i - 1];
        triangles =
            triangles + sheet({points[i - 1].x(), -4, points[i - 1].y()}, {side.x(), 0, side.y()}, {0, 8, 0}, 1, 2);
    }
    return triangles;
}

// Two slopes that meet at this angle. `rise` is 1 for a valley and -1 for a ridge.
Triangles fold(double degrees, double rise) {
    const Vec2 arm = 5 * Vec2(std::sin(degrees * degree / 2), rise * std::cos(degrees * degree / 2));
    return profile({{-arm.x(), arm.y()}, {0, 0}, arm});
}

Triangles closedBlock(const Box& box) {
    Triangles triangles;
    for (int side = 0; side < 6; ++side) {
        const auto face = box.face(side / 2, side % 2 == 0);
        triangles.insert(triangles.end(), {{{face[0], face[1], face[2]}}, {{face[0], face[2], face[3]}}});
    }
    return triangles;
}

Triangles cylinder() {
    std::vector<Vec2> points;
    for (int i = 0; i <= 20; ++i) {
        points.emplace_back(0.7 * std::sin(18 * degree * i), 0.7 * std::cos(18 * degree * i) - 0.7);
    }
    return profile(points);
}

Triangles rough() {
    Dice dice(9);
    const Mesh field = heightField(20, [&](double, double) { return dice.between(0, 0.12); });
    Triangles triangles;
    for (TriangleId id = 0; id < field.size(); ++id) {
        Triangle& triangle = triangles.emplace_back(field.triangle(id));
        for (Vec3& vertex : triangle.vertices) {
            vertex.head<2>() *= 0.35;
        }
    }
    return triangles;
}

} // namespace

const std::map<std::string, std::vector<Triangle>>& grounds() {
    static const Triangles floor = sheet({-4, -4, 0}, {8, 0, 0}, {0, 8, 0}, 4, 4);
    static const std::map<std::string, Triangles> all{
        {"ridge of 30", fold(30, -1)},
        {"ridge of 90", fold(90, -1)},
        {"ridge of 140", fold(140, -1)},
        {"two ridges", profile({{-3, -0.6}, {-0.7, 0}, {0, -0.2}, {0.7, 0}, {3, -0.6}})},
        {"valley of 60", fold(60, 1)},
        {"valley of 140", fold(140, 1)},
        {"groove", profile({{-4, 0}, {-0.3, 0}, {0, -0.5}, {0.3, 0}, {4, 0}})},
        {"stairs",
         profile({{-4, -0.4}, {-0.4, -0.4}, {-0.4, -0.2}, {0, -0.2}, {0, 0}, {0.4, 0}, {0.4, 0.2}, {4, 0.2}})},
        {"corner", sheet({-4, -4, 0}, {5, 0, 0}, {0, 5, 0}, 2, 2) + sheet({1, -4, 0}, {0, 5, 0}, {0, 0, 6}, 2, 2) +
                       sheet({-4, 1, 0}, {5, 0, 0}, {0, 0, 6}, 2, 2)},
        {"thin plate", closedBlock({.center = {0, 0, -1}, .halfExtents = {0.005, 2, 1}})},
        {"rim", sheet({-4, -4, 0}, {4, 0, 0}, {0, 8, 0}, 5, 9)},
        {"spike", fan(5, 0.5, -3)},
        {"cylinder", cylinder()},
        {"crossing blocks", closedBlock({.center = {0, 0, -0.5}, .halfExtents = {3, 0.4, 0.5}}) +
                                closedBlock(PosedBox{{0, 0, -0.45}, {0.3, 3, 0.5}, {1, 0.05, 0, 0.2}}.box())},
        {"sunken ramp", floor + sheet({-2, -2, -0.7}, {6, 0, 2.1}, {0, 4, 0}, 3, 2)},
        {"rough", rough()},
    };
    return all;
}

Quat anyAttitude(Dice& dice) {
    const Quat yaw(Eigen::AngleAxisd(dice.between(0, 6.3), Vec3::UnitZ()));
    const Quat tilt = dice.turn(dice.magnitude(-4, -1));
    return std::array{Quat::Identity(), yaw, tilt * yaw, dice.rotation()}[dice.below(4)];
}

std::vector<Triangle> shuffledAt(std::vector<Triangle> triangles, const Vec3& place, Dice& dice) {
    for (Triangle& triangle : triangles) {
        triangle = dice.chance() ? triangle : triangle.flipped();
        for (Vec3& vertex : triangle.vertices) {
            vertex += place;
        }
    }
    return triangles;
}

} // namespace hitscope::test
