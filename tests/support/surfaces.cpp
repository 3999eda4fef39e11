#include "tests/support/surfaces.h"

#include <fmt/format.h>

namespace hitscope::test {

std::vector<Triangle> sheet(const Vec3& corner, const Vec3& u, const Vec3& v, int columns, int rows) {
    const auto at = [&](int column, int row) -> Vec3 { return corner + u * column / columns + v * row / rows; };
    std::vector<Triangle> triangles;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            triangles.push_back({{at(column, row), at(column + 1, row), at(column + 1, row + 1)}});
            triangles.push_back({{at(column, row), at(column + 1, row + 1), at(column, row + 1)}});
        }
    }
    return triangles;
}

Mesh heightField(int side, const std::function<double(double, double)>& height) {
    std::vector<Vec3> vertices;
    std::vector<Mesh::Face> faces;
    const auto pitch = static_cast<std::uint32_t>(side + 1);
    for (int row = 0; row <= side; ++row) {
        for (int column = 0; column <= side; ++column) {
            const auto own = static_cast<std::uint32_t>(vertices.size());
            const Vec2 place(column - side / 2.0, row - side / 2.0);
            vertices.emplace_back(place.x(), place.y(), height(place.x(), place.y()));
            if (row < side && column < side) {
                faces.insert(faces.end(), {{own, own + 1, own + pitch + 1}, {own, own + pitch + 1, own + pitch}});
            }
        }
    }
    return {std::move(vertices), std::move(faces)};
}

std::vector<Triangle> fan(int count, double radius, double rim) {
    const auto at = [&](int i) {
        const double angle = 360 * degree * (i % count) / count;
        return Vec3(radius * std::cos(angle), radius * std::sin(angle), rim);
    };
    std::vector<Triangle> triangles(count);
    for (int i = 0; i < count; ++i) {
        triangles[i] = {{Vec3::Zero(), at(i), at(i + 1)}};
    }
    return triangles;
}

double rollingHeight(double x, double y) {
    return 1.5 * std::sin(0.13 * x) * std::cos(0.11 * y) + 0.2 * std::sin(0.5 * x + 0.3 * y);
}

Surface surfaceOf(std::initializer_list<std::vector<Triangle>> sheets) {
    std::vector<std::shared_ptr<const Mesh>> parts;
    for (const auto& triangles : sheets) {
        parts.push_back(std::make_shared<const Mesh>(Mesh::ofTriangles(triangles)));
    }
    return Surface(std::move(parts));
}

std::string objText(const Mesh& mesh) {
    std::string text;
    for (const Vec3& vertex : mesh.vertices()) {
        text += fmt::format("v {} {} {}\n", vertex.x(), vertex.y(), vertex.z());
    }
    for (const Mesh::Face& face : mesh.faces()) {
        text += fmt::format("f {} {} {}\n", face[0] + 1, face[1] + 1, face[2] + 1);
    }
    return text;
}

std::string binaryStl(const Mesh& mesh) {
    std::string bytes(80, ' ');
    const auto append = [&](auto value) {
        const auto raw = std::bit_cast<std::array<char, sizeof value>>(value);
        bytes.append(raw.data(), raw.size());
    };
    append(mesh.size());
    for (TriangleId id = 0; id < mesh.size(); ++id) {
        const Triangle triangle = mesh.triangle(id);
        for (const Vec3& vector : {triangle.normal(), triangle[0], triangle[1], triangle[2]}) {
            for (const double part : vector) {
                append(static_cast<float>(part));
            }
        }
        append(std::uint16_t{0});
    }
    return bytes;
}

} // namespace hitscope::test
