#pragma once

#include "core/mesh/mesh.h"

#include <ode/ode.h>

#include <mutex>
#include <span>

namespace hitscope {

// ODE keeps its caches and random numbers in globals, so one thread uses it at a time. The first call sets it up, and
// turns its failed assertions into exceptions.
std::unique_lock<std::recursive_mutex> lockOde();

// ODE is built with either floats or doubles.
inline constexpr bool singlePrecisionOde = std::is_same_v<dReal, float>;
using OdeVector = Eigen::Matrix<dReal, 3, 1>;
using OdeGeom = std::unique_ptr<dxGeom, decltype(&dGeomDestroy)>;

OdeGeom makeOdeBox(const Box& box);
inline Vec3 fromOde(const dReal* vector) {
    return {vector[0], vector[1], vector[2]};
}

// ODE keeps pointers into the arrays that it is given, so this owns them.
class OdeMesh {
public:
    OdeMesh(std::span<const Vec3> vertices, std::vector<Mesh::Face> faces);

    // Fills `contacts` with normals that push the box out, and returns how many there are.
    int collide(dGeomID box, std::span<dContactGeom> contacts) const {
        return dCollide(box, geom_.get(), static_cast<int>(contacts.size()), contacts.data(), sizeof(dContactGeom));
    }

private:
    std::vector<OdeVector> vertices_;
    std::vector<Mesh::Face> faces_;
    std::unique_ptr<dxTriMeshData, decltype(&dGeomTriMeshDataDestroy)> data_;
    OdeGeom geom_;
};

} // namespace hitscope
