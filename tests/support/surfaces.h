#pragma once

#include "core/mesh/mesh.h"

#include <functional>

namespace hitscope::test {

// Cells from `corner` along `u` and `v`, each two triangles that face along u x v.
std::vector<Triangle> sheet(const Vec3& corner, const Vec3& u, const Vec3& v, int columns, int rows);
// A square of cells of side 1 about the origin, with shared vertices, as high as `height` says.
Mesh heightField(int side, const std::function<double(double, double)>& height);
// Triangles around one vertex at the origin, out to a circle at the height `rim`.
std::vector<Triangle> fan(int count, double radius, double rim);
double rollingHeight(double x, double y);

Surface surfaceOf(std::initializer_list<std::vector<Triangle>> sheets);
std::string binaryStl(const Mesh& mesh);
// With every digit of each coordinate.
std::string objText(const Mesh& mesh);

} // namespace hitscope::test
